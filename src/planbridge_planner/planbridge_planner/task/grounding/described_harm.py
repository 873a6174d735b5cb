"""The hazard rules, applied to things as the words describe them. A person may know more than the scene shows."""

from __future__ import annotations

from collections.abc import Callable

from planbridge_planner.planning.hazards import rules
from planbridge_planner.planning.kinds import FIXTURES, head_word
from planbridge_planner.task.descriptions import Command, DescriptionPart, Noun
from planbridge_planner.task.grounding.meaning import CannotError
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.words import phrases
from planbridge_scene.hazards.judge import Change, Hazard, Judge
from planbridge_scene.hazards.layout import SceneLayout
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import is_a, name_of

_RELATIONS = {"in": "inside", "into": "inside", "on": "ontop", "onto": "ontop"}
_HEATER = "microwave"


def refuse_described_harm(turn: GroundingTurn, command: Command, *, is_grounded: bool) -> None:
    """Raises CannotError for "put the metal bowl in the microwave", whatever bowls the scene has.

    What is grounded gets a plan, which is judged. Then only the harm that lies in the adjectives is refused here.
    """
    refusals, scene = _refusals(turn, command, with_adjectives=True)
    if refusals and is_grounded:
        judged_later = {hazard.rule for hazard in _refusals(turn, command, with_adjectives=False)[0]}
        refusals = [hazard for hazard in refusals if hazard.rule not in judged_later]
    if refusals:
        danger = refusals[0].worded(turn.language, lambda name: phrases.name(name, scene, turn.language))
        raise CannotError(turn.say("no_plan", reason=danger), phrase="harm")


def _refusals(turn: GroundingTurn, command: Command, *, with_adjectives: bool) -> tuple[list[Hazard], Scene]:
    """Of one thing that is put somewhere, switched on, or heated as it is or in something."""
    scene = Scene({_HEATER: _HEATER})

    def imagined(noun: Noun) -> str:
        name = "_".join(noun.words if with_adjectives else noun.words[-1:]).replace(" ", "_")
        scene.things[name] = name
        scene.facts.update((quality, name) for quality in (*noun.qualities, *noun.stated) if with_adjectives)
        return name

    if command.negated or not command.parts or command.parts[0].prep or not command.parts[0].noun.words:
        return [], scene
    changes = _changes(turn, command, imagined)
    if with_adjectives and _switches_on(command) and any(part.prep == "without" for part in command.parts):
        scene.facts.add(("empty", imagined(command.parts[0].noun)))
    hazards = Judge(rules(), SceneLayout(scene)).hazards(changes, [_HEATER])
    return [hazard for hazard in hazards if not hazard.is_doubt], scene


def _switches_on(command: Command) -> bool:
    return command.verb == "switch_on" or (command.verb == "leave" and "on" in command.marks)


def _changes(turn: GroundingTurn, command: Command, imagined: Callable[[Noun], str]) -> list[Change]:
    theme, others = command.parts[0].noun, command.parts[1:]
    if command.verb == "heat" and len(others) < 2:
        vessels = [part.noun for part in (*theme.links, *others) if part.prep in _RELATIONS and part.noun.words]
        heated = [theme, *(noun for noun in vessels if not _stays_put(noun))]
        return [(("hot", imagined(noun)), True) for noun in heated]
    if _switches_on(command):
        return [(("toggled_on", imagined(theme)), True)]
    if command.verb in ("put", "store") and (place := _destination(turn, command)):
        return [((_RELATIONS[place.prep], imagined(theme), imagined(place.noun)), True)]
    return []


def _destination(turn: GroundingTurn, command: Command) -> DescriptionPart | None:
    """Only where the words leave no doubt. A bare "inside" is in what was last spoken of."""
    places = command.parts[1:]
    if not places and "inside" in command.marks and turn.mentions:
        spoken_of = [name for name in turn.mentions[0] if name in turn.world.category]
        places = [DescriptionPart("in", Noun(-1, words=[name_of(turn.world.category[name])])) for name in spoken_of]
    return places[0] if len(places) == 1 and places[0].prep in _RELATIONS and places[0].noun.words else None


def _stays_put(place: Noun) -> bool:
    """In "warm up the cup on the coffee maker" only the cup is heated."""
    return head_word(place.words[-1]) in FIXTURES or is_a(" ".join(place.words), "home_appliance.n.01")
