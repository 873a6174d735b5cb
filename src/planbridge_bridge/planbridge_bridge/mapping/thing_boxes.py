"""The thing that a detector's box picks out of a depth image, without the table under it or its neighbours."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from planbridge_bridge.mapping.box_fitting import fitted_box
from planbridge_bridge.mapping.convex_parts import Labels, convex_parts
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.organised_cloud import OrganisedCloud, thinned
from planbridge_bridge.mapping.surfaces import MAX_TILT, fit_plane
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.perception.point_boxes import box_around, points_in
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array, Box

LARGEST = 0.6  # across the image. People and furniture are not convex, and a few centimetres matter little for them
PIXELS = 40  # along the box's longer side, at about which it is worked on
AROUND, LEAST_AROUND = 0.35, 4  # the window's margin: as a share of the box, and in pixels
LOOSE = 0.2  # the share of its size by which an edge of the box may be off
SKIN = 0.004
MIN_SUPPORT = 12  # pixels
MAX_PARTS = 6
MIN_SHARE = 0.15  # of the box, that the thing must fill


class Support(NamedTuple):
    """The plane under a thing."""

    centre: Array
    normal: Array
    skin: float  # what is no higher over it cannot be told from it

    def above(self, points: Array) -> Array:
        return np.asarray((points - self.centre) @ self.normal)


def thing_in(frame: DepthFrame, box: PixelBox) -> Box | None:
    """What cannot be segmented is all that lies at about the depth of the box's middle. None if too little has one."""
    if found := segmented_thing(frame, box):
        return found
    pose, rough = frame.view.pose, points_in(frame.depth, frame.view.lens, box)
    return None if rough is None else box_around(pose.apply(rough), pose.position)


def segmented_thing(frame: DepthFrame, box: PixelBox) -> Box | None:
    """None for what is large, or too flat to be told from its surface."""
    lens = frame.view.lens
    if (rough := points_in(frame.depth, lens, box)) is None:
        return None
    extent = float(np.median(rough[:, 2])) * max(box.width / lens.focal[0], box.height / lens.focal[1])
    return _segmented(*_window(frame, box), extent) if extent < LARGEST else None


def _window(frame: DepthFrame, box: PixelBox) -> tuple[OrganisedCloud, PixelBox]:
    """Round a box, and the box in its pixels."""
    step = max(round(max(box.width, box.height) / PIXELS), 1)
    step = max(min(step, int(min(box.width, box.height) / 10)), 1)
    margin = max(AROUND * max(box.width, box.height), LEAST_AROUND)
    left, top = (max(math.floor(edge - margin), 0) for edge in box.corners[:2])
    right, bottom = (math.ceil(edge + margin) + 1 for edge in box.corners[2:])
    cloud = OrganisedCloud.of(thinned(frame, step, left, top, (right - left, bottom - top)))
    return cloud, PixelBox((box.x - left) / step, (box.y - top) / step, box.width / step, box.height / step)


def _segmented(cloud: OrganisedCloud, box: PixelBox, extent: float) -> Box | None:
    depth = cloud.frame.depth
    # How far out each pixel is: 1 on the box's edge.
    across = np.abs(np.arange(depth.shape[1]) - box.x) / (box.width / 2)
    out = np.maximum(across, (np.abs(np.arange(depth.shape[0]) - box.y) / (box.height / 2))[:, None])
    valid = np.isfinite(depth)
    if not (core := valid & (out <= 0.6)).any():
        return None
    middle = np.median(cloud.points[core], axis=0)
    offsets = cloud.points - middle
    near = np.linalg.norm(offsets, axis=-1) < 1.5 * extent
    support = _support(cloud, near & (out > 0.8) & (offsets[..., 2] < SKIN), middle)
    raised = near & (support.above(cloud.points) > support.skin) if support else near
    parts = convex_parts(cloud, raised, min_core=max(int(0.03 * box.width * box.height), 2))
    own = _picked(parts, cloud, box, out) & (out < 1 + 2 * LOOSE + 2 / min(box.width, box.height)) & ~cloud.flying
    if own.sum() < max(MIN_SHARE * np.count_nonzero(out <= 1), 4):
        return None
    view, points = cloud.frame.view, cloud.points[own]
    ground = float(middle[2] - support.above(middle)) if support else None
    return fitted_box(points, view.pose.position, float(depth[own].mean()) / min(view.lens.focal), ground)


def _support(cloud: OrganisedCloud, around: Mask, middle: Array) -> Support | None:
    """At the commonest height of what is level round the thing; what is nearest counts most."""
    points = cloud.points[around & (cloud.normals[..., 2] > 0.8)]
    if len(points) < MIN_SUPPORT:
        return None
    slack = 0.006 + cloud.noise * float(np.linalg.norm(middle - cloud.frame.view.pose.position)) ** 2
    weights = 1 / (((points - middle) ** 2).sum(axis=1) + 1e-4)
    heights = points[:, 2] - points[:, 2].min()
    counts = np.convolve(np.bincount((2 * heights / slack).astype(int), weights), [1, 2, 1])[1:-1]
    own = points[np.abs(heights - (counts.argmax() + 0.5) * slack / 2) < slack]
    if len(own) < MIN_SUPPORT:
        return None
    centre, normal = fit_plane(own)
    plane = Support(centre, normal if normal[2] > MAX_TILT else np.array([0, 0, 1.0]), 0.0)
    return plane._replace(skin=SKIN + 3 * float(np.median(np.abs(plane.above(own)))))


def _picked(parts: Labels, cloud: OrganisedCloud, box: PixelBox, out: Array) -> Mask:
    """The part that best fits the box, and those that go with it."""
    count = int(parts.max()) + 1
    sizes, within = np.bincount(parts.ravel(), minlength=count), np.bincount(parts[out <= 1], minlength=count)
    overlaps = within / (sizes + np.count_nonzero(out <= 1) - within + 1e-9)
    overlaps[0] = 0
    if not (best := int(overlaps.argmax())):
        return np.zeros(parts.shape, bool)
    own: Mask = parts == best
    held = np.bincount(parts[out <= 1 + LOOSE], minlength=count) > 0.75 * sizes
    for other in [parts == label for label in np.argsort(-overlaps)[1:MAX_PARTS] if label and held[label]]:
        fits_better = _fit(own | other, box) > _fit(own, box) + 0.05
        if (fits_better and _touch(cloud.points[own], cloud.points[other])) or _are_walls(cloud, own, other):
            own = own | other
    return own


def _are_walls(cloud: OrganisedCloud, one: Mask, other: Mask) -> bool:
    """Of one vessel: upright, equally high, and no farther apart than they are wide."""
    points = [cloud.points[it] for it in (one, other)]
    (low, high), (other_low, other_high) = ((it.min(axis=0), it.max(axis=0)) for it in points)
    width = float(np.linalg.norm((high - low)[:2]))
    return bool(
        abs(high[2] - other_high[2]) < 0.012
        and high[2] - low[2] < 1.6 * width
        and np.maximum(low - other_high, other_low - high).max() < 1.2 * width
        and all(np.median(cloud.normals[it][:, 2]) < 0.35 for it in (one, other))
    )


def _fit(mask: Mask, box: PixelBox) -> float:
    """The overlap of the box with the one round a mask."""
    columns, rows = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
    other = PixelBox.between(columns[0] - 0.5, rows[0] - 0.5, columns[-1] + 0.5, rows[-1] + 0.5)
    low, high = np.maximum(box.corners, other.corners)[:2], np.minimum(box.corners, other.corners)[2:]
    shared = float(np.maximum(high - low, 0).prod())
    return shared / (box.width * box.height + other.width * other.height - shared)


def _touch(one: Array, other: Array) -> bool:
    return bool(np.maximum(one.min(axis=0) - other.max(axis=0), other.min(axis=0) - one.max(axis=0)).max() < 0.03)
