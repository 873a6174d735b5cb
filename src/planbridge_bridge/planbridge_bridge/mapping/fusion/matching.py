"""Slides and turns a footprint until it covers what was seen of a piece, and nothing that was seen to be free."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.mapping.fusion.evidence import Evidence, at_heights
from planbridge_bridge.mapping.fusion.footprint import Footprint
from planbridge_bridge.mapping.fusion.voxels import CELL
from planbridge_scene.geometry import Array

REACH = 0.7  # how far a piece is looked for
PIXEL = CELL / 2
TURNS = np.radians(np.arange(-45, 46, 7.5))
RELUCTANCE = 0.1  # a move must put right a strip of this width, for each metre of it
RIM = 4  # pixels


@dataclass(frozen=True)
class FootprintMatch:
    """A candidate pose for a footprint, and how well the evidence supports it."""

    footprint: Footprint
    moved: float
    covered: float  # the share of it in which the piece was seen
    contradicted: float  # and in which it cannot be


def search(
    evidence: Evidence, believed: Footprint, seen: Array, height: float, is_filled: bool, is_top: bool = True
) -> FootprintMatch:
    """`seen` are points of the piece at that height. One that is not filled has only a rim there."""
    half = math.ceil((believed.radius + REACH + 0.1) / CELL)
    corner = (np.floor(believed.centre / CELL) - half) * CELL
    cells = corner + (np.stack(np.meshgrid(*[np.arange(2 * half + 1)] * 2), axis=-1) + 0.5) * CELL
    is_seen = _drawn((seen - corner) / PIXEL, 4 * half + 2)
    is_barred = walls_at(evidence, cells, height) if is_top else np.zeros(cells.shape[:2], bool)
    if is_filled:
        is_barred |= evidence.is_open(cells, height)
    barred = is_barred.repeat(2, 0).repeat(2, 1) & (cv2.dilate(is_seen, np.ones((3, 3), np.uint8)) == 0)
    # A top that is larger than the piece says where it may be, but not where on it.
    pull = 0.0 if _is_larger(seen, believed) else 1.0
    layers = np.dstack([is_seen, barred]).astype(np.float32)
    origin = (believed.centre - corner) / PIXEL - 0.5

    def best(turns: Array) -> tuple[float, FootprintMatch]:
        return max((_slid(layers, origin, believed, turn, pull, is_filled) for turn in turns), key=lambda x: x[0])

    coarse = best(TURNS)[1].footprint.yaw - believed.yaw
    return best(coarse + np.radians([0, -5, -2.5, 2.5, 5]))[1]


def _drawn(pixels: Array, side: int) -> NDArray[np.uint8]:
    """Each point as a square of a cell's size, with the gaps between them closed."""
    image = np.zeros((side, side), np.uint8)
    x, y = np.floor(pixels[((pixels >= 1) & (pixels < side - 1)).all(axis=1)] - 0.5).astype(int).T
    image[y, x] = image[y + 1, x] = image[y, x + 1] = image[y + 1, x + 1] = 1
    return np.asarray(cv2.morphologyEx(image, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)), dtype=np.uint8)


def walls_at(evidence: Evidence, cells: Array, top: float) -> NDArray[np.bool_]:
    """Where something upright goes on well above a top."""
    return np.asarray(evidence.surfels.occupy(at_heights(cells, top + np.array([0.25, 0.35, 0.45]))).sum(axis=-1) >= 2)


def _is_larger(seen: Array, believed: Footprint) -> bool:
    sides = np.sort(cv2.minAreaRect((seen - believed.centre).astype(np.float32))[1])
    return bool((sides > np.sort(believed.size) + 0.3).any())


def _slid(
    layers: Array, origin: Array, believed: Footprint, turn: float, pull: float, is_filled: bool
) -> tuple[float, FootprintMatch]:
    """The best place for one turn, and its score."""
    turned, steps = replace(believed, yaw=believed.yaw + turn), round(REACH / PIXEL)
    size = np.maximum(np.round(believed.size / PIXEL).astype(int), 1)
    shape = size + 2 * steps
    into = np.column_stack([turned.axes.T, origin - (shape - 1) / 2 @ turned.axes])
    image = cv2.warpAffine(layers, into, tuple(shape.tolist()), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    table, count = cv2.integral(image), 2 * steps + 1

    def sums(inset: int) -> Array:
        left, right, low, high = (np.s_[n : n + count] for n in (inset, size[0] - inset, inset, size[1] - inset))
        return np.asarray(table[high, right] - table[high, left] - table[low, right] + table[low, left])

    inside, area = sums(0), float(size.prod())
    if not is_filled and size.min() > 2 * RIM:
        inside[..., 0] -= 1.5 * sums(RIM)[..., 0]
        area -= (size - 2 * RIM).prod()
    shifts = (np.arange(count) - steps) * PIXEL
    moves = np.hypot(shifts[None], shifts[:, None])
    effort = RELUCTANCE / PIXEL**2 * (moves + abs(turn) * believed.radius / 2) * min(1.0, believed.size.min())
    scores = np.where(moves <= REACH, pull * inside[..., 0] - inside[..., 1] - effort / 2, -np.inf)
    row, column = np.unravel_index(np.argmax(scores), scores.shape)
    found = replace(turned, centre=turned.on_map(np.array([shifts[column], shifts[row]])))
    # Views that disagree see through the outermost few centimetres.
    covered, contradicted = inside[row, column, 0] / area, sums(min(2, size.min() // 3))[row, column, 1] / area
    return float(scores[row, column]), FootprintMatch(found, float(moves[row, column]), covered, contradicted)
