"""What a noun or a pronoun may stand for by itself: things, people or rooms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.names import is_same_name
from planbridge_planner.words.nouns import Fit, NounMatch, is_kind, match
from planbridge_scene.taxonomy import is_a, name_of, senses, singulars

ANYTHING = ("thing", "something", "everything")
_SURE = NounMatch(Fit.SAME, ())


def rooms_named(turn: GroundingTurn, words: list[str]) -> list[str]:
    """The scene's rooms that the words mean: a taught place first, then an address, then a room's name or kind."""
    if (taught := turn.wishes.places.get(" ".join(words))) and taught not in turn.world.category:
        return [taught]
    if addresses := turn.world.addresses.meant(words).rooms:
        return addresses
    if called := rooms_called(turn, words):
        return called
    rooms = {name: room for room, name in turn.world.room_names().items() if room not in turn.world.addresses.parts}
    matches = [found for found in match(words, rooms) if found.fit != Fit.VAGUER]
    if words[1:] and senses(" ".join(words[-2:])) and len(turn.world.room_names()) > 1:
        matches = [found for found in matches if words[-2] not in found.unused]  # not every room is a dining room
    return [rooms[name] for name in matches[0].categories] if matches else []


def rooms_called(turn: GroundingTurn, words: list[str]) -> list[str]:
    """By their whole names: "bedroom 2" is `bedroom_2`, and "anna room" is `annas_room`."""
    phrase, world = " ".join(words), turn.world
    rooms = (room for room in world.room_names() if room not in world.addresses.parts)
    return [room for room in rooms if name_of(room) in (phrase, phrase.replace(" ", "s ", 1))]


def is_room(turn: GroundingTurn, noun: Noun) -> bool:
    """Whether the noun is a word for a room, even for one that this scene lacks."""
    words = " ".join(noun.words)
    known = (*lexicon().rooms, *lexicon().anywhere, *turn.world.room_names().values())
    if taught := turn.wishes.places.get(words):
        return taught not in turn.world.category
    return any(f" {words}".endswith(f" {room}") for room in known) or bool(rooms_called(turn, noun.words))


def is_address(turn: GroundingTurn, noun: Noun) -> bool:
    """Whether its words name a room or a building sooner than a thing: "Hobbs" does, and "the man" may not."""
    meant = turn.world.addresses.meant(noun.words)
    return bool(meant.rooms) and (meant.sure or not any(_named(turn, noun)))


def is_person(turn: GroundingTurn, noun: Noun) -> bool:
    """Whether the noun is a word for a person, or the name of somebody in the scene."""
    return bool(noun.words) and (is_a(noun.words[-1], "person") or bool(people_called(turn, noun.words[-1])))


def speaker(turn: GroundingTurn) -> list[str]:
    """Who "me" may be: the person that `human_id` names, or else anyone."""
    return people_called(turn, turn.situation.human_id or "") or turn.world.people


def people_called(turn: GroundingTurn, called: str) -> list[str]:
    """The ids of the people with this name or id. A name that was told goes before one read from the scene."""
    world, wanted = turn.world, name_of(called)
    if called in world.category:
        return [called]

    def is_among(words: Iterable[str]) -> bool:
        return any(is_same_name(wanted, word) for word in words)

    if told := [name for name in world.people if is_among(name_of(turn.situation.names.get(name, "")).split())]:
        return told
    if wanted in ("person", "human"):  # as in `person_4`, it names nobody
        return []
    spelled = {name: name_of(name.replace(".n.", " ")).split() for name in world.people}
    return [name for name, words in spelled.items() if is_among([*words, *world.states_of(name)]) and wanted.isalpha()]


def pools(turn: GroundingTurn, noun: Noun, like: list[str]) -> Iterator[tuple[list[str], NounMatch]]:
    """Sets of things that the noun itself may mean, the likeliest first."""
    if (groups := _referred_to(turn, noun, like)) is not None:
        yield from ((group, _SURE) for group in groups)
    elif noun.pronoun in ("one", *ANYTHING):
        yield list(turn.world.category), NounMatch(Fit.KIND, ())
    elif noun.words:
        yield from _named(turn, noun)


def _referred_to(turn: GroundingTurn, noun: Noun, like: list[str]) -> list[list[str]] | None:
    """None, unless the noun points at something that is known or was spoken of."""
    world = turn.world
    if noun.names or noun.variable:
        named = noun.names or turn.situation.bindings.get(noun.variable, ())
        return [[name for name in named if name in world.category]]
    if noun.pronoun in ("me", "here"):
        return [speaker(turn)]
    if noun.said in ("him", "her"):
        return [_third_person(turn)]
    if noun.pronoun == "one" and (kin := like or next(iter(turn.mentions), [])):
        return [_of_the_same_kinds(turn, kin)]
    return _antecedents(turn, noun.pronoun) if noun.pronoun in ("it", "them", "there") else None


def _of_the_same_kinds(turn: GroundingTurn, kin: list[str]) -> list[str]:
    kinds = {turn.world.category[name] for name in kin if name in turn.world.category}
    return [name for kind in kinds for name in turn.world.members[kind]]


def _third_person(turn: GroundingTurn) -> list[str]:
    mentioned = [name for group in turn.mentions for name in group if name in turn.world.people]
    addressing = people_called(turn, turn.situation.human_id or "")
    return mentioned[:1] or [name for name in turn.world.people if name not in addressing]


def _antecedents(turn: GroundingTurn, pronoun: str) -> list[list[str]]:
    groups = turn.mentions
    if pronoun == "there" and turn.target:
        return [[turn.target[1]], *groups]
    if pronoun == "them" and groups and len(groups[0]) == 1:
        loose = [group[0] for group in groups[:4] if len(group) == 1 and not turn.world.is_fixed(group[0])]
        return [group for group in groups[:3] if len(group) > 1] or [loose or groups[0]]
    return groups


def _named(turn: GroundingTurn, noun: Noun) -> Iterator[tuple[list[str], NounMatch]]:
    world, words = turn.world, noun.words
    if named := _by_own_name(turn, words):
        yield named, _SURE
        return
    number = words[-1] if len(words) > 1 and words[-1].isdecimal() and not match(words, world.members) else ""
    words = words[:-1] if number else words
    matches = _matches(turn, noun, words) or _matches_without_head(turn, words)
    if not matches and words[-1] in lexicon().grammar["part"]:  # "put it in the fridge and shut the door"
        yield from (([name], _SURE) for group in turn.mentions for name in group if world.can(name, "open"))
    for found in matches:
        yield _members(turn, noun, found, matches, f"_{number}" if number else ""), found


def _by_own_name(turn: GroundingTurn, words: list[str]) -> list[str]:
    world, phrase = turn.world, " ".join(words)
    own = world.own_names.get(phrase) if all(name_of(category) != phrase for category in world.members) else None
    taught = [name for name in [turn.wishes.places.get(phrase)] if name in world.category]
    return taught or own or people_called(turn, phrase) or people_called(turn, words[-1])


def _matches(turn: GroundingTurn, noun: Noun, words: list[str]) -> list[NounMatch]:
    matches = match(words, turn.world.members)
    if " ".join(noun.words) in lexicon().rooms:  # to the taxonomy a pantry is a room, and so a kind of living room
        matches = [found for found in matches if found.fit == Fit.SAME and not found.unused]
    packaged = match([*words, noun.package], turn.world.members) if noun.package else []
    return [found for found in packaged if not found.unused and found.fit <= Fit.KIND] or matches + packaged


def _matches_without_head(turn: GroundingTurn, words: list[str]) -> list[NounMatch]:
    """As in "the table top" and "the chip bag"."""
    heads = {words[-1], *singulars(words[-1])}
    is_a_part = not heads.isdisjoint(lexicon().grammar["part"])
    if not words[1:] or not (is_a_part or heads.intersection(lexicon().packages)):
        return []
    matches = match(words[:-1], turn.world.members)
    return [found for found in matches if found.fit <= Fit.KIND and (is_a_part or _is_packaged(found))]


def _members(turn: GroundingTurn, noun: Noun, found: NounMatch, matches: list[NounMatch], ending: str) -> list[str]:
    """Where several are meant, those of every match that is as good count too."""
    several = noun.plural or noun.determiner in ("all", "each") or (noun.count or 0) > 1
    peers = [it for it in matches if several and found.fit <= Fit.KIND >= it.fit and it.unused == found.unused]
    names = {name for it in peers or [found] for category in it.categories for name in turn.world.members[category]}
    return [name for name in names if name.endswith(ending)]


def _is_packaged(found: NounMatch) -> bool:
    return all(any(is_kind(category, kind) for kind in ("food", "drink", "soap")) for category in found.categories)
