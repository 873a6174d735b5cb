"""Carries out the planner's lists of actions, one at a time, and reports on each."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from planbridge_msgs.msg import Event

from planbridge_bridge.conversation.resuming import ResumeWarning
from planbridge_bridge.errors import RefusedError, SkillError
from planbridge_bridge.execution.guard import Guard
from planbridge_bridge.execution.results import Results
from planbridge_bridge.execution.stop_latch import StopLatch
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.ros.events import Events
from planbridge_bridge.ros.services import POLL_SEC
from planbridge_bridge.skill import Skill
from planbridge_bridge.skills.effects import check_effects, check_preconditions
from planbridge_bridge.skills.manipulation import Manipulation
from planbridge_bridge.skills.move import RelativeMotion
from planbridge_bridge.skills.navigate import Navigate
from planbridge_bridge.skills.speak import Speak
from planbridge_bridge.store.ledger import Ledger
from planbridge_bridge.world import SensorError, SilentSensorError
from planbridge_protocol.action_strings import ActionCall, ActionError, read_action
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.link import RequestError
from planbridge_protocol.messages import NOT_BEGUN, ActionEntry, ActionFeedback, Actions, Function, Json
from planbridge_protocol.session import Code

MAX_QUEUED_LISTS = 16
REPEAT_CANCEL_SEC = 0.05
CANCELLED = "the person has cancelled this instruction"
RESTARTED = "the bridge was restarted"

Status = Literal["success", "error", "interrupt"]
log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    """One list, or one interrupt that found nothing to stop. Each job gives exactly one report."""

    entries: list[ActionEntry]
    instruction_id: str
    cut_short: tuple[Status, str] | None = None
    last_action: Json = field(default_factory=dict)
    task: asyncio.Task[None] | None = None
    results: Results = field(default_factory=Results)
    error_code: ErrorCode = ErrorCode.REFUSED  # a list that is cut short with an error has met the stop
    error_subject: str = ""
    has_moved: bool = False
    effects_not_begun: bool = False  # lets a planner repeat a skill whose effects no scene would show


class Runner:
    """Executes the planner's actions in order, each after the guard's check, and sends feedback through `report`."""

    def __init__(
        self,
        robot: RobotInterface,
        skills: dict[str, Skill],
        guard: Guard,
        events: Events,
        latch: StopLatch,
        ledger: Ledger,
        report: Callable[[ActionFeedback], object],
    ) -> None:
        self._robot, self._skills, self._guard, self._events, self._report = robot, skills, guard, events, report
        self._functions = {name: skill.function() for name, skill in skills.items()}
        self._jobs: deque[Job] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._latch, self._ledger = latch, ledger
        self._resume_warning = ResumeWarning(robot.speech, ledger, events)
        self._left_by_a_crash = robot.checkpoint.unfinished

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def report_on_a_crash(self, message: Actions) -> None:
        """Before `submit`: a planner that begins with an interrupt first gets the report that the last bridge owed."""
        left, self._left_by_a_crash = self._left_by_a_crash, None
        if left and message.interrupt and not message.actions and message.instruction_id == left.instruction_id:
            self._jobs.append(Job([left.entry], left.instruction_id, ("interrupt", RESTARTED), left.entry.as_json()))

    def submit(self, message: Actions) -> None:
        """Queue a list of actions. An interrupt, or a list for another instruction, pre-empts what is running."""
        may_run = not self._ledger.is_stopped(message.instruction_id)  # a late list must not stop a newer one
        is_other = any(job.instruction_id != message.instruction_id for job in self._live())
        replaces = message.interrupt or (may_run and is_other)
        stopped_something = replaces and self.halt("interrupt", "")
        job = Job(message.actions, message.instruction_id)
        if message.interrupt and not message.actions:
            if stopped_something:
                return
            job.cut_short = ("interrupt", "")
        elif self._ledger.is_stopped(message.instruction_id):
            job.cut_short = (
                ("error", str(self._guard.stop_refusal())) if self._latch.engaged else ("interrupt", CANCELLED)
            )
        else:
            self._ledger.note(message.instruction_id)
        if len(self._jobs) >= MAX_QUEUED_LISTS:
            raise RequestError(Code.PROCESSING_ERROR, f"more than {MAX_QUEUED_LISTS} lists are waiting")
        self._jobs.append(job)
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())

    def halt(self, status: Status, why: str) -> bool:
        """Stop the running list and drop the waiting ones, with one report for them all. False if there was none."""
        if not (live := self._live()):
            return False
        first, *waiting = live
        for job in waiting:
            self._jobs.remove(job)
        first.cut_short, first.error_code, first.error_subject = (status, why), ErrorCode.REFUSED, ""
        if first.task:
            _keep_cancelling(first.task)
        return True

    def halt_the_stopped(self) -> None:
        """Without waiting for the planner, halt a list whose instruction the ledger has as stopped."""
        if any(self._ledger.is_stopped(job.instruction_id) for job in self._live()):
            self.halt("interrupt", CANCELLED)

    def halt_the_unnamed(self) -> None:
        """A list that names no instruction may belong to any that is cancelled."""
        if any(not job.instruction_id for job in self._live()):
            self.halt("interrupt", CANCELLED)

    def announce(self, text: str) -> None:
        """What a skill has said aloud to the people round it is also an answer to its instruction."""
        self._events.tell(Event.ANSWER, self._jobs[0].instruction_id if self._jobs else "", text, "announcement")

    def still_moving(self) -> list[str]:
        """The servers that have not confirmed that a cancelled goal ended."""
        return self._robot.clients.still_running()

    async def idle(self) -> None:
        while self._worker and not self._worker.done():
            await asyncio.wait([self._worker])

    async def done_with(self, instruction_id: str) -> None:
        """Returns when no list of this instruction is left. One that is being halted may be its, under no id."""
        while any(job.instruction_id == instruction_id or job.cut_short for job in self._jobs):
            await asyncio.sleep(POLL_SEC)

    def _live(self) -> list[Job]:
        return [job for job in self._jobs if not job.cut_short]

    async def _work(self) -> None:
        while self._jobs:
            job = self._jobs[0]
            trouble = "" if job.cut_short else await self._attempt(job)
            remaining, environment = await self._remaining(job), await self._environment()
            # From here to the report nothing is awaited, so an interrupt either is in this report or gets its own.
            self._jobs.popleft()
            status, why = job.cut_short or ("error" if trouble else "success", trouble)
            if status != "success" and (running := self.still_moving()):
                why += f"{'; ' if why else ''}{', '.join(running)} has not confirmed that its goal ended"
            if status == "interrupt" and why and job.effects_not_begun:
                why += NOT_BEGUN
            if status == "error" and not job.cut_short:
                for later in self._live():
                    later.cut_short = ("error", f"not run, because the list before it failed: {why}")
                    later.error_code, later.error_subject = job.error_code, job.error_subject
            feedback = ActionFeedback(status=status, last_action=job.last_action, error_message=why, **environment)
            feedback.result = job.results.as_json()
            if status == "interrupt":
                feedback.remaining = remaining
            else:
                self._robot.checkpoint.close()
            if status == "error":
                feedback.error_code, feedback.error_subject = job.error_code, job.error_subject or None
            self._report(feedback)

    async def _attempt(self, job: Job) -> str:
        """Why the list failed, or nothing."""
        job.task = asyncio.create_task(self._carry_out(job))
        await asyncio.wait([job.task])
        error = None if job.task.cancelled() else job.task.exception()
        if job.has_moved and (error or job.task.cancelled()):
            with contextlib.suppress(SensorError):  # the report must show the robot as it came to rest
                await self._robot.senses.look_after_a_stop()
        action = job.last_action.get("action", "")
        if not job.cut_short:
            job.error_code, job.error_subject = _code_of(error), error.subject if isinstance(error, SkillError) else ""
        if isinstance(error, RefusedError) and self._latch.engaged:  # or a planner's retry would follow the release
            self._ledger.stop([job.instruction_id], tell=False)
        if error is None:
            if job.task.cancelled() and action:
                self._events.tell(Event.ACTION_INTERRUPTED, job.instruction_id, action)
            return "the skill gave up" if job.task.cancelled() else ""
        if isinstance(error, SkillError | SensorError | ActionError):
            why = str(error)
        else:
            log.error("%s has a fault", action, exc_info=error)
            why = f"a fault in the skill's code: {error!r}"
        self._events.tell(Event.ACTION_FAILED, job.instruction_id, action, why)
        return why

    async def _carry_out(self, job: Job) -> None:
        self._robot.checkpoint.close()
        calls = [self._checked(job, entry) for entry in job.entries]
        if self._robot.config.safety.dry_run and any(self._skills[call.name].moves for call in calls):
            listed = ", ".join(entry.action for entry in job.entries)
            raise RefusedError(f"this is a dry run, so nothing moved; the list is valid: {listed}")
        has_looked = False
        for entry, call in zip(job.entries, calls, strict=True):
            job.last_action, skill = entry.as_json(), self._skills[call.name]
            job.effects_not_begun = bool(skill.effects)
            self._robot.checkpoint.close()
            if isinstance(skill, RelativeMotion):
                self._robot.checkpoint.open(job.instruction_id, entry)
            if skill.moves:
                await self._resume_warning.give(job.instruction_id)
            await self._guard.ask(skill, call.arguments, entry.action, job.instruction_id)
            self._events.tell(Event.ACTION_STARTED, job.instruction_id, entry.action)
            if skill.moves:
                job.has_moved = True
                await self._robot.clients.wait_until_still()
            arguments = await self._guard.admit(skill, call.arguments, job.instruction_id, has_looked)
            await check_preconditions(skill, arguments)
            job.effects_not_begun = False
            result = await skill.run(arguments)
            await check_effects(skill, arguments)
            has_looked = isinstance(skill, Navigate | Manipulation)
            if skill.moves:
                self._robot.speech.begin_anew()
            job.results.add(entry.action, result)
            self._events.tell(Event.ACTION_SUCCEEDED, job.instruction_id, entry.action)
            await asyncio.sleep(0)  # a list of skills that never wait must still hear an interrupt

    def _checked(self, job: Job, entry: ActionEntry) -> ActionCall:
        job.last_action = entry.as_json()
        call = read_action(entry.action, self._meant_by(entry.action))
        self._guard.check(self._skills[call.name], call.arguments, None)
        if (
            call.name == Speak.name
            and self._ledger.is_requested(job.instruction_id)
            and self._robot.speech.is_overheard
        ):
            raise RefusedError("a program may not have the robot speak while it listens, as it might obey those words")
        return call

    def _meant_by(self, action: str) -> list[Function]:
        """The skill whose exact name it has, or else all that are offered."""
        name = action.partition("(")[0]
        if name in self._skills and self._skills[name].is_offered():
            return [self._functions[name]]
        return [it for name, it in self._functions.items() if self._skills[name].is_offered()]

    async def _remaining(self, job: Job) -> str | None:
        """The action that does the rest of a motion which an interrupt has cut short."""
        robot, unfinished = self._robot, self._robot.checkpoint.unfinished
        is_interrupted = job.cut_short and job.cut_short[0] == "interrupt"
        if is_interrupted and robot.behaviors and unfinished and unfinished.entry.as_json() == job.last_action:
            with contextlib.suppress(SensorError, SkillError):
                await robot.clients.wait_until_still()
                if base := await robot.behaviors.pose_at_rest():
                    return unfinished.remaining(base)
        return None

    async def _environment(self) -> Json:
        try:
            return await asyncio.to_thread(self._robot.senses.environment, picture_age_sec=0)  # as it has ended
        except Exception:
            log.exception("the scene cannot be described, so the report goes without it")
            return {}


def _code_of(error: BaseException | None) -> ErrorCode:
    if isinstance(error, SkillError):
        return error.code
    if isinstance(error, SensorError):
        return ErrorCode.SENSOR_SILENT if isinstance(error, SilentSensorError) else ErrorCode.TRANSIENT
    return ErrorCode.PERMANENT if isinstance(error, ActionError) else ErrorCode.FAILED


def _keep_cancelling(task: asyncio.Task[None]) -> None:
    """One cancel is not enough: `asyncio.wait_for` before Python 3.12, or a careless plug-in, can swallow it."""
    if task.cancel():
        asyncio.get_running_loop().call_later(REPEAT_CANCEL_SEC, _keep_cancelling, task)
