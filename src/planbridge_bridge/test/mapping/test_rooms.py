"""Rooms from maps of made-up homes, and their names."""

import itertools

import cv2
import numpy as np
import pytest

from planbridge_bridge.mapping.room_names import name_rooms
from planbridge_bridge.mapping.rooms import rooms_of
from planbridge_bridge.world import FloorMap
from planbridge_scene.furniture import Room
from planbridge_scene.geometry import Pose

FINE = 0.01  # a home is drawn so, and then scanned more coarsely


def home(seed):
    """A corridor with a row of furnished rooms on each side. Gives the map, and points that belong together."""
    random = np.random.default_rng(seed)
    drawing, groups = np.full((1500, 1500), 128, np.uint8), []

    def paint(x1, y1, x2, y2, shade):
        cv2.rectangle(
            drawing, *((round((x + 2) / FINE), round((y + 6) / FINE)) for x, y in ((x1, y1), (x2, y2))), shade, -1
        )

    width, wall, length = random.uniform(1.2, 2), random.uniform(0.1, 0.25), random.uniform(9.5, 11)
    depths = random.uniform(3.2, 4, 2)
    paint(-wall, -depths[0] - 2 * wall, length + wall, width + depths[1] + 2 * wall, 0)
    paint(0, 0, length, width, 255)
    groups.append([(0.4, width / 2), (length - 0.4, width / 2)])
    for way, near, depth in zip((-1, 1), (-wall, width + wall), depths, strict=True):
        cuts = [0, *(length * (share + random.uniform(-0.03, 0.03)) for share in (1 / 3, 2 / 3)), length + wall]
        for left, right in ((left, right - wall) for left, right in itertools.pairwise(cuts)):
            far, door = near + way * depth, random.uniform(left + 0.2, right - 1.2)
            paint(left, near, right, far, 255)
            paint(door, near, door + random.uniform(0.75, 1), near - way * wall, 255)
            bed, shelf = random.uniform((0.9, 1), (1.6, 2)), random.uniform(1.5, 2)
            for inset, shade in ((0, 0), (0.1, 128)):  # a laser sees only their faces
                paint(left + inset, far, left + bed[0] - inset, far - way * (bed[1] - inset), shade)
                paint(
                    right, near + way * (shelf + inset), right - 0.4 + inset, near + way * (shelf + 0.8 - inset), shade
                )
            for x, y in random.uniform((left + 0.4, 0.6), (right - 0.6, 1.2), (4, 2)):
                paint(x, near + way * y, x + 0.06, near + way * y + 0.06, 0)
            groups.append(
                [(left + 0.4, far - way * 0.4), (right - 0.2, near + way * (shelf + 0.4)), (door, near + way * 0.4)]
            )
    resolution, turn = random.choice([0.025, 0.05, 0.08]), random.uniform(0, 90)
    scan = cv2.getRotationMatrix2D((750, 750), turn, FINE / resolution)
    scan[:, 2] += 10 / resolution - 750
    shades = cv2.warpAffine(drawing, scan, (round(20 / resolution),) * 2, flags=cv2.INTER_NEAREST, borderValue=128)
    cells = np.select([shades == 0, shades == 255], [100, 0], -1).astype(np.int8)
    cells[random.random(cells.shape) < 0.001] = 100
    origin = Pose.at(*random.uniform(-30, 30, 2), 0, random.uniform(-3, 3))

    def on_the_map(point):
        return origin.apply([*scan @ [*np.add(point, (2, 6)) / FINE, 1] * resolution, 0])

    return FloorMap(origin, resolution, cells), [list(map(on_the_map, group)) for group in groups]


@pytest.mark.parametrize("seed", range(5))
def test_each_room_is_found_once_with_its_furniture_and_few_corners(seed):
    floor_map, groups = home(seed)
    rooms = rooms_of(floor_map)
    owners = [{tuple(n for n, room in enumerate(rooms) if room.contains(point)) for point in group} for group in groups]
    assert sorted(map(sorted, owners)) == [[(n,)] for n in range(len(rooms))]
    assert np.median([len(room.corners) for room in rooms]) <= 8


def test_a_corridor_round_a_room_does_not_take_it_in():
    cells = np.full((220, 220), 100, np.int8)
    cells[5:215, 5:215], cells[40:180, 40:180], cells[43:177, 43:177], cells[100:118, 40:43] = 0, 100, 0, 0
    rooms = rooms_of(FloorMap(Pose(), 0.05, cells))
    for point in ((5.5, 5.4), (1, 1), (10, 1), (1, 10), (10, 10)):
        assert sum(room.contains(point) for room in rooms) == 1


def test_the_white_paper_round_a_drawn_plan_is_no_room():
    cells = np.zeros((200, 200), np.int8)
    cells[50:150, 50:150], cells[53:147, 53:147], cells[50:53, 90:108] = 100, 0, 0
    (room,) = rooms_of(FloorMap(Pose(), 0.05, cells))
    assert room.contains((5, 5)) and not room.contains((1, 1))


@pytest.mark.parametrize("seed", range(4))
def test_the_rooms_of_any_blots_never_overlap(seed):
    random = np.random.default_rng(seed)
    blots = cv2.resize(random.random((14, 14)), (280, 280), interpolation=cv2.INTER_CUBIC)
    rooms = rooms_of(FloorMap(Pose(), 0.05, np.select([blots > 0.45, blots > 0.3], [0, 100], -1).astype(np.int8)))
    assert len(rooms) > 1
    assert max(sum(room.contains(point) for room in rooms) for point in random.uniform(0, 14, (500, 2))) == 1


@pytest.mark.parametrize(("value", "size", "count"), [(-1, 50, 0), (100, 50, 0), (0, 1, 0), (0, 10, 0), (0, 80, 1)])
def test_a_map_of_one_value_has_one_room_or_none(value, size, count):
    assert len(rooms_of(FloorMap(Pose(), 0.05, np.full((size, size), value, np.int8)))) == count


def names(*contents, taken=(), shape=(4, 4)):
    rooms = [Room(corners=[(10 * n, 0), (10 * n + shape[0], shape[1])]) for n in range(len(contents))]
    things = [(word, (10 * n + 1, 1)) for n, words in enumerate(contents) for word in words.split()]
    return list(name_rooms(rooms, things, taken))


def test_rooms_are_named_by_the_kinds_of_what_stands_in_them():
    contents = "cooker dining_table", "settee desk", "table.n.02 chair chair chair", "writing_desk", "tub sink", "shelf"
    assert names(*contents) == ["kitchen", "living_room", "dining_room", "office", "bathroom", "room_1"]
    assert names("", shape=(8, 1.5)) == ["hallway"] and names("stove", shape=(6, 2)) == ["kitchen"]


def test_the_plainest_bedroom_is_the_first_and_no_name_is_given_twice():
    assert names("bunk_bed", "double_bed wardrobe", "", taken=["room_1"]) == ["bedroom_2", "bedroom", "room_2"]
    assert names("fridge", taken=["kitchen"]) == ["kitchen_2"]
