"""Joins convex parts that are one thing: the two walls of a vessel, a bottle and its cap, a half-hidden box."""

from __future__ import annotations

from functools import cached_property
from itertools import combinations

import numpy as np

from planbridge_bridge.mapping.convex_parts import Labels
from planbridge_bridge.mapping.organised_cloud import OrganisedCloud
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array

MAX_PARTS = 48  # the largest
SAMPLES = 200  # of a part's pixels
FARTHEST = 0.15  # between two parts of one thing
IN_PLANE, PARALLEL = 0.006, 0.94
MIN_FACE = 0.25  # the share of a part that must lie in the common plane
RIM, ON_CIRCLE = 0.012, 0.004
RADII = 0.025, 0.2  # of a vessel
CAP, CAP_RADIUS = 0.15, 0.025  # as a share of the bottle's pixels, and in metres
LINES, ALONG = 12, np.linspace(0, 1, 40)[:, None, None]


class _Part:
    def __init__(self, cloud: OrganisedCloud, labels: Labels, label: int) -> None:
        own = labels == label
        self.label, self.all_points = label, cloud.points[own]
        pixels = np.argwhere(own)
        self.pixels = pixels[:: len(pixels) // SAMPLES + 1]
        self.points, self.normals = (it[tuple(self.pixels.T)] for it in (cloud.points, cloud.normals))
        self.low, self.high = self.points.min(axis=0), self.points.max(axis=0)

    @cached_property
    def face(self) -> tuple[Array, float]:
        """The normal and offset of its largest flat side."""
        alike = self.normals @ self.normals.T > PARALLEL
        own = alike[alike.sum(axis=0).argmax()]
        normal = self.normals[own].mean(axis=0)
        normal /= np.linalg.norm(normal)
        return normal, float(np.median(self.points[own] @ normal))

    @cached_property
    def top(self) -> float:
        return float(np.percentile(self.all_points[:, 2], 98))

    def lies_in(self, normal: Array, offset: float) -> Mask:
        return np.asarray((np.abs(self.points @ normal - offset) < IN_PLANE) & (self.normals @ normal > PARALLEL))


def rejoined(labels: Labels, cloud: OrganisedCloud) -> Labels:
    """The labels, with parts merged where one caps another, or they share a rim or an occluded face."""
    sizes = np.bincount(labels.ravel())
    largest = [int(label) for label in np.argsort(-sizes) if label and sizes[label]][:MAX_PARTS]
    joined = np.arange(len(sizes), dtype=np.int32)
    for one, other in combinations([_Part(cloud, labels, label) for label in largest], 2):
        is_near = np.maximum(one.low - other.high, other.low - one.high).max() < FARTHEST
        if is_near and (
            _is_capped(one, other) or _share_a_rim(one, other) or _share_a_hidden_face(one, other, labels, cloud)
        ):
            joined[joined == joined[other.label]] = joined[one.label]
    return joined[labels]


def _is_capped(body: _Part, cap: _Part) -> bool:
    """A small part crowns a tall one that has no flat top for it to stand on."""
    size = body.high - body.low
    return bool(
        len(cap.all_points) < CAP * len(body.all_points)
        and size[2] > size[:2].max()
        and cap.top > body.top > cap.low[2] - RIM
        and np.linalg.norm(body.all_points - cap.points.mean(axis=0), axis=1).min() < CAP_RADIUS
        and np.mean(body.normals[:, 2] > PARALLEL) < CAP / 3
    )


def _share_a_rim(one: _Part, other: _Part) -> bool:
    """Their tops are arcs of one circle."""
    if abs(one.top - other.top) > RIM:
        return False
    rims = [it.all_points[it.all_points[:, 2] > it.top - RIM, :2] - one.points[0, :2] for it in (one, other)]
    both = np.vstack(rims).astype(float)
    centre = np.linalg.lstsq(np.column_stack([2 * both, np.ones(len(both))]), (both**2).sum(axis=1), rcond=None)[0][:2]
    radius = float(np.linalg.norm(both - centre, axis=1).mean())
    astray = max(float(np.abs(np.linalg.norm(rim - centre, axis=1) - radius).mean()) for rim in rims)
    # Two things side by side may lie on a circle too, but then neither is seen from within it.
    inwards = [
        np.mean(((it.points[:, :2] - one.points[0, :2] - centre) * it.normals[:, :2]).sum(axis=1))
        for it in (one, other)
    ]
    return RADII[0] < radius < RADII[1] and astray < ON_CIRCLE and min(inwards) < -0.3 * radius


def _share_a_hidden_face(one: _Part, other: _Part, labels: Labels, cloud: OrganisedCloud) -> bool:
    """They have sides in one plane, and all that is seen between these sides lies before that plane."""
    normal, offset = one.face
    faces = [it.lies_in(normal, offset) for it in (one, other)]
    if min(face.mean() for face in faces) < MIN_FACE:
        return False
    start, end = (
        it.pixels[face][np.linspace(0, face.sum() - 1, LINES).astype(int)]
        for it, face in zip((one, other), faces, strict=True)
    )
    rows, columns = np.rint(start + ALONG * (end - start)).astype(int).reshape(-1, 2).T
    between = ~np.isin(labels[rows, columns], (one.label, other.label))
    before = cloud.points[rows[between], columns[between]] @ normal - offset
    hiding, behind = np.count_nonzero(before > IN_PLANE), np.count_nonzero(before < -2 * IN_PLANE)
    return bool(hiding > 2 * LINES and behind < 0.05 * hiding)
