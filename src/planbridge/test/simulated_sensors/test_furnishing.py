"""Pieces keep their names and their owner's details while depth corrects, moves and adds them."""

import pytest
from depth_scenes import COARSE, FLOOR, camera, photograph

from planbridge_bridge.mapping.furnishing import Furnishing
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Pose

TABLE = Furniture(at=(0, 0), size=(0.6, 1.0, 0.74), underside=0.7)


def show(furnishing, *pieces, round_about=(0, 0)):
    views = []
    for side in range(4):
        eye = Pose.at(*round_about, 0, side * 1.57) @ camera(distance=1.4, height=1.5, at=0.4)
        frame, _ = photograph([*((piece.box, "box") for piece in pieces), FLOOR], eye, COARSE, side, noise=0.002)
        furnishing.map.add(frame)
        views.append(frame.view)
    furnishing.correct(views, None)
    return furnishing.discover(None, taken=(), may_rename=True)


def believing(**furniture):
    furnishing = Furnishing()
    furnishing.begin_from(furniture)
    return furnishing


def test_a_piece_that_is_entered_wrongly_is_corrected_and_reported_and_not_found_a_second_time():
    furnishing = believing(mine=Furniture(at=(0.28, -0.28), size=(0.6, 1.0, 0.64), underside=0.6))
    show(furnishing, TABLE)
    (piece,) = furnishing.furniture.values()
    assert (*piece.at, piece.size[2]) == pytest.approx((0, 0, 0.74), abs=0.04)
    assert "from where it was said to be" in furnishing.errors()["mine"]
    assert "0.74 m high, and not 0.64" in furnishing.errors()["mine"]


def test_a_piece_that_is_right_is_left_alone():
    furnishing = believing(mine=TABLE)
    show(furnishing, TABLE)
    assert furnishing.furniture == {"mine": TABLE} and not furnishing.errors()


def test_a_piece_that_is_carried_across_the_room_is_missed_and_then_known_again():
    furnishing, moved = believing(mine=TABLE), TABLE.model_copy(update={"at": (0, 2.6)})
    show(furnishing)
    assert furnishing.missing == {"mine"} and "is not where" in furnishing.errors()["mine"]
    show(furnishing, moved, round_about=moved.at)
    assert list(furnishing.furniture) == ["mine"] and not furnishing.missing
    assert furnishing.furniture["mine"].at == pytest.approx(moved.at, abs=0.05)


def test_a_found_piece_keeps_its_name_goes_when_it_is_gone_and_is_the_owners_once_they_change_it():
    furnishing = believing()
    for _ in range(2):
        show(furnishing, TABLE)
        assert list(furnishing.furniture) == ["table.n.02_1"] == list(furnishing.found)
    owned = believing()
    show(owned, TABLE)
    owned.begin_from({"table.n.02_1": TABLE})
    for each in (furnishing, owned):
        for _ in range(3):
            show(each)
    assert not furnishing.furniture and owned.missing == {"table.n.02_1"}
