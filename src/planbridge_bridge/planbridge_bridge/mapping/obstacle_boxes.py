"""A few upright boxes round whatever a depth image shows."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import count

import cv2
import numpy as np

from planbridge_bridge.mapping.box_fitting import fitted_box
from planbridge_bridge.mapping.organised_cloud import OrganisedCloud
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array, Box, Point

MIN_PIXELS, MIN_AREA = 6, 0.0003  # of a patch that is more than noise
COMPACT = 0.3  # up to this size a patch is taken for one thing, with a hidden back
THIN = 0.04  # a box this thin takes up no room that is worth a cut
COARSER = 0.1  # and so much thicker for each metre from the work
THINNEST = 0.015
SMALLEST = 0.03  # nothing smaller is cut


def obstacle_boxes(
    cloud: OrganisedCloud, unexplained: Mask, keep_clear: Sequence[Box], spot: Point, most: int
) -> list[Box]:
    """None of them overlaps `keep_clear`. The nearer to `spot`, the finer they are, and the surer to be kept."""
    pixel = cloud.frame.depth / min(cloud.frame.view.lens.focal)
    patches = sorted(_patches(cloud, unexplained, pixel), key=lambda it: _distance(cloud.points[it], spot))[:most]
    boxes, large = [], []
    for patch in patches:
        points, box = cloud.points[patch], None
        if np.ptp(points, axis=0).max() < COMPACT:
            # Its outermost pixels were left out with the steps.
            apart = float(pixel[patch].mean())
            box = fitted_box(points, cloud.frame.view.pose.position, apart).grown(apart)
        if box and not any(map(box.overlaps, keep_clear)):
            boxes.append(box)
        else:
            large.append(points)
    return boxes + _cut_up(large, keep_clear, spot, most - len(boxes))


def _distance(points: Array, spot: Point) -> float:
    return float(np.linalg.norm(points - spot, axis=1).min())


def _patches(cloud: OrganisedCloud, unexplained: Mask, pixel: Array) -> Iterator[Mask]:
    solid = unexplained & ~cloud.steps
    labels = cv2.connectedComponents(solid.astype(np.uint8), connectivity=4)[1]
    sizes, areas = np.bincount(labels[solid], minlength=1), np.bincount(labels[solid], pixel[solid] ** 2, minlength=1)
    for label in np.flatnonzero((sizes >= MIN_PIXELS) & (areas >= MIN_AREA)):
        yield labels == label


def _cut_up(patches: list[Array], keep_clear: Sequence[Box], spot: Point, most: int) -> list[Box]:
    """Halves whichever box is the worst, as long as there are boxes to spare."""
    heap: list[tuple[bool, float, int, Box, Array]] = []
    order, done = count(), []

    def add(points: Array) -> None:
        box = _tight_box(points)
        is_clear, distance = not any(map(box.overlaps, keep_clear)), box.distance(spot)
        is_thin = min(box.size) < THIN + COARSER * distance
        if max(box.size) < SMALLEST or len(points) < MIN_PIXELS or (is_clear and is_thin):
            done.extend([box] if is_clear else [])
        else:
            heapq.heappush(heap, (is_clear, -math.prod(box.size) / (0.1 + distance) ** 2, next(order), box, points))

    for patch in patches:
        add(patch)
    while heap and len(heap) + len(done) < most:
        *_, box, points = heapq.heappop(heap)
        axis = box.pose.rotation[:, int(np.argmax(box.size))]
        along = points @ axis
        first = along <= (along.min() + along.max()) / 2
        add(points[first])
        add(points[~first])
    return done + [box for is_clear, _, _, box, _ in heap if is_clear]


def _tight_box(points: Array) -> Box:
    """A level sheet gets its thickness below, so that what stands on it is free."""
    (x, y), sides, degrees = cv2.minAreaRect(np.ascontiguousarray(points[:, :2], np.float32))
    top, height = float(points[:, 2].max()), max(float(np.ptp(points[:, 2])), THINNEST)
    size = max(sides[0], THINNEST), max(sides[1], THINNEST), height
    return Box((x, y, top - height / 2), size, math.radians(degrees))
