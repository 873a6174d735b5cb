"""Whom the robot takes for the person that it follows or guides, once it has lost sight of them."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from perception_stage import Stage, person

from planbridge_bridge.skills.companion import Companion


def world_of(stage):
    stage.run(12)
    return SimpleNamespace(things=stage.description.things(), scene=stage.scene)


def comes_back(leaving, coming, after_sec):
    """The companion, and what the robot has said."""
    stage, said = Stage(), []
    clock = SimpleNamespace(now=lambda: int(stage.time * 1e9), problem=lambda: None)
    senses = SimpleNamespace(sensors=SimpleNamespace(clock=clock))
    stage.things = [replace(person(-1, 1), **leaving)]
    world = world_of(stage)
    robot = SimpleNamespace(config=stage.config, senses=senses, announce=said.append)
    companion = Companion(robot, world, "person.n.01_1")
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
