"""Depth frames fused into pieces of furniture."""

import io
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from benchmarks.furniture import recorded
from benchmarks.furniture.rendered import LOW, Mount, Photographer, floor_map_of
from benchmarks.furniture.scoring import height_error, matched, misplaced, outline_error, turn_deg
from furniture_stage import AROUND_THE_TABLE, TABLE, furniture_in, room, seen, views

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.furniture_map import FurnitureMap
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Pose
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.world_file import WorldFile, category_of
from planbridge_sim.sensors.visuals import Visual

THINGS = {
    "box.n.01_1": {"on": "table.n.02_1", "at": [2.5, 2.0], "facing_deg": 20, "size": [0.6, 0.25, 0.2]},
    "book.n.02_1": {"on": "table.n.02_1", "at": [2.35, 2.4], "size": [0.3, 0.22, 0.03]},
}
LAID = room({"table.n.02_1": TABLE}, THINGS)
BEFORE_THE_WALL = [(1.6, 1.3), (1.9, 2.0), (1.6, 2.8)]
FRIDGE = {"at": [0.37, 2], "size": [0.6, 0.65, 1.9]}
WORLDS = sorted((Path(__file__).parents[4] / "benchmarks/unmeasured/worlds").glob("*.yaml"))


@pytest.fixture(scope="module")
def table_map():
    return seen(LAID, AROUND_THE_TABLE, TABLE["at"])


def assert_is(found, true, within=0.08):
    true = true if isinstance(true, Furniture) else Furniture(**true)
    assert outline_error(found, true) < within
    assert height_error(found, true) < 0.01


def test_a_laid_table_seen_from_five_sides_is_one_complete_piece(table_map):
    (piece,) = table_map.pieces(None)
    assert_is(piece.furniture, TABLE)
    assert piece.furniture.underside == pytest.approx(0.69, abs=0.02)
    assert (piece.furniture.category, piece.is_named, len(piece.unseen)) == ("table.n.02", False, 0)


def test_a_low_camera_finds_a_table_by_its_underside():
    (piece,) = furniture_in(seen(LAID, AROUND_THE_TABLE, TABLE["at"], mount=LOW))
    assert_is(piece, TABLE, 0.1)


def test_walls_their_corners_and_small_things_on_the_floor_are_no_furniture():
    walls = [[[0, 3], [0.8, 3], [0.8, 3.2]], [[2, 4], [2, 3.1]]]
    world = room({}, {"box.n.01_1": {"at": [1, 2], "size": [0.3, 0.3, 0.2]}}, walls)
    assert not seen(world, [(3, 1), (1.4, 1), (1.4, 3.5), (3, 3)], (0.8, 3)).pieces(None)


@pytest.mark.parametrize(
    ("true", "category"),
    [
        ({"at": [0.36, 2], "size": [0.6, 1.6, 0.9]}, "countertop.n.01"),
        ({"at": [0.32, 2], "size": [0.45, 0.5, 0.4], "inside": {"opens": "top"}}, "bin.n.01"),
    ],
)
def test_a_piece_at_a_wall_faces_the_room_and_is_known_by_its_shape(true, category):
    (piece,) = furniture_in(seen(room({"piece_1": true}), BEFORE_THE_WALL, true["at"], width=640))
    assert_is(piece, true, 0.12)
    assert turn_deg(piece, Furniture(**true)) < 10
    assert (piece.category, piece.underside, piece.has_top) == (category, 0, "inside" not in true)


def test_each_level_of_a_shelf_is_a_piece():
    levels = {
        f"shelf_{n}": {"at": [0.25, 2], "size": [0.36, 1, z], "underside": z - 0.03}
        for n, z in enumerate((0.4, 0.8, 1.2))
    }
    found = furniture_in(seen(room(levels), BEFORE_THE_WALL, (0.25, 2)))
    for piece, true in zip(sorted(found, key=lambda piece: piece.size[2]), levels.values(), strict=True):
        assert_is(piece, true, 0.12)
        assert piece.category == "shelf.n.01"


def test_a_counter_that_goes_round_a_corner_leaves_the_floor_between_its_arms_free():
    arms = {"a_1": {"at": [0.35, 1.25], "size": [0.6, 2.4, 0.9]}, "b_1": {"at": [1.4, 0.35], "size": [1.5, 0.6, 0.9]}}
    found = furniture_in(seen(room(arms), [(2, 2), (2.6, 1.4), (1.4, 2.6)], (0.6, 0.8)))
    assert len(found) == 2
    assert min(piece.box.floor_distance((1.4, 1.4)) for piece in found) > 0.6
    assert all(min(it.box.floor_distance(arm["at"]) for it in found) == 0 for arm in arms.values())


def test_a_sofa_with_round_cushions_a_back_and_arms_is_one_seat():
    boxes = [((0.5, 2, 0.19), (0.85, 2.1, 0.38)), ((0.2, 2, 0.42), (0.25, 2.1, 0.84))]
    boxes += [((0.5, y, 0.31), (0.85, 0.2, 0.62)) for y in (1.02, 2.98)]
    sofa = [Visual(Pose.at(*at), size, (0, 0, 0)) for at, size in boxes]
    sofa += [Visual(Pose.at(0.63, y, 0.38), (0.72, 0.7, 0.2), (0, 0, 0), "round") for y in (1.42, 2, 2.58)]
    (piece,) = furniture_in(seen(room({}), BEFORE_THE_WALL, (0.5, 2), more=sofa))
    assert (piece.category, piece.facing_deg) == ("seat.n.03", pytest.approx(0, abs=10))
    assert piece.size[1:] == (pytest.approx(1.7, abs=0.25), pytest.approx(0.46, abs=0.03))


def test_a_fridge_that_is_higher_than_the_camera_sees_stands_out_from_the_wall():
    (piece,) = furniture_in(seen(room({"fridge_1": FRIDGE}), [(1.6, 0.8), (2, 2), (1.6, 3.2)], FRIDGE["at"]))
    assert outline_error(piece, Furniture(**FRIDGE)) < 0.12
    assert piece.size[2] > 1.5


def test_a_fridge_that_is_built_in_is_found_only_by_its_name():
    built_in, furniture_map = FRIDGE | {"at": [-0.23, 2]}, FurnitureMap()
    frames = views(room({"fridge.n.01_1": built_in}), BEFORE_THE_WALL * 2, (0, 2))
    for frame, _ in frames:
        furniture_map.add(frame)
    assert not furniture_map.pieces(None)
    for frame, named in frames:
        furniture_map.add_names(frame.view, named)
    (piece,) = furniture_in(furniture_map)
    assert (piece.category, math.dist(piece.at, built_in["at"]) < 0.15) == ("fridge.n.01", True)


def test_a_table_that_leaves_the_picture_says_where_it_may_go_on():
    table = TABLE | {"facing_deg": 0}
    (piece,) = seen(room({"table_1": table}), [(1.2, 1.2)], (3, 1.1), mount=Mount(field_of_view_deg=70)).pieces(None)
    assert len(piece.unseen)
    assert piece.unseen[:, 1].mean() > piece.furniture.at[1]
    assert piece.unseen[:, 2] == pytest.approx(0.74, abs=0.01)


def test_names_are_votes_and_a_things_name_is_none():
    furniture_map = FurnitureMap()
    names = ["desk.n.01", "bed.n.01", "desk.n.01", "desk.n.01", "bench.n.01"]
    for (frame, _), name in zip(views(LAID, AROUND_THE_TABLE, TABLE["at"]), names, strict=True):
        rows, columns = np.nonzero(np.abs(frame.points()[..., 2] - 0.73) < 0.02)
        near = np.linalg.norm(frame.points()[rows, columns, :2] - TABLE["at"], axis=1) < 0.8
        box = columns[near].min(), rows[near].min(), columns[near].max(), rows[near].max()
        furniture_map.add(frame)
        furniture_map.add_names(
            frame.view, [(name, 0.5, box), ("pizza.n.01", 1.0, box), ("bed.n.01", 1, (math.nan,) * 4)]
        )
    (piece,) = FurnitureMap.from_bytes(furniture_map.as_bytes()).pieces(None)
    assert (piece.furniture.category, piece.is_named) == ("desk.n.01", True)


def test_a_moved_table_leaves_no_ghost_and_is_followed(table_map):
    moved = TABLE | {"at": [2.9, 2.3], "facing_deg": 45}
    again = FurnitureMap.from_bytes(table_map.as_bytes())
    seen(room({"table_1": moved}), AROUND_THE_TABLE[2:4], TABLE["at"], again)
    (piece,) = furniture_in(again)
    assert_is(piece, moved, 0.1)
    assert_is(again.locate(Furniture(**TABLE), None), moved)


def test_a_table_that_is_carried_away_is_gone_but_not_for_frames_without_depth(table_map):
    again, table = FurnitureMap.from_bytes(table_map.as_bytes()), Furniture(**TABLE)
    ((frame, _),) = views(room({}), AROUND_THE_TABLE[:1], TABLE["at"])
    for nothing in (np.nan, 0.0, np.inf, -1.0):
        again.add(DepthFrame(np.full(frame.depth.shape, nothing), frame.view))
    assert furniture_in(again) == furniture_in(table_map)
    again.add(frame)
    assert not again.pieces(None)
    assert again.locate(table, None) is None


def test_looking_again_and_again_takes_no_more_memory():
    furniture_map, sizes = FurnitureMap(), []
    frames = views(LAID, AROUND_THE_TABLE[:2], TABLE["at"])
    for _ in range(3):
        for frame, _named in frames:
            furniture_map.add(frame)
            furniture_map.add_names(frame.view, [("table.n.02", 0.5, (60, 40, 180, 140))] * 15)
        sizes.append(len(furniture_map.as_bytes()))
    assert sizes[2] < 1.03 * sizes[1]


@pytest.mark.parametrize("seed", range(6))
def test_a_piece_that_is_entered_wrongly_is_located_from_one_view(seed):
    true = Furniture(**TABLE | {"facing_deg": 31 * seed})
    believed = misplaced(true, np.random.default_rng(seed))
    furniture_map = seen(room({"table_1": true.model_dump()}), [AROUND_THE_TABLE[seed % 5]], believed.at, error=0)
    found = furniture_map.locate(believed, None)
    assert_is(found, true, 0.04)
    assert (found.size[:2], found.underside) == (true.size[:2], pytest.approx(true.underside, abs=0.01))
    assert furniture_map.locate(true, None) is true


def test_a_piece_that_has_not_been_seen_stays_as_it_is_believed(table_map):
    elsewhere = Furniture(**TABLE | {"at": [20, 2]})
    assert table_map.locate(elsewhere, None) is elsewhere
    assert FurnitureMap().locate(elsewhere, None) is elsewhere
    assert not FurnitureMap.from_bytes(FurnitureMap().as_bytes()).pieces(None)


def test_a_piece_that_is_gone_becomes_neither_its_neighbour_nor_a_part_of_the_wall(table_map):
    stool = Furniture(at=(1.75, 1.75), facing_deg=20, size=(0.4, 0.4, 0.7), underside=0.65)
    assert table_map.locate(stool, None) is None
    assert seen(room({}), BEFORE_THE_WALL, (0, 2)).locate(Furniture(**FRIDGE), None) is None


def test_a_tall_piece_is_located_by_its_faces():
    believed = Furniture(**FRIDGE | {"at": [0.5, 2.35], "facing_deg": 10})
    found = seen(room({"fridge_1": FRIDGE}), BEFORE_THE_WALL[:2], believed.at).locate(believed, None)
    assert_is(found, FRIDGE)


def test_the_hollow_the_handle_and_the_switch_rise_with_the_top():
    def drawer(top):
        parts = {"inside": {"floor": top - 0.18, "ceiling": top - 0.04}, "switch": {"at": [0, 0, top], "side": "top"}}
        return {
            "at": [0.3, 2],
            "size": [0.45, 0.5, top],
            "drawer": {"handle_height": top - 0.11, "travel": 0.3},
        } | parts

    found = seen(room({"drawer_1": drawer(0.8)}), BEFORE_THE_WALL[:1], (0.3, 2)).locate(Furniture(**drawer(0.9)), None)
    heights = found.inside.floor, found.inside.ceiling, found.drawer.handle_height, found.switch.at[2], found.underside
    assert heights == pytest.approx((0.62, 0.76, 0.69, 0.8, 0), abs=0.005)
    assert Furniture.model_validate(found.model_dump()) == found


def test_damaged_or_newer_bytes_and_impossible_frames_are_refused_with_the_reason(table_map):
    data, newer = table_map.as_bytes(), io.BytesIO()
    np.savez(newer, version=2)
    with pytest.raises(ValueError, match="has version 2"):
        FurnitureMap.from_bytes(newer.getvalue())
    for damaged in (b"", data[: len(data) // 2], data[:5000] + bytes(100) + data[5100:]):
        with pytest.raises(ValueError, match="cannot be read"):
            FurnitureMap.from_bytes(damaged)
    ((frame, _),) = views(LAID, [(1, 1)], (2, 2))
    with pytest.raises(ValueError, match="no place on a map"):
        FurnitureMap().add(replace(frame, view=replace(frame.view, pose=Pose.at(math.nan, 0))))
    with pytest.raises(ValueError, match="has a lens for"):
        FurnitureMap().add(replace(frame, depth=frame.depth[1:]))


@pytest.mark.ci
@pytest.mark.parametrize("file", WORLDS, ids=lambda file: file.stem)
def test_a_furnished_home_is_found_and_named(file):
    world, furniture_map = read_yaml(file, WorldFile), FurnitureMap()
    for frame, named in Photographer(world, Mount(), seed=1, width=320).tour():
        furniture_map.add(frame)
        furniture_map.add_names(frame.view, named)
    found = [piece.furniture for piece in furniture_map.pieces(floor_map_of(world))]
    matches = matched(found, world.furniture)
    assert (set(matches), len(found)) == (set(world.furniture), len(world.furniture))
    assert {name: found[index].category for name, index in matches.items()} == {it: category_of(it) for it in matches}


@pytest.mark.ci
def test_five_real_frames_of_a_dining_room_give_one_table(shared):
    furniture_map = FurnitureMap()
    for frame in recorded.frames_in(shared / "data/rgbd/dining-room-posed"):
        furniture_map.add(frame)
    (table,) = [piece for piece in furniture_in(furniture_map) if 0.6 < piece.size[2] < 0.85]
    assert table.category == "table.n.02"
    assert table.size[:2] == (pytest.approx(1.0, abs=0.2), pytest.approx(2.3, abs=0.4))


@pytest.mark.parametrize(("name", "chairs"), [("chair.n.01", 1), ("lamp.n.02", 0)])
def test_a_back_at_a_table_is_a_chair_if_a_detector_says_so(name, chairs):
    table = TABLE | {"facing_deg": 0}
    back = Visual(Pose.at(1.92, 2, 0.65), (0.04, 0.44, 0.6), (0, 0, 0))
    furniture_map, places = FurnitureMap(), [(0.6, 1.4), (0.5, 2.0), (0.6, 2.6), (2.5, 0.5), (2.5, 3.5)]
    for frame, _ in views(room({"table_1": table}), places, (2.1, 2), more=[back]):
        rows, columns = np.nonzero((np.abs(frame.points() - back.pose.position) < (0.08, 0.27, 0.3)).all(axis=2))
        furniture_map.add(frame)
        furniture_map.add_names(frame.view, [(name, 0.7, (columns.min(), rows.min(), columns.max(), rows.max()))])
    found = [piece for piece in furniture_in(furniture_map) if piece.category == "chair.n.01"]
    assert [piece.at for piece in found] == [pytest.approx((2.12, 2), abs=0.1)] * chairs
