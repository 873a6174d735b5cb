"""Our checkers and the outside ones show a planner the same world, and give it the same grade.

Both are played what our planner did in a case, and versions of that which are spoiled at random.
"""

import os
import random
from collections import Counter
from functools import partial

import pytest
from benchmarks.scores import OWN, PUBLIC, file_of
from canned_planner import CannedPlanner
from outside_checkers import judge_outside
from planner_client import in_a_loop
from planner_process import planner_process

from evaluation.bddl import read_scene
from evaluation.cases import read_cases
from evaluation.playing import judge, play, trial_of

CASES_PER_SET = int(os.environ.get("CASES_PER_SET", "5"))
SPOILED_PER_CASE = 4
REMARKS = ("Which one?", "There are three.", "None.", "Yes.", "No.", "What is your name?", "Can I help?")


async def script_of(case, url, slip):
    trial, script = trial_of(case, slip=slip), []

    def recording(word, method):
        return lambda text: script.append(f"{word} {text}") or method(text)

    trial.attempt, trial.hear = recording("do", trial.attempt), recording("say", trial.hear)
    await play(trial, url)
    return [*script, *([f"status {trial.status}"] if trial.status else [])]


def spoiled(script, case, dice):
    trial = trial_of(case)
    names = [name for name in trial.world.kinds if name in " ".join(script)] * 5 + list(trial.world.kinds)

    def any_action():
        skill = dice.choice(list(trial.skills.values()))
        choices = {"number": ("1", "90", "far"), "text": REMARKS}
        return f"do {skill.name}({', '.join(dice.choice(choices.get(it.role, names)) for it in skill.slots.values())})"

    at, name = dice.randrange(len(script) + 1), dice.choice(names)
    before, after = script[:at], script[at:]
    return dice.choice(
        [
            before + after[1:],
            after[:-1] + before + after[-1:],
            before + before[-1:] + after,
            [*before, "status success"],
            [*script, "status failed"],
            [*before, "hang up"],
            [*before, f"say {dice.choice(REMARKS)}", *after],
            [line for line in script if not line.startswith(("say", "do speak"))],
            [line.replace(name, dice.choice(names)) for line in script],
            [*before, f"do navigate({name})", f"do pick({name})", *after],
            [*before, *(any_action() for _ in range(8)), *after],
        ]
    )


def gist(message):
    """Without ids, times, wording and the order of facts."""
    content = message["content"]
    scene = read_scene(content["bddl"]) if "bddl" in content else None
    return scene, *map(content.get, ("agent_state", "graph", "status", "text", "human_id"))


@pytest.mark.ci
@pytest.mark.timeout(3000)
@partial(in_a_loop, timeout_sec=3000)
async def test_the_checkers_agree_on_right_and_on_spoiled_plans(shared, tmp_path):
    grades = Counter()
    async with planner_process("--data-dir", tmp_path) as planner:
        for row in OWN + PUBLIC:
            name, _, slip = row.partition(" --slip ")
            dice, cases, scripts = random.Random(row), [], []
            whole_set = read_cases(file_of(name, shared))
            for case in dice.sample(whole_set, min(CASES_PER_SET, len(whole_set))):
                script = await script_of(case, planner.url, float(slip or 0))
                scripts += [script, *(spoiled(script, case, dice) for _ in range(SPOILED_PER_CASE))]
                cases += [case, *(case.model_copy(update={"id": f"{case.id}/{n}"}) for n in range(SPOILED_PER_CASE))]
            canned = CannedPlanner(scripts * 2)
            async with canned.listening() as url:
                ours = await judge(cases, url, slip=float(slip or 0))
                theirs = await judge_outside(shared, tmp_path, cases, url, *(["--slip", slip] if slip else []))
            for number, (case, script) in enumerate(zip(cases, scripts, strict=True)):
                assert ours[case.id].grade == theirs[case.id].grade, (case.id, script, ours[case.id], theirs[case.id])
                shown = [list(map(gist, heard)) for heard in canned.heard[number :: len(cases)]]
                assert shown[0] == shown[1], (case.id, script)
            grades.update(judgement.grade for judgement in ours.values())
    print(grades)
    assert min(grades[grade] for grade in ("passed", "missed", "wrong")) > grades.total() / 10
