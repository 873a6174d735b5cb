"""Surfaces, things and their boxes in one depth image."""

import math

import numpy as np
import pytest
from benchmarks import rgbd
from depth_scenes import COARSE, FLOOR, SHARP, TABLE, TOP, camera, loose_box, photograph, standing

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.segments import find_segments
from planbridge_bridge.mapping.surfaces import find_surfaces
from planbridge_bridge.mapping.thing_boxes import thing_in
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_scene.geometry import Box

APPLE, CAN, BOTTLE = ((0.075,) * 3, "round"), ((0.066, 0.066, 0.12), "cylinder"), ((0.07, 0.07, 0.24), "cylinder")
SPONGE, CARTON = ((0.1, 0.06, 0.03), "box"), ((0.06, 0.09, 0.14), "box")


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def assert_close(found, true, within):
    assert math.dist(found.center[:2], true.center[:2]) < within
    assert (found.bottom, found.top) == pytest.approx((true.bottom, true.top), abs=within)
    assert sorted(found.size[:2]) == pytest.approx(sorted(true.size[:2]), abs=2 * within)  # each face


def test_each_level_of_a_shelf_is_a_surface_with_its_outline():
    boards = [(Box((0, 0, height - 0.01), (0.35, 0.8, 0.02)), "box") for height in (0.3, 0.65, 1.0)]
    frame, _ = photograph([FLOOR, *boards], camera(1.4, 1.45, at=0.55))
    floor, *levels = sorted(find_surfaces(frame), key=lambda it: it.height)
    assert [it.height for it in (floor, *levels)] == pytest.approx([0, 0.3, 0.65, 1.0], abs=0.01)
    assert all(np.ptp(level.outline[:, 1]) == pytest.approx(0.8, abs=0.06) for level in levels)


@pytest.mark.parametrize("tilt_deg", [-4, 4])
def test_a_tilted_tf_leaves_a_table_in_one_piece_with_nothing_on_it(tilt_deg):
    frame, shown = photograph([FLOOR, TABLE], tilt_deg=tilt_deg)
    surfaces = find_surfaces(frame)
    (table,) = [it for it in surfaces if it.height > 0.4]
    assert abs(np.nanmedian(table.above(frame.points()[shown == 1]))) < 0.003
    assert not [it for it in find_segments(frame, surfaces) if it.surface is table]


def test_things_that_are_stacked_touch_or_are_half_hidden_are_each_one_segment():
    book = standing(0, 0.15, (0.16, 0.24, 0.04))
    things = [book, standing(0, 0.15, *CAN, on=book[0].top), standing(-0.02, -0.008, *APPLE)]
    things += [standing(0.1, -0.25, (0.05, 0.26, 0.1)), standing(-0.02, -0.22, *BOTTLE)]
    frame, shown = photograph([*things, FLOOR, TABLE])
    segments = [it for it in find_segments(frame, find_surfaces(frame)) if it.surface.height > 0.4]
    assert len(segments) == len(things)
    for index, (box, _) in enumerate(things):
        (found,) = [it for it in segments if overlap(it.mask, shown == index) > 0.75]
        assert_close(found.box, box, 0.015)


def test_a_row_of_boxes_across_a_table_neither_cuts_it_in_two_nor_is_a_surface():
    row = [standing(0, y, (0.25, 0.28, 0.06)) for y in (-0.45, -0.15, 0.15, 0.45)]
    frame, _ = photograph([*row, TABLE, FLOOR], camera(1.1, 1.5))
    assert [it.height for it in find_surfaces(frame) if it.height > 0.4] == pytest.approx([TOP], abs=0.005)


@pytest.mark.parametrize("depth", [np.nan, 0.0, np.inf])
def test_an_image_without_depth_shows_nothing(depth):
    view = photograph([FLOOR], lens=COARSE)[0].view
    frame = DepthFrame(np.full((240, 320), depth, np.float32), view)
    assert not find_surfaces(frame)
    assert not find_segments(frame, [])
    assert thing_in(frame, PixelBox(100, 100, 30, 30)) is None


@pytest.mark.parametrize("lens", [SHARP, COARSE])
@pytest.mark.parametrize("kind", [APPLE, CAN, BOTTLE, SPONGE, CARTON])
def test_a_loose_box_gives_the_thing_without_the_table_or_its_neighbour(kind, lens):
    for seed in range(3):
        thing = standing(0, 0, *kind, yaw=0.5 * seed)
        neighbour = standing(0, thing[0].half_width(math.pi / 2) + 0.055, *CAN)
        frame, shown = photograph([thing, neighbour, TABLE, FLOOR], lens=lens, seed=seed)
        assert_close(thing_in(frame, loose_box(shown == 0, seed)), thing[0], 0.01)


def test_a_thing_in_the_air_or_on_another_is_not_stretched_to_the_table():
    book = standing(0, 0.2, (0.16, 0.24, 0.04))
    things = [standing(0, -0.1, *CAN, on=TOP + 0.1), standing(0, 0.2, *CAN, on=book[0].top), book]
    frame, shown = photograph([*things, TABLE, FLOOR])
    for index, (box, _) in enumerate(things):
        assert_close(thing_in(frame, loose_box(shown == index, error=0.1)), box, 0.012)


def test_a_thing_in_a_cupboard_is_told_from_the_back_wall():
    can, wall = standing(0, 0, *CAN), standing(0.07, 0, (0.02, 0.8, 0.4))
    frame, shown = photograph([can, wall, TABLE], camera(height=1.0))
    assert_close(thing_in(frame, loose_box(shown == 0)), can[0], 0.01)


def test_a_person_keeps_their_whole_height():
    person = standing(0, 0, (0.3, 0.45, 1.7), "cylinder", on=0)
    frame, shown = photograph([person, FLOOR], camera(2.2, 1.2), COARSE)
    assert_close(thing_in(frame, loose_box(shown == 0, error=0.02)), person[0], 0.1)


@pytest.mark.ci
def test_real_tables_are_found_within_a_centimetre_and_most_things_on_them(shared):
    tuned, aside = ([rgbd.score(stem) for stem in stems] for stems in rgbd.frames_in(shared))
    assert max(it.plane_error for it in tuned + aside) < 0.01
    for scores in (tuned, aside):
        assert np.mean([each >= 0.7 for it in scores for each in it.overlaps]) >= 0.85
