"""What the frames show, from above, with the pieces drawn over it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.furniture_map import SeenPiece
from planbridge_scene.geometry import Array
from planbridge_scene.taxonomy import name_of

SIDE, HIGHEST, BLACK = 1000, 1.4, (0, 0, 0)


def draw(file: Path, frames: Sequence[DepthFrame], pieces: Sequence[SeenPiece]) -> None:
    """The colour is the height. A tick marks each front, and dots where a piece may go on."""
    points = np.concatenate([frame.points(3)[frame.depth[::3, ::3] < 4] for frame in frames])
    points = points[points[:, 2] < HIGHEST]
    points = points[np.argsort(points[:, 2])]
    low, high = points[:, :2].min(axis=0) - 0.3, points[:, :2].max(axis=0) + 0.3
    scale = SIDE / (high - low).max()

    def pixels(places: Array) -> NDArray[np.int32]:
        return np.asarray((places[:, :2] - (low[0], high[1])) * (scale, -scale), dtype=np.int32)

    image = np.full((*((high - low) * scale + 1).astype(int)[::-1], 3), 255, np.uint8)
    shades = (points[:, 2:] / HIGHEST * 255).clip(0, 255).astype(np.uint8)
    columns, rows = pixels(points).T
    image[rows, columns] = cv2.applyColorMap(shades, cv2.COLORMAP_TURBO)[:, 0] // 2 + 110
    for seen in pieces:
        piece = seen.furniture
        tick = piece.frame.apply([(piece.size[0] / 2, 0, 0), (piece.size[0] / 2 + 0.1, 0, 0)])
        cv2.polylines(image, [pixels(piece.box.footprint()), pixels(tick)], True, BLACK, 2, cv2.LINE_AA)
        for dot in pixels(seen.unseen).tolist():
            cv2.circle(image, dot, 4, (0, 0, 220), -1)
        x, y = pixels(np.array([piece.at]))[0].tolist()
        label = f"{name_of(piece.category or '')} {piece.size[2]:.2f}"
        cv2.putText(image, label, (x - 40, y), cv2.FONT_HERSHEY_SIMPLEX, 0.55, BLACK, 1, cv2.LINE_AA)
    if not cv2.imwrite(str(file), image):
        raise SystemExit(f"{file} cannot be written")
