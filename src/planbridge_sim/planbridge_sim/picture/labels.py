"""Names on a picture, placed so that they cover neither each other nor what they name."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_scene.geometry import Array

FONT, PADDING = cv2.FONT_HERSHEY_SIMPLEX, 5
INK, PAPER, FADED = (44, 50, 62), (255, 255, 255), (112, 112, 116)


@dataclass(frozen=True)
class Label:
    """A name, and the pixel that it belongs to."""

    text: str
    kind: str  # "thing", "furniture" or "room"
    anchor: Array


def draw_labels(pixels: NDArray[Any], labels: Sequence[Label]) -> None:
    """Draws into `pixels` in place."""
    taken = np.zeros(pixels.shape[:2], dtype=np.uint8)
    for label in labels:
        if label.kind != "room":
            cv2.circle(taken, _pixel(label.anchor), 16 if label.kind == "thing" else 8, (1,), -1)
    placed = []
    for label in labels:
        scale = 0.62 if label.kind == "room" else 0.46
        (width, height), _ = cv2.getTextSize(label.text, FONT, scale, 1)
        half = np.array([width / 2 + PADDING, height / 2 + PADDING])
        centre = _free_spot(taken, label, half)
        cv2.rectangle(taken, _pixel(centre - half - 2), _pixel(centre + half + 2), (1,), -1)
        if label.kind != "room":
            towards = centre - label.anchor
            start = _pixel(label.anchor + towards / np.linalg.norm(towards) * (7 if label.kind == "thing" else 0))
            cv2.line(pixels, start, _pixel(centre), INK, 1, cv2.LINE_AA)
            cv2.line(taken, start, _pixel(centre), (1,), 3)
        placed.append((label, centre, half, scale))
    for label, centre, half, scale in placed:
        ink, paper = {"thing": (INK, PAPER), "furniture": (PAPER, INK), "room": (FADED, None)}[label.kind]
        if paper:
            cv2.rectangle(pixels, _pixel(centre - half), _pixel(centre + half), paper, -1)
        origin = _pixel(centre + (half - PADDING) * (-1, 1) - (0, 1))
        cv2.putText(pixels, label.text, origin, FONT, scale, ink, 1, cv2.LINE_AA)


def _free_spot(taken: NDArray[np.uint8], label: Label, half: Array) -> Array:
    """The nearest centre for a label, preferably to the right of its anchor or above it."""
    limit = np.array(taken.shape[::-1]) - half - 1
    spots = [label.anchor] if label.kind == "room" else []
    for distance in (20, 36, 56, 80, 110):
        for degrees in (0, -90, 90, 180, -45, 45, -135, 135):
            way = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
            spots.append(label.anchor + way * (distance + half))

    def covered(spot: Array) -> int:
        (left, top), (right, bottom) = _pixel(spot - half), _pixel(spot + half)
        return int(taken[top:bottom, left:right].sum())

    inside: list[Array] = [np.clip(spot, half, limit) for spot in spots]
    return min(inside, key=covered)


def _pixel(where: Array) -> tuple[int, int]:
    return round(float(where[0])), round(float(where[1]))
