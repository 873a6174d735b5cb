"""Links and joints from a URDF. Collision shapes must be boxes, cylinders or spheres."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element

import numpy as np

from planbridge_scene.geometry import Array, Point, Pose, point, rotation_about
from planbridge_sim.files.world_file import Shape
from planbridge_sim.solids import Solids, matrix


@dataclass(frozen=True, eq=False)
class UrdfJoint:
    """A joint with its limits, and its origin as a 4x4 transform in the parent link."""

    name: str
    kind: str
    parent: str
    child: str
    origin: Array
    axis: Array
    lower: float
    upper: float
    velocity: float
    mimics: tuple[str, float, float] | None  # joint, multiplier, offset

    @cached_property
    def terms(self) -> Array:
        """The child's pose is terms[0] + a * terms[1] + b * terms[2], for (sin q, cos q) or, if it slides, (q, 0)."""
        twist = np.zeros((4, 4))
        if self.kind == "prismatic":
            twist[:3, 3] = self.axis
        else:
            twist[:3, :3] = np.cross(np.eye(3), self.axis)
        return np.asarray(self.origin @ np.array([np.eye(4) + twist @ twist, twist, -twist @ twist]))

    def transform(self, position: float) -> Array:
        if self.kind == "fixed":
            return self.origin
        weights = (1, position, 0) if self.kind == "prismatic" else (1, math.sin(position), math.cos(position))
        return np.asarray(np.dot(weights, self.terms.reshape(3, 16)).reshape(4, 4))

    def position_in(self, positions: Mapping[str, float]) -> float:
        if self.mimics:
            return positions[self.mimics[0]] * self.mimics[1] + self.mimics[2]
        return positions.get(self.name, 0.0)


@dataclass(frozen=True, eq=False)
class CollisionShape:
    """One collision shape, in its link's frame."""

    link: str
    pose: Pose
    size: Point
    shape: Shape
    rgb: Point


def as_boxes(owner: str, pose: Pose, size: Point, shape: Shape) -> Solids:
    """A wide cylinder is a fan of boxes, since one box around it would stick out far. All else is one box."""
    if shape != "cylinder" or size[0] < 0.2:
        return Solids.of([(owner, pose, size)])
    blade = (size[0] * math.cos(math.pi / 16), size[0] * math.sin(math.pi / 16), size[2])
    return Solids.of((owner, pose @ Pose.at(0, 0, 0, turn * math.pi / 8), blade) for turn in range(8))


class Urdf:
    """A robot's kinematic tree and collision shapes. Raises ValueError if the links do not form one tree."""

    def __init__(self, robot: Element) -> None:
        links = {link.attrib["name"]: link for link in robot.findall("link")}
        joints = [_joint(element) for element in robot.findall("joint")]
        roots = links.keys() - {joint.child for joint in joints}
        if len(roots) != 1 or len(joints) != len(links) - 1:
            raise ValueError("its links do not form one tree")
        self.root = roots.pop()
        self.links = [self.root]
        self.joints: dict[str, UrdfJoint] = {}  # parents come before their children
        for link in self.links:
            self.joints |= (below := {joint.name: joint for joint in joints if joint.parent == link})
            self.links += [joint.child for joint in below.values()]
        if set(self.links) != set(links):
            raise ValueError("its links do not form one tree")
        self.driven = {name: joint for name, joint in self.joints.items() if joint.kind != "fixed" and not joint.mimics}
        if lost := [joint.name for joint in joints if joint.mimics and joint.mimics[0] not in self.driven]:
            raise ValueError(f"joint '{lost[0]}' mimics no driven joint")
        colours = {m.get("name"): _numbers(m.find("color"), "rgba", "0.6 0.6 0.6") for m in robot.findall("material")}
        self.parts = [part for link in links.values() for part in _parts(link, colours)]
        self.solids = Solids.join([as_boxes(part.link, part.pose, part.size, part.shape) for part in self.parts])

    def link_poses(self, positions: Mapping[str, float]) -> dict[str, Array]:
        """In the root link's frame."""
        poses: dict[str, Array] = {self.root: np.eye(4)}
        for joint in self.joints.values():
            poses[joint.child] = poses[joint.parent] @ joint.transform(joint.position_in(positions))
        return poses

    def solids_at(self, link_poses: Mapping[str, Array]) -> Solids:
        return self.solids.moved(np.array([link_poses[link] for link in self.solids.owners]).reshape(-1, 4, 4))

    def joints_above(self, link: str) -> list[UrdfJoint]:
        """From the root down to a link."""
        path = []
        for joint in reversed(self.joints.values()):
            if joint.child == link:
                path.append(joint)
                link = joint.parent
        return path[::-1]


def _numbers(element: Element | None, key: str, default: str) -> list[float]:
    return [float(word) for word in (default if element is None else element.get(key, default)).split()]


def _origin(element: Element) -> Pose:
    origin = element.find("origin")
    roll, pitch, yaw = _numbers(origin, "rpy", "0 0 0")
    rotation = rotation_about((0, 0, 1), yaw) @ rotation_about((0, 1, 0), pitch) @ rotation_about((1, 0, 0), roll)
    return Pose(np.array(point(_numbers(origin, "xyz", "0 0 0"))), rotation)


def _joint(element: Element) -> UrdfJoint:
    name, kind = element.attrib["name"], element.attrib["type"]
    parent, child, limit, mimic = (element.find(tag) for tag in ("parent", "child", "limit", "mimic"))
    if kind not in ("fixed", "revolute", "continuous", "prismatic") or parent is None or child is None:
        raise ValueError(f"joint '{name}' must be fixed, revolute, continuous or prismatic, with a parent and a child")
    axis = np.array(_numbers(element.find("axis"), "xyz", "1 0 0"))
    lower, upper = (_numbers(limit, key, "0")[0] for key in ("lower", "upper"))
    if kind == "continuous":
        lower, upper = -math.tau, math.tau
    mimics = None
    if mimic is not None:
        mimics = mimic.attrib["joint"], _numbers(mimic, "multiplier", "1")[0], _numbers(mimic, "offset", "0")[0]
    return UrdfJoint(
        name,
        kind,
        parent.attrib["link"],
        child.attrib["link"],
        matrix(_origin(element)),
        axis / (np.linalg.norm(axis) or 1),
        lower,
        upper,
        _numbers(limit, "velocity", "1")[0] or 1.0,
        mimics,
    )


def _parts(link: Element, colours: Mapping[str | None, list[float]]) -> list[CollisionShape]:
    name, material = link.attrib["name"], link.find("visual/material")
    rgb = point(colours.get("" if material is None else material.get("name"), [0.6] * 3)[:3])
    parts = []
    for collision in link.findall("collision"):
        pose, shape = _origin(collision), collision.find("geometry/*")
        if shape is None or shape.tag not in ("box", "cylinder", "sphere"):
            raise ValueError(f"link '{name}' has a collision shape that is no box, cylinder or sphere")
        across = 2 * float(shape.get("radius", 0))
        if shape.tag == "box":
            parts.append(CollisionShape(name, pose, point(_numbers(shape, "size", "")), "box", rgb))
        elif shape.tag == "cylinder":
            parts.append(CollisionShape(name, pose, (across, across, float(shape.attrib["length"])), "cylinder", rgb))
        else:
            parts.append(CollisionShape(name, pose, (across, across, across), "round", rgb))
    return parts
