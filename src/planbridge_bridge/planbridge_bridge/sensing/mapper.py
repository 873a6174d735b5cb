"""Measures the furniture whenever the robot stands and looks, and keeps the floor plan in step."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.furnishing import Furnishing
from planbridge_bridge.mapping.masking import without_boxes
from planbridge_bridge.perception.furniture_kinds import is_fixture
from planbridge_bridge.perception.look import Look, Sighting
from planbridge_bridge.perception.pixel_boxes import Corners
from planbridge_bridge.perception.view import View, is_same_pose
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import WorldState
from planbridge_scene.scene import SUPPORTS

SAME_VIEW = 0.03
ROUND_A_PERSON = 0.15
UNEXPLAINED_BEYOND = 0.3
_CORNERS = np.stack(np.meshgrid(*[(-0.5, 0.5)] * 3), axis=-1).reshape(-1, 3)

log = logging.getLogger(__name__)


class Mapper:
    """Fuses depth into the furniture map while the bridge runs.

    For a robot with depth. `on_error` is told, once, of each piece that is not as its file says.
    """

    def __init__(self, senses: Senses, on_error: Callable[[str], None]) -> None:
        self.furnishing = Furnishing()
        self.lock = threading.Lock()  # guards the furnishing: a cancelled skill leaves its thread running
        self.errors: dict[str, str] = {}
        self.views: list[View] = []  # of the last measurement
        self.on_renamed: Callable[[Mapping[str, str]], None] | None = None  # only a survey renames what it has found
        self._senses, self._on_error = senses, on_error

    async def measure(self, since: int, world: WorldState) -> WorldState:
        """By frames that were taken after that time. Raises SensorError."""
        if not (frames := await self._senses.depth_frames(since)):
            return world
        self.views = [frame.view for frame in frames]
        errors = await asyncio.to_thread(self._work_off, frames, world)
        for name in sorted(errors.keys() - self.errors.keys()):
            log.warning("%s %s", name, errors[name])
            self._on_error(f"{name} {errors[name]}.")
        self.errors = errors
        return self._senses.world()

    def _work_off(self, frames: Sequence[DepthFrame], world: WorldState) -> dict[str, str]:
        with self.lock:
            furnishing, plan, looks = self.furnishing, self._senses.floor_plan, self._senses.recent_looks()
            people = [thing.box.grown(ROUND_A_PERSON) for thing in world.things.values() if thing.is_living]
            for frame in frames:
                furnishing.map.add(without_boxes(frame, people))
                for look in looks:
                    if isinstance(look.covers, View) and is_same_pose(look.covers.pose, frame.view.pose, SAME_VIEW):
                        furnishing.map.add_names(look.covers, list(_named_in(look, look.covers)))
            furnishing.begin_from(plan.furniture)
            furnishing.correct([frame.view for frame in frames], world.floor_map)
            renamed: dict[str, str] = {}
            if self.on_renamed or furnishing.missing or furnishing.seen or _lacks_a_piece(world, looks):
                taken = {*plan.rooms, *plan.places}
                renamed = furnishing.discover(world.floor_map, taken, may_rename=bool(self.on_renamed))
            # The owner's edit of this very moment wins, and the next measurement starts from it.
            if furnishing.furniture != plan.furniture and self._senses.floor_plan is plan:
                self._senses.set_floor_plan(replace(plan, furniture=dict(furnishing.furniture)), renamed)
            if self.on_renamed:
                self.on_renamed(renamed)
            return furnishing.errors()


def _named_in(look: Look, view: View) -> Iterator[tuple[str, float, Corners]]:
    for sighting in look.sightings:
        if corners := sighting.corners or _projected(sighting, view):
            yield sighting.category, sighting.score, corners


def _projected(sighting: Sighting, view: View) -> Corners | None:
    local = view.pose.inverse().apply(sighting.box.pose.apply(_CORNERS * sighting.box.size))
    if (local[:, 2] <= 0).any():
        return None
    pixels = np.clip(local[:, :2] / local[:, 2:] * view.lens.focal + view.lens.centre, 0, view.lens.size)
    (left, top), (right, bottom) = pixels.min(axis=0).tolist(), pixels.max(axis=0).tolist()
    return left, top, right, bottom


def _lacks_a_piece(world: WorldState, looks: Sequence[Look]) -> bool:
    """Whether a thing in view rests on nothing that is known, or a detector names furniture where none is."""
    borne = {fact[1] for fact in world.scene.facts if fact[0] in SUPPORTS}
    borne |= {fact[2] for fact in world.scene.facts if fact[0] == "has"} | {
        it.held or "" for it in world.hands.values()
    }
    named = [sighting.box for look in looks for sighting in look.sightings if is_fixture(sighting.category)]
    return any(it.in_view and not it.is_living and name not in borne for name, it in world.things.items()) or any(
        all(piece.box.floor_gap(box) > UNEXPLAINED_BEYOND for piece in world.furniture.values()) for box in named
    )
