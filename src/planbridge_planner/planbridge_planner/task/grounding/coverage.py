"""What has to be looked at before a description can be settled. Not seen is not absent, and memory is no evidence."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from planbridge_planner.planning import kinds
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.candidates import landmarks
from planbridge_planner.task.grounding.meaning import REMEMBERED, LookFirstError, LookRequest, Prospect
from planbridge_planner.task.grounding.referents import is_person, rooms_named
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import is_a, synset_for

_LOCATING = ("on", "in", "from", "at", "of", "near", "under", "into")
# Guesses: the first usual place against any other, for a kind that has places of its own and for one that has not.
_USUAL_ODDS, _ANYTHINGS_ODDS = 20.0, 3.0
_FIT_AT_HALF_THE_ODDS = 3


def look_everywhere(turn: GroundingTurn, noun: Noun, *, where_sent: bool = False, for_one: bool = False) -> None:
    """Before "all", "none" or "how many". What is not worth opening, or could not be seen, becomes a caveat.

    A search `for_one` ends where one is found.
    """
    if not turn.situation.unseen:
        return
    sources = sources_of(turn, noun) or (places_at(turn, turn.sent) if where_sent and turn.sent else None)
    named = sources_of(turn, noun, rooms_too=False)
    places = [place for place in _unseen_places(turn, noun) if place not in turn.destinations]
    places = [place for place in places if sources is None or place in sources]
    category = _category(noun)
    worthwhile = [p for p in places if p in named or _is_worth_a_look(turn, p, category, vague=not noun.words)]
    looks = {LookRequest(place, True): _prospect(turn, place, category, named) for place in worthwhile}
    _look(turn, looks if for_one else {look: prospect._replace(odds=0.0) for look, prospect in looks.items()})
    turn.unchecked += [place for place in places if place not in turn.unchecked]


def look_for(turn: GroundingTurn, noun: Noun, *, only_where_said: bool = False) -> None:
    """Before giving up on something. The place that was named comes first, and the one that it is to go to last."""
    sources = sources_of(turn, noun) or (places_at(turn, turn.sent) if turn.sent else set())
    places = [place for place in _unseen_places(turn, noun) if place in sources or not (only_where_said and sources)]
    _look(turn, {LookRequest(place, True): _prospect(turn, place, _category(noun), sources) for place in places})
    turn.unchecked += [place for place in places if place not in turn.unchecked]


def look_at_the_remembered(turn: GroundingTurn, names: Iterable[str], remark: str = "") -> None:
    """Before anything is said of these, but for the remark."""
    remembered = [name for name in names if (REMEMBERED, name) in turn.situation.unseen]
    _look(turn, {LookRequest(name): Prospect() for name in remembered}, remark)
    turn.recalled += [name for name in remembered if name not in turn.recalled]


def caveat(turn: GroundingTurn) -> str:
    """What the robot must add to an answer or a success, so as not to claim more than it has seen."""
    places = [turn.world.rooms.get(place, place) if _is_floor(turn, place) else place for place in turn.unchecked]
    unchecked = turn.say("unchecked_places", things=turn.names.many(places)) if places else ""
    recalled = turn.say("from_memory", things=turn.names.many(turn.recalled)) if turn.recalled else ""
    return f"{unchecked} {recalled}".strip()


def survey_advice(turn: GroundingTurn) -> str:
    """A robot that drives, and knows no rooms, has nowhere to search."""
    is_lost = "navigate" in turn.situation.abilities and {*turn.world.rooms.values()} <= {"room"}
    return turn.say("unsurveyed") if is_lost and turn.situation.can_survey else ""


def sources_of(turn: GroundingTurn, noun: Noun, *, rooms_too: bool = True) -> set[str]:
    """The furniture and floors where a phrase says that its things are."""
    sources = set[str]()
    for link in (link for link in noun.links if link.prep in _LOCATING):
        marks = [name for name in landmarks(turn, link.noun).names if name not in turn.world.people]
        sources.update(marks, map(turn.world.bottom, marks))
        rooms = rooms_named(turn, link.noun.words) if rooms_too and not marks else []
        rooms += [room for name in marks if is_person(turn, noun) and (room := turn.world.room(name))]
        sources.update(place for room in rooms for place in places_at(turn, room))
    return sources


def places_at(turn: GroundingTurn, place: str) -> set[str]:
    """A room's furniture and floor, or a piece of furniture and the floor that it stands on."""
    world, room = turn.world, turn.world.room(place) or place
    inside = {name for name, at in world.rooms.items() if at == room}
    return inside if room == place or place in world.people else {place, *(p for p in inside if _is_floor(turn, p))}


def _look(turn: GroundingTurn, looks: dict[LookRequest, Prospect], remark: str = "") -> None:
    situation = turn.situation
    tried = situation.looked
    due = {look: it for look, it in looks.items() if not {look, replace(look, inside=True)} & tried}
    if due and situation.may_move:
        raise LookFirstError(due, remark)


def _unseen_places(turn: GroundingTurn, noun: Noun) -> list[str]:
    """People are seen from a room's floor, and things on and in furniture too."""
    world = turn.world
    marked = {
        name
        for mark, name in turn.situation.unseen
        if name in world.category and name not in world.people
        if mark != REMEMBERED or (world.is_fixed(name) and not _is_shut(turn, name))
    }
    return sorted(name for name in marked if _is_floor(turn, name) or not is_person(turn, noun))


def _is_floor(turn: GroundingTurn, name: str) -> bool:
    return kinds.head_word(turn.world.category.get(name, "")) in kinds.GROUND


def _is_shut(turn: GroundingTurn, place: str) -> bool:
    return any(map(turn.world.is_shut, [place, *turn.world.enclosures(place)]))


def _category(noun: Noun) -> str:
    return synset_for(" ".join(noun.words)) if noun.words else ""


def _kept_in(category: str) -> Sequence[str]:
    """The first kind that fits counts."""
    return next((at for kind, at in lexicon().kept_in.items() if category and is_a(category, kind)), ())


def _usual_place(turn: GroundingTurn, place: str, category: str) -> int | None:
    """The place's rank among those where such things are kept."""
    usual = _kept_in(category) or lexicon().kept_in["anything"]
    return next((rank for rank, kind in enumerate(usual) if turn.world.is_a(place, kind)), None)


def _is_worth_a_look(turn: GroundingTurn, place: str, category: str, vague: bool) -> bool:
    """Nobody opens the wardrobe to count the apples."""
    return not _is_shut(turn, place) or (not vague and _usual_place(turn, place, category) is not None)


def _prospect(turn: GroundingTurn, place: str, category: str, sources: Collection[str]) -> Prospect:
    world = turn.world
    has_the_like = any(world.category.get(name) == category for name in world.contents.get(place, ()))
    usual = _usual_place(turn, place, category)
    fit = -1 if has_the_like else 100 if usual is None else usual
    best_odds = _USUAL_ODDS if has_the_like or _kept_in(category) else _ANYTHINGS_ODDS
    odds = max(best_odds / (1 + fit / _FIT_AT_HALF_THE_ODDS), 1.0)
    is_shut, is_floor = _is_shut(turn, place), _is_floor(turn, place)
    return Prospect(place in turn.destinations, place not in sources, is_shut, is_floor, fit, odds)
