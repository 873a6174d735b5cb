"""Turning devices on and off by their buttons."""

from __future__ import annotations

import math
from collections.abc import Iterator

from planbridge_bridge.errors import SkillError, stage
from planbridge_bridge.motion import workplaces
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.grasps import backed_off, bearing, hand_at, nearer_way_up
from planbridge_bridge.skill import string
from planbridge_bridge.skills.manipulation import Manipulation, Way
from planbridge_bridge.world import WorldState
from planbridge_scene.furniture import Furniture

HOVER = 0.04
BUTTON_TRAVEL = 0.002


class Toggle(Manipulation):
    """Presses a piece's button unless its state is `on` already. Fails if the state is not known."""

    on: bool
    handles = ("object",)

    async def manipulate(self, world: WorldState, *names: str) -> None:
        (name,) = names
        piece = world.furniture.get(name)
        if not piece or not piece.switch:
            raise SkillError(f"{name} has no switch in the furniture map")
        is_a_guess = not piece.switch.state_topic and ("remembered", name) in world.scene.facts
        if is_a_guess or ("toggled_on", name) not in world.scene.facts | world.scene.denied:
            source = piece.switch.state_topic or "its `state_topic`, which is not set"
            raise SkillError(f"whether {name} is on is not known: nothing has come from {source}")
        if self._is_done(world, name):
            return
        arm = self.free_arms(world, name)[0]
        with stage("closing the hand"):
            self.robot.senses.gripping(arm.name, None)
            await arm.end_effector.point()
        workplace = workplaces.for_switch(piece, arm.settings.reach)
        _, way = await self.approach(name, workplace, [arm], lambda now, arm: _ways(now, arm, piece))
        with stage("pressing"):
            await self.robot.update_planning_scene(self.robot.senses.world(), without=[name])
            await arm.move_straight([backed_off(way[-1], -HOVER - BUTTON_TRAVEL)])
        await self.withdraw(arm, way[:1], without=[name])
        await self.confirm(lambda now: self._is_done(now, name), f"{name} is still {'off' if self.on else 'on'}")

    def _is_done(self, world: WorldState, name: str) -> bool:
        return ("toggled_on", name) in (world.scene.facts if self.on else world.scene.denied)


class ToggleOn(Toggle):
    """Presses the button of a device that is off."""

    name = "toggle_on"
    description = "Switch on a device within reach. The hand must be empty"
    parameters = {"object": string("The device")}
    on = True


class ToggleOff(Toggle):
    """Presses the button of a device that is on."""

    name = "toggle_off"
    description = "Switch off a device within reach. The hand must be empty"
    parameters = {"object": string("The device")}
    on = False


def _ways(world: WorldState, arm: Arm, piece: Furniture) -> Iterator[Way]:
    face, (x, y, z) = piece.button()
    heading = bearing(world.base, face) if z else math.atan2(y, x)
    touching = nearer_way_up(hand_at(face, heading, math.asin(-z)), arm.hand(world))
    hovering = backed_off(touching, arm.end_effector.tip + HOVER)
    yield [backed_off(hovering, arm.settings.lift_distance), hovering]
