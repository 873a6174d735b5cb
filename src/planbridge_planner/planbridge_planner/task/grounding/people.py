"""Which person a description means. A name that the scene does not tell is learned by asking."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.coverage import caveat, look_for, places_at, sources_of
from planbridge_planner.task.grounding.meaning import AbsentError, AskNameError
from planbridge_planner.task.grounding.referents import people_called
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import is_household_noun
from planbridge_planner.words.phrases import own_name


def person_called(turn: GroundingTurn, noun: Noun) -> str:
    """The id of the person with this name. It may raise to have the robot look or ask first, or AbsentError."""
    world, situation = turn.world, turn.situation
    if known := people_called(turn, noun.name):
        return known[0]
    if len(world.people) == 1 and not (situation.unseen or situation.names or known_speaker(turn)):
        return world.people[0]  # nobody else can be meant
    anybody = replace(noun, words=["person"], name="", determiner="a")
    found = candidates(turn, anybody).names
    _ask_a_stranger(turn, anybody, found, without_the_speaker(turn, [*found, *_in_the_same_room(turn, found, noun)]))
    look_for(turn, anybody, only_where_said=bool(noun.links))
    if unnamed := [name for name in without_the_speaker(turn, found) if not name_of_person(turn, name)]:
        raise AbsentError(turn.say("who_is_who", name=noun.name.title(), count=len(unnamed)))
    raise AbsentError(f"{turn.say('absent', thing=noun.name.title())} {caveat(turn)}".strip())


def _ask_a_stranger(turn: GroundingTurn, anybody: Noun, found: list[str], people: list[str]) -> None:
    """Has the robot ask the likeliest of the `people` for their name, if there is one to ask."""
    world, situation = turn.world, turn.situation
    strangers = [name for name in people if not name_of_person(turn, name) and name not in situation.asked]
    there = [name for name in strangers if not turn.sent or world.room(name) == (world.room(turn.sent) or turn.sent)]
    if turn.sent and not there:
        look_for(turn, anybody, only_where_said=True)
    if strangers and situation.may_move and "speak" in situation.abilities:
        raise AskNameError(min(there or strangers, key=lambda name: (name not in found, world.effort(name))))


def as_a_person(turn: GroundingTurn, noun: Noun) -> Noun:
    """Where only a person makes sense, a word that fits no thing is a name: "to Daniele"."""
    if len(noun.words) != 1 or noun.determiner not in ("", "the") or (noun.plural and not noun.name):
        return noun
    is_kin = noun.words[0] in lexicon().people
    is_name = not noun.determiner and bool(noun.name or not is_household_noun(noun.words))
    if not (is_kin or is_name) or candidates(turn, replace(noun, links=[])).names:
        return noun
    return replace(noun, words=["person"], plural=False, name=noun.words[0] if is_name and not is_kin else "")


def name_of_person(turn: GroundingTurn, person: str) -> str:
    """The name that a person has told, or else the one in their id. Empty if there is neither."""
    return turn.situation.names.get(person) or own_name(person, turn.world.category.get(person, ""))


def known_speaker(turn: GroundingTurn) -> list[str]:
    """The people in the scene whom the instruction's `human_id` names. Empty if it names none."""
    return people_called(turn, turn.situation.human_id or "")


def without_the_speaker(turn: GroundingTurn, people: list[str]) -> list[str]:
    """These people in order, each once, except whoever is known to have given the instruction."""
    speaker = known_speaker(turn)
    return [name for name in dict.fromkeys(people) if name not in speaker]


def audience(turn: GroundingTurn) -> list[str]:
    """Those whom the robot has been sent to."""
    world = turn.world
    if not turn.sent or turn.sent in world.people:
        return [turn.sent] if turn.sent else []
    look_for(turn, Noun(-1, words=["person"]), only_where_said=True)
    present = without_the_speaker(turn, [name for name in world.people if world.room(name) in _rooms(turn, turn.sent)])
    return [name for name in present if world.is_beside(name, turn.sent)] or present


def _rooms(turn: GroundingTurn, place: str) -> set[str | None]:
    return {turn.world.room(name) for name in places_at(turn, place)} | {place}


def _in_the_same_room(turn: GroundingTurn, found: list[str], noun: Noun) -> list[str]:
    """Somebody who was "at the desk" may have stepped aside."""
    rooms = {turn.world.room(place) for place in sources_of(turn, noun)} if found else set()
    return [name for name in turn.world.people if turn.world.room(name) in rooms]
