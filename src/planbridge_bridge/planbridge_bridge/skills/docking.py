"""The `dock` and `undock` skills."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import stage
from planbridge_bridge.skill import Skill


class _AtTheDock(Skill):
    @classmethod
    def suits(cls, config: Config) -> bool:
        return config.base is not None

    def is_offered(self) -> bool:
        return bool(self.robot.dock and self.robot.dock.is_found)


class Dock(_AtTheDock):
    """Drives onto the charging dock, from anywhere on the map if the dock's place is known."""

    name = "dock"
    description = "Return to the charging dock and charge the battery"

    async def run(self, arguments: Mapping[str, Any]) -> None:
        dock = self.robot.dock
        assert dock
        await self.robot.senses.fresh_body()
        await dock.until_known()
        if dock.is_done():
            return
        dock.require_slow_enough()
        await self.robot.get_ready_to_drive()
        if staging := dock.staging_pose:
            await self.robot.drive([staging], "the dock")
        with stage("docking"):
            await dock.dock()


class Undock(_AtTheDock):
    """Leaves the charging dock. A robot that is not docked stays where it is."""

    name = "undock"
    description = "Drive off the charging dock"

    async def run(self, arguments: Mapping[str, Any]) -> None:
        dock = self.robot.dock
        assert dock
        await self.robot.senses.fresh_body()
        await dock.until_known()
        if dock.is_docked():
            await self.robot.get_ready_to_drive()
