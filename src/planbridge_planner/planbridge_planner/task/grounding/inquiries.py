"""What the scene says to a question or a condition, once what it depends on has been looked at."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.task.descriptions import (
    BESIDE,
    PLACES,
    Condition,
    DescriptionPart,
    Inquiry,
    Noun,
    Statement,
    described,
)
from planbridge_planner.task.grounding.ages import MINUTE, age_sec, ago
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import absent, choose, where_sent
from planbridge_planner.task.grounding.coverage import caveat, look_at_the_remembered, look_everywhere
from planbridge_planner.task.grounding.meaning import AskNameError, MisfitError
from planbridge_planner.task.grounding.narrowing import Candidates
from planbridge_planner.task.grounding.people import as_a_person, name_of_person, without_the_speaker
from planbridge_planner.task.grounding.qualities import MEASURES, colour_of, has_quality
from planbridge_planner.task.grounding.referents import ANYTHING, is_person, is_room, rooms_named
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.phrases import fragment, listed, phrases, quality_word
from planbridge_scene.taxonomy import name_of

_MAX_TOLD = 8
_STATES = {"closed": "open", "open": "open", "toggled_on": "toggled_on", "toggled_off": "toggled_on"}
_NOBODY = Noun(-1, "anyone", ["person"], determiner="none")


def answer(turn: GroundingTurn, inquiry: Inquiry) -> str:
    """The reply to a question about the scene, in words, with a caveat for what has not been seen."""
    said = _plain_answer(turn, inquiry)
    is_for_blindness = turn.situation.is_blind and inquiry.kind != "where" and said == turn.say("unknown")
    return f"{said} {turn.say('blind') if is_for_blindness else caveat(turn)}".strip()


def is_met(turn: GroundingTurn, condition: Condition) -> bool:
    """Refuses where the scene does not say, since either guess could be the wrong thing to do."""

    def known(statement: Statement) -> bool:
        truth = _holds(turn, statement)
        if truth is None or turn.recalled or any(look.at in turn.unchecked for look in turn.situation.looked):
            subjects = listed([noun.said for noun in statement.subjects], turn.language)
            raise turn.refuse("cannot_tell", thing=subjects)
        return truth

    return any(all(map(known, statements)) for statements in condition.alternatives) != condition.negated


def about_a_person(turn: GroundingTurn, topic: str, noun: Noun) -> str:
    """Their name, pose or clothes."""
    people = choose(turn, as_a_person(turn, noun))[:_MAX_TOLD]
    look_at_the_remembered(turn, people)
    turn.mention(people)
    if topic == "name":
        return f"{_who(turn, people)} {caveat(turn)}".strip()
    tell = _clothes if topic == "clothes" else _pose
    return " ".join([*(tell(turn, person) for person in people), caveat(turn)]).strip()


def whereabouts(turn: GroundingTurn, name: str) -> str:
    """A sentence that says where a thing is, or where and when it was last seen."""
    world, place, thing = turn.world, turn.names.place(name), turn.names.one(name)
    if (carriers := world.carriers(name)) and len(world.members[world.category.get(carriers[-1][1], "")]) > 1:
        place = fragment("placed", turn.language, thing=place, place=turn.names.room(name)).strip()
    if place and (age := age_sec(turn, name)) is not None:
        return turn.say("was_at", thing=thing, place=place, ago=ago(age, turn.language))
    return turn.say("is_at", thing=thing, place=place) if place else turn.say("place_unknown", thing=thing)


def _plain_answer(turn: GroundingTurn, inquiry: Inquiry) -> str:
    world, statement = turn.world, inquiry.statement
    if inquiry.kind == "skills":
        return _skills(turn)
    if inquiry.kind == "holding":
        return turn.say("holding", things=turn.names.many(world.held)) if world.held else turn.say("nothing_held")
    if inquiry.kind == "whether":
        return _yes_or_no(turn, statement)
    if statement.subjects[0].pronoun == "you":
        return _own_place(turn)
    if inquiry.kind in ("where", "what_colour"):
        tell = _colour if inquiry.kind == "what_colour" else whereabouts
        return " ".join(dict.fromkeys(tell(turn, name) for name in _located(turn, inquiry)[:_MAX_TOLD]))
    return _those_that_fit(turn, inquiry)


def _skills(turn: GroundingTurn) -> str:
    skills = [phrases(turn.language).get(f"ability_{name}", name) for name in sorted(turn.situation.abilities)]
    skills += [skill.name for skill in turn.situation.custom_skills]
    return turn.say("skills", skills=", ".join(dict.fromkeys(name_of(it) if "_" in it else it for it in skills)))


def _yes_or_no(turn: GroundingTurn, statement: Statement) -> str:
    if (truth := _holds(turn, statement)) is None:
        return turn.say("unknown")
    is_open_to_doubt = turn.unchecked and truth == (statement.subjects[0].determiner == "none")
    return turn.say("not_so_far" if is_open_to_doubt else "yes" if truth else "no")


def _sought(inquiry: Inquiry) -> Statement:
    """ "Which is biggest" seeks the biggest, and "who" a person."""
    statement, subject = inquiry.statement, inquiry.statement.subjects[0]
    if inquiry.kind == "what" and (most := [it for it in statement.qualities if it in MEASURES]):
        subject = replace(subject, qualities=[*subject.qualities, *most], plural=False)
        return replace(statement, subjects=[subject], qualities=[it for it in statement.qualities if it not in most])
    if inquiry.kind == "who" and not subject.words:
        return replace(statement, subjects=[replace(subject, words=["person"], pronoun="")])
    return statement


def _those_that_fit(turn: GroundingTurn, inquiry: Inquiry) -> str:
    statement = _sought(inquiry)
    found = [_all_that_fit(turn, noun, statement) for noun in statement.subjects]
    things, untold = [name for it in found for name in it.names], sum(len(it.untold) for it in found)
    turn.mention(things if statement.places or inquiry.statement.subjects[0].words else [])
    if (untold and not things) or (turn.situation.is_blind and (turn.recalled or not things)):
        return turn.say("unknown")
    if inquiry.kind == "how_many":
        return _how_many(turn, statement, len(things), untold)
    if found[0].compared and found[0].unconfirmed:
        return turn.say("unknown")
    if inquiry.kind == "who":
        return _who(turn, things) if things else turn.say("nobody")
    return turn.say("listing", things=turn.names.many(things)) if things else turn.say("nothing")


def _how_many(turn: GroundingTurn, statement: Statement, count: int, untold: int) -> str:
    is_placed = statement.places or statement.subjects[0].links
    room = turn.sent if turn.sent in turn.world.room_names() and not is_placed else None
    said = turn.say("count_in" if room else "count", count=count, place=room and turn.names.one(room))
    return f"{said} {turn.say('untold', count=untold)}" if untold else said


def _own_place(turn: GroundingTurn) -> str:
    world, stand = turn.world, turn.world.at
    if not stand:
        return turn.say("unknown")
    if stand not in world.category:
        return turn.say("i_am", place=fragment("at_room", turn.language, base=turn.names.one(stand)))
    place = fragment("at_piece", turn.language, base=turn.names.one(stand))
    room = turn.names.room(stand) if len(world.room_names()) > 1 else ""
    return turn.say("i_am", place=fragment("placed", turn.language, thing=place, place=room).strip())


def _located(turn: GroundingTurn, inquiry: Inquiry) -> list[str]:
    statement, things = inquiry.statement, list[str]()
    for subject in statement.subjects:
        noun = as_a_person(turn, described(subject, statement.places))
        if not (
            names := choose(turn, noun)
            if noun.name and is_person(turn, noun)
            else _fitting(turn, subject, statement).names
        ):
            raise absent(turn, noun)
        things += names
    movable = [name for name in things[:_MAX_TOLD] if _may_have_moved(turn, name)]
    look_at_the_remembered(turn, movable, _recollection(turn, movable) if inquiry.kind == "where" else "")
    turn.mention(things)
    return things


def _recollection(turn: GroundingTurn, things: list[str]) -> str:
    """Said once, before the first look, since the person may need no more than that."""
    old = [name for name in things if (age_sec(turn, name) or 0) >= MINUTE and turn.names.place(name)]
    if not old or turn.situation.looked:
        return ""
    return " ".join([*dict.fromkeys(whereabouts(turn, name) for name in old), turn.say("will_look")])


def _who(turn: GroundingTurn, people: list[str]) -> str:
    situation = turn.situation
    strangers = [name for name in people if not name_of_person(turn, name)]
    unasked = [name for name in without_the_speaker(turn, strangers) if name not in situation.asked]
    if unasked and situation.may_move and "speak" in situation.abilities:
        raise AskNameError(unasked[0])
    names = [name_of_person(turn, name) for name in people if name not in strangers]
    names += [fragment("strangers", turn.language, count=len(strangers))] if strangers else []
    return turn.say("listing", things=listed(names, turn.language))


def _holds(turn: GroundingTurn, statement: Statement) -> bool | None:
    if turn.sent in turn.world.room_names() and statement.subjects[0].words:  # "in it" is then that room
        statement = replace(statement, places=[it for it in statement.places if it.noun.pronoun not in ("it", "there")])
    truths = [_holds_of(turn, *_about_people(turn, subject, statement)) for subject in statement.subjects]
    return None if None in truths else all(truths) != statement.negated


def _about_people(turn: GroundingTurn, subject: Noun, statement: Statement) -> tuple[Noun, Statement]:
    """A room is "empty" if nobody is in it."""
    if statement.qualities != ["empty"]:
        return subject, statement
    if subject.words in (["room"], []) and turn.sent and turn.sent not in turn.world.category:
        return _NOBODY, Statement([_NOBODY])
    if is_room(turn, subject):
        return _NOBODY, Statement([_NOBODY], places=[DescriptionPart("in", subject)])
    look_everywhere(turn, Noun(-1, pronoun="everything", links=[DescriptionPart("in", subject)]))
    return subject, statement


def _holds_of(turn: GroundingTurn, subject: Noun, statement: Statement) -> bool | None:
    subject = as_a_person(turn, subject)
    _check_places(turn, subject, statement)
    if subject.name and subject.words == ["person"]:
        return _is_there(turn, subject, statement)
    is_definite = subject.determiner in ("the", "all", "each") or subject.pronoun in ("it", "them") or subject.variable
    is_known = subject.pronoun or candidates(turn, subject).names
    if not (is_definite and (statement.qualities or (statement.places and is_known))):
        return _exists(turn, subject, statement)
    return _holds_of_certain_ones(turn, subject, statement)


def _holds_of_certain_ones(turn: GroundingTurn, subject: Noun, statement: Statement) -> bool | None:
    world = turn.world
    state = next((_STATES[quality] for quality in statement.qualities if quality in _STATES), None)
    there = set(candidates(turn, described(replace(subject, plural=True), statement.places)).names)
    things = choose(turn, subject, (lambda name: world.can(name, state)) if state else None, better=there.__contains__)
    turn.mention(things)
    look_at_the_remembered(turn, [name for name in things if state or _may_have_moved(turn, name)])
    if state == "toggled_on" and not set(things).isdisjoint(turn.recalled):
        return None  # a switch that reports nothing may never have been known
    truths = [has_quality(world, name, quality) for name in things for quality in statement.qualities]
    if False in truths or not there.issuperset(things):
        return False
    return None if None in truths or _is_only_perhaps_beside(turn, subject, statement.places) else True


def _is_only_perhaps_beside(turn: GroundingTurn, subject: Noun, places: list[DescriptionPart]) -> bool:
    return any(place.prep in BESIDE for place in places) and not candidates(turn, described(subject, places)).confirmed


def _check_places(turn: GroundingTurn, subject: Noun, statement: Statement) -> None:
    """There being no such place is not the same as there being nothing in it."""
    for place in (*statement.places, *(link for link in subject.links if link.prep in PLACES)):
        noun, is_anywhere = place.noun, " ".join(place.noun.words) in lexicon().anywhere
        is_a_room = is_anywhere or rooms_named(turn, noun.words) or (is_room(turn, noun) and not turn.world.rooms)
        if not (is_a_room or noun.pronoun or candidates(turn, noun).names):
            raise absent(turn, noun)


def _is_there(turn: GroundingTurn, person: Noun, statement: Statement) -> bool | None:
    """Whether somebody of this name is among those who fit."""
    there = _all_that_fit(turn, replace(person, name=""), statement).names
    named = [name for name in there if person.name in name_of_person(turn, name).lower().split()]
    if not named:
        _who(turn, there)
    turn.mention(named)
    return None if not (named or all(name_of_person(turn, name) for name in there)) else bool(named)


def _exists(turn: GroundingTurn, subject: Noun, statement: Statement) -> bool | None:
    """One that is seen settles it. That there is none takes a look everywhere."""
    wanted, found = subject.count or 1, _fitting(turn, subject, statement)
    if is_person(turn, subject) and not subject.count:
        found.names = without_the_speaker(turn, found.names)
    if len(found.names) < wanted:
        look_everywhere(turn, described(subject, statement.places), where_sent=True, for_one=True)
    else:
        look_at_the_remembered(turn, [name for name in found.names[:wanted] if _may_have_moved(turn, name)])
    turn.mention(found.names if subject.plural else found.names[:wanted])
    if len(found.names) < wanted and (found.untold or turn.situation.is_blind):
        return None
    return (len(found.names) >= wanted) != (subject.determiner == "none")


def _all_that_fit(turn: GroundingTurn, subject: Noun, statement: Statement) -> Candidates:
    _check_places(turn, subject, statement)
    found = _fitting(turn, subject, statement)
    if not found.names or any(_may_have_moved(turn, name) for name in found.names):
        look_everywhere(turn, described(subject, statement.places), where_sent=True)
    look_at_the_remembered(turn, [name for name in found.names if _may_have_moved(turn, name)])
    return found


def _fitting(turn: GroundingTurn, subject: Noun, statement: Statement) -> Candidates:
    """The things of which all that is said is known to be true. With no place named, those where the robot was sent."""
    world, noun = turn.world, described(subject, statement.places)
    if subject.pronoun == "one" and not (turn.mentions or subject.qualities):  # "the ones", of what?
        raise MisfitError(turn.say("what", words=subject.said), str(subject.position))
    is_one = not subject.plural and not set(subject.qualities).isdisjoint(MEASURES)
    found = candidates(turn, replace(noun, plural=not is_one, determiner="all"))
    if subject.pronoun in ANYTHING and not (statement.qualities or (found.confirmed and not statement.places)):
        found.names = [name for name in found.names if not world.is_fixed(name) or world.is_a(name, "animal")]
    is_local = subject.words or (subject.pronoun == "everything" and turn.sent in world.room_names())
    if turn.sent and is_local and not noun.links and any(_may_have_moved(turn, name) for name in found.names):
        found.names, found.untold = where_sent(turn, found.names), where_sent(turn, found.untold)
    return _known_to_be(turn, found, statement.qualities, keeps_untold=bool(subject.words))


def _known_to_be(turn: GroundingTurn, found: Candidates, qualities: list[str], keeps_untold: bool) -> Candidates:
    truths = {name: [has_quality(turn.world, name, quality) for quality in qualities] for name in found.names}
    found.names = [name for name, truth in truths.items() if all(truth)]
    found.untold += [name for name, truth in truths.items() if None in truth and False not in truth and keeps_untold]
    return found


def _may_have_moved(turn: GroundingTurn, name: str) -> bool:
    return name in turn.world.people or not turn.world.is_fixed(name)


def _colour(turn: GroundingTurn, name: str) -> str:
    colour = colour_of(turn.world, name)
    thing = turn.names.one(name, coloured=False)
    return (
        turn.say("colour", thing=thing, colour=quality_word(colour, turn.language)) if colour else turn.say("unknown")
    )


def _pose(turn: GroundingTurn, person: str) -> str:
    spoken = lexicon(turn.language).postures
    states = turn.world.states_of(person)
    postures = [spoken.get(posture, [posture])[0] for posture in lexicon().postures if states.get(posture)]
    if not postures:
        return turn.say("unknown")
    return turn.say("is_at", thing=turn.names.one(person), place=listed(postures, turn.language))


def _clothes(turn: GroundingTurn, person: str) -> str:
    clothes = turn.names.many(turn.world.worn_by(person))
    return turn.say("wears", thing=turn.names.one(person), things=clothes) if clothes else turn.say("unknown")
