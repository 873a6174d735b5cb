"""Postures and gestures, from skeletons of other builds and poses than the simulator's."""

import math

import numpy as np
import pytest

from planbridge_bridge.perception.body_language import BodyLanguage
from planbridge_scene.geometry import Pose

# The left half of somebody who faces along x.
UPPER = {"shoulder": (0, 0.2, 1.45), "elbow": (-0.03, 0.25, 1.15), "wrist": (0.08, 0.24, 0.9), "hip": (0, 0.1, 0.95)}
STANDING = UPPER | {"knee": (0.03, 0.11, 0.5), "ankle": (-0.02, 0.12, 0.08)}
LEGS = {
    "striding": ("standing", {"knee": (0.2, 0.1, 0.55), "ankle": (0.25, 0.1, 0.12)}),
    "on a chair": ("sitting", {"knee": (0.44, 0.15, 0.88), "ankle": (0.4, 0.15, 0.47)}),
    "on a low sofa": ("sitting", {"knee": (0.42, 0.15, 1.1), "ankle": (0.6, 0.15, 0.7)}),
    "kneeling": (None, {"knee": (0.03, 0.11, 0.5), "ankle": (-0.4, 0.11, 0.52)}),
    "bent over": (None, {"shoulder": (0.5, 0.2, 1.05), "elbow": (0.5, 0.2, 0.75), "wrist": (0.5, 0.2, 0.5)}),
}
ARMS = {
    "raised": ("raising_{}_arm", {"elbow": (0.08, 0.3, 1.72), "wrist": (0.1, 0.3, 1.98)}),
    "to the side": ("pointing_{}", {"elbow": (0.08, 0.48, 1.4), "wrist": (0.17, 0.73, 1.38)}),
    "ahead": (None, {"elbow": (0.3, 0.2, 1.45), "wrist": (0.56, 0.2, 1.45)}),
    "on the phone": (None, {"elbow": (0.2, 0.25, 1.28), "wrist": (0.06, 0.15, 1.53)}),
    "on the hip": (None, {"elbow": (0, 0.42, 1.25), "wrist": (0, 0.2, 1.05)}),
}
BUILDS = pytest.mark.parametrize(("scale", "yaw"), [(1, 0), (0.7, 2), (1.15, -1)], ids=["adult", "child", "tall"])


def skeleton(left=(), right=()):
    halves = {"left": (STANDING | dict(left), 1), "right": (STANDING | dict(right), -1)}
    return {f"{side}_{n}": np.multiply(at, (1, y, 1)) for side, (half, y) in halves.items() for n, at in half.items()}


def watched(at, scale=1, yaw=0, rate_hz=10, drift=0):
    """The states after each frame of three seconds, with a centimetre of noise."""
    language, random, seen = BodyLanguage("camera"), np.random.default_rng(0), []
    for time in np.arange(0, 3, 1 / rate_hz):
        where = Pose.at(4 + drift * time, 2, 0, yaw)
        language.see(time, {n: where.apply(scale * p) + random.normal(0, 0.01, 3) for n, p in at(time).items()})
        seen.append(language.states)
    return seen


@BUILDS
@pytest.mark.parametrize("name", LEGS)
def test_a_posture_is_named_only_where_the_legs_tell_it(name, scale, yaw):
    posture, changes = LEGS[name]
    assert watched(lambda _: skeleton(changes, changes), scale, yaw)[-1] == {posture} - {None}


@BUILDS
@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("name", ARMS)
def test_a_gesture_is_named_by_the_persons_own_side(name, side, scale, yaw):
    gesture, changes = ARMS[name]
    seen = watched(lambda _: skeleton(**{side: changes}), scale, yaw, drift=1)
    assert seen[-1] == {"standing", *([gesture.format(side)] if gesture else [])}
    assert not any("waving" in states for states in seen)


@BUILDS
@pytest.mark.parametrize("rate_hz", [5, 30])
@pytest.mark.parametrize("waves_per_sec", [1, 2])
def test_a_wave_is_never_taken_for_a_raised_arm(waves_per_sec, rate_hz, scale, yaw):
    def at(time):
        wrist = (0.1, 0.4 + 0.13 * math.sin(math.tau * waves_per_sec * time + 1), 1.8)
        return skeleton(left={"elbow": (0.1, 0.4, 1.55), "wrist": wrist})

    seen = watched(at, scale, yaw, rate_hz)
    assert seen[-1] == {"standing", "waving"}
    assert not any("raising_left_arm" in states for states in seen)


def test_somebody_on_their_back_lies_and_points_nowhere():
    arm = ARMS["to the side"][1]
    assert watched(lambda _: {n: p[[2, 1, 0]] for n, p in skeleton(arm, arm).items()})[-1] == {"lying"}


def test_keypoints_that_are_missing_or_have_the_walls_depth_tell_nothing():
    behind_a_desk = {name: at for name, at in skeleton().items() if name.partition("_")[2] in UPPER}
    assert watched(lambda _: behind_a_desk)[-1] == set()
    on_the_wall = {"knee": (3, 0.1, 0.5), "ankle": (math.nan, 0, 0)}
    assert watched(lambda _: skeleton(on_the_wall, on_the_wall))[-1] == set()
    assert watched(lambda _: {})[-1] == set()
