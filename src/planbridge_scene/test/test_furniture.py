"""Rooms and zones, with their corners as people type them."""

from itertools import permutations

import pytest

from planbridge_scene.furniture import Area, Room

ELL = [(0, 0), (4, 0), (4, 2), (2, 2), (2, 4), (0, 4)]


@pytest.mark.parametrize("kind", [Area, Room])
@pytest.mark.parametrize("corners", [[(0, 0), (4, 0), (4, 2), (0, 2)], [(0, 0.1), (4.1, 0), (3.9, 2), (-0.1, 2.2)]])
def test_four_corners_in_any_order_cover_the_whole_area(kind, corners):
    for order in permutations(corners):
        assert all(kind(corners=order).contains(spot) for spot in [(0.3, 1), (3.7, 1), (2, 0.3), (2, 1.7)])
        assert not kind(corners=order).contains((5, 1))


@pytest.mark.parametrize("corners", [ELL, [*ELL, ELL[0]], ELL * 2, sorted(ELL), sorted(ELL, key=lambda c: c[::-1])])
def test_an_l_keeps_its_notch_however_it_is_typed(corners):
    room = Room(corners=corners)
    assert all(room.contains(spot) for spot in [(0.2, 0.3), (3.8, 1.8), (1.8, 3.8), (0.2, 2.1), (2.1, 0.2)])
    assert not room.contains((2.5, 2.5))


@pytest.mark.parametrize(
    "corners",
    [
        [(x, y) for y in (0, 1, 2) for x in (0, 1, 2)],
        [(x, y) for y in (0, 2) for x in (0, 0.5, 1, 2)],
        [(0, 0), (2, 0), (1, 1), (0, 2), (2, 2)],
        [(0, 0), (2, 0), (1, 1), (0, 2), (2, 2), (1, 1)],
    ],
)
def test_any_other_outline_that_crosses_itself_covers_all_between_its_corners(corners):
    assert sorted(Area(corners=corners).polygon) == [(0, 0), (0, 2), (2, 0), (2, 2)]


def test_a_room_round_a_pillar_keeps_its_hole():
    room = Room(corners=[(0, 0), (5, 0), (5, 5), (0, 5), (0, 0), (2, 2), (2, 3), (3, 3), (3, 2), (2, 2)])
    assert room.contains((1, 4)) and not room.contains((2.5, 2.5))


@pytest.mark.parametrize("corners", [[(1, 1), (1, 1)], [(1, 1), (1, 5)], [(0, 0), (0.1, 0.1), (0.3, 0.3)]])
def test_corners_that_enclose_nothing_are_refused(corners):
    with pytest.raises(ValueError, match="enclose no area"):
        Area(corners=corners)
