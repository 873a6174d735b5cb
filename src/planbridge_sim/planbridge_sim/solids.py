"""Many oriented boxes at once, as 4x4 poses and half sizes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from planbridge_scene.geometry import Array, Box, Pose

Mask = NDArray[np.bool_]
NEXT, LAST = [1, 2, 0], [2, 0, 1]


def matrix(pose: Pose) -> Array:
    """A pose as a 4x4 homogeneous transform."""
    transform = np.eye(4)
    transform[:3, :3], transform[:3, 3] = pose.rotation, pose.position
    return transform


def pose_of(transform: Array) -> Pose:
    """The pose of a 4x4 homogeneous transform."""
    return Pose(transform[:3, 3], transform[:3, :3])


def extents(poses: Array, halves: Array) -> Array:
    """Half the size of each box's axis-aligned bounds."""
    extent: Array = np.einsum("...ij,...j->...i", np.abs(poses[..., :3, :3]), halves)
    return extent


def intersect(poses_a: Array, halves_a: Array, poses_b: Array, halves_b: Array) -> Mask:
    """Row by row, whether box a meets box b: none of the fifteen candidate axes separates them."""
    back = poses_a[:, :3, :3].transpose(0, 2, 1)
    turn = back @ poses_b[:, :3, :3]
    shift = back @ (poses_b[:, :3, 3:] - poses_a[:, :3, 3:])
    spread, a, b = np.abs(turn) + 1e-9, halves_a[:, :, None], halves_b[:, None, :]
    faces_a = np.abs(shift[:, :, 0]) > halves_a + (spread * b).sum(2)
    faces_b = np.abs((turn * shift).sum(1)) > halves_b + (spread * a).sum(1)
    edges = np.abs(shift[:, LAST] * turn[:, NEXT] - shift[:, NEXT] * turn[:, LAST]) > (
        a[:, NEXT] * spread[:, LAST]
        + a[:, LAST] * spread[:, NEXT]
        + b[:, :, NEXT] * spread[:, :, LAST]
        + b[:, :, LAST] * spread[:, :, NEXT]
    )
    return np.asarray(~((faces_a | faces_b).any(1) | edges.any((1, 2))))


@dataclass(frozen=True, eq=False)
class Solids:
    """Each box has an owner: the link, thing or piece of furniture that it is a part of."""

    owners: tuple[str, ...]
    poses: Array
    halves: Array

    @classmethod
    def of(cls, parts: Iterable[tuple[str, Pose, ArrayLike]]) -> Solids:
        """From rows of owner, pose and full size."""
        rows = list(parts)
        poses = np.array([matrix(pose) for _, pose, _ in rows]).reshape(-1, 4, 4)
        return cls(tuple(row[0] for row in rows), poses, np.array([row[2] for row in rows]).reshape(-1, 3) / 2)

    @classmethod
    def upright(cls, boxes: Iterable[tuple[str, Box]]) -> Solids:
        return cls.of((owner, box.pose, box.size) for owner, box in boxes)

    @classmethod
    def join(cls, groups: Sequence[Solids]) -> Solids:
        if not groups:
            return cls.of([])
        owners = tuple(owner for group in groups for owner in group.owners)
        return cls(owners, np.concatenate([g.poses for g in groups]), np.concatenate([g.halves for g in groups]))

    def moved(self, transform: Array) -> Solids:
        return Solids(self.owners, transform @ self.poses, self.halves)

    def only(self, owners: Collection[str]) -> Solids:
        rows = [row for row, owner in enumerate(self.owners) if owner in owners]
        return Solids(tuple(self.owners[row] for row in rows), self.poses[rows], self.halves[rows])

    def shrunk(self, margin: float) -> Solids:
        return Solids(self.owners, self.poses, np.maximum(self.halves - margin, 1e-4))

    @cached_property
    def extents(self) -> Array:
        return extents(self.poses, self.halves)

    def touching(self, other: Solids) -> set[tuple[str, str]]:
        """The owners of each pair of boxes that meet."""
        apart = np.abs(self.poses[:, None, :3, 3] - other.poses[:, :3, 3])
        mine, theirs = np.nonzero((apart <= self.extents[:, None] + other.extents).all(2))
        if not len(mine):
            return set()
        hit = intersect(self.poses[mine], self.halves[mine], other.poses[theirs], other.halves[theirs])
        return {(self.owners[i], other.owners[j]) for i, j in zip(mine[hit], theirs[hit], strict=True)}

    def ray_hits(self, origin: Array, directions: Array) -> Array:
        """For each ray and box, the multiple of the ray's direction at which it enters; infinite for a miss."""
        rotations = self.poses[:, :3, :3]
        start = np.einsum("bji,bj->ib", rotations, origin - self.poses[:, :3, 3])[:, None]
        slope = 1 / (directions @ rotations.transpose(2, 1, 0) + 1e-12)
        middle, half = -start * slope, self.halves.T[:, None] * np.abs(slope)
        enter, leave = (middle - half).max(0), (middle + half).min(0)
        return np.where((enter <= leave) & (enter > 0), enter, np.inf)
