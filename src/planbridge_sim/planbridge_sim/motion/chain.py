"""Forward and inverse kinematics of a serial chain, for many states at once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from planbridge_scene.geometry import Array
from planbridge_sim.files.urdf import Urdf
from planbridge_sim.solids import LAST, NEXT, Mask

TOLERANCE = 2e-4  # metres
METRES_PER_RADIAN = 0.3  # how an error of orientation weighs against one of position
EASE = 4.0  # how strongly a spare joint is used to keep the others off their limits
MAX_ERROR = 0.25  # the most that one step tries to correct


def rotation_vectors(rotations: Array) -> Array:
    """Axis times angle of each rotation."""
    sine_axis = (rotations[:, LAST, NEXT] - rotations[:, NEXT, LAST]) / 2
    sine = np.sqrt((sine_axis * sine_axis).sum(1))
    angle = np.arctan2(sine, (np.einsum("nii->n", rotations) - 1) / 2)
    vectors: Array = sine_axis * (angle / (sine + 1e-12))[:, None]
    for row in np.flatnonzero((sine < 1e-6) & (angle > 1)):  # half a turn leaves the axis only in the symmetric part
        columns = rotations[row] + np.eye(3)
        axis = columns[np.argmax(np.diag(columns))]
        vectors[row] = np.pi * axis / np.linalg.norm(axis)
    return vectors


def rotations_of(vectors: Array) -> Array:
    """A rotation matrix for each rotation vector, by Rodrigues' formula."""
    angle = np.linalg.norm(vectors, axis=1)[:, None, None] + 1e-12
    cross = np.cross(np.eye(3), vectors[:, None]) / angle
    return np.asarray(np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross)


class SerialChain:
    """The joints of a group. Every other joint stays where `positions` has it. A state is a row of positions."""

    def __init__(self, urdf: Urdf, names: Sequence[str], positions: Mapping[str, float]) -> None:
        self.names = list(names)
        self.urdf, self.link_poses = urdf, urdf.link_poses(positions)
        joints = [urdf.joints[name] for name in names]
        self.start = np.array([positions[name] for name in names])
        self.lower, self.upper = np.array([(joint.lower, joint.upper) for joint in joints]).T
        self._slides = np.array([joint.kind == "prismatic" for joint in joints])
        self._axes = np.array([joint.axis for joint in joints])[:, :, None]
        # For each link that the group moves: the last joint that does, and the link's pose on that joint's child.
        self.mounts: dict[str, tuple[int, Array]] = {}
        terms: list[Array] = []
        for joint in urdf.joints.values():
            index, mount = self.mounts.get(joint.parent, (-1, self.link_poses[joint.parent]))
            if joint.name in names:
                if index != len(terms) - 1:
                    raise ValueError("its joints do not form one chain")
                terms.append(mount @ joint.terms)
                self.mounts[joint.child] = index + 1, np.eye(4)
            elif index >= 0:
                self.mounts[joint.child] = index, mount @ joint.transform(joint.position_in(positions))
        self._terms = np.array(terms).reshape(-1, 3, 16)
        lengths = np.array([*(np.linalg.norm(term[0, :3, 3]) for term in terms[1:]), 0.25])
        self.levers = np.where(self._slides, 1.0, np.cumsum(lengths[::-1])[::-1])  # hand's travel per unit of a joint

    def frames(self, states: Array) -> Array:
        """The pose of each joint's child, indexed by joint and then by state."""
        weights = np.ones((*states.T.shape, 3))
        weights[..., 1], weights[..., 2] = np.where(self._slides, states, np.sin(states)).T, np.cos(states).T
        frames: Array = (weights @ self._terms).reshape(len(self.names), -1, 4, 4)
        for index in range(1, len(frames)):
            frames[index] = frames[index - 1] @ frames[index]
        return frames

    def mount_at_end(self, link: str) -> Array | None:
        """A link's pose on the last joint, if that is where it sits."""
        index, mount = self.mounts.get(link, (-1, None))
        return mount if index == len(self.names) - 1 else None

    def solve(self, mount: Array, targets: Array, seeds: Array, iterations: int) -> tuple[Array, Mask]:
        """Damped least squares from each seed to its target pose. Gives the states, and which of them arrived."""
        states, arrived = seeds.copy(), np.zeros(len(seeds), dtype=bool)
        rows = np.arange(len(seeds))
        for _ in range(iterations):
            current, goal = states[rows], targets[rows]
            frames = self.frames(current)
            tool = frames[-1] @ mount
            turn = rotation_vectors(goal[:, :3, :3] @ tool[:, :3, :3].transpose(0, 2, 1))
            error = np.concatenate([goal[:, :3, 3] - tool[:, :3, 3], METRES_PER_RADIAN * turn], axis=1)
            size = np.sqrt((error * error).sum(1))
            arrived[rows] = done = size < TOLERANCE
            if done.all():
                break
            error *= np.minimum(1, MAX_ERROR / (size + 1e-12))[:, None]
            jacobian = self._jacobian(frames, tool)
            damping = (0.05 * np.minimum(size, MAX_ERROR) + 1e-6)[:, None, None] * np.eye(6)
            ease = self._away_from_limits(current) * np.minimum(size, MAX_ERROR)[:, None]
            step = _step(jacobian, damping, error, ease)
            pinned = ((current <= self.lower) & (step < 0)) | ((current >= self.upper) & (step > 0))
            if pinned.any():
                step = _step(jacobian * ~pinned[:, :, None], damping, error, ease * ~pinned)
            rows = rows[~done]
            states[rows] = np.minimum(np.maximum(current + step, self.lower), self.upper)[~done]
        return states, arrived

    def _away_from_limits(self, states: Array) -> Array:
        """A wish to move each joint inwards, felt mostly near its limits."""
        return np.asarray(EASE * ((self.lower + self.upper - 2 * states) / (self.upper - self.lower + 1e-9)) ** 3)

    def _jacobian(self, frames: Array, tool: Array) -> Array:
        """Indexed by state, joint and then the six parts of the tool's motion."""
        axes = (frames[..., :3, :3] @ self._axes[:, None])[..., 0]
        arms = tool[:, :3, 3] - frames[..., :3, 3]
        swing = axes[..., NEXT] * arms[..., LAST] - axes[..., LAST] * arms[..., NEXT]
        jacobian = np.concatenate([swing, METRES_PER_RADIAN * axes], axis=2)
        jacobian[self._slides, :, :3], jacobian[self._slides, :, 3:] = axes[self._slides], 0
        return jacobian.transpose(1, 0, 2)


def _step(jacobian: Array, damping: Array, error: Array, ease: Array) -> Array:
    """The least motion that corrects the error, plus as much of `ease` as leaves the tool where it is."""
    rest = error[:, None] - ease[:, None] @ jacobian
    pull = np.linalg.solve(jacobian.transpose(0, 2, 1) @ jacobian + damping, rest.transpose(0, 2, 1))
    return np.asarray(ease + (jacobian @ pull)[:, :, 0])
