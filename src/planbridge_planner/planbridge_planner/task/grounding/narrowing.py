"""Filters that keep those candidates which fit something that was said of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from planbridge_planner.task.descriptions import DescriptionPart, NotUnderstoodError, Noun
from planbridge_planner.task.grounding.qualities import MEASURES, TREATMENTS, has_quality, suitability
from planbridge_planner.task.grounding.referents import ANYTHING, rooms_named
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.knowledge import serving
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import Fit, describes, is_household_noun, match
from planbridge_scene.taxonomy import senses


@dataclass
class Candidates:
    """`ruled_out` are things of the right kind that the rest of the phrase contradicts."""

    names: list[str] = field(default_factory=list)
    fit: Fit = Fit.SAME
    ruled_out: list[str] = field(default_factory=list)
    confirmed: bool = False  # the scene bears out something that was said of them
    unconfirmed: bool = False  # the scene is silent on something that was said of them
    strange: bool = False  # some word before the noun is unknown
    untold: list[str] = field(default_factory=list)  # people of whom the scene does not tell whether they fit
    inferred: bool = False  # they were chosen by the meaning of words that no list has
    compared: bool = False  # it is the biggest, say, of those that are known


def keep(found: Candidates, test: Callable[[str], bool | None], lenient: bool = False, strict: bool = False) -> None:
    """Keep those of which it is true, or failing any, those on which the scene is silent."""
    truths = {name: test(name) for name in found.names}
    if true := [name for name, truth in truths.items() if truth]:
        found.names, found.confirmed = true, True
    elif not lenient:
        found.names = [name for name, truth in truths.items() if truth is None and not strict]
        found.unconfirmed = True


def keep_by_words(turn: GroundingTurn, noun: Noun, found: Candidates, unused: tuple[str, ...]) -> list[str]:
    """Narrow by the words before the head. Returns measures such as "biggest", which must wait for all the rest."""
    world = turn.world
    qualities = [*noun.qualities, *noun.stated, *_keep_by_place_words(turn, found, unused)]
    if len(colours := [quality for quality in qualities if quality in lexicon().colours]) > 1 and noun.plural:
        qualities = [quality for quality in qualities if quality not in colours]  # "the red and blue blocks"
        found.names = [name for colour in colours for name in found.names if has_quality(world, name, colour)]
    measures = [it for it in qualities if it in MEASURES] if world.scene.sizes and not noun.plural else []
    _keep_by_qualities(turn, noun, found, qualities, measures)
    return measures


def _keep_by_qualities(
    turn: GroundingTurn, noun: Noun, found: Candidates, qualities: list[str], measures: list[str]
) -> None:
    world = turn.world
    for quality in qualities:
        test = partial(has_quality, world, quality=quality)
        achievable = quality in TREATMENTS and quality in noun.qualities
        if quality in lexicon().postures:
            keep_people(found, test)
        elif quality not in measures:
            keep(found, test, lenient=achievable, strict=noun.pronoun in ANYTHING)
    if "sliced" in noun.qualities:
        found.names = [name for name in found.names if not world.is_a(name, "artifact.n.01")]
    for quality in noun.lacking:
        found.names = [name for name in found.names if not has_quality(world, name, quality)]


def _keep_by_place_words(turn: GroundingTurn, found: Candidates, words: tuple[str, ...]) -> list[str]:
    """As in "the kitchen table" and "the desk mug". Returns the words that name no room."""
    words = _keep_by_address(turn, found, words)
    known = (*lexicon().rooms, *turn.world.room_names().values())
    if rooms := [room for room in known if f" {room} " in f" {' '.join(words)} " and room not in lexicon().anywhere]:
        keep(found, in_room(turn, rooms[0].split()))
    if words and (bases := _furniture_named(turn, words)):
        keep(found, lambda name: _is_at(turn, name, bases), lenient=True)
    others = [word for word in words if word not in " ".join(rooms)]
    found.strange |= not all(parts_of_speech(word) or senses(word) for word in others)
    return others


def _keep_by_address(turn: GroundingTurn, found: Candidates, words: tuple[str, ...]) -> tuple[str, ...]:
    """As in "the cafe piano". Returns the other words."""
    world = turn.world
    if address := [word for word in words if word in world.addresses.words]:
        there = world.addresses.meant(address, {world.room(name) or "" for name in found.names}).rooms
        keep(found, lambda name: world.room(name) in there)
    return tuple(word for word in words if word not in address)


def keep_people(found: Candidates, test: Callable[[str], bool | None]) -> None:
    """Somebody whose pose or clothes the scene does not tell is neither taken nor ruled out."""
    truths = {name: test(name) for name in found.names}
    found.untold += [name for name, truth in truths.items() if truth is None]
    found.names = [name for name, truth in truths.items() if truth]
    found.confirmed |= bool(found.names)


def keep_useful(turn: GroundingTurn, found: Candidates, use: str) -> None:
    """Keep the candidates that serve a `use`: by the lexicon's list, or else by inference."""
    world = turn.world
    if kinds := lexicon().uses.get(use):
        found.names = [name for name in found.names if suitability(world, name, kinds) is not None]
    else:
        best = serving(use, {world.category[name] for name in found.names if not world.is_fixed(name)})
        found.names, found.inferred = [name for name in found.names if world.category[name] in best], True
    found.confirmed = True


def keep_extreme(turn: GroundingTurn, found: Candidates, quality: str, vague: bool) -> None:
    """Keep the biggest, smallest or the like, by measured size. Without sizes it goes by stated qualities."""
    world, measure = turn.world, MEASURES[quality]
    names = [name for name in found.names if not (vague and world.is_fixed(name))]
    found.compared = True
    if names and all(name in world.scene.sizes for name in names):
        most = max(measure(world.scene.sizes[name]) for name in names)
        found.names, found.confirmed = [name for name in names if measure(world.scene.sizes[name]) == most], True
    else:
        keep(found, partial(has_quality, world, quality=quality))


def drop_exceptions(turn: GroundingTurn, found: Candidates, link: DescriptionPart, marks: set[str]) -> None:
    """Apply an "except" or a "without". `marks` are the things that its noun names."""
    other = link.noun
    if not marks and other.words and not is_household_noun(other.words):
        raise NotUnderstoodError(other.said)
    if other.words and other.count and other.determiner != "the":  # "except two apples" leaves the third in
        marks = set(sorted(marks.intersection(found.names))[-other.count :])
    if link.prep == "without":
        marks = marks | {base for mark in marks for _, base in turn.world.carriers(mark)}
    if not is_only_a_count(other):
        found.names = [name for name in found.names if name not in marks]


def is_only_a_count(noun: Noun) -> bool:
    """The "one" of "all but one" is no certain one."""
    return noun.pronoun == "one" and bool(noun.count) and not (noun.qualities or noun.links)


def keep_with(turn: GroundingTurn, found: Candidates, link: DescriptionPart, marks: set[str], sweeping: bool) -> None:
    """Those that carry one of the `marks`, or are named after it."""
    world, words = turn.world, link.noun.words
    bases = {carrier[1] for carrier in map(world.carrier, marks) if carrier}
    named = {name for name in found.names if words and describes(words[-1], world.category[name])} - marks
    loadable = not all(map(world.is_fixed, found.names)) or all(map(world.is_fixed, marks))
    keep(found, (bases | named).__contains__, lenient=link.prep == "with" and not sweeping and loadable)


def keep_located(turn: GroundingTurn, found: Candidates, prep: str, places: Candidates, sweeping: bool) -> None:
    """Keep the candidates that stand in the relation `prep` to one of the `places`."""
    marks = set(places.names)
    if not marks:
        found.names, found.unconfirmed = ([] if sweeping else found.names), True
    elif found.names and found.names[0] in turn.world.people:
        _keep_people_near(turn, found, marks, sweeping)
    elif prep in ("near", "side", "flank", "under", "of"):
        _keep_nearest(turn, found, marks, prep, sweeping)
    else:
        is_guess = prep == "from" and places.fit == Fit.ALIKE and not sweeping  # so it contradicts nothing
        found.unconfirmed |= is_guess and not any(_is_at(turn, name, marks) for name in found.names)
        keep(found, lambda name: _is_at(turn, name, marks), lenient=is_guess)


def _keep_people_near(turn: GroundingTurn, found: Candidates, marks: set[str], sweeping: bool) -> None:
    world = turn.world
    rooms = {world.room(mark) for mark in marks}
    found.names = [name for name in found.names if world.room(name) in rooms or None in rooms]
    keep(found, lambda name: any(world.is_beside(name, mark) for mark in marks), lenient=not sweeping)


def _keep_nearest(turn: GroundingTurn, found: Candidates, marks: set[str], prep: str, sweeping: bool) -> None:
    world, said = turn.world, _stated_to_be(turn, "under" if prep == "under" else "nextto", marks)
    spots = {world.spot(mark) for mark in marks}
    if said.intersection(found.names) - marks:
        return keep(found, said.__contains__)
    if near := [name for name in found.names if name not in marks and world.spot(name) in spots]:
        found.names, found.confirmed = near, True
    elif sweeping:
        found.names = []
    if not sweeping and found.names and len(marks) == 1:
        distances = {name: world.distance(name, *marks) for name in found.names}
        least = min(distances.values())
        found.names = [name for name, distance in distances.items() if distance == least]
    return None


def _stated_to_be(turn: GroundingTurn, relation: str, marks: set[str]) -> set[str]:
    world = turn.world
    linked = ((name, mark) for mark in marks for fact in world.links.get(mark, ()) for name in fact[1:])
    bases = {world.support[mark][1] for mark in marks if mark in world.support and relation == "under"}
    return bases | {name for name, mark in linked if world.is_true((relation, name, mark))}


def _furniture_named(turn: GroundingTurn, words: tuple[str, ...]) -> set[str]:
    world = turn.world
    categories = [category for m in match(words, world.members)[:1] if m.fit <= Fit.KIND for category in m.categories]
    return {name for category in categories for name in world.members[category] if world.is_fixed(name)}


def in_room(turn: GroundingTurn, words: list[str]) -> Callable[[str], bool | None]:
    """A test of whether a thing is in the room that the words name. It gives None where the scene cannot tell."""
    rooms, names = rooms_named(turn, words), turn.world.room_names()

    def test(name: str) -> bool | None:
        room = turn.world.room(name)
        return None if room is None or (names[room] in lexicon().anywhere and room not in rooms) else room in rooms

    return test


def _is_at(turn: GroundingTurn, name: str, marks: set[str]) -> bool | None:
    world = turn.world
    if world.is_furniture(name) and not world.carrier(name):
        is_fitting = suitability(world, name, lexicon().fittings) is not None
        holds_none = world.is_a(name, "sink", "microwave") and all(world.is_a(m, "fridge", "sink") for m in marks)
        return None if is_fitting and not holds_none else False
    if not world.carrier(name):
        return None if name not in world.held or turn.origins.get(name, ("", ""))[1] in marks else False
    return any(base in marks for _, base in world.carriers(name))
