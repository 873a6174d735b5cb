"""The house's devices as skills, and what they and its sensors report."""

from __future__ import annotations

import asyncio
import json
import logging
import math
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rclpy.clock import Clock, ClockType
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data

from planbridge_bridge.config.home import DeviceCommand, HomeConfig, Reading
from planbridge_bridge.config.skills import CustomSkillConfig, ParameterConfig
from planbridge_bridge.errors import ConfigError, SkillError
from planbridge_bridge.home.mqtt import Mqtt
from planbridge_bridge.home.states import MOVING_KINDS, NO_NEWS, state_of, value_in
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.ros.interfaces import field_at, interface
from planbridge_bridge.ros.services import POLL_SEC
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.skill import Skill
from planbridge_bridge.skills.custom import Custom, with_values
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.messages import Json

WATCH_PUBLISHERS_SEC = 0.5
_NOT_KNOWN = {"", "none", "null", "unknown", "unavailable", "offline"}
_LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
_CLIMATE: dict[str, Json] = {
    "mode": {"type": "string", "enum": ["cold", "hot"], "default": "cold", "description": "To cool or to heat"},
    "temperature": {"type": "integer", "minimum": 16, "maximum": 30, "default": 24, "description": "In °C"},
}
_PARAMETERS = {"temperature": ParameterConfig(type="integer"), "mode": ParameterConfig()}

log = logging.getLogger(__name__)


class House:
    """The configured devices and sensors, with their latest values.

    Made and closed on the ROS thread. Its values change on the event loop, and `on_news` is told then.
    """

    def __init__(self, robot: RobotInterface, ros: RosThread) -> None:
        self._robot, self._ros, self._home = robot, ros, robot.config.home or HomeConfig()
        self.mqtt: Mqtt | None = None
        self.on_news: Callable[[Json], None] = lambda news: None
        self._states: dict[str, bool | None] = dict.fromkeys(self._home.devices)
        self._reported: dict[str, str] = {}  # in each device's own words
        self._values: Json = {}
        self._published: dict[str, list[Callable[[Any], None]]] = {}  # who follows each ROS topic
        self._heard: set[str] = set()
        self._timer: Any = None
        self._ros_commands: dict[int, Custom] = {}
        for name, device in self._home.devices.items():
            for key, commands in (("on", device.on), ("off", device.off)):
                for command in commands:
                    self._prepare(command, "home", "devices", name, key)
            if device.state:
                self._follow(device.state, partial(self._on_state, name), "home", "devices", name, "state")
        for name, reading in self._home.sensors.items():
            self._follow(reading, partial(self._on_value, name), "home", "sensors", name)
        kinds = dict.fromkeys(device.kind.lower() for device in self._home.devices.values())
        self.skills = [_Control(robot, self, kind) for kind in kinds]
        if self.mqtt:
            self.mqtt.start()
        if self._published:
            steady = Clock(clock_type=ClockType.STEADY_TIME)  # simulated time may not be running
            self._timer = robot.clients.node.create_timer(WATCH_PUBLISHERS_SEC, self._miss_publishers, clock=steady)

    def close(self) -> None:
        if self._timer:
            self._robot.clients.node.destroy_timer(self._timer)
        if self.mqtt:
            self.mqtt.close()

    def names_of(self, kind: str) -> list[str]:
        return [name for name, device in self._home.devices.items() if device.kind.lower() == kind]

    def room(self) -> Json:
        """All of it, in the form of the butler's static environment."""
        return {"indoorEnvironment": dict(self._values), **self._furniture(list(self._states))}

    async def switch(self, name: str, on: bool, values: Json) -> None:
        device = self._home.devices[name]
        values = values | {"mode": device.modes.get(values["mode"], values["mode"])}
        if not device.state:
            self._states[name] = None  # until the whole command has gone out
        try:
            for command in device.on if on else device.off:
                if command.mqtt and self.mqtt:
                    message = with_values(command.message, values)
                    payload = message if isinstance(message, str) else json.dumps(message)
                    await self.mqtt.publish(command.mqtt, payload, device.timeout_sec)
                else:
                    await self._ros_commands[id(command)].run(values)
            if not device.state:
                self._states[name] = on
            deadline = time.monotonic() + device.timeout_sec
            while self._states[name] is not on:
                if time.monotonic() > deadline and device.state:
                    where = device.state.mqtt or device.state.topic
                    last = f"; it says {self._reported[name]}" if self._reported.get(name) else ""
                    raise SkillError(
                        f"{name} does not report on {where} that it is {'on' if on else 'off'}{last}",
                        code=ErrorCode.TRANSIENT,
                    )
                await asyncio.sleep(POLL_SEC)
        finally:
            self.on_news(self._furniture([name]))  # the butler has assumed that it worked

    def _furniture(self, names: list[str]) -> Json:
        furniture: Json = {}
        for name in names:
            state = {True: "on", False: "off", None: "unknown"}[self._states[name]]
            device = self._home.devices[name]
            assumed = {} if device.state else {"assumed_state": True}
            furniture.setdefault(device.kind.lower(), {})[name] = {"state": state, **assumed}
        return {"furniture": furniture}

    def _broker(self) -> Mqtt:
        self.mqtt = self.mqtt or Mqtt(self._home.mqtt)
        return self.mqtt

    def _prepare(self, command: DeviceCommand, *location: str) -> None:
        if command.mqtt:
            self._broker()
            return
        fields = command.model_dump(include={"topic", "service", "type", "message"})
        settings = CustomSkillConfig(description="", parameters=_PARAMETERS, moves=False, **fields)
        try:
            self._ros_commands[id(command)] = Custom(self._robot, "device", settings)
        except ConfigError as error:
            raise ConfigError(str(error), *location) from None

    def _follow(self, reading: Reading, take: Callable[[Any], None], *location: str) -> None:
        if reading.mqtt:
            self._broker().listen(
                reading.mqtt, lambda payload: self._ros.to_asyncio(_pick, payload, reading.field, take)
            )
            return
        try:
            kind = interface(reading.type, "msg")
            field_at(kind(), reading.field or "data")
        except ValueError as error:
            raise ConfigError(str(error), *location) from None

        def on_message(message: Any) -> None:
            self._heard.add(topic)
            self._ros.to_asyncio(take, field_at(message, reading.field or "data"))

        topic = self._robot.clients.node.resolve_topic_name(reading.topic)
        self._published.setdefault(topic, []).append(take)
        # No one subscription suits both a latched state and a best-effort sensor.
        for profile in (_LATCHED, qos_profile_sensor_data):
            options = {"event_callbacks": _quiet()}
            self._robot.clients.node.create_subscription(kind, reading.topic, on_message, profile, **options)

    def _miss_publishers(self) -> None:
        """What a node said last is not known to hold once it is gone."""
        for topic in [topic for topic in self._heard if not self._robot.clients.node.count_publishers(topic)]:
            self._heard.remove(topic)
            for take in self._published[topic]:
                self._ros.to_asyncio(take, None)

    def _on_state(self, name: str, value: Any) -> None:
        device, self._reported[name] = self._home.devices[name], "" if value is None else f"{value!r:.60}"
        state = state_of(value, device, device.state) if device.state else None
        if state is not self._states[name]:
            self._states[name] = state
            self.on_news(self._furniture([name]))

    def _on_value(self, name: str, value: Any) -> None:
        """Rounded, so that a sensor's noise is no news."""
        try:
            number = float(value)
            value = float(f"{number:.2g}") if math.isfinite(number) else None
        except (TypeError, ValueError, OverflowError):
            value = None if str(value).lower() in _NOT_KNOWN else str(value)[:100]
        if value != self._values.get(name):
            self._values[name] = value
            self.on_news({"indoorEnvironment": {name: value}})


def _quiet() -> Any:
    """Without the warning that one of the two subscriptions does not match."""
    try:
        from rclpy.event_handler import SubscriptionEventCallbacks
    except ImportError:  # Humble
        from rclpy.qos_event import SubscriptionEventCallbacks
    return SubscriptionEventCallbacks(use_default_callbacks=False)


def _pick(payload: str, field: str | None, take: Callable[[Any], None]) -> None:
    if (value := value_in(payload, field)) is not NO_NEWS:
        take(value)


class _Control(Skill):
    def __init__(self, robot: RobotInterface, house: House, kind: str) -> None:
        super().__init__(robot, {})
        self._house, self._names = house, house.names_of(kind)
        self.name, self.description = f"{kind}_control", f"Remote control of the house's {kind.replace('_', ' ')}"
        self.moves = kind in MOVING_KINDS  # these can trap a hand, so a stop holds them too
        self.parameters = {
            "state": {"type": "string", "enum": ["on", "off"], "description": "On also means open"},
            **(_CLIMATE if kind == "air_conditioner" else {}),
            "name": {"type": "string", "enum": [*self._names, "all"], "default": "all", "description": "Which one"},
        }

    async def run(self, arguments: Mapping[str, Any]) -> None:
        values = {key: arguments.get(key, schema["default"]) for key, schema in _CLIMATE.items()}
        for name in [arguments["name"]] if arguments["name"] in self._names else self._names:
            await self._house.switch(name, arguments["state"] == "on", values)
