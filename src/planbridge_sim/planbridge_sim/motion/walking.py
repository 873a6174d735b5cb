"""People on foot: they go to a spot, or walk behind the robot."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from planbridge_scene.geometry import Box
from planbridge_sim.motion.roadmap import Roadmap, Spot
from planbridge_sim.physics.body import Body

SPEED = 0.4
RADIUS = 0.27
BEHIND = 1.0  # how far from the robot's centre a follower stays
MET_WITHIN, MET_AFTER_SEC = 1.6, 2.0  # the robot has stood this near for this long
LOOK_AGAIN_SEC = 1.0
STRIDE = 0.3  # after each, navigation plans round the person anew


@dataclass
class Walk:
    """Without a spot `to` go to, it is behind the robot, until both stand in the room `as_far_as`."""

    to: Spot | None = None
    speed: float = SPEED
    as_far_as: str | None = None
    way: list[Spot] = field(default_factory=list)
    planned_at: float = -math.inf
    stride: float = 0.0


class Walkers:
    """Moves the home's people. They keep clear of walls, furniture, each other and the robot."""

    def __init__(self, body: Body) -> None:
        self._body = body
        self._robot_radius = body.robot.file.base.radius if body.robot.file.base else 0.3
        self.reset()

    def reset(self) -> None:
        self.walks: dict[str, Walk] = {}
        people = self._body.home.world.people
        self._awaiting_robot = {name: 0.0 for name, person in people.items() if person.leads_to or person.follows_to}

    def set_walk(self, name: str, walk: Walk | None) -> None:
        """In place of whatever the person was doing, or meant to do."""
        self._awaiting_robot.pop(name, None)
        self.walks.pop(name, None)
        if walk:
            self.walks[name] = walk

    def advance(self, seconds: float) -> None:
        for name, walk in list(self.walks.items()):
            if self._is_over(name, walk):
                del self.walks[name]
                self._body.home.rearrangements += 1
            elif walk.to or self._to_robot(self._body.home.people[name].at) > BEHIND:
                self._step(name, walk, seconds)
        for name in list(self._awaiting_robot):  # last, since this step may be too long for a stride
            self._await_robot(name, seconds)

    def _await_robot(self, name: str, seconds: float) -> None:
        person = self._body.home.people[name]
        is_near = self._to_robot(person.at) < MET_WITHIN and not any(self._body.base_velocity)
        self._awaiting_robot[name] = self._awaiting_robot[name] + seconds if is_near else 0.0
        if self._awaiting_robot[name] >= MET_AFTER_SEC:
            self.set_walk(name, Walk(person.leads_to, as_far_as=person.follows_to))

    def _is_over(self, name: str, walk: Walk) -> bool:
        home = self._body.home
        here = home.people[name].at
        if walk.to:
            return math.dist(here, walk.to) < 1e-6
        has_caught_up = self._to_robot(here) <= BEHIND and not any(self._body.base_velocity)
        return bool(walk.as_far_as and has_caught_up and home.world.rooms[walk.as_far_as].contains(here))

    def _step(self, name: str, walk: Walk, seconds: float) -> None:
        body, person = self._body, self._body.home.people[name]
        if body.time - walk.planned_at > LOOK_AGAIN_SEC:
            walk.way, walk.planned_at = self._way(name, walk), body.time
        here, facing_deg, left = person.at, person.facing_deg, walk.speed * seconds
        while walk.way and left > 0:
            x, y = walk.way[0][0] - here[0], walk.way[0][1] - here[1]
            share = min(left / max(math.hypot(x, y), 1e-9), 1.0)
            there = (here[0] + share * x, here[1] + share * y) if share < 1 else walk.way[0]
            if self._to_robot(there) < min(self._to_robot(here), self._robot_radius + RADIUS):
                break
            left, here, facing_deg = left - math.hypot(x, y), there, math.degrees(math.atan2(y, x))
            walk.way = walk.way[share == 1 :]
        if here != person.at:
            changes = {"at": here, "facing_deg": facing_deg, "posture": "standing", "gesture": None}
            walk.stride += math.dist(here, person.at)
            body.home.set_person(name, person.model_copy(update=changes), rearranges=walk.stride > STRIDE)
            walk.stride %= STRIDE

    def _way(self, name: str, walk: Walk) -> list[Spot]:
        home, (x, y, _) = self._body.home, self._body.base.position.tolist()
        obstacles = [box for owner, box in home.obstacles() if owner != name]
        if walk.to:
            obstacles.append(Box((x, y, 0.5), (2 * self._robot_radius, 2 * self._robot_radius, 1)))
        # A follower may aim for a robot that stands nearer to the furniture than they would.
        radius = RADIUS if walk.to else min(RADIUS, self._robot_radius)
        return Roadmap(obstacles, radius).way(home.people[name].at, walk.to or (x, y)) or []

    def _to_robot(self, spot: Spot) -> float:
        return math.dist(spot, self._body.base.position[:2])
