"""Reads texts in the words of a robot, its home and its lessons."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from planbridge_planner.language import reading
from planbridge_planner.language.learned.second_reading import reconsidered
from planbridge_planner.language.parsing.noun_phrases import Cursor
from planbridge_planner.language.preferences import read_wishes
from planbridge_planner.language.replies import verdict_in
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.grounding.meaning import CannotError, DoubtError, Wishes
from planbridge_planner.task.grounding.requests import ground_request
from planbridge_planner.task.grounding.resolving import resolve
from planbridge_planner.task.program import Achieve, Node


class Reader:
    """Parses texts with this robot's vocabulary, and reads people's answers for the executor."""

    def __init__(self, context: ExecutionContext) -> None:
        self._context = context

    async def read(self, text: str) -> reading.Reading:
        """It also settles the language in which the robot answers."""
        context = self._context
        language = context.language = reading.language_in(text, context.language)
        return await context.robot.think(lambda budget: reading.read(text, language, self._vocabulary(), budget))

    async def reconsider(self, text: str, first: reading.Reading) -> reading.Reading:
        """With the tagger's help, which knows only English."""
        if self._context.language != "en":
            return first
        second = await self._context.robot.think(
            lambda budget: reconsidered(text, first, self._vocabulary(), self.obstacle, budget)
        )
        is_a_guess = isinstance(second, reading.ReadRequest) and second.guess
        return first if is_a_guess and Endpoint.from_environment() else second  # a language model guesses better

    def obstacle(self, request: reading.ReadRequest) -> CannotError | DoubtError | None:
        """What grounding says against the first request of a program, without a look or a question."""
        context, first = self._context, request.program.steps[0]
        conversation = context.memory.conversation.model_copy(update={"language": context.language, "sent": None})
        try:
            if isinstance(first, Achieve) and first.request:
                situation = replace(context.situation(), may_move=False)
                resolve(partial(ground_request, clauses=first.request), situation, conversation)
        except (CannotError, DoubtError) as error:
            return error
        return None

    def cursor(self, text: str) -> Cursor:
        text, vocabulary = text[: reading.MAX_CHARACTERS], self._vocabulary()
        language = reading.language_in(text, self._context.language)
        return vocabulary.cursor(vocabulary.tokens(text, language), language)

    async def preference(self) -> Wishes:
        if not (text := self._context.robot.init.preference):
            return Wishes()
        return await self._context.robot.think(lambda budget: read_wishes(self.cursor(text)))

    async def name_in(self, text: str) -> str:
        return await self._context.robot.think(lambda budget: reading.name_in(text, self._vocabulary()))

    async def question_in(self, text: str) -> Node | None:
        return await self._context.robot.think(lambda budget: reading.question_in(text, self._vocabulary(), budget))

    def verdict_in(self, text: str) -> bool | None:
        return verdict_in(self.cursor(text))

    def _vocabulary(self) -> Vocabulary:
        context, memory, init = self._context, self._context.memory, self._context.robot.init
        return Vocabulary(
            context.scene,
            context.repertoire,
            init.functions,
            init.vla_desc,
            dict(lesson.routine for lesson in memory.lessons if lesson.routine),
            [*(lesson.said for lesson in memory.lessons), *(appointment.text for appointment in memory.schedule)],
            [lesson.place[0] for lesson in memory.lessons if lesson.place],
            [name.lower() for name, _ in memory.names.values()],
        )
