"""Streets, residents and devices, without ROS."""

import math

import pytest

from planbridge_scene.furniture import Room
from planbridge_sim.town.assets import OWN_TOWN
from planbridge_sim.town.life.street_plan import StreetPlan
from planbridge_sim.town.life.town import SECONDS_PER_HOUR, Town


@pytest.fixture(params=["own", "ville"])
def town(request):
    return Town(OWN_TOWN if request.param == "own" else request.getfixturevalue("shared") / "data" / "town", seed=0)


def test_a_room_covers_the_tiles_of_its_arena_and_none_of_another(town):
    directory = town.directory
    for arena in directory.arenas.values():
        room, (x, y) = Room(corners=directory.outline(arena)), arena.middle
        nearby = {tile for tile in town.env.get_nearby_tiles((x, y), 20) if town.room_at(tile)}
        assert {tile for tile in nearby if room.contains(directory.streets.middle_of(tile))} == set(arena.tiles)


def test_only_the_walled_up_cellar_is_cut_off_from_the_street(town):
    directory = town.directory
    cut_off = [name for name, arena in directory.arenas.items() if arena.middle not in directory.connected]
    assert cut_off == (["depot.cellar"] if town.env.maze_asset_path == OWN_TOWN else [])


def test_a_way_keeps_clear_of_walls_and_none_leads_through_one():
    directory = Town(OWN_TOWN, seed=0).directory
    streets, plan = directory.streets, StreetPlan(directory.streets, radius=0.22)
    start = streets.middle_of(directory.outdoors[0])
    for arena in directory.arenas.values():
        way = plan.way(start, streets.middle_of(arena.middle))
        assert (way is None) == (arena.name == "depot.cellar")
        for before, after in zip([start, *(way or [])], way or [], strict=False):
            assert plan.room_along(before, after) > 0.1


def test_residents_walk_through_their_day_and_leave_one_event_each(town):
    days = {resident.name: ["sleeping"] for resident in town.residents}
    beds = {resident.name: resident.tile for resident in town.residents}
    for _ in range(22 * SECONDS_PER_HOUR // 4):
        spots = [resident.spot for resident in town.residents]
        town.advance(4)
        for resident, spot in zip(town.residents, spots, strict=True):
            assert math.dist(spot, resident.spot) <= 4 + 1e-9
            assert not town.env.access_tile(resident.tile)["collision"]
            if resident.activity != days[resident.name][-1]:
                days[resident.name].append(resident.activity)
    assert len(days) == (2 if town.env.maze_asset_path == OWN_TOWN else 23)
    assert all({"walking", "working", "relaxing"} <= set(day) and day[-1] == "sleeping" for day in days.values())
    tiles = ((x, y, tile) for y, row in enumerate(town.env.tiles) for x, tile in enumerate(row))
    found = [(event[0], (x, y)) for x, y, tile in tiles for event in tile["events"] if event[0] in days]
    assert sorted(found) == sorted(beds.items())


def test_a_device_is_switched_from_nearby_and_its_state_is_a_tile_event():
    town = Town(OWN_TOWN, seed=0)
    piano, middle_of = town.devices["piano.n.01_1"], town.directory.streets.middle_of
    events, (x, y) = town.env.access_tile(piano.tile)["events"], piano.tile
    with pytest.raises(ValueError, match=r"3\.0 m away"):
        town.switch(piano.name, True, middle_of((x, y + 3)))
    with pytest.raises(ValueError, match="behind a wall"):
        town.switch(piano.name, True, middle_of((x, y - 1)))
    with pytest.raises(ValueError, match="no device 'bed"):
        town.switch("bed.n.01_1", True, middle_of((x, y)))
    town.switch(piano.name, True, middle_of((x, y + 1)))
    assert events == {(piano.address, "is", "on", "switched on")}
    assert ("toggled_on", piano.name) in town.true_scene().facts
    town.switch(piano.name, False, middle_of((x, y + 1)))
    assert events == {(piano.address, None, None, None)}
