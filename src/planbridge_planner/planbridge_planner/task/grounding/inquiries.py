"""What the scene says to a question or a condition."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.task.descriptions import Condition, Inquiry, Noun, Statement
from planbridge_planner.task.grounding.candidates import ANYTHING, candidates, is_room
from planbridge_planner.task.grounding.choosing import absent, choose
from planbridge_planner.task.grounding.qualities import colour_of, has_quality
from planbridge_planner.task.grounding.roles import described
from planbridge_planner.task.grounding.turn import Turn
from planbridge_planner.words.phrases import colour_word, listed, phrases
from planbridge_scene.taxonomy import name_of

_MAX_TOLD = 8


def answer(turn: Turn, inquiry: Inquiry) -> str:
    world, statement = turn.world, inquiry.statement
    if inquiry.kind == "skills":
        skills = [phrases(turn.language).get(f"ability_{name}", name) for name in sorted(turn.situation.abilities)]
        skills += [name_of(skill.name) for skill in turn.situation.custom_skills]
        return turn.say("skills", skills=", ".join(skills))
    if inquiry.kind == "holding":
        return turn.say("holding", things=turn.names.many(world.held)) if world.held else turn.say("nothing_held")
    if inquiry.kind == "whether":
        truth = _holds(turn, statement)
        return turn.say("unknown" if truth is None else "yes" if truth else "no")
    if statement.subjects[0].pronoun == "you":
        return turn.names.one(world.stand).capitalize() if world.stand else turn.say("unknown")
    things = [name for subject in statement.subjects for name in _fitting(turn, subject, statement)]
    if inquiry.kind == "who":
        things = [name for name in things if name in world.people]
    turn.mention(things if statement.places or statement.subjects[0].words else [])
    if inquiry.kind == "how_many":
        return turn.say("count", count=len(things))
    if inquiry.kind in ("what", "who"):
        return turn.say("listing", things=turn.names.many(things)) if things else turn.say("nothing")
    if not things:
        raise absent(turn, statement.subjects[0])
    tell = _colour if inquiry.kind == "what_colour" else _whereabouts
    return " ".join(dict.fromkeys(tell(turn, name) for name in things[:_MAX_TOLD]))


def is_met(turn: Turn, condition: Condition) -> bool:
    """Refuses where the scene does not say, since either guess could be the wrong thing to do."""

    def known(statement: Statement) -> bool:
        if (truth := _holds(turn, statement)) is None:
            raise turn.refuse("cannot_tell", thing=listed([noun.said for noun in statement.subjects], turn.language))
        return truth

    return any(all(map(known, statements)) for statements in condition.alternatives) != condition.negated


def _holds(turn: Turn, statement: Statement) -> bool | None:
    truths = [_holds_of(turn, subject, statement) for subject in statement.subjects]
    return None if None in truths else all(truths) != statement.negated


def _holds_of(turn: Turn, subject: Noun, statement: Statement) -> bool | None:
    world = turn.world
    definite = subject.determiner in ("the", "all", "each") or subject.pronoun in ("it", "them")
    if not (definite and (statement.places or statement.qualities)):
        found = _fitting(turn, subject, statement)
        turn.mention(found[: subject.count or 1] if not subject.plural else found)
        return (len(found) >= (subject.count or 1)) != (subject.determiner == "none")
    states = {"closed": "open", "open": "open", "toggled_on": "toggled_on", "toggled_off": "toggled_on"}
    state = next((states[quality] for quality in statement.qualities if quality in states), None)
    there = set(candidates(turn, described(replace(subject, plural=True), statement.places)).names)
    things = choose(turn, subject, (lambda name: world.can(name, state)) if state else None, better=there.__contains__)
    turn.mention(things)
    for place in statement.places:
        if not candidates(turn, place.noun).names and not is_room(turn, place.noun):
            raise absent(turn, place.noun)
    truths = [has_quality(world, name, quality) for name in things for quality in statement.qualities]
    if False in truths or not there.issuperset(things):
        return False
    beside = any(place.prep in ("near", "side", "under") for place in statement.places)
    return (
        None
        if None in truths or (beside and not candidates(turn, described(subject, statement.places)).confirmed)
        else True
    )


def _fitting(turn: Turn, subject: Noun, statement: Statement) -> list[str]:
    """The things of which all that is said is known to be true."""
    world = turn.world
    noun = replace(described(subject, statement.places), plural=True, determiner="all")
    found = candidates(turn, noun)
    names = found.names
    if subject.pronoun in ANYTHING and not (statement.qualities or found.confirmed):
        names = [name for name in names if not world.is_fixed(name)]
    return [n for n in names if all(has_quality(world, n, quality) for quality in statement.qualities)]


def _whereabouts(turn: Turn, name: str) -> str:
    place, thing = turn.names.place(name), turn.names.one(name)
    return turn.say("is_at", thing=thing, place=place) if place else turn.say("place_unknown", thing=thing)


def _colour(turn: Turn, name: str) -> str:
    colour = colour_of(turn.world, name)
    thing = turn.names.one(name, coloured=False)
    return turn.say("colour", thing=thing, colour=colour_word(colour, turn.language)) if colour else turn.say("unknown")
