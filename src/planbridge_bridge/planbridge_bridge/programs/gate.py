"""When a program may have the robot."""

from __future__ import annotations

from planbridge_bridge.conversation.confirmations import Confirmations
from planbridge_bridge.execution.stop_latch import StopLatch
from planbridge_bridge.link.instructions import Instruction
from planbridge_bridge.link.planner_link import PlannerLink
from planbridge_bridge.programs.requests import NO_PROGRAMS
from planbridge_bridge.store.ledger import Ledger
from planbridge_protocol import phrases
from planbridge_protocol.messages import InitReply
from planbridge_protocol.outcomes import Reason


class Gate:
    """Admission control for programs' requests, which may neither undo a stop nor confirm in a person's place."""

    def __init__(self, latch: StopLatch, ledger: Ledger, confirmations: Confirmations, planner: PlannerLink) -> None:
        self._latch, self._ledger, self._confirmations, self._planner = latch, ledger, confirmations, planner

    @property
    def is_stopped(self) -> bool:
        """Also after a stop that does not latch, or a program that tries again would undo it."""
        return self._latch.engaged or self._ledger.holds_programs

    @property
    def is_busy(self) -> bool:
        return bool(self._ledger.unfinished)

    def obstacle_to(self, instruction: Instruction) -> tuple[Reason, str] | None:
        """Asked at the last moment before a request goes to the planner."""
        assert instruction.request
        if self._latch.engaged:
            return Reason.STOPPED, "The robot is stopped until a person releases it."
        if self.is_stopped:
            return Reason.STOPPED, 'The robot was stopped. Programs wait until a person tells it to "carry on".'
        if phrases.verdict_in(instruction.text) is not None or phrases.is_resume(instruction.text):
            return Reason.NOT_PERMITTED, "Only a person can allow or resume a task."
        if self._confirmations.is_waiting:  # no other words may come between the question and the yes
            return Reason.BUSY, "The robot is waiting for a person's confirmation."
        if InitReply.REQUESTS in self._planner.extensions:
            return None
        if instruction.request.program is not None:
            return Reason.UNSUPPORTED, NO_PROGRAMS
        return (Reason.BUSY, "The robot is busy with another task.") if self.is_busy else None
