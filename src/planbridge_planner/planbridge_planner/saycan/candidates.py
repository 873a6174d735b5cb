"""Every step that a scene and the skills allow, and what the scene alone says against each."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import permutations
from math import perm

from planbridge_planner.planning import kinds
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.step import Step, simulate
from planbridge_planner.planning.stuck import NoPlanError, StuckError
from planbridge_planner.skills.operator import PLACINGS, SWITCHINGS
from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import name_of

MAX_CANDIDATES = 10_000
_MOVING = (*PLACINGS, "pick", "push")


@dataclass(frozen=True)
class CandidateStep:
    """`label` has plain words for the things. `obstacle` is why the scene rules it out, if it does."""

    step: Step | None
    label: str
    obstacle: str = ""


DONE = CandidateStep(None, "done()")


def plain_names(scene: Scene) -> dict[str, str]:
    """Such as "red block", with a number where two are alike."""
    colours = {
        fact[1]: f"{fact[0]} " for fact in sorted(scene.facts) if len(fact) == 2 and fact[0] in lexicon().colours
    }
    names = {thing: f"{colours.get(thing, '')}{name_of(category)}" for thing, category in scene.things.items()}
    alike, numbers = Counter(names.values()), Counter[str]()
    for thing, name in sorted(names.items()):
        numbers[name] += 1
        names[thing] = f"{name} {numbers[name]}" if alike[name] > 1 else name
    return names


def candidates_in(problem: Problem) -> list[CandidateStep]:
    """Without `done()`. Raises NoPlanError if they are too many."""
    names = plain_names(problem.world.scene)
    things = sorted(names, key=names.__getitem__)
    operators = problem.repertoire.operators
    if sum(perm(len(things), len(operator.variables)) for operator in operators) > MAX_CANDIDATES:
        raise NoPlanError("too_many_steps", limit=f"{MAX_CANDIDATES:,}")
    found: dict[str, CandidateStep] = {}
    for operator in operators:
        for chosen in permutations(things, len(operator.variables)):
            if _makes_sense(step := Step(operator, chosen), problem):
                candidate = candidate_for(step, problem, names)
                if candidate.label not in found or (found[candidate.label].obstacle and not candidate.obstacle):
                    found[candidate.label] = candidate
    return list(found.values())


def candidate_for(step: Step, problem: Problem, names: dict[str, str]) -> CandidateStep:
    """A step with its text for the scorer, in the plain `names`, and what the scene says against it."""
    bound = {
        variable: names.get(name, name) for variable, name in zip(step.operator.variables, step.names, strict=True)
    }
    arguments = ", ".join(str(bound.get(str(value), value)) for _, value in step.operator.arguments)
    return CandidateStep(step, f"{step.operator.skill.name}({arguments})", _obstacle(step, problem, names))


def _makes_sense(step: Step, problem: Problem) -> bool:
    world, role = problem.world, step.operator.role
    if role in SWITCHINGS:
        state = SWITCHINGS[role][0]
        return (state, *step.names) in world.states or kinds.may_have(world.scene.things[step.names[0]], state)
    if role not in _MOVING:
        return True
    on_the_ground = not world.mobile and world.kind(step.names[-1]) in kinds.GROUND
    return not world.is_fixed(step.names[0]) and not on_the_ground


def _obstacle(step: Step, problem: Problem, names: dict[str, str]) -> str:
    world, role = problem.world, step.operator.role
    if role not in ("navigate", "look_at") and step.names[:1] and step.names[0] in problem.untouched:
        return f"{names[step.names[0]]} is to be left alone"
    if step.key in problem.avoided:
        return "it has been ruled out"
    covered = list(step.names[:1]) if role in _MOVING and world.kind(step.names[0]) not in kinds.CARRIERS else []
    covered += [name for name in step.names[1:] if role == "place_on" and world.kind(name) in kinds.STACKABLE]
    mark = world.mark()
    try:
        if (results := step.results(world)) and all(world.is_true(fact) == true for fact, true in results):
            return "that is so already"
        for thing in covered:
            for cover in world.contents.get(thing, ()):
                if world.support[cover][0] == "ontop":
                    return f"{names[thing]} is under {names[cover]}"
        if hazards := step.hazards(world):
            return hazards[0].worded(called=lambda name: names.get(name, name))
        simulate(step, world, problem.hands)
    except StuckError:
        return "its conditions do not hold"
    finally:
        world.rewind(mark)
    return ""
