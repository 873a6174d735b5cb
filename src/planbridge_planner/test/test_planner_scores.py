"""The independent checker plays each set of cases against the planner's own process."""

import asyncio
import json
import sys

import pytest
from planner_client import in_a_loop
from planner_process import planner_process

# Each role's name, description, and parameters as (name, role, description).
OTHER_WORDS = {
    "navigate": ("goto", "Drives the base to something", [("destination", "thing", "")]),
    "pick": ("grasp_object", "Takes an item into the gripper", [("item", "thing", "")]),
    "place_on": ("put", "", [("target", "target", ""), ("item", "thing", "")]),
    "place_inside": ("stow", "Lets go of what is carried within a receptacle", [("receptacle", "target", "")]),
    "place_next_to": ("skill_7", "Set the item down beside another", [("a", "target", "Where"), ("b", "thing", "")]),
    "place_under": ("tuckBelow", "", [("what", "thing", ""), ("furniture", "target", "")]),
    "open": ("pull_open", "Needs a free hand", [("door", "thing", "")]),
    "close": ("shut", "Needs a free hand", [("door", "thing", "")]),
    "toggle_on": ("activate", "", [("appliance", "thing", "")]),
    "toggle_off": ("power_down", "", [("appliance", "thing", "")]),
    "give": ("hand_over", "", [("recipient", "target", ""), ("item", "thing", "")]),
    "wash": ("rinse_item", "", [("item", "thing", "")]),
    "heat": ("warm_up", "Warms what is held", [("food", "thing", "")]),
}


async def check(shared, tmp_path, cases, *options, passed=1.0, wrong=0.0):
    async with planner_process("--data-dir", tmp_path) as planner:
        command = [shared / "check/drive_planner.py", shared / "data" / cases / "cases.jsonl", "--url", planner.url]
        command += ["--at-least", str(passed), "--wrong-at-most", str(wrong), *options]
        checker = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=asyncio.subprocess.PIPE)
        output = (await checker.communicate())[0].decode()
    assert checker.returncode == 0, output if passed == 1 else output.splitlines()[-1]


@in_a_loop
async def test_the_first_instructions_are_done(shared, tmp_path):
    await check(shared, tmp_path, "instructions", "--limit", "6")


@pytest.mark.ci
@pytest.mark.parametrize("slip", ["0", "0.2"])
@pytest.mark.parametrize("cases", ["instructions", "behavior"])
@in_a_loop
async def test_every_case_is_done(shared, tmp_path, cases, slip):
    await check(shared, tmp_path, cases, "--slip", slip)


@pytest.mark.ci
@pytest.mark.parametrize("cases", ["instructions", "behavior"])
@in_a_loop
async def test_every_case_is_done_with_skills_in_other_words(shared, tmp_path, cases):
    skills = {
        role: {"name": name, "description": text, "parameters": {p: {"role": r, "description": d} for p, r, d in takes}}
        for role, (name, text, takes) in OTHER_WORDS.items()
    }
    (tmp_path / "skills.json").write_text(json.dumps(skills))
    await check(shared, tmp_path, cases, "--skills", tmp_path / "skills.json")


@pytest.mark.ci
@pytest.mark.parametrize(
    ("cases", "passed", "wrong"), [("alfred", 0.75, 0.1), ("huric", 0.85, 0.03), ("saycan", 0.9, 0.03)]
)
@in_a_loop
async def test_what_people_wrote_is_mostly_done_and_seldom_done_wrongly(shared, tmp_path, cases, passed, wrong):
    await check(shared, tmp_path, cases, passed=passed, wrong=wrong)
