"""A town, described to the bridge as anybody would describe a home: by rooms, places, furniture and skills."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any

from planbridge.errors import CommandError
from planbridge_sim.town.env import TownEnv
from planbridge_sim.town.life.directory import Directory

# Robots and residents walk over the tiles of a game object, so its box only marks the spot.
THING_SIZE = (0.3, 0.3, 0.8)


@cache
def directory_of(folder: Path) -> Directory:
    """The rooms, places and things of the town in that folder. Raises CommandError if it cannot be read."""
    try:
        return Directory(TownEnv(folder))
    except (ValueError, OSError) as error:
        raise CommandError(str(error)) from None


def write_config(folder: Path, namespace: str, butler: bool, scratch: Path) -> Path:
    """Writes the bridge's file for one robot of the town into `scratch`, and returns its path."""
    path = scratch / f"{namespace or 'robot'}.yaml"
    config = _config(directory_of(folder), namespace or "robot")
    path.write_text(json.dumps(config | ({"home": {}, "planner": {"model_id": "butler"}} if butler else {})))
    return path


def _config(directory: Directory, robot_id: str) -> dict[str, Any]:
    middle_of = directory.streets.middle_of
    places = dict(directory.entrances)
    # A scene tells of a room only by what is in it.
    furnished = {thing.room for thing in directory.things.values()}
    places |= {f"{name}.middle": arena.middle for name, arena in directory.arenas.items() if name not in furnished}
    furniture: dict[str, Any] = {}
    for name, thing in directory.things.items():
        furniture[name] = {"at": middle_of(thing.tile), "size": THING_SIZE}
        if thing.is_device:
            furniture[name]["switch"] = {"at": (0, 0, THING_SIZE[2]), "side": "top", "state_topic": thing.state_topic}
    return {
        "version": 1,
        "robot": {"id": f"town-{robot_id}"},
        "base": {"radius": 0.22, "timeout_sec": 1800},
        "perception": {"tf": "tf", "tf_static": "tf_static", "rate_hz": 2},
        "rooms": {name: {"corners": directory.outline(arena)} for name, arena in directory.arenas.items()},
        "places": {name: {"at": middle_of(tile)} for name, tile in places.items()},
        "furniture": furniture,
        "skills": {"custom": {"toggle_on": _switching(True), "toggle_off": _switching(False)}},
    }


def _switching(on: bool) -> dict[str, Any]:
    return {
        "description": f"Switch {'on' if on else 'off'} a device within reach",
        "parameters": {"object": {"type": "thing", "description": "The device"}},
        "service": "switch_device",
        "type": "rcl_interfaces/srv/SetParametersAtomically",
        "message": {"parameters": [{"name": "${object}", "value": {"type": 1, "bool_value": on}}]},
        "success": {"result.reason": ""},
        "conditions": "(visited ?object)",
        "effects": "(toggled_on ?object)" if on else "(not (toggled_on ?object))",
    }
