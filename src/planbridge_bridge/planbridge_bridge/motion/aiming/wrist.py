"""A camera on an arm's wrist, which the arm carries to where it can see."""

from __future__ import annotations

import math
from collections.abc import Awaitable, Callable

import numpy as np

from planbridge_bridge.errors import NoMotionPlanError, stage
from planbridge_bridge.motion.aiming.aimer import Aim, Aimer
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.grasps import bearing
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import WorldState
from planbridge_scene.geometry import Array, Pose, rotation_about

SLOPES = tuple(map(math.radians, (65, 85, 40)))
STAND_OFF = 0.55  # of the arm's greatest reach
BEYOND_THE_BLIND_ZONE = 1.25


class Wrist(Aimer):
    """Points a wrist camera by planning and executing a motion of its arm."""

    def __init__(
        self, camera: str, arm: Arm, senses: Senses, update_planning_scene: Callable[[WorldState], Awaitable[None]]
    ) -> None:
        self.camera, self._arm, self._senses, self._update_planning_scene = camera, arm, senses, update_planning_scene

    async def aims_at(self, spot: Array) -> list[Aim]:
        """From above it, where that is within reach, or else from where the hand is, swung round to it.

        There are none while the hand holds something, which would block the view and might spill.
        """
        world = self._senses.world()
        if world.hands[self._arm.name].held:
            return []
        view, (least, most) = self._senses.sensors.view(self.camera), self._arm.settings.reach
        heading, axis = bearing(world.base, spot), Pose(world.base.position * (1, 1, 0))
        turn = Pose.at(0, 0, 0, heading - bearing(world.base, view.pose.position))
        swung = axis @ turn @ axis.inverse() @ view.pose
        distance = max(STAND_OFF * most, BEYOND_THE_BLIND_ZONE * view.lens.range[0])
        ahead = np.array([math.cos(heading), math.sin(heading), 0])
        eyes = [spot + distance * (np.array([0, 0, math.sin(it)]) - math.cos(it) * ahead) for it in SLOPES]
        eyes = [eye for eye in eyes if least / 2 <= (eye - axis.position) @ ahead <= most]
        return [Aim(_looking(swung, eye, spot)) for eye in (*eyes, swung.position)]

    async def take(self, aim: Aim) -> bool:
        with stage("moving the arm to look"):
            world, sensors = await self._senses.fresh_body(), self._senses.sensors
            hand = aim.optical @ sensors.view(self.camera).pose.inverse() @ self._arm.hand(world)
            await self._update_planning_scene(world)
            try:
                trajectory = await self._arm.plan(hand)
            except NoMotionPlanError:
                return False
            await self._arm.execute(trajectory)
            await self._senses.fresh_body()
        return True


def _looking(now: Pose, eye: Array, spot: Array) -> Pose:
    """By the least turn, so that the wrist does not roll."""
    sight, axis = spot - eye, np.cross(now.rotation[:, 2], spot - eye)
    if (across := float(np.linalg.norm(axis))) < 1e-9:
        return Pose(eye, now.rotation)
    angle = math.atan2(across, now.rotation[:, 2] @ sight)
    return Pose(eye, rotation_about((axis / across).tolist(), angle) @ now.rotation)
