"""`static_environment.json`: the room and its devices. Changes keep the document's own spelling."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from planbridge_butler.documents.loose import (
    DocumentError,
    Json,
    an_object,
    get,
    key_of,
    number_of,
    plain,
    put,
    text_of,
)
from planbridge_butler.reading.words import Text, words_for

KINDS = ("air_conditioner", "television", "lamp", "window", "curtain")
MAX_DEVICES = 500
MAX_ENTRIES = 5000  # a long text counts as several
DARK_BELOW_LUX = 50
_SURROUNDINGS = ("indoorEnvironment", "environment")
_FURNITURE = ("furniture", "devices")
_SET_TEMPERATURE = ("set_temperature", "temperature")


def kind_of(name: str) -> str:
    """One of KINDS, or else the name's own words."""
    words = Text(name.replace("_", " "))
    return next((kind for kind in KINDS if words.has(f"device.{kind}")), words.text.lower().removesuffix("s"))


def switch_of(value: Any) -> bool | None:
    """True for a word that means on, False for one that means off, and else None."""
    word = plain(text_of(value))
    return True if word in words_for("state.on") else False if word in words_for("state.off") else None


def mode_of(value: Any) -> str | None:
    """ "cold" or "hot" for an air conditioner's mode in free text, or None."""
    words = Text(text_of(value))
    return next((mode for mode in ("cold", "hot") if words.has(f"mode.{mode}")), None)


@dataclass(frozen=True, eq=False)
class Device:
    """One device of the room. It reads and writes the document's own fields."""

    kind: str
    name: str
    fields: Json

    @property
    def is_on(self) -> bool | None:
        return switch_of(get(self.fields, "state", "status"))

    @property
    def temperature(self) -> float | None:
        return number_of(get(self.fields, *_SET_TEMPERATURE))

    @property
    def mode(self) -> str | None:
        return mode_of(get(self.fields, "mode"))

    def set(self, on: bool, temperature: float | None = None, mode: str | None = None) -> None:
        states = ("closed", "open") if self.kind in ("window", "curtain") else ("off", "on")
        put(self.fields, states[on], "state", "status")
        if on and temperature is not None:
            put(self.fields, temperature, *_SET_TEMPERATURE)
        if on and mode and mode != self.mode:
            put(self.fields, mode, "mode")

    def doubt(self) -> None:
        put(self.fields, "unknown", "state", "status")


class RoomDocument:
    """The room's surroundings and furniture. Raises DocumentError if they are misshapen or too many."""

    def __init__(self, document: Json) -> None:
        self.document = document
        self.surroundings = an_object(get(document, *_SURROUNDINGS), "indoorEnvironment")
        self.furniture = an_object(get(document, *_FURNITURE), "furniture")
        if _entries_in(self.surroundings) + _entries_in(self.furniture) > MAX_ENTRIES:
            raise DocumentError(f"indoorEnvironment and furniture have more than the limit of {MAX_ENTRIES:,} entries")
        self._devices = self._find_devices()

    def devices(self, *kinds: str) -> list[Device]:
        return [device for device in self._devices if not kinds or device.kind in kinds]

    @property
    def temperature(self) -> float | None:
        given = get(self.surroundings, "temperature", "temp")
        degrees = number_of(given)
        return (degrees - 32) / 1.8 if degrees is not None and "f" in str(given).lower() else degrees

    @property
    def is_dark(self) -> bool:
        light = get(self.surroundings, "illuminance", "illumination", "brightness", "light")
        lux = number_of(light)
        return Text(text_of(light)).affirms("feel.dark") if lux is None else lux < DARK_BELOW_LUX

    def updated(self, news: RoomDocument) -> RoomDocument:
        """What the news leaves out stays as it was."""
        document = dict(self.document)
        put(document, _merged(self.surroundings, news.surroundings), *_SURROUNDINGS)
        put(document, _merged(self.furniture, news.furniture, by_kind=True), *_FURNITURE)
        return RoomDocument(document)

    def _find_devices(self) -> list[Device]:
        devices = []
        for group in self.furniture:
            members = self.furniture[group]
            if isinstance(members, list):
                named = [member for member in members if isinstance(member, dict)]
                found = [(text_of(get(member, "name")) or group, member) for member in named]
            elif _is_one_device(members):
                found = [(group, _fields(self.furniture, group))]
            else:
                found = [(name, _fields(members, name)) for name in members]
            devices += [Device(kind_of(group), name, fields) for name, fields in found]
        if len(devices) > MAX_DEVICES:
            raise DocumentError(f"furniture has more than the limit of {MAX_DEVICES} devices")
        return devices


def _entries_in(value: Any) -> int:
    items = [*value, *value.values()] if isinstance(value, dict) else value
    return len(value) + sum(map(_entries_in, items)) if isinstance(items, list) else len(str(value)) // 100


def _is_one_device(value: Any) -> bool:
    return not isinstance(value, dict) or not value or bool(key_of(value, "state", "status", "mode", *_SET_TEMPERATURE))


def _fields(holder: Json, name: str) -> Json:
    if not isinstance(holder[name], dict):
        holder[name] = {"state": holder[name]}
    fields: Json = holder[name]
    return fields


def _merged(old: Json, new: Json, *, by_kind: bool = False) -> Json:
    merged, keys, named = dict(old), {plain(key): key for key in reversed(old)}, set(map(plain, new))
    unnamed: dict[str, list[str]] = {}
    for other in old if by_kind else ():
        unnamed.setdefault(kind_of(other), []).extend([] if plain(other) in named else [other])
    for name, value in new.items():
        key = keys.get(plain(name))
        if key is None and by_kind:
            alike = unnamed.get(kind_of(name), [])
            key = alike[0] if len(alike) == 1 and _is_one_device(old[alike[0]]) == _is_one_device(value) else None
        before = merged.get(key or name)
        keys.setdefault(plain(name), key or name)
        merged[key or name] = _merged(before, value) if isinstance(before, dict) and isinstance(value, dict) else value
    return merged
