"""Whether what a device reports means on, off, or neither. Only what is known to mean one of them does."""

from __future__ import annotations

import math
from typing import Any

from pydantic_core import from_json

from planbridge_bridge.config.home import DeviceConfig, StateReading

NO_NEWS = object()
MOVING_KINDS = ("window", "curtain")

_SWITCHED = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
# These say what they mean, however the sensor is wired. The modes are those of Home Assistant.
_PLAIN = {
    **dict.fromkeys(("open", "opened", "heat", "cool", "heat_cool", "auto", "dry", "fan_only"), True),
    **dict.fromkeys(("playing", "paused"), True),
    **dict.fromkeys(("close", "closed", "shut", "standby"), False),
}


def value_in(payload: str, field: str | None) -> Any:
    """None if it cannot be read, and NO_NEWS for an object without the field, such as a report of the battery alone."""
    value = _decoded(payload)
    for key in field.split(".") if field else ():
        if not isinstance(value, dict):
            return None
        if key not in value:
            return NO_NEWS
        value = value[key]
    return value


def state_of(value: Any, device: DeviceConfig, reading: StateReading) -> bool | None:
    """None for an error, a state in transit such as `closing`, and any word that is not known."""
    value = _decoded(value) if isinstance(value, str) else value
    if isinstance(value, dict):
        value = value.get("state")
    word = _word(value)
    for state, own in ((True, reading.on), (False, reading.off)):
        if word in map(_word, own):
            return state
    if word in map(_word, device.modes.values()):
        usual: bool | None = True
    elif (usual := _PLAIN.get(word)) is None and (usual := _switched(word, device, reading)) is not None:
        usual ^= reading.is_inverted
    # Whoever lists the values for a state means those alone.
    return None if (reading.on if usual else reading.off) else usual


def _switched(word: str, device: DeviceConfig, reading: StateReading) -> bool | None:
    try:
        number = float(word)
    except ValueError:
        return _SWITCHED.get(word)
    if not 0 <= number < math.inf:
        return None
    if "position" in (reading.field or reading.mqtt or reading.topic or "").lower():
        return {0.0: False, 100.0: True}.get(number)
    if device.kind.lower() in MOVING_KINDS:
        return {0.0: False, 1.0: True, 100.0: True}.get(number)
    return number > 0


def _decoded(text: str) -> Any:
    text = text.lstrip("\ufeff")
    try:
        return from_json(text)
    except ValueError:
        return text


def _word(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip().strip("\"'").strip().lower()
