"""Whether depth shows a hand at what the robot holds out."""

from __future__ import annotations

import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_scene.geometry import Box

STEPS = ((0.03, 0.07), (0.07, 0.12), (0.12, 0.18))  # from the thing's box. An arm shows at each of these distances
LEAST_AREA = 0.0005  # in square metres, as the camera sees it
MOST_AREA = 0.04  # more is the body of somebody who has only stepped up


def is_reached_for(frame: DepthFrame, load: Box, person: Box) -> bool:
    """The frame must lack the robot and its load."""
    seen = np.isfinite(frame.depth)
    points, areas = frame.points()[seen], frame.depth[seen] ** 2 / np.prod(frame.view.lens.focal)
    local = np.abs(load.pose.inverse().apply(points)) - np.array(load.size) / 2
    gaps = np.linalg.norm(np.maximum(local, 0), axis=1)
    towards = np.subtract(person.center, load.center)[:2]
    is_theirs = (points[:, :2] - load.center[:2]) @ towards > 0
    shown = [float(areas[is_theirs & (near <= gaps) & (gaps < far)].sum()) for near, far in STEPS]
    return min(shown) >= LEAST_AREA and sum(shown) <= MOST_AREA
