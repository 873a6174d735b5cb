from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from planbridge_bridge.mapping import travel
from planbridge_bridge.mapping.travel import TravelTable
from planbridge_bridge.world import FloorMap, KnownThing, WorldState
from planbridge_protocol.distances import MAX_PLACES
from planbridge_scene.furniture import Furniture, Place, Room
from planbridge_scene.geometry import Box, Pose
from planbridge_scene.scene import Scene

ROUND_THE_WALL = 9.0  # between the two places, with the robot's radius


def two_rooms(doorway=1.0, origin=None):
    """Side by side, each 2 by 5 m, with the doorway at the far end."""
    cells, origin = np.zeros((100, 80), np.int8), origin or Pose()
    cells[: 100 - round(doorway / 0.05), 39:41] = 100
    places = {name: Place(at=origin.apply((x, 0.5, 0))[:2].tolist()) for name, x in (("left", 1), ("right", 3))}
    base, floor_map = origin @ Pose.at(1, 2.5, 0), FloorMap(origin, 0.05, cells)
    return WorldState(base, {}, {}, {}, {}, {}, floor_map, Scene(), frozenset(), places=places)


def ways(world, table=None):
    found = (table or TravelTable(0.3)).measure(world)
    pairs = sorted(combinations(range(len(found.places)), 2), key=lambda pair: pair[::-1])
    between = {(found.places[a], found.places[b]): it for (a, b), it in zip(pairs, found.metres, strict=True)}
    return between | dict(zip(found.places, found.from_robot, strict=True))


@pytest.mark.parametrize("origin", [Pose(), Pose.at(-7, 3, 0, 2.0)])
def test_the_way_leads_round_a_wall(origin):
    found = ways(two_rooms(origin=origin))
    assert found["left", "right"] == pytest.approx(ROUND_THE_WALL, rel=0.08)
    assert (found["left"], found["right"]) == pytest.approx((2, 7), rel=0.08)


def test_what_lies_behind_too_narrow_a_doorway_is_left_out():
    world = two_rooms(doorway=0.4)
    assert set(ways(replace(world, places={**world.places, "right": Place(at=(3.5, 0.5))}))) == {"left"}


def test_a_piece_whose_front_is_to_the_wall_is_reached_from_its_own_room():
    world = two_rooms()
    world.floor_map.cells[10:30, 27:39] = 100
    shelf = Furniture(at=(1.65, 1.0), size=(0.6, 1.0, 0.8))
    assert ways(replace(world, furniture={"shelf": shelf}))["shelf"] < 2


def test_rooms_and_things_on_the_floor_are_places_up_to_the_limit():
    things = {
        f"sock_{n:03}": KnownThing("", "sock", Box((3, 1, 0.02), (0.1, 0.1, 0.04)), False, True) for n in range(200)
    }
    scene = Scene({"floor_1": "floor.n.01"}, {("ontop", name, "floor_1") for name in list(things)[1:]})
    rooms = {"den": Room(corners=[(2, 0), (4, 5)])}
    world = replace(two_rooms(), things=things, scene=scene, rooms=rooms, floors={"den": "floor_1"})
    places = TravelTable(0.3).measure(world).places
    assert places[:4] == ["floor_1", "left", "right", "sock_001"] and len(places) == MAX_PLACES


def test_nothing_is_searched_again_until_the_map_changes(monkeypatch):
    ways(two_rooms(), table := TravelTable(0.3))
    with monkeypatch.context() as patch:
        patch.delattr(travel, "dijkstra")
        assert ways(replace(two_rooms(), base=Pose.at(3, 0.5, 0)), table)["right"] < 0.2
    assert ways(two_rooms(doorway=5), table)["left", "right"] == pytest.approx(2, abs=0.15)


def test_a_large_map_is_coarsened_and_a_huge_or_empty_one_gives_nothing(monkeypatch):
    monkeypatch.setattr(travel, "MAX_NODES", 150)
    world = two_rooms()
    assert ways(world)["left", "right"] == pytest.approx(ROUND_THE_WALL, rel=0.15)
    monkeypatch.setattr(travel, "MAX_NODES", 50)
    assert TravelTable(0.3).measure(world) is None
    world.floor_map.cells[:] = -1
    assert TravelTable(0.3).measure(world) is None
