"""Where a person's joints are, for their posture and gesture."""

from __future__ import annotations

import math

import numpy as np

from planbridge_scene.geometry import Array, Pose, rotation_about
from planbridge_sim.files.world_file import PersonEntry

LEFT, RIGHT = 1, -1
# The left one of each pair: ahead, to the left, and above the hips.
FACE = {"eye": (0.08, 0.03, 0.72), "ear": (0.0, 0.09, 0.7)}
NOSE, SHOULDER, HIP = (0.1, 0.0, 0.68), (0.0, 0.18, 0.52), (0.0, 0.085, 0.0)
UPPER_ARM = FOREARM = 0.28
THIGH = SHIN = 0.42
ANKLE_HEIGHT, BACK_HEIGHT = 0.04, 0.13
WAVES_PER_SEC, WAVE = 1.3, math.radians(30)
DOWN, UP, AHEAD = np.array([0.0, 0.0, -1.0]), np.array([0.0, 0.0, 1.0]), np.array([1.0, 0.0, 0.0])


def hips_of(person: PersonEntry) -> Pose:
    """On the map, with z along the spine and x out of the belly."""
    floor = Pose.at(*person.at, 0, math.radians(person.facing_deg))
    if person.posture == "lying":
        return floor @ Pose(np.array([0.0, 0.0, BACK_HEIGHT]), rotation_about((0, 1, 0), -math.pi / 2))
    if person.posture == "sitting":
        return floor @ Pose.at(-THIGH / 2, 0, ANKLE_HEIGHT + SHIN)
    return floor @ Pose.at(0, 0, ANKLE_HEIGHT + SHIN + THIGH)


def joints_of(person: PersonEntry, time: float = 0.0) -> dict[str, Array]:
    """On the map, by COCO's names and in its order."""
    left, right = _side(person, LEFT, time), _side(person, RIGHT, time)
    joints = {"nose": np.array(NOSE)}
    for name in left:
        joints |= {f"left_{name}": left[name], f"right_{name}": right[name]}
    return dict(zip(joints, hips_of(person).apply(list(joints.values())), strict=True))


def _side(person: PersonEntry, side: int, time: float) -> dict[str, Array]:
    mirror = np.array([1, side, 1])
    shoulder, hip = mirror * SHOULDER, mirror * HIP
    upper_arm, forearm = _arm(person, side, time)
    elbow, knee = shoulder + UPPER_ARM * upper_arm, hip + THIGH * (AHEAD if person.posture == "sitting" else DOWN)
    joints = {name: mirror * spot for name, spot in FACE.items()}
    joints |= {"shoulder": shoulder, "elbow": elbow, "wrist": elbow + FOREARM * forearm}
    return joints | {"hip": hip, "knee": knee, "ankle": knee + SHIN * DOWN}


def _arm(person: PersonEntry, side: int, time: float) -> tuple[Array, Array]:
    """The directions of the upper arm and the forearm."""
    word, out = "left" if side == LEFT else "right", np.array([0.0, side, 0.0])
    if person.gesture == f"raising_{word}_arm":
        return UP, UP
    if person.gesture == f"pointing_{word}":
        return out, out
    if person.gesture == "waving" and side == RIGHT:
        swing = WAVE * math.sin(math.tau * WAVES_PER_SEC * time)
        return out, math.cos(swing) * UP + math.sin(swing) * out
    return DOWN + 0.08 * out, DOWN
