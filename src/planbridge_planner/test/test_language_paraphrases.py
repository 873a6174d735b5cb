"""Plays the files of language_cases/.

`@ name` picks a home. A case is `text = outcome`, with `//` between turns. The outcome is `ask`, `decline`, `stop`,
`say WORDS`, `tower HEIGHT`, `nothing`, or every fact that is to change, with `>` between those that have an order.
A fact names a thing by the start of its name, and may leave its last thing open. Each task must have a plan.
"""

import math
import re
from functools import cache
from pathlib import Path

import pytest

from planbridge_planner.language.understand import understand
from planbridge_planner.planning.plan import plan
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.preview import problem_in
from planbridge_planner.skills.recognise import recognise
from planbridge_planner.task.grounding.conversation import Conversation
from planbridge_planner.task.grounding.meaning import Answer, Refusal, Situation, Stop, Task
from planbridge_planner.usual_robot import usual_skills
from planbridge_scene.bddl import read_bddl
from planbridge_scene.goals import And, Atom, Not, Or

CASES = Path(__file__).with_name("language_cases")
SKILLS = recognise(usual_skills())


def cases():
    for file in sorted(CASES.glob("*.txt")):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith("@"):
                home = line[1:].strip()
            elif line and not line.startswith("#"):
                yield pytest.param(home, *line.split(" = "), id=f"{file.stem}-{number}")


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


def planned(meaning, scene):
    try:
        if isinstance(meaning, Task):
            problem = problem_in(scene, SKILLS, Budget(math.inf))
            problem.untouched = meaning.untouched
            with problem.budget:
                plan([stage.goal for stage in meaning.stages], problem)
    except NoPlanError as error:
        return Refusal(str(error))
    return meaning


def play(home, text):
    """The last meaning, and each fact that ends up changed with the number of the stage that changed it."""
    start, conversation, stage_of = home_scene(home), Conversation(), {}
    scene = start.copy()
    for turn in text.split(" // "):
        held = tuple(fact[1] for fact in scene.facts if fact[0] == "grasped")
        meaning, conversation = understand(turn, Situation(scene, held), conversation)
        conversation = Conversation.model_validate_json(conversation.model_dump_json())
        meaning = planned(meaning, scene)
        for stage in meaning.stages if isinstance(meaning, Task) else ():
            number = max(stage_of.values(), default=0) + 1
            for fact, true in literals(stage.goal):
                if true and moved_by(fact):
                    scene.facts -= {f for f in scene.facts if moved_by(f) == moved_by(fact) or f[0] == "grasped"}
                (scene.facts.add if true else scene.facts.discard)(fact)
                (scene.denied.discard if true else scene.denied.add)(fact)
                stage_of.setdefault(fact, number)
    changes = {fact: stage_of[fact] for fact in scene.facts - start.facts}
    changes |= {("not", *fact): stage_of[fact] for fact in start.facts - scene.facts if not moved_by(fact)}
    acted = any(fact[0] != "visited" for fact in changes)
    return meaning, {fact: stage for fact, stage in changes.items() if not (acted and fact[0] == "visited")}


@pytest.mark.parametrize(("home", "text", "outcome"), list(cases()))
def test_a_paraphrase_has_its_outcome(home, text, outcome):
    meaning, changes = play(home, text)
    kind, _, detail = outcome.partition(" ")
    if kind in ("ask", "decline", "stop", "say"):
        assert not isinstance(meaning, Task), meaning
        assert isinstance(meaning, Stop) == (kind == "stop"), meaning
        assert kind != "ask" or re.search("[?？]", meaning.text), meaning
        assert detail in meaning.text
        assert kind != "say" or isinstance(meaning, Answer) or detail in text
        return
    assert isinstance(meaning, Task), meaning
    if kind == "tower":
        uppers, lowers = ({fact[side] for fact in changes if fact[2] != "table_1"} for side in (1, 2))
        assert (len(uppers), len(lowers), len(uppers | lowers)) == (int(detail) - 1, int(detail) - 1, int(detail))
        return
    reached = 0
    for group in outcome.split(" > ") if kind != "nothing" else ():
        stages = []
        for wanted in map(str.split, group.split(", ")):
            fitting = [f for f in changes if len(f) >= len(wanted) and all(map(str.startswith, f, wanted))]
            assert fitting, (wanted, [stage.label for stage in meaning.stages])
            stages.append(changes.pop(fitting[0]))
        assert min(stages) > reached
        reached = max(stages)
    assert not changes
