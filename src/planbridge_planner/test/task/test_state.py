"""What a conversation leaves behind, and for how long."""

import time

import pytest
from planner_client import in_a_loop, served
from planner_home import KITCHEN, Home

MUGS = KITCHEN.replace("(:objects", "(:objects mug_1 mug_2 - mug").replace(
    "(:init", "(:init (ontop mug_1 table_1) (ontop mug_2 sofa_1)"
)


@pytest.mark.parametrize(("silence_sec", "asks"), [(60, False), (3600, True)])
@in_a_loop
async def test_the_mug_is_the_one_last_spoken_of_until_a_long_silence(tmp_path, monkeypatch, silence_sec, asks):
    async with served(tmp_path, Home(MUGS)) as robot:
        await robot.instruct("Go to the mug on the sofa")
        await robot.instruct("Go to the lamp")
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + silence_sec)
        await robot.instruct("Put the mug in the cabinet")
    assert robot.said[-1].startswith("Which") == asks
    assert ("place_inside(mug_2, cabinet_1)" in robot.home.done) != asks
