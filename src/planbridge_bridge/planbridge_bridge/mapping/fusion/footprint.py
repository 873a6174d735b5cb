"""A rectangle on the floor, and how to fit one."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from planbridge_bridge.mapping.fusion.voxels import CELL
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Array

OUTWARDS = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]])  # of sides 0 to 3: front, left, back, right


@dataclass(frozen=True, eq=False)
class Footprint:
    """An oriented rectangle in the map frame, in metres and radians."""

    centre: Array
    size: Array  # depth and width
    yaw: float

    @classmethod
    def along(cls, yaw: float, xy: Array, trim: float = 0.0) -> Footprint:
        """Around the points, less a share of them on each side."""
        frame = cls(np.zeros(2), np.zeros(2), yaw)
        low, high = np.quantile(frame.local(xy), [trim, 1 - trim], axis=0)
        return cls(frame.on_map((low + high) / 2), high - low, yaw)

    @classmethod
    def around(cls, xy: Array, edges: Array) -> Footprint:
        """The small rectangle whose sides run along the points known to be `edges`."""
        xy, edges = (points[:: len(points) // 400 + 1] for points in (xy, edges))
        yaws = np.radians(np.arange(0, 90, 1.5))
        axes = np.stack([np.cos(yaws), np.sin(yaws), -np.sin(yaws), np.cos(yaws)], axis=1).reshape(-1, 2, 2)
        spread = np.sort(axes @ xy.T, axis=2)
        low, high = spread[..., len(xy) // 100], spread[..., -1 - len(xy) // 100]
        cost = np.log(high - low + CELL).sum(axis=1)
        if len(edges) >= 4:
            along = axes @ edges.T
            inset = np.minimum(np.abs(along - low[..., None]), np.abs(high[..., None] - along)).min(axis=1)
            cost += np.minimum(inset, 0.12).mean(axis=1) * 6
        return cls.along(float(yaws[np.argmin(cost)]), xy, 0.01)

    @property
    def area(self) -> float:
        return float(self.size.prod())

    @property
    def radius(self) -> float:
        return math.hypot(*self.size) / 2

    @property
    def axes(self) -> Array:
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return np.array([[cos, sin], [-sin, cos]])

    def local(self, xy: Array) -> Array:
        return np.asarray((xy - self.centre) @ self.axes.T)

    def on_map(self, local: Array) -> Array:
        return np.asarray(local @ self.axes + self.centre)

    def beyond(self, xy: Array) -> Array:
        """How far each point lies outside each of the four sides."""
        return np.asarray(self.local(xy) @ OUTWARDS.T - np.tile(self.size / 2, 2))

    def contains(self, xy: Array, margin: float = 0.0) -> Mask:
        return np.asarray((np.abs(self.local(xy)) <= self.size / 2 + margin).all(axis=-1))

    def grid(self, inset: float = 0.0) -> Array:
        """Points all over it; at least one."""
        halves = np.maximum(self.size / 2 - inset, 0)
        x, y = (np.linspace(-half, half, round(2 * half / CELL) + 1) for half in halves)
        return self.on_map(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2))

    def beside(self, side: int, offset: float, inset: float = 0.0) -> Array:
        """Points along a side, so far outside it, that stop `inset` short of its ends."""
        half = max(self.size[1 - side % 2] / 2 - inset, 0)
        along = np.linspace(-half, half, round(2 * half / CELL) + 1)[:, None] * OUTWARDS[(side + 1) % 4]
        return self.on_map(along + OUTWARDS[side] * (self.size[side % 2] / 2 + offset))

    def rim(self, offset: float = 0.0) -> Array:
        return np.concatenate([self.beside(side, offset, 0.03) for side in range(4)])

    def pushed(self, side: int, by: float) -> Footprint:
        """With one side moved outwards."""
        size = np.maximum(self.size + np.abs(OUTWARDS[side]) * by, 0.01)
        return replace(self, centre=self.on_map(OUTWARDS[side] * by / 2), size=size)

    def facing(self, side: int) -> Footprint:
        """The same rectangle, with that side as its front."""
        yaw = math.remainder(self.yaw + side * math.pi / 2, math.tau)
        return Footprint(self.centre, self.size[::-1] if side % 2 else self.size, yaw)

    def share_in(self, other: Footprint, margin: float = 0.0) -> float:
        if math.dist(self.centre, other.centre) > self.radius + other.radius + 2 * margin:
            return 0.0
        return float(other.contains(self.grid(CELL / 2), margin).mean())


def weighted_quantile(values: Array, weights: Array, share: float = 0.5) -> float:
    """The value below which `share` of the total weight lies; by default the weighted median."""
    order = np.argsort(values)
    sums = np.cumsum(weights[order])
    return float(values[order][np.searchsorted(sums, share * sums[-1])])
