"""What somebody wants of the devices."""

from __future__ import annotations

from dataclasses import dataclass

from planbridge_butler.documents.room import KINDS, Device, RoomDocument, mode_of
from planbridge_butler.reading.temperatures import degrees_in
from planbridge_butler.reading.words import Text

STEP_DEGREES = 2
_FEELINGS = {"dark": ("lamp", True), "bright": ("curtain", False), "stuffy": ("window", True)}


@dataclass(frozen=True)
class Wish:
    """`devices` is empty if the house has none of that kind. `warmer_by` is for "I am cold"."""

    kind: str
    devices: tuple[Device, ...]
    on: bool
    degrees: float | None = None
    warmer_by: float = 0
    mode: str | None = None


def read_wishes(text: Text, room: RoomDocument) -> list[Wish]:
    """A verb reaches over "and": "turn off the TV and the lights", "TV and lights off"."""
    wishes: list[Wish] = []
    felt: list[Wish] = []
    waiting: dict[str, tuple[Device, ...]] = {}
    last_named: dict[str, tuple[Device, ...]] = {}
    verb: bool | None = None
    for clause in text.clauses():
        named = _named(clause, room)
        if clause.has("switch.on", "switch.off") and clause.has("it"):
            named = named or last_named
        last_named = named or last_named
        if clause.has("report", "supposing", "past") or _is_denied(clause):
            verb, waiting = None, {}
        elif (climate := _climate(clause, room, named)) is not None:
            wishes.append(climate)
        elif (said := _verb(clause)) is not None or (named and verb is not None and _is_only_a_name(clause)):
            verb = verb if said is None else said
            wishes += [Wish(kind, devices, bool(verb)) for kind, devices in (waiting | named).items()]
            waiting = {}
        elif clause.affirms("television_wish"):
            wishes.append(Wish("television", tuple(room.devices("television")), True))
        elif feeling := _feeling(clause, room):
            felt.append(feeling)
        elif _is_only_a_name(clause):
            waiting |= named
    return wishes or felt


def _named(clause: Text, room: RoomDocument) -> dict[str, tuple[Device, ...]]:
    kinds = [kind for kind in KINDS if clause.has(f"device.{kind}")]
    kinds += [device.kind for device in room.devices() if clause.mentions(device.kind) or clause.mentions(device.name)]
    if clause.has("everything") and _verb(clause) is False:
        kinds += [kind for kind in ("air_conditioner", "television", "lamp") if room.devices(kind)]
    return {kind: _meant(clause, room.devices(kind)) for kind in kinds}


def _meant(clause: Text, devices: list[Device]) -> tuple[Device, ...]:
    """Those that are named, wholly or by a word of their own, or else all."""
    by_name = [device for device in devices if clause.mentions(device.name) and Text(device.name).without("device")]
    own_words = {device: Text(device.name.replace("_", " ")).without("device").text.split() for device in devices}
    hits = {device: sum(bool(clause.mentions(word)) for word in words) for device, words in own_words.items()}
    by_word = [device for device, count in hits.items() if count and count == max(hits.values())]
    return tuple(by_name or by_word or devices)


def _verb(clause: Text) -> bool | None:
    on, off = clause.find("switch.on"), clause.find("switch.off")
    if on and off:
        return on.end() < off.end() or (on.end() == off.end() and len(on[0]) < len(off[0]))
    return True if on else False if off else None


def _is_denied(clause: Text) -> bool:
    return any(clause.denies(meaning) for meaning in ("switch.on", "switch.off", "set"))


def _is_only_a_name(clause: Text) -> bool:
    return len(clause.without("device", "courtesy").text.split()) <= 3 and not clause.has("question", "i")


def _climate(clause: Text, room: RoomDocument, named: dict[str, tuple[Device, ...]]) -> Wish | None:
    if clause.has("not_the_room") or named.keys() - {"air_conditioner"} or _verb(clause) is False:
        return None
    devices = named.get("air_conditioner") or tuple(room.devices("air_conditioner"))
    mode = mode_of(clause.without("feel.cold", "feel.hot").text)
    is_order = clause.has("set", "switch.on", "wanting_now", "courtesy")
    if (degrees := degrees_in(clause, is_topic=clause.has("it"))) and is_order:
        return Wish("air_conditioner", devices, True, degrees[-1].value, mode=mode)
    if named and clause.has("feel.cold", "feel.hot"):
        return _feeling(clause, room)
    return Wish("air_conditioner", devices, True, mode=mode) if named and mode and is_order else None


def _feeling(clause: Text, room: RoomDocument) -> Wish | None:
    is_remark = clause.has("not_the_room", "somebody_else", "liking", "negation") or degrees_in(clause, is_topic=True)
    if is_remark and not clause.has("feel.dark"):
        return None
    for feeling, step in (("cold", STEP_DEGREES), ("hot", -STEP_DEGREES)):
        if clause.affirms(f"feel.{feeling}"):
            return Wish("air_conditioner", tuple(room.devices("air_conditioner")), True, warmer_by=step)
    for feeling, (kind, on) in _FEELINGS.items():
        if clause.affirms(f"feel.{feeling}") and not clause.has("not_the_room", "liking", "film"):
            return Wish(kind, tuple(room.devices(kind)), on)
    return None
