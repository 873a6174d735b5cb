"""Everything that a noun phrase could mean. Nothing is chosen here, and nothing is asked."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from planbridge_planner.task.descriptions import DescriptionPart, NotUnderstoodError, Noun
from planbridge_planner.task.grounding.locating import LOCATING, addressed
from planbridge_planner.task.grounding.narrowing import (
    Candidates,
    drop_exceptions,
    in_room,
    keep,
    keep_by_words,
    keep_extreme,
    keep_located,
    keep_people,
    keep_useful,
    keep_with,
)
from planbridge_planner.task.grounding.qualities import has_quality
from planbridge_planner.task.grounding.referents import ANYTHING, is_address, is_room, pools, rooms_named
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import Fit
from planbridge_scene.taxonomy import name_of

_MINE = ("my ", "our ", "мой ", "мою ", "моя ", "мое ", "мои ", "моей ", "моего ", "我的")
_BEFORE_A_ROOM = ("in", "from", "at", "of", "on", "except")
Accept = Callable[[str], bool]


def candidates(
    turn: GroundingTurn, noun: Noun, accept: Accept | None = None, like: list[str] | None = None
) -> Candidates:
    """Things that `accept` turns down count only if there are no others. "The red one" is of the kind of `like`."""
    found = _best(turn, noun, accept or (lambda _: True), like or [])
    for alternative in noun.alternatives:
        found.names += [name for name in candidates(turn, alternative, accept, like).names if name not in found.names]
    whole = _linked(noun, "of")
    if whole and not found.names and not found.ruled_out:
        furniture = candidates(turn, whole, accept, like)  # "the shelf of the cabinet", not "a picture of it"
        return furniture if all(map(turn.world.is_fixed, furniture.names)) else found
    if whole and noun.words[-1:] == ["cushion"] and not found.confirmed:
        return candidates(turn, whole, accept, like)  # not a pillow from elsewhere
    return _shelf_or_cupboard(turn, noun, found)


def _linked(noun: Noun, *preps: str) -> Noun | None:
    return next((link.noun for link in noun.links if link.prep in preps), None)


def _shelf_or_cupboard(turn: GroundingTurn, noun: Noun, found: Candidates) -> Candidates:
    """The shelf in the fridge is not the one on the wall."""
    if noun.words[-1:] != ["shelf"] or not (whole := _linked(noun, "of", "in")):
        return found
    cupboards = candidates(turn, whole, lambda name: turn.world.can(name, "open"))
    within = any(base in cupboards.names for name in found.names for _, base in turn.world.carriers(name))
    return cupboards if cupboards.names and turn.world.can(cupboards.names[0], "open") and not within else found


def landmarks(turn: GroundingTurn, noun: Noun, like: list[str] | None = None) -> Candidates:
    """All that may be the place in "on the shelf". Where there is a shelf, the bookshelf is not among them."""
    found = candidates(turn, replace(noun, plural=True), like=like)
    if not noun.plural and noun.determiner in ("the", ""):
        found.names = called_just_so(turn, noun, found.names)
    return found


def called_just_so(turn: GroundingTurn, noun: Noun, names: list[str]) -> list[str]:
    """The furniture that has the very name that was said, or else all of them."""
    world, said = turn.world, {"".join(noun.words), noun.said.removeprefix("the ").replace(" ", "")}
    return [n for n in names if world.is_furniture(n) and name_of(world.category[n]).replace(" ", "") in said] or names


def _best(turn: GroundingTurn, noun: Noun, accept: Accept, like: list[str]) -> Candidates:
    tried: list[Candidates] = []
    every = list(pools(turn, noun, like))
    acceptable = [(kept, found) for names, found in every if (kept := list(filter(accept, names)))]
    if acceptable and every[0][1].fit <= Fit.KIND < acceptable[0][1].fit:
        acceptable = []  # the thing is there but will not do, and a lookalike is no substitute
    for names, found in acceptable or every:
        narrowed = _narrow(turn, noun, Candidates(sorted(names), found.fit), found.unused)
        loose = found.fit > Fit.KIND or len(found.unused) > len(every[0][1].unused)
        if narrowed.names and (not tried or not loose or (narrowed.confirmed and not narrowed.unconfirmed)):
            return narrowed
        tried.append(narrowed)
    return tried[0] if tried else Candidates()


def _narrow(turn: GroundingTurn, noun: Noun, found: Candidates, unused: tuple[str, ...]) -> Candidates:
    everyone, vague = found.names, noun.pronoun in ANYTHING and not noun.use
    measures = keep_by_words(turn, noun, found, unused)
    if noun.use:
        keep_useful(turn, found, noun.use)
        everyone = found.names
    for link in noun.links:
        _follow(turn, noun, found, link, everyone)
        if found.untold and link.prep != "wearing":
            _follow(turn, noun, untold := Candidates(found.untold), link, everyone)
            found.untold = untold.names
    if measures:
        keep_extreme(turn, found, measures[0], vague)
    if noun.said.startswith(_MINE):
        keep(found, turn.wishes.owned.__contains__, lenient=True)
    found.ruled_out = [] if found.names or vague else everyone
    return found


def _follow(turn: GroundingTurn, noun: Noun, found: Candidates, link: DescriptionPart, everyone: list[str]) -> None:
    """Narrow by one prepositional phrase."""
    other, sweeping = link.noun, noun.pronoun in ANYTHING or noun.determiner in ("all", "each")
    if other.determiner == "none" and link.prep != "with":
        raise NotUnderstoodError(other.said)  # "under no circumstances" is no landmark to pass over
    if _keep_by_trait(turn, found, link) or _keep_by_room(turn, found, link):
        return
    if link.prep not in ("except", "without", "with", "has"):
        keep_located(turn, found, link.prep, landmarks(turn, other, everyone), sweeping)
        return
    marks = set(candidates(turn, replace(other, plural=True), like=everyone).names)
    if link.prep in ("with", "has"):
        keep_with(turn, found, link, marks, sweeping)
    else:
        drop_exceptions(turn, found, link, marks)


def _keep_by_trait(turn: GroundingTurn, found: Candidates, link: DescriptionPart) -> bool:
    """Whether the phrase tells of clothes or of a quality: "in a red coat", "with caffeine"."""
    world, other = turn.world, link.noun
    if link.prep == "wearing":
        clothes = candidates(turn, other)
        worn = set(clothes.names if clothes.fit <= Fit.KIND else ())
        keep_people(found, lambda name: not worn.isdisjoint(on) if (on := world.worn_by(name)) else None)
    elif link.prep in ("with", "without") and other.pronoun == "one" and other.qualities:
        for quality in other.qualities:
            fitting = {name for name in found.names if bool(has_quality(world, name, quality)) == (link.prep == "with")}
            keep(found, fitting.__contains__)
    else:
        return False
    return True


def _keep_by_room(turn: GroundingTurn, found: Candidates, link: DescriptionPart) -> bool:
    """Whether the phrase names a room or a building."""
    other, is_anywhere = link.noun, " ".join(link.noun.words) in lexicon().anywhere
    if link.prep in LOCATING and not is_anywhere and is_address(turn, other):
        there = addressed(turn.world, other).rooms
        keep(found, lambda name: turn.world.room(name) in there)
    elif link.prep not in _BEFORE_A_ROOM or not is_room(turn, other) or _holds_things(turn, other):
        return False
    elif link.prep == "except":  # "all the lights except the bedroom"
        keep(found, lambda name: not in_room(turn, other.words)(name))
    elif not is_anywhere:
        keep(found, in_room(turn, other.words))
    return True


def _holds_things(turn: GroundingTurn, noun: Noun) -> bool:
    """Whether a room is a piece of furniture in this scene, as a pantry may be."""
    found = candidates(turn, replace(noun, links=[]))
    is_no_room = found.fit == Fit.SAME and not rooms_named(turn, noun.words)
    return any(is_no_room or turn.world.is_laden(name) for name in found.names)
