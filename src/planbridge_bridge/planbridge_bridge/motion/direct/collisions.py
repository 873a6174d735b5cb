"""Whether an arm, with what it holds, would hit an obstacle or the robot."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from planbridge_bridge.motion.arm_model import Posture
from planbridge_bridge.motion.direct.shapes import CORNERS, Boxes
from planbridge_scene.geometry import Array

CLEARANCE = 0.015  # that a free motion keeps from obstacles, if its two ends do
STEP = 0.015  # the farthest that any part moves between two checks
GRAZE = 0.001
DEEPEST_START = 0.015  # an arm that seems to be in an obstacle by no more than this may still move out
OWN_OVERLAP = 0.005  # the boxes are larger than the links
BATCH = 24
_NEXT, _LAST = [1, 2, 0], [2, 0, 1]


@dataclass(frozen=True)
class CollisionBody:
    """Boxes that move with a link."""

    name: str
    link: str
    boxes: Boxes
    is_link: bool = False


class CollisionChecker:
    """Tests an arm's states for collisions with obstacles and with the robot itself.

    There is no SRDF to say which links may touch. Neighbours may, and others may be as close as they are at home.
    """

    def __init__(
        self, posture: Posture, robot: Sequence[CollisionBody], obstacles: Sequence[CollisionBody], home: Array
    ) -> None:
        self._posture, self._solids = posture, [*robot, *obstacles]
        movers = [posture.model.movers_of(solid.link) for solid in robot]
        self._moving = [index for index, joints in enumerate(movers) if joints]
        own = [(b, a) for a, b in combinations(range(len(robot)), 2) if len(movers[a] ^ movers[b]) > 1]
        own = [(a, b) if len(movers[a]) > len(movers[b]) else (b, a) for a, b in own]
        self._pairs = np.array([*own, *product(self._moving, range(len(robot), len(self._solids)))], int).reshape(-1, 2)
        self._is_own = np.arange(len(self._pairs)) < len(own)
        self._hulls = Boxes.of([solid.boxes.hull for solid in self._solids])
        at_home, self._at_start = self._gaps(np.array([home, posture.start]), np.full(len(self._pairs), CLEARANCE))
        are_links = np.array([solid.is_link for solid in self._solids])[self._pairs].all(axis=1)
        own_least = np.minimum(np.minimum(at_home * are_links, self._at_start), 0) - OWN_OVERLAP
        self.touching = np.where(self._is_own, own_least, np.clip(self._at_start, -DEEPEST_START, 0) - GRAZE)

    def with_clearance(self, goal: Array) -> Array:
        """The least gap of each pair on a way to this goal. `touching` is the same without any clearance."""
        at_ends = np.minimum(self._gaps(goal[None], np.full(len(self._pairs), CLEARANCE))[0], self._at_start)
        return np.asarray(np.where(self._is_own, self.touching, np.maximum(at_ends - GRAZE, self.touching)))

    def hit(self, states: Array, least: Array) -> str | None:
        """What would hit what, in the first of these states in which anything does."""
        for _, pair in np.argwhere(self._gaps(states, least) < least):
            part, other = (self._solids[index].name for index in self._pairs[pair])
            return f"{part} would hit {other}"
        return None

    def hit_between(self, start: Array, end: Array, least: Array) -> str | None:
        """On a line in joint space, from just after its start."""
        poses = self._poses(np.linspace(start, end, 5))[:, self._moving] @ self._hulls.poses[self._moving]
        corners = (CORNERS * self._hulls.halves[self._moving, None]) @ poses[..., :3, :3].swapaxes(-1, -2)
        fastest = np.linalg.norm(np.diff(corners + poses[..., None, :3, 3], axis=0), axis=-1).max(initial=0)
        states = np.linspace(start, end, 1 + max(math.ceil(4 * fastest / STEP), 1))[1:]
        stride = math.ceil(len(states) / BATCH)  # coarse first, since most hits show there
        return next(filter(None, (self.hit(states[first::stride], least) for first in range(stride))), None)

    def _poses(self, states: Array) -> Array:
        return self._posture.links(states, [solid.link for solid in self._solids])

    def _gaps(self, states: Array, enough: Array) -> Array:
        """By state and pair, and negative for an overlap. What is `enough` or more is given as just that."""
        poses, (first, second) = self._poses(states), self._pairs.T
        hulls, halves = poses @ self._hulls.poses, self._hulls.halves
        near = _gaps_below(hulls[:, first], halves[first], hulls[:, second], halves[second], enough) < enough
        gaps = np.tile(enough, (len(states), 1))
        for pair in np.flatnonzero(near.any(axis=0)):
            rows, (a, b) = np.flatnonzero(near[:, pair]), self._pairs[pair]
            ours, theirs = self._solids[a].boxes, self._solids[b].boxes
            placed = (np.linalg.inv(poses[rows, b]) @ poses[rows, a])[:, None] @ ours.poses
            (hull, half), least = theirs.hull, enough[pair]
            row, box = np.nonzero(_gaps_below(placed, ours.halves, hull, half, least) < least)
            each = _gaps_below(placed[row, box, None], ours.halves[box, None], theirs.poses, theirs.halves, least)
            np.minimum.at(gaps[:, pair], rows[row], each.min(axis=1))
        return gaps


def solids_of(shapes: Mapping[str, Boxes]) -> list[CollisionBody]:
    """One collision body for each link's boxes."""
    return [CollisionBody(link, link, boxes, is_link=True) for link, boxes in shapes.items()]


def _gaps_below(a: Array, a_halves: Array, b: Array, b_halves: Array, enough: Array | float) -> Array:
    """Between boxes, which are broadcast. A sphere round the first rules most pairs out."""
    centres = ((a[..., None, :3, 3] - b[..., None, :3, 3]) @ b[..., :3, :3])[..., 0, :]
    rough = np.linalg.norm(np.maximum(np.abs(centres) - b_halves, 0), axis=-1) - np.linalg.norm(a_halves, axis=-1)
    gaps = np.broadcast_to(enough, rough.shape).copy()
    near = rough < np.maximum(gaps, 0)

    def of_near(values: Array, *shape: int) -> Array:
        return np.asarray(np.broadcast_to(values, (*near.shape, *shape))[near])

    rotations = of_near(b, 4, 4)[:, :3, :3].transpose(0, 2, 1) @ of_near(a, 4, 4)[:, :3, :3]
    exact = _separations(centres[near], rotations, of_near(a_halves, 3), of_near(b_halves, 3))
    gaps[near] = np.minimum(exact, gaps[near])
    return gaps


def _separations(centres: Array, rotations: Array, halves: Array, fixed_halves: Array) -> Array:
    """Of boxes from others that lie square at the origin, along the best of the fifteen separating axes."""
    own = rotations.transpose(0, 2, 1)
    fixed = np.broadcast_to(np.eye(3), own.shape)
    u, v = fixed[:, :, None], own[:, None]
    crossed = (u[..., _NEXT] * v[..., _LAST] - u[..., _LAST] * v[..., _NEXT]).reshape(-1, 9, 3)
    axes = np.concatenate([fixed, own, crossed], axis=1)
    reach = np.abs(axes) @ fixed_halves[..., None] + np.abs(axes @ rotations) @ halves[..., None]
    apart, lengths = (np.abs(axes @ centres[..., None]) - reach)[..., 0], np.linalg.norm(axes, axis=2)
    return np.asarray(np.where(lengths > 1e-3, apart / np.maximum(lengths, 1e-3), -np.inf).max(axis=1))
