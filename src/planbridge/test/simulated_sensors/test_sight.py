"""From the simulator's pixels to things, with no model."""

import math

import numpy as np
import pytest
from tabletop_support import SIZES, photographed, tabletop

from planbridge_models.sight.locating import Locator
from planbridge_models.sight.pretrained import MaskedDetection
from planbridge_planner.perception import Perceiver
from planbridge_scene.bddl import read_bddl

RED, BLUE, PINK, GREEN, YELLOW = (f"block.n.03_{number}" for number in range(1, 6))
RED_PLATE, TABLE, FISH = "plate.n.04_1", "table.n.02_1", "fish.n.02_1"


def assert_all_are_located(body, noise=None):
    found = Locator(SIZES).locate(*photographed(body, noise=noise))
    truth = {(name.partition(".")[0], thing.entry.colour): thing.box for name, thing in body.home.things.items()}
    assert sorted((it.name, it.colour) for it in found) == sorted(truth)
    for it in found:
        box = truth[it.name, it.colour]
        assert math.dist(it.box.center, box.center) < 0.012, it
        assert np.allclose(it.box.size, box.size, atol=0.01), it
        assert it.name == "plate" or abs(math.remainder(it.box.yaw - box.yaw, math.pi / 2)) < 0.2, it


@pytest.mark.parametrize("noise", [None, np.random.default_rng(0)], ids=["clean", "noisy depth"])
def test_every_thing_is_located_also_one_under_another(noise):
    assert_all_are_located(tabletop(), noise)


@pytest.mark.parametrize("seed", range(8))
def test_a_block_is_told_from_a_plate_of_its_colour_however_things_are_turned(seed):
    body, random = tabletop(), np.random.default_rng(seed)
    body.home.put(
        RED, tuple(random.uniform(-0.05, 0.05, 2) + np.array([0.76, 0.29])), random.uniform(0, 3), on=RED_PLATE
    )
    body.home.put(FISH, (0.52, random.uniform(-0.3, -0.05)), random.uniform(0, 3), on=TABLE)
    assert_all_are_located(body)


def test_a_tower_is_seen_block_by_block():
    body = tabletop()
    for block, base in ((RED, GREEN), (BLUE, RED), (YELLOW, BLUE)):
        body.home.put(block, None, 0.0, on=base)
    assert_all_are_located(body)


@pytest.mark.parametrize("pan", np.linspace(-0.6, 0.6, 7))
def test_the_arm_and_what_it_half_hides_make_no_false_things(pan):
    body = tabletop()
    body.put(
        body.base,
        {"shoulder_pan_joint": pan, "shoulder_pitch_joint": -0.9, "elbow_joint": 1.5, "wrist_pitch_joint": 0.97},
    )
    truth = {(name.partition(".")[0], thing.entry.colour): thing.box for name, thing in body.home.things.items()}
    found = Locator(SIZES).locate(*photographed(body))
    assert 0 < len(found) == len({(it.name, it.colour) for it in found})
    assert all(math.dist(it.box.center, truth[it.name, it.colour].center) < 0.06 for it in found)


def test_a_blank_picture_and_one_with_no_depth_show_nothing():
    picture, points, eye = photographed(tabletop())
    assert Locator(SIZES).locate(picture * 0, points, eye) == Locator(SIZES).locate(picture, points * np.nan, eye) == []


def test_the_planner_adds_only_what_the_scene_lacks_and_keeps_its_name():
    reported = read_bddl("(:objects table_1 - table.n.02 p - plate.n.04) (:init (ontop p table_1) (red p))")
    mask = np.ones((1, 1), bool)
    found = [
        MaskedDetection("plate", "red", (0, 0, 100, 80), mask, 0.9),
        MaskedDetection("block", "blue", (40, 20, 60, 45), mask, 0.9),
        MaskedDetection("plate", "green", (200, 0, 300, 80), mask, 0.9),
    ]
    perceiver, scenes = Perceiver(), [reported.copy(), reported.copy()]
    for scene in scenes:
        perceiver.merge(scene, found, "table_1")
    block, plate = sorted(scenes[0].things.keys() - reported.things.keys())
    new = {("blue", block), ("ontop", block, "p"), ("green", plate), ("ontop", plate, "table_1")}
    assert scenes[0].facts == reported.facts | new and scenes[1] == scenes[0]
