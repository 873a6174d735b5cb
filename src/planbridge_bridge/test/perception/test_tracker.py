"""Things keep their names through noise, occlusion and being moved."""

from dataclasses import replace

import numpy as np
import pytest
from perception_stage import APPLE, FRIDGE, TABLE, Stage, person, thing

from planbridge_bridge.perception.look import Look, Sighting
from planbridge_bridge.world import FloorMap
from planbridge_scene.geometry import Box, Pose

SECOND_APPLE = "apple.n.01_2"


def test_things_are_numbered_in_order_of_first_sight():
    first = thing("apple", 1, 0.3)
    stage = Stage().show(first).show(thing("apple", 1, -0.3), first)
    assert stage.position(APPLE)[1] == 0.3
    assert stage.position(SECOND_APPLE)[1] == -0.3


def test_a_thing_never_takes_the_name_of_furniture():
    assert Stage().show(thing("fridge", 1, 0)).names == {"fridge.n.01_2"}


def test_detected_furniture_is_not_added_as_a_thing():
    stage = Stage().show(thing("table", 1.05, 0, 0, (0.6, 1.1, 0.72)), thing("tray", 1, 0, 0.7, (0.5, 0.8, 0.03)))
    assert stage.names == {"tray.n.01_1"}


@pytest.mark.parametrize("label", ["person", "dog"])
def test_nobody_is_taken_for_the_furniture_whose_place_they_share(label):
    assert Stage().show(thing(label, 1.05, 0, 0, (0.6, 1.1, 0.72))).names == {f"{label}.n.01_1"}


@pytest.mark.parametrize("seed", range(3))
def test_names_and_facts_do_not_flicker_under_noise_and_misses(seed):
    stage = Stage(camera=True, noise=0.01, miss_rate=0.25, seed=seed)
    bowl = thing("bowl", 1.1, -0.3, size=(0.2, 0.2, 0.08))
    stage.show(thing("apple", 0.9, 0), thing("apple", 0.9, 0.22), bowl, thing("lemon", 1.1, -0.3, 0.705)).run(30)

    def stated():
        return {fact for fact in stage.facts if fact[0] != "remembered"}

    facts = stated()
    assert {("ontop", APPLE, TABLE), ("ontop", SECOND_APPLE, TABLE), ("inside", "lemon.n.01_1", "bowl.n.01_1")} <= facts
    changes, before = 0, stage.position(APPLE)
    for _ in range(200):
        stage.run()
        changes, facts = changes + (stated() != facts), stated()
    assert changes <= 1  # the apples are exactly at the limit of nextto, which may come to hold once
    assert stage.position(APPLE) == pytest.approx(before, abs=0.02)


def test_clean_data_settles_in_one_frame_and_noisy_data_takes_more():
    things = [thing("apple", 1, y / 10) for y in range(-4, 5)]
    clean, noisy = Stage().show(*things).run(60), Stage(noise=0.005, miss_rate=0.3).show(*things).run(60)
    assert clean.settle() == 1
    assert noisy.settle() >= 4


@pytest.mark.parametrize("seed", range(5))
def test_once_settled_a_change_is_known_despite_misses(seed):
    stage = Stage(noise=0.005, miss_rate=0.3, seed=seed).show(thing("apple", 1, 0), thing("cup", 1, 0.4)).run(40)
    stage.show(thing("apple", -1.5, 0, 0.02), thing("pear", 1, -0.4))
    assert stage.names == {APPLE, "pear.n.01_1"}
    assert ("inside", APPLE, "bin") in stage.facts


def test_a_ghost_of_one_frame_never_enters_the_scene():
    stage = Stage().show(thing("apple", 1, 0))
    stage.things.append(thing("cat", 1, 0.4))
    assert stage.run().names == {APPLE}
    assert stage.show(thing("apple", 1, 0)).names == {APPLE}


def test_a_flickering_label_or_colour_makes_no_second_thing():
    apple = thing("apple", 1, 0, colour="red")
    stage = Stage().show(apple).run(5)
    for wrong in [thing("tomato", 1, 0), replace(apple, colour="green")] * 5:
        for stage.things in ([wrong], [wrong], [wrong], [apple], [apple]):
            assert stage.run().names == {APPLE}
            assert ("red", APPLE) in stage.facts


def test_two_boxes_around_one_thing_make_one_thing():
    assert Stage().show(thing("apple", 1, 0), thing("apple", 1.01, 0)).run(5).names == {APPLE}


def test_a_thing_swapped_for_another_is_replaced():
    stage = Stage().show(thing("apple", 1, 0)).show(thing("pear", 1, 0))
    assert stage.names == {"pear.n.01_1"}


def test_a_thing_out_of_view_is_remembered_and_one_seen_to_be_gone_is_dropped():
    stage = Stage(camera=True).show(thing("apple", 1, 0))
    stage.base = Pose.at(0, 0, yaw=3.14)
    assert not stage.show().run(40).description.things()[APPLE].in_view
    stage.base = Pose()
    assert stage.run().names == {APPLE}
    assert stage.show().names == set()


@pytest.mark.parametrize("cover", ["furniture", "thing", "arm", "wall", "distance"])
def test_a_hidden_thing_is_remembered(cover):
    stage = Stage(camera=True)
    stage.show(thing("apple", 1.9, 0, 0) if cover == "furniture" else thing("apple", 1.2, 0))
    stage.things = [thing("box", 1.0, 0, size=(0.1, 0.3, 0.4))] if cover == "thing" else []
    if cover == "arm":
        stage.tool = Pose.at(0.9, 0, 0.95)
    if cover == "wall":
        cells = np.zeros((100, 100), np.int8)
        cells[:, 56] = 100
        stage.belief.home.floor_map = FloorMap(Pose.at(-2.5, -2.5), 0.05, cells)
    if cover == "distance":
        stage.base = Pose.at(-1.2, 0)
    assert APPLE in stage.run(40).names


@pytest.mark.parametrize(("frames", "hand_moves", "is_gone"), [(20, False, True), (4, False, False), (20, True, False)])
def test_somebody_behind_the_arm_has_left_only_if_this_very_view_showed_them_steadily(frames, hand_moves, is_gone):
    stage = Stage(camera=True)
    stage.tool, stage.things = Pose.at(0.55, 0, 1.05), [person(0.6, 0)]
    assert stage.run(frames).names
    stage.tool, stage.things = Pose.at(0.55, 0.05 * hand_moves, 1.05), []
    assert (not stage.run(400).names) == is_gone


@pytest.mark.parametrize(("elbow", "is_gone"), [((0.2, 0, 1.5), False), ((0.2, 0.4, 1.5), True)])
def test_somebody_behind_an_elbow_has_not_left(elbow, is_gone):
    stage = Stage(camera=True).show(person(0.9, 0))
    stage.tool, stage.joints = Pose.at(0.3, elbow[1], 0.5), [elbow, (0, elbow[1], 1)]
    stage.things = []
    assert (not stage.run(40).names) == is_gone


def test_furniture_in_the_map_is_no_wall():
    stage = Stage(camera=True).show(thing("apple", 1.2, 0))
    cells = np.zeros((100, 100), np.int8)
    cells[38:62, 64:76] = 100
    stage.belief.home.floor_map = FloorMap(Pose.at(-2.5, -2.5), 0.05, cells)
    assert stage.show().names == set()


def test_a_thing_that_is_shut_away_is_remembered_until_it_is_seen_to_be_gone():
    stage = Stage()
    stage.openings[FRIDGE] = 1.0
    stage.show(thing("apple", 0, 2))
    stage.openings[FRIDGE] = 0.0
    assert ("inside", APPLE, FRIDGE) in stage.show().run(40).facts
    stage.openings[FRIDGE] = 1.0
    assert stage.show().names == set()


def test_a_moved_thing_keeps_its_name_also_after_a_while_out_of_sight():
    stays = thing("apple", 1, 0.4)
    stage = Stage().show(thing("apple", 1, 0), stays).show(thing("apple", -1.5, 0, 0.02), stays)
    assert ("inside", APPLE, "bin") in stage.facts
    assert stage.show(stays).names == {SECOND_APPLE}
    assert stage.show(stays, thing("apple", 2, 2, 0)).names == {APPLE, SECOND_APPLE}


def test_colours_tell_moved_things_apart():
    stage = Stage().show(thing("apple", 1, 0.3, colour="red"), thing("apple", 1, -0.3, colour="green"))
    stage.show(thing("apple", 1, 0.36, colour="green"), thing("apple", 1, -0.36, colour="red"))
    assert stage.names == {APPLE, SECOND_APPLE}
    assert stage.position(APPLE)[1] == -0.36


def test_a_thing_that_could_be_either_of_two_gets_a_new_name():
    stage = Stage().show(thing("apple", 1, 0.3), thing("apple", 1, -0.3)).show(thing("apple", 2, 0, 0))
    assert stage.names == {"apple.n.01_3"}


def test_a_new_thing_does_not_take_the_name_of_one_out_of_view():
    stage = Stage(camera=True).show(thing("apple", 1, 0))
    stage.base = Pose.at(0, 0, yaw=3.14)
    assert stage.show(thing("apple", -1, 0.5, 0)).names == {APPLE, SECOND_APPLE}


def test_what_cannot_be_seen_in_a_bowl_goes_along_when_a_person_moves_it():
    size = (0.2, 0.2, 0.15)
    stage = Stage(camera=True).show(thing("bowl", 1, 0.3, size=size), thing("apple", 1, 0.3, 0.705))
    stage.show(thing("bowl", 1, -0.3, size=size)).run(20)
    assert ("inside", APPLE, "bowl.n.01_1") in stage.facts
    assert stage.position(APPLE)[1] == pytest.approx(-0.3)


def test_a_bowl_that_its_own_load_hides_is_not_gone_but_a_tray_under_one_apple_is():
    apples = thing("apple", 1, 0.3, 0.705), thing("apple", 1, -0.3, 0.72)
    bowl, tray = thing("bowl", 1, 0.3, size=(0.18, 0.1, 0.05)), thing("tray", 1, -0.3, size=(0.3, 0.3, 0.02))
    stage = Stage(camera=True).show(bowl, tray, *apples).show(*apples).run(40)
    assert stage.names == {APPLE, SECOND_APPLE, "bowl.n.01_1"}
    assert ("inside", APPLE, "bowl.n.01_1") in stage.facts


def test_a_walking_person_keeps_their_name_and_changes_room():
    stage = Stage().show(person(2, 2))
    for step in range(10):
        stage.things = [person(2 + 0.25 * step, 2)]
        stage.run()
    assert stage.names == {"person.n.01_1"}
    assert ("inroom", "person.n.01_1", "hall") in stage.facts


def test_a_detector_does_not_drop_what_only_another_can_see():
    stage = Stage().show(thing("apple", 1, 0))
    for frame in range(40):
        stage.belief.see(Look("people", stage.time + frame, [person(2, 2)]))
    assert stage.names == {APPLE, "person.n.01_1"}


def test_tagged_things_keep_their_names_when_swapped_and_when_unseen():
    stage = Stage()

    def see(stamp, **ys):
        boxes = [Sighting("mug.n.04", Box((1, y, 0.74), (0.08,) * 3), identity=tag) for tag, y in ys.items()]
        stage.belief.see(Look("tags", stamp, boxes, covers="nowhere"))

    see(1, a=0.2, b=-0.2)
    see(2, a=-0.2, b=0.2)
    for stamp in range(3, 40):
        see(stamp)
    assert stage.position("mug.n.04_1")[1] == -0.2
    assert not stage.description.things()["mug.n.04_1"].in_view


def test_room_sensors_leave_only_shut_furniture_unexplored():
    stage = Stage().show()
    assert {fact[1] for fact in stage.facts if fact[0] == "unexplored"} == {FRIDGE, "drawer"}
    stage.openings[FRIDGE] = 1.0
    stage.show()
    stage.openings[FRIDGE] = 0.0
    assert ("unexplored", FRIDGE) not in stage.show().facts


def test_a_glimpse_of_a_corner_does_not_explore_a_table():
    stage = Stage(camera=True)
    stage.base = Pose.at(0, 0, yaw=1.0)
    assert ("unexplored", TABLE) in stage.run(20).facts
    stage.base = Pose()
    assert ("unexplored", TABLE) not in stage.show().facts
    assert ("unexplored", "bin") in stage.facts


def test_an_open_fridge_is_not_explored_from_behind_its_door():
    stage = Stage(camera=True)
    stage.openings[FRIDGE], stage.base = 1.0, Pose.at(-0.8, 1.5, yaw=0.5)
    assert {("open", FRIDGE), ("unexplored", FRIDGE)} <= stage.run(20).facts
    stage.base = Pose.at(0, 1.1, yaw=1.57)
    assert ("unexplored", FRIDGE) not in stage.show().facts


def test_a_person_who_has_left_is_seen_to_be_gone_though_their_head_was_above_the_image():
    stage = Stage(camera=True)
    stage.base = Pose.at(0, 0, yaw=2.4)
    assert stage.show(person(-0.8, 0.7)).names == {"person.n.01_1"}
    assert stage.show().names == set()
