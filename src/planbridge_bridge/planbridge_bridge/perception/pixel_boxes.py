"""Boxes in an image: from a network's input size to the camera's, and with a distance to a thing in metres."""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

import numpy as np

from planbridge_bridge.perception.view import Lens
from planbridge_scene.geometry import Array, Box, point

ASTRAY = 0.06  # radians by which a position may lie beside its box
STEEP = math.radians(60)  # from steeper than this, a camera sees little of a thing's height
SURFACE_TO_CENTRE = 0.4  # in widths: between a ball's mean depth and a cube's

Resize = Literal["stretch", "letterbox", "pad", "crop"]
Corners = tuple[float, float, float, float]  # left, top, right and bottom


class PixelBox(NamedTuple):
    """An axis-aligned bounding box in pixels."""

    x: float  # of its centre
    y: float
    width: float
    height: float

    @classmethod
    def turned(cls, x: float, y: float, angle: float, width: float, height: float) -> PixelBox:
        """Round a box that is turned by an angle."""
        cos, sin = (abs(math.cos(angle)), abs(math.sin(angle))) if math.isfinite(angle) else (math.nan, math.nan)
        return cls(x, y, cos * width + sin * height, sin * width + cos * height)

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> PixelBox:
        return cls((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)

    @property
    def corners(self) -> Corners:
        return self.x - self.width / 2, self.y - self.height / 2, self.x + self.width / 2, self.y + self.height / 2

    @property
    def is_usable(self) -> bool:
        return math.isfinite(sum(self)) and min(self.width, self.height) > 0


def placement(image: tuple[int, int], network: tuple[int, int], resize: Resize) -> tuple[Array, Array]:
    """The scale and the offset that take the image's pixels to the network's."""
    scale = np.divide(network, image)
    if resize != "stretch":
        scale[:] = scale.max() if resize == "crop" else scale.min()
    return scale, np.zeros(2) if resize == "pad" else (network - scale * image) / 2


def in_the_image(box: PixelBox, scale: Array, offset: Array) -> PixelBox:
    """Map a box from the network's pixels back to the image's, by the scale and offset of `placement`."""
    return PixelBox(*((box[:2] - offset) / scale).tolist(), *(box[2:] / scale).tolist())


def part_seen(lens: Lens, scale: Array, offset: Array) -> Lens:
    """What a network that is given the middle of the image has in view."""
    cut = np.maximum(-offset / scale, 0)
    (width, height), (x, y) = np.rint(lens.size - 2 * cut).astype(int).tolist(), (lens.centre - cut).tolist()
    return Lens((width, height), lens.focal, (x, y), lens.range)


def position_in(box: PixelBox, position: Array, lens: Lens) -> Array | None:
    """A position in the optical frame, if it lies in its box. An OAK's firmware may count y upwards."""
    ray, half = np.subtract(box[:2], lens.centre) / lens.focal, np.divide(box[2:], lens.focal) / 2
    nearer = min((position, position * (1, -1, 1)), key=lambda it: abs(it[1] / it[2] - ray[1]))
    return nearer if (np.abs(nearer[:2] / nearer[2] - ray) <= half + ASTRAY).all() else None


def outline_of(box: PixelBox, position: Array, lens: Lens) -> tuple[float, float]:
    """Its width and height in metres, across the line of sight. Towards an image's edge things are drawn wider."""
    z = position[2]
    width, height = (np.divide(box[2:], lens.focal) * z * z / np.hypot(position[:2], z)).tolist()
    return width, height


def box_behind(surface: Array, eye: Array, width: float, height: float) -> Box:
    """An upright box round a thing with this outline, which is taken to be round, and as deep as it is wide."""
    sight = surface - eye
    slope = math.atan2(abs(sight[2]), math.hypot(*sight[:2]))
    depth = min(width, height)
    tall = depth if slope > STEEP else math.sqrt(height**2 - (depth * math.sin(slope)) ** 2) / math.cos(slope)
    centre = surface + sight / np.linalg.norm(sight) * SURFACE_TO_CENTRE * depth
    return Box(point(centre), (height if slope > STEEP else depth, width, tall), math.atan2(sight[1], sight[0]))
