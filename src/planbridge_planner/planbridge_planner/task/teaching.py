"""The nodes `remember` and `forget`, and the promises that a request makes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.descriptions import DescriptionPart, Noun
from planbridge_planner.task.grounder import Grounder, learn_name
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import absent, choose, things_meant
from planbridge_planner.task.grounding.meaning import CannotError, Prohibition
from planbridge_planner.task.grounding.referents import speaker
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.naming import rename
from planbridge_planner.task.program import Forget, Remember
from planbridge_planner.task.state import Lesson
from planbridge_planner.words.english import verb_stems
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.phrases import listed
from planbridge_scene.taxonomy import singulars

MAX_LESSONS = 200


def keep_promises(context: ExecutionContext, promises: Sequence[Prohibition]) -> None:
    """Store prohibitions as lessons, so that they hold for later tasks too."""
    for promise in promises:
        _learn(context, Lesson(said=context.task.text, prohibition=promise))


async def remember(context: ExecutionContext, grounder: Grounder, node: Remember) -> None:
    """Run a `remember` node: ground what it refers to, and store the lesson or the name."""
    lesson, say = Lesson(said=node.said, teacher=context.task.human_id), context.wording.say
    if node.kind == "name":
        if len(people := await grounder.resolve(speaker)) == 1:
            learn_name(context, people[0], node.name)
        return context.answer(say("nice_to_meet", name=node.name))
    if node.kind in ("furniture", "room") and await rename(context, grounder, node):
        return None
    if node.kind in ("place", "furniture", "room"):
        if not (stand := context.state.stand):
            raise CannotError(say("cannot_tell_where"))
        lesson.place = (node.name, stand)
    elif node.kind == "routine" and node.body:
        lesson.routine = (node.name, node.body)
    elif node.kind == "owner" and node.thing:
        lesson.owned = await grounder.resolve(partial(choose, noun=node.thing))
    elif node.thing and node.place:
        await grounder.resolve(partial(_check_that_it_exists, node.place))
        lesson.home = (node.thing, node.place)
    _learn(context, lesson)
    return context.answer(say("taught_place", name=node.name, thing=lesson.place[1]) if lesson.place else say("taught"))


async def forget(context: ExecutionContext, grounder: Grounder, node: Forget) -> None:
    """Where the words fit several, or none, nothing is forgotten."""
    memory, say = context.memory, context.wording.say
    if node.thing:
        return context.answer(say("lifted" if await _lift(context, grounder, node.thing) else "not_forbidden"))
    lessons = [it.said for it in memory.lessons] if node.what == "lessons" else []
    appointments = [it.text for it in memory.schedule] if node.what == "schedules" or node.words else []
    texts = list(dict.fromkeys([*lessons, *appointments]))
    if not texts:
        return context.answer(say("no_lessons" if node.what == "lessons" else "no_schedule"))
    meant = texts if node.every else [text for text in texts if key_words(node.words) <= key_words(text)]
    if not meant or (len(meant) > 1 and not node.every):
        options = listed([say("quoted", words=text) for text in meant or texts], context.wording.language, "or")
        raise CannotError(say("forget_which" if meant else "forget_none", options=options))
    memory.lessons = [it for it in memory.lessons if it.said not in meant or not lessons]
    memory.schedule = [it for it in memory.schedule if it.text not in meant or not appointments]
    quoted = listed([say("quoted", words=text) for text in meant], context.wording.language)
    return context.answer(say("forgotten" if meant[0] in lessons else "unscheduled", words=quoted))


def _learn(context: ExecutionContext, lesson: Lesson) -> None:
    """A name that is taught again takes its new meaning. Nothing else is ever dropped to make room."""

    def key(it: Lesson) -> object:
        named = it.place or it.routine
        return named[0] if named else (it.teacher, it.owned, it.home and it.home[0].words, it.prohibition)

    others = [other for other in context.memory.lessons if key(other) != key(lesson)]
    if context.task.is_requested and len(others) < len(context.memory.lessons):
        return  # people know the prohibition by the words that it has
    limit = MAX_LESSONS // 2 if context.task.is_requested else MAX_LESSONS  # a program leaves room for a person's
    if len(others) >= limit:
        raise CannotError(context.wording.say("too_many_lessons", limit=str(limit)))
    context.memory.lessons = [*others, lesson]


async def _lift(context: ExecutionContext, grounder: Grounder, thing: Noun) -> bool:
    """To allow the apple leaves the other fruit forbidden."""

    def lifted(turn: GroundingTurn) -> list[Lesson]:
        allowed, lessons = things_meant(turn, [thing]), list[Lesson]()
        for lesson in context.memory.lessons:
            rule = lesson.prohibition
            covered = things_meant(turn, [rule.thing]) if rule else set()
            if rule and ((thing.words and rule.thing.words == thing.words) or (covered and covered <= allowed)):
                continue
            if rule and covered & allowed:
                links = [*rule.thing.links, DescriptionPart("except", Noun(names=sorted(covered & allowed)))]
                lesson = lesson.model_copy(
                    update={"prohibition": replace(rule, thing=replace(rule.thing, links=links))}
                )
            lessons.append(lesson)
        turn.mention(sorted(allowed))
        return lessons

    before, context.memory.lessons = context.memory.lessons, await grounder.resolve(lifted)
    return before != context.memory.lessons


def _check_that_it_exists(place: Noun, turn: GroundingTurn) -> None:
    if not candidates(turn, place).names:
        raise absent(turn, place)


def key_words(text: str) -> set[str]:
    """Chinese is compared by its characters, and English without its endings and small words."""
    small = {word for mark in ("the", "a", "of", "is", "me", "it", "to") for word in lexicon().grammar.get(mark, ())}
    words = re.findall(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+", text.lower())
    return {min([word, *singulars(word), *verb_stems(word)], key=len)[:5] for word in words if word not in small}
