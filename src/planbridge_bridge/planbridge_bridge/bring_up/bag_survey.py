"""A survey from a ROS 2 bag, by the topics of the robot's file. No ROS graph is needed."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from planbridge_bridge.bring_up.bags.camera import BagCamera, BagFrame
from planbridge_bridge.bring_up.bags.files import Bag, BagError
from planbridge_bridge.bring_up.bags.sensors import BagSensors
from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.mapping.furnishing import Furnishing
from planbridge_bridge.mapping.furniture_map import FurnitureMap
from planbridge_bridge.mapping.room_names import name_rooms
from planbridge_bridge.mapping.rooms import rooms_of
from planbridge_bridge.sensing.floor_map import FloorMaps
from planbridge_bridge.store.home_files import HomeFiles
from planbridge_bridge.world import FloorMap

__all__ = ["BagError", "frames_in", "survey_bag", "write_home"]

PROGRESS_SEC = 3

Progress = Callable[[str], None]


def frames_in(bag: Path, config: Config) -> Iterator[BagFrame]:
    """Each depth frame that shows a new view, without the robot and the people detected. Raises BagError."""
    return _Replay(Bag(bag), config, lambda _: None).frames()


def survey_bag(bag: Path, config: Config, progress: Progress) -> tuple[FurnitureMap, FloorMap | None]:
    """With the bag's last map. `progress` is told how far it is, and what the bag lacks. Raises BagError."""
    replay, furniture_map, told_at = _Replay(Bag(bag), config, progress), FurnitureMap(), time.monotonic()
    count = 0
    for count, (frame, named) in enumerate(replay.frames(), 1):
        furniture_map.add(frame)
        furniture_map.add_names(frame.view, named)
        if time.monotonic() - told_at > PROGRESS_SEC:
            told_at = time.monotonic()
            progress(f"{count} views so far, from the first {replay.played_sec:.0f} s of the bag.")
    progress(f"{count} views from {replay.played_sec:.0f} s of the bag.")
    return furniture_map, replay.floor_map()


def write_home(bag: Path, config: Config, progress: Progress) -> FloorPlan:
    """As a survey does: the owner's entries stay, and what an earlier one found keeps its name."""
    files, furnishing = HomeFiles(config), Furnishing()
    files.read()  # a mistake in it is told before the long part
    furnishing.map, floor_map = survey_bag(bag, config, progress)
    plan, earlier = files.read(), files.surveyed()
    furnishing.begin_from(plan.furniture)
    furnishing.found = earlier.furniture.keys() & plan.furniture.keys()
    furnishing.correct(None, floor_map)
    furnishing.discover(floor_map, {*plan.rooms, *plan.places}, may_rename=True)
    for name, error in sorted(furnishing.errors().items()):
        progress(f"{name} {error}.")
    pieces = furnishing.furniture
    contents = [(piece.category or re.sub(r"_\d+$", "", name), piece.at) for name, piece in pieces.items()]
    taken = {*plan.places, *pieces, *(plan.rooms.keys() - earlier.rooms.keys())}
    rooms = name_rooms(rooms_of(floor_map), contents, taken) if floor_map else {}
    return files.write_survey(rooms or earlier.rooms, {name: pieces[name] for name in sorted(furnishing.found)}, {})


class _Replay:
    """The bag is read twice: first for what may come at any time, and then for TF and depth."""

    def __init__(self, bag: Bag, config: Config, progress: Progress) -> None:
        self._bag, self._progress, self.played_sec = bag, progress, 0.0
        if not (usable := config.perception.depth_cameras):
            raise BagError("a survey needs a camera with `depth` and `info` under perception.cameras")
        cameras = {name: config.perception.cameras[name].model_copy(update={"image": None}) for name in usable}
        config = config.model_copy(update={"perception": config.perception.model_copy(update={"cameras": cameras})})
        self._sensors = BagSensors(bag, config)
        self._cameras = self._recorded({name: BagCamera(config, self._sensors, name) for name in cameras}, config)
        self._maps = FloorMaps(self._sensors, config.base.map_topic if config.base else "map", config.frames.map)
        self._tf = bag.topic_for(config.perception.tf)
        if not (self._tf or bag.topic_for(config.perception.tf_static)):
            raise BagError(f"perception.tf: {bag.lack_of(config.perception.tf)}")

    def frames(self) -> Iterator[BagFrame]:
        timed = {camera.topic for camera in self._cameras} | ({self._tf} if self._tf else set())
        for message in self._bag.messages({inbox.topic for inbox in self._sensors.inboxes} - timed):
            self._sensors.play(message)
            for camera in self._cameras:
                camera.note(message)
        count = 0
        for frame in self._played(timed):
            count += 1
            yield frame
        losses = [
            f"{it.skipped} frames of {it.topic} are unusable: {it.why_skipped}" for it in self._cameras if it.skipped
        ]
        losses += [f"{file} is cut short or damaged" for file in sorted(self._bag.cut_short)]
        if not count:
            raise BagError("; ".join(losses) or f"{self._bag.path} has no message on {self._cameras[0].topic}")
        for loss in losses:
            self._progress(f"{loss}.")

    def floor_map(self) -> FloorMap | None:
        self._maps.poll()
        if problem := self._maps.problem():
            self._progress(f"Without a map there are no rooms: {problem}")
        return self._maps.latest

    def _played(self, topics: set[str]) -> Iterator[BagFrame]:
        start = None
        for message in self._bag.messages(topics):
            start = message.recorded_ns if start is None else start
            self.played_sec = (message.recorded_ns - start) / 1e9
            if message.topic == self._tf:
                self._sensors.play(message)
            for camera in self._cameras:
                if message.topic == camera.topic:
                    camera.offer(message)
                    yield from camera.ready()
        for camera in self._cameras:
            yield from camera.ready(is_over=True)

    def _recorded(self, cameras: dict[str, BagCamera], config: Config) -> list[BagCamera]:
        """One camera is enough."""
        recorded, lacks = [], []
        for name, camera in cameras.items():
            info = config.perception.cameras[name].info or ""
            if problem := camera.problem():
                lacks.append(f"perception.cameras.{name}.depth: {problem}")
            elif not self._bag.topic_for(info):
                lacks.append(f"perception.cameras.{name}.info: {self._bag.lack_of(info)}")
            else:
                recorded.append(camera)
                unheard = [problem for inbox, _, _ in camera.detectors.values() if (problem := inbox.problem())]
                lacks += [f"Names are guessed from shapes: {problem}" for problem in unheard]
        if not recorded:
            raise BagError("\n".join(lacks))
        for lack in lacks:
            self._progress(lack)
        return recorded
