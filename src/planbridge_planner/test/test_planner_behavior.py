"""The independent checker plays BEHAVIOR's activities against the planner's own process."""

import asyncio
import json
import sys

import pytest
from planner_client import in_a_loop
from planner_process import planner_process

pytestmark = pytest.mark.ci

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
}


async def check(shared, tmp_path, cases, *options):
    async with planner_process("--data-dir", tmp_path) as planner:
        command = [shared / "check/drive_planner.py", shared / "data" / cases, "--url", planner.url, *options]
        checker = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=asyncio.subprocess.PIPE)
        output = (await checker.communicate())[0].decode()
    assert checker.returncode == 0 and " 0 acted wrongly" in output, output


@pytest.mark.parametrize("slip", ["0", "0.2"])
@in_a_loop
async def test_every_activity_is_done(shared, tmp_path, slip):
    await check(shared, tmp_path, "behavior/cases.jsonl", "--slip", slip)


@in_a_loop
async def test_every_activity_is_done_with_skills_in_other_words(shared, tmp_path):
    skills = {
        role: {"name": name, "description": text, "parameters": {p: {"role": r, "description": d} for p, r, d in takes}}
        for role, (name, text, takes) in OTHER_WORDS.items()
    }
    (tmp_path / "skills.json").write_text(json.dumps(skills))
    await check(shared, tmp_path, "behavior/cases.jsonl", "--skills", tmp_path / "skills.json")


@in_a_loop
async def test_the_first_instructions_are_done(shared, tmp_path):
    await check(shared, tmp_path, "instructions/cases.jsonl", "--limit", "6")
