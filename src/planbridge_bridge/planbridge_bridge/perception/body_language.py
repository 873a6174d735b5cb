"""A person's posture and gesture, from the keypoints of their skeleton in 3D, with z up."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Mapping
from typing import Literal

import numpy as np

from planbridge_scene.geometry import Array

Keypoints = Mapping[str, Array]  # by COCO's names, such as `left_wrist`; those that were not seen are left out
Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("left", "right")
_PAIRS = ("eye", "ear", "shoulder", "elbow", "wrist", "hip", "knee", "ankle")
COCO_KEYPOINTS = ("nose", *(f"{side}_{joint}" for joint in _PAIRS for side in SIDES))

# As the sine of the angle to the floor.
UPRIGHT, LEVEL = 0.75, 0.5
ARM_SPAN = 1.2  # a keypoint farther from the others, over the floor, has the depth of the background
STRAIGHT = 0.9
SWING = 0.08  # of a waving hand, from side to side
WAVE_SEC, WAVE_FRAMES = 1.2, 6  # it takes this long, and as many frames, to tell a wave from a raised arm
REMEMBERED_FRAMES = 60


def posture_of(points: Keypoints) -> str | None:
    """None where the keypoints do not tell, as for somebody who kneels, bends over, or has their legs hidden."""
    torso = _rise(_middle(points, "hip"), _middle(points, "shoulder"))
    thighs, shins = _rises(points, "knee", "hip"), _rises(points, "ankle", "knee")
    if torso is None:
        return None
    if abs(torso) < LEVEL:
        return "lying" if thighs and max(thighs) < LEVEL else None
    if thighs and torso > 0 and max(thighs) < LEVEL:
        return "sitting"
    if thighs and torso > UPRIGHT and max(thighs) > UPRIGHT and max(shins, default=1) > LEVEL:
        return "standing"
    return None


def without_outliers(points: Keypoints) -> dict[str, Array]:
    """The keypoints that are finite, and horizontally within an arm's span of their median."""
    finite = {name: spot for name, spot in points.items() if np.isfinite(spot).all()}
    middle = np.median(list(finite.values()), axis=0) if finite else np.zeros(3)
    return {name: spot for name, spot in finite.items() if math.dist(spot[:2], middle[:2]) < ARM_SPAN}


class BodyLanguage:
    """Follows one person's posture and gestures from frame to frame. Left and right are their own."""

    def __init__(self, source: str) -> None:
        self.source = source  # of the keypoints
        self.states: frozenset[str] = frozenset()
        self.is_undecided = False  # a hand is up, and only more frames will tell whether it waves
        self._hands_up = {side: deque[tuple[float, Array]](maxlen=REMEMBERED_FRAMES) for side in SIDES}

    def see(self, stamp: float, points: Keypoints) -> None:
        points = without_outliers(points)
        posture, self.is_undecided = posture_of(points), False
        gestures = {self._gesture(side, stamp, points) for side in SIDES if posture != "lying"}
        self.states = frozenset(filter(None, {posture, *({"waving"} & gestures or gestures)}))

    def _gesture(self, side: Side, stamp: float, points: Keypoints) -> str | None:
        shoulder, elbow, wrist = (points.get(f"{side}_{joint}") for joint in ("shoulder", "elbow", "wrist"))
        history = self._hands_up[side]
        if shoulder is None or elbow is None or wrist is None:
            return None
        if wrist[2] < shoulder[2] - 0.1 or (_rise(elbow, wrist) or 0) < LEVEL or (history and stamp < history[-1][0]):
            history.clear()
            return _pointing(points, shoulder, elbow, wrist)
        history.append((stamp, (wrist - shoulder)[:2]))
        while len(history) > 2 * WAVE_FRAMES and stamp - history[0][0] > 2 * WAVE_SEC:
            history.popleft()
        if (swings := _swings([offset for _, offset in history])) >= 3:
            return "waving"
        if swings or len(history) < WAVE_FRAMES or stamp - history[0][0] < WAVE_SEC:
            self.is_undecided = True
            return None
        return f"raising_{side}_arm" if wrist[2] > shoulder[2] + 0.2 else None  # lower, it may hold a phone


def _pointing(points: Keypoints, shoulder: Array, elbow: Array, wrist: Array) -> str | None:
    """A straight arm that is held level, and more to the side than ahead."""
    if "left_shoulder" not in points or "right_shoulder" not in points:
        return None
    arm, leftwards = wrist - shoulder, points["left_shoulder"] - points["right_shoulder"]
    length = math.hypot(*arm)
    if length <= STRAIGHT * (math.dist(shoulder, elbow) + math.dist(elbow, wrist)) or abs(arm[2]) > LEVEL * length:
        return None
    aside = float(arm @ leftwards) / max(length * math.hypot(*leftwards), 1e-9)
    return None if abs(aside) < 0.7 else "pointing_left" if aside > 0 else "pointing_right"


def _swings(offsets: list[Array]) -> int:
    """How often the hand has gone a swing's width, each time the other way, along the line on which it moves most."""
    spots = np.array(offsets) - np.mean(offsets, axis=0)
    along = spots @ np.linalg.svd(spots, full_matrices=False)[2][0]
    sides = np.sign(along[np.abs(along) > SWING / 2])
    return int(np.count_nonzero(np.diff(sides)))


def _middle(points: Keypoints, joint: str) -> Array | None:
    found = [points[name] for side in SIDES if (name := f"{side}_{joint}") in points]
    return np.mean(found, axis=0) if found else None


def _rise(start: Array | None, end: Array | None) -> float | None:
    if start is None or end is None or not (length := math.dist(start, end)):
        return None
    return float(end[2] - start[2]) / length


def _rises(points: Keypoints, lower: str, upper: str) -> list[float]:
    rises = (_rise(points.get(f"{side}_{lower}"), points.get(f"{side}_{upper}")) for side in SIDES)
    return [rise for rise in rises if rise is not None]
