"""The butler on a robot: it decides on the home's events, and leaves fetching and carrying to the default strategy."""

from __future__ import annotations

import asyncio
import contextlib
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote

from planbridge_butler import errands, model
from planbridge_butler.documents.event import MAX_EVENT_BYTES, MAX_TEXT_CHARS, Event, SpokenRemark, read_event
from planbridge_butler.documents.folder import Folder, Household
from planbridge_butler.documents.loose import DocumentError
from planbridge_butler.errand_programs import program_for, program_to_reach, run_program
from planbridge_butler.mind import decide, is_urgent
from planbridge_butler.reading.words import Text
from planbridge_butler.state import Alert, Errand
from planbridge_butler.turn import Decision, is_speech
from planbridge_butler.webhook import Webhook
from planbridge_butler.with_errands import WithErrands
from planbridge_planner.dialogue.stored import NewerFormatError, load_task
from planbridge_planner.initiative import Initiative
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.robot import ConnectedRobot, Result, RobotSilentError
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategies.symbolic import Symbolic
from planbridge_planner.strategy import Outcome, Precedence, Strategy
from planbridge_protocol.link import RequestError
from planbridge_protocol.system_messages import ALERT, BUTLER
from planbridge_scene.scene import RobotState

TICK_SEC = 1.0

log = logging.getLogger(__name__)
_background: set[asyncio.Task[None]] = set()


class Butler(Strategy):
    """The planner's strategy `butler`, for one connected robot."""

    takes_home_events = True
    takes_requests = True

    def __init__(self, robot: ConnectedRobot) -> None:
        super().__init__(robot)
        self._symbolic = Symbolic(WithErrands(robot, self._run_errands_in_passing))
        self._in_order = asyncio.Lock()
        self._consulting: asyncio.Task[None] | None = None
        self._has_errands = self._has_alerts = self._awaits_an_answer = False
        self._is_on_errands = self._was_stopped = False
        self._woken = asyncio.Event()
        self._fault = ""

    @classmethod
    def warm_up(cls) -> None:
        Symbolic.warm_up()

    async def keep_watch(self, initiative: Initiative) -> None:
        self._initiative = initiative
        self._folder = Folder(initiative.data_folder / "butler" / quote(self.robot.id, safe="").replace("..", "%2E%2E"))
        self._webhook = Webhook(self._folder)
        self._webhook.wake()
        publishing, complaint = None, ""
        keeping_appointments = asyncio.create_task(self._symbolic.keep_watch(initiative))
        try:
            while True:
                self._woken.clear()
                try:
                    await self._decide(Event())
                except DocumentError as error:
                    self._has_errands, self._fault = False, str(error)
                if complaint != (complaint := self._fault) and complaint:
                    log.error("robot %r: %s", self.robot.id, complaint)
                if self._has_alerts and (publishing is None or publishing.done()):
                    publishing = _in_the_background(self._publish_alerts())
                self._begin_errands()
                waking = asyncio.ensure_future(self._woken.wait())
                await asyncio.wait([waking], timeout=TICK_SEC)
                waking.cancel()
        finally:
            keeping_appointments.cancel()
            if self._consulting:
                self._consulting.cancel()
            if self._awaits_an_answer:
                _in_the_background(self._wait_for_the_answer_alone())

    async def notice(self, event: dict[str, Any]) -> None:
        if len(json.dumps(event, ensure_ascii=False).encode(errors="replace")) > MAX_EVENT_BYTES:
            raise DocumentError(f"an event has at most {MAX_EVENT_BYTES:,} bytes")
        decision = await self._decide(read_event(event), shown=event)
        if self._fault:
            raise DocumentError(f"{self._fault}. Until this is mended, only falls are seen to")
        if decision.unread and (endpoint := Endpoint.from_environment()):
            if self._consulting:
                self._consulting.cancel()
            self._consulting = _in_the_background(self._consult(endpoint, decision))

    def stopped(self) -> None:
        self._symbolic.stopped()
        self._was_stopped = True
        self._woken.set()

    async def interject(
        self, instruction: StoredInstruction, ahead: Sequence[StoredInstruction]
    ) -> Outcome | Precedence:
        """What is said to the butler leaves the task running, and is seen to between two of its steps."""
        if instruction.human_id == BUTLER:
            self._suspend(ahead)
            return Precedence.REPLACES
        try:
            if decision := await self._hear(instruction, is_aside=True):
                return Outcome(" ".join(_words_of(decision)))
        except DocumentError as error:
            return Outcome(str(error), "failed")
        is_after_errands = self._is_on_errands or any(other.human_id == BUTLER for other in ahead)
        if is_after_errands and not (instruction.notes or instruction.request):  # those that are left stay stored
            return Precedence.REPLACES
        return await self._symbolic.interject(instruction, ahead)

    async def carry_out(self, instruction: StoredInstruction) -> Outcome:
        try:
            if instruction.human_id == BUTLER:
                went_well = await self._run_errands(may_move=True)
                self._has_errands = False
                self._woken.set()
                return Outcome("", None if not instruction.is_task else "success" if went_well else "failed")
            if decision := await self._hear(instruction, is_aside=False):
                for words in _words_of(decision):  # as the errands have them, so that a bridge says them once
                    self.robot.say(words)
                if await self._run_errands(may_move=True):
                    return Outcome("", "success")
                return Outcome("The robot could not do all of that.", "failed")
        except RobotSilentError:
            return Outcome("The robot has not reported back.", "failed")
        except DocumentError as error:
            return Outcome(str(error), "failed")
        return await self._symbolic.carry_out(instruction)

    def _suspend(self, ahead: Sequence[StoredInstruction]) -> None:
        """The task that a fall interrupts waits for "carry on"."""
        with contextlib.suppress(NewerFormatError):
            memory = self._symbolic.memory
            running = load_task(ahead[0], memory) if ahead else None
            if running and memory.current and memory.current.key == running.key:
                memory.suspended = memory.current

    async def _hear(self, instruction: StoredInstruction, *, is_aside: bool) -> Decision | None:
        """None if the instruction is not for the butler's rules."""
        words = instruction.text
        if instruction.notes or instruction.request or len(words) > MAX_TEXT_CHARS or words.lstrip().startswith("("):
            return None
        event = Event(conversation=(SpokenRemark(instruction.human_id or "", words),))
        is_for_the_hands = Text(words).has("errand") and not Text(words).has("remind", "reminder")
        if (is_for_the_hands or self._symbolic.awaits_an_answer) and not (self._awaits_an_answer or is_urgent(event)):
            return None
        decision = await self._decide(event, instructed=True, is_aside=is_aside)
        if self._fault and not decision.tasks:
            raise DocumentError(self._fault)
        return decision if decision.tasks and not any(unread.said for unread in decision.unread) else None

    async def _decide(
        self, event: Event, shown: object = None, *, instructed: bool = False, is_aside: bool = False
    ) -> Decision:
        """Shielded: what has been decided and stored is also acted on, whoever is cancelled meanwhile."""

        def work(home: Household) -> Decision:
            decision = decide(home, event, is_instruction=instructed)
            # An aside's words are its answer, and are not said a second time once the step has ended.
            unsaid = [task for task in decision.tasks if not is_speech(task.task)]
            self._queue(home, replace(decision, tasks=unsaid) if is_aside and not decision.urgent else decision)
            return decision

        async def in_order() -> Decision:
            async with self._in_order:
                decision = await within(self._folder, work)
            self._act_on(decision, shown, may_interrupt=is_aside or not instructed)
            return decision

        return await asyncio.shield(in_order())

    def _queue(self, home: Household, decision: Decision) -> None:
        self._heed_a_stop(home)
        errands.queue(home, decision)
        self._fault = home.fault
        falls = [person.fall for person in home.state.people if person.fall]
        self._has_errands, self._has_alerts = bool(errands.waiting(home)), bool(home.state.unpublished)
        self._awaits_an_answer = any(not (fall.answered or fall.alerted) for fall in falls)

    def _heed_a_stop(self, home: Household) -> None:
        if self._was_stopped:
            self._was_stopped = False
            errands.drop_all_that_move(home)

    def _act_on(self, decision: Decision, shown: object, *, may_interrupt: bool) -> None:
        for alert in decision.alerts:
            log.warning("robot %r: ALERT %s", self.robot.id, alert.model_dump_json())
            self._webhook.wake()
            self._woken.set()
        if decision.fallen and self._consulting:
            self._consulting.cancel()
        if decision.tasks:
            self._initiative.tell(BUTLER, _told(shown, decision))
        under_way = self._initiative.under_way
        if (decision.fallen or decision.alerts) and may_interrupt and under_way and under_way.human_id != BUTLER:
            self._initiative.begin("Look after somebody who may need help", BUTLER)
        if decision.tasks or decision.fallen:
            self._woken.set()

    def _begin_errands(self) -> None:
        if self._has_errands and self._initiative.is_ready and not self._initiative.under_way:
            self._initiative.begin("Look after the home", BUTLER)

    async def _run_errands_in_passing(self) -> None:
        if self._has_errands:
            with contextlib.suppress(DocumentError):  # the watch reports it
                await self._run_errands(may_move=False)

    async def _run_errands(self, *, may_move: bool) -> bool:
        """Whether all went well. Each is a program of its own, so one that fails does not keep the others back."""

        def first(home: Household) -> Errand | None:
            self._heed_a_stop(home)
            return next((errand for errand in errands.waiting(home) if errand.task or may_move), None)

        went_well, self._is_on_errands = True, may_move
        try:
            while errand := await within(self._folder, first):
                if errand.task:
                    is_done = await run_program(self.robot, program_for(self.robot, errand.task))
                    await self._strike_off(errand, is_done=is_done)
                else:
                    is_done = await self._go_to_the_fallen(errand)
                went_well &= is_done
        finally:
            self._is_on_errands = False
        return went_well

    async def _go_to_the_fallen(self, errand: Errand) -> bool:
        """Asks again on getting there, or on finding that it cannot."""
        await self._strike_off(errand, is_done=False)  # first, so that a robot that is stopped does not set off again
        belief = self._symbolic.belief
        belief.state = RobotState(belief.state.grasp)  # the next task must not believe that it stands where it did
        program = await program_to_reach(self.robot, errand.go_to or "")
        has_arrived = program is not None and await run_program(self.robot, program)
        await within(self._folder, errands.ask_the_fallen_again)
        return has_arrived

    async def _strike_off(self, errand: Errand, *, is_done: bool) -> None:
        await asyncio.shield(within(self._folder, partial(errands.strike_off, errand=errand, is_done=is_done)))

    async def _consult(self, endpoint: Endpoint, decision: Decision) -> None:
        answer = await model.ask(
            endpoint, await within(self._folder, lambda home: model.question(home, decision.unread))
        )

        def follow(home: Household) -> Decision:
            proposed = Decision(tasks=model.follow(home, decision.unread, answer))
            self._queue(home, proposed)
            return proposed

        self._act_on(await within(self._folder, follow), None, may_interrupt=False)

    async def _publish_alerts(self) -> None:
        with contextlib.suppress(RequestError, ConnectionError, asyncio.TimeoutError):  # the watch tries again
            for alert in await within(self._folder, lambda home: list(home.state.unpublished)):
                await self._initiative.deliver(ALERT, alert.model_dump_json())
                await within(self._folder, partial(_published, alert))

    async def _wait_for_the_answer_alone(self) -> None:
        """The robot's link is lost while somebody lies on the floor. The webhook must still hear of it."""
        while self._awaits_an_answer:
            await asyncio.sleep(TICK_SEC)
            await self._decide(Event())


async def within(folder: Folder, work: Callable[[Household], Result]) -> Result:
    """One change of the folder, off the event loop."""

    def change() -> Result:
        with folder.open() as home:
            return work(home)

    return await asyncio.to_thread(change)


def _words_of(decision: Decision) -> list[str]:
    return [" ".join(map(str, task.args.values())) for task in decision.tasks if is_speech(task.task)]


def _told(event: object, decision: Decision) -> str:
    parts = []
    for task in decision.tasks:
        values = ", ".join(str(value) for value in task.args.values() if value and not isinstance(value, list))
        parts.append(f"“{values}”" if is_speech(task.task) else f"{task.task}({values})")
    tasks = [task.model_dump() for task in decision.tasks]
    told = {"version": 1, "text": " ".join(parts), "event": event, "task_list": tasks}
    return json.dumps(told, ensure_ascii=False)


def _published(alert: Alert, home: Household) -> None:
    home.state.unpublished = [other for other in home.state.unpublished if other != alert]


def _in_the_background(work: Awaitable[None]) -> asyncio.Task[None]:
    async def run() -> None:
        try:
            await work
        except DocumentError as error:
            log.error("%s", error)

    task = asyncio.create_task(run())
    _background.add(task)
    task.add_done_callback(_background.discard)
    return task
