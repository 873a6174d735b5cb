"""Cuts a cloud where one thing ends and another begins: at steps in depth, and along concave creases."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.mapping.organised_cloud import OrganisedCloud, dot
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array

Labels = NDArray[np.int32]  # by row and column; 0 is nothing

REACH = 2  # pixels to either side of a crease, at which normals are compared
CREASE = 0.45  # about the angle, in radians, by which they must lean towards each other
MIN_CORE = 20  # pixels
GROWTH = (1.5,) * 4 + (4.0,) * 4 + (12.0,) * 2  # the step in depth that each round of growth crosses, in pixel widths
NEIGHBOURS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def convex_parts(cloud: OrganisedCloud, within: Mask, min_core: int = MIN_CORE) -> Labels:
    """Label the pixels `within` by convex part. A part needs a core of at least `min_core` pixels."""
    cores = (within & ~cloud.steps & (_concavity(cloud, within) < CREASE)).astype(np.uint8)
    # A thread of pixels through a crease does not make two things one.
    opened = cv2.erode(cores, np.ones((2, 2), np.uint8))
    labels = cv2.connectedComponents(opened, connectivity=4)[1].astype(np.int32)
    labels[np.bincount(labels.ravel())[labels] < min_core] = 0
    return _grown(labels, cloud, within)


def _concavity(cloud: OrganisedCloud, within: Mask) -> Array:
    """How much the normals on either side of each pixel lean towards each other, along its row or its column."""
    normals = np.asarray(cv2.blur(np.where(within[..., None], cloud.normals, 0), (3, 3)), np.float32)
    normals /= np.sqrt(dot(normals, normals))[..., None] + 1e-9
    normals[~within] = np.nan
    most = np.zeros(cloud.steps.shape, np.float32)
    before, middle, after = np.s_[: -2 * REACH], np.s_[REACH:-REACH], np.s_[2 * REACH :]
    for axis in (0, 1):
        points, turned, result = (np.swapaxes(it, 0, axis) for it in (cloud.points, normals, most))
        apart = points[after] - points[before]
        leaning = dot(turned[before] - turned[after], apart) / (np.sqrt(dot(apart, apart)) + 1e-9)
        result[middle] = np.fmax(result[middle], leaning)
    return most


def _grown(labels: Labels, cloud: OrganisedCloud, within: Mask) -> Labels:
    """Each pixel of a cut goes to the neighbour that is nearest in space, unless a step lies between them."""
    width = labels.shape[1] + 2
    grown = np.pad(labels, 1).ravel()
    depth = np.pad(cloud.frame.depth, 1, constant_values=np.nan).ravel()
    todo = np.flatnonzero(np.pad(within & (labels == 0), 1))
    around = todo[:, None] + np.array([down * width + across for down, across in NEIGHBOURS])
    gaps = np.nan_to_num(np.abs(depth[around] - depth[todo, None]), nan=np.inf)
    gaps /= (depth[todo] / min(cloud.frame.view.lens.focal) + cloud.noise * depth[todo] ** 2)[:, None]
    for limit in GROWTH:
        offers = np.where((grown[around] > 0) & (gaps < limit), gaps, np.inf)
        taken = np.isfinite(offers.min(axis=1))
        grown[todo[taken]] = grown[around[taken, offers[taken].argmin(axis=1)]]
        todo, around, gaps = todo[~taken], around[~taken], gaps[~taken]
    return grown.reshape(-1, width)[1:-1, 1:-1]
