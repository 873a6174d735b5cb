"""BatteryState as different drivers fill it, over DDS."""

import math

import pytest
from sensor_msgs.msg import BatteryState
from sensor_rig import Rig, new_context, until

from planbridge_bridge.config.base_skills import BatteryConfig
from planbridge_bridge.sensing.battery import BatteryMonitor

CHARGING, DISCHARGING, FULL = 1, 2, 4


@pytest.fixture(scope="module")
def rig():
    rig = Rig(context := new_context()).start()
    yield rig
    rig.close()
    context.try_shutdown()


def reads(rig, battery, expected, **fields):
    rig.stream(battery.topic, BatteryState, lambda _: BatteryState(**fields))
    until(lambda: battery.as_json() == (expected and dict(zip(("percentage", "charging"), expected, strict=True))))


def test_the_charge_is_in_percent_whichever_scale_the_driver_uses(rig):
    battery = BatteryMonitor(rig.senses.sensors, BatteryConfig(topic="scales"))
    reads(rig, battery, (42, False), percentage=0.42, power_supply_status=DISCHARGING, current=1.0)
    reads(rig, battery, (100, True), percentage=1.02, power_supply_status=FULL)
    reads(rig, battery, (50, True), percentage=0.5, current=0.9)  # a Create 3
    reads(rig, battery, None, percentage=math.nan, power_supply_status=CHARGING)
    reads(rig, battery, (100, False), percentage=111.0)  # a TurtleBot 3
    reads(rig, battery, (1, False), percentage=0.9)


def test_nothing_is_known_of_a_battery_that_has_fallen_silent(rig):
    battery = BatteryMonitor(rig.senses.sensors, BatteryConfig(topic="silent", stale_sec=0.3))
    reads(rig, battery, (80, True), percentage=0.8, power_supply_status=CHARGING)
    del rig.streams[battery.topic]
    until(lambda: battery.as_json() is None)
    assert battery.is_charging() is None
