"""Colour words for pixels, and the patches of one colour that depth shows to be one thing."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_scene.geometry import Array

Mask = NDArray[np.bool_]
Picture = NDArray[np.uint8]  # RGB

WORDS = ("", "red", "orange", "yellow", "green", "blue", "purple", "pink")
_HUE_ENDS_DEG = ((14, 1), (42, 2), (72, 3), (175, 4), (248, 5), (305, 6), (352, 7), (360, 1))
_WORD_OF_HUE = np.array([next(word for end, word in _HUE_ENDS_DEG if 2 * hue < end) for hue in range(180)], np.uint8)
LEAST_SATURATION, LEAST_VALUE = 50, 50  # of 255
MIN_PIXELS = 24
DEPTH_STEP = 0.03  # between neighbouring pixels of one thing, for each metre of distance
LEVEL = 0.004
FLAT_SHARE = 0.4


def colours_of(picture: Picture) -> NDArray[np.uint8]:
    """Each pixel's index in WORDS. White, grey and black are 0."""
    hue, saturation, value = cv2.split(cv2.cvtColor(picture, cv2.COLOR_RGB2HSV))
    vivid = (np.asarray(saturation) >= LEAST_SATURATION) & (np.asarray(value) >= LEAST_VALUE)
    return np.asarray(_WORD_OF_HUE[np.asarray(hue, np.uint8)] * vivid, np.uint8)


def colour_within(colours: NDArray[np.uint8], mask: Mask) -> str:
    """The word for the commonest colour under the mask. `colours` holds indices into `WORDS`."""
    return WORDS[int(np.bincount(colours[mask], minlength=1).argmax())]


def patches(colours: NDArray[np.uint8], points: Array, eye: Array) -> Iterator[Mask]:
    """One mask for each thing, also for a red block on a red plate. What the image's border cuts is left out."""
    rays = points - eye.astype(np.float32)
    distance = np.sqrt(np.einsum("ijk,ijk->ij", rays, rays))
    smooth = np.isfinite(distance)
    # Of two pixels across a jump in depth, the farther one goes.
    for near, far in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
        for a, b in ((near, far), (np.s_[:, near], np.s_[:, far])):
            smooth[b] &= ~((distance[b] > distance[a] * (1 + DEPTH_STEP)) & (colours[a] == colours[b]))
    for word in np.flatnonzero(np.bincount(colours.ravel())[1:] >= MIN_PIXELS) + 1:
        for patch in _connected(smooth & (colours == word)):
            yield from _by_level(patch, points[..., 2])


def _connected(mask: Mask) -> Iterator[Mask]:
    count, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
    for label in range(1, count):
        left, top, width, height, area = stats[label]
        if area >= MIN_PIXELS and left and top and left + width < mask.shape[1] and top + height < mask.shape[0]:
            yield np.asarray(labels == label)


def _by_level(patch: Mask, heights: Array) -> Iterator[Mask]:
    """Part what stands on a level surface from that surface."""
    own = heights[patch]
    level = float(np.median(own))
    if np.mean(np.abs(own - level) < LEVEL) > FLAT_SHARE and np.sum(own > level + 3 * LEVEL) >= MIN_PIXELS:
        yield patch & (heights <= level + LEVEL)
        yield from _connected(patch & (heights > level + LEVEL))
    else:
        yield patch
