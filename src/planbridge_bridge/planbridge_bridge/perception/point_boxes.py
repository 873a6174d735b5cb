"""Upright boxes round the points that a camera has seen of a thing."""

from __future__ import annotations

import math

import numpy as np

from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.perception.view import Lens
from planbridge_scene.geometry import Array, Box

SAMPLES = 32  # along each side of a box in the image
SKIN = 0.01  # what is this close to the lowest point belongs to the surface underneath
LEVEL_VIEW = math.radians(20)  # from flatter than this, a camera sees nothing of a thing's depth


def points_in(depth: Array, lens: Lens, box: PixelBox) -> Array | None:
    """What is at about the depth of a box's middle, in the optical frame. None if too little has a depth."""
    if not box.is_usable:
        return None
    across, down = np.meshgrid(*[np.linspace(-0.5, 0.5, SAMPLES)] * 2)
    u, v = box.x + across * box.width, box.y + down * box.height
    columns, rows = np.floor(u + 0.5), np.floor(v + 0.5)
    inside = (columns >= 0) & (columns < depth.shape[1]) & (rows >= 0) & (rows < depth.shape[0])
    z = np.full(u.shape, np.nan)
    z[inside] = depth[rows[inside].astype(int), columns[inside].astype(int)]
    middle = z[(np.abs(across) < 0.25) & (np.abs(down) < 0.25) & np.isfinite(z) & (z > 0)]
    if len(middle) < SAMPLES:
        return None
    distance = float(np.median(middle))
    extent = distance * max(box.width / lens.focal[0], box.height / lens.focal[1])
    own = np.abs(z - distance) <= 0.6 * extent  # neither the background nor something in front
    x, y = (u - lens.centre[0]) / lens.focal[0] * z, (v - lens.centre[1]) / lens.focal[1] * z
    return np.stack([x[own], y[own], z[own]], axis=1) if own.sum() >= SAMPLES else None


def box_around(points: Array, eye: Array) -> Box:
    """The upright box around a surface that was seen from `eye`."""
    bottom, top = np.percentile(points[:, 2], [1, 99]).tolist()
    raised = points[points[:, 2] > bottom + SKIN]
    outline = (raised if len(raised) > len(points) / 4 else points)[:, :2]
    yaws = np.linspace(0, math.pi / 2, 18, endpoint=False)
    axes = np.array([[np.cos(yaws), np.sin(yaws)], [-np.sin(yaws), np.cos(yaws)]]).transpose(2, 0, 1)
    lows, highs = np.percentile(axes @ outline.T, [1, 99], axis=2)
    best = int(np.argmin((highs - lows + 0.005).prod(axis=1)))
    low, high, height = lows[best], highs[best], max(top - bottom, SKIN)
    sight = np.append(outline.mean(axis=0), top) - eye
    ahead = axes[best] @ sight[:2]
    along = int(np.argmax(np.abs(ahead)))
    seen_depth, away = float((high - low)[along]), math.copysign(1, ahead[along])
    if -sight[2] < math.tan(LEVEL_VIEW) * math.hypot(*sight[:2]):
        # Its back is hidden, so take it to be as deep as it is wide or high.
        lacking = min((high - low)[1 - along], height) - seen_depth
    else:
        # A round thing's back curves out of sight, but its crown shows where its middle is.
        crown = np.mean(points[points[:, 2] >= top - 0.05 * height, :2] @ axes[best][along])
        lacking = min(away * (2 * crown - (low + high)[along]), seen_depth / 2)
    (high if away > 0 else low)[along] += away * max(lacking, 0.0)
    (x, y), (length, width) = ((low + high) / 2 @ axes[best]).tolist(), np.maximum(high - low, SKIN).tolist()
    return Box((x, y, bottom + height / 2), (length, width, height), float(yaws[best]))
