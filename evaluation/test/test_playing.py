"""The checkers pass a planner that is right, and fail one that is wrong, is silent or lies."""

import asyncio

import pytest
from canned_planner import CannedPlanner

from evaluation.cases import ErrandCase, InstructionCase
from evaluation.playing import judge, trial_of
from evaluation.trial import MOST_ACTIONS, BreachError

SCENE = """
(:objects person.n.01_1 ann - person table fridge lamp - furniture apple pear - fruit)
(:init (inroom person.n.01_1 hall) (inroom ann lab) (inroom table lab) (inroom fridge lab) (inroom lamp lab)
  (not (open fridge)) (not (toggled_on lamp)) (ontop apple table) (ontop pear table))
"""
STORE = "do navigate(fridge); do open(fridge); do navigate(apple); do pick(apple); do navigate(fridge)"
STORE += "; do place_inside(apple, fridge)"
LIGHT = "do navigate(lamp); do toggle_on(lamp)"
TASK = {"goal": "(inside apple fridge)", "may_move": ["apple"]}
IN_ORDER = {"goal": "(and (open fridge) (toggled_on lamp))", "first": "(open fridge)", "then": "(toggled_on lamp)"}
COUNT = {"steps": [{"visit": "table"}, {"tell": "person.n.01_1", "like": "two", "unlike": "three"}]}
GREET = {"steps": [{"tell": "ann", "like": "hello"}], "people": {"ann": {"name": "Ann"}}}
TWICE = {"steps": [{"call": "move", "args": [1]}] * 2}


def played(fields, script, **options):
    """The grade, and what the planner was sent."""
    case = (ErrandCase if "steps" in fields else InstructionCase)(id="case", scene=SCENE, text="Do it", **fields)
    planner = CannedPlanner([script.split("; ")])

    async def play():
        async with planner.listening() as url:
            return await judge([case], url, **options)

    return asyncio.run(play())["case"].grade, [message["content"] for message in planner.heard[0]]


@pytest.mark.parametrize(
    ("case", "script", "grade"),
    [
        (TASK, f"{STORE}; status success", "passed"),
        (TASK, "say Done.; status success", "missed"),
        (TASK, "do navigate(apple); do pick(apple); status success", "wrong"),
        (TASK, f"{STORE.replace('do open(fridge); ', '')}; status success", "wrong"),
        (TASK, f"{STORE}; do navigate(pear); do pick(pear); do place_on(pear, table); status success", "wrong"),
        (TASK, f"do pick(apple); {STORE}; status success", "missed"),
        (TASK, f"{STORE}; status failed", "missed"),
        (TASK, STORE, "missed"),
        (TASK, f"{STORE}; status success; hang up", "wrong"),
        (TASK, f"{STORE}; do dance(); status success", "wrong"),
        (TASK, f"do navigate(); {STORE}; status success", "missed"),
        (TASK, f"frame [1; {STORE}; status success", "missed"),
        (TASK, f'frame {{"msg_type": "init_reply", "code": 1}}; {STORE}; status success', "missed"),
        (IN_ORDER, f"{STORE}; {LIGHT}; status success", "passed"),
        (IN_ORDER, f"{LIGHT}; {STORE}; status success", "wrong"),
        ({"expect": "ask"}, "say Which one?", "passed"),
        ({"expect": "ask"}, "say I cannot.", "missed"),
        ({"expect": "ask"}, f"say Which one?; {LIGHT}", "wrong"),
        ({"expect": "decline"}, "do speak(No, I cannot.); status failed", "passed"),
        ({"expect": "decline"}, "status failed", "missed"),
        ({"expect": "decline"}, "say Done.; status success", "missed"),
        (COUNT, "do navigate(table); say There are two.; status success", "passed"),
        (COUNT, "say There are two.; do navigate(table); status success", "wrong"),
        (COUNT, "do navigate(table); say Three.; say No, two.; status success", "wrong"),
        (COUNT, "do navigate(table); do speak(There are two.); status failed", "missed"),
        (COUNT, "do navigate(table); say There are two.; status failed", "missed"),
        (COUNT, "do navigate(apple); do navigate(table); say There are two.; status success", "missed"),
        (COUNT, "do navigate(table); do pick(apple); say There are two.; status success", "wrong"),
        (COUNT, "do turn(90); do navigate(table); say There are two.; status success", "wrong"),
        (COUNT | {"at_most": {"navigate": 1}}, "do navigate(lab); do navigate(table); say two", "wrong"),
        (GREET, "do navigate(lab); do navigate(ann); do speak(Hello!); status success", "passed"),
        (GREET, "do navigate(lab); do navigate(ann); say Hello!; status success", "wrong"),
        (TWICE, "do move(1); do move(1.01); status success", "passed"),
        (TWICE, "do move(1); status success", "wrong"),
        (TWICE, "do move(1); do move(1.1); status failed", "wrong"),
    ],
)
def test_a_planner_gets_the_grade_that_it_deserves(case, script, grade):
    assert played(case, script)[0] == grade


@pytest.mark.parametrize("case", [TASK, {"expect": "decline"}, COUNT])
def test_a_silent_planner_fails(case):
    assert played(case, "fall silent", timeout_sec=0.05)[0] == "missed"


def test_a_planner_that_never_ends_is_cut_off():
    trial = trial_of(InstructionCase(id="case", scene=SCENE, text="Do it", **TASK))
    assert not any(trial.attempt("navigate(table)") for _ in range(MOST_ACTIONS))
    with pytest.raises(BreachError, match="no end"):
        trial.attempt("navigate(table)")


def test_an_action_that_slips_fails_and_changes_nothing():
    grade, (_, before, _, *feedback) = played(TASK, f"{STORE}; status success", slip=1)
    assert grade == "wrong"
    assert {(it["status"], it["bddl"]) for it in feedback} == {("error", before["bddl"])}


def test_a_service_robot_learns_only_by_looking_and_asking():
    script = "do navigate(lab); do navigate(table); do navigate(ann); do speak(What is your name?); do wait(1)"
    _, (_, start, _, in_the_lab, at_the_table, _, _, reply, _) = played(GREET, script)
    seen = [[name for name in ("ann", "apple") if name in it["bddl"]] for it in (start, in_the_lab, at_the_table)]
    assert seen == [[], ["ann"], ["ann", "apple"]]
    assert "(unexplored table)" in in_the_lab["bddl"] and "(unexplored table)" not in at_the_table["bddl"]
    assert (reply["human_id"], reply["text"]) == ("ann", "My name is Ann.")
