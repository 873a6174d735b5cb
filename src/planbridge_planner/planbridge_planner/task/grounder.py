"""Ground a description when its node runs, and have the robot find out what that takes: by looking, or by asking."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from typing import Protocol, TypeVar

from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.skills.parameters import read_parameters
from planbridge_planner.task.acting import go_to, perform
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.grounding.conversation import DiscourseState
from planbridge_planner.task.grounding.meaning import AskNameError, LookFirstError, Situation
from planbridge_planner.task.grounding.resolving import resolve, rules_of
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.looking import take_a_look
from planbridge_planner.task.program import Node

ANSWER_SEC = 15.0
MAX_NAMES = 100

Result = TypeVar("Result")


class TextReader(Protocol):
    """Reads what people answer, since the executor knows nothing of words."""

    async def name_in(self, text: str) -> str:
        """The name that somebody gives when asked for it, or nothing."""

    async def question_in(self, text: str) -> Node | None:
        """The `observe` or the `say` that answers it."""

    def verdict_in(self, text: str) -> bool | None:
        """Whether it is a yes, if it is a yes or a no."""


class AnswerListener:
    """Takes the next words of the person who has just been asked something."""

    def __init__(self) -> None:
        self.person = ""
        self._answer: asyncio.Future[str] | None = None

    def listen(self, person: str) -> None:
        self.person, self._answer = person, asyncio.get_running_loop().create_future()

    def hear(self, text: str) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(text)
        self.person = ""

    async def answer(self) -> str:
        """Nothing if they stay silent."""
        assert self._answer
        await asyncio.wait([self._answer], timeout=ANSWER_SEC)
        return self._answer.result() if self._answer.done() else ""


class Grounder:
    """Grounds descriptions for the running task, and tries again after each look or question that this needs."""

    def __init__(self, context: ExecutionContext, reader: TextReader, listener: AnswerListener) -> None:
        self._context, self._reader, self._listener = context, reader, listener

    async def resolve(
        self, work: Callable[[GroundingTurn], Result], situation: Callable[[], Situation] | None = None
    ) -> Result:
        """Raises CannotError or DoubtError. It ends, since each look and each name is tried once."""
        context, progress = self._context, self._context.progress
        before = progress.conversation = progress.conversation or context.memory.conversation
        before = before.model_copy(update={"language": context.language})

        def with_rules(turn: GroundingTurn) -> Result:
            context.rules = rules_of(turn)
            return work(turn)

        def ground(budget: Budget) -> tuple[Result, DiscourseState]:
            return resolve(with_rules, (situation or context.situation)(), before, progress.answers)

        while True:
            try:
                result, conversation = await context.robot.think(ground)
            except LookFirstError as first:
                context.tell(first.remark)
                await take_a_look(context, first.looks)
            except AskNameError as unknown:
                await self._ask_the_name(unknown.person)
            else:
                if context.may_move:  # a question on the side must not change what the task's "it" is
                    context.memory.conversation = conversation.model_copy(update={"language": context.language})
                return result

    async def speak(self, text: str) -> None:
        """Aloud, where the robot stands. One that has no such skill has its words passed on like any answer."""
        context = self._context
        if not (voice := context.repertoire.services.get("speak")):
            context.tell(text)
            context.speak_up()
            context.task.has_acted = True
            return
        parameter = next(it.name for it in read_parameters(voice) if it.names_a_thing)
        title = context.wording.say("step_speak", words=text[:200])
        await perform(context, voice, {parameter: text}, title, is_repeatable=True)

    async def ask(self, person: str, question: str) -> str:
        await go_to(self._context, person)
        self._listener.listen(person)  # the answer may come before the robot's report
        try:
            await self.speak(question)
            return await self._listener.answer()
        finally:
            self._listener.hear("")

    async def _ask_the_name(self, person: str) -> None:
        context = self._context
        try:
            words = await self.ask(person, context.wording.say("your_name"))
        except NoPlanError:
            words = ""  # they have left, or cannot be reached
        context.progress.asked.append(person)
        if name := words and await self._reader.name_in(words):
            learn_name(context, person, name)


def learn_name(context: ExecutionContext, person: str, name: str) -> None:
    """Note what a person is called. Only MAX_NAMES people are kept."""
    names = {**context.memory.names, person: (name, time.time())}
    context.memory.names = dict(list(names.items())[-MAX_NAMES:])
