"""Whether states of an arm collide with the rest of the robot or with a planning scene."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from planbridge_scene.geometry import Array
from planbridge_sim.motion.chain import SerialChain
from planbridge_sim.solids import Mask, Solids, extents, intersect

RESOLUTION = 0.02  # metres that the hand may travel between two checked states
BATCH = 48


class SimCollisionChecker:
    """Tests many states of one arm at once, with every solid taken as an oriented box."""

    def __init__(
        self,
        chain: SerialChain,
        obstacles: Solids,
        attached: Sequence[tuple[str, Solids]],
        may_touch: Callable[[str, str], bool],
    ) -> None:
        """`attached` pairs a link with solids in its frame. Obstacles are in the root link's frame."""
        self._chain = chain
        robot = Solids.join([chain.urdf.solids, *(solids for _, solids in attached)])
        links = [*chain.urdf.solids.owners, *(link for link, solids in attached for _ in solids.owners)]
        mounts = [chain.mounts.get(link, (-1, chain.link_poses[link])) for link in links]
        everything = Solids.join([robot.moved(np.array([mount for _, mount in mounts])), obstacles])
        joints = np.array([index for index, _ in mounts] + [-1] * len(obstacles.owners))
        order = np.argsort(joints < 0, kind="stable")  # the moving solids come first
        self._joints = joints[joints >= 0]
        self._owners = [everything.owners[index] for index in order]
        self._poses, self._halves, self._extents = (
            part[order] for part in (everything.poses, everything.halves, everything.extents)
        )
        self._pairs = np.array(
            [
                [j > i and a != b and not may_touch(a, b) for j, b in enumerate(self._owners)]
                for i, a in enumerate(self._owners[: len(self._joints)])
            ],
            dtype=bool,
        ).reshape(len(self._joints), len(order))

    def free(self, states: Array) -> Mask:
        """For each row of joint positions, whether nothing collides."""
        free = np.ones(len(states), dtype=bool)
        if len(states):
            free[self._contacts(states)[0]] = False
        return free

    def contact(self, state: Array) -> str | None:
        """One collision of a state, in words."""
        _, first, second = self._contacts(state[None])
        return f"{self._owners[first[0]]} touches {self._owners[second[0]]}" if len(first) else None

    def advance(self, start: Array, goal: Array, *, is_thorough: bool = False) -> tuple[Array, bool]:
        """How far the straight way in joint space is free, and whether that is all of it.

        A thorough check takes finer steps, to allow for the joints' motions all adding up, which they seldom do.
        """
        travel = np.linalg.norm((goal - start) * self._chain.levers, 1 if is_thorough else 2)
        count = int(travel / RESOLUTION) + 1
        states = start + np.linspace(0, 1, count + 1)[:, None] * (goal - start)
        for first in range(1, count + 1, BATCH):
            blocked = self._contacts(states[first : first + BATCH])[0]
            if len(blocked):
                return states[max(first + int(blocked.min()) - 3, 0)], False  # a little short, to leave room to move
        return goal, True

    def _contacts(self, states: Array) -> tuple[NDArray[np.intp], ...]:
        """The state and the two solids of each contact."""
        moving = len(self._joints)
        poses = self._chain.frames(states)[self._joints] @ self._poses[:moving, None]
        centres, reach = poses[..., :3, 3], extents(poses, self._halves[:moving, None])
        low, high = centres - reach, centres + reach
        fixed_centres, fixed_reach = self._poses[moving:, :3, 3], self._extents[moving:]
        swept_low = np.concatenate([low.min(1), fixed_centres - fixed_reach])
        swept_high = np.concatenate([high.max(1), fixed_centres + fixed_reach])
        near = ((swept_low[:moving, None] <= swept_high) & (swept_high[:moving, None] >= swept_low)).all(2)
        first, second = np.nonzero(near & self._pairs)
        other, moves = np.minimum(second, moving - 1), (second < moving)[:, None, None]
        other_low = np.where(moves, low[other], swept_low[second, None])
        other_high = np.where(moves, high[other], swept_high[second, None])
        pair, state = np.nonzero(((low[first] <= other_high) & (high[first] >= other_low)).all(2))
        first, second = first[pair], second[pair]
        if len(pair):
            others = np.where(moves[pair], poses[other[pair], state], self._poses[second])
            hit = intersect(poses[first, state], self._halves[first], others, self._halves[second])
            return state[hit], first[hit], second[hit]
        return state, first, second
