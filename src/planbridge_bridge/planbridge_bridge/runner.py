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

from planbridge_bridge.effects import check_conditions, check_effects
from planbridge_bridge.errors import RefusedError, SkillError
from planbridge_bridge.events import Events
from planbridge_bridge.guard import Guard
from planbridge_bridge.robot import Robot
from planbridge_bridge.skill import Skill
from planbridge_bridge.withdrawn import Withdrawn
from planbridge_bridge.world import SensorError
from planbridge_protocol.action_strings import ActionError, Call, read_action
from planbridge_protocol.link import RequestError
from planbridge_protocol.messages import NOT_BEGUN, ActionEntry, ActionFeedback, Actions, Json
from planbridge_protocol.session import Code

MAX_QUEUED_LISTS = 16
REPEAT_CANCEL_SEC = 0.05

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
    has_moved: bool = False
    effects_not_begun: bool = False  # lets a planner repeat a skill whose effects no scene would show


class Runner:
    def __init__(
        self,
        robot: Robot,
        skills: dict[str, Skill],
        guard: Guard,
        events: Events,
        report: Callable[[ActionFeedback], object],
    ) -> None:
        self._robot, self._skills, self._guard, self._events, self._report = robot, skills, guard, events, report
        self._functions = [skill.function() for skill in skills.values()]
        self._jobs: deque[Job] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._withdrawn = Withdrawn(robot.clients.node)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(self, message: Actions) -> None:
        replaces = message.interrupt or any(job.instruction_id != message.instruction_id for job in self._live())
        stopped_something = replaces and self.halt("interrupt", "")
        job = Job(message.actions, message.instruction_id)
        if message.interrupt and not message.actions:
            if stopped_something:
                return
            job.cut_short = ("interrupt", "")
        elif message.instruction_id in self._withdrawn:
            job.cut_short = ("interrupt", "the person has cancelled this instruction")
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
        first.cut_short = status, why
        if first.task:
            _keep_cancelling(first.task)
        return True

    def withdraw(self, instruction_id: str) -> None:
        """Stop at once, without waiting for the planner, and run nothing more of this instruction."""
        if any(job.instruction_id in (instruction_id, "") for job in self._live()):
            self.halt("interrupt", "the person has cancelled this instruction")
        self._withdrawn.add(instruction_id)

    async def idle(self) -> None:
        while self._worker and not self._worker.done():
            await asyncio.wait([self._worker])

    def _live(self) -> list[Job]:
        return [job for job in self._jobs if not job.cut_short]

    async def _work(self) -> None:
        while self._jobs:
            job = self._jobs[0]
            trouble = "" if job.cut_short else await self._attempt(job)
            environment = await self._environment()
            # From here to the report nothing is awaited, so an interrupt either is in this report or gets its own.
            self._jobs.popleft()
            status, why = job.cut_short or ("error" if trouble else "success", trouble)
            if status != "success" and (running := self._robot.clients.still_running()):
                why += f"{'; ' if why else ''}{', '.join(running)} has not confirmed that its goal ended"
            if status == "interrupt" and why and job.effects_not_begun:
                why += NOT_BEGUN
            if status == "error" and not job.cut_short:
                for later in self._live():
                    later.cut_short = ("error", f"not run, because the list before it failed: {why}")
            self._report(ActionFeedback(status=status, last_action=job.last_action, error_message=why, **environment))

    async def _attempt(self, job: Job) -> str:
        """Why the list failed, or nothing."""
        job.task = asyncio.create_task(self._carry_out(job))
        await asyncio.wait([job.task])
        error = None if job.task.cancelled() else job.task.exception()
        if job.has_moved and (error or job.task.cancelled()):
            with contextlib.suppress(SensorError):  # the report must show the robot as it came to rest
                await self._robot.senses.look_after_a_stop()
        action = job.last_action.get("action", "")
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
        calls = [self._checked(job, entry) for entry in job.entries]
        if self._robot.config.safety.dry_run and any(self._skills[call.name].moves for call in calls):
            listed = ", ".join(entry.action for entry in job.entries)
            raise RefusedError(f"this is a dry run, so nothing moved; the list is valid: {listed}")
        for entry, call in zip(job.entries, calls, strict=True):
            job.last_action, skill = entry.as_json(), self._skills[call.name]
            job.effects_not_begun = bool(skill.effects)
            await self._guard.ask(skill, entry.action, job.instruction_id)
            self._events.tell(Event.ACTION_STARTED, job.instruction_id, entry.action)
            if skill.moves:
                job.has_moved = True
                await self._robot.clients.wait_until_still()
            world = await self._robot.senses.fresh() if skill.handles else None
            arguments = self._guard.check(skill, call.arguments, world)
            await check_conditions(skill, arguments)
            job.effects_not_begun = False
            await skill.run(arguments)
            await check_effects(skill, arguments)
            self._events.tell(Event.ACTION_SUCCEEDED, job.instruction_id, entry.action)
            await asyncio.sleep(0)  # a list of skills that never wait must still hear an interrupt

    def _checked(self, job: Job, entry: ActionEntry) -> Call:
        job.last_action = entry.as_json()
        call = read_action(entry.action, self._functions)
        self._guard.check(self._skills[call.name], call.arguments, None)
        return call

    async def _environment(self) -> Json:
        try:
            return await asyncio.to_thread(self._robot.senses.environment)
        except Exception:
            log.exception("the scene cannot be described, so the report goes without it")
            return {}


def _keep_cancelling(task: asyncio.Task[None]) -> None:
    """One cancel is not enough: `asyncio.wait_for` before Python 3.12, or a careless plug-in, can swallow it."""
    if task.cancel():
        asyncio.get_running_loop().call_later(REPEAT_CANCEL_SEC, _keep_cancelling, task)
