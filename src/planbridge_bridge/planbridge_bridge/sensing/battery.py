"""The battery, from `sensor_msgs/BatteryState` as drivers really fill it."""

from __future__ import annotations

import math
import threading
import time
from typing import Any

from sensor_msgs.msg import BatteryState

from planbridge_bridge.config.base_skills import BatteryConfig
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_protocol.messages import Json

SURELY_PERCENT = 1.5
ON_CHARGER = (BatteryState.POWER_SUPPLY_STATUS_CHARGING, BatteryState.POWER_SUPPLY_STATUS_FULL)


class Latest:
    """The last message of a slow topic. It is dated by its arrival, since such drivers often leave the stamp at 0."""

    def __init__(self, inbox: Inbox, stale_sec: float) -> None:
        self.inbox, self._stale_sec = inbox, stale_sec
        self._lock = threading.Lock()
        self._message: Any = None
        self._arrived = 0.0

    def message(self) -> Any:
        """None if there is none, or it is stale."""
        with self._lock:
            for data, arrived_ns in self.inbox.take_dated():
                self._message, self._arrived = self.inbox.decode(data), arrived_ns / 1e9
            return self._message if time.time() - self._arrived <= self._stale_sec else None


class BatteryMonitor:
    """Follows the battery's topic. Made on the ROS thread, and read from any."""

    def __init__(self, sensors: Sensors, settings: BatteryConfig) -> None:
        self._latest = Latest(sensors.subscribe(BatteryState, settings.topic), settings.stale_sec)
        self.topic = self._latest.inbox.topic
        self._is_in_percent = False  # the message asks for 0 to 1, but many drivers send 0 to 100

    def is_charging(self) -> bool | None:
        """None if it is not known. The Create 3 gives no status, but its current is positive on the dock."""
        if (state := self._latest.message()) is None:
            return None
        if state.power_supply_status != BatteryState.POWER_SUPPLY_STATUS_UNKNOWN:
            return state.power_supply_status in ON_CHARGER
        return bool(state.current > 0) if math.isfinite(state.current) and state.current else None

    def as_json(self) -> Json | None:
        """For the planner; None if the charge is not known."""
        if (state := self._latest.message()) is None or not 0 <= state.percentage < math.inf:
            return None
        self._is_in_percent |= state.percentage > SURELY_PERCENT
        percentage = min(state.percentage * (1 if self._is_in_percent else 100), 100)
        return {"percentage": round(percentage), "charging": bool(self.is_charging())}
