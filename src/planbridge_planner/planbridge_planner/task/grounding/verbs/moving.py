"""Verbs that move things: put, bring, take, throw away, put away, put back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from planbridge_planner.planning.hazards import rules
from planbridge_planner.task.descriptions import Command, DescriptionPart, NotUnderstoodError, Noun
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.qualities import suitability
from planbridge_planner.task.grounding.roles import Destination, SemanticRole, roles
from planbridge_planner.task.grounding.turn import GroundingTurn, Literal
from planbridge_planner.task.grounding.verbs.arranging import by_colour, stack
from planbridge_planner.task.grounding.verbs.going import go
from planbridge_planner.task.grounding.verbs.loading import load_up, with_carriers
from planbridge_planner.task.grounding.verbs.placing import (
    answered_place,
    choose_places,
    facts_for,
    home_of,
    relation_to,
)
from planbridge_planner.task.grounding.verbs.things import are_all, check_cutting, choose_things, treatments
from planbridge_planner.task.grounding.verbs.tidying import is_a_rule, sort_by_example, sort_by_rule
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import Fit
from planbridge_scene.hazards.judge import Judge
from planbridge_scene.hazards.layout import SceneLayout

_BINS = {"discard": "trash can", "throw": "trash can", "recycle": "recycling bin", "compost": "compost bin"}
_PLACE_FOLLOWS = ("put", "move", "leave", "ensure", "throw", "return", "put_down")
_DUMPS = ["trash can", "bin", "basket", "bucket", "bag"]
_SWEEPING = (*_BINS, "put", "move", "store", "remove")
_NO_PLACE_FOLLOWS = ("take", "get", "remove")


def move(turn: GroundingTurn, command: Command) -> None:
    """Ask for things to be somewhere else. "Move to the door" and "put them on each other" are passed on."""
    if "each_other" in command.marks or any("tower" in part.noun.words for part in command.parts):
        return stack(turn, command)
    if command.verb == "move" and command.parts and all(part.prep for part in command.parts) and not turn.steps:
        return go(turn, replace(command, verb="go"))
    if "too" in command.marks and turn.steps and _names_only_furniture(turn, command):
        command = replace(
            command, parts=[DescriptionPart("to", command.parts[0].noun)]
        )  # "to the fridge and then the sink"
    return _move_things(turn, command)


def _move_things(turn: GroundingTurn, command: Command) -> None:
    found = roles(turn, command, _destination(turn, command))
    if command.verb == "throw" and any(part.prep == "at" for part in command.parts):
        raise turn.refuse("no_throwing")
    if "same_way" in command.marks and len(found) == 1 and not found[0].places:
        return sort_by_example(turn, found[0].theme)
    if is_a_rule(found):
        return sort_by_rule(turn, found)
    return _move_each(turn, command, found)


def _move_each(turn: GroundingTurn, command: Command, found: list[SemanticRole]) -> None:
    literals: list[Literal] = []
    moved: list[str] = []
    for role in found:
        if command.marks & {"all", "each"} and role.theme.count is None:
            role.theme = replace(role.theme, determiner="all")
        if role.theme.said.startswith("anything") and role.theme.links and command.verb in _SWEEPING:
            role.theme = replace(role.theme, pronoun="everything")  # "throw away anything on the table"
        role.places = role.places or _implied_places(turn, command, role)
        things, more = _move_one(turn, command, role, moved)
        turn.mention(things)
        moved += things
        literals += more
    held = [fact[1] for fact, true in literals if fact[0] == "grasped" and true]
    turn.add(literals, passing=bool(held))
    turn.mention(moved)


def _destination(turn: GroundingTurn, command: Command) -> Destination:
    if command.verb in _PLACE_FOLLOWS:
        return Destination.ALWAYS
    if command.verb in _BINS:  # "throw away the bread in the fridge" never puts it there
        places = (candidates(turn, part.noun).names for part in command.parts if part.prep == "in")
        if not any(all(suitability(turn.world, name, _DUMPS) is not None for name in names) for names in places):
            return Destination.NEVER
    return Destination.NEVER if command.verb in _NO_PLACE_FOLLOWS else Destination.UNLESS_THERE


def _names_only_furniture(turn: GroundingTurn, command: Command) -> bool:
    places = candidates(turn, command.parts[0].noun).names if [part.prep for part in command.parts] == [""] else []
    return bool(places) and all(map(turn.world.is_fixed, places))


def _implied_places(turn: GroundingTurn, command: Command, role: SemanticRole) -> list[DescriptionPart]:
    verb, position = command.verb, -2 - len(turn.steps)
    for part in command.parts if verb in ("bring", "get", "take") else ():
        if part.prep == "for" and set(candidates(turn, part.noun).names) & set(turn.world.people):
            return [DescriptionPart("to", part.noun)]
    if verb in _BINS:
        return [DescriptionPart("in", replace(_bin_for(turn, role.theme, _BINS[verb]), position=position))]
    company = [part.noun for part in command.parts if part.prep == "with" and part.noun.determiner == "the"]
    if company and verb in ("put", "leave") and len(command.parts) == 2:  # "put the banana with the apples"
        role.theme = command.parts[0].noun
        return [DescriptionPart("near", company[0])]
    return _unsaid_places(turn, command, position)


def _unsaid_places(turn: GroundingTurn, command: Command, position: int) -> list[DescriptionPart]:
    """Into what was spoken of, where the last thing went, or to the speaker."""
    verb = command.verb
    if command.marks & {"in", "inside"}:
        return [DescriptionPart("in", Noun(position, "in", pronoun="it"))]
    if "too" in command.marks and turn.target and verb not in ("take", "remove"):
        return [DescriptionPart(turn.target[0], Noun(position, pronoun="there"))]
    if verb in ("bring", "want", "prepare") or (
        verb in ("get", "gather") and turn.world.people and not turn.more_to_come
    ):
        return [DescriptionPart("to", Noun(position, pronoun="me"))]
    return []


def _bin_for(turn: GroundingTurn, theme: Noun, kind: str) -> Noun:
    """Where waste is sorted, what is simply thrown away goes in the bin for its kind, or else in the general one."""
    plain = Noun(said=kind, words=kind.split(), count=1)
    if kind in lexicon().waste:
        return plain
    general = candidates(turn, plain).names
    for special, kinds in lexicon().waste.items():
        found = candidates(turn, Noun(words=special.split()))
        if found.names and found.fit == Fit.SAME:
            if are_all(turn, theme, kinds):
                return Noun(said=special, words=special.split(), count=1)
            general = [name for name in general if name not in found.names]
    return replace(plain, names=general)


def _move_one(
    turn: GroundingTurn, command: Command, role: SemanticRole, taken: list[str]
) -> tuple[list[str], list[Literal]]:
    if role.theme.matching or "matching" in command.marks or any(place.noun.matching for place in role.places):
        return by_colour(turn, role)
    theme = _counted_by_places(turn, role.theme, role.places[0].noun) if role.places else role.theme
    things = with_carriers(turn, theme, _themes(turn, command, replace(role, theme=theme), taken), role)
    literals = treatments(turn, theme, things)
    check_cutting(turn, role, literals)
    if len(things) == 1 and turn.more_to_come and _is_to_a_lamp(turn, role):
        turn.mention(candidates(turn, role.places[0].noun).names)
        return things, [*literals, (("grasped", things[0]), True)]
    if not role.places or role.places[0].noun.pronoun in ("hand", "you"):
        return things, literals + _without_place(turn, command, role, things)
    things, loading = load_up(turn, theme, things)
    return things, _to_places(turn, command, replace(role, theme=theme), things, literals + loading)


def _counted_by_places(turn: GroundingTurn, theme: Noun, place: Noun) -> Noun:
    shared_out = place.determiner in ("each", "all") and theme.determiner != "the"
    if shared_out and not theme.pronoun and (each := len(candidates(turn, place).names)):
        return replace(theme, count=(theme.count or 1) * each)
    if theme.plural and not (theme.determiner or theme.count) and place.determiner == "a":
        return replace(theme, determiner="a")  # "put books on a table" means some, and not all in the house
    return theme


def _to_places(
    turn: GroundingTurn, command: Command, role: SemanticRole, things: list[str], literals: list[Literal]
) -> list[Literal]:
    """Each place but the last becomes a step. Returns what is to hold at the last."""
    for index, place in enumerate(role.places):
        if index:
            turn.add(literals)
            literals = []
        each = _one_for_each(turn, role.theme, things, place)
        targets = choose_places(turn, each, things, giving=command.verb == "bring")
        if len(things) == 1:  # "put the fish on each block in turn"
            for target in targets[:-1]:
                turn.add(literals + [(fact, True) for fact in facts_for(turn, things[0], place, target)])
            targets = targets[-1:]
        for number, thing in enumerate(things):
            literals += [(fact, True) for fact in facts_for(turn, thing, place, targets[number % len(targets)])]
        turn.target = (place.prep, targets[-1])
        turn.mention(targets)
    if turn.target:
        turn.world.apply(("visited", turn.target[1]), True)
    is_denied = command.verb == "ensure" and "not" in command.marks
    return [(fact, False) for fact, _ in literals] if is_denied else literals


def _one_for_each(turn: GroundingTurn, theme: Noun, things: list[str], place: DescriptionPart) -> DescriptionPart:
    """The things go "on separate plates", or "each on a plate" if there are enough."""
    noun, each = place.noun, theme.determiner == "each"
    enough = each and noun.determiner == "a" and len(candidates(turn, noun).names) >= len(things)
    if len(things) > 1 and (enough or (noun.other and (each or (noun.plural and not noun.determiner)))):
        return replace(place, noun=replace(noun, determiner="each", count=len(things), other=False))
    return place


def _is_to_a_lamp(turn: GroundingTurn, role: SemanticRole) -> bool:
    """A thing is taken to a lamp to be seen, and there is nowhere to put it."""
    places = candidates(turn, role.places[0].noun).names if [place.prep for place in role.places] == ["to"] else []
    return bool(places) and all(turn.world.is_a(name, "light") for name in places)


def _themes(turn: GroundingTurn, command: Command, role: SemanticRole, taken: list[str]) -> list[str]:
    is_any = role.theme.count or role.theme.determiner == "a"  # in "two here and one there" it is a third
    places = candidates(turn, role.places[-1].noun).names if role.places else []
    turn.destinations = set(places) if len(places) == 1 else set()
    unsafe = _unsafe_among(turn, role) if len(places) == 1 else set()
    things = choose_things(turn, role.theme, _better(turn, command, role, taken), {*unsafe, *(taken if is_any else ())})
    if unsafe:
        turn.remark("taken_as", words=role.theme.said, thing=turn.names.apart([things[0], *unsafe])[0])
    turn.destinations = set()
    return things


def _unsafe_among(turn: GroundingTurn, role: SemanticRole) -> set[str]:
    """Those that "the bowl" could be and that must not go to the place, if some other may."""
    theme, place = role.theme, role.places[-1]
    names, target = candidates(turn, theme).names, candidates(turn, place.noun).names[0]
    if len(names) < 2 or theme.plural or theme.pronoun or theme.determiner in ("all", "each"):
        return set()
    judge, relation = Judge(rules(), SceneLayout(turn.situation.scene)), relation_to(turn, place.prep, target)
    hazards = {name: judge.hazards([((relation, name, target), True)]) for name in names}
    unsafe = {name for name in names if any(not hazard.is_doubt for hazard in hazards[name])}
    return unsafe if len(unsafe) < len(names) else set()


def _better(turn: GroundingTurn, command: Command, role: SemanticRole, taken: list[str]) -> Callable[[str], bool]:
    """Of "two apples in the bowl", those in it count. "The apple" and "another apple" are one that is not."""
    theme, world = role.theme, turn.world
    places = set(candidates(turn, role.places[0].noun).names) if role.places else set()
    counts = (theme.count or theme.determiner == "a") and not theme.other and places.isdisjoint(world.people)
    recent = turn.handled()
    spoken_of = recent.union(world.held).intersection(candidates(turn, theme).names).difference(taken)
    if unplaced := {
        name for name in spoken_of if (world.carrier(name) or ("", ""))[1] not in places and not theme.other
    }:
        return unplaced.__contains__
    wanted = bool(counts) or command.verb in ("ensure", "leave")

    def better(name: str) -> bool:
        there = (world.carrier(name) or ("", ""))[1] in places
        return name not in taken and there == (wanted and name not in recent)

    return better


def _without_place(turn: GroundingTurn, command: Command, role: SemanticRole, things: list[str]) -> list[Literal]:
    back = command.verb == "return" or bool(command.marks & {"back", "origin"})
    if back and (returned := _to_origins(turn, things)) is not None:
        return returned
    tidying = back or command.verb == "store" or "home" in command.marks
    if (held := _is_held_after(turn, command.verb, role, things, tidying)) is not None:
        return [(("grasped", thing), held) for thing in things]
    return _to_homes(turn, role.theme, {thing: home_of(turn, thing) if tidying else None for thing in things})


def _to_origins(turn: GroundingTurn, things: list[str]) -> list[Literal] | None:
    """None, unless it is known of each where it came from."""
    world = turn.world
    if not turn.origins.keys() & set(things) and turn.handled() >= set(things):
        turn.origins.update({thing: carrier for thing in things if (carrier := world.carrier(thing))})
    if not all(thing in turn.origins and turn.origins[thing][1] in world.category for thing in things):
        return None
    origins = [(turn.origins[thing], thing) for thing in things]
    return [((rel, base, thing) if rel == "has" else (rel, thing, base), True) for (rel, base), thing in origins]


def _is_held_after(turn: GroundingTurn, verb: str, role: SemanticRole, things: list[str], tidying: bool) -> bool | None:
    """Whether the things are to be picked up or let go. None if they need a place after all."""
    needs_a_place = verb in ("store", "move")
    if role.places or verb in (*_NO_PLACE_FOLLOWS, "carry", "gather") or (turn.more_to_come and needs_a_place):
        if needs_a_place and not role.places:
            turn.unplaced.append((role.theme, things))
        return True if len(things) == 1 or turn.more_to_come else None
    lets_go = verb == "put_down" or (verb in ("put", "leave") and set(things) <= set(turn.world.held))
    return False if lets_go and not tidying else None


def _to_homes(turn: GroundingTurn, theme: Noun, homes: dict[str, str | None]) -> list[Literal]:
    """The place of those that have no home is asked for."""
    homeless = [thing for thing, home in homes.items() if home is None]
    asked = answered_place(turn, theme, homeless) if homeless else (DescriptionPart("to", theme), "")
    places = {thing: (DescriptionPart("to", Noun(-1)), home) if home else asked for thing, home in homes.items()}
    return [(fact, True) for thing, place in places.items() for fact in facts_for(turn, thing, *place)]


def place_the_rest(turn: GroundingTurn) -> None:
    """A thing that was to be moved, and that no later clause has put anywhere, needs its place."""
    for theme, things in turn.unplaced:
        if held := [thing for thing in things if thing in turn.world.held]:
            place, target = answered_place(turn, theme, held)
            turn.add([(fact, True) for thing in held for fact in facts_for(turn, thing, place, target)])


def correct(turn: GroundingTurn, command: Command) -> None:
    """After a move, "I meant the sofa" names another place. What else it might correct is not guessed."""
    noun = command.parts[0].noun
    if not (turn.target and _names_only_furniture(turn, command)):
        raise NotUnderstoodError(noun.said, "no_verb")
    move(turn, replace(command, verb="put", parts=[DescriptionPart("to", noun)]))
