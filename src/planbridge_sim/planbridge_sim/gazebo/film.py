"""A video from a camera that follows the robot."""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np

from planbridge_scene.geometry import Array, Pose, wrap_angle
from planbridge_sim.gazebo.link import GazeboFrame, GazeboLink
from planbridge_sim.gazebo.world_model import FILM, FILM_RATE, FILM_SIZE
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.home import WALL

CODECS = {".mp4": "mp4v", ".avi": "MJPG"}
SPEED_UP = 4
HEIGHT, DISTANCE = 1.5, 2.4  # of the camera, from the middle of the picture
BEST_ANGLE = math.radians(115)  # from the robot's heading
LAG_SEC, RETHINK_SEC = 1.0, 0.5


def check_video_path(path: Path) -> None:
    """Raises ValueError if the suffix has no codec, or the folder is missing."""
    if path.suffix.lower() not in CODECS:
        raise ValueError(f"the video's name must end in {' or '.join(CODECS)}, and {path.name} does not")
    if not path.absolute().parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} for the video")


class Film:
    """Writes the following camera's frames to a video that plays `SPEED_UP` times as fast."""

    def __init__(self, path: Path) -> None:
        import cv2  # slow to load, and most runs make no video

        check_video_path(path)
        codec = cv2.VideoWriter.fourcc(*CODECS[path.suffix.lower()])
        self._writer = cv2.VideoWriter(str(path.absolute()), codec, FILM_RATE * SPEED_UP, FILM_SIZE)
        if not self._writer.isOpened():
            raise ValueError(f"the video {path} cannot be written")
        self._bearing: float | None = None  # of the camera, as seen from the robot
        self._wanted, self._chosen_at = 0.0, -math.inf
        self._middle: Array = np.zeros(3)

    def aim(self, link: GazeboLink, body: Body, seconds: float) -> None:
        middle = body.base.apply((0.3, 0, 0.8))
        if self._bearing is None or body.time > self._chosen_at + RETHINK_SEC:
            self._wanted, self._chosen_at = self._best_bearing(body, middle), body.time
        if self._bearing is None:
            self._bearing, self._middle = self._wanted, middle
        self._bearing += wrap_angle(self._wanted - self._bearing) * seconds / LAG_SEC
        self._middle += (middle - self._middle) * 2 * seconds / LAG_SEC
        pitch = math.atan2(HEIGHT, DISTANCE)
        link.tell("aim", FILM, *_spot(self._middle, self._bearing), 0, pitch, self._bearing + math.pi)

    def _best_bearing(self, body: Body, middle: Array) -> float:
        """From the side and a little behind, unless furniture or a door hides the robot from there."""
        sights = np.array([body.base.apply(point) for point in ((0, 0, 0.3), (0, 0, 1.2), (0.45, 0, 1.0))])
        solids = body.home.solids()
        solids = solids.only(set(solids.owners) - {WALL})

        def cost(bearing: float) -> float:
            spot = _spot(middle, bearing)
            hidden = (solids.ray_hits(spot, sights - spot) < 1).any(1).sum()
            way = 0 if self._bearing is None else abs(wrap_angle(bearing - self._bearing))
            return float(3 * hidden + abs(abs(wrap_angle(bearing - body.base.yaw)) - BEST_ANGLE) + 0.7 * way)

        return min((step * math.tau / 16 for step in range(16)), key=cost)

    def add(self, frame: GazeboFrame) -> None:
        rgb = np.frombuffer(frame.data, np.uint8).reshape(FILM_SIZE[1], FILM_SIZE[0], 3)
        self._writer.write(np.ascontiguousarray(rgb[..., ::-1]))

    def close(self) -> None:
        self._writer.release()


def _spot(middle: Array, bearing: float) -> Array:
    return Pose.at(middle[0], middle[1], middle[2], bearing).apply((DISTANCE, 0, HEIGHT))
