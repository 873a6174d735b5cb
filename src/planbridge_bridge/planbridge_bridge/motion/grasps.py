"""Hand poses. One has z the way the hand approaches, and y the way it closes."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Pose, rotation_about

OUTSIDE = 0.12  # how far before a container's front the hand lines up
HALF_TURN = Pose(rotation=rotation_about((0, 0, 1), math.pi))


def hand_at(position: ArrayLike, heading: float, pitch: float) -> Pose:
    """Pointing along a compass heading and `pitch` below the horizon, with y level."""
    approach = [math.cos(pitch) * math.cos(heading), math.cos(pitch) * math.sin(heading), -math.sin(pitch)]
    closing = [-math.sin(heading), math.cos(heading), 0.0]
    return Pose(np.asarray(position, dtype=float), np.column_stack([np.cross(closing, approach), closing, approach]))


def backed_off(hand: Pose, distance: float) -> Pose:
    """The hand pose moved back along its approach axis, by `distance` metres."""
    return hand.shifted(-distance * hand.rotation[:, 2])


def angle_between(a: Pose, b: Pose) -> float:
    """The angle between two orientations, in radians."""
    return math.acos(min(max((float(np.sum(a.rotation * b.rotation)) - 1) / 2, -1), 1))


def nearer_way_up(hand: Pose, present: Pose) -> Pose:
    """A hand grasps alike either way up; this is the way that turns the wrist less."""
    return min(hand, hand @ HALF_TURN, key=lambda way: angle_between(way, present))


def bearing(base: Pose, position: ArrayLike) -> float:
    """The direction from the base to a position, as a yaw on the map."""
    x, y = np.asarray(position)[:2] - base.position[:2]
    return math.atan2(y, x)


def before_front(piece: Furniture, hand: Pose, clear: float = 0.0) -> Pose:
    """The hand drawn straight back, out of the piece's front."""
    depth = piece.size[0] / 2 - piece.frame.inverse().apply(hand.position)[0]
    return hand.shifted(max(depth + OUTSIDE + clear, 0) * piece.frame.rotation[:, 0])
