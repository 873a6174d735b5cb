"""The person in a detector's box, without the floor, the wall behind them and the robot's arm before them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.masking import on_limbs
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.perception.point_boxes import box_around, points_in
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array, Box

OVER_THE_FLOOR = 0.06
CELL = 0.06  # what is farther apart than about this, seen from above, is not one body
FEWEST_POINTS = 24
MIDDLE = 0.25  # of the box's width, to either side
AT_THE_EDGE = 0.05  # of the image
STANDING_FROM, TALL = 1.2, 1.75
TORSO = 0.5  # what is less tall up there is a cat on a shelf


def person_in(
    frame: DepthFrame, box: PixelBox, limbs: Sequence[Array], on_walls: Callable[[Array], Mask]
) -> Box | None:
    """Or the animal. What is hidden of somebody upright is taken to be there."""
    view = frame.view
    if (local := points_in(frame.depth, view.lens, box)) is None:
        return None
    points = view.pose.apply(local)
    columns = local[:, 0] / local[:, 2] * view.lens.focal[0] + view.lens.centre[0]
    usable = (points[:, 2] > OVER_THE_FLOOR) & ~on_limbs(points, limbs)
    is_central, free = np.abs(columns - box.x) <= MIDDLE * box.width, usable & ~on_walls(points)
    if (body := _body_among(points[free], is_central[free])) is None:
        # What the map shows may be a seat that nobody has measured. But a wall is higher.
        body = _body_among(points[usable], is_central[usable])
        if body is None or np.ptp(body[:, 2]) > STANDING_FROM:
            return None
    seen = box_around(body, view.pose.position)
    is_upright, is_cut_off = seen.top > STANDING_FROM, box.corners[1] < AT_THE_EDGE * view.lens.size[1]
    bottom = 0.0 if (is_upright and seen.size[2] > TORSO) or seen.bottom < 3 * OVER_THE_FLOOR else seen.bottom
    top = max(seen.top, TALL) if is_upright and is_cut_off else seen.top
    return Box((*seen.center[:2], (bottom + top) / 2), (*seen.size[:2], top - bottom), seen.yaw)


def _body_among(points: Array, is_central: Mask) -> Array | None:
    """Those that hang together, and fill most of the box's middle."""
    if np.count_nonzero(is_central) < FEWEST_POINTS:
        return None
    cells = np.floor((points[:, :2] - points[:, :2].min(axis=0)) / CELL).astype(int)
    grid = np.zeros(cells.max(axis=0) + 1, np.uint8)
    grid[tuple(cells.T)] = 1
    bodies = cv2.connectedComponents(grid)[1][tuple(cells.T)].astype(int)
    return np.asarray(points[bodies == np.bincount(bodies[is_central]).argmax()])
