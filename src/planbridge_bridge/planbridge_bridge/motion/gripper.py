"""A two-finger gripper, behind either of the standard actions."""

from __future__ import annotations

import math
from typing import Any

from planbridge_bridge.config.body import Gripper as GripperSettings
from planbridge_bridge.errors import ConfigError, ServerError
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.interfaces import interface
from planbridge_protocol.error_codes import ErrorCode

EMPTY_WIDTH = 0.004
OPEN_SHARE = 0.9


class Gripper:
    def __init__(self, clients: Clients, arm: str, settings: GripperSettings) -> None:
        try:
            self._kind = interface(f"control_msgs/{settings.type}", "action")
        except ValueError as error:
            raise ConfigError(str(error), "arms", arm, "gripper", "type") from None
        self._settings = settings
        self._action = clients.action(self._kind, settings.action)

    async def open(self, wanted: float = math.inf) -> None:
        """To this width, or as far as the fingers go."""
        wanted = min(wanted, self._settings.max_width)
        width = await self._move(self._settings.position_for(wanted))
        if width < OPEN_SHARE * wanted:
            raise ServerError(f"the fingers opened only {width * 1000:.0f} mm")

    async def close(self) -> bool:
        """Whether the fingers met something."""
        return await self._move(self._settings.closed) > EMPTY_WIDTH

    async def _move(self, position: float) -> float:
        outcome = await self._action.run(self._goal(position), self._settings.timeout_sec)
        # By default a controller aborts the goal when the fingers stall, which is just what a good grasp does.
        if not (outcome.succeeded or outcome.result.stalled):
            raise ServerError(f"the goal on {self._action.name} {outcome.words}")
        return self._settings.width_at(self._position_in(outcome.result))

    def _goal(self, position: float) -> Any:
        goal, effort = self._kind.Goal(), float(self._settings.max_effort)
        if self._settings.type == "GripperCommand":
            goal.command.position, goal.command.max_effort = float(position), effort
        else:
            goal.command.name, goal.command.position, goal.command.effort = [self._settings.joint], [position], [effort]
        return goal

    def _position_in(self, result: Any) -> float:
        if self._settings.type == "GripperCommand":
            return float(result.position)
        if not result.state.position:
            raise ServerError(f"the result of {self._action.name} has no finger position", code=ErrorCode.PERMANENT)
        return float(result.state.position[0])
