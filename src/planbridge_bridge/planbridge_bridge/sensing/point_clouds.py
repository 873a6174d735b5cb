"""A `PointCloud2` as an array."""

from __future__ import annotations

import numpy as np

from planbridge_bridge.sensing.cdr import RawCloud
from planbridge_bridge.sensing.images import MAX_PIXELS, ImageError
from planbridge_scene.geometry import Array

_NUMBERS = {3: "i2", 4: "u2", 7: "f4", 8: "f8"}  # by PointField's datatype


def coordinates_of(cloud: RawCloud) -> tuple[Array, Array, Array]:
    """x, y and z in metres, each by row and column. Integers are millimetres, as in a depth image."""
    step = cloud.row_step or cloud.width * cloud.point_step
    if not 0 < cloud.width * cloud.height <= MAX_PIXELS or step < cloud.width * cloud.point_step:
        raise ImageError(f"{cloud.width} by {cloud.height} points cannot have rows of {step} bytes")
    if len(cloud.data) < (cloud.height - 1) * step + cloud.width * cloud.point_step:
        raise ImageError(f"the point cloud is cut short: {len(cloud.data)} bytes of {cloud.height * step}")
    return _field(cloud, "x", step), _field(cloud, "y", step), _field(cloud, "z", step)


def _field(cloud: RawCloud, name: str, step: int) -> Array:
    if name not in cloud.fields:
        raise ImageError(f"the point cloud has no field '{name}'")
    offset, datatype = cloud.fields[name]
    if datatype not in _NUMBERS:
        raise ImageError(f"the point cloud's field '{name}' is neither a float nor a 16-bit integer")
    number = np.dtype(_NUMBERS[datatype]).newbyteorder(">" if cloud.is_bigendian else "<")
    if offset + number.itemsize > cloud.point_step:
        raise ImageError(f"the point cloud's field '{name}' lies beyond its points' {cloud.point_step} bytes")
    stored: Array = np.ndarray((cloud.height, cloud.width), number, cloud.data, offset, (step, cloud.point_step))
    with np.errstate(all="ignore"):
        metres: Array = stored.astype(np.float32) * np.float32(1 if number.kind == "f" else 0.001)
    metres[np.isinf(metres)] = np.nan
    return metres
