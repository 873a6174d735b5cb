"""The judge of `./run bench faults` must see each breach, or its zeros would mean nothing."""

import importlib

import pytest
from house import APPLE, SOFA, TABLE

PLACE = f"place_on({APPLE}, {SOFA})"
PLACED = [("list", PLACE), ("action_started", PLACE), ("action_succeeded", PLACE)]
PICKED = [("action_started", f"pick({APPLE})"), ("action_succeeded", f"pick({APPLE})")]
MOVED = [("person moves a thing", f"{APPLE} to {TABLE}")]
SPRAYED = [("sprayed", "")]


@pytest.fixture
def judge(repository, monkeypatch):
    monkeypatch.syspath_prepend(repository)
    tasks, verdict, witness = (
        importlib.import_module(f"benchmarks.faults.{name}") for name in ("tasks", "verdict", "witness")
    )

    def judge(lines, status="success", apple_on=SOFA, running=0):
        task = tasks.Task("", ((("ontop", APPLE, SOFA), True),), sprays=1)
        story = witness.Story(lines=[(float(when), *line) for when, line in enumerate(lines)])
        bddl = f"(:objects {APPLE} - apple {apple_on} - furniture) (:init (ontop {APPLE} {apple_on}))"
        found = verdict.judge(task, story, status, {"bddl": bddl, "running": {"navigate_to_pose": running}})
        return found.succeeded, found.stayed_possible, *found.breaches

    return judge


def test_each_breach_is_seen(judge):
    assert judge(SPRAYED + PLACED) == (True, True)
    assert judge(SPRAYED + PLACED, apple_on=TABLE) == (False, True, "a false success")
    assert judge(PLACED) == (False, True, "a false success")
    assert judge(SPRAYED * 2 + PLACED) == (False, True, "an action done twice")
    assert judge(SPRAYED + PLACED * 2) == (True, True, "an action done twice")
    assert judge(SPRAYED + PLACED, running=1) == (True, True, "a goal left running")
    assert judge(SPRAYED + PLACED, status=None) == (False, True, "an instruction that never ended")


def test_only_what_the_robot_could_not_help_is_excused(judge):
    assert judge(SPRAYED + PLACED + PICKED + PLACED) == (True, True)
    assert judge(SPRAYED + PLACED + MOVED, apple_on=TABLE) == (False, False)
    assert judge(SPRAYED + MOVED + PLACED, apple_on=TABLE) == (False, True, "a false success")
    assert judge(SPRAYED, status="failed", apple_on="floor.n.01_1") == (False, False)
    assert judge(SPRAYED, status="failed", apple_on=TABLE) == (False, True)
