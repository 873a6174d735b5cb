"""A suction cup's vacuum signal, from whichever field of whichever message has it."""

from __future__ import annotations

import math
from typing import Any

from planbridge_bridge.config.end_effectors import VacuumSignalConfig
from planbridge_bridge.errors import ConfigError
from planbridge_bridge.ros.interfaces import field_at, interface
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import SensorError


class VacuumSignal:
    """Subscribes to one cup's vacuum sensor. Raises ConfigError for a wrong message type or field."""

    def __init__(self, arm: str, settings: VacuumSignalConfig, sensors: Sensors) -> None:
        where = "arms", arm, "suction", "vacuum"
        try:
            kind = interface(settings.message_type, "msg")
        except ValueError as error:
            raise ConfigError(str(error), *where, "type") from None
        try:
            _check_field(settings, field_at(kind(), settings.path))
        except ValueError as error:
            raise ConfigError(str(error), *where, "field") from None
        self._settings, self._clock = settings, sensors.clock
        self._inbox = sensors.subscribe(kind, settings.topic, latched=True)
        self.topic = self._inbox.topic
        self._latest: tuple[int, Any] | None = None  # when it came, and the field's value

    def read(self) -> None:
        if message := self._inbox.newest():
            self._latest = self._clock.now(), field_at(message, self._settings.path)

    def forget_times(self) -> None:
        self._latest = self._latest and (self._clock.now(), self._latest[1])

    def is_sealed(self) -> bool:
        """Raises SensorError. A latched signal may be sent only when it changes, and holds while its node lives."""
        settings, latest = self._settings, self._latest
        if (problem := self._inbox.problem()) or not latest:
            raise SensorError(f"there is no vacuum signal: {problem or f'{self.topic} is silent'}")
        came_at, value = latest
        if not self._inbox.is_latched and (fault := self._clock.fault(came_at)):
            raise SensorError(f"the vacuum signal on {self.topic} {fault}")
        if settings.pin is not None:
            value = next((entry.state for entry in value if entry.pin == settings.pin), None)
            if value is None:
                raise SensorError(f"{self.topic} has no pin {settings.pin} in '{settings.path}'")
        if not math.isfinite(value):
            raise SensorError(f"the vacuum signal on {self.topic} is {value}")
        if settings.below is not None:
            return bool(value < settings.below)
        return bool(value if settings.above is None else value > settings.above)


def _check_field(settings: VacuumSignalConfig, empty: Any) -> None:
    if settings.pin is not None:
        if not isinstance(empty, list):
            raise ValueError(f"with `pin`, '{settings.path}' must be a list of pins and their states")
    elif not isinstance(empty, int | float):
        raise ValueError(f"'{settings.path}' is neither true or false nor a number")
    elif isinstance(empty, float) and settings.above is None and settings.below is None:
        raise ValueError(f"'{settings.path}' is a number, so give `below` or `above`")
