"""A robot's instructions. One has the robot at a time, and each ends exactly once, whatever happens to it."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import operator
import time
from functools import partial
from itertools import takewhile

from planbridge_planner.robot import RobotSilentError
from planbridge_planner.server.action_lists import HALT_SEC, ActionLists
from planbridge_planner.server.metrics import Metrics
from planbridge_planner.server.remote_robot import RemoteRobot
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.store.store import Claim, SupersededError
from planbridge_planner.strategy import Outcome, Precedence, Strategy
from planbridge_protocol import phrases
from planbridge_protocol.link import Link, RequestError
from planbridge_protocol.messages import MAX_TEXT, HumanInteract
from planbridge_protocol.outcomes import Reason, RequestResult, declined
from planbridge_protocol.session import MAX_ID_LENGTH
from planbridge_protocol.system_messages import TaskStatus, processed

RESUME_WITHIN_SEC = 300.0
MAX_TITLE_CHARS = 500
_MAX_UNACKNOWLEDGED_ENDINGS = 16
_MAX_KNOWN_IDS = 256
_ACKNOWLEDGE_SEC = 30.0
_LAST_HALT_SEC = 2.0  # for a robot that has already been waited for in vain

log = logging.getLogger(__name__)


class Agenda:
    """The stored queue of one robot's instructions, which it hands to the strategy one at a time."""

    def __init__(
        self,
        strategy: Strategy,
        robot: RemoteRobot,
        link: Link,
        lists: ActionLists,
        claim: Claim,
        metrics: Metrics,
        *,
        announces_resuming: bool,
    ) -> None:
        self._strategy = strategy
        self._robot = robot
        self._link = link
        self._lists = lists
        self._claim = claim
        self._metrics = metrics
        self._instructions = claim.record.instructions
        self._announces_resuming = announces_resuming
        self._cut_short = {it.key for it in self.unfinished[:1] if it.is_task}
        self._wake = asyncio.Event()
        self._has_ended = False
        self._current: StoredInstruction | None = None
        self._work: asyncio.Task[Outcome] | None = None
        self._sorting: asyncio.Task[None] | None = None
        self._unstored: dict[object, asyncio.Future[None]] = {}
        self._deliveries: set[asyncio.Task[None]] = set()
        if time.time() - claim.record.saved_at > RESUME_WITHIN_SEC:
            self._cancel(self.unfinished)

    @property
    def unfinished(self) -> list[StoredInstruction]:
        return [instruction for instruction in self._instructions if not instruction.ending]

    def add(self, instruction: StoredInstruction) -> asyncio.Future[None]:
        """The future is done when the instruction is stored. A stop waits for nothing."""
        if phrases.is_stop(instruction.text):
            self.cancel()
        self._instructions.append(instruction)
        known = self._claim.record.instruction_ids
        # An id that comes again shows that the robot has begun to count anew, so the earlier ones mean nothing now.
        known[:] = [*([] if instruction.id in known else known[1 - _MAX_KNOWN_IDS :]), instruction.id[:MAX_ID_LENGTH]]
        stored = self._unstored[instruction.key] = self._claim.save()
        stored.add_done_callback(partial(self._admit, instruction))
        return stored

    def _admit(self, instruction: StoredInstruction, stored: asyncio.Future[None]) -> None:
        del self._unstored[instruction.key]
        if stored.cancelled() or stored.exception():  # the robot is told so in the reply
            self._forget([instruction])
            self._claim.save()
        self._begin_sorting()
        self._wake.set()

    def cancel(self, instruction_id: str = "") -> None:
        """End the instruction with this id. No id, or one that never named an instruction, ends them all."""
        named = [instruction for instruction in self.unfinished if instruction.id == instruction_id]
        is_known = instruction_id and (named or instruction_id in self._claim.record.instruction_ids)
        if not is_known:
            self._strategy.stopped()
        self._cancel(named if is_known else self.unfinished)

    def _cancel(self, instructions: list[StoredInstruction]) -> None:
        for instruction in instructions:
            instruction.cancelled = True
            if instruction is self._current and self._work:
                self._work.cancel()
        self._wake.set()

    def disown(self) -> None:
        """The stored instructions have turned out to be another robot's. They end, and nothing is said of them."""
        for instruction in self.unfinished:
            instruction.text, instruction.is_task = "", False
        self._cancel(self.unfinished)

    async def run(self) -> None:
        """Until cancelled, or until the robot has connected again."""
        for instruction in list(self._instructions):
            self._deliver(instruction)
        for instruction in self.unfinished[1:]:
            self._show_if_queued(instruction)
        try:
            with contextlib.suppress(SupersededError):
                while True:
                    self._wake.clear()
                    while self.unfinished:
                        if sorting := self._begin_sorting():
                            await asyncio.wait([sorting])
                        else:
                            await self._see_through(self.unfinished[0])
                    await self._wake.wait()
        finally:
            self._has_ended = True
            for task in filter(None, [self._work, self._sorting, *self._deliveries]):
                task.cancel()

    async def halt(self, timeout_sec: float = HALT_SEC) -> bool:
        """Whether the robot is known to be at rest."""
        try:
            await self._lists.halt(self._current.id if self._current else "", timeout_sec)
        except RobotSilentError:
            return False
        return True

    def end_all(self, text: str) -> None:
        """For when `run` has been cancelled and no planner is to go on."""
        for instruction in self.unfinished:
            self._write_ending(instruction, _cut_short(instruction, text))
            self._deliver(instruction)

    def _begin_sorting(self) -> asyncio.Task[None] | None:
        if (not self._sorting or self._sorting.done()) and not self._has_ended:
            self._sorting = asyncio.create_task(self._sort()) if self._unsorted() else None
        return self._sorting

    def _unsorted(self) -> StoredInstruction | None:
        """The first instruction that has come while another is under way, and has not been given its place."""
        standing = [instruction for instruction in self.unfinished if not instruction.cancelled]
        return next((it for it in standing[1:] if not it.queued and it.key not in self._unstored), None)

    async def _sort(self) -> None:
        await asyncio.sleep(0)  # lets the reply go out first
        while instruction := self._unsorted():
            ahead = list(takewhile(partial(operator.is_not, instruction), self.unfinished))
            try:
                settled = await self._strategy.interject(instruction, [it for it in ahead if not it.cancelled])
            except Exception:
                log.exception("robot %r: the strategy failed", self._robot.id)
                settled = Precedence.REPLACES
            if instruction.request and not isinstance(settled, Outcome):  # a program takes the robot from nobody
                settled = Outcome("I am busy with another task.", is_declined=True, result=declined(Reason.BUSY))
            if settled is Precedence.REPLACES:
                self._cancel(ahead)
            elif settled is Precedence.QUEUES:
                instruction.queued, instruction.is_task = True, any(it.is_task or it.notes for it in ahead)
                self._show_if_queued(instruction)
            else:
                self._write_ending(instruction, settled)
            with contextlib.suppress(SupersededError):
                await self._robot.save()
                self._deliver(instruction)

    def _show_if_queued(self, instruction: StoredInstruction) -> None:
        if instruction.queued and instruction.is_task:
            status = TaskStatus(instruction.text[:MAX_TITLE_CHARS], "pending")
            self._link.send(status.message(instruction.id), repeat=False)

    async def _see_through(self, instruction: StoredInstruction) -> None:
        self._current = instruction
        self._robot.begin(instruction)
        if stored := self._unstored.get(instruction.key):
            await asyncio.wait([stored])
            await asyncio.sleep(0)  # lets the reply go out first
            if stored.exception():
                return
        outcome, at_rest = None, await self.halt()
        if at_rest and not instruction.cancelled:
            if instruction.key in self._cut_short and self._announces_resuming:
                self._robot.say(phrases.resuming(phrases.language_of(instruction.text)))
            outcome = await self._carry_out(instruction)
            at_rest = await self.halt(HALT_SEC if outcome is None else _LAST_HALT_SEC)
        if not at_rest and not (outcome and outcome.state == "failed"):
            outcome = Outcome("The robot did not confirm that it has stopped.", "failed")
        self._write_ending(instruction, outcome or _cut_short(instruction, ""))
        await self._robot.save()
        self._deliver(instruction)

    async def _carry_out(self, instruction: StoredInstruction) -> Outcome | None:
        work = self._work = asyncio.create_task(self._strategy.carry_out(instruction))
        await asyncio.wait([work])
        self._work = None
        if work.cancelled():
            return None
        if isinstance(error := work.exception(), SupersededError):
            raise error
        if error:
            log.error("robot %r: the strategy failed", self._robot.id, exc_info=error)
            return Outcome("Something went wrong in the planner, so I stopped.", "failed")
        return work.result()

    def _write_ending(self, instruction: StoredInstruction, outcome: Outcome) -> None:
        ending = [HumanInteract(text=outcome.text[:MAX_TEXT], instruction_id=instruction.id)] if outcome.text else []
        if state := outcome.state:
            shown = self._robot.status if instruction is self._current else None
            steps = tuple((name, state if was == "running" else was) for name, was in (shown.steps if shown else ()))
            title = shown.task if shown else instruction.text[:MAX_TITLE_CHARS]
            ending.append(TaskStatus(title, state, steps).message(instruction.id))
        if instruction.request:
            ending.append(outcome.for_a_program().message(instruction.id))
        instruction.ending, instruction.text, instruction.notes = [*ending, processed(instruction.id)], "", {}
        self._metrics.count("instructions", outcome.state or "no_task")
        log.info("robot %r: instruction %r ended: %s", self._robot.id, instruction.id[:60], outcome.state or "no task")

    def _deliver(self, instruction: StoredInstruction) -> None:
        messages = instruction.ending_with_ids()
        for msg_id, message in messages:
            self._link.send(message, repeat=False, msg_id=msg_id)
        if messages:
            delivery = asyncio.create_task(self._forget_when_acknowledged(instruction, messages[-1][0]))
            self._deliveries.add(delivery)
            delivery.add_done_callback(self._deliveries.discard)

    async def _forget_when_acknowledged(self, instruction: StoredInstruction, msg_id: str) -> None:
        self._forget([other for other in self._instructions if other.ending][:-_MAX_UNACKNOWLEDGED_ENDINGS])
        with contextlib.suppress(ConnectionError, asyncio.TimeoutError):
            with contextlib.suppress(RequestError):
                await self._link.reply_to(msg_id, _ACKNOWLEDGE_SEC)
            self._forget([instruction])
            self._claim.save()

    def _forget(self, ended: list[StoredInstruction]) -> None:
        keys = {instruction.key for instruction in ended}
        self._instructions[:] = [instruction for instruction in self._instructions if instruction.key not in keys]


def _cut_short(instruction: StoredInstruction, text: str) -> Outcome:
    result = RequestResult(status="interrupted", code=Reason.CANCELLED.value)
    return Outcome(text, "interrupted" if instruction.is_task else None, result=result)
