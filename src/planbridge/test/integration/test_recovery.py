"""What a restarted bridge knows of the one before it."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from house import APPLE, COUNTER, DRAWER, SPONGE, TABLE

from planbridge_scene.bddl import read_bddl
from planbridge_scene.graph import read_graph

RING = {
    "description": "Ring at a thing",
    "parameters": {"object": {"type": "thing"}},
    "topic": "speech",
    "type": "std_msgs/String",
    "effects": "(rung ?object)",
}
SKILLS = {"skills": {"custom": {"ring": RING}}}


@contextmanager
def saying(text):
    command = [sys.executable, "-m", "planbridge", "say", text]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as say:
        try:
            yield say
        finally:
            say.kill()


def scene_of(rig):
    return read_bddl(rig.planner.environment()["bddl"])


def memory_of(rig):
    return next((rig.folder / "planbridge").glob("scene.*.planbridge"), None)


@pytest.mark.ci
def test_after_a_crash_it_knows_what_no_look_would_tell_and_after_an_orderly_end_only_where_things_were(house):
    house.afresh(**SKILLS)
    house.sim.do("set_door", name=DRAWER, opening=1)
    house.wait_until(lambda: SPONGE in scene_of(house).things)
    house.sim.do("set_door", name=DRAWER, opening=0)
    # The mugs change places, so a bridge that numbers them anew would swap their names.
    house.sim.do("put", name="mug.n.04_1", on=COUNTER, at=[0.48, 2.35])
    house.wait_until(lambda: {("ontop", "mug.n.04_1", COUNTER)} <= scene_of(house).facts)
    house.sim.do("put", name="mug.n.04_2", on=TABLE, at=[6.44, 0.98])
    house.wait_until(lambda: {("ontop", "mug.n.04_2", TABLE)} <= scene_of(house).facts)
    house.planner.succeed("ring(apple)")
    before = scene_of(house)
    assert {("inside", SPONGE, DRAWER), ("rung", APPLE)} <= before.facts
    house.wait_until(lambda: "rung" in memory_of(house).read_text())
    house.crash_bridge()
    house.start_bridge(perception={"memory_days": 30}, **SKILLS)
    assert scene_of(house).facts == before.facts

    house.reconfigure(planner={"send_graph": True}, perception={"memory_days": 30}, **SKILLS)
    assert {("inside", SPONGE, DRAWER), ("remembered", SPONGE)} <= scene_of(house).facts
    assert SPONGE in read_graph(house.planner.environment()["graph"]).last_seen
    assert ("rung", APPLE) not in scene_of(house).facts


@pytest.mark.ci
def test_a_damaged_memory_is_left_out_with_a_warning(house):
    house.afresh()
    memory = house.wait_until(lambda: memory_of(house))
    house.crash_bridge()
    memory.write_text(memory.read_text()[:100])
    house.start_bridge()
    assert APPLE in scene_of(house).things
    assert "so the bridge starts without it" in house.log()


@pytest.mark.ci
def test_an_instruction_that_was_cancelled_before_a_restart_stays_cancelled(house):
    house.afresh()
    with saying("Go"):
        instruction_id = house.planner.expect("human_interact")["instruction_id"]
        house.reconfigure()
    house.planner.send("navigate(study)", instruction_id=instruction_id)
    assert house.planner.report() == ("interrupt", "the person has cancelled this instruction")
    assert not any(house.sim.truth()["received"].values())


@pytest.mark.ci
def test_say_ends_when_its_bridge_is_replaced(house):
    house.afresh()
    with saying("Go") as say:
        house.planner.expect("human_interact")
        house.crash_bridge()
        house.start_bridge()
        assert "the bridge " in say.communicate(timeout=120)[1]
    assert say.returncode == 2
