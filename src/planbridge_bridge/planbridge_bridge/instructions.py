"""A person's instructions, from being said until the planner calls them processed."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from planbridge_msgs.action import Instruct
from planbridge_msgs.msg import Event, Step, TaskStatus

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.events import Events
from planbridge_bridge.ledger import Ledger
from planbridge_bridge.planner_link import PlannerLink
from planbridge_bridge.runner import CANCELLED, Runner
from planbridge_protocol import phrases, system_messages
from planbridge_protocol.link import Link
from planbridge_protocol.messages import HumanInteract
from planbridge_protocol.session import Reply

POLL_SEC = 0.02
PLANNER_FAREWELL_SEC = 2
MAX_KEPT = 10_000  # answers or actions of one instruction

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Instruction:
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


class Instructions:
    def __init__(
        self, config: Config, link: Link, planner: PlannerLink, runner: Runner, ledger: Ledger, events: Events
    ) -> None:
        self._config, self._link, self._planner, self._runner, self._events = config, link, planner, runner, events
        self._open: dict[str, Instruction] = {}
        self._ledger = ledger
        self._cancels: dict[str, str] = {}  # the instruction of each unacknowledged cancel, by its msg_id
        events.listeners.append(self._on_event)
        link.on_acknowledged, link.on_error_reply = self._on_acknowledged, self._on_error_reply

    async def follow(self, instruction: Instruction) -> Any:
        """The result for the Instruct action."""
        if phrases.is_stop(instruction.text):
            return await self._obey_stop(instruction)
        if phrases.includes_stop(instruction.text):
            self.stop_all()
        self._open[instruction.id] = instruction
        try:
            await self._say(instruction)
            while not instruction.over.is_set():
                await _wait(instruction.over, 0.25)
                if self._runner.busy:
                    instruction.heard_at = time.monotonic()
                elif self._planner.gave_up:
                    self._fail(instruction, str(self._planner.trouble))
                elif time.monotonic() - instruction.heard_at > self._config.planner.silence_sec:
                    silence = f"the planner has said nothing for {self._config.planner.silence_sec:g} s"
                    self._fail(instruction, self._planner.trouble or silence)
            if instruction.cancelled:
                await self._runner.idle()
            elif not instruction.result.actions and (gaps := self._planner.gaps_in_the_scene()):
                # Else "I see no apple" would be all that the person hears.
                self._events.tell(Event.ANSWER, instruction.id, f"My scene may be incomplete ({'; '.join(gaps)}).")
        finally:
            del self._open[instruction.id]
        state = instruction.task.task.state
        ended = {Step.SUCCESS: Instruct.Result.SUCCESS, Step.INTERRUPTED: Instruct.Result.INTERRUPTED}
        by_planner = ended.get(state, Instruct.Result.FAILED) if state else Instruct.Result.NO_TASK
        instruction.result.status = instruction.result.status or by_planner
        return instruction.result

    def cancel(self, instruction: Instruction) -> None:
        """The robot stops now, whether or not the planner can be told."""
        if self._give_up(instruction) and instruction.msg_id:
            self._ledger.stop([instruction.id])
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
        if message.human_id == system_messages.TASK_STATUS:
            try:
                self._show(about, system_messages.TaskStatus.read(message.text))
                return
            except ValueError as error:
                log.warning("%s", error)
        if not system_messages.is_system(message):
            self._events.tell(Event.ANSWER, about, message.text)
        elif not system_messages.says(message, system_messages.PROCESSED):
            self._events.tell(Event.SYSTEM, about, message.text, message.human_id or "")
        else:
            self._ledger.finish(about or next(reversed(self._ledger.unfinished), ""))
            if about in self._open:
                self._open[about].over.set()

    def _show(self, about: str, status: system_messages.TaskStatus) -> None:
        if status.state == Step.RUNNING:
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
        if not self._ledger.unfinished:  # a planner that is away would leave the task shown as running
            self._events.interrupt_task()

    def _on_acknowledged(self, msg_id: str) -> None:
        if msg_id in self._cancels:
            self._ledger.told(self._cancels.pop(msg_id))

    async def _say(self, instruction: Instruction) -> None:
        deadline = time.monotonic() + self._config.servers.wait_sec
        while not (self._planner.ready.is_set() or instruction.cancelled):
            if self._planner.gave_up or time.monotonic() > deadline:
                return self._fail(instruction, str(self._planner.trouble))
            await _wait(self._planner.ready, POLL_SEC)
        images = (await self._planner.send_scene()).image
        if not instruction.cancelled:
            self._ledger.begin(instruction.id, phrases.language_of(instruction.text))
            instruction.msg_id = self._link.send(
                HumanInteract(
                    text=instruction.text,
                    instruction_id=instruction.id,
                    human_id=instruction.human_id or None,
                    image=images,
                )
            )
            instruction.heard_at = time.monotonic()

    def _fail(self, instruction: Instruction, why: str) -> None:
        self._events.tell(Event.ANSWER, instruction.id, why)
        instruction.result.status = Instruct.Result.FAILED
        self.cancel(instruction)
        instruction.over.set()

    def _on_event(self, event: Any) -> None:
        if not (instruction := self._open.get(event.instruction_id or next(reversed(self._open), ""))):
            return
        instruction.heard_at = time.monotonic()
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
                self._fail(instruction, why)


async def _wait(event: asyncio.Event, timeout_sec: float) -> None:
    with contextlib.suppress(asyncio.TimeoutError):
        await asyncio.wait_for(event.wait(), timeout_sec)
