"""A detector's box round a person also holds the floor, the wall, and the robot's own arm."""

import numpy as np
import pytest
from depth_scenes import COARSE, FLOOR, camera, loose_box, photograph, standing

from planbridge_bridge.mapping.handover_detection import is_reached_for
from planbridge_bridge.mapping.masking import without_boxes
from planbridge_bridge.mapping.person_boxes import person_in
from planbridge_scene.geometry import Box

PERSON = standing(0.3, 0, (0.3, 0.42, 1.7), "cylinder", on=0)
WALL = Box((0.9, 0, 1.2), (0.1, 6, 2.4)), "box"
ARM = Box((-0.5, 0, 1.1), (0.7, 0.12, 0.12)), "box"
LOAD = Box((-0.2, 0, 1.0), (0.07, 0.07, 0.1))
EYE = camera(distance=1.0, height=1.6, at=0.9)


def on_the_wall(points):
    return points[:, 0] > 0.8


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("on_walls", [on_the_wall, lambda points: np.zeros(len(points), dtype=bool)])
def test_only_the_person_is_in_their_box(seed, on_walls):
    frame, shown = photograph([PERSON, WALL, ARM, FLOOR], EYE, COARSE, seed)
    limbs = [np.array([(-0.15, 0, 1.1), (-0.85, 0, 1.1)])]
    box = person_in(frame, loose_box(shown == 0, seed, error=0.1), limbs, on_walls)
    assert box.center[:2] == pytest.approx((0.3, 0), abs=0.12)
    assert max(box.size[:2]) < 0.6 and box.bottom == pytest.approx(0) and box.top > 1.5


def test_a_wall_that_hides_most_of_a_person_is_not_taken_for_them():
    frame, _ = photograph([WALL, FLOOR], EYE, COARSE)
    box = loose_box(photograph([standing(1.3, 0, (0.3, 0.42, 1.7), on=0)], EYE, COARSE)[1] == 0)
    assert person_in(frame, box, [], on_the_wall) is None


@pytest.mark.parametrize(
    ("others", "is_taken"),
    [
        ([PERSON], False),
        ([PERSON, (Box((0.02, 0, 1.0), (0.4, 0.07, 0.06)), "box")], True),
        ([PERSON, (Box((0.02, 0.19, 1.0), (0.4, 0.07, 0.06)), "box")], False),
        ([standing(0.03, 0, (0.3, 0.42, 1.7), "cylinder", on=0)], False),
    ],
    ids=["waits", "reaches", "reaches past it", "steps up"],
)
def test_only_a_hand_at_the_load_counts_as_taking_it(others, is_taken):
    frame, _ = photograph([(LOAD, "box"), *others, FLOOR], EYE, COARSE)
    assert is_reached_for(without_boxes(frame, [LOAD.grown(0.03)]), LOAD, others[0][0]) == is_taken
