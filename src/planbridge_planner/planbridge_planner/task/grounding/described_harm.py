"""The hazard rules, applied to things as the words describe them. A person may know more than the scene shows."""

from __future__ import annotations

from planbridge_planner.planning.hazards import rules
from planbridge_planner.planning.kinds import FIXTURES, head_word
from planbridge_planner.task.descriptions import Command, Noun
from planbridge_planner.task.grounding.turn import Turn
from planbridge_planner.words import phrases
from planbridge_scene.hazards.judge import Change, Hazard, Judge
from planbridge_scene.hazards.layout import SceneLayout
from planbridge_scene.scene import Scene

_RELATIONS = {"in": "inside", "into": "inside", "on": "ontop", "onto": "ontop"}
_HEATER = "microwave"


def refuse_described_harm(turn: Turn, command: Command, *, is_grounded: bool) -> None:
    """Raises CannotError for "put the metal bowl in the microwave", whatever bowls the scene has.

    What is grounded gets a plan, which is judged. Then only the harm that lies in the adjectives is refused here.
    """
    refusals, scene = _refusals(command, with_adjectives=True)
    if refusals and is_grounded:
        judged_later = {hazard.rule for hazard in _refusals(command, with_adjectives=False)[0]}
        refusals = [hazard for hazard in refusals if hazard.rule not in judged_later]
    if refusals:
        danger = refusals[0].worded(turn.language, lambda name: phrases.name(name, scene, turn.language))
        raise turn.refuse("no_plan", reason=danger)


def _refusals(command: Command, *, with_adjectives: bool) -> tuple[list[Hazard], Scene]:
    """Of one thing that is put somewhere, or heated as it is or in something."""
    scene = Scene({_HEATER: _HEATER})

    def imagined(noun: Noun) -> str:
        name = "_".join([*noun.qualities, *noun.words] if with_adjectives else noun.words[-1:]).replace(" ", "_")
        scene.things[name] = name
        return name

    names_things = command.parts and all(part.noun.words for part in command.parts)
    if command.negated or not names_things or command.parts[0].prep:
        return [], scene
    theme, others = command.parts[0].noun, command.parts[1:]
    changes: list[Change] = []
    if command.verb == "heat" and len(others) < 2:
        vessels = [part.noun for part in (*theme.links, *others) if _RELATIONS.get(part.prep) and part.noun.words]
        heated = [theme, *(noun for noun in vessels if head_word(noun.words[-1]) not in FIXTURES)]
        changes = [(("hot", imagined(noun)), True) for noun in heated]
    elif command.verb in ("put", "store") and len(others) == 1 and others[0].prep in _RELATIONS:
        changes = [((_RELATIONS[others[0].prep], imagined(theme), imagined(others[0].noun)), True)]
    hazards = Judge(rules(), SceneLayout(scene)).hazards(changes, [_HEATER])
    return [hazard for hazard in hazards if not hazard.is_doubt], scene
