"""The instructions that a person has cancelled. A planner that could not be told must not take one up again."""

from __future__ import annotations

import logging
from typing import Any, Literal

from pydantic import BaseModel

from planbridge_bridge.kept import kept_path, read_kept, write_kept

MAX_WITHDRAWN = 64
log = logging.getLogger(__name__)


class _File(BaseModel):
    version: Literal[1] = 1
    ids: list[str] = []


class Withdrawn:
    """They outlast a restart of the bridge."""

    def __init__(self, node: Any) -> None:
        self._path = kept_path(node, "cancelled")
        self._kept = read_kept(self._path, _File) or _File()

    def __contains__(self, instruction_id: str) -> bool:
        return instruction_id in self._kept.ids

    def add(self, instruction_id: str) -> None:
        self._kept.ids = [*self._kept.ids[1 - MAX_WITHDRAWN :], instruction_id]
        try:
            write_kept(self._path, self._kept)
        except OSError as error:
            log.error("a restarted bridge will not know that this instruction was cancelled: %s", error)
