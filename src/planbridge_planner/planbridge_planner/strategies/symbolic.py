"""The default strategy: words become a task program, and the executor runs it."""

from __future__ import annotations

import asyncio
import copy
import json
import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import ClassVar

from planbridge_planner.dialogue.appointments import keep_appointments
from planbridge_planner.dialogue.intake import TaskIntake
from planbridge_planner.dialogue.interjecting import Interjection
from planbridge_planner.dialogue.reader import Reader
from planbridge_planner.dialogue.running import question, refusal, run_task
from planbridge_planner.dialogue.stored import NewerFormatError, load_memory, load_task
from planbridge_planner.initiative import Initiative
from planbridge_planner.language.reading import prepare
from planbridge_planner.model.consulting import UNKEPT, consult, second_opinion
from planbridge_planner.perception import detector_name
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.robot import ConnectedRobot, NoSceneError, RobotSilentError
from planbridge_planner.skills.operator import Repertoire
from planbridge_planner.skills.recognise import recognise
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategy import Outcome, Precedence, Strategy
from planbridge_planner.task.achieving import Achiever
from planbridge_planner.task.belief import PlannerBelief
from planbridge_planner.task.context import ExecutionContext, StoppedError, store_memory
from planbridge_planner.task.executor import Executor
from planbridge_planner.task.grounder import AnswerListener, Grounder
from planbridge_planner.task.grounding.meaning import CannotError, DoubtError
from planbridge_planner.task.state import TaskMemory, TaskState
from planbridge_protocol.messages import Init
from planbridge_protocol.outcomes import Reason, declined
from planbridge_scene.scene import RobotState, SceneError

log = logging.getLogger(__name__)


class Symbolic(Strategy):
    """The strategy `symbolic`, for one robot. A subclass overrides `achiever` to choose steps differently."""

    context_type: ClassVar[type[ExecutionContext]] = ExecutionContext
    takes_requests = True

    def __init__(self, robot: ConnectedRobot) -> None:
        super().__init__(robot)
        self.belief = PlannerBelief(Repertoire(), RobotState())
        self._declared: Init | None = None
        self._listener = AnswerListener()
        self._schedule_changed = asyncio.Event()

    @classmethod
    def warm_up(cls) -> None:
        prepare()

    @cached_property
    def memory(self) -> TaskMemory:
        """Raises NewerFormatError."""
        return load_memory(self.robot.memory)

    @property
    def awaits_an_answer(self) -> bool:
        """Whether the running task has asked somebody something."""
        return bool(self._listener.person)

    async def keep_watch(self, initiative: Initiative) -> None:
        if not self.robot.memory.get("schedule"):  # most robots have none, and their memory need not be opened
            await self._schedule_changed.wait()
        await keep_appointments(self.robot, self.memory, initiative, self._schedule_changed)

    def stopped(self) -> None:
        if self.robot.memory.get("version", 0) <= TaskMemory.model_fields["version"].default:
            self.memory.stop()
            self._keep(self.memory.conversation.language)

    async def interject(
        self, instruction: StoredInstruction, ahead: Sequence[StoredInstruction]
    ) -> Outcome | Precedence:
        try:
            context = self.context_type(self.robot, self.memory, copy.copy(self.belief), may_move=False)
            await self._look(context)
        except (NewerFormatError, NoSceneError, SceneError):
            return Precedence.REPLACES  # `carry_out` says what is wrong
        try:
            settled = await Interjection(context, self._listener, instruction, ahead).settle()
            return _with_the_unsaid(context, settled) if isinstance(settled, Outcome) else settled
        finally:
            self._keep(context.language)

    async def carry_out(self, instruction: StoredInstruction) -> Outcome:
        try:
            context = self.context_type(self.robot, self.memory, self.belief)
            task = load_task(instruction, self.memory)
        except NewerFormatError as error:
            return Outcome(f"What is stored about this robot is from a newer planner ({error}).", "failed")
        context.notes = instruction.notes
        if not task:
            self.memory.drop_a_stale_topic(time.time())
        try:
            outcome = await self._see_to(context, instruction, task)
        except NoSceneError:
            outcome = Outcome(context.wording.say("no_scene"), "failed")
        except SceneError as error:
            outcome = Outcome(context.wording.say("bad_scene", error=str(error)), "failed")
        except RobotSilentError:
            reason = context.wording.reason(NoPlanError("robot_silent"))
            outcome = Outcome(context.wording.say("gave_up", reason=reason), "failed")
        except StoppedError as stop:
            text = context.wording.say("refused", reason=str(stop)) if str(stop) else context.wording.say("interrupted")
            outcome = Outcome(text, "failed" if stop.refused else "interrupted")
            if stop.refused:
                outcome = replace(outcome, result=declined(Reason.REFUSED))
            else:
                self.memory.stop()
        finally:
            self.memory.went_well &= self.memory.current is not context.task
            self.memory.spoken_at = time.time()
            self._keep(context.language)
        is_left_running = instruction.is_task and not outcome.state
        return _with_the_unsaid(context, replace(outcome, state="interrupted") if is_left_running else outcome)

    def achiever(self, context: ExecutionContext, grounder: Grounder) -> Achiever:
        return Achiever(context, grounder)

    async def not_understood(
        self, context: ExecutionContext, instruction: StoredInstruction, why: CannotError
    ) -> Outcome:
        """A language model may propose something, which then waits for a yes."""
        return Outcome(await consult(context, instruction.text, why), is_declined=True)

    async def _see_to(
        self, context: ExecutionContext, instruction: StoredInstruction, task: TaskState | None
    ) -> Outcome:
        await self._look(context)
        reader, memory = Reader(context), self.memory
        context.preference, context.task.human_id = await reader.preference(), instruction.human_id
        try:
            intake = TaskIntake(context, reader, Grounder(context, reader, self._listener))
            heard = task or await (
                intake.task_for_a_program(instruction)
                if instruction.request
                else intake.task_for(instruction.text, instruction.human_id)
            )
            if isinstance(heard, Outcome):
                return heard
            if held_back := _held_back(context, heard):
                return held_back
            outcome = await run_task(context, Executor(context, reader, self._listener, self.achiever), heard)
            if heard.resumes and memory.went_well and (paused := memory.suspended):
                context.tell(outcome.text)
                memory.suspended = None
                return await run_task(context, Executor(context, reader, self._listener, self.achiever), paused)
            if instruction.request:
                return outcome
            if opinion := await second_opinion(context, heard):  # hearsay, so no success
                state = "interrupted" if outcome.state == "success" else outcome.state
                return replace(outcome, text=f"{outcome.text} {opinion}".strip(), state=state)
            return outcome
        except DoubtError as doubt:
            return Outcome(doubt.text, result=question(doubt))
        except CannotError as cannot:
            memory.went_well = False
            if instruction.request:
                return Outcome(cannot.text, is_declined=True, result=refusal(cannot))
            if cannot.not_understood:
                return await self.not_understood(context, instruction, cannot)
            text = await consult(context, instruction.text, cannot) if cannot.phrase in UNKEPT else cannot.text
            return Outcome(text, is_declined=True)

    async def _look(self, context: ExecutionContext) -> None:
        if (declared := self.robot.init) is not self._declared:
            text = declared.model_dump_json(include={"robot_desc"})
            repertoire = await self.robot.think(lambda budget: _repertoire_of(text))
            self.belief.repertoire = context.belief.repertoire = repertoire
            self._declared = declared
            for name, reason in repertoire.unused.items():
                log.info("robot %r: the skill %r is only called by name: %s", self.robot.id, name[:60], reason)
            if declared.work_mode == "WITH_PERCEPTION" and not detector_name():
                context.tell(context.wording.say("no_detector"))
        await context.look()
        context.belief.observe_anew()

    def _keep(self, language: str) -> None:
        memory, had_a_schedule = self.memory, bool(self.robot.memory.get("schedule"))
        memory.conversation = memory.conversation.model_copy(update={"language": language})
        store_memory(self.robot, memory)
        if memory.schedule or had_a_schedule:
            self._schedule_changed.set()


def _held_back(context: ExecutionContext, task: TaskState) -> Outcome | None:
    """ "After that" is for when the task before has been done."""
    memory, is_next, task.is_queued = context.memory, task.is_queued, False
    if not is_next or memory.went_well:
        return None
    if memory.suspended and memory.suspended.question:
        memory.suspended.program.steps += task.program.steps
        return Outcome(context.wording.say("after_the_answer", words=task.text))
    return Outcome(context.wording.say("not_begun", words=task.text), "failed")


def _with_the_unsaid(context: ExecutionContext, outcome: Outcome) -> Outcome:
    return replace(outcome, text=" ".join(filter(None, [*context.unsaid, outcome.text])))


@lru_cache(maxsize=32)
def _repertoire_of(declaration: str) -> Repertoire:
    """The robots of a fleet declare the same skills, and share the result."""
    return recognise(Init.model_validate({"vla_desc": "", **json.loads(declaration)}).functions)
