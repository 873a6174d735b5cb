"""Plays the files of language_cases/.

`@ name` picks a home. A case is `text = outcome`, with `//` between turns. The outcome is `ask`, `decline`, `stop`,
`say WORDS`, `tower HEIGHT`, `nothing`, or every fact that is to change, with `>` between those that have an order.
A fact names a thing by the start of its name, and may leave its last thing open. Each task must have a plan.
With `do` the robot is a base without an arm, and each of its actions in turn must begin with a pattern.
"""

import re
from functools import cache
from pathlib import Path

import pytest

from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.usual_robot import usual_skills
from planbridge_planner.words.lexicon import LANGUAGES
from planbridge_planner.words.phrases import say
from planbridge_protocol.messages import AgentState, Function
from planbridge_scene.bddl import read_bddl
from planbridge_scene.goals import And, Atom, Not, Or, read_goal

CASES = Path(__file__).with_name("language_cases")
BASE = {
    "navigate": {"target": "string"},
    "speak": {"text": "string"},
    "follow": {"person": "string"},
    "guide": {"person": "string", "target": "string"},
    "take_picture": {"target": "string"},
    "wait": {"seconds": "number"},
    "move": {"metres": "number"},
    "turn": {"degrees": "number"},
    "dock": {},
    "undock": {},
}
STOPPING = [say("stopping", language) for language in LANGUAGES]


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


def base_skills():
    return [
        Function(name=name, parameters={"properties": {word: {"type": kind} for word, kind in parameters.items()}})
        for name, parameters in BASE.items()
    ]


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


@pytest.mark.parametrize(("home", "text", "outcome"), list(cases()))
def test_a_paraphrase_has_its_outcome(home, text, outcome):
    kind, _, detail = outcome.partition(" ")
    result, changes = play(home, text, base_skills() if kind == "do" else None)
    if kind == "do":
        done = [" ".join(re.findall(r"[^(),\s]+", action)) for _, actions in result.steps for action in actions]
        assert re.fullmatch(".*\n".join(detail.split(" > ")) + ".*", "\n".join(done)), (done, result.message)
        return
    if kind in ("ask", "decline", "stop", "say"):
        assert result.status != "planned" and not any(actions for _, actions in result.steps), result
        assert (result.message in STOPPING) == (kind == "stop"), result
        assert kind != "ask" or re.search("[?？]", result.message), result
        assert detail in result.message
        assert kind != "say" or result.status == "answer" or detail in text
        return
    assert result.status == "planned" or (kind == "nothing" and result.status == "answer"), result
    if kind == "tower":
        uppers, lowers = ({fact[side] for fact in changes if fact[2] != "table_1"} for side in (1, 2))
        assert (len(uppers), len(lowers), len(uppers | lowers)) == (int(detail) - 1, int(detail) - 1, int(detail))
        return
    reached = 0
    for group in outcome.split(" > ") if kind != "nothing" else ():
        stages = []
        for wanted in map(str.split, group.split(", ")):
            fitting = [f for f in changes if len(f) >= len(wanted) and all(map(str.startswith, f, wanted))]
            assert fitting, (wanted, result.goals)
            stages.append(changes.pop(fitting[0]))
        assert min(stages) > reached
        reached = max(stages)
    assert not changes
