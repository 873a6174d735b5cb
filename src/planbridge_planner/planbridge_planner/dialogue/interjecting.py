"""What a text does to the task that is under way."""

from __future__ import annotations

from collections.abc import Sequence

from planbridge_planner.dialogue.intake import settled
from planbridge_planner.dialogue.reader import Reader
from planbridge_planner.dialogue.requests import requested_task
from planbridge_planner.dialogue.running import refusal, run_task
from planbridge_planner.dialogue.stored import load_task
from planbridge_planner.language.reading import Control, Reading, ReadRequest, Unread
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategy import Outcome, Precedence
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.executor import Executor
from planbridge_planner.task.grounder import AnswerListener
from planbridge_planner.task.grounding.meaning import CannotError
from planbridge_planner.task.program import Achieve, Program, is_only_talk
from planbridge_planner.task.state import GoalProgress, StackFrame, TaskState

_HALTING = (Control("stop"), Control("pause"), Control("no"))


class Interjection:
    """Its context may not move the robot. `ahead` are the instructions that run or wait."""

    def __init__(
        self,
        context: ExecutionContext,
        listener: AnswerListener,
        instruction: StoredInstruction,
        ahead: Sequence[StoredInstruction],
    ) -> None:
        self._context, self._listener, self._instruction, self._ahead = context, listener, instruction, ahead
        self._reader = Reader(context)

    async def settle(self) -> Outcome | Precedence:
        context, instruction = self._context, self._instruction
        if due := load_task(instruction, context.memory):  # an appointment
            return await self._aside(due) if is_only_talk(due.program) else Precedence.QUEUES
        if instruction.request:
            asked = await requested_task(context, self._reader, instruction)
            if isinstance(asked, Outcome):
                return asked
            return await self._aside(asked) if is_only_talk(asked.program) else Precedence.QUEUES
        reading = await self._reader.read(instruction.text)
        if self._is_an_answer(reading):
            self._listener.hear(instruction.text)
            return Outcome("")
        if reading not in _HALTING and await self._is_only_talk_ahead():
            return Precedence.QUEUES
        text, reading = await settled(context, self._reader, instruction.text, reading)
        say = context.wording.say
        if isinstance(reading, ReadRequest) and reading.guess:
            return Outcome(f"{say('unsure_of_a_guess', words=reading.guess)} {say('going_on')}")
        if reading == Unread("cannot_keep_out"):  # the task may lead just there
            self._suspend()
            return Precedence.REPLACES
        if isinstance(reading, Unread):
            return Outcome(f"{say(reading.phrase, words=reading.words)} {say('going_on')}")
        if reading == Control("resume") and not any(it.is_task for it in self._ahead):
            return Precedence.QUEUES  # the robot has yet to come to rest after "wait" or "stop"
        if isinstance(reading, Control):
            if reading.kind in ("pause", "no"):
                self._suspend()
            return Precedence.REPLACES if reading in _HALTING else Outcome(say("noted"))
        task = TaskState(text=text, human_id=instruction.human_id, program=reading.program)
        if is_only_talk(task.program):
            context.memory.latest = text
            return await self._aside(task)
        obstacle = await context.robot.think(lambda budget: self._reader.obstacle(reading))
        if isinstance(obstacle, CannotError) and obstacle.not_understood:  # it must not cost the robot its task
            return Outcome(f"{obstacle.text} {say('going_on')}")
        if reading.queued or text != instruction.text:
            context.memory.latest, task.is_queued = text, True
            instruction.notes = task.model_dump(mode="json")
            return Precedence.QUEUES
        self._replace(reading, task)
        return Precedence.REPLACES

    async def _is_only_talk_ahead(self) -> bool:
        """Texts that come in a burst are each answered in turn."""
        if any(other.is_task or other.notes or other.request for other in self._ahead):
            return False
        language, readings = self._context.language, [await self._reader.read(other.text) for other in self._ahead]
        self._context.language = language
        return all(it in _HALTING or (isinstance(it, ReadRequest) and is_only_talk(it.program)) for it in readings)

    def _is_an_answer(self, reading: Reading) -> bool:
        """Whoever is not known to be somebody else may be the one who was asked."""
        speaker, asked = self._instruction.human_id, self._listener.person
        is_theirs = speaker == asked or speaker not in self._context.scene.things
        return bool(asked) and is_theirs and reading not in (Control("stop"), Control("pause"))

    async def _aside(self, task: TaskState) -> Outcome:
        context = self._context
        context.preference = await self._reader.preference()
        try:
            return await run_task(context, Executor(context, self._reader, AnswerListener()), task)
        except CannotError as cannot:
            return Outcome(cannot.text, result=refusal(cannot))

    def _suspend(self) -> TaskState | None:
        """What is queued waits with the task."""
        memory = self._context.memory
        if task := memory.current:
            queued = (load_task(other, memory) for other in self._ahead if other.queued)
            task.program.steps += [step for it in queued if it and it.key != task.key for step in it.program.steps]
            memory.suspended = task
        return task

    def _replace(self, request: ReadRequest, task: TaskState) -> None:
        """A prohibition or a correction is worked into the task, which then goes on."""
        context, memory = self._context, self._context.memory
        if not (running := self._suspend()):
            return
        done, steps = running.position[0].child if running.position else 0, running.program.steps
        is_plain = done < len(steps) and isinstance(steps[done], Achieve) and len(running.progress.goals) < 2
        if request.forbids and not any(it.request for it in self._ahead):  # a program is told that its task is over
            task.resumes = True
        elif request.corrects and is_plain and not request.forbids:
            program = Program(steps=[*steps[:done], *task.program.steps, *steps[done + 1 :]])
            changes = {"program": program, "position": [StackFrame(child=done)], "progress": GoalProgress()}
            task, memory.suspended = running.model_copy(update={**changes, "text": f"{running.text} {task.text}"}), None
        else:
            context.robot.say(context.wording.say("replaced", words=running.text))
            memory.note(running.text, "interrupted")
            memory.latest = task.text
        self._instruction.notes = task.model_dump(mode="json")
