"""Hand poses that take hold of a box. A hand pose has z along the fingers and y the way they close."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from planbridge_bridge.config.body import Arm
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Box, Pose, rotation_about, wrap_angle

FINGER_PLAY = 0.008  # between the open fingers and the thing, in all
NARROW_PLAY = 0.035  # the same, for fingers that open no farther than they must
PAD_PLAY = 0.004  # what is this close beside a thing cannot be told from it
PALM_PLAY = 0.025
FINGER_HALF_WIDTH = 0.012
LEVEL_HAND_HEIGHT = 0.05  # a level hand needs this much room above the table
OUTSIDE = 0.12  # how far before a container's front the hand lines up
HAND_ROOM = 0.01
SKEW = math.radians(20)  # a grasp this far from square gets at things beside a wall
HALF_TURN = Pose(rotation=rotation_about((0, 0, 1), math.pi))


def hand_at(position: ArrayLike, heading: float, pitch: float) -> Pose:
    """Pointing along a compass heading and `pitch` below the horizon, with the fingers closing sideways."""
    approach = [math.cos(pitch) * math.cos(heading), math.cos(pitch) * math.sin(heading), -math.sin(pitch)]
    closing = [-math.sin(heading), math.cos(heading), 0.0]
    return Pose(np.asarray(position, dtype=float), np.column_stack([np.cross(closing, approach), closing, approach]))


def backed_off(hand: Pose, distance: float) -> Pose:
    return hand.shifted(-distance * hand.rotation[:, 2])


def turn_between(a: Pose, b: Pose) -> float:
    return math.acos(min(max((float(np.sum(a.rotation * b.rotation)) - 1) / 2, -1), 1))


def nearer_way_up(hand: Pose, present: Pose) -> Pose:
    """Two fingers grasp alike either way up; this is the way that turns the wrist less."""
    return min(hand, hand @ HALF_TURN, key=lambda way: turn_between(way, present))


def bearing(base: Pose, position: ArrayLike) -> float:
    x, y = np.asarray(position)[:2] - base.position[:2]
    return math.atan2(y, x)


def grasps(box: Box, arm: Arm, heading: float, present: Pose, obstacles: Sequence[Box], flat_first: bool) -> list[Pose]:
    """The likeliest first. The arm comes most easily from `heading`."""
    pitches = sorted(arm.grasp_pitches_deg) if flat_first else arm.grasp_pitches_deg
    nearby = [other for other in obstacles if other.distance(box.center) < 2 * arm.gripper.max_width]
    ranked = []
    for rank, pitch in enumerate(map(math.radians, pitches)):
        from_above = math.cos(pitch) < 0.2
        for quarter, skew in product(range(4), (0, SKEW, -SKEW)):
            direction = box.yaw + quarter * math.pi / 2 + skew
            width = 2 * box.half_width(direction + math.pi / 2)
            aside = abs(wrap_angle(direction - heading))
            if width + FINGER_PLAY <= arm.gripper.max_width and aside <= math.radians(91 if from_above else 75):
                hand = nearer_way_up(_grasp(box, arm, direction, pitch), present)
                cramped = max(1 - _room_for(hand, arm, nearby) / HAND_ROOM, 0)
                ranked.append((rank + aside / 2 + 10 * width + 2.5 * bool(skew) + 8 * cramped, hand))
    best = [hand for _, hand in sorted(ranked, key=lambda entry: entry[0])]
    return best[:3] + [hand @ HALF_TURN for hand in best[:1]] + best[3:]


def closes_on(hand: Pose, arm: Arm, box: Box, other: Box) -> bool:
    """Whether the fingers would meet something else on their way to a box."""
    half_width = box.half_width(math.atan2(hand.rotation[1, 1], hand.rotation[0, 1]))
    ys = np.arange(half_width + PAD_PLAY, arm.gripper.max_width / 2, PAD_PLAY / 2)
    zs = np.linspace(-arm.gripper.finger_length, arm.gripper.fingertip, 8)
    pads = np.stack(np.meshgrid([-FINGER_HALF_WIDTH, 0, FINGER_HALF_WIDTH], [*ys, *-ys], zs), axis=-1).reshape(-1, 3)
    return bool((np.abs((other.pose.inverse() @ hand).apply(pads)) < np.array(other.size) / 2).all(axis=1).any())


def before_front(piece: Furniture, hand: Pose, clear: float = 0.0) -> Pose:
    """The hand drawn straight back, out of the piece's front."""
    depth = piece.size[0] / 2 - piece.frame.inverse().apply(hand.position)[0]
    return hand.shifted(max(depth + OUTSIDE + clear, 0) * piece.frame.rotation[:, 0])


def _grasp(box: Box, arm: Arm, heading: float, pitch: float) -> Pose:
    hand = hand_at(box.center, heading, pitch)
    level, down = abs(math.cos(pitch)), abs(math.sin(pitch))
    to_surface = min(box.half_width(heading) / max(level, 1e-6), box.size[2] / 2 / max(down, 1e-6))
    hand = backed_off(hand, max(to_surface + PALM_PLAY - arm.gripper.finger_length, 0))
    lowest = box.bottom + max(arm.gripper.fingertip + FINGER_HALF_WIDTH, LEVEL_HAND_HEIGHT * level**4)
    return hand.shifted((0, 0, max(min(lowest, box.top) - hand.position[2], 0)))


def _room_for(hand: Pose, arm: Arm, obstacles: Sequence[Box]) -> float:
    """Beside the open fingers and the palm. Only a guess, by which to choose what MoveIt is asked first."""
    side = arm.gripper.max_width / 2 + FINGER_HALF_WIDTH
    corners = hand.apply([(0, y, z) for y in (side, -side) for z in (0, -arm.gripper.finger_length)])
    return min((box.distance(corner) for box in obstacles for corner in corners), default=math.inf)
