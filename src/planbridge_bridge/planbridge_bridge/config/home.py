"""People's events and the house's devices, for the butler."""

from __future__ import annotations

import re
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    Field,
    JsonValue,
    PositiveFloat,
    StrictBool,
    StrictFloat,
    StrictInt,
    model_validator,
)

from planbridge_bridge.config.skills import PLACEHOLDER, Identifier
from planbridge_bridge.config.values import FilePath, RosName
from planbridge_scene.yaml_file import Settings, mistake, suggest

_INTERFACE = r"^\w+(/\w+){1,2}$"
_MQTT_TOPIC = r"^[^#+\x00]+$"
_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[\da-fA-F]*:[\da-fA-F]*:[\w:.%]{0,60}", re.A)  # or IPv6


class BrokerConfig(Settings):
    """An MQTT broker, such as the one that Home Assistant or Zigbee2MQTT uses."""

    host: str = Field("127.0.0.1", min_length=1, description="Its address.")
    port: int = Field(1883, gt=0, lt=65536, description="Its port.")
    username: str | None = Field(None, description="The user to log in as.")
    password_file: FilePath | None = Field(None, description="A file that holds the password.")
    ca_file: FilePath | None = Field(None, description="A certificate authority. With it, TLS is used.")

    @model_validator(mode="after")
    def _can_be_used(self) -> BrokerConfig:
        if self.password_file and not self.username:
            raise mistake("MQTT sends no password without a `username`", "password_file")
        if not _HOST.fullmatch(self.host):
            raise mistake("expected a name or an address alone, such as broker.local; the port is `port`", "host")
        return self


class DeviceCommand(Settings):
    """One message to a device. Name exactly one of `topic`, `service` and `mqtt`."""

    topic: RosName | None = Field(None, description="The ROS topic to publish on.")
    service: RosName | None = Field(None, description="The ROS service to call.")
    mqtt: str | None = Field(None, pattern=_MQTT_TOPIC, description="The MQTT topic to publish on.")
    type: str | None = Field(None, pattern=_INTERFACE, description="For ROS: the interface, such as `std_msgs/Bool`.")
    message: JsonValue = Field(
        {}, description="Its fields; for MQTT, JSON or plain text. `${temperature}` and `${mode}` are filled in."
    )

    @model_validator(mode="after")
    def _is_complete(self) -> DeviceCommand:
        if sum(name is not None for name in (self.topic, self.service, self.mqtt)) != 1:
            raise ValueError("name exactly one of `topic`, `service` and `mqtt`")
        if not self.mqtt and not (self.type and isinstance(self.message, dict)):
            raise ValueError("a ROS command needs a `type`, and its fields as `message`")
        for name in set(PLACEHOLDER.findall(str(self.message))) - {"temperature", "mode"}:
            raise mistake(f"'{name}' cannot be filled in; {suggest(name, ('temperature', 'mode'))}", "message")
        return self


class Reading(Settings):
    """Where a value is reported. Name exactly one of `topic` and `mqtt`."""

    topic: RosName | None = Field(None, description="The ROS topic.")
    mqtt: str | None = Field(None, pattern=_MQTT_TOPIC, description="The MQTT topic.")
    type: str = Field("std_msgs/Bool", pattern=_INTERFACE, description="For ROS: the message type.")
    field: str | None = Field(None, description="The value's dotted path. Default: `data`, or all of an MQTT payload.")

    @model_validator(mode="after")
    def _has_one_source(self) -> Reading:
        if (self.topic is None) == (self.mqtt is None):
            raise ValueError("name exactly one of `topic` and `mqtt`")
        return self


def _listed(given: Any) -> Any:
    return given if isinstance(given, list) else [given]


Values = Annotated[list[StrictBool | StrictInt | StrictFloat | str], BeforeValidator(_listed)]


class StateReading(Reading):
    """Where a device reports its state, and in which words. Any other value means that the state is not known."""

    on: Values = Field(
        [], description="The value, or values, that mean on. Default: `on`, `true`, `open` and the like."
    )
    off: Values = Field([], description="Those that mean off. Default: `off`, `false`, `closed` and the like.")
    inverted: bool | None = Field(
        None, description="Whether `true`, `on` and 1 mean off or shut. Default: only for a field called `contact`."
    )

    @property
    def is_inverted(self) -> bool:
        return (self.field or "").rpartition(".")[2] == "contact" if self.inverted is None else self.inverted

    @model_validator(mode="after")
    def _is_unambiguous(self) -> StateReading:
        for value in {str(value).lower() for value in self.on} & {str(value).lower() for value in self.off}:
            raise mistake(f"'{value}' cannot mean both on and off", "off")
        return self


class DeviceConfig(Settings):
    """Something that can be switched. For a window or a curtain, on means open."""

    kind: Identifier = Field(
        description="`lamp`, `window`, `curtain`, `television`, `air_conditioner` or another: `KIND_control`."
    )
    on: Annotated[list[DeviceCommand], BeforeValidator(_listed)] = Field(
        min_length=1, description="The message, or messages, that switch it on."
    )
    off: Annotated[list[DeviceCommand], BeforeValidator(_listed)] = Field(
        min_length=1, description="Those that switch it off."
    )
    state: StateReading | None = Field(
        None, description="Where it reports. Without this, a command is taken to have worked."
    )
    modes: dict[str, JsonValue] = Field({}, description="The device's own words for the modes `cold` and `hot`.")
    timeout_sec: PositiveFloat = Field(10, description="Time allowed until it reports the new state.")


class HomeConfig(Settings):
    """What the butler needs. It also needs `planner.model_id: butler`."""

    events_topic: RosName = Field("people/events", description="A `std_msgs/String` with one event as JSON.")
    mqtt: BrokerConfig = Field(BrokerConfig(), description="The broker, if any device or sensor is on MQTT.")
    devices: dict[str, DeviceConfig] = Field(
        {}, max_length=500, description="The devices, by the name that people use."
    )
    sensors: dict[str, Reading] = Field(
        {}, description="The room's values, by name. The butler uses `temperature` (°C) and `illuminance` (lux)."
    )
