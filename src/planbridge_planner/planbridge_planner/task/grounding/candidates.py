"""Everything that a noun phrase could mean. Nothing is chosen here, and nothing is asked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from planbridge_planner.task.descriptions import NotUnderstoodError, Noun, Part
from planbridge_planner.task.grounding.locating import LOCATING, addressed
from planbridge_planner.task.grounding.qualities import MEASURES, TREATMENTS, has_quality, suitability
from planbridge_planner.task.grounding.turn import Turn
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.knowledge import serving
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.names import is_same_name
from planbridge_planner.words.nouns import Fit, Match, describes, is_household_noun, is_kind, match
from planbridge_scene.taxonomy import is_a, name_of, senses, singulars

ANYTHING = ("thing", "something", "everything")
_MINE = ("my ", "our ", "мой ", "мою ", "моя ", "мое ", "мои ", "моей ", "моего ", "我的")
Accept = Callable[[str], bool]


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


def candidates(turn: Turn, noun: Noun, accept: Accept | None = None, like: list[str] | None = None) -> Candidates:
    """Things that `accept` turns down count only if there are no others. "The red one" is of the kind of `like`."""
    found = _best(turn, noun, accept or (lambda _: True), like or [])
    for alternative in noun.alternatives:
        found.names += [name for name in candidates(turn, alternative, accept, like).names if name not in found.names]
    if not found.names and not found.ruled_out and (whole := next((p for p in noun.links if p.prep == "of"), None)):
        furniture = candidates(turn, whole.noun, accept, like)  # "the shelf of the cabinet", not "a picture of it"
        return furniture if all(map(turn.world.is_fixed, furniture.names)) else found
    if noun.words[-1:] == ["cushion"] and (whole := next((p for p in noun.links if p.prep == "of"), None)):
        return found if found.confirmed else candidates(turn, whole.noun, accept, like)  # not a pillow from elsewhere
    if noun.words[-1:] == ["shelf"] and (whole := next((p for p in noun.links if p.prep in ("of", "in")), None)):
        cupboards = candidates(turn, whole.noun, lambda name: turn.world.can(name, "open"))
        within = any(base in cupboards.names for name in found.names for _, base in turn.world.carriers(name))
        if cupboards.names and turn.world.can(cupboards.names[0], "open") and not within:
            return cupboards  # the shelf in the fridge is not the one on the wall
    return found


def rooms_named(turn: Turn, words: list[str]) -> list[str]:
    if (taught := turn.wishes.places.get(" ".join(words))) and taught not in turn.world.category:
        return [taught]
    if addresses := turn.world.addresses.meant(words).rooms:
        return addresses
    rooms = {name: room for room, name in turn.world.room_names().items() if room not in turn.world.addresses.parts}
    matches = [found for found in match(words, rooms) if found.fit != Fit.VAGUER]
    return [rooms[name] for name in matches[0].categories] if matches else []


def landmarks(turn: Turn, noun: Noun, like: list[str] | None = None) -> Candidates:
    """All that may be the place in "on the shelf". Where there is a shelf, the bookshelf is not among them."""
    found = candidates(turn, replace(noun, plural=True), like=like)
    if not noun.plural and noun.determiner in ("the", ""):
        found.names = called_just_so(turn, noun, found.names)
    return found


def called_just_so(turn: Turn, noun: Noun, names: list[str]) -> list[str]:
    """The furniture that has the very name that was said, or else all of them."""
    world, said = turn.world, {"".join(noun.words), noun.said.removeprefix("the ").replace(" ", "")}
    return [n for n in names if world.is_furniture(n) and name_of(world.category[n]).replace(" ", "") in said] or names


def is_person(turn: Turn, noun: Noun) -> bool:
    return bool(noun.words) and (is_a(noun.words[-1], "person") or bool(people_called(turn, noun.words[-1])))


def speaker(turn: Turn) -> list[str]:
    """Who "me" may be: the person that `human_id` names, or else anyone."""
    return people_called(turn, turn.situation.human_id or "") or turn.world.people


def people_called(turn: Turn, called: str) -> list[str]:
    world, wanted = turn.world, name_of(called)
    if called in world.category:
        return [called]

    def is_among(words: Iterable[str]) -> bool:
        return any(is_same_name(wanted, word) for word in words)

    if told := [name for name in world.people if is_among(name_of(turn.situation.names.get(name, "")).split())]:
        return told
    spelled = {name: name_of(name.replace(".n.", " ")).split() for name in world.people}
    return [name for name, words in spelled.items() if is_among([*words, *world.states_of(name)]) and wanted.isalpha()]


def _best(turn: Turn, noun: Noun, accept: Accept, like: list[str]) -> Candidates:
    tried: list[Candidates] = []
    pools = list(_pools(turn, noun, like))
    acceptable = [(kept, found) for names, found in pools if (kept := list(filter(accept, names)))]
    if acceptable and pools[0][1].fit <= Fit.KIND < acceptable[0][1].fit:
        acceptable = []  # the thing is there but will not do, and a lookalike is no substitute
    for names, found in acceptable or pools:
        narrowed = _narrow(turn, noun, Candidates(sorted(names), found.fit), found.unused)
        loose = found.fit > Fit.KIND or len(found.unused) > len(pools[0][1].unused)
        if narrowed.names and (not tried or not loose or (narrowed.confirmed and not narrowed.unconfirmed)):
            return narrowed
        tried.append(narrowed)
    return tried[0] if tried else Candidates()


def _pools(turn: Turn, noun: Noun, like: list[str]) -> Iterator[tuple[list[str], Match]]:
    """Sets of things that the noun itself may mean, the likeliest first."""
    world, sure = turn.world, Match(Fit.SAME, ())
    if noun.names or noun.variable:
        named = noun.names or turn.situation.bindings.get(noun.variable, ())
        yield [name for name in named if name in world.category], sure
    elif noun.pronoun in ("me", "here"):
        yield speaker(turn), sure
    elif noun.said in ("him", "her"):
        mentioned = (name for group in turn.mentions for name in group if name in world.people)
        addressing = people_called(turn, turn.situation.human_id or "")
        yield [*mentioned][:1] or [name for name in world.people if name not in addressing], sure
    elif noun.pronoun in ("it", "them"):
        groups = turn.mentions
        if noun.pronoun == "them" and groups and len(groups[0]) == 1:
            loose = [group[0] for group in groups[:4] if len(group) == 1 and not world.is_fixed(group[0])]
            groups = [group for group in groups[:3] if len(group) > 1] or [loose or groups[0]]
        yield from ((group, sure) for group in groups)
    elif noun.pronoun == "there":
        yield from ((group, sure) for group in ([[turn.target[1]]] if turn.target else []) + turn.mentions)
    elif noun.pronoun == "one" and (kin := like or next(iter(turn.mentions), [])):
        kinds = {world.category[name] for name in kin if name in world.category}
        yield [name for kind in kinds for name in world.members[kind]], sure
    elif noun.pronoun in ("one", *ANYTHING):
        yield list(world.category), Match(Fit.KIND, ())
    elif noun.words:
        yield from _named(turn, noun)


def _named(turn: Turn, noun: Noun) -> Iterator[tuple[list[str], Match]]:
    world, words = turn.world, noun.words
    phrase = " ".join(words)
    own = world.own_names.get(phrase) if all(name_of(category) != phrase for category in world.members) else None
    taught = [name for name in [turn.wishes.places.get(phrase)] if name in world.category]
    if named := taught or own or people_called(turn, phrase) or people_called(turn, words[-1]):
        yield named, Match(Fit.SAME, ())
        return
    number = words[-1] if len(words) > 1 and words[-1].isdecimal() and not match(words, world.members) else ""
    words = words[:-1] if number else words
    matches = match(words, world.members)
    if phrase in lexicon().rooms:  # to the taxonomy a pantry is a room, and so a kind of living room
        matches = [found for found in matches if found.fit == Fit.SAME and not found.unused]
    if noun.package:
        packaged = match([*words, noun.package], world.members)
        matches = [m for m in packaged if not m.unused and m.fit <= Fit.KIND] or matches + packaged
    if not matches and words[1:] and (heads := {words[-1], *singulars(words[-1])}):
        if heads.intersection(lexicon().grammar["part"]):  # "the table top"
            matches = [m for m in match(words[:-1], world.members) if m.fit <= Fit.KIND]
        elif heads.intersection(lexicon().packages):  # "the chip bag"
            matches = [m for m in match(words[:-1], world.members) if m.fit <= Fit.KIND and _is_packaged(m)]
    if not matches and words[-1] in lexicon().grammar["part"]:  # "put it in the fridge and shut the door"
        yield from (
            ([name], Match(Fit.SAME, ())) for group in turn.mentions for name in group if world.can(name, "open")
        )
    several = noun.plural or noun.determiner in ("all", "each") or (noun.count or 0) > 1
    for found in matches:
        peers = [m for m in matches if several and found.fit <= Fit.KIND >= m.fit and m.unused == found.unused]
        names = {name for m in peers or [found] for category in m.categories for name in world.members[category]}
        yield [name for name in names if not number or name.endswith(f"_{number}")], found


def _is_packaged(found: Match) -> bool:
    return all(any(is_kind(category, kind) for kind in ("food", "drink", "soap")) for category in found.categories)


def _narrow(turn: Turn, noun: Noun, found: Candidates, unused: tuple[str, ...]) -> Candidates:
    world, everyone = turn.world, found.names
    vague = noun.pronoun in ANYTHING
    if address := [word for word in unused if word in world.addresses.words]:  # "the cafe piano"
        there = world.addresses.meant(address, {world.room(name) or "" for name in found.names}).rooms
        _keep(found, lambda name: world.room(name) in there)
        unused = tuple(word for word in unused if word not in address)
    rooms = [
        room for room in lexicon().rooms + list(world.room_names().values()) if f" {room} " in f" {' '.join(unused)} "
    ]
    if rooms := [room for room in rooms if room not in lexicon().anywhere]:
        _keep(found, _in_room(turn, rooms[0].split()))
    if unused and (bases := _furniture_named(turn, unused)):  # "the desk mug"
        _keep(found, lambda name: _is_at(turn, name, bases), lenient=True)
    for word in unused:
        found.strange |= not (parts_of_speech(word) or senses(word) or word in " ".join(rooms))
    qualities = [*noun.qualities, *noun.stated, *(word for word in unused if word not in " ".join(rooms))]
    if len(colours := [quality for quality in qualities if quality in lexicon().colours]) > 1 and noun.plural:
        qualities = [quality for quality in qualities if quality not in colours]  # "the red and blue blocks"
        found.names = [name for colour in colours for name in found.names if has_quality(world, name, colour)]
    measures = [quality for quality in qualities if quality in MEASURES and not noun.plural]
    for quality in qualities:
        if quality in lexicon().postures:
            _keep_people(found, partial(has_quality, world, quality=quality))
            continue
        if quality in measures and world.scene.sizes:
            continue
        achievable = quality in TREATMENTS and quality in noun.qualities
        _keep(found, partial(has_quality, world, quality=quality), achievable, vague and not achievable)
    if "sliced" in noun.qualities:
        found.names = [name for name in found.names if not world.is_a(name, "artifact.n.01")]
    for quality in noun.lacking:
        found.names = [name for name in found.names if not has_quality(world, name, quality)]
    if noun.use:
        _keep_useful(turn, found, noun.use)
        everyone, vague = found.names, False
    for link in noun.links:
        _follow(turn, noun, found, link, everyone)
        if found.untold and link.prep != "wearing":
            _follow(turn, noun, untold := Candidates(found.untold), link, everyone)
            found.untold = untold.names
    if measures and world.scene.sizes:
        _keep_extreme(turn, found, measures[0], vague)
    if noun.said.startswith(_MINE):
        _keep(found, turn.wishes.owned.__contains__, lenient=True)
    found.ruled_out = [] if found.names or vague else everyone
    return found


def _keep_useful(turn: Turn, found: Candidates, use: str) -> None:
    world = turn.world
    if kinds := lexicon().uses.get(use):
        found.names = [name for name in found.names if suitability(world, name, kinds) is not None]
    else:
        best = serving(use, {world.category[name] for name in found.names if not world.is_fixed(name)})
        found.names, found.inferred = [name for name in found.names if world.category[name] in best], True
    found.confirmed = True


def _keep_people(found: Candidates, test: Callable[[str], bool | None]) -> None:
    """Somebody whose pose or clothes the scene does not tell is neither taken nor ruled out."""
    truths = {name: test(name) for name in found.names}
    found.untold += [name for name, truth in truths.items() if truth is None]
    found.names = [name for name, truth in truths.items() if truth]
    found.confirmed |= bool(found.names)


def _keep_extreme(turn: Turn, found: Candidates, quality: str, vague: bool) -> None:
    world, measure = turn.world, MEASURES[quality]
    names = [name for name in found.names if not (vague and world.is_fixed(name))]
    found.compared = True
    if names and all(name in world.scene.sizes for name in names):
        most = max(measure(world.scene.sizes[name]) for name in names)
        found.names, found.confirmed = [name for name in names if measure(world.scene.sizes[name]) == most], True
    else:
        _keep(found, partial(has_quality, world, quality=quality))


def _furniture_named(turn: Turn, words: tuple[str, ...]) -> set[str]:
    world = turn.world
    categories = [category for m in match(words, world.members)[:1] if m.fit <= Fit.KIND for category in m.categories]
    return {name for category in categories for name in world.members[category] if world.is_fixed(name)}


def _keep(found: Candidates, test: Callable[[str], bool | None], lenient: bool = False, strict: bool = False) -> None:
    """Keep those of which it is true, or failing any, those on which the scene is silent."""
    truths = {name: test(name) for name in found.names}
    if true := [name for name, truth in truths.items() if truth]:
        found.names, found.confirmed = true, True
    elif not lenient:
        found.names = [name for name, truth in truths.items() if truth is None and not strict]
        found.unconfirmed = True


def _in_room(turn: Turn, words: list[str]) -> Callable[[str], bool | None]:
    rooms, names = rooms_named(turn, words), turn.world.room_names()

    def test(name: str) -> bool | None:
        room = turn.world.room(name)
        return None if room is None or (names[room] in lexicon().anywhere and room not in rooms) else room in rooms

    return test


def is_room(turn: Turn, noun: Noun) -> bool:
    words = " ".join(noun.words)
    known = (*lexicon().rooms, *lexicon().anywhere, *turn.world.room_names().values())
    if taught := turn.wishes.places.get(words):
        return taught not in turn.world.category
    return any(f" {words}".endswith(f" {room}") for room in known)


def is_address(turn: Turn, noun: Noun) -> bool:
    """Whether its words name a room or a building sooner than a thing: "Hobbs" does, and "the man" may not."""
    meant = turn.world.addresses.meant(noun.words)
    return bool(meant.rooms) and (meant.sure or not any(_named(turn, noun)))


def _follow(turn: Turn, noun: Noun, found: Candidates, link: Part, everyone: list[str]) -> None:
    """Narrow by one prepositional phrase."""
    world, other = turn.world, link.noun
    sweeping = noun.pronoun in ANYTHING or noun.determiner in ("all", "each")
    if other.determiner == "none" and link.prep != "with":
        raise NotUnderstoodError(other.said)  # "under no circumstances" is no landmark to pass over
    if link.prep == "wearing":
        clothes = candidates(turn, other)
        worn = set(clothes.names if clothes.fit <= Fit.KIND else ())
        return _keep_people(found, lambda name: not worn.isdisjoint(on) if (on := world.worn_by(name)) else None)
    if link.prep in ("with", "without") and other.pronoun == "one" and other.qualities:
        for quality in other.qualities:  # "a drink with caffeine"
            _keep(found, lambda name, q=quality: bool(has_quality(world, name, q)) == (link.prep == "with"))  # type: ignore[misc]
        return
    if link.prep in LOCATING and " ".join(other.words) not in lexicon().anywhere and is_address(turn, other):
        there = addressed(world, other).rooms
        return _keep(found, lambda name: world.room(name) in there)
    if link.prep in ("in", "from", "at", "of", "on") and is_room(turn, other) and not _holds_things(turn, other):
        if " ".join(other.words) not in lexicon().anywhere:
            _keep(found, _in_room(turn, other.words))
        return
    if link.prep == "except" and is_room(turn, other) and not _holds_things(turn, other):
        return _keep(found, lambda name: not _in_room(turn, other.words)(name))  # "all the lights except the bedroom"
    is_place = link.prep not in ("except", "without", "with", "has")
    places = (
        landmarks(turn, other, everyone) if is_place else candidates(turn, replace(other, plural=True), like=everyone)
    )
    marks = set(places.names)
    if link.prep in ("except", "without"):
        if not marks and other.words and not is_household_noun(other.words):
            raise NotUnderstoodError(other.said)
        if other.words and other.count and other.determiner != "the":  # "except two apples" leaves the third in
            marks = set(sorted(marks.intersection(found.names))[-other.count :])
        if not (other.pronoun == "one" and other.count and not (other.qualities or other.links)):
            laden = {base for mark in marks for _, base in world.carriers(mark)} if link.prep == "without" else set()
            found.names = [name for name in found.names if name not in marks and name not in laden]
    elif link.prep in ("with", "has"):
        bases = {carrier[1] for carrier in map(world.carrier, marks) if carrier}
        named = {
            name for name in found.names if other.words and describes(other.words[-1], world.category[name])
        } - marks
        loadable = not all(map(world.is_fixed, found.names)) or all(map(world.is_fixed, marks))
        _keep(found, lambda name: name in bases or name in named, link.prep == "with" and not sweeping and loadable)
    elif not marks:
        found.names, found.unconfirmed = ([] if sweeping else found.names), True
    elif found.names and found.names[0] in world.people:
        rooms = {world.room(mark) for mark in marks}
        found.names = [name for name in found.names if world.room(name) in rooms or None in rooms]
        _keep(found, lambda name: any(world.is_beside(name, mark) for mark in marks), lenient=not sweeping)
    elif link.prep in ("near", "side", "flank", "under", "of"):
        _keep_nearest(turn, found, marks, link.prep, sweeping)
    else:
        is_guess = link.prep == "from" and places.fit == Fit.ALIKE and not sweeping  # so it contradicts nothing
        found.unconfirmed |= is_guess and not any(_is_at(turn, name, marks) for name in found.names)
        _keep(found, lambda name: _is_at(turn, name, marks), lenient=is_guess)


def _holds_things(turn: Turn, noun: Noun) -> bool:
    """Whether a room is a piece of furniture in this scene, as a pantry may be."""
    found = candidates(turn, replace(noun, links=[]))
    is_no_room = found.fit == Fit.SAME and not rooms_named(turn, noun.words)
    return any(is_no_room or turn.world.is_laden(name) for name in found.names)


def _is_at(turn: Turn, name: str, marks: set[str]) -> bool | None:
    world = turn.world
    if world.is_furniture(name) and not world.carrier(name):
        is_fitting = suitability(world, name, lexicon().fittings) is not None
        holds_none = world.is_a(name, "sink", "microwave") and all(world.is_a(m, "fridge", "sink") for m in marks)
        return None if is_fitting and not holds_none else False
    if not world.carrier(name):
        return None if name not in world.held or turn.origins.get(name, ("", ""))[1] in marks else False
    return any(base in marks for _, base in world.carriers(name))


def _keep_nearest(turn: Turn, found: Candidates, marks: set[str], prep: str, sweeping: bool) -> None:
    world = turn.world
    relation = "under" if prep == "under" else "nextto"
    linked = ((name, mark) for mark in marks for fact in world.links.get(mark, ()) for name in fact[1:])
    said = {name for name, mark in linked if world.is_true((relation, name, mark))}
    said |= {world.support[mark][1] for mark in marks if mark in world.support and prep == "under"}
    spots = {world.spot(mark) for mark in marks}
    others = [name for name in found.names if name not in marks]
    if not said.isdisjoint(others):
        return _keep(found, said.__contains__)
    if near := [name for name in others if world.spot(name) in spots]:
        found.names, found.confirmed = near, True
    elif sweeping:
        found.names = []
    if not sweeping and found.names and len(marks) == 1:
        distances = {name: world.distance(name, *marks) for name in found.names}
        least = min(distances.values())
        found.names = [name for name, distance in distances.items() if distance == least]
    return None
