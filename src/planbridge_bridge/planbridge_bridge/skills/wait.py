"""The skill that lets time pass."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from typing import Any

from planbridge_bridge.sensing.stopwatch import Stopwatch
from planbridge_bridge.skill import Skill, number

LONGEST_SEC = 24 * 3600
LOOK_SEC = 0.05  # simulated time may race


class WaitSkill(Skill):
    """Waits by ROS time, so it follows a simulator's clock."""

    name = "wait"
    description = "Stay in place and do nothing for a time"
    parameters = {"seconds": number("For how many seconds", 0, LONGEST_SEC)}
    moves = False

    async def run(self, arguments: Mapping[str, Any]) -> None:
        waited = Stopwatch(self.robot.senses.sensors.clock)
        while (left := arguments["seconds"] - waited.seconds) > 0:
            await asyncio.sleep(min(left, LOOK_SEC))
