"""The URDF's collision shapes as boxes. A mesh becomes a few dozen boxes that cover its surface."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from ament_index_python.packages import get_package_share_directory

from planbridge_bridge.motion.arm_model import ArmModelError, matrix_of
from planbridge_bridge.motion.kinematics import origin_of
from planbridge_scene.geometry import Array

CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
SPLITS = 6  # so a link has at most 64 boxes
SMALL = 0.015  # a box of this length is not split
CELL = 0.004  # points of a mesh's surface are this far apart
MAX_POINTS = 40_000
STL_FACE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])


@dataclass(frozen=True, eq=False)
class Boxes:
    """A batch of oriented boxes: their poses as matrices, and their half extents."""

    poses: Array
    halves: Array

    @classmethod
    def of(cls, boxes: Sequence[tuple[Array, Array]]) -> Boxes:
        return cls(np.array([pose for pose, _ in boxes]), np.array([half for _, half in boxes]))

    @cached_property
    def hull(self) -> tuple[Array, Array]:
        """One box round them all."""
        if len(self.poses) == 1:
            return self.poses[0], self.halves[0]
        corners = (CORNERS * self.halves[:, None]) @ self.poses[:, :3, :3].transpose(0, 2, 1)
        return _around((corners + self.poses[:, None, :3, 3]).reshape(-1, 3))


def link_shapes(urdf: str, folder: Path | None) -> dict[str, Boxes]:
    """Of the links that have any. `folder` is where the URDF lies, if it is a file. Raises ArmModelError."""
    shapes = {}
    for link in ElementTree.fromstring(urdf).findall("link"):
        try:
            if boxes := list(_boxes(link, folder)):
                shapes[link.get("name", "")] = Boxes.of(boxes)
        except (OSError, ValueError, KeyError) as error:
            raise ArmModelError(f"the collision shape of '{link.get('name')}' cannot be read: {error}") from None
    return shapes


def _boxes(link: Element, folder: Path | None) -> Iterator[tuple[Array, Array]]:
    surfaces = []
    for collision in link.findall("collision"):
        origin, shape = origin_of(collision), collision.find("geometry/*")
        if shape is None:
            continue
        if shape.tag == "mesh":
            scale = np.array(shape.get("scale", "1 1 1").split(), dtype=float)
            surfaces.append(origin.apply(_triangles(_find(shape.attrib["filename"], folder)) * scale))
        elif shape.tag == "box":
            yield matrix_of(origin), np.array(shape.attrib["size"].split(), dtype=float).reshape(3) / 2
        else:
            radius = float(shape.attrib["radius"])
            length = float(shape.get("length", 0)) + 2 * radius * (shape.tag != "cylinder")
            yield matrix_of(origin), np.array([radius, radius, length / 2])
    if surfaces:
        yield from _cover(_points_on(np.concatenate(surfaces)), SPLITS)


def _find(name: str, folder: Path | None) -> Path:
    if name.startswith("package://"):
        package, _, rest = name.removeprefix("package://").partition("/")
        try:
            return Path(get_package_share_directory(package)) / rest
        except (KeyError, OSError):
            raise ValueError(f"the package {package} is not in the sourced workspace") from None
    path = Path(unquote(name.removeprefix("file://")))
    if folder is None and not path.is_absolute():
        raise ValueError(f"the path {name} is relative; give the URDF's file as `urdf`")
    return folder / path if folder else path


def _triangles(path: Path) -> Array:
    if path.suffix.lower() != ".stl":
        raise ValueError(f"{path.name} is not an STL file; give a `urdf` whose collision meshes are")
    data = path.read_bytes()
    if len(data) == 84 + STL_FACE.itemsize * int.from_bytes(data[80:84], "little"):
        triangles = np.frombuffer(data, STL_FACE, offset=84)["corners"].astype(float)
    else:
        triangles = np.array(re.findall(rb"vertex\s+(\S+)\s+(\S+)\s+(\S+)", data), dtype=float).reshape(-1, 3, 3)
    if not len(triangles) or not np.isfinite(triangles).all():
        raise ValueError(f"{path} is damaged")
    return np.asarray(triangles)


def _points_on(triangles: Array) -> Array:
    """The corners, and points all over the faces, which may be long."""
    edges = triangles[:, 1:] - triangles[:, :1]
    areas = np.linalg.norm(np.cross(edges[:, 0], edges[:, 1]), axis=1) / 2 + 1e-12
    random = np.random.default_rng(0)
    faces = random.choice(len(areas), min(int(2 * areas.sum() / CELL**2), MAX_POINTS), p=areas / areas.sum())
    inner = np.einsum("nc,ncd->nd", random.dirichlet((1, 1, 1), len(faces)), triangles[faces])
    return np.concatenate([triangles.reshape(-1, 3), inner])


def _cover(points: Array, splits: int) -> Iterator[tuple[Array, Array]]:
    """Halves a box for as long as that may leave out some empty space."""
    pose, half = _around(points)
    axis = int(np.argmax(half))
    if not splits or 2 * half[axis] < SMALL:
        yield pose, half
        return
    beyond = points[:, axis] > pose[axis, 3]
    yield from _cover(points[beyond], splits - 1)
    yield from _cover(points[~beyond], splits - 1)


def _around(points: Array) -> tuple[Array, Array]:
    low, high, pose = points.min(axis=0), points.max(axis=0), np.eye(4)
    pose[:3, 3] = (low + high) / 2
    return pose, (high - low) / 2
