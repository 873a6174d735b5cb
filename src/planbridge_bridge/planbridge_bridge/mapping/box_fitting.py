"""An upright box round a small thing of which one side was seen. Its back is told from its shape."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from planbridge_scene.geometry import Array, Box

THINNEST = 0.01
RESTS = 0.012  # on a surface, if its lowest point is no higher
TOP_SEEN = math.radians(14)  # from flatter than this, a camera sees next to nothing of a level top
FOOT = 0.25  # of its height. Smoothing blends that into what it stands on
_YAWS = np.linspace(0, math.pi / 2, 24, endpoint=False)
_AXES = np.array([[np.cos(_YAWS), np.sin(_YAWS)], [-np.sin(_YAWS), np.cos(_YAWS)]]).transpose(2, 0, 1)


class _Footprint(NamedTuple):
    axes: Array  # by row
    low: Array
    high: Array
    misfit: float  # how far the thing's sides are from its edge, on average


def fitted_box(points: Array, eye: Array, pixel: float, ground: float | None = None) -> Box:
    """The points are one for each pixel, and `pixel` apart. `ground` is the height of the surface under them."""
    points = points[:: len(points) // 600 + 1].astype(float)
    bottom, top = _ends(points[:, 2]).tolist()
    sight = np.append(points[:, :2].mean(axis=0), top) - eye
    slope, ahead = math.atan2(-sight[2], math.hypot(*sight[:2])), sight[:2] / (math.hypot(*sight[:2]) + 1e-12)
    is_domed = slope > TOP_SEEN and _is_domed(points, top, top - bottom, ahead)
    if ground is not None and ground < top:
        hidden = _hidden_underside(top - ground, float(np.ptp(points[:, :2] @ ahead)), slope) if is_domed else 0.0
        bottom = ground if bottom - ground < hidden + RESTS + 1.5 * pixel else bottom
    height = max(top - bottom, THINNEST)
    body = points[points[:, 2] >= min(bottom + FOOT * height, top - pixel / 2)]
    if is_domed:
        outline = _mirrored(body, points.mean(axis=0), eye, bottom + height / 2)
        shape = _rectangle(outline, outline[:0], pixel)
    else:
        sides = body[body[:, 2] < top - max(pixel, 0.1 * height), :2]
        shape = _rectangle(body[:, :2], sides, pixel)
        circle = _circle(body[:, :2], sides, ahead, pixel)
        is_round = circle.misfit < shape.misfit
        shape = circle if is_round else _with_its_back(shape, ahead, slope, height, pixel)
    (x, y), size = ((shape.low + shape.high) / 2 @ shape.axes).tolist(), np.maximum(shape.high - shape.low, THINNEST)
    yaw = math.atan2(shape.axes[0, 1], shape.axes[0, 0])
    return Box((x, y, bottom + height / 2), (float(size[0]), float(size[1]), height), yaw)


def _ends(values: Array) -> Array:
    """The least and the greatest along the last axis, less a few that stray."""
    stray = values.shape[-1] // 60
    ordered = np.sort(values, axis=-1)
    return np.array([ordered[..., stray], ordered[..., -1 - stray]])


def _hidden_underside(height: float, seen_length: float, slope: float) -> float:
    """How far above the ground an egg curves out of sight."""
    upright = height * math.cos(slope)
    return height / 2 * (1 - upright / math.hypot(upright, 1.5 * seen_length * math.sin(slope)))


def _is_domed(points: Array, top: float, height: float, ahead: Array) -> bool:
    across = points[:, :2] @ (-ahead[1], ahead[0])
    width, crown = np.ptp(across), np.ptp(across[points[:, 2] > top - 0.1 * height - 1e-6])
    return bool(crown < 0.75 * width and height < 1.3 * width)


def _mirrored(body: Array, seen_middle: Array, eye: Array, height: float) -> Array:
    """With its back, taken to be like its front. Its centre is behind the middle of its image, at half its height."""
    ray = seen_middle - eye
    behind = np.clip((height - seen_middle[2]) / ray[2], 0, np.ptp(body[:, :2], axis=0).max() / 2 / np.linalg.norm(ray))
    return np.vstack([body[:, :2], 2 * (seen_middle + behind * ray)[:2] - body[:, :2]])


def _rectangle(outline: Array, sides: Array, pixel: float) -> _Footprint:
    """Small, and hugged by the sides. By area alone, two sides of a box fit as well along their diagonal."""
    lows, highs = _ends(_AXES @ outline.T)
    misfits = np.zeros(len(_AXES))
    if len(sides):
        turned = _AXES @ sides.T
        misfits = np.minimum(np.abs(turned - lows[..., None]), np.abs(highs[..., None] - turned)).min(axis=1).mean(1)
    best = int(np.argmin(np.sqrt((highs - lows + pixel).prod(axis=1)) + 4 * misfits))
    return _Footprint(_AXES[best], lows[best] - pixel / 8, highs[best] + pixel / 8, float(misfits[best]))


def _circle(outline: Array, sides: Array, ahead: Array, pixel: float) -> _Footprint:
    """As wide as the thing looks."""
    axes = np.array([ahead, (-ahead[1], ahead[0])])
    low, high = _ends(axes @ outline.T)
    radius = (high[1] - low[1]) / 2 + pixel / 3
    centre = np.array([low[0] + radius, (low[1] + high[1]) / 2])
    if (
        not len(sides)
        or np.quantile(np.linalg.norm(outline @ axes.T - centre, axis=1), 0.95) > 1.15 * radius + pixel / 2
    ):
        return _Footprint(axes, low, high, math.inf)
    offsets = sides @ axes.T - centre
    # The nearest point is nearer than the thing by the noise, so the circle is set by the whole of its front.
    shift = np.median(offsets[:, 0] + np.sqrt(np.maximum(radius**2 - offsets[:, 1] ** 2, 0)))
    moved = np.array([np.clip(shift, 0, pixel), 0])
    misfit = float(np.abs(np.linalg.norm(offsets - moved, axis=1) - radius).mean())
    return _Footprint(axes, centre + moved - radius, centre + moved + radius, misfit)


def _with_its_back(shape: _Footprint, ahead: Array, slope: float, height: float, pixel: float) -> _Footprint:
    """One flat side and no top say nothing of a thing's depth, so it is taken to be as deep as it is wide or high."""
    facing = shape.axes @ ahead
    along, size = int(np.argmax(np.abs(facing))), shape.high - shape.low
    lacking = min(size[1 - along], height) - size[along]
    if slope > TOP_SEEN or size[along] > 0.02 + 2 * pixel:
        lacking = min(lacking, pixel / 3 / math.tan(max(slope, TOP_SEEN)))
    low, high = shape.low.copy(), shape.high.copy()
    (high if facing[along] > 0 else low)[along] += math.copysign(max(lacking, 0.0), facing[along])
    return shape._replace(low=low, high=high)
