"""Takes out of a depth frame what is no part of the home: the robot itself, its load, and people."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_scene.geometry import Array, Box

LINK_RADIUS = 0.11  # round the line from joint to joint, which also takes in an open hand


def without_boxes(frame: DepthFrame, boxes: Sequence[Box]) -> DepthFrame:
    if not boxes:
        return frame
    points, depth = frame.points(), frame.depth.copy()
    for box in boxes:
        local = (points - np.array(box.center, np.float32)) @ box.pose.rotation.astype(np.float32)
        depth[(np.abs(local) <= np.array(box.size) / 2).all(axis=-1)] = np.nan
    return DepthFrame(depth, frame.view)


def without_limbs(frame: DepthFrame, limbs: Sequence[Array]) -> DepthFrame:
    """Each limb is the positions of its joints, in order."""
    if not (links := [link for joints in limbs for link in pairwise(joints)]):
        return frame
    points, depth, joints = frame.points(), frame.depth.copy(), np.concatenate(limbs)
    close = ((points >= joints.min(axis=0) - LINK_RADIUS) & (points <= joints.max(axis=0) + LINK_RADIUS)).all(axis=-1)
    nearby, own = points[close], np.zeros(np.count_nonzero(close), dtype=bool)
    for start, end in links:
        along, offsets = end - start, nearby - start
        shares = np.clip(offsets @ along / max(float(along @ along), 1e-9), 0, 1)
        own |= np.square(offsets - shares[:, None] * along).sum(axis=1) <= LINK_RADIUS**2
    close[close] = own
    depth[close] = np.nan
    return DepthFrame(depth, frame.view)
