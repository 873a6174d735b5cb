"""A video from a camera that follows the robot from above."""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np

from planbridge_scene.geometry import Array, Pose
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.gazebo.link import Frame, Link
from planbridge_sim.gazebo.world_model import FILM, FILM_RATE, FILM_SIZE

CODECS = {".mp4": "mp4v", ".avi": "MJPG"}
SPEED_UP = 4
HEIGHT, DISTANCE = 2.7, 1.9
LAG_SEC = 1.5


def check_video_path(path: Path) -> None:
    if path.suffix.lower() not in CODECS:
        raise ValueError(f"the video's name must end in {' or '.join(CODECS)}, and {path.name} does not")
    if not path.absolute().parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} for the video")


class Film:
    def __init__(self, path: Path, world: WorldFile) -> None:
        import cv2  # slow to load, and most runs make no video

        check_video_path(path)
        codec = cv2.VideoWriter.fourcc(*CODECS[path.suffix.lower()])
        self._writer = cv2.VideoWriter(str(path.absolute()), codec, FILM_RATE * SPEED_UP, FILM_SIZE)
        if not self._writer.isOpened():
            raise ValueError(f"the video {path} cannot be written")
        self._rooms = list(world.rooms.values())
        self._shot: Array | None = None  # where the camera is, and what it looks at

    def aim(self, link: Link, base: Pose, seconds: float) -> None:
        """From the robot's side, but within its room, so that no wall is in the way."""
        corners = np.array(min(self._rooms, key=lambda room: room.distance(base.position)).polygon)
        lowest, highest = corners.min(0) + 0.2, corners.max(0) - 0.2
        sides = [np.clip(base.apply((-0.6, side, 0))[:2], lowest, highest) for side in (DISTANCE, -DISTANCE)]
        spot = max(sides, key=lambda side: math.dist(side, base.position[:2]))
        wanted = np.array([(*spot, HEIGHT), base.apply((0.35, 0, 0.8))])
        self._shot = wanted if self._shot is None else self._shot + (wanted - self._shot) * min(seconds / LAG_SEC, 1)
        x, y, z = self._shot[1] - self._shot[0]
        link.tell("aim", FILM, *self._shot[0], 0, math.atan2(-z, math.hypot(x, y)), math.atan2(y, x))

    def add(self, frame: Frame) -> None:
        rgb = np.frombuffer(frame.data, np.uint8).reshape(FILM_SIZE[1], FILM_SIZE[0], 3)
        self._writer.write(np.ascontiguousarray(rgb[..., ::-1]))

    def close(self) -> None:
        self._writer.release()
