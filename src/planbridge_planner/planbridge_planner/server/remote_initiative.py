"""A strategy's initiative, towards the robot at the other end of a link."""

from __future__ import annotations

import uuid
from pathlib import Path
from typing import Any

from planbridge_planner.initiative import Initiative
from planbridge_planner.server.agenda import Agenda
from planbridge_planner.store.location import data_folder
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.store.store import Claim
from planbridge_protocol.link import Link
from planbridge_protocol.messages import HumanInteract

ACKNOWLEDGE_SEC = 10.0


class RemoteInitiative(Initiative):
    """Puts a strategy's own tasks on the agenda, and sends its messages over the link."""

    def __init__(self, agenda: Agenda, link: Link, claim: Claim, data_dir: Path | None) -> None:
        self._agenda, self._link, self._claim = agenda, link, claim
        self.data_folder = data_folder(data_dir)

    @property
    def is_ready(self) -> bool:
        return self._claim.init is not None

    @property
    def waiting(self) -> list[StoredInstruction]:
        return [instruction for instruction in self._agenda.unfinished if not instruction.cancelled]

    def begin(self, title: str, human_id: str, notes: dict[str, Any] | None = None) -> None:
        self._agenda.add(StoredInstruction(id=str(uuid.uuid4()), text=title, human_id=human_id, notes=notes or {}))

    def tell(self, human_id: str, text: str) -> None:
        self._link.send(HumanInteract(text=text, human_id=human_id), repeat=False)

    async def deliver(self, human_id: str, text: str) -> None:
        await self._link.ask(HumanInteract(text=text, human_id=human_id), ACKNOWLEDGE_SEC)
