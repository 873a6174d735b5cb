"""The result of one of the doctor's checks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from planbridge_bridge.bring_up.graph import Offer, named
from planbridge_scene.yaml_file import suggest


@dataclass(frozen=True)
class Finding:
    """One line of the doctor's report. `subject` is a key of the robot's file, where there is one."""

    state: Literal["ok", "warning", "fault"]
    subject: str
    found: str
    fix: str = ""


def is_not_offered(key: str, name: str, types: tuple[str, ...], offers: dict[str, Offer], start: str) -> Finding | None:
    """The fault of a topic, service or action that is absent or of another type. `start` says what offers it."""
    alike = named(offers, *types)
    instead = f"set {key} to its name; {suggest(name, alike)}" if alike else ""
    if name not in offers:
        return Finding("fault", key, f"nothing offers {name}", instead or f"start {start}")
    if offers[name].type not in types:
        found = f"{name} is a {offers[name].type}, not a {' or a '.join(types)}"
        return Finding("fault", key, found, instead or "set the matching `type`, or name another one")
    return None
