"""The nodes that get knowledge and pass it on: `find`, `observe`, `ask` and `say`."""

from __future__ import annotations

import contextlib
from functools import partial

from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.task.acting import go_to
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.descriptions import Condition, Inquiry, Noun
from planbridge_planner.task.grounder import Grounder, TextReader, learn_name
from planbridge_planner.task.grounding.choosing import choose
from planbridge_planner.task.grounding.coverage import look_at_the_remembered
from planbridge_planner.task.grounding.inquiries import about_a_person, answer, is_met
from planbridge_planner.task.grounding.meaning import AbsentError, CannotError
from planbridge_planner.task.grounding.people import as_a_person, audience, known_speaker
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.program import Ask, Find, Observe, Phrase, Say, SelfReport, Text, Variable
from planbridge_planner.task.reports import report
from planbridge_planner.task.state import Value


class InformationNodes:
    """Runs `find`, `observe`, `ask` and `say` for the executor, and binds what they learn to the task's variables."""

    def __init__(self, context: ExecutionContext, grounder: Grounder, reader: TextReader) -> None:
        self._context, self._grounder, self._reader = context, grounder, reader

    async def find(self, node: Find) -> None:
        context = self._context
        found = await self._grounder.resolve(partial(_found, node.description))
        await go_to(context, found[0])
        context.task.has_acted = True
        context.task.bindings[node.into] = Value(things=found)

    async def observe(self, node: Observe) -> None:
        """That something is nowhere to be seen is an answer too."""
        context, query = self._context, node.query
        asked = await self._reader.question_in(self._words(query)) if isinstance(query, Variable) else node
        try:
            if isinstance(asked, Observe) and not isinstance(asked.query, Variable):
                text = await self._answer(asked.query)
            else:
                text = self._words(asked.text[0]) if isinstance(asked, Say) else context.wording.say("do_not_know")
        except CannotError as cannot:
            if not isinstance(cannot, AbsentError) and not isinstance(query, Variable):
                raise
            text = cannot.text
        context.task.bindings[node.into] = Value(text=text)

    async def ask(self, node: Ask) -> None:
        context = self._context
        person = (await self._grounder.resolve(partial(_found, node.person)))[0]
        words = await self._grounder.ask(person, self._words(node.question))
        if not words and node.question == Phrase(phrase="your_question"):
            raise CannotError(context.wording.say("no_answer"))
        if words and node.question == Phrase(phrase="your_name") and (name := await self._reader.name_in(words)):
            learn_name(context, person, name)
        context.task.bindings[node.into] = Value(text=words)

    async def say(self, node: Say) -> None:
        context, text = self._context, " ".join(filter(None, map(self._words, node.text)))
        if not node.aloud and (not node.to or node.to.pronoun == "me"):
            if node.to and text and context.may_move and context.task.done:
                await self._go_to_the_speaker()
            return context.answer(text)
        people = await self._grounder.resolve(partial(_found, node.to) if node.to else audience)
        for person in people or [""]:
            if person not in context.progress.served:
                if person and not context.progress.begun:
                    await go_to(context, person)
                await self._grounder.speak(text)
                context.progress.served.append(person)
        return None

    async def is_met(self, condition: Condition) -> bool:
        context, first = self._context, condition.alternatives[0][0]
        if first.qualities != ["yes"]:
            return await self._grounder.resolve(partial(is_met, condition=condition))
        words = self._words(Variable(variable=first.subjects[0].variable))
        if (verdict := self._reader.verdict_in(words)) is None:
            raise CannotError(context.wording.say("no_yes_or_no" if words else "no_answer", words=words))
        return verdict != condition.negated

    async def _go_to_the_speaker(self) -> None:
        """They are told all the same if they cannot be reached."""
        with contextlib.suppress(NoPlanError):
            for person in (await self._grounder.resolve(known_speaker))[:1]:
                await go_to(self._context, person)

    async def _answer(self, query: Inquiry | SelfReport) -> str:
        if isinstance(query, Inquiry):
            return await self._grounder.resolve(partial(answer, inquiry=query))
        if query.about:
            return await self._grounder.resolve(partial(about_a_person, topic=query.topic, noun=query.about))
        return report(self._context, query.topic)

    def _words(self, text: Text) -> str:
        context = self._context
        if isinstance(text, Variable):
            return context.task.bindings.get(text.variable, Value()).text
        if isinstance(text, Phrase):
            values = {key: self._words(it) if isinstance(it, Variable) else it for key, it in text.values.items()}
            if text.phrase == "their_answer" and not values["words"]:
                return context.wording.say("no_answer")
            return context.wording.say(text.phrase, robot=context.robot.init.name or context.robot.id, **values)
        return text


def _found(description: Noun, turn: GroundingTurn) -> list[str]:
    found = choose(turn, as_a_person(turn, description))
    look_at_the_remembered(turn, found)
    turn.mention(found)
    return found
