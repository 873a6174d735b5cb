"""What a survey has found so far. It goes to the home file, and what is needed to go on to a state file."""

from __future__ import annotations

import base64
import contextlib
import logging
import time
from collections.abc import Mapping
from typing import Literal

import numpy as np
from pydantic import BaseModel

from planbridge_bridge.mapping.furniture_map import FurnitureMap
from planbridge_bridge.mapping.room_names import name_rooms
from planbridge_bridge.mapping.rooms import rooms_of
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.store.state_files import read_state, state_path, write_state
from planbridge_bridge.world import FloorMap
from planbridge_scene.furniture import Room

RESUME_WITHIN_SEC = 24 * 3600
PICTURE_SIZE, PICTURE_QUALITY = 320, 80
_TOP_CORNERS_AND_MIDDLE = np.array([[1, 1, 1], [1, -1, 1], [-1, 1, 1], [-1, -1, 1], [0, 0, 1], [0, 0, 0]]) / 2

log = logging.getLogger(__name__)


class UnfinishedSurvey(BaseModel):
    """A survey that was stopped. `of` tells the map within which the rest makes sense."""

    version: Literal[1] = 1
    of: str
    done: list[Room]
    furniture_map: str  # in Base64


class Findings:
    """The rooms and furniture that a survey has found, and their saving. Its methods block."""

    def __init__(self, robot: RobotInterface, floor_map: FloorMap | None) -> None:
        assert robot.mapper
        self._robot, self._mapper, self._files = robot, robot.mapper, robot.senses.home_files
        self._path, self._of = state_path(robot.clients.node, "survey"), _outline_of(floor_map)
        self.areas = rooms_of(floor_map) if floor_map else []
        self.done: list[Room] = []
        self._pictures: dict[str, tuple[float, bytes]] = {}  # the best of each piece, with how well it shows it
        with self._mapper.lock:
            furnishing = self._mapper.furnishing
            furnishing.begin_from(robot.senses.floor_plan.furniture)
            furnishing.found |= self._files.surveyed().furniture.keys() & furnishing.furniture.keys()
            self._resume()

    def rename(self, renamed: Mapping[str, str]) -> None:
        self._pictures = {renamed.get(name, name): picture for name, picture in self._pictures.items()}

    def take_pictures(self) -> None:
        """Of each piece that a camera now shows better than before."""
        senses = self._robot.senses
        for camera, view in senses.depth_views().items():
            picture = None
            for name, piece in senses.floor_plan.furniture.items():
                points = piece.box.pose.apply(_TOP_CORNERS_AND_MIDDLE * piece.box.size) + np.array([0, 0, 0.02])
                shown = np.count_nonzero(view.frames(points) & senses.unobstructed(view.pose.position, points))
                if shown > self._pictures.get(name, (0, b""))[0]:
                    picture = picture or senses.sensors.cameras[camera].jpeg(PICTURE_SIZE, PICTURE_QUALITY)
                    self._pictures.update({name: (float(shown), base64.b64decode(picture))} if picture else {})

    def keep(self, is_finished: bool = False) -> None:
        """Raises FileError."""
        senses = self._robot.senses
        with self._mapper.lock:
            furnishing, plan, earlier = self._mapper.furnishing, senses.floor_plan, self._files.surveyed()
            furnishing.begin_from(plan.furniture)
            rooms = self._named_rooms({*plan.places, *plan.furniture, *(plan.rooms.keys() - earlier.rooms.keys())})
            found = {name: piece for name, piece in furnishing.furniture.items() if name in furnishing.found}
            pictures = {name: jpeg for name, (_, jpeg) in self._pictures.items() if name in found}
            written = self._files.write_survey(rooms or earlier.rooms, found, pictures)
            renamed = {old: new for old, room in earlier.rooms.items() for new in rooms if rooms[new] == room}
            senses.set_floor_plan(furnishing.applied_to(written), renamed)
            self._note_progress(is_finished)

    def _named_rooms(self, taken: set[str]) -> dict[str, Room]:
        world = self._robot.senses.world()
        contents = [(world.scene.things[name], piece.at) for name, piece in world.furniture.items()]
        contents += [(it.category, it.box.center[:2]) for it in world.things.values() if not it.is_living]
        return name_rooms(self.areas, contents, taken)

    def _resume(self) -> None:
        left = read_state(self._path, UnfinishedSurvey)
        if left and left.of == self._of and time.time() - self._path.stat().st_mtime < RESUME_WITHIN_SEC:
            with contextlib.suppress(ValueError):  # then it begins anew
                self._mapper.furnishing.map = FurnitureMap.from_bytes(base64.b64decode(left.furniture_map))
                self.done = left.done

    def _note_progress(self, is_finished: bool) -> None:
        try:
            if is_finished:
                self._path.unlink(missing_ok=True)
            else:
                seen = base64.b64encode(self._mapper.furnishing.map.as_bytes()).decode()
                write_state(self._path, UnfinishedSurvey(of=self._of, done=self.done, furniture_map=seen))
        except OSError as error:
            log.warning("a survey that is stopped will begin anew: %s", error)


def _outline_of(floor_map: FloorMap | None) -> str:
    return f"{floor_map.cells.shape} {floor_map.resolution} {floor_map.origin.position.tolist()}" if floor_map else ""
