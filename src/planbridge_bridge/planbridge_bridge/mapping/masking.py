"""Takes out of a depth frame what is no part of the home: the robot itself, its load, and people."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array, Box

LINK_RADIUS = 0.11  # round the line from joint to joint, which also takes in an open hand


def without_boxes(frame: DepthFrame, boxes: Sequence[Box]) -> DepthFrame:
    """The frame with NaN for each pixel whose point lies in one of the boxes."""
    if not boxes:
        return frame
    points, depth = frame.points(), frame.depth.copy()
    for box in boxes:
        local = (points - np.array(box.center, np.float32)) @ box.pose.rotation.astype(np.float32)
        depth[(np.abs(local) <= np.array(box.size) / 2).all(axis=-1)] = np.nan
    return DepthFrame(depth, frame.view)


def without_limbs(frame: DepthFrame, limbs: Sequence[Array]) -> DepthFrame:
    """Self-filtering: the frame with NaN for each pixel whose point lies on the robot's limbs."""
    return DepthFrame(np.where(on_limbs(frame.points(), limbs), np.nan, frame.depth), frame.view) if limbs else frame


def on_limbs(points: Array, limbs: Sequence[Array]) -> Mask:
    """Each limb is the positions of its joints, in order."""
    if not (links := [link for joints in limbs for link in pairwise(joints)]):
        return np.zeros(points.shape[:-1], dtype=bool)
    joints = np.concatenate([it for it in limbs if len(it)])
    low, high = joints.min(axis=0) - LINK_RADIUS, joints.max(axis=0) + LINK_RADIUS
    close = np.asarray(((points >= low) & (points <= high)).all(axis=-1))
    nearby, own = points[close], np.zeros(np.count_nonzero(close), dtype=bool)
    for start, end in links:
        along, offsets = end - start, nearby - start
        shares = np.clip(offsets @ along / max(float(along @ along), 1e-9), 0, 1)
        own |= np.square(offsets - shares[:, None] * along).sum(axis=1) <= LINK_RADIUS**2
    close[close] = own
    return close


def short_of_the_load(joints: Array) -> Array:
    """A limb, given from its grasp point on, whose mask ends at the fingers' tips: what reaches for the load shows."""
    reaches = np.linalg.norm(joints - joints[0], axis=1)
    if not len(farther := np.flatnonzero(reaches > LINK_RADIUS)):
        return joints
    wrist = joints[farther[0]]
    return np.vstack([joints[0] + (wrist - joints[0]) * LINK_RADIUS / reaches[farther[0]], joints[farther[0] :]])
