"""From boxes and embeddings to what people do."""

import random

import pytest

from planbridge_bridge.people.activities import ActivityMonitor, Limits, PersonBox
from planbridge_bridge.people.faces import Faces

SHAPES = {
    "upright": (1.7, 1.7, 0.45),
    "seated": (1.25, 1.25, 0.7),
    "on the floor": (0.3, 0.3, 1.7),
    "on the sofa": (0.8, 0.35, 1.7),
    "crawling baby": (0.35, 0.35, 0.7),
}


def body(shape="upright", at=(3.0, 3.0), track="7", **more):
    return PersonBox(track, at, *SHAPES[shape], **more)


def told(*scenes, **limits):
    """Each scene is its seconds and its bodies, seen five times a second. Returns the activities as they change."""
    watch, now, changes = ActivityMonitor(Limits(**{"sees_whole_home": True} | limits)), 0.0, [[]]
    for seconds, *bodies in scenes:
        for _ in range(round(seconds * 5)):
            now += 0.2
            if (people := [person["activity"] for person in watch.see(now, bodies)]) != changes[-1]:
                changes.append(people)
    return [", ".join(people) for people in changes[1:]]


def test_somebody_enters_stands_and_leaves():
    assert told((10, body()), (6,)) == ["just walked in", "standing", "leaving", ""]


def test_by_default_somebody_who_is_lost_from_sight_is_not_said_to_have_left():
    seen = told((10, body()), (6,), sees_whole_home=Limits().sees_whole_home)
    assert seen == ["now in sight", "standing", "out of sight", ""]


def test_a_flicker_of_the_detector_is_nobody_and_a_gap_is_no_leaving():
    assert told((0.6, body()), (3,), (0.6, body()), (3,)) == []
    assert told((10, body()), (3,), (3, body(track="8"))) == ["just walked in", "standing"]


def test_a_fall_must_last_and_outlasts_the_track():
    assert told((10, body()), (1, body("on the floor")), (5, body()))[1:] == ["standing"]
    assert told((10, body()), (2, body("on the floor", (3.6, 3.0), "8")), (60,))[-1] == "fallen on the floor"
    assert told((10, body()), (0.4, body("on the floor")), (60,))[-1] == "fallen on the floor"


@pytest.mark.parametrize("shape", ["on the sofa", "crawling baby", "seated"])
def test_lying_on_furniture_crawling_and_sitting_are_no_falls(shape):
    assert "fallen on the floor" not in told((20, body(shape)))


def test_somebody_who_lies_without_moving_is_asleep():
    fidgeting = [(20, body("on the sofa", (3.0 + n % 2 * 0.3, 3.0))) for n in range(4)]
    assert told(*fidgeting, asleep_sec=30)[-1] == "lying"
    assert told((40, body("seated")), asleep_sec=30)[-1] == "sitting"
    assert told((40, body("on the sofa")), asleep_sec=30)[1:] == ["lying", "asleep"]


def test_with_a_door_only_those_who_pass_it_come_and_go():
    door = body(at=(0.5, 0.0))
    walk = [
        (10, door),
        (5, body()),
        (30,),
        (5, body(at=(6.0, 6.0), track="9")),
        (5, body(at=(0.5, 0.0), track="9")),
        (6,),
    ]
    assert [it for it in told(*walk, door=(0, 0)) if it not in ("walking", "standing")] == [
        "just walked in",
        "leaving",
        "",
    ]


def test_a_face_keeps_its_id_across_restarts_until_it_is_forgotten(tmp_path):
    chance, file = random.Random(1), tmp_path / "faces.json"
    people = [[chance.gauss(0, 1) for _ in range(128)] for _ in range(20)]

    def seen(faces, face):
        return faces.identify([value + chance.gauss(0, 0.4) for value in face])

    faces = Faces(file, 0.6)
    ids = [seen(faces, face) for face in people]
    faces = Faces(file, 0.6)
    assert len(set(ids) - {None}) == 20 and [seen(faces, face) for face in people] == ids
    faces.forget(ids[0])
    assert ids[0] not in file.read_text() and seen(faces, people[0]) not in ids
    assert [faces.identify(bad) for bad in ([], [0.0] * 128, [float("nan")] * 128)] == [None] * 3
