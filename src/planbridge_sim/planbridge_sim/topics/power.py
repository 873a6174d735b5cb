"""The battery's state, and the Create 3's word on its dock."""

from __future__ import annotations

import contextlib
import importlib
import math
from typing import Any

from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import BatteryState

from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import Outlet


class BatteryPublisher:
    """Like the Create 3, a robot with its docking leaves `power_supply_status` unknown: only the current tells."""

    def __init__(self, node: Node, sim: Simulation) -> None:
        self._sim, self._is_create = sim, bool(sim.file.base and sim.file.base.docking == "create3")
        qos = qos_profile_sensor_data if self._is_create else 1  # Nav2's docking hears only a reliable one
        self._battery = Outlet(node, sim, BatteryState, sim.file.topics.battery, qos)
        self._state = BatteryState(present=True, temperature=math.nan, charge=math.nan, capacity=math.nan)
        self._dock: tuple[Outlet, Any] | None = None
        with contextlib.suppress(ImportError):  # of which the docking servers warn
            if self._is_create:
                kind = importlib.import_module("irobot_create_msgs.msg").DockStatus
                self._dock = Outlet(node, sim, kind, "dock_status", qos_profile_sensor_data), kind()

    def publish(self, stamp: Any) -> None:
        battery, state = self._sim.battery, self._state
        if self._battery.wanted:
            state.header.stamp, state.percentage = stamp, battery.charge
            state.current = 0.9 if battery.is_charging else -0.4
            if not self._is_create:
                word = "DISCHARGING" if not battery.is_charging else "CHARGING" if battery.charge < 1 else "FULL"
                state.power_supply_status = getattr(BatteryState, f"POWER_SUPPLY_STATUS_{word}")
            self._battery.publish(state)
        if self._dock:
            outlet, status = self._dock
            status.header.stamp, status.is_docked, status.dock_visible = stamp, battery.is_docked, self._sim.sees_dock()
            outlet.publish(status)
