"""People who walk from one activity of their day to the next. Where each is, and doing what, is a tile event."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

from planbridge_sim.motion.roadmap import Spot
from planbridge_sim.town.assets import Tile
from planbridge_sim.town.env import TownEnv
from planbridge_sim.town.life.directory import Directory, GameObject

MAX_RESIDENTS = 25
WALKING_SPEED = 1.0
WALKING = "walking"


@dataclass(frozen=True)
class Activity:
    """One entry of a daily routine: when, what, and at which thing."""

    hour: float  # at which the resident sets out for it
    name: str
    thing: GameObject


class Resident:
    """A person who follows a daily routine, and starts where its last activity left them."""

    def __init__(self, name: str, routine: list[Activity], env: TownEnv, directory: Directory) -> None:
        self.name, self.routine, self._env, self._streets = name, routine, env, directory.streets
        self._aim = routine[-1]
        self.tile, self.yaw, self.activity = self._aim.thing.tile, 0.0, self._aim.name
        self.spot = self._streets.middle_of(self.tile)
        self._way: list[Tile] = []
        self._announce(self.tile, self.activity)

    def advance(self, seconds: float, hour: float) -> None:
        due = next((activity for activity in reversed(self.routine) if activity.hour <= hour), self.routine[-1])
        if due is not self._aim:
            self._aim, self._way = due, self._streets.path(self.tile, due.thing.tile) or []
        stride = WALKING_SPEED * seconds
        while self._way and stride > 0:
            stride = self._walk_towards(self._streets.middle_of(self._way[0]), stride)
        state = self._streets.tile_at(self.spot), WALKING if self._way else self._aim.name
        if state != (self.tile, self.activity):
            self._announce(*state)

    def _walk_towards(self, target: Spot, stride: float) -> float:
        """Returns what is left of the stride."""
        if distance := math.dist(self.spot, target):
            self.yaw = math.atan2(target[1] - self.spot[1], target[0] - self.spot[0])
        if distance > stride:
            self.spot = self.spot[0] + stride * math.cos(self.yaw), self.spot[1] + stride * math.sin(self.yaw)
            return 0.0
        self.spot = target
        self._way.pop(0)
        return stride - distance

    def _announce(self, tile: Tile, activity: str) -> None:
        self._env.remove_subject_events_from_tile(self.name, self.tile)
        self.tile, self.activity = tile, activity
        self._env.add_event_from_tile((self.name, "is", activity, self._aim.thing.address), tile)


def settle(env: TownEnv, directory: Directory, seed: int) -> list[Resident]:
    """One for each bed that can be walked to. They spend the day in the sectors in which nobody sleeps."""
    dice = random.Random(seed)
    things = [thing for thing in directory.things.values() if thing.tile in directory.connected]
    sector = {thing.name: env.access_tile(thing.tile)["sector"] for thing in things}
    beds = [thing for thing in things if thing.label.split()[-1] == "bed"]
    homes = {sector[bed.name] for bed in beds}
    public = [thing for thing in things if sector[thing.name] not in homes] or things
    eateries = {sector[thing.name] for thing in public if thing.label == "refrigerator"}
    seats = [thing for thing in public if sector[thing.name] in eateries] or public
    residents = []
    for number, bed in enumerate(beds[:MAX_RESIDENTS], 1):
        at_home, work = [thing for thing in things if sector[thing.name] == sector[bed.name]], dice.choice(public)
        day = [
            (7.0, "getting up", dice.choice(at_home)),
            (7.5, "working", work),
            (12.0, "eating", dice.choice(seats)),
            (13.5, "working", work),
            (17.0, "relaxing", dice.choice(public)),
            (20.0, "relaxing", dice.choice(at_home)),
            (22.5, "sleeping", bed),
        ]
        delay = dice.uniform(0, 0.5)
        routine = [Activity(hour + delay, name, thing) for hour, name, thing in day]
        residents.append(Resident(f"resident_{number}", routine, env, directory))
    return residents
