"""Tell a robot that returns from another robot with the same id, which must not be given its task."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from websockets.asyncio.server import ServerConnection

from planbridge_planner.store.record import RobotRecord, SetAside
from planbridge_protocol.handshake import Handshake
from planbridge_protocol.local_peer import is_loopback
from planbridge_protocol.messages import Init

_MAX_SET_ASIDE = 4


@dataclass(frozen=True)
class Identity:
    """`marks` are what a robot has been known by, the present one first.

    Our bridge names its latest runs, and so `is_certain`. Any other robot has only its address.
    """

    marks: tuple[str, ...]
    is_certain: bool

    @classmethod
    def of(cls, socket: ServerConnection) -> Identity:
        """From a connection whose handshake is valid."""
        assert socket.request is not None
        if runs := Handshake.read(socket.request.headers).runs:
            return cls(tuple(f"run {run}" for run in runs), True)
        forwarded = ",".join(socket.request.headers.get_all("X-Forwarded-For")).partition(",")[0].strip()
        address = forwarded[:64] or (socket.remote_address or ("",))[0]
        return cls((f"address {'localhost' if is_loopback(address) else address}",), False)

    def succeeds(self, earlier: Identity) -> bool:
        """Whether this is surely the same robot, on a new connection."""
        return self.is_certain and earlier.marks[0] in self.marks

    def take_over(self, record: RobotRecord) -> bool:
        """Leave this robot's own instructions in the record, and set those of another aside until it returns.

        True if the record was another's.
        """
        if was_anothers := bool(record.holder) and record.holder not in self.marks:
            own = next((it for it in record.set_aside if it.holder in self.marks), SetAside())
            others = [it for it in record.set_aside if it is not own]
            if record.instructions:
                others.append(SetAside.model_validate(record, from_attributes=True))
            record.set_aside = others[-_MAX_SET_ASIDE:]
            record.instructions, record.heard, record.saved_at = own.instructions, own.heard, own.saved_at
            record.instruction_ids, record.introduction = own.instruction_ids, own.introduction
        record.holder = self.marks[0]
        return was_anothers


def introduction(init: Init) -> str:
    """A digest of the robot's name and the names of its skills."""
    return hashlib.sha256(repr((init.name, sorted(it.name for it in init.functions))).encode()).hexdigest()[:32]
