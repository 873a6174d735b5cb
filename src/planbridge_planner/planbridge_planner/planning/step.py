"""One use of a skill, and what it does to the world. Every plan is run through `simulate` before it is sent."""

from __future__ import annotations

from dataclasses import dataclass

from planbridge_planner.planning.hazards import HarmError
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.planning.world import PlanningState, placed
from planbridge_planner.skills.effects import Literal, outcomes
from planbridge_planner.skills.operator import CUSTOM, PLACINGS, SWITCHINGS, Operator
from planbridge_protocol.action_strings import write_action
from planbridge_scene.goals import Goal
from planbridge_scene.grounding import UnknownThingError
from planbridge_scene.hazards.judge import Hazard
from planbridge_scene.scene import SUPPORTS

_ALWAYS_REPORTED = (*SUPPORTS, "nextto", "under", "has", "grasped", "visited", "handempty")


@dataclass(frozen=True)
class Step:
    """An operator with `names` for its variables. A door that is opened `in_passing` is to be shut again."""

    operator: Operator
    names: tuple[str, ...]
    in_passing: bool = False

    @property
    def action(self) -> str:
        """The step as the protocol writes it."""
        bound = dict(zip(self.operator.variables, self.names, strict=True))
        return write_action(
            self.operator.skill, {name: bound.get(str(value), value) for name, value in self.operator.arguments}
        )

    @property
    def key(self) -> tuple[str, ...]:
        """Identifies the step from one plan to the next, for counting its failures and avoiding it."""
        return (self.operator.skill.name, self.operator.role, *self.names)

    def leaves_doubt(self, world: PlanningState) -> bool:
        """Whether only the robot's report could tell that this has been done, since no scene speaks of its effects."""
        if self.operator.role != CUSTOM or self.operator.effects is None:
            return False
        facts, scene = [fact for fact, _ in self.results(world)], world.scene
        return not any(fact[0] in _ALWAYS_REPORTED or fact in scene.facts or fact in scene.denied for fact in facts)

    def hazards(self, world: PlanningState) -> list[Hazard]:
        """What the rules say against taking this step in a world: refusals first, then doubts."""
        if self.operator.role in ("navigate", "look_at"):
            return []
        return world.judge.hazards(self.results(world), self.names)

    def ground(self, formula: Goal, world: PlanningState) -> Goal:
        """Bind a formula of the operator to this step's things. Raises StuckError if it names an unknown one."""
        try:
            return world.grounding.ground(formula, dict(zip(self.operator.variables, self.names, strict=True)))
        except UnknownThingError as error:
            raise StuckError("missing", thing=error.name) from None

    def results(self, world: PlanningState) -> list[Literal]:
        """What the step makes true or false."""
        role = self.operator.role
        if self.operator.effects is not None:
            return list(outcomes(self.ground(self.operator.effects, world), world.holds))
        if role in SWITCHINGS:
            return [((SWITCHINGS[role][0], *self.names), SWITCHINGS[role][1])]
        if role in PLACINGS or role == "push":
            return [((PLACINGS.get(role, "nextto"), *(self.names[::-1] if role == "give" else self.names)), True)]
        if role == "look_at":
            return [(("unexplored", *self.names), False)]
        return [(("grasped" if role == "pick" else "visited", *self.names), True)]


def simulate(step: Step, world: PlanningState, hands: int) -> None:
    """Carry a step out in the world, or raise StuckError if a robot could not."""
    operator = step.operator
    possible = (
        (not operator.needs_free_hand or len(world.held) < hands or (operator.fetches and step.names[0] in world.held))
        and (operator.preconditions is None or world.holds(step.ground(operator.preconditions, world)))
        and (operator.role in ("navigate", CUSTOM) or _is_feasible(step, world))
    )
    if not possible:
        raise StuckError("conflict", fact=step.action)
    for fact, true in step.results(world):
        if true and (pair := placed(fact)) and (pair[0] == pair[1] or world.carries(*pair)):
            raise StuckError("conflict", fact=f"({' '.join(fact)})")
        world.apply(fact, true)
    if operator.fetches:
        world.move_robot(None)
    if step.in_passing:
        world.write(world.owed, step.names[0], None)


def simulate_safely(step: Step, world: PlanningState, hands: int) -> None:
    """As `simulate`, but raises HarmError for a step that the hazard rules refuse."""
    if (hazards := step.hazards(world)) and not hazards[0].is_doubt:
        raise HarmError(hazards[0])
    simulate(step, world, hands)


def _is_feasible(step: Step, world: PlanningState) -> bool:
    role, thing = step.operator.role, step.names[0]
    if not all(name in world.scene.things for name in step.names):
        return False
    if any(world.is_shut(door) for name in step.names for door in world.enclosures(name)):
        return False
    if role == "pick" or role == "push" or step.operator.fetches:
        if world.is_fixed(thing) or (thing in world.held and not step.operator.fetches) or not world.in_reach(thing):
            return False
    elif role in PLACINGS and thing not in world.held:
        return False
    if role not in PLACINGS and role != "push":
        return world.in_reach(thing)
    target = step.names[1]
    if target == thing or world.carries(thing, target) or world.spot(target) in world.held:
        return False
    return (step.operator.fetches or world.in_reach(target)) and not (role == "place_inside" and world.is_shut(target))
