"""Where on a room's floor a thing can be set down."""

from __future__ import annotations

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.motion import workplaces
from planbridge_bridge.motion.base_placement import spots_over
from planbridge_bridge.motion.placement_spots import Payload
from planbridge_bridge.perception.floor import Floor, distance_to
from planbridge_bridge.perception.relations import NEXT_TO_FURNITURE
from planbridge_bridge.world import WorldState
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Array, Point

HAND_ROOM = 0.12  # round a spot
BESIDE = 0.2  # from a piece of furniture to the middle of a thing next to it
LOW = 0.4  # a door that hangs higher passes over things
GRID_STEP = 0.1
AROUND = 1.5  # how far from the robot to look, on a floor that no room bounds


class FloorSpots:
    """All of a room's free floor, or the strip of it `beside` a piece of furniture."""

    def __init__(self, world: WorldState, config: Config, room: str, beside: Furniture | None = None) -> None:
        self._world, self._rooms, self._room, self._beside = world, world.rooms, room, beside
        self._floor = Floor(world, config.base.radius if config.base else 0.0)
        # What stands in the way of a door or a drawer would be knocked over.
        handled = [piece for piece in world.furniture.values() if piece.handled]
        swept = (box for piece in handled for opening in np.linspace(0, 1, 7) for box in piece.moving_solids(opening))
        self._swept = [box for box in swept if box.bottom < LOW]

    def workplace(self, reach: tuple[float, float]) -> workplaces.Workplace:
        """For the usable spots that are nearest to where the robot faces."""
        spots = self._candidates()
        spots = spots[self._are_usable(spots, HAND_ROOM + 0.03)]
        ahead = self._world.base.apply((sum(reach) / 2, 0, 0))[:2]
        return workplaces.for_floor(spots[np.argsort(np.linalg.norm(spots - ahead, axis=1))], reach)

    def cost(self, spots: Array, load: Payload, handiest: Point) -> Array:
        """Least in the middle of the arm's reach, and infinite for a spot that will not do."""
        cost = np.linalg.norm(spots - self._world.base.apply(handiest)[:2], axis=1)
        if self._beside:
            gap = distance_to([self._beside.box], spots)
            near_enough = gap - min(load.size[:2]) / 2 < 0.8 * NEXT_TO_FURNITURE
            cost = np.where(near_enough, 0.3 * cost + np.abs(gap - BESIDE), np.inf)
        return np.where(self._are_usable(spots, max(HAND_ROOM, max(load.size[:2]) / 2)), cost, np.inf)

    def _candidates(self) -> Array:
        if self._beside:
            corners = self._beside.box.grown(BESIDE).footprint()
            sides = zip(corners, np.roll(corners, 1, axis=0), strict=True)
            return np.vstack([np.linspace(a, b, 3 + int(np.linalg.norm(b - a) / GRID_STEP))[1:-1] for a, b in sides])
        if room := self._rooms.get(self._room):
            return spots_over(room)
        steps = np.arange(-AROUND, AROUND, GRID_STEP)
        return np.asarray(np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) + self._world.base.position[:2])

    def _are_usable(self, spots: Array, room: float) -> workplaces.Mask:
        usable = np.minimum(self._floor.room_for_a_thing(spots), distance_to(self._swept, spots)) >= room
        usable[usable] = [self._is_in_the_room(spot) for spot in spots[usable]]
        return np.asarray(usable)

    def _is_in_the_room(self, spot: Array) -> bool:
        first = next((name for name, room in self._rooms.items() if room.contains(spot)), None)
        return first == (self._room if self._room in self._rooms else None)
