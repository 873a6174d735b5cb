"""The `move` and `turn` skills: relative motions of the base."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import SkillError
from planbridge_bridge.motion.behaviors import Behaviors
from planbridge_bridge.skill import Skill, number
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.messages import Json

FARTHEST, MOST_DEGREES = 50, 3600
LEAST, LEAST_DEGREES = 0.005, 0.5  # less is within what odometry can tell


class RelativeMotion(Skill):
    """The base class of relative motions. No scene shows their progress, so an interrupt reports what is left."""

    @classmethod
    def suits(cls, config: Config) -> bool:
        return config.base is not None

    async def _ready(self) -> Behaviors:
        """Undocking on the way would move the robot by more than was asked."""
        assert self.robot.behaviors
        if self.robot.is_docked():
            raise SkillError("the robot is on its dock; undock first", code=ErrorCode.PERMANENT)
        await self.robot.stow()
        return self.robot.behaviors


class Move(RelativeMotion):
    """Drives straight by a distance, and returns the distance that was measured."""

    name = "move"
    description = "Drive in a straight line: forwards, or backwards for a negative distance"
    parameters = {"distance": number("How far, in metres", -FARTHEST, FARTHEST)}

    def is_offered(self) -> bool:
        return bool(self.robot.behaviors and self.robot.behaviors.can_move)

    async def run(self, arguments: Mapping[str, Any]) -> Json:
        distance = arguments["distance"]
        went = await (await self._ready()).move(distance) if abs(distance) >= LEAST else 0.0
        return {"distance": round(went, 2)}


class Turn(RelativeMotion):
    """Turns on the spot by an angle, and returns the angle that was measured."""

    name = "turn"
    description = "Rotate in place: to the left, or to the right for a negative angle"
    parameters = {"angle": number("How far, in degrees", -MOST_DEGREES, MOST_DEGREES)}

    def is_offered(self) -> bool:
        return bool(self.robot.behaviors and self.robot.behaviors.can_turn)

    async def run(self, arguments: Mapping[str, Any]) -> Json:
        angle = arguments["angle"]
        turned = await (await self._ready()).turn(math.radians(angle)) if abs(angle) >= LEAST_DEGREES else 0.0
        return {"angle": round(math.degrees(turned))}
