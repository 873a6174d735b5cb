"""An arm's commanded joints within the robot's URDF. A state is a row of their positions."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from planbridge_bridge.errors import SkillError
from planbridge_bridge.motion.kinematics import Joint, Kinematics
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Array, Pose
from planbridge_scene.yaml_file import suggest


class ArmModelError(SkillError):
    """The robot's file does not fit its URDF."""

    code = ErrorCode.PERMANENT


def matrix_of(pose: Pose) -> Array:
    """A pose as a homogeneous 4x4 matrix."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = pose.rotation, pose.position
    return matrix


class ArmModel:
    """The kinematic model of one arm, over the joints that are commanded.

    `commanded` gives, for each commanded joint, the URDF's joints that share its travel. Raises ArmModelError.
    """

    def __init__(self, tree: Kinematics, frame: str, tool: str, commanded: Mapping[str, Sequence[str]]) -> None:
        self.tree, self.frame, self.tool, self.names = tree, frame, tool, list(commanded)
        for link in (frame, tool):
            if link not in tree.links:
                raise ArmModelError(f"the URDF has no link '{link}'; {suggest(link, tree.links)}")
        chain = {it.name: it for it in tree.above(tool) if it.moves and it not in tree.above(frame)}
        # For each joint of the URDF that is moved: by which commanded one, and its share of that one's travel.
        self.shares: dict[str, tuple[int, float]] = {}
        for index, parts in enumerate(commanded.values()):
            for name in parts:
                if name not in chain:
                    raise ArmModelError(f"no joint '{name}' moves {tool} in the URDF; {suggest(name, chain)}")
                self.shares[name] = index, 1 / len(parts)
        # The tool's pose depends on each of these, whether it is commanded or not.
        self.placed_by = {name if name in self.shares else joint.leader for name, joint in chain.items()}
        joints = [[chain[name] for name in parts] for parts in commanded.values()]
        self.slides = np.array([parts[0].kind == "prismatic" for parts in joints])
        self.lower, self.upper = np.array([np.sum([it.limits for it in parts], axis=0) for parts in joints]).T
        self.speeds = np.array([min(it.speed for it in parts) for parts in joints])
        for name, lower, upper in zip(self.names, self.lower, self.upper, strict=True):
            if not lower < upper:
                raise ArmModelError(f"the limits of '{name}' in the URDF leave it no room to move")

    def state_in(self, positions: Mapping[str, float]) -> Array:
        """From the positions of the URDF's joints."""
        state = np.zeros(len(self.names))
        for name, (index, _) in self.shares.items():
            state[index] += positions[name]
        return state

    def positions_at(self, state: Array) -> dict[str, float]:
        """Of the URDF's joints."""
        return {name: float(state[index] * share) for name, (index, share) in self.shares.items()}

    def drive_of(self, joint: Joint) -> tuple[int, float, float] | None:
        """The commanded joint that moves one of the URDF, with the factor and the offset."""
        leader, factor, offset = joint.mimics or (joint.name, 1.0, 0.0)
        if joint.name in self.shares:
            return (*self.shares[joint.name], 0.0)
        return (self.shares[leader][0], self.shares[leader][1] * factor, offset) if leader in self.shares else None

    def movers_of(self, link: str) -> frozenset[int]:
        return frozenset(drive[0] for joint in self.tree.above(link) if (drive := self.drive_of(joint)))


class Posture:
    """Forward kinematics for many states at once, while every other joint stays where `positions` has it."""

    def __init__(self, model: ArmModel, positions: Mapping[str, float]) -> None:
        self.model, self._positions = model, positions
        self.start = model.state_in(positions)
        # A joint without limits may take a turn either way.
        self.lower = np.where(np.isfinite(model.lower), model.lower, self.start - math.tau)
        self.upper = np.where(np.isfinite(model.upper), model.upper, self.start + math.tau)
        root = np.eye(4)
        for joint in model.tree.above(model.frame):
            root = root @ self._at_rest(joint)
        self._root = np.linalg.inv(root)
        # Each moved joint: the moved joint before it, its pose on that one, and how it is driven.
        self._moved: list[tuple[int, Array, Joint, tuple[int, float, float]]] = []
        self._mounts: dict[str, tuple[int, Array]] = {}
        self._mount(model.tool)
        self._to_tool = len(self._moved)

    def links(self, states: Array, names: Collection[str]) -> Array:
        """Their poses in the model's frame, by state and link."""
        mounts = [self._mount(name) for name in names]
        frames = self._frames(states, len(self._moved))
        return np.stack([frames[index] @ pose for index, pose in mounts], axis=1)

    def tool(self, state: Array) -> tuple[Array, Array, Array]:
        """The tool frame's pose, and by commanded joint how fast that joint shifts it and turns it."""
        frames = self._frames(state[None], self._to_tool)
        index, mount = self._mounts[self.model.tool]
        pose = frames[index][0] @ mount
        shifts, turns = np.zeros((2, len(state), 3))
        for frame, (_, _, joint, (column, factor, _)) in zip(frames[1:], self._moved, strict=False):
            axis = factor * frame[0, :3, :3] @ joint.axis
            if joint.kind == "prismatic":
                shifts[column] += axis
            else:
                shifts[column] += axis @ cross_matrix(pose[:3, 3] - frame[0, :3, 3])
                turns[column] += axis
        return pose, shifts, turns

    def _frames(self, states: Array, count: int) -> list[Array]:
        """The first is the model's frame, and the rest are the moved joints' children."""
        frames: list[Array] = [np.broadcast_to(np.eye(4), (len(states), 4, 4))]
        for parent, terms, joint, (column, factor, offset) in self._moved[:count]:
            travel = (states[:, column] * factor + offset)[:, None, None]
            if joint.kind == "prismatic":
                frames.append(frames[parent] @ (terms[0] + travel * terms[1]))
            else:
                frames.append(frames[parent] @ (terms[0] + np.sin(travel) * terms[1] + (1 - np.cos(travel)) * terms[2]))
        return frames

    def _mount(self, link: str) -> tuple[int, Array]:
        """The frame that carries a link, and the link's pose on it."""
        if link not in self._mounts:
            self._mounts[link] = 0, self._root
            for joint in self.model.tree.above(link)[-1:]:
                parent, pose = self._mount(joint.parent)
                if drive := self.model.drive_of(joint):
                    self._moved.append((parent, pose @ matrix_of(joint.origin) @ _terms(joint), joint, drive))
                    self._mounts[link] = len(self._moved), np.eye(4)
                else:
                    self._mounts[link] = parent, pose @ self._at_rest(joint)
        return self._mounts[link]

    def _at_rest(self, joint: Joint) -> Array:
        return matrix_of(joint.at(joint.position_in(self._positions)))


def cross_matrix(vector: Array) -> Array:
    """`a @ cross_matrix(b)` is the cross product of a and b, and much quicker than NumPy's."""
    x, y, z = vector.tolist()
    return np.array([[0.0, -z, y], [z, 0.0, -x], [-y, x, 0.0]])


def _terms(joint: Joint) -> Array:
    """Of Rodrigues' formula."""
    twist = np.zeros((4, 4))
    if joint.kind == "prismatic":
        twist[:3, 3] = joint.axis
    else:
        twist[:3, :3] = cross_matrix(joint.axis)
    return np.array([np.eye(4), twist, twist @ twist])
