"""Collision-free paths for an arm. Effort is bounded by counts, not by time, so load does not change an answer."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

import numpy as np

from planbridge_scene.geometry import Array
from planbridge_sim.motion.chain import SerialChain, rotation_vectors, rotations_of
from planbridge_sim.motion.collisions import SimCollisionChecker

SEEDS_PER_ROUND = (16, 48, 64)
IK_ITERATIONS = 28
TREE_GROWTHS = 250
MAX_TURN = 0.08  # radians between two poses of a straight path
MAX_JUMP = 0.6  # of any joint between two of them
MAX_POSES = 5000

Advance = Callable[[Array, Array], tuple[Array, bool]]  # `SimCollisionChecker.advance`, at one thoroughness


@dataclass(frozen=True)
class PoseGoal:
    """Where a frame that is mounted on the last joint should be, with the slack along and about its axes."""

    mount: Array
    target: Array
    position_slack: Array = field(default_factory=lambda: np.zeros(3))
    turn_slack: Array = field(default_factory=lambda: np.zeros(3))


class SimArmPlanner:
    """Plans from the chain's start state: inverse kinematics, free paths in joint space, and straight lines."""

    def __init__(self, chain: SerialChain, collisions: SimCollisionChecker, random: np.random.Generator) -> None:
        self.chain, self.collisions, self._random = chain, collisions, random

    def states_for(self, goal: PoseGoal) -> Iterator[Array]:
        """Rounds of free states that meet a goal, each round with its best state first."""
        chain = self.chain
        for attempt, count in enumerate(SEEDS_PER_ROUND):
            seeds = self._random.uniform(chain.lower, chain.upper, (count, len(chain.names)))
            targets = np.repeat(goal.target[None], count, axis=0)
            if attempt == 0:
                seeds = chain.start + np.linspace(0, 1, count)[:, None] * (seeds - chain.start)
            else:
                noise = self._random.uniform(-1, 1, (2, count, 3)) * np.linspace(0, 1, count)[:, None]
                targets[:, :3, 3] += noise[0] * goal.position_slack
                targets[:, :3, :3] = targets[:, :3, :3] @ rotations_of(noise[1] * goal.turn_slack)
            states, arrived = chain.solve(goal.mount, targets, seeds, IK_ITERATIONS)
            states = states[arrived][self.collisions.free(states[arrived])]
            if len(states):
                # A state near a limit leaves no room for the straight move that usually follows.
                room = np.minimum(states - chain.lower, chain.upper - states) / (chain.upper - chain.lower + 1e-9)
                cost = np.linalg.norm(states - chain.start, axis=1) + 10 * np.maximum(0.1 - room, 0).sum(1)
                yield states[np.argsort(cost)]

    def path_to(self, goals: Array) -> Array | None:
        """To one of some free states. As in MoveIt, what the search has found is checked again more finely."""
        thoroughly = partial(self.collisions.advance, is_thorough=True)
        path = self._search(goals, self.collisions.advance)
        if path is not None and not all(thoroughly(*leg)[1] for leg in pairwise(path)):
            path = self._search(goals, thoroughly)
        return path

    def _search(self, goals: Array, advance: Advance) -> Array | None:
        """Straight in joint space if possible, or else by RRT-Connect."""
        start = self.chain.start
        for goal in goals[:2]:
            if advance(start, goal)[1]:
                return np.array([start, goal])
        near, far = (
            [[start]],
            [[goal] for goal in goals[:: len(goals) // 6 + 1]],
        )  # a tree is the list of its branches from a root
        for tree in (near, far):
            self._back_out(tree, advance)
        for growth in range(TREE_GROWTHS):
            growing, other = (near, far) if growth % 2 else (far, near)
            branch, _ = self._grow(growing, self._sample(growing, other), advance)
            if branch and (joined := self._grow(other, branch[-1], advance))[1]:
                path = branch + joined[0][-2::-1]
                return self._shortened(path if growing is near else path[::-1], advance)
        return None

    def straight(self, mount: Array, waypoints: Sequence[Array], max_step: float, avoid: bool) -> tuple[Array, float]:
        """States along straight lines through poses, and the fraction of the way that they cover."""
        poses, fractions = _interpolate(self.chain.frames(self.chain.start[None])[-1, 0] @ mount, waypoints, max_step)
        path, batch = [self.chain.start], 8
        while len(path) <= len(poses):
            targets = poses[len(path) - 1 :][:batch]
            states, good = self.chain.solve(mount, targets, np.tile(path[-1], (len(targets), 1)), 20)
            good &= np.abs(np.diff(states, axis=0, prepend=path[-1][None])).max(1) < MAX_JUMP
            count = len(good) if good.all() else int(np.argmin(good))
            if count == 0:
                break
            path += list(states[:count])
        states = np.array(path)
        if avoid and not (free := self.collisions.free(states[1:])).all():
            states = states[: 1 + int(np.argmin(free))]
        return states, fractions[len(states) - 1]

    def _back_out(self, tree: list[list[Array]], advance: Advance) -> None:
        """Add the ways on which the hand leaves a shelf or a bin: straight towards the shoulder, and straight up."""
        root = tree[0]
        shoulder, hand = self.chain.frames(root[0][None])[[0, -1], 0]
        inwards = (shoulder[:3, 3] - hand[:3, 3]) * (0.7, 0.7, 0)
        for shift in (inwards, (0, 0, 0.35)):
            targets = np.repeat(hand[None], 4, axis=0)
            targets[:, :3, 3] += np.linspace(0.25, 1, 4)[:, None] * shift
            states, arrived = self.chain.solve(np.eye(4), targets, np.tile(root[0], (4, 1)), 8)
            branch = root
            for state in states[arrived]:
                if not advance(branch[-1], state)[1]:
                    break
                tree.append(branch := [*branch, state])

    def _sample(self, growing: list[list[Array]], other: list[list[Array]]) -> Array:
        """Mostly a state that differs from a known one in a few joints, which finds the way out of a tight place."""
        anywhere = self._random.uniform(self.chain.lower, self.chain.upper)
        mine, theirs = (tree[self._random.integers(len(tree))][-1] for tree in (growing, other))
        choice = self._random.random(len(mine))
        return np.where(
            choice < 0.4, mine + self._random.uniform(0.4, 1) * (anywhere - mine), np.where(choice < 0.65, theirs, mine)
        )

    def _grow(self, tree: list[list[Array]], towards: Array, advance: Advance) -> tuple[list[Array], bool]:
        ends = np.array([branch[-1] for branch in tree])
        nearest = tree[int(np.argmin(np.linalg.norm((ends - towards) * self.chain.levers, axis=1)))]
        reached, arrived = advance(nearest[-1], towards)
        if not arrived and np.array_equal(reached, nearest[-1]):
            return [], False
        tree.append([*nearest, reached])
        return tree[-1], arrived

    def _shortened(self, path: list[Array], advance: Advance) -> Array:
        index = 1
        while index < len(path) - 1:
            if advance(path[index - 1], path[index + 1])[1]:
                del path[index]
            else:
                index += 1
        return np.array(path)


def _interpolate(start: Array, waypoints: Sequence[Array], max_step: float) -> tuple[Array, list[float]]:
    """Poses after `start`, and the fraction at the start and at each. As in MoveIt, waypoints count equally."""
    poses: list[Array] = []
    fractions = [0.0]
    for index, end in enumerate(waypoints):
        shift, turn = end[:3, 3] - start[:3, 3], rotation_vectors((end[:3, :3] @ start[:3, :3].T)[None])
        count = max(math.ceil(np.linalg.norm(shift) / max_step), math.ceil(np.linalg.norm(turn) / MAX_TURN), 1)
        if len(poses) + count > MAX_POSES:
            raise ValueError(f"the path has more than the limit of {MAX_POSES} steps")
        shares = np.arange(1, count + 1)[:, None] / count
        leg = np.repeat(start[None], count, axis=0)
        leg[:, :3, 3] += shares * shift
        leg[:, :3, :3] = rotations_of(shares * turn) @ start[:3, :3]
        poses += list(leg)
        fractions += ((index + shares[:, 0]) / len(waypoints)).tolist()
        start = end
    return np.array(poses), fractions
