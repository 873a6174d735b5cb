"""What becomes of a text when the robot is free: a new task, or one that was waiting for these words."""

from __future__ import annotations

from functools import partial

from planbridge_planner.dialogue.reader import Reader
from planbridge_planner.dialogue.requests import requested_task
from planbridge_planner.dialogue.stored import UNREAD
from planbridge_planner.language.reading import Control, Reading, ReadRequest, Unread
from planbridge_planner.language.replies import read_reply
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategy import Outcome
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.executor import clean_ups_of
from planbridge_planner.task.grounder import Grounder
from planbridge_planner.task.grounding.meaning import CannotError, DoubtError
from planbridge_planner.task.program import Achieve, Program, Remember, Repeat, in_sequence, is_only_talk
from planbridge_planner.task.state import Question, TaskState
from planbridge_protocol.system_messages import PAUSE, PAUSED, RESUMED

ALLOWED: tuple[str, ...] = ("yes",)


class TaskIntake:
    """Turns a text into the task to run, or into an outcome if there is nothing to run."""

    def __init__(self, context: ExecutionContext, reader: Reader, grounder: Grounder) -> None:
        self._context, self._reader, self._grounder = context, reader, grounder

    async def task_for(self, text: str, human_id: str | None) -> TaskState | Outcome:
        """Raises CannotError for words that cannot be read, and DoubtError for an answer that leaves a doubt."""
        context, memory = self._context, self._context.memory
        reading = await self._reader.read(text)
        if (asked := memory.suspended) and asked.question and (answered := await self._answer(asked, text, reading)):
            return answered
        text, reading = await settled(context, self._reader, text, reading)
        if isinstance(reading, Control):
            return self._obey(reading.kind)
        if isinstance(reading, Unread):
            why = context.wording.say(reading.phrase, words=reading.words)
            raise CannotError(why, not_understood=reading.is_unclear, phrase=reading.phrase)
        task = TaskState(text=reading.guess or text, human_id=human_id, program=reading.program)
        memory.latest = task.text
        if reading.guess:
            task.question, memory.suspended = Question(topic="guess", wants_a_yes=True), task
            return Outcome(context.wording.say("guess", words=reading.guess))
        if not is_only_talk(task.program) and memory.suspended and memory.suspended.question:
            memory.suspended = None
        return task

    async def task_for_a_program(self, instruction: StoredInstruction) -> TaskState | Outcome:
        """It may say which thing it meant. It answers no person's question, and none that wants a yes."""
        memory, text = self._context.memory, instruction.text
        asked = memory.suspended
        question = asked.question if asked else None
        is_words = instruction.request and instruction.request.program is None
        if asked and asked.is_requested and question and not question.wants_a_yes and is_words:
            reading = await self._reader.read(text)
            if not isinstance(reading, Control) and (answered := await self._answer(asked, text, reading)):
                return answered
        task = await requested_task(self._context, self._reader, instruction)
        # A person's yes must not be won with other words, such as the program can have the robot say.
        if isinstance(task, TaskState) and question and (question.wants_a_yes or not is_only_talk(task.program)):
            memory.suspended = None
        return task

    async def _answer(self, task: TaskState, text: str, reading: Reading) -> TaskState | Outcome | None:
        """None if the text is no answer. A "yes" counts only right after its question."""
        context, question = self._context, task.question
        assert question
        if reading == Control("no"):
            context.memory.suspended = None
            return Outcome(context.wording.say("noted"))
        if question.wants_a_yes:
            context.memory.suspended = None
            reply = ALLOWED if reading == Control("yes") else None
        else:
            reply = await self._reply(task, question, text) if _may_be_a_reply(reading) else None
        if not reply:
            return None
        if task.program == UNREAD and isinstance(request := await self._reader.read(task.text), ReadRequest):
            task.program = request.program
        task.progress.answers[question.topic], task.question, context.memory.suspended = reply, None, None
        return task

    async def _reply(self, task: TaskState, question: Question, text: str) -> tuple[str, ...] | None:
        context = self._context
        before, context.task = context.task, task
        try:
            return await self._grounder.resolve(
                partial(read_reply, cursor=self._reader.cursor(text), question=question)
            )
        except DoubtError as doubt:
            question.options = doubt.options
            raise
        except CannotError as cannot:
            if cannot.not_understood:
                return None
            context.memory.suspended = None
            raise
        finally:
            context.task = before

    def _obey(self, kind: str) -> TaskState | Outcome:
        context, memory, say = self._context, self._context.memory, self._context.wording.say
        paused = memory.suspended if memory.suspended and not memory.suspended.question else None
        if kind == "stop":
            memory.stop()
            return Outcome(say("stopping"))
        if kind in ("pause", "resume") or (kind == "no" and paused):
            context.robot.explain(PAUSE, RESUMED if kind == "resume" else PAUSED)
        if kind in ("pause", "no") and paused:
            is_unsafe = memory.owed or clean_ups_of(paused)
            return Outcome(" ".join([say("paused"), *([say("left_as_it_is")] if is_unsafe else [])]))
        if kind != "resume":
            return Outcome(say("nothing_to_repeat" if kind == "again" else "noted"))
        was_held = any(appointment.held for appointment in memory.schedule)
        for appointment in memory.schedule:
            appointment.held = False
        context.tell(say("schedule_resumed") if was_held else "")
        if not paused:
            return Outcome("" if was_held else say("nothing_to_resume"))
        memory.suspended = None
        context.tell(say("resuming", words=paused.text))
        return paused


async def settled(context: ExecutionContext, reader: Reader, text: str, first: Reading) -> tuple[str, Reading]:
    """ "Again" stands for the latest request."""
    reading = await reader.reconsider(text, first)
    if not (isinstance(reading, Control) and reading.kind == "again" and (latest := context.memory.latest)):
        return text, reading
    before = await reader.reconsider(latest, await reader.read(latest))
    if isinstance(before, ReadRequest) and reading.times > 1:
        before = ReadRequest(Program(steps=[Repeat(times=reading.times, body=in_sequence(before.program.steps))]))
    return latest, before


def _may_be_a_reply(reading: Reading) -> bool:
    if isinstance(reading, ReadRequest):
        steps = reading.program.steps
        return all((isinstance(it, Achieve) and it.request) or (isinstance(it, Remember) and it.name) for it in steps)
    return reading == Control("yes") or (isinstance(reading, Unread) and reading.phrase != "too_long")
