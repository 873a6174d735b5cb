"""Whom the robot takes for the person that it follows or guides, once it has lost sight of them."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from perception_stage import Stage, person

from planbridge_bridge.skills.companion import Companion
from planbridge_bridge.world import KnownThing

FIRST, SECOND = "person.n.01_1", "person.n.01_2"


def world_of(stage):
    stage.run(12)
    return SimpleNamespace(things=stage.description.things(), scene=stage.scene)


def met(**marks):
    """The stage, the companion, and what the robot says."""
    stage, said = Stage(), []
    clock = SimpleNamespace(now=lambda: int(stage.time * 1e9), problem=lambda: None)
    senses = SimpleNamespace(sensors=SimpleNamespace(clock=clock))
    stage.things = [replace(person(-1, 1), **marks)]
    world = world_of(stage)
    robot = SimpleNamespace(config=stage.config, senses=senses, announce=said.append)
    return stage, Companion(robot, world, FIRST), said


def showing(spots, facts=()):
    things = {
        name: KnownThing(name, "person.n.01", person(*at).box, True, True, None, None) for name, at in spots.items()
    }
    return SimpleNamespace(things=things, scene=SimpleNamespace(facts=set(facts)))


def comes_back(leaving, coming, after_sec):
    """The companion, and what the robot has said."""
    stage, companion, said = met(**leaving)
    stage.things = []
    companion.see(world_of(stage))
    assert not companion.is_seen
    stage.time += after_sec
    stage.things = [replace(person(-1, 1.5), **coming)]
    companion.see(world_of(stage))
    return companion, said


@pytest.mark.parametrize("mark", ["colour", "identity"])
def test_somebody_who_looks_different_is_not_taken_for_them(mark):
    assert not comes_back({mark: "red"}, {mark: "blue"}, 5)[0].is_seen


@pytest.mark.parametrize(
    ("marks", "after_sec", "warns"),
    [({}, 0, False), ({}, 5, True), ({"colour": "red"}, 5, True), ({"identity": "ann"}, 5, False)],
)
def test_the_robot_says_so_when_it_cannot_be_sure_of_them(marks, after_sec, warns):
    companion, said = comes_back(marks, marks, after_sec)
    assert companion.is_seen
    assert ["wrong person" in text for text in said] == [True] * warns


@pytest.mark.parametrize(("last_at", "is_them"), [((-1, 1), True), ((-1.02, 1), False)])
def test_a_newcomer_is_somebody_else_only_if_they_were_sighted_after_it_came(last_at, is_them):
    _, companion, _ = met()
    companion.see(showing({FIRST: (-1, 1), SECOND: (-1, 1.8)}))
    companion.see(showing({FIRST: last_at, SECOND: (-1, 1.8)}))
    companion.see(showing({SECOND: (-1, 1.8)}))
    assert companion.is_seen == is_them


@pytest.mark.parametrize(("at", "is_them"), [((-1, 1.3), True), ((2, 2.5), False)])
def test_somebody_who_sits_far_off_is_not_taken_for_them_though_their_name_has_passed_on(at, is_them):
    _, companion, _ = met()
    companion.see(showing({}))
    companion.see(showing({FIRST: at}, [("sitting", FIRST)]))
    assert companion.is_seen == is_them
