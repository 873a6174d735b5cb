"""Where the robot's joints are now."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Collection

from sensor_msgs.msg import JointState

from planbridge_bridge.errors import ServerError
from planbridge_bridge.sensing.cdr import read_joint_positions
from planbridge_bridge.sensing.sensors import Sensors

DEPTH = 50  # each controller may publish its own joints
POLL_SEC = 0.01


class JointStates:
    """The latest position of each joint, from a `JointState` topic that several nodes may publish on."""

    def __init__(self, sensors: Sensors, topic: str, wait_sec: float) -> None:
        self._inbox, self._clock, self._wait_sec = sensors.subscribe(JointState, topic, DEPTH), sensors.clock, wait_sec
        self._positions: dict[str, float] = {}
        self._heard: dict[str, int] = {}  # how often
        self.stamp_sec = 0.0  # of the last message

    async def fresh(self, names: Collection[str]) -> dict[str, float]:
        """All that are known, once these have been heard of after the call."""
        self._read()
        before, deadline = dict(self._heard), time.monotonic() + self._wait_sec
        while silent := [name for name in names if self._heard.get(name) == before.get(name)]:
            if time.monotonic() > deadline:
                raise ServerError(f"{self._inbox.topic} does not say where {', '.join(map(repr, sorted(silent)))} is")
            await asyncio.sleep(POLL_SEC)
            self._read()
        return dict(self._positions)

    def _read(self) -> None:
        for data in self._inbox.take():
            stamp, positions = read_joint_positions(data)
            self.stamp_sec = (stamp or self._clock.now()) / 1e9
            for name, position in positions.items():
                if math.isfinite(position):
                    self._positions[name], self._heard[name] = position, self._heard.get(name, 0) + 1
