"""Reads and plays the files of language_cases/."""

from functools import cache
from pathlib import Path

import pytest

from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.usual_robot import usual_skills
from planbridge_protocol.messages import AgentState
from planbridge_scene.bddl import read_bddl
from planbridge_scene.goals import And, Atom, Not, Or, read_goal

CASES = Path(__file__).parents[1] / "language_cases"


def cases():
    for file in sorted(CASES.glob("*.txt")):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith("@"):
                home = line[1:].strip()
            elif line and not line.startswith("#"):
                marks = [pytest.mark.ci] if file.stem in ("home_control", "care_home") else []
                yield pytest.param(home, *line.split(" = "), id=f"{file.stem}-{number}", marks=marks)


@cache
def home_scene(home):
    return read_bddl((CASES / f"{home}.bddl").read_text())


def literals(goal):
    """One way to meet a goal."""
    if isinstance(goal, Atom | Not):
        return [(goal.fact, True)] if isinstance(goal, Atom) else [(goal.part.fact, False)]
    count = len(goal.parts) if isinstance(goal, And) else 1 if isinstance(goal, Or) else goal.count
    return [literal for part in goal.parts[:count] for literal in literals(part)]


def moved_by(fact):
    if fact[0] in ("ontop", "inside", "nextto", "under", "grasped", "has"):
        return fact[2] if fact[0] == "has" else fact[1]
    return None


def play(home, text, skills=None):
    """The last preview, and each fact that ends up changed with the number of the stage that changed it."""
    start, stage_of = home_scene(home), {}
    scene, robot = start.copy(), ImaginedRobot(start, skills or usual_skills())
    for turn in text.split(" // "):
        robot.scene = scene.copy()
        robot.agent = AgentState(grasp=[fact[1] for fact in scene.facts if fact[0] == "grasped"])
        result = robot.preview(turn, "me" if "me" in start.things else None)
        for goal in result.goals if result.status == "planned" else ():
            number = max(stage_of.values(), default=0) + 1
            for fact, true in literals(read_goal(goal)):
                if true and moved_by(fact):
                    scene.facts -= {f for f in scene.facts if moved_by(f) == moved_by(fact) or f[0] == "grasped"}
                (scene.facts.add if true else scene.facts.discard)(fact)
                (scene.denied.discard if true else scene.denied.add)(fact)
                stage_of.setdefault(fact, number)
    changes = {fact: stage_of[fact] for fact in scene.facts - start.facts}
    changes |= {("not", *fact): stage_of[fact] for fact in start.facts - scene.facts if not moved_by(fact)}
    acted = any(fact[0] != "visited" for fact in changes)
    return result, {fact: stage for fact, stage in changes.items() if not (acted and fact[0] == "visited")}


def stages_for(text, home="cottage", preference="", human_id=None):
    result = ImaginedRobot(home_scene(home), usual_skills(), preference).preview(text, human_id)
    assert result.status == "planned", result
    named = ({word for fact, _ in literals(read_goal(goal)) for word in fact[1:]} for goal in result.goals)
    return [" ".join(sorted(names)) for names in named]
