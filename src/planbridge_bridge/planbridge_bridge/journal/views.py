"""The robot's world as the console draws it: from above, in metres, on the map."""

from __future__ import annotations

import base64
from functools import lru_cache

import cv2
import numpy as np

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.floor import OCCUPIED
from planbridge_bridge.perception.labels import COLOURS
from planbridge_bridge.store.home_edits import MODELS
from planbridge_bridge.store.home_sources import HomeSources
from planbridge_bridge.world import FloorMap, WorldState
from planbridge_protocol.messages import Json
from planbridge_scene.geometry import Box, Pose


def home_view(config: Config, plan: FloorPlan) -> Json:
    """The fixed layer: the robot's name and radius, and the rooms, zones, places and furniture."""
    return {
        "name": config.robot.name or config.robot.id,
        "radius": config.base.radius if config.base else 0.12,
        "rooms": {name: room.polygon for name, room in plan.rooms.items()},
        "zones": {name: zone.polygon for name, zone in plan.zones.items()},
        "places": {name: place.at for name, place in plan.places.items()},
        "furniture": {name: _outline(piece.box) for name, piece in plan.furniture.items()},
    }


def editing_view(plan: FloorPlan, sources: HomeSources) -> Json:
    """The entries as their files would have them."""
    return {
        "entries": {
            section: {name: entry.model_dump(mode="json") for name, entry in getattr(plan, section).items()}
            for section in MODELS
        },
        "locked": list(sources.robot.zones),
        "pictures": sources.pictures,
    }


def things_view(world: WorldState) -> Json:
    """The changing layer: things from the lowest up, doors and drawers, and what is switched on."""
    held = {hand.held for hand in world.hands.values()}
    colours, things = {fact[1]: fact[0] for fact in world.scene.facts if fact[0] in COLOURS}, {}
    for name, thing in sorted(world.things.items(), key=lambda named: named[1].box.bottom):
        state = "person" if thing.is_person else "held" if name in held else "seen" if thing.in_view else "remembered"
        things[name] = {"box": _outline(thing.box), "state": state, "colour": colours.get(name)}
    doors = (world.furniture[name].moving_solids(opening) for name, opening in world.openings.items())
    return {
        "things": things,
        "doors": [_outline(box) for boxes in doors for box in boxes],
        "on": sorted(fact[1] for fact in world.scene.facts if fact[0] == "toggled_on"),
    }


def body_view(world: WorldState) -> Json:
    """The poses of the base and the hands on the floor plan."""
    return {"pose": _flat(world.base), "hands": [_flat(hand.pose) for hand in world.hands.values()]}


@lru_cache(maxsize=1)
def map_view(floor_map: FloorMap) -> Json:
    """A picture that is opaque where the map is occupied, and faint where it is unknown."""
    cells = floor_map.cells
    pixels = np.full((*cells.shape, 4), 128, dtype=np.uint8)
    pixels[..., 3] = np.select([cells >= OCCUPIED, cells < 0], [255, 40], 0)
    png = base64.b64encode(cv2.imencode(".png", pixels)[1].tobytes()).decode()
    size = [cells.shape[1] * floor_map.resolution, cells.shape[0] * floor_map.resolution]
    return {"origin": _flat(floor_map.origin), "size": size, "png": png}


def _flat(pose: Pose) -> list[float]:
    return [round(float(value), 2) for value in (*pose.position[:2], pose.yaw)]


def _outline(box: Box) -> list[float]:
    """x, y, yaw, length and width."""
    return [*_flat(box.pose), *(round(float(side), 2) for side in box.size[:2])]
