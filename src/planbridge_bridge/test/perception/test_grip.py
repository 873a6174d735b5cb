"""What a hand holds is decided by its fingers, and what it moves goes along."""

import pytest
from perception_stage import APPLE, FRIDGE, KITCHEN, TABLE, Stage, person, thing

from planbridge_scene.geometry import Pose

ON_TABLE = (1, 0, 0.735)


def holding_apple(**options):
    stage = Stage(**options).show(thing("apple", 1, 0)).grasp(ON_TABLE)
    stage.things = []
    return stage


def carry(stage, *where):
    stage.tool = Pose.at(*where)
    return stage.run(2)


def let_go(stage, width=0.1):
    stage.width = width
    return stage.run(1, looking=False)


@pytest.mark.parametrize("aim", [APPLE, False], ids=["hinted", "unhinted"])
def test_a_grasped_thing_has_no_support_and_travels_unseen(aim):
    stage = Stage().show(thing("apple", 1, 0)).grasp(ON_TABLE, aim=aim)
    stage.things = []
    carry(stage, -1, 1, 1.0).run(50)
    assert stage.held == APPLE
    assert stage.position(APPLE) == pytest.approx((-1, 1, 1.0))
    assert not [fact for fact in stage.facts if APPLE in fact]


@pytest.mark.parametrize(
    ("where", "width", "aim"),
    [(ON_TABLE, 0.0, APPLE), ((1, 0.3, 0.735), 0.07, APPLE), (ON_TABLE, 0.07, None), (ON_TABLE, 0.095, False)],
    ids=["closed on nothing", "thing is elsewhere", "aimed at no thing", "fingers only surround it"],
)
def test_a_hint_alone_or_a_width_alone_holds_nothing(where, width, aim):
    stage = Stage().show(thing("apple", 1, 0)).grasp(where, width, aim).run(5)
    assert stage.held is None
    assert ("ontop", APPLE, TABLE) in stage.facts


def test_half_open_fingers_hold_nothing_until_they_have_closed():
    stage = Stage().show(thing("apple", 1, 0))
    stage.width = 0.08
    stage.run(3).grasp(ON_TABLE, width=0.08).run(5)
    assert stage.held is None
    stage.width = 0.07
    assert stage.run(2).held == APPLE


def test_fingers_that_open_only_a_little_let_go_for_good():
    stage = let_go(holding_apple(), width=0.08)
    assert stage.show(thing("apple", 1, 0)).run(5).held is None


def test_a_soft_thing_that_gives_is_still_held():
    assert let_go(holding_apple(), width=0.055).run(3).held == APPLE


def test_a_thing_dropped_into_a_container_that_hides_it_is_inside():
    stage = let_go(carry(holding_apple(camera=True), -1.5, 0, 0.8))
    stage.base, stage.tool = Pose.at(-0.3, 0, yaw=3.14), Pose.at(-0.4, 0, 0.3)
    assert stage.run(50).held is None
    assert ("inside", APPLE, "bin") in stage.facts


def test_a_thing_that_rolls_away_is_matched_to_where_it_is_seen():
    stage = let_go(carry(holding_apple(), -1.5, 0, 0.8)).show(thing("apple", -1.1, 0, 0))
    assert stage.names == {APPLE}
    assert ("ontop", APPLE, "floor.n.01_1") in stage.facts


def test_a_thing_seen_to_fall_while_the_fingers_slowly_close_keeps_its_name():
    stage = carry(holding_apple(), 0, 0, 1.0)
    stage.things = [thing("apple", 0.8, 0.7, 0)]
    for millimetres in range(68, -1, -2):
        stage.width = millimetres / 1000
        assert stage.run().names == {APPLE}
    stage.settle()
    assert stage.held is None
    assert stage.position(APPLE) == pytest.approx((0.8, 0.7, 0.035))


def test_a_thing_that_stays_behind_is_not_held_though_the_fingers_stand_apart():
    stage = Stage().show(thing("apple", 1, 0)).grasp(ON_TABLE)
    carry(stage, 0.3, 0, 1.2).settle()
    assert (stage.held, stage.names) == (None, {APPLE})
    assert ("ontop", APPLE, TABLE) in stage.facts


def test_late_detections_of_a_carried_thing_make_no_second_one():
    stage = holding_apple()
    late = []
    for step in range(12):
        stage.tool, stage.things = Pose.at(1 - 0.3 * step, 0, 1), [thing("apple", 1 - 0.3 * step, 0, 0.965)]
        late.append(stage.run(looking=False).look())
        if step >= 3:
            stage.belief.see(late.pop(0))
    assert (stage.held, stage.names) == (APPLE, {APPLE})
    assert stage.position(APPLE) == pytest.approx(stage.tool.position)


def test_frames_from_before_a_release_do_not_undo_it():
    stage = carry(holding_apple(), -1.5, 0, 0.8)
    stage.things = [thing("apple", -1.5, 0, 0.765)]
    late = [stage.run(looking=False).look() for _ in range(10)]
    let_go(stage)
    for look in late:
        stage.belief.see(look)
    assert ("inside", APPLE, "bin") in stage.facts


def test_what_is_in_a_carried_bowl_goes_along():
    bowl = "bowl.n.01_1"
    stage = Stage(camera=True).show(thing("bowl", 1, 0, size=(0.2, 0.095, 0.05)), thing("apple", 1.04, 0, 0.705))
    stage.grasp((1, 0, 0.725), width=0.095, aim=bowl).things = []
    assert ("inside", APPLE, bowl) in carry(stage, 0, 2, 1.5).run(40).facts
    let_go(stage)
    assert {("inside", APPLE, bowl), ("ontop", bowl, FRIDGE)} <= stage.facts


@pytest.mark.parametrize("aim", [APPLE, False], ids=["hinted", "unhinted"])
@pytest.mark.parametrize(("width", "held"), [(0.07, APPLE), (0.09, "bowl.n.01_1"), (0.005, "bowl.n.01_1")])
def test_the_fingers_width_tells_a_thing_from_the_bowl_that_it_lies_in(aim, width, held):
    stage = Stage().show(thing("bowl", 1, 0, size=(0.2, 0.09, 0.05)), thing("apple", 1.01, 0, 0.705))
    assert stage.grasp((1.01, 0, 0.74), width=width, aim=aim).held == held


@pytest.mark.parametrize(("width", "held"), [(0.07, APPLE), (0.062, APPLE), (0.03, "lime.n.01_1")])
def test_the_fingers_width_tells_a_thing_from_its_narrower_neighbour(width, held):
    stage = Stage().show(thing("apple", 1, 0), thing("lime", 1.055, 0, size=(0.03, 0.03, 0.05)))
    assert stage.grasp((1.04, 0, 0.735), width=width).held == held


def test_a_thing_that_was_swapped_unseen_is_known_for_what_it_is_once_it_shows_in_the_hand():
    stage = carry(holding_apple(), 0.5, 0, 1.0).show(thing("orange", 0.5, 0, 0.965))
    assert (stage.held, stage.names) == ("orange.n.01_1", {"orange.n.01_1"})


def test_a_label_that_flickers_does_not_change_what_is_held():
    stage = carry(holding_apple(), 0.5, 0, 1.0)
    for label in ["orange", "apple", "apple", "orange", "orange", "apple"] * 3:
        stage.things = [thing(label, 0.5, 0, 0.965)]
        assert stage.run().held == APPLE


def test_what_comes_into_view_in_a_held_bowl_is_not_what_is_held():
    stage = Stage().show(thing("bowl", 1, 0, size=(0.2, 0.09, 0.05))).grasp((1, 0, 0.725), 0.09, "bowl.n.01_1")
    assert stage.show(thing("apple", 1, 0, 0.705)).held == "bowl.n.01_1"


def test_a_person_has_what_they_took_from_the_hand():
    stage = let_go(carry(holding_apple(), 1.4, 2, 1.0)).show(person(2, 2), thing("apple", 1.7, 2, 1.0))
    assert [fact for fact in stage.facts if APPLE in fact] == [("has", "person.n.01_1", APPLE)]


def test_a_person_has_what_they_put_into_the_bowl_that_they_hold():
    bowl = thing("bowl", 1.7, 2, 0.995, size=(0.2, 0.2, 0.06))
    stage = let_go(carry(holding_apple(), 1.4, 2, 1.0)).show(person(2, 2), bowl, thing("apple", 1.7, 2, 1.0))
    assert {fact for fact in stage.facts if APPLE in fact} == {
        ("has", "person.n.01_1", APPLE),
        ("inside", APPLE, "bowl.n.01_1"),
    }


def test_what_is_in_the_hand_near_a_person_is_not_theirs():
    stage = carry(holding_apple(), 1.6, 2, 1.0).show(person(2, 2), thing("apple", 1.6, 2, 0.965))
    assert not [fact for fact in stage.facts if fact[0] == "has"]


@pytest.mark.parametrize(
    ("width", "is_seen", "held"),
    [
        (0.07, True, APPLE),
        (0.09, True, APPLE),
        (0.07, False, "object.n.01_1"),
        (0.09, False, None),
        (0.012, False, None),
        (0.0, False, None),
        (0.1, True, None),
    ],
)
def test_after_a_restart_the_fingers_tell_what_is_held(width, is_seen, held):
    stage = Stage()
    stage.tool, stage.width = Pose.at(0.3, 0, 1.0), width
    stage.show(*[thing("apple", 0.3, 0, 0.955, (0.09, 0.09, 0.09))] * is_seen)
    assert stage.held == held
    assert stage.names == ({APPLE} if is_seen else {held} - {None})


def test_fingers_that_start_ajar_hold_something_once_a_squeeze_has_met_it():
    stage = Stage()
    stage.tool, stage.width = Pose.at(0.3, 0, 1.0), 0.012
    assert stage.show().belief.grips["arm"].touch.needs_a_squeeze
    assert stage.grasp(stage.tool.position, width=0.012, aim="object.n.01").held == "object.n.01_1"


def test_after_a_restart_a_gripped_handle_is_no_held_thing():
    stage = Stage()
    stage.openings, stage.width = {}, 0.02
    stage.tool = stage.config.furniture[FRIDGE].handle(0.5)
    assert stage.show().held is None
    assert ("open", FRIDGE) in stage.facts


def test_a_drawer_follows_the_hand_on_its_handle_with_what_is_in_it():
    stage, drawer = Stage(), Stage().config.furniture["drawer"]
    stage.openings = {"drawer": 1.0}
    stage.show(thing("apple", 0, -1.6, 0.6)).openings = {}
    stage.grasp(drawer.handle(1).position, width=0.02, aim=None).things = []
    carry(stage, *drawer.handle(0).position)
    carry(let_go(stage), *drawer.handle(0.5).position).run(40)
    assert stage.held is None
    assert ("open", "drawer") in stage.scene.denied
    assert ("inside", APPLE, "drawer") in stage.facts
    assert stage.position(APPLE)[1] == pytest.approx(-1.9)


def test_a_door_stays_shut_if_the_hand_missed_its_handle():
    stage = Stage()
    fridge, stage.openings = stage.config.furniture[FRIDGE], {}
    stage.run().grasp(fridge.handle(0).position, width=0.0, aim=None)
    assert ("open", FRIDGE) in carry(stage, *fridge.handle(1).position).scene.denied


def test_a_thing_in_a_box_on_a_table_is_in_the_box_though_it_seems_a_little_too_low():
    box = {"at": [1, 0], "size": [0.2, 0.2, 0.75], "underside": 0.7, "inside": {"opens": "top", "floor": 0.705}}
    stage = Stage(furniture=KITCHEN["furniture"] | {"box": box}).show(thing("apple", 1, 0, bottom=0.7))
    assert ("inside", APPLE, "box") in stage.facts and ("ontop", APPLE, TABLE) not in stage.facts
