"""Where an arm's joints are along a trajectory, by the URDF."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from planbridge_scene.geometry import Array, Pose, rotation_about


@dataclass(frozen=True, eq=False)
class Joint:
    """A URDF joint, in metres and radians. `kind` is its type, and `speed` its velocity limit."""

    name: str
    kind: str
    parent: str
    child: str
    origin: Pose
    axis: Array
    limits: tuple[float, float]
    speed: float
    mimics: tuple[str, float, float] | None  # a joint, a factor and an offset

    @property
    def moves(self) -> bool:
        return self.kind in ("prismatic", "revolute", "continuous")

    @property
    def leader(self) -> str:
        """The joint whose position decides this one's: itself, unless it mimics another."""
        return self.mimics[0] if self.mimics else self.name

    def position_in(self, positions: Mapping[str, float]) -> float:
        """By its leader, which is at 0 if it is not given."""
        leader, factor, offset = self.mimics or (self.name, 1.0, 0.0)
        return positions.get(leader, 0.0) * factor + offset

    def at(self, position: float) -> Pose:
        """The child link's pose in the parent link, at a joint position."""
        if self.kind == "prismatic":
            return self.origin @ Pose(self.axis * position)
        if self.kind in ("revolute", "continuous"):
            return self.origin @ Pose(rotation=rotation_about(self.axis.tolist(), position))
        return self.origin


@dataclass(frozen=True)
class Chain:
    """The joints from the link `root` out to the tool frame. One that is given no position stays `at_rest`."""

    root: str
    joints: Sequence[Joint]
    at_rest: Mapping[str, float] = field(default_factory=dict)

    def poses(self, positions: Mapping[str, float]) -> list[Pose]:
        """Of each joint's child link, in the root's frame. The last is the tool frame."""
        poses, state = [Pose()], {**self.at_rest, **positions}
        for joint in self.joints:
            poses.append(poses[-1] @ joint.at(joint.position_in(state)))
        return poses[1:]

    def positions_along(self, path: Sequence[Mapping[str, float]], tip: Pose) -> Array:
        """Those of `poses` and of `tip` on the tool, by sample. All at once, since an arm waits for it to start."""
        position, rotation = np.zeros((len(path), 3)), np.tile(np.eye(3), (len(path), 1, 1))
        positions, states = [], [{**self.at_rest, **sample} for sample in path]
        for joint in self.joints:
            values = np.array([joint.position_in(state) for state in states])
            position, rotation = position + rotation @ joint.origin.position, rotation @ joint.origin.rotation
            if joint.kind == "prismatic":
                position = position + rotation @ joint.axis * values[:, None]
            elif joint.moves:
                cross, angles = np.cross(np.eye(3), joint.axis), values[:, None, None]
                rotation = rotation @ (np.eye(3) + np.sin(angles) * cross + (1 - np.cos(angles)) * (cross @ cross))
            positions.append(position)
        return np.stack([*positions, position + rotation @ tip.position], axis=1)


class Kinematics:
    """A robot's tree of joints. A URDF that cannot be read gives an empty one."""

    def __init__(self, urdf: str) -> None:
        try:
            joints = {it.name: it for it in map(_joint, ElementTree.fromstring(urdf).findall("joint"))}
        except (ElementTree.ParseError, ValueError):
            joints = {}
        self._above = {joint.child: _with_first_leader(joint, joints) for joint in joints.values()}
        self.joints = {joint.name: joint for joint in self._above.values()}
        self.links = {*self._above, *(joint.parent for joint in self._above.values())}

    def above(self, link: str) -> list[Joint]:
        """From the root down to a link."""
        joints: list[Joint] = []
        while link in self._above and len(joints) < len(self._above):
            joints.insert(0, self._above[link])
            link = joints[0].parent
        return joints

    def chain(self, tool_frame: str, moving: Sequence[str]) -> Chain | None:
        """From the first joint that is one of these or mimics one. None if they do not move the tool frame."""
        joints = [replace(it, mimics=None) if it.name in moving else it for it in self.above(tool_frame)]
        first = next((index for index, joint in enumerate(joints) if joint.leader in moving), None)
        return None if first is None else Chain(joints[first].parent, joints[first:])


def _with_first_leader(joint: Joint, joints: Mapping[str, Joint]) -> Joint:
    """A joint may mimic one that mimics a third."""
    for _ in joints:  # a faulty URDF may have a ring of them
        if not (joint.mimics and (leader := joints.get(joint.leader)) and leader.mimics):
            break
        (_, factor, offset), (first, its_factor, its_offset) = joint.mimics, leader.mimics
        joint = replace(joint, mimics=(first, factor * its_factor, factor * its_offset + offset))
    return joint


def _attribute(joint: Element, child: str, name: str, default: str) -> str:
    found = joint.find(child)
    return default if found is None else found.get(name, default)


def _vector(element: Element, child: str, name: str, default: str) -> Array:
    x, y, z = map(float, _attribute(element, child, name, default).split())
    return np.array([x, y, z])


def origin_of(element: Element) -> Pose:
    """The pose in a URDF element's `<origin>`, or the identity if it has none."""
    roll, pitch, yaw = _vector(element, "origin", "rpy", "0 0 0").tolist()
    rotation = rotation_about((0, 0, 1), yaw) @ rotation_about((0, 1, 0), pitch) @ rotation_about((1, 0, 0), roll)
    return Pose(_vector(element, "origin", "xyz", "0 0 0"), rotation)


def _joint(element: Element) -> Joint:
    def number(child: str, name: str, default: str = "0") -> float:
        return float(_attribute(element, child, name, default))

    kind, axis = element.get("type", ""), _vector(element, "axis", "xyz", "1 0 0")
    leader = _attribute(element, "mimic", "joint", "")
    return Joint(
        name=element.get("name", ""),
        kind=kind,
        parent=_attribute(element, "parent", "link", ""),
        child=_attribute(element, "child", "link", ""),
        origin=origin_of(element),
        axis=axis / (np.linalg.norm(axis) or 1.0),
        limits=(-math.inf, math.inf) if kind == "continuous" else (number("limit", "lower"), number("limit", "upper")),
        speed=number("limit", "velocity") or math.inf,
        mimics=(leader, number("mimic", "multiplier", "1"), number("mimic", "offset")) if leader else None,
    )
