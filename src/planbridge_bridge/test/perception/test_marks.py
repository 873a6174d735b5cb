"""The scene tells what is being observed from what is remembered, and from what has never been seen."""

import pytest
from perception_stage import APPLE, FRIDGE, KITCHEN, TABLE, Stage, person, thing

from planbridge_bridge.perception.snapshot import Snapshot, restore, snapshot_of
from planbridge_scene.geometry import Pose, point

KITCHEN_FLOOR, HALL_FLOOR = "floor.n.01_1", "floor.n.01_2"
AWAY = Pose.at(0, 0, yaw=3.14)


def marked(stage, mark="remembered", states=None):
    return {fact[1] for fact in stage.description.scene(states or {}).facts if fact[0] == mark}


def test_what_leaves_the_view_is_marked_until_it_is_seen_again():
    stage = Stage(camera=True).show(thing("apple", 1, 0), person(1.6, 0.9))
    watched = {APPLE, TABLE, "person.n.01_1"}
    assert not watched & marked(stage)
    stage.base = AWAY
    stage.settle()
    assert watched <= marked(stage)
    stage.base = Pose()
    stage.settle()
    assert not watched & marked(stage)


def test_room_sensors_leave_only_what_is_shut_away_marked():
    stage = Stage()
    stage.openings[FRIDGE] = 1.0
    assert marked(stage.show(thing("apple", 0, 2))) | marked(stage, "remembered_inside") == set()
    stage.openings[FRIDGE] = 0.0
    assert marked(stage.show()) == {APPLE}
    assert (marked(stage, "remembered_inside"), marked(stage, "unexplored")) == ({FRIDGE}, {"drawer"})


@pytest.mark.parametrize("camera", [False, True])
def test_with_the_detector_dead_all_but_what_is_held_is_marked(camera):
    stage = Stage(camera=camera).show(thing("apple", 1, 0), thing("pear", 1, 0.3)).grasp((1, 0, 0.735))
    stage.belief.lose_sight("eye")
    assert marked(stage) == set(stage.scene.things) - {APPLE, "dock"}


def test_a_door_is_observed_only_by_its_handle_or_by_the_hand():
    stage = Stage()
    stage.openings.clear()  # this detector knows no handles
    assert marked(stage.show()) == {FRIDGE, "drawer"}
    stage.grasp(point(stage.config.furniture[FRIDGE].handle(0).position), width=0.02, aim=None)
    stage.width = 0.1
    assert marked(stage.run(4)) == {"drawer"}
    stage.tool = Pose.at(0, -1, 0.3)
    assert marked(stage.run()) == {FRIDGE, "drawer"}


def test_a_piece_is_not_explored_until_all_of_it_has_been_seen():
    furniture = {
        "counter": {"at": [1, 0], "size": [0.6, 5, 0.9]},
        "wardrobe": {"at": [-2.5, 0], "size": [0.6, 2, 2.2]},
    }
    stage = Stage(camera=True, furniture=furniture)
    stage.openings.clear()
    for y in (0, 1, 2, -1, -2):
        assert "counter" in marked(stage, "unexplored")
        stage.base = Pose.at(0, y)
        stage.show()
    assert "counter" in marked(stage) - marked(stage, "unexplored")
    stage.base = Pose.at(-1.5, 0, yaw=3.14)
    assert "wardrobe" in marked(stage.show(), "unexplored")


def test_a_table_is_not_in_view_while_somebody_stands_before_it():
    stage = Stage(camera=True).show(thing("box", 1, 0, size=(0.25, 0.25, 0.1)))
    assert TABLE not in marked(stage)
    assert TABLE in marked(stage.show(thing("person", 0.55, 0.1, 0, (0.2, 0.4, 1.7))))


def test_a_surface_is_not_taken_for_seen_before_what_lies_on_it_is_believed():
    stage = Stage()
    stage.things = [thing("apple", 1, 0)]
    while APPLE not in stage.run().names:
        assert TABLE in marked(stage) & marked(stage, "unexplored")
    assert TABLE not in marked(stage) | marked(stage, "unexplored")


def swept_hall(**changes):
    stage = Stage(camera=True, **changes).show(thing("apple", 4.5, -2, 0))
    sweep = stage.belief.begin_sweep(HALL_FLOOR)
    for x, y in ((4, -2.2), (5, -0.7), (4, 0.7), (5, 2.2)):
        for eighth in range(8):
            stage.base = Pose.at(x, y, yaw=eighth * 0.785)
            stage.settle()
    return stage, sweep


def test_a_sweep_shows_a_room_and_what_is_in_it_until_the_robot_moves_on():
    stage, sweep = swept_hall()
    assert {HALL_FLOOR, APPLE} <= marked(stage)
    sweep.end(stale_sec=60)
    assert not {HALL_FLOOR, APPLE} & (marked(stage.run()) | marked(stage, "unexplored"))
    assert KITCHEN_FLOOR in marked(stage) & marked(stage, "unexplored")
    stage.base = AWAY
    assert {HALL_FLOOR, APPLE} <= marked(stage.run())


def test_a_sweep_goes_stale_like_any_data():
    stage, sweep = swept_hall()
    sweep.end(stale_sec=0)
    assert HALL_FLOOR in marked(stage.run())


def test_a_sweep_that_showed_little_of_a_room_does_not_explore_it():
    stage = Stage(camera=True).show()
    stage.belief.begin_sweep(KITCHEN_FLOOR).end(stale_sec=60)
    assert KITCHEN_FLOOR in marked(stage) & marked(stage, "unexplored")


def test_explored_floors_outlast_a_crash_and_a_file_without_them_explores_none():
    stage, sweep = swept_hall()
    sweep.end(stale_sec=60)
    snapshot = snapshot_of("home", stage.belief, stage.description)
    released = snapshot.model_dump(exclude={"explored_floors"}) | {"unexplored": set()}
    for kept, floors in ((snapshot, {KITCHEN_FLOOR}), (Snapshot(**released), {KITCHEN_FLOOR, HALL_FLOOR})):
        restarted = Stage(camera=True)
        restore(kept, restarted.belief, restarted.description)
        assert marked(restarted, "unexplored") & {KITCHEN_FLOOR, HALL_FLOOR} == floors


def test_a_live_state_topic_shows_a_lamp_but_not_what_is_on_a_stove():
    switch = {"at": [0.1, 0, 0.8], "state_topic": "on"}
    devices = {
        "lamp": {"at": [4, 2], "size": [0.2, 0.2, 1], "switch": switch},
        "stove": {"at": [5, 0], "size": [0.6, 0.6, 0.9], "switch": switch},
    }
    stage = Stage(camera=True, furniture=KITCHEN["furniture"] | devices).show()
    assert marked(stage) >= {"lamp", "stove"}
    assert marked(stage, states={("toggled_on", name): False for name in devices}) & set(devices) == {"stove"}


def test_a_switch_that_reports_nothing_is_observed_only_just_after_a_skill_has_set_it(monkeypatch):
    lamp = {"at": [2, 2], "size": [0.2, 0.2, 1], "switch": {"at": [0.1, 0, 0.9]}}
    stage = Stage(furniture=KITCHEN["furniture"] | {"lamp": lamp}).show()
    assert marked(stage) == {"lamp"}
    stage.description.assume([("toggled_on", "lamp")], True)
    assert not marked(stage)
    monkeypatch.setattr("planbridge_bridge.perception.description.FELT_SEC", 0)
    assert marked(stage) == {"lamp"}
