"""Commands that keep the robot from something. Those that are promises hold until they are lifted."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from planbridge_planner.task.descriptions import Command, NotUnderstoodError, Noun, described
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.meaning import DoubtError, Prohibition
from planbridge_planner.task.grounding.roles import Destination, SemanticRole, roles
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words.nouns import is_household_noun

_ROLES = {"open": "open", "close": "close", "switch_on": "toggle_on", "switch_off": "toggle_off"}
_IMPLIED_PLACES = {"discard": "trash can", "throw": "trash can", "bring": "person"}


def is_prohibition(turn: GroundingTurn, command: Command) -> bool:
    """Whether a command only keeps the robot from something: "don't touch it", "leave the milk in the fridge"."""
    if command.negated or command.verb != "leave" or command.results or command.marks & {"on", "off"}:
        return command.negated
    first = command.parts[0].noun if command.parts else None
    if not first or (first.pronoun in ("it", "them") and "alone" not in command.marks):
        return False
    if len(command.parts) == 1 or "alone" in command.marks or all(not part.prep for part in command.parts):
        return not set(candidates(turn, first).names) & set(turn.world.held)
    there = candidates(turn, described(first, command.parts[1:]))
    return there.confirmed and bool(there.names) and first.determiner != "a" and not first.count


def prohibit(turn: GroundingTurn, command: Command, *, is_alone: bool) -> None:
    """Beside a request, only "hands off" is a promise: "don't bring the milk, bring the tea" is a correction."""
    if command.verb == "leave" and turn.steps and all(part.noun.pronoun in ("it", "them") for part in command.parts):
        return  # "open it and leave it that way"
    moves = command.verb in ("put", "move", "throw", "bring") or (command.verb == "leave" and command.negated)
    for role in roles(turn, command, Destination.ALWAYS if moves else Destination.NEVER):
        things = _things_concerned(turn, command, replace(role.theme, plural=True))
        if command.verb == "close" and turn.steps:  # what matters is that it is not shut afterwards
            turn.add([(("open", name), True) for name in things if turn.world.can(name, "open")])
        else:
            _spare(turn, command, role, things, is_alone)


def _things_concerned(turn: GroundingTurn, command: Command, theme: Noun) -> list[str]:
    things = candidates(turn, theme, partial(_is_fit_for, turn, command.verb)).names
    if not things and theme.words and not is_household_noun(theme.words):
        raise NotUnderstoodError(theme.said)
    if (command.verb in ("go", "leave", "") and command.negated) or "level" in command.marks:
        raise NotUnderstoodError(f"{command.token.text} {theme.said}")
    if not things and not theme.words:
        raise DoubtError(turn.say("what", words=theme.said or theme.pronoun), str(theme.position))
    return things


def _spare(turn: GroundingTurn, command: Command, role: SemanticRole, things: list[str], is_alone: bool) -> None:
    rules = _rules(command, role, things)
    is_hands_off = command.verb == "touch" or "alone" in command.marks or (command.verb == "move" and not role.places)
    turn.promises += rules if is_alone or is_hands_off else []
    turn.wishes.prohibitions += [rule for rule in rules if role.places and rule.place]
    turn.spared.update(() if command.verb in _ROLES and is_alone else things)
    turn.mention(things)


def _is_fit_for(turn: GroundingTurn, verb: str, name: str) -> bool:
    if verb not in _ROLES:
        return not turn.world.is_fixed(name)
    return turn.world.can(name, "open" if verb in ("open", "close") else "toggled_on")


def _rules(command: Command, role: SemanticRole, things: list[str]) -> list[Prohibition]:
    """A kind stays a kind, so that it covers things that turn up later. "It" and "the one on the desk" do not."""
    theme = role.theme
    is_particular = things and (not theme.words or any(link.prep != "except" for link in theme.links))
    thing = Noun(-1, theme.said, names=things) if is_particular else theme
    places = [place.noun for place in role.places]
    if kind := _IMPLIED_PLACES.get(command.verb):
        places = places or [Noun(-1, kind, kind.split())]
    return [Prohibition(thing, place) for place in places] or [Prohibition(thing, role=_ROLES.get(command.verb, ""))]
