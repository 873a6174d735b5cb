"""The person in a detector's box, without the floor, the wall behind them and the robot's arm before them."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.masking import on_limbs
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.perception.point_boxes import box_around, points_in
from planbridge_scene.geometry import Array, Box

OVER_THE_FLOOR = 0.06
CELL = 0.06  # what is farther apart than about this, seen from above, is not one body
FEWEST_POINTS = 24
MIDDLE = 0.25  # of the box's width, to either side
AT_THE_EDGE = 0.05  # of the image
STANDING_FROM, TALL = 1.2, 1.75
TORSO = 0.5  # what is less tall up there is a cat on a shelf


def person_in(frame: DepthFrame, box: PixelBox, limbs: Sequence[Array]) -> Box | None:
    """Or the animal. What is hidden of somebody upright is taken to be there."""
    view = frame.view
    if (local := points_in(frame.depth, view.lens, box)) is None:
        return None
    points = view.pose.apply(local)
    columns = local[:, 0] / local[:, 2] * view.lens.focal[0] + view.lens.centre[0]
    usable = (points[:, 2] > OVER_THE_FLOOR) & ~on_limbs(points, limbs)
    points, is_central = points[usable], np.abs(columns[usable] - box.x) <= MIDDLE * box.width
    if np.count_nonzero(is_central) < FEWEST_POINTS:
        return None
    cells = np.floor((points[:, :2] - points[:, :2].min(axis=0)) / CELL).astype(int)
    grid = np.zeros(cells.max(axis=0) + 1, np.uint8)
    grid[tuple(cells.T)] = 1
    bodies = cv2.connectedComponents(grid)[1][tuple(cells.T)].astype(int)
    seen = box_around(points[bodies == np.bincount(bodies[is_central]).argmax()], view.pose.position)
    is_upright, is_cut_off = seen.top > STANDING_FROM, box.corners[1] < AT_THE_EDGE * view.lens.size[1]
    bottom = 0.0 if (is_upright and seen.size[2] > TORSO) or seen.bottom < 3 * OVER_THE_FLOOR else seen.bottom
    top = max(seen.top, TALL) if is_upright and is_cut_off else seen.top
    return Box((*seen.center[:2], (bottom + top) / 2), (*seen.size[:2], top - bottom), seen.yaw)
