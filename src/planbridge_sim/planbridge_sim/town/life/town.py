"""The living town: its clock, its residents, and the state of its devices."""

from __future__ import annotations

import math
from pathlib import Path

from planbridge_scene.scene import Scene, category_in_name
from planbridge_scene.yaml_file import suggest
from planbridge_sim.motion.roadmap import Spot
from planbridge_sim.town.assets import Tile
from planbridge_sim.town.env import TownEnv
from planbridge_sim.town.life.directory import Directory, GameObject
from planbridge_sim.town.life.residents import settle
from planbridge_sim.town.requests import Event

FIRST_HOUR = 7.0
SECONDS_PER_HOUR = 120  # simulated seconds, so that a walk across the Ville takes about an hour
REACH = 1.5  # from a robot to the middle of a device's tile


class Town:
    """A town loaded from its assets, with residents whose routines are drawn from the seed."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.env = TownEnv(folder)
        self.directory = Directory(self.env)
        self.residents = settle(self.env, self.directory, seed)
        self.devices = {name: thing for name, thing in self.directory.things.items() if thing.is_device}
        self.time = 0.0
        self._rooms = {tile: name for name, arena in self.directory.arenas.items() for tile in arena.tiles}

    @property
    def hour(self) -> float:
        return (FIRST_HOUR + self.time / SECONDS_PER_HOUR) % 24

    def advance(self, seconds: float) -> None:
        self.time += seconds
        for resident in self.residents:
            resident.advance(seconds, self.hour)

    def room_at(self, tile: Tile) -> str | None:
        return self._rooms.get(tile)

    def is_on(self, device: GameObject) -> bool:
        return _running(device) in self.env.access_tile(device.tile)["events"]

    def switch(self, name: str, on: bool, by: Spot) -> None:
        """Raises ValueError unless this is a device, within reach and not behind a wall."""
        if not (device := self.devices.get(name)):
            raise ValueError(f"there is no device '{name[:60]}'; {suggest(name[:60], self.devices)}")
        streets = self.directory.streets
        if (distance := math.dist(by, streets.middle_of(device.tile))) > REACH:
            raise ValueError(f"{name} is {distance:.1f} m away, and the robot reaches {REACH:g} m")
        if not 0 < len(streets.path(streets.tile_at(by), device.tile) or ()) <= 3:
            raise ValueError(f"{name} is behind a wall")
        for tile in device.tiles:
            if on:
                self.env.remove_subject_events_from_tile(device.address, tile)
                self.env.add_event_from_tile(_running(device), tile)
            else:
                self.env.turn_event_from_tile_idle(_running(device), tile)

    def true_scene(self) -> Scene:
        scene = Scene()
        for name, thing in self.directory.things.items():
            scene.things[name] = category_in_name(name) or name
            if thing.room:
                scene.facts.add(("inroom", name, thing.room))
            if thing.is_device:
                (scene.facts if self.is_on(thing) else scene.denied).add(("toggled_on", name))
        for resident in self.residents:
            scene.things[resident.name] = "person.n.01"
            if room := self.room_at(resident.tile):
                scene.facts.add(("inroom", resident.name, room))
        return scene


def _running(device: GameObject) -> Event:
    return device.address, "is", "on", "switched on"
