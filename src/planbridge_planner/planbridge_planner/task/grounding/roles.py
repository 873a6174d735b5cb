"""Which prepositional phrase says where a thing is, and which where it goes. The scene decides.

"Put the mug on the desk in the sink" and "put the mug on the desk in the bedroom" have the same form.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from planbridge_planner.task.descriptions import (
    BESIDE,
    PLACES,
    TOWARDS,
    Command,
    DescriptionPart,
    NotUnderstoodError,
    Noun,
    described,
)
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.qualities import is_carrier, suitability
from planbridge_planner.task.grounding.referents import is_room
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.lexicon import lexicon

_MAX_PLACES = 5
_CONTRADICTED, _ABSENT, _SILENT, _PLAIN, _CONFIRMED = -6, -4, 0, 1, 2


class Destination(Enum):
    """Whether a verb's "on the table" may say where the thing goes. "To the table" always does."""

    NEVER = auto()
    UNLESS_THERE = auto()
    ALWAYS = auto()


@dataclass
class SemanticRole:
    """A thing to act on, and the places where it goes, one after another."""

    theme: Noun
    places: list[DescriptionPart] = field(default_factory=list)


def roles(turn: GroundingTurn, command: Command, destination: Destination) -> list[SemanticRole]:
    """Split a command into its themes, each with the places to which it is to go."""
    parts, shared = _parts_and_recipient(turn, command)
    _check_size(parts)
    found: list[SemanticRole] = []
    following: list[DescriptionPart] = []
    segments = _segments(turn, _one_for_each_place(parts) if destination is Destination.NEVER else parts)
    for theme, rest in reversed(segments):
        onwards = found[-1].places if found else []
        if not rest and found:  # "the spoon and the plate from the table": both are there, and go the same way
            found.append(SemanticRole(described(theme, _holding_for(turn, theme, following)), onwards))
            continue
        role = _split(turn, theme, rest, Destination.NEVER if shared else _mode(destination, onwards, following))
        role.places = role.places or shared or onwards
        found.append(role)
        following = [part for part in rest if part.prep in (*PLACES, "from", "except")]
    return found[::-1]


def _parts_and_recipient(turn: GroundingTurn, command: Command) -> tuple[list[DescriptionPart], list[DescriptionPart]]:
    """In "bring me an apple" the first noun says where all the others go."""
    parts = [_unflanked(turn, part) for part in command.parts if part.prep not in ("for", "holding")]
    _check_no_amount(command)
    if len(parts) > 1 and not parts[0].prep and not parts[1].prep and not parts[1].joined:
        if not set(candidates(turn, parts[0].noun).names) <= set(turn.world.people):
            raise NotUnderstoodError(parts[1].noun.said)
        return parts[1:], [DescriptionPart("to", parts[0].noun)]
    if len(parts) == 1 and parts[0].noun.pronoun == "me" and command.verb == "bring":
        return [DescriptionPart("to", parts[0].noun)], []
    return parts, []


def _check_no_amount(command: Command) -> None:
    if amount := next((it.noun for it in command.parts if it.prep == "for" and it.noun.count), None):
        raise NotUnderstoodError(f"for {amount.said}")


def _check_size(parts: list[DescriptionPart]) -> None:
    if sum(part.prep in PLACES for part in parts) > _MAX_PLACES * max(1, sum(not part.prep for part in parts)):
        raise NotUnderstoodError("", "too_tangled")


def _holding_for(turn: GroundingTurn, theme: Noun, parts: list[DescriptionPart]) -> list[DescriptionPart]:
    return [part for part in parts if part.prep == "except" or (part.prep == "from" and _is_true_of(turn, theme, part))]


def _mode(destination: Destination, onwards: list[DescriptionPart], following: list[DescriptionPart]) -> Destination:
    """If the next thing has a source beside its place, this one's phrase may be a source too."""
    is_parallel = onwards and sum(part.prep in PLACES for part in following) > 1
    return Destination.UNLESS_THERE if is_parallel else destination


def _one_for_each_place(parts: list[DescriptionPart]) -> list[DescriptionPart]:
    """ "The light in the hall and in the kitchen" are two."""
    if len(parts) < 3 or parts[0].prep or not all(it.joined and it.prep == parts[1].prep != "" for it in parts[2:]):
        return parts
    themes = (replace(parts[0].noun, position=part.noun.position + 500) for part in parts[1:])
    pairs = (
        (DescriptionPart("", theme, True), replace(part, joined=False))
        for theme, part in zip(themes, parts[1:], strict=True)
    )
    return [part for pair in pairs for part in pair]


def _unflanked(turn: GroundingTurn, part: DescriptionPart) -> DescriptionPart:
    """What is "on the left side of" a desk is on it, and of a lamp or a cup beside it."""
    if part.prep != "flank":
        return part
    places = candidates(turn, part.noun).names
    wide = places and all(suitability(turn.world, name, lexicon().surfaces) is not None for name in places)
    return replace(part, prep="on" if wide else "side")


def _segments(turn: GroundingTurn, parts: list[DescriptionPart]) -> list[tuple[Noun, list[DescriptionPart]]]:
    """Each thing with the phrases that follow it."""
    first = next((index for index, part in enumerate(parts) if not part.prep), None)
    if first is None:
        return [(Noun(-1, pronoun="it"), parts)]
    segments: list[tuple[Noun, list[DescriptionPart]]] = [(parts[first].noun, [])]
    for part in parts[first + 1 :]:
        rest = segments[-1][1]
        if part.prep and part.prep != "along":
            rest.append(part)
        elif not (part.joined or part.prep):
            raise NotUnderstoodError(part.noun.said)
        elif rest and _is_another_landmark(turn, rest, part, is_last=part is parts[-1]):
            other = replace(rest[-1].noun, alternatives=[*rest[-1].noun.alternatives, part.noun])
            rest[-1] = replace(rest[-1], noun=other)
        elif part.prep and rest:
            segments.insert(-1, (part.noun, []))  # "put the apple in the bowl along with the pear"
        else:
            segments.append((part.noun, []))
    segments[-1][1].extend(parts[:first])
    return segments


def _is_another_landmark(
    turn: GroundingTurn, rest: list[DescriptionPart], part: DescriptionPart, is_last: bool
) -> bool:
    """As in "from the sink and the table", and "on the counter between the kettle and the bread"."""
    if rest[-1].prep in ("from", "side") and _is_furniture(turn, part.noun):
        return True
    placed = len(rest) > 1 and rest[-2].prep in PLACES and rest[-1].prep in BESIDE
    return not part.prep and (rest[-1].said.endswith("between") or (placed and is_last))


def _split(turn: GroundingTurn, theme: Noun, rest: list[DescriptionPart], mode: Destination) -> SemanticRole:
    own, rest = _own_phrases(turn, _with_place_exception(theme, rest))
    towards = any(part.prep in TOWARDS for part in rest)
    settled = theme.pronoun in ("it", "them") and mode is Destination.ALWAYS
    if mode is Destination.ALWAYS and not towards and _has_its_landmark_first(turn, theme, rest):
        rest = [*rest[:-2], rest[-1], rest[-2]]
        settled = len(rest) == 2
    splits = _possible_splits(rest, mode, settled)
    if splits and mode is not Destination.NEVER and (loaded := _as_load(turn, theme, rest, own)):
        return loaded
    if not splits or (not towards and mode is not Destination.ALWAYS and _is_all_description(turn, theme, rest, own)):
        return SemanticRole(described(theme, rest + own))
    return _best_reading(turn, theme, rest, own, splits)


def _with_place_exception(theme: Noun, rest: list[DescriptionPart]) -> list[DescriptionPart]:
    """In "on any plate but the red one" the exception is the place's."""
    if [part.prep for part in rest[1:]] == ["except"] and rest[0].noun.determiner == "a" and not _is_many(theme):
        return [replace(rest[0], noun=described(rest[0].noun, rest[1:]))]
    return rest


def _has_its_landmark_first(turn: GroundingTurn, theme: Noun, rest: list[DescriptionPart]) -> bool:
    """What goes "left of the knife on the counter" goes on the counter."""
    beside_first = len(rest) > 1 and rest[-2].prep in BESIDE and rest[-1].prep in ("on", "in")
    return beside_first and not _is_beside(turn, theme, rest[-2])


def _possible_splits(rest: list[DescriptionPart], mode: Destination, settled: bool) -> list[int]:
    """The phrases at which the destination may begin."""
    towards = [index for index, part in enumerate(rest) if part.prep in TOWARDS]
    places = [index for index, part in enumerate(rest) if part.prep in PLACES and mode is not Destination.NEVER]
    return towards[:1] or (places[:1] if settled else places)


def _is_all_description(
    turn: GroundingTurn, theme: Noun, rest: list[DescriptionPart], own: list[DescriptionPart]
) -> bool:
    """Whether the thing is where the phrases say, so that none of them is where it goes."""
    certain = theme.determiner != "a" or not theme.qualities
    if certain and rest[0].prep not in BESIDE and _evidence(turn, described(theme, rest + own), True) == _CONFIRMED:
        return True
    excepts = [part.prep for part in rest[-2:-1]] == ["except"]  # "put away all the apples but the one on the desk"
    return excepts and _is_true_of(turn, _as_kind(rest[-2], theme), rest[-1])


def _best_reading(
    turn: GroundingTurn, theme: Noun, rest: list[DescriptionPart], own: list[DescriptionPart], splits: list[int]
) -> SemanticRole:
    # An exception never describes a place, so it is the thing's, with all before it.
    last = max((index for index, part in enumerate(rest) if part.prep == "except"), default=-1)
    splits = [index for index in splits if index > last] or splits
    readings = [SemanticRole(described(theme, rest[:i] + own), _places(rest[i:])) for i in splits]
    if len(readings) == 1:
        return readings[0]
    scores = [_score(turn, role, bool(i), len(rest) > i + 1) for i, role in zip(splits, readings, strict=True)]
    return readings[scores.index(max(scores))]


def _is_many(noun: Noun) -> bool:
    return noun.plural or bool(noun.pronoun) or noun.determiner in ("all", "each") or (noun.count or 0) > 1


def _as_kind(part: DescriptionPart, theme: Noun) -> Noun:
    return replace(part.noun, words=theme.words, pronoun="") if part.noun.pronoun == "one" else part.noun


def _as_load(
    turn: GroundingTurn, theme: Noun, rest: list[DescriptionPart], own: list[DescriptionPart]
) -> SemanticRole | None:
    """In "put a spoon in a pan on the counter" the pan is to carry it, unless one of the two is there already."""
    if len(rest) < 2 or rest[0].prep not in ("in", "on", "into", "onto") or rest[1].prep not in PLACES:
        return None
    carrier = rest[0].noun
    if carrier.determiner == "the" or not carrier.words or not _can_carry(turn, carrier):
        return None
    if _is_true_of(turn, theme, rest[0]) or (rest[1].prep not in TOWARDS and _is_true_of(turn, carrier, rest[1])):
        return None
    if not (_is_furniture(turn, rest[1].noun) and candidates(turn, rest[1].noun).names):
        return None
    return SemanticRole(described(carrier, [DescriptionPart("with", described(theme, own))]), _places(rest[1:]))


def _own_phrases(
    turn: GroundingTurn, rest: list[DescriptionPart]
) -> tuple[list[DescriptionPart], list[DescriptionPart]]:
    """Exceptions and sources belong to the thing wherever they stand: "put it all in the sink except the knife"."""
    place = next((index for index, part in enumerate(rest) if part.prep in PLACES), len(rest))
    late = next((i for i in range(place, len(rest)) if rest[i].prep in ("except", "without", "from")), len(rest))
    if any(part.prep in TOWARDS for part in rest[late:]):
        return [], rest
    if late < len(rest) - 1 and rest[-1].prep in PLACES:
        # In "except the pen in the bin", the bin may be where the pen is or where the others go.
        exception = rest[late]
        located = exception.noun.pronoun == "one" or _is_true_of(turn, exception.noun, rest[-1])
        if exception.prep != "except" or not located:
            return [], rest
    return rest[late:], rest[:late]


def _places(parts: list[DescriptionPart]) -> list[DescriptionPart]:
    starts = [i for i, part in enumerate(parts) if i == 0 or part.prep in TOWARDS]
    if joined := next((part for part in parts[1:] if part.joined and part.prep not in TOWARDS), None):
        raise NotUnderstoodError(joined.noun.said)
    if exception := next((part for part in parts if part.prep == "except"), None):
        raise NotUnderstoodError(f"{exception.said} {exception.noun.said}")  # it must not be lost on the place
    ends = [*starts[1:], len(parts)]
    return [
        replace(parts[i], noun=described(parts[i].noun, parts[i + 1 : j])) for i, j in zip(starts, ends, strict=True)
    ]


def _score(turn: GroundingTurn, role: SemanticRole, theme_described: bool, place_described: bool) -> float:
    place = role.places[0]
    score: float = _evidence(turn, role.theme, theme_described)
    landmarks = (link.noun for link in role.theme.links if link.prep in ("on", "in") and not is_room(turn, link.noun))
    if theme_described and any(not candidates(turn, noun).names for noun in landmarks):
        return 2 * _CONTRADICTED  # that it is "in the cabinet", where there is none, must not make it go elsewhere
    if is_room(turn, place.noun):
        return score - 1.5
    score += _evidence(turn, place.noun, place_described)
    if place.prep in BESIDE:
        score -= 3 if _is_furniture(turn, place.noun) else 1
    return score


def _evidence(turn: GroundingTurn, noun: Noun, has_phrases: bool) -> int:
    found = candidates(turn, noun)
    if not found.names:
        return _CONTRADICTED if found.ruled_out or noun.pronoun else _ABSENT
    if not has_phrases:
        return _PLAIN
    by_place = candidates(turn, replace(noun, qualities=[], words=noun.words[-2:]))
    return _CONFIRMED if by_place.confirmed else _SILENT


def _is_true_of(turn: GroundingTurn, noun: Noun, part: DescriptionPart) -> bool:
    return _evidence(turn, described(noun, [part]), True) == _CONFIRMED


def _is_beside(turn: GroundingTurn, noun: Noun, part: DescriptionPart) -> bool:
    """Whether being near something picks some of a noun's things out from the others."""
    near = candidates(turn, described(noun, [part]))
    return (
        part.prep != "side"
        and noun.determiner == "the"
        and near.confirmed
        and len(near.names) < len(candidates(turn, noun).names)
    )


def _can_carry(turn: GroundingTurn, noun: Noun) -> bool:
    return any(is_carrier(turn.world, name) for name in candidates(turn, noun).names)


def _is_furniture(turn: GroundingTurn, noun: Noun) -> bool:
    return all(map(turn.world.is_fixed, candidates(turn, noun).names))
