"""People's instructions, each from being said until the planner calls it processed. Several can be open at once."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import logging
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from planbridge_msgs.action import Instruct
from planbridge_msgs.msg import Event, Step, TaskStatus
from pydantic import ValidationError

from planbridge_bridge.conversation.confirmations import Confirmations
from planbridge_bridge.execution.runner import CANCELLED, Runner
from planbridge_bridge.link.planner_link import PlannerLink
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.ros.events import UNFINISHED, Events
from planbridge_bridge.store.ledger import Ledger
from planbridge_protocol import phrases, system_messages
from planbridge_protocol.link import Link
from planbridge_protocol.messages import End, HumanInteract, InitReply, Request
from planbridge_protocol.outcomes import Reason, RequestResult, declined
from planbridge_protocol.session import Reply

POLL_SEC = 0.02
PLANNER_FAREWELL_SEC = 2
MAX_KEPT = 10_000  # answers or actions of one instruction

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Instruction:
    """One open instruction from a person or a program, with its progress and its result so far."""

    text: str
    human_id: str
    on_feedback: Callable[[Any], None]
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    msg_id: str | None = None
    task: Any = field(default_factory=TaskStatus)
    result: Any = field(default_factory=Instruct.Result)
    heard_at: float = field(default_factory=time.monotonic)
    over: asyncio.Event = field(default_factory=asyncio.Event)
    cancelled: bool = False
    is_overtaken: bool = False  # the robot has gone on to a newer one, and the planner has not said what of this
    request: Request | None = None  # if a program has given it, and no person
    ending: RequestResult | None = None  # of a request


class Instructions:
    """Sends instructions and cancels to the planner, and routes its replies to the goals that wait for them."""

    def __init__(
        self,
        robot: RobotInterface,
        link: Link,
        planner: PlannerLink,
        runner: Runner,
        ledger: Ledger,
        events: Events,
        confirmations: Confirmations,
    ) -> None:
        self._config, self._speech, self._confirmations = robot.config, robot.speech, confirmations
        self._link, self._planner, self._runner, self._ledger, self._events = link, planner, runner, ledger, events
        self._open: dict[str, Instruction] = {}
        self._in_order = asyncio.Lock()
        self._cancels: dict[str, str] = {}  # the instruction of each unacknowledged cancel, by its msg_id
        self.obstacle_to: Callable[[Instruction], tuple[Reason, str] | None] = lambda request: None
        events.listeners.append(self._on_event)
        link.on_acknowledged, link.on_error_reply = self._on_acknowledged, self._on_error_reply

    async def follow(self, instruction: Instruction) -> Any:
        """The result for the Instruct action."""
        self._events.note("said", instruction.id, instruction.text)
        self._speech.begin_anew()
        if phrases.is_stop(instruction.text):
            return await self._obey_stop(instruction)
        if not instruction.request and phrases.is_resume(instruction.text):
            self._ledger.holds_programs = False
        if not instruction.request and self._confirmations.takes(instruction.text):
            return Instruct.Result(status=Instruct.Result.SUCCESS)
        if phrases.includes_stop(instruction.text):
            self.stop_all()
        self._open[instruction.id] = instruction
        try:
            await self._say(instruction)
            while not instruction.over.is_set():
                await _wait(instruction.over, 0.25)
                if not instruction.over.is_set():
                    self._end_if_silent(instruction)
            if instruction.cancelled:
                await self._runner.done_with(instruction.id)
            elif not instruction.result.actions and (gaps := self._planner.gaps_in_the_scene()):
                # Else "I see no apple" would be all that the person hears.
                self._events.tell(
                    Event.ANSWER, instruction.id, f"My scene may be incomplete ({'; '.join(gaps)}).", "note"
                )
        finally:
            del self._open[instruction.id]
            self._events.interrupt_task(instruction.id)
        if not any(map(phrases.is_question, instruction.result.answers)):
            self._confirmations.ask_again()
        state = instruction.task.task.state
        ended = {Step.SUCCESS: Instruct.Result.SUCCESS, Step.INTERRUPTED: Instruct.Result.INTERRUPTED}
        by_planner = ended.get(state, Instruct.Result.FAILED) if state else Instruct.Result.NO_TASK
        instruction.result.status = instruction.result.status or by_planner
        return instruction.result

    def note_refusal(self, text: str, why: str) -> None:
        """Of a text that never became an instruction."""
        self._events.note("notice", "", why)
        self._events.note("unsent", "", text)

    def cancel(self, instruction: Instruction) -> None:
        """The robot stops now, whether or not the planner can be told."""
        if self._give_up(instruction) and instruction.msg_id:
            self._ledger.stop([instruction.id])
            self._runner.halt_the_unnamed()
            self._enforce_stops()

    def cancel_unfinished(self) -> None:
        """Whoever gave them, and also those from before a restart."""
        for instruction in self._open.values():
            self._give_up(instruction)
        if unfinished := self._ledger.unfinished:
            self._ledger.stop(unfinished)
            self._enforce_stops()

    def stop_all(self, why: str = "") -> None:
        """A person's stop. It also ends what the planner has in hand and has not shown yet."""
        self._runner.halt("interrupt", CANCELLED)
        self._ledger.stop_all()
        for instruction in self._open.values():
            if self._give_up(instruction) and why:
                self._events.tell(Event.ANSWER, instruction.id, why)
        self._enforce_stops()

    def send_cancels(self) -> None:
        """Each goes out on every connection until it is acknowledged."""
        for instruction_id in self._ledger.untold:
            if instruction_id not in self._cancels.values():
                self._cancels[self._link.send(system_messages.interrupted(instruction_id))] = instruction_id

    def hear(self, message: HumanInteract) -> None:
        about = message.instruction_id or next(reversed(self._open), "")
        for waiting in self._open.values():  # one that waits its turn is not spoken of
            if not waiting.is_overtaken:
                waiting.heard_at = time.monotonic()
        if system_messages.kind_of(message.human_id, message.text) == system_messages.TASK_STATUS:
            try:
                self._show(about, system_messages.TaskStatus.read(message.text))
                return
            except ValueError as error:
                log.warning("%s", error)
        if message.human_id == system_messages.OUTCOME and about in self._open:
            with contextlib.suppress(ValidationError):
                self._open[about].ending = self._open[about].ending or RequestResult.model_validate_json(message.text)
            return
        if message.human_id == system_messages.PAUSE:
            self._pause_programs(message.text == system_messages.PAUSED, self._open.get(about))
        elif not system_messages.is_system(message):
            self._events.tell(Event.ANSWER, about, message.text)
            if not (self._ledger.is_requested(about) and self._speech.is_overheard):  # it may quote the program
                self._speech.answer(message.text)
            self._confirmations.note_planners_words(message.text)
        elif not system_messages.says(message, system_messages.PROCESSED):
            self._events.tell(Event.SYSTEM, about, message.text, message.human_id or "")
        else:
            self._ledger.finish(about or next(reversed(self._ledger.unfinished), ""))
            if about in self._open:
                self._open[about].over.set()
            else:
                self._events.interrupt_task(about)

    def hear_end(self, end: End) -> None:
        """Nothing more will be said of what the planner had in hand, unless ours leaves it to another of its fleet."""
        if end.reason == End.SHUTDOWN and self._planner.extensions:
            return
        for instruction in self._open.values():
            if not instruction.msg_id or instruction.cancelled or instruction.over.is_set():
                continue
            if (state := instruction.task.task.state) and state not in UNFINISHED:
                instruction.over.set()
            else:
                self._fail(instruction, f"the planner ended the session ({end.reason[:200]})")
        for instruction_id in self._ledger.unfinished:
            self._ledger.finish(instruction_id)
            self._events.interrupt_task(instruction_id)

    def _pause_programs(self, is_paused: bool, said: Instruction | None) -> None:
        """Only a person's words end a pause, whatever the planner says."""
        if is_paused or (said and not said.request and not said.cancelled):
            self._ledger.holds_programs = is_paused
        for instruction in self._open.values():
            if is_paused and instruction.request:
                self.cancel(instruction)

    def _end_if_silent(self, instruction: Instruction) -> None:
        silence_sec = self._config.planner.silence_sec
        is_silent = time.monotonic() - instruction.heard_at > silence_sec
        if instruction.is_overtaken:
            if is_silent and self._give_up(instruction):  # such a planner might take a cancel for the newer one's
                self._ledger.stop([instruction.id], tell=False)
                instruction.over.set()
        elif self._runner.busy:
            instruction.heard_at = time.monotonic()
        elif self._planner.gave_up or is_silent:
            self._fail(instruction, self._planner.trouble or f"the planner has said nothing for {silence_sec:g} s")

    def _show(self, about: str, status: system_messages.TaskStatus) -> None:
        if status.state in UNFINISHED:
            if self._ledger.is_stopped(about):
                return
            self._ledger.note(about)
        self._events.tell_status(about, status)

    async def _obey_stop(self, instruction: Instruction) -> Any:
        self.stop_all()
        await self._runner.idle()
        status, answer = Instruct.Result.SUCCESS, phrases.stopped(phrases.language_of(instruction.text))
        if moving := self._runner.still_moving():
            status, answer = Instruct.Result.FAILED, f"{', '.join(moving)} has not confirmed that its goal ended"
        self._speech.answer(answer)
        self._events.tell(Event.ANSWER, instruction.id, answer)
        return Instruct.Result(status=status, answers=[answer])

    def _give_up(self, instruction: Instruction) -> bool:
        """False if it was over already."""
        if instruction.cancelled or instruction.over.is_set():
            return False
        instruction.cancelled = True
        instruction.result.status = instruction.result.status or Instruct.Result.INTERRUPTED
        if instruction.msg_id:
            self._link.withdraw(instruction.msg_id)
        farewell = PLANNER_FAREWELL_SEC if instruction.msg_id and self._link.connected else 0
        asyncio.get_running_loop().call_later(farewell, instruction.over.set)
        return True

    def _enforce_stops(self) -> None:
        self._runner.halt_the_stopped()
        self.send_cancels()
        for instruction_id in filter(self._ledger.is_stopped, list(self._events.unfinished)):
            self._events.interrupt_task(instruction_id)  # a planner that is away would leave it shown as running

    def _on_acknowledged(self, msg_id: str) -> None:
        if msg_id in self._cancels:
            self._ledger.told(self._cancels.pop(msg_id))

    async def _say(self, instruction: Instruction) -> None:
        """The planner hears them in the order in which they were given."""
        deadline = time.monotonic() + self._config.servers.wait_sec
        async with self._in_order:
            await self._send(instruction, deadline)

    async def _send(self, instruction: Instruction, deadline: float) -> None:
        while not (self._planner.ready.is_set() or instruction.cancelled):
            if self._planner.gave_up or time.monotonic() > deadline:
                self._events.note("unsent", instruction.id, instruction.text)
                return self._fail(instruction, str(self._planner.trouble))
            await _wait(self._planner.ready, POLL_SEC)
        self._planner.prepare_for(instruction.text)
        images = (await self._planner.send_scene()).image
        if instruction.request and not instruction.cancelled and (obstacle := self.obstacle_to(instruction)):
            self._events.note("unsent", instruction.id, instruction.text)
            self._events.tell(Event.ANSWER, instruction.id, obstacle[1])
            instruction.ending = declined(obstacle[0])
            instruction.over.set()
        elif not instruction.cancelled:
            if instruction.request:
                self._ledger.begin_a_request(instruction.id)
            else:
                self._ledger.begin(instruction.id, phrases.language_of(instruction.text))
            instruction.msg_id = self._link.send(
                HumanInteract(
                    text=instruction.text,
                    instruction_id=instruction.id,
                    human_id=instruction.human_id or None,
                    image=images,
                    request=instruction.request if InitReply.REQUESTS in self._planner.extensions else None,
                )
            )
            instruction.heard_at = time.monotonic()

    def _fail(self, instruction: Instruction, why: str) -> None:
        self._events.tell(Event.ANSWER, instruction.id, why)
        self._speech.answer(phrases.no_planner(phrases.language_of(instruction.text)))
        instruction.result.status = Instruct.Result.FAILED
        instruction.ending = RequestResult(status="failed", code=Reason.UNAVAILABLE.value)
        self.cancel(instruction)
        instruction.over.set()

    def _on_event(self, event: Any) -> None:
        if not (instruction := self._open.get(event.instruction_id or next(reversed(self._open), ""))):
            return
        instruction.heard_at, instruction.is_overtaken = time.monotonic(), False
        if event.kind == Event.ACTION_STARTED and not self._planner.extensions:  # ours ends every instruction
            for older in itertools.takewhile(lambda it: it is not instruction, self._open.values()):
                older.is_overtaken = older.task.task.state != Step.PENDING
        kept = {Event.ANSWER: instruction.result.answers, Event.ACTION_STARTED: instruction.result.actions}
        if event.kind in kept and len(kept[event.kind]) < MAX_KEPT:
            kept[event.kind].append(event.text)
        elif event.kind == Event.TASK:
            instruction.task = self._events.task
        instruction.on_feedback(Instruct.Feedback(task=instruction.task, event=event))

    def _on_error_reply(self, reply: Reply) -> None:
        why = f"the planner answered with code {reply.code}: {reply.msg[:500]}"
        log.warning("%r", why)
        self._on_acknowledged(reply.msg_id)  # to send a cancel again later could end a newer instruction
        for instruction in self._open.values():
            if instruction.msg_id == reply.msg_id:
                self._events.note("unsent", instruction.id, instruction.text)
                self._fail(instruction, why)


async def _wait(event: asyncio.Event, timeout_sec: float) -> None:
    with contextlib.suppress(asyncio.TimeoutError):
        await asyncio.wait_for(event.wait(), timeout_sec)
