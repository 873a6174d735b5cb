"""Where a thing ends up: the place that some words name, and the fact that says it is there."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.task.descriptions import BESIDE, DescriptionPart, NotUnderstoodError, Noun
from planbridge_planner.task.grounding.addresses import building_of
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import absent, choose, choose_addresses, differ, things_meant, which
from planbridge_planner.task.grounding.meaning import DoubtError
from planbridge_planner.task.grounding.people import as_a_person
from planbridge_planner.task.grounding.qualities import suitability
from planbridge_planner.task.grounding.referents import is_address, is_room, rooms_named
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import match
from planbridge_planner.words.phrases import fragment
from planbridge_scene.scene import Fact
from planbridge_scene.taxonomy import name_of

_RELATIONS = {"on": "ontop", "onto": "ontop", "near": "nextto", "side": "nextto", "under": "under"}
_FLAT = ("plate", "tray", "table", "desk", "countertop", "bed", "seat", "floor", "stove", "block")


def choose_places(turn: GroundingTurn, place: DescriptionPart, things: list[str], giving: bool = False) -> list[str]:
    """One place, unless the words say "each". It is never one of the things that go there."""
    world, noun, moving = turn.world, place.noun, set(things)
    if is_room(turn, noun) and not any(world.can(name, "open") for name in candidates(turn, noun).names):
        return [_surface_in(turn, noun, things)]
    noun = _as_a_place(turn, place, giving)
    now = {carrier[1] for carrier in map(world.carrier, things) if carrier}
    if noun.other and not noun.pronoun:
        turn.mention(sorted(now))
    into_it = noun.pronoun in ("it", "them") and place.prep in ("in", "into")

    def fits(name: str) -> bool:
        return name not in moving and not (into_it and world.is_a(name, "food"))

    places = choose(turn, _made_for(turn, noun, things), fits, things, lambda name: name not in now)
    if noun.determiner == "the" and places[1:] and differ(turn, places):  # "beside the fruit"
        raise which(turn, noun, places)
    _check_not_among(turn, places, things)
    return places if noun.determiner in ("each", "all") else places[:1]


def _as_a_place(turn: GroundingTurn, place: DescriptionPart, giving: bool) -> Noun:
    noun = place.noun
    if place.prep == "to" and (giving or not noun.determiner):
        noun = as_a_person(turn, noun)
    is_any_one = noun.determiner not in ("each", "all") and (noun.plural or noun.pronoun == "them")
    return replace(noun, plural=False, count=1) if is_any_one else noun


def _check_not_among(turn: GroundingTurn, places: list[str], things: list[str]) -> None:
    for name in places:
        if name in things or any(base in things for _, base in turn.world.carriers(name) if len(things) > 1):
            raise turn.refuse("onto_itself", thing=turn.names.one(name))


def _made_for(turn: GroundingTurn, place: Noun, things: list[str]) -> Noun:
    """For toilet paper, "the holder" is the toilet paper holder."""
    if len(place.words) != 1 or not things or len(candidates(turn, place).names) == 1:
        return place
    name = name_of(turn.world.category[things[0]])
    fitting = (c for found in match(place.words, turn.world.members) for c in found.categories)
    own = next((category for category in fitting if name_of(category).startswith(f"{name} ")), None)
    return replace(place, words=name_of(own).split()) if own else place


def facts_for(turn: GroundingTurn, thing: str, place: DescriptionPart, target: str) -> list[Fact]:
    """The facts that hold once `thing` is at `target` as `place` words it. Raises CannotError if it may not be."""
    world = turn.world
    check_allowed(turn, thing, target)
    if place.prep == "side":
        turn.remark("no_sides")
    if target in world.people and place.prep in ("on", "onto", "in", "into", "under"):
        raise turn.refuse("not_on_people")
    if target in world.people and place.prep not in ("near", "side"):
        return [("has", target, thing)]
    place, prep, target = _where_it_can_go(turn, thing, place, target)
    if prep in ("in", "into") and world.is_a(target, "fruit", "vegetable", "egg"):
        raise turn.refuse("not_hollow", thing=turn.names.one(target))
    placing = (relation_to(turn, prep, target), thing, target)
    landmarks = (link for link in place.noun.links if link.prep in BESIDE)
    return [placing, *(fact for link in landmarks for fact in _beside(turn, place, link, placing))]


def _where_it_can_go(
    turn: GroundingTurn, thing: str, place: DescriptionPart, target: str
) -> tuple[DescriptionPart, str, str]:
    """The phrase, the preposition and the target, which differ from those said where nothing can be put there."""
    world, prep = turn.world, place.prep
    if prep in ("on", "onto") and place.noun.words[-1:] == ["shelf"] and world.can(target, "open"):
        prep = "in"  # "on the top shelf of the fridge"
    if prep == "under" and (hollow := _hollow_beneath(turn, target)):
        prep, target = "in", hollow
        turn.remark("taken_as", words=f"{place.said} {place.noun.said}", thing=turn.names.one(hollow))
    if prep == "to" and world.is_furniture(target) and world.is_a(target, "light"):
        place, target = answered_place(turn, place.noun, [thing])  # a lamp has no place for it
        prep = place.prep
    rim = prep in ("on", "onto") and world.is_a(target, "sink")  # it has no top of its own
    if (rim or prep == "side") and (counter := _countertop_around(turn, target)):
        prep, target = "on", counter
    return place, prep, target


def _beside(turn: GroundingTurn, place: DescriptionPart, link: DescriptionPart, placing: Fact) -> list[Fact]:
    """What a landmark adds, as in "on the counter next to the bread"."""
    world, (_, thing, target), marks = turn.world, placing, candidates(turn, link.noun).names
    if link.prep == "under" and _are_loose_on_furniture(turn, marks, target):
        raise NotUnderstoodError(place.noun.said)  # nothing is slipped under what lies on a table
    beside = [mark for mark in marks if mark != thing and _stands_on(turn, mark, placing)]
    relation, ability = ("under", "place_under") if link.prep == "under" else ("nextto", "place_next_to")
    is_able, is_floor = ability in turn.situation.abilities, world.is_a(target, "floor")
    if beside and is_floor and not is_able:  # anywhere on a floor is not what was asked
        raise turn.refuse("no_plan", reason=fragment("lacks_skill", turn.language, ability=ability))
    matters = link.prep == "near" or is_floor
    return [(relation, thing, beside[0])] if beside and is_able and matters else []


def _are_loose_on_furniture(turn: GroundingTurn, things: list[str], target: str) -> bool:
    return bool(things) and not any(map(turn.world.is_fixed, things)) and turn.world.is_fixed(target)


def _stands_on(turn: GroundingTurn, landmark: str, placing: Fact) -> bool:
    world, (relation, _, target) = turn.world, placing
    on_the_floor = (
        world.is_fixed(landmark) and world.is_a(target, "floor") and world.room(target) == world.room(landmark)
    )
    return on_the_floor or world.support.get(landmark) == (relation, target)


def _hollow_beneath(turn: GroundingTurn, target: str) -> str | None:
    """Under the sink is the cabinet, if the room has just one."""
    kinds = [kind for above, below in lexicon().beneath.items() if turn.world.is_a(target, above) for kind in below]
    return _only_one_near(turn, target, kinds)


def _countertop_around(turn: GroundingTurn, target: str) -> str | None:
    """Left of the toaster is the countertop, if the room has just one."""
    fitted = turn.world.is_furniture(target) and turn.world.is_a(target, *lexicon().on_countertops)
    return _only_one_near(turn, target, ["countertop"]) if fitted else None


def _only_one_near(turn: GroundingTurn, target: str, kinds: list[str]) -> str | None:
    world = turn.world
    found = [name for kind in kinds for name in world.of_kind(kind) if world.room(name) == world.room(target)]
    return found[0] if len(found) == 1 else None


def relation_to(turn: GroundingTurn, prep: str, target: str) -> str:
    """The scene's predicate for a preposition. What the target is like settles a vague one such as "to"."""
    world = turn.world
    if prep in _RELATIONS:
        return _RELATIONS[prep]
    hollow = world.can(target, "open") or suitability(world, target, lexicon().containers) is not None
    if prep in ("in", "into"):
        flat = not world.can(target, "open") and world.is_a(target, *_FLAT)
        return "ontop" if flat or ("place_inside" not in turn.situation.abilities and not hollow) else "inside"
    if hollow:
        return "inside"
    return (
        "ontop"
        if (world.is_fixed(target) and not world.is_a(target, "light", "tv")) or world.is_a(target, *_FLAT)
        else "nextto"
    )


def answered_place(
    turn: GroundingTurn, theme: Noun, things: list[str], question: str = "where_to"
) -> tuple[DescriptionPart, str]:
    """The place that the person gave when asked. Asks if they have not been."""
    topic = f"place {theme.position}"
    if (answer := turn.answers.get(topic)) and answer[1] in turn.world.category:
        return DescriptionPart(answer[0], Noun(-1)), answer[1]
    raise DoubtError(turn.say(question, thing=turn.names.many(things)), topic)


def home_of(turn: GroundingTurn, thing: str) -> str | None:
    """Where a thing belongs: by the person's preference, or else by its kind."""
    world = turn.world
    for kind, home in turn.wishes.homes:
        if thing in things_meant(turn, [kind]) and (places := candidates(turn, home).names):
            return places[0]
    kinds = list(lexicon().homes)
    if (rank := suitability(world, thing, kinds)) is None:
        return None
    homes = (name for home in lexicon().homes[kinds[rank]] for name in world.of_kind(home))
    return next(homes, None)


def check_allowed(turn: GroundingTurn, thing: str, target: str) -> None:
    """Refuses what "never put bread in the fridge" bars."""
    for rule in turn.wishes.prohibitions:
        if rule.place and target in things_meant(turn, [rule.place]) and thing in things_meant(turn, [rule.thing]):
            raise turn.refuse("barred", thing=turn.names.one(thing), target=turn.names.one(target))


def _surface_in(turn: GroundingTurn, room: Noun, things: list[str]) -> str:
    world, rooms = turn.world, rooms_named(turn, room.words)
    if is_address(turn, room):
        chosen = choose_addresses(turn, room)
        rooms = [name for name in rooms if name in chosen or building_of(name) in chosen]
    if not rooms:
        raise absent(turn, room)
    furniture = sorted(name for name, at in world.rooms.items() if at in rooms)
    ranked = [(rank, name) for name in furniture if (rank := suitability(world, name, lexicon().surfaces)) is not None]
    if ranked:
        return min(ranked)[1]
    return next(iter(candidates(turn, room).names), None) or answered_place(turn, room, things)[1]
