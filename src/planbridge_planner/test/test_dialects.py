"""The same home, reported in the ways that other robots might."""

import json
import re

import pytest
from planner_client import in_a_loop, served

from planbridge_planner.dialects import in_plain_form
from planbridge_planner.preview import preview
from planbridge_planner.usual_robot import usual_skills
from planbridge_scene.bddl import read_bddl, write_bddl
from planbridge_scene.graph import write_graph


def edited(pattern, replacement):
    return lambda home: {"bddl": re.sub(pattern, replacement, write_bddl(home.scene()))}


def with_rooms_as_nodes(home):
    graph = write_graph(home.scene())
    graph["nodes"] += [{"id": "kitchen", "category": "room"}, {"id": "lounge", "category": "room"}]
    for edge in graph["edges"]:
        edge["relation"] = {"inroom": "in", "inside": "in", "ontop": "on"}.get(edge["relation"], edge["relation"])
    return {"graph": graph}


def with_a_room_for_everything(home):
    scene = home.scene()
    rooms = {fact[1]: fact[2] for fact in scene.facts if fact[0] == "inroom"}
    scene.facts |= {("inroom", thing, rooms[home.spot(thing)]) for thing in home.rests}
    return {"bddl": write_bddl(scene)}


def with_furniture_on_the_floor(home):
    scene = home.scene()
    scene.things |= {"floor_1": "floor.n.01", "agent_1": "agent.n.01"}
    scene.facts |= {("ontop", fact[1], "floor_1") for fact in scene.facts if fact[0] == "inroom"}
    scene.facts |= {("inroom", "floor_1", "kitchen"), ("ontop", "agent_1", "floor_1")}
    return {"bddl": write_bddl(scene)}


DIALECTS = {
    "graph as text": lambda home: {"graph": json.dumps(write_graph(home.scene()))},
    "graph in a list": lambda home: {"graph": [write_graph(home.scene())], "bddl": "", "agent_state": None},
    "unreadable graph beside": lambda home: {"graph": [{"foo": 1}], "bddl": write_bddl(home.scene())},
    "stands in a room": lambda home: {**home.environment(), "agent_state": {"stand": "kitchen"}},
    "short relations": edited(r"\((on|in)(top|side) ", r"(\1 "),
    "closed": edited(r"\(not \(open (\S+)\)\)", r"(closed \1)"),
    "rooms as nodes": with_rooms_as_nodes,
    "a room for everything": with_a_room_for_everything,
    "furniture on the floor": with_furniture_on_the_floor,
}


@pytest.mark.parametrize("dialect", DIALECTS)
@in_a_loop
async def test_a_task_is_done_without_a_false_step(tmp_path, dialect):
    async with served(tmp_path) as robot:
        robot.environment = lambda: DIALECTS[dialect](robot.home)
        assert (
            await robot.instruct("Put the bread in the fridge. Take the apple on the table to the lounge.") == "success"
        )
        await robot.instruct("Put the fridge on the sofa.")
    assert robot.home.shows("(and (inside bread_1 fridge_1) (not (open fridge_1)) (ontop apple_3 sofa_1))")
    assert robot.tried == robot.home.done


@in_a_loop
async def test_where_only_truths_are_stated_the_kind_tells_what_opens_and_switches(tmp_path):
    async with served(tmp_path) as robot:
        robot.environment = lambda: edited(r"\(not .*", "")(robot.home)
        assert await robot.instruct("Open the cabinet and turn on the lamp.") == "success"
    assert robot.home.shows("(and (open cabinet_1) (toggled_on lamp_1))")


@pytest.mark.parametrize("room", ["", "(inroom bathroom_1 bathroom)"])
def test_a_loose_thing_in_a_room_can_be_carried(room):
    scene = read_bddl(
        f"(:objects towel_1 bed_1 bathroom_1) (:init (inside towel_1 bathroom_1) (inroom bed_1 a) {room})"
    )
    result = preview("Put the towel on the bed", in_plain_form(scene), usual_skills())
    assert result.status == "planned"
