"""Depth has the last word on heights, boxes and obstacles before a hand moves."""

import copy
import math
from dataclasses import replace

import numpy as np
import pytest
from depth_scenes import COARSE, FLOOR, SHARP, TABLE, TOP, camera, photograph, standing
from house import APPLE, BREAD, CARROT, COUNTER, fetch
from rig import running

from planbridge_bridge.mapping.close_look import MAX_OBSTACLES, seen_closely
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.perception.view import View
from planbridge_bridge.world import KnownThing, WorldState
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Box, Pose, point
from planbridge_scene.scene import Scene

CAN = standing(0, 0, (0.066, 0.066, 0.12), "cylinder")
PIECE = Furniture(at=(0.1, 0), size=(0.7, 1.2, TOP), underside=TOP - 0.04)
WITH_DEPTH = {"cameras": {"head": {"depth": "camera/depth/image_raw"}}}


def look(frame, piece=PIECE, name="can", **boxes):
    boxes = {"can": CAN[0]} | boxes
    things = {name: KnownThing(name, "can.n.01", box, False, True) for name, box in boxes.items()}
    world = WorldState(
        Pose.at(-0.8, 0), {}, things, {"table": piece} if piece else {}, {}, {}, None, Scene(), frozenset()
    )
    return seen_closely(world, [frame], name, boxes["can"].center, 1.6)


def moved(box, offset):
    return replace(box, center=point(np.add(box.center, offset)))


@pytest.mark.parametrize("lens", [SHARP, COARSE])
@pytest.mark.parametrize("seed", range(4))
def test_noise_a_tilt_and_a_localisation_error_make_no_obstacle(lens, seed):
    frame, _ = photograph([CAN, TABLE, FLOOR], lens=lens, seed=seed, noise=0.005, tilt_deg=seed - 1.5)
    offset = 0.03 * np.array([math.cos(2 * seed), math.sin(2 * seed), 0])
    seen = look(DepthFrame(frame.depth, View(frame.view.pose.shifted(offset), frame.view.lens)))
    assert not seen.obstacles


@pytest.mark.parametrize("error", [-0.1, -0.05, 0.05])
def test_a_table_has_the_height_at_which_it_is_seen(error):
    wrong = Furniture(at=(0.1, 0), size=(0.7, 1.2, TOP + error), underside=TOP - 0.04 + error)
    seen = look(photograph([CAN, TABLE, FLOOR], lens=COARSE)[0], wrong)
    assert seen.furniture["table"].box.top == pytest.approx(TOP, abs=0.003)
    assert not seen.obstacles


def test_the_floor_of_a_cupboard_has_the_height_at_which_it_is_seen():
    true = Furniture(at=(0, 0), facing_deg=180, size=(0.5, 0.8, 1.5), inside={"floor": TOP})
    wrong = Furniture(at=(0, 0), facing_deg=180, size=(0.5, 0.8, 1.5), inside={"floor": TOP - 0.05})
    seen = look(photograph([CAN, *((box, "box") for box in true.solids())], camera(0.95, 1.25))[0], wrong)
    assert seen.furniture["table"].hollow().bottom == pytest.approx(TOP, abs=0.003)
    assert not seen.obstacles


@pytest.mark.parametrize("moving", [{"drawer": {"travel": 0.3}}, {"door": {"hinge": "left"}}])
def test_a_handle_is_where_it_is_seen_though_the_robot_is_misplaced(moving):
    parts = {kind: settings | {"handle_height": 0.69} for kind, settings in moving.items()}
    true = Furniture(at=(0.2, 0), facing_deg=180, size=(0.45, 0.5, 0.8), inside={"floor": 0.62}, **parts)
    bar = Box(point(true.handle(0).position), (0.02, 0.02, 0.14))
    frame, _ = photograph([(box, "box") for box in (bar, *true.solids())], lens=COARSE)
    seen = look(frame, true.model_copy(update={"at": (0.18, 0.03)}), name="table")
    assert seen.furniture["table"].at == pytest.approx(true.at, abs=0.005)


@pytest.mark.parametrize(
    "detected",
    [moved(CAN[0], (0.03, -0.02, 0)), moved(CAN[0], (0, 0.01, -0.04)), Box(CAN[0].center, (0.05, 0.05, 0.05))],
)
def test_a_thing_has_the_box_in_which_it_is_seen_whatever_the_detector_says(detected):
    seen = look(photograph([CAN, TABLE, FLOOR], lens=COARSE)[0], can=detected)
    box = seen.things["can"].box
    assert (*box.center, *box.size) == pytest.approx((*CAN[0].center, *CAN[0].size), abs=0.008)
    assert not seen.obstacles


def test_a_half_hidden_thing_keeps_the_box_that_the_detector_gave():
    screen = standing(-0.1, 0.1, (0.02, 0.2, 0.25))
    assert look(photograph([CAN, screen, TABLE, FLOOR])[0]).things["can"].box == CAN[0]


@pytest.mark.parametrize("lens", [SHARP, COARSE])
def test_an_unknown_thing_is_an_obstacle_of_about_its_size(lens):
    vase = standing(0, 0.15, (0.08, 0.08, 0.2), "cylinder")
    (box,) = look(photograph([CAN, vase, TABLE, FLOOR], lens=lens)[0]).obstacles
    assert math.dist(box.center, vase[0].center) < 0.02
    assert box.size == pytest.approx(vase[0].size, abs=0.025)


def test_unknown_furniture_and_clutter_are_a_bounded_number_of_boxes_that_leave_the_target_free():
    spots = [(x, y) for x in np.arange(-0.2, 0.41, 0.1) for y in np.arange(-0.5, 0.51, 0.1) if math.hypot(x, y) > 0.12]
    clutter = [standing(x, y, (0.04, 0.04, 0.04)) for x, y in spots]
    seen = look(photograph([CAN, *clutter, TABLE, FLOOR])[0], piece=None)
    assert len(seen.obstacles) <= MAX_OBSTACLES
    assert not any(box.overlaps(CAN[0].grown(-0.008)) for box in seen.obstacles)
    for nearby in [(0, 0.2, TOP + 0.04), (-0.1, 0.1, TOP + 0.04), (-0.08, 0, TOP)]:
        assert min(box.distance(nearby) for box in seen.obstacles) < 0.01


@pytest.fixture(scope="module")
def noisy_house(tmp_path_factory):
    with running(tmp_path_factory.mktemp("house"), depth_noise=0.003) as rig:
        yield rig


@pytest.mark.ci
def test_a_counter_that_was_entered_too_low_is_not_hit(noisy_house):
    furniture = copy.deepcopy(noisy_house.settings["furniture"])
    furniture[COUNTER]["size"][2] -= 0.05
    noisy_house.afresh(perception=WITH_DEPTH, furniture=furniture)
    noisy_house.planner.succeed(*fetch(CARROT), f"place_on({CARROT}, {COUNTER})")
    assert ("ontop", CARROT, COUNTER) in noisy_house.facts()
    assert not noisy_house.sim.truth()["collisions"]


@pytest.mark.ci
def test_a_thing_that_the_detector_does_not_know_is_neither_hit_nor_built_on(noisy_house):
    noisy_house.afresh(perception=WITH_DEPTH | {"ignored_labels": ["bread"]})
    noisy_house.planner.succeed(*fetch(APPLE))
    noisy_house.sim.do("put", name=BREAD, on=COUNTER, at=[0.48, 1.7], facing_deg=90)
    noisy_house.planner.succeed(f"place_on({APPLE}, {COUNTER})")
    assert {("ontop", APPLE, COUNTER), ("ontop", BREAD, COUNTER)} <= noisy_house.facts()
    assert not noisy_house.sim.truth()["collisions"]
