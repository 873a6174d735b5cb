"""Wishes about devices, and the rule for wishes that conflict."""

from __future__ import annotations

from dataclasses import replace

from planbridge_butler.documents.room import Device
from planbridge_butler.reading.wishes import Wish
from planbridge_butler.rules import comfort
from planbridge_butler.state import PersonState
from planbridge_butler.turn import ButlerTurn

_USUAL_DEGREES = 23


def grant(turn: ButlerTurn, wishes: list[tuple[PersonState, Wish]]) -> None:
    """Of opposite wishes, family goes before guests, and then the elder before the younger."""
    decided: dict[Device, tuple[PersonState, bool]] = {}
    for person, wish in wishes:
        if (degrees := _degrees(turn, wish)) is not None:
            least, most = turn.home.table.temperatures
            person.temperature_asked = int(min(max(degrees, least), most) + 0.5)
    for person, wish in sorted(wishes, key=lambda it: (it[0].standing != "family", -_age(turn, it[0]))):
        rivals = [decided[it][0] for it in wish.devices if it in decided and decided[it][1] != wish.on]
        if rivals := [rival for rival in rivals if rival is not person]:
            turn.say(person, "overruled", other=rivals[0].name or turn.phrase("somebody"))
        elif not (wish.devices and turn.home.table.control_of(wish.kind)):
            turn.say(person, "no_such_device")
        else:
            decided |= dict.fromkeys(wish.devices, (person, wish.on))
            _grant(turn, person, wish)


def _grant(turn: ButlerTurn, person: PersonState, wish: Wish) -> None:
    degrees, (least, most) = None, turn.home.table.temperatures
    key, is_setting = "done", wish.degrees is not None or bool(wish.warmer_by)
    if wish.kind == "air_conditioner" and wish.on:
        others = [it for it in turn.at_home if it.temperature_asked is not None and it is not person]
        agreed = comfort.agreed_degrees(turn)
        degrees = person.temperature_asked if is_setting and not others else agreed
        if is_setting and degrees is not None and int(degrees + 0.5) != person.temperature_asked:
            is_overruled = person.standing != "family" and any(other.standing == "family" for other in others)
            key = "overruled" if is_overruled else "compromise"
        elif wish.degrees is not None and not least <= wish.degrees <= most:
            key = "temperature_limits"
        if wish.warmer_by and not wish.devices[0].is_on:
            wish = replace(wish, mode="hot" if wish.warmer_by > 0 else "cold")
    for device in wish.devices:
        if device.fields.get("assumed_state"):  # somebody may have switched it by hand
            device.doubt()
    place = len(turn.decision.tasks)
    changed = turn.switch(wish.devices, wish.on, degrees, wish.mode)
    switched, turn.decision.tasks[place:] = turn.decision.tasks[place:], []
    other = next((it.name for it in turn.at_home if it.standing == "family" and it.temperature_asked), "")
    numbers = {"degrees": int((degrees or 0) + 0.5), "least": f"{least:g}", "most": f"{most:g}"}
    turn.say(person, key if changed or key != "done" else "already_so", other=other, **numbers)
    turn.decision.tasks += switched


def _degrees(turn: ButlerTurn, wish: Wish) -> float | None:
    if not wish.warmer_by:
        return wish.degrees
    running = [device.temperature for device in wish.devices if device.is_on and device.temperature is not None]
    if running:
        return running[0] + wish.warmer_by
    room, liked = turn.home.room.temperature, comfort.agreed_degrees(turn) or _USUAL_DEGREES
    return liked if room is None else (max if wish.warmer_by > 0 else min)(liked, room + wish.warmer_by)


def _age(turn: ButlerTurn, person: PersonState) -> int:
    record = turn.record_of(person)
    return (record.age if record else None) or person.age or 0
