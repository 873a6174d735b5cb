"""Fresh depth images of the surroundings, placed on the map."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Mapping

import numpy as np

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.masking import short_of_the_load, without_boxes, without_limbs
from planbridge_bridge.perception.view import View
from planbridge_bridge.sensing.depth import Depth
from planbridge_bridge.sensing.images import ImageError
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import SensorError, SilentSensorError
from planbridge_scene.geometry import Box

KEPT_FRAMES = 8  # TF may be a few of them late
POLL_SEC = 0.01
WAIT_SEC = 5
BASE_HEIGHT = 2.0


class DepthCamera:
    """A source of `DepthFrame`s in the map frame. Made on the ROS thread."""

    def __init__(self, config: Config, sensors: Sensors, name: str) -> None:
        self._config, self._sensors, self._name = config, sensors, name
        self._depth = Depth(sensors, name, KEPT_FRAMES)
        self.topic = self._depth.frames.inbox.topic

    def problem(self) -> str | None:
        return self._depth.frames.inbox.problem()

    async def frame_after(self, since: int, loads: Mapping[str, Box]) -> DepthFrame:
        """Without the robot and what its hands hold, by arm. Raises SensorError."""
        deadline = time.monotonic() + max(WAIT_SEC, self._config.perception.stale_sec)
        while True:
            try:
                return await asyncio.to_thread(self._newest, since, loads)
            except ImageError as error:
                raise SensorError(f"{self._depth.frames.inbox.topic}: {error}") from None
            except SensorError as error:
                if time.monotonic() > deadline:
                    raise SilentSensorError(f"no fresh depth from camera '{self._name}': {error}") from None
            await asyncio.sleep(POLL_SEC)

    def _newest(self, since: int, loads: Mapping[str, Box]) -> DepthFrame:
        frames = self._depth.frames
        frames.read()
        lack = SensorError(f"nothing new has come on {frames.inbox.topic}")
        for stamp, data in [frame for frame in reversed(list(frames.kept)) if frame[0] > since]:
            try:
                return self.placed(stamp, data, loads)
            except SensorError as error:
                lack = error
        raise lack

    def placed(self, stamp: int, data: bytes, loads: Mapping[str, Box]) -> DepthFrame:
        transforms, config, view = self._sensors.transforms, self._config, self._sensors.view(self._name, stamp)
        body, limbs = list(loads.values()), []
        if config.base:
            x, y, _ = transforms.at(config.frames.base, stamp).position
            side = 2**0.5 * config.base.radius  # two squares within its circle, since furniture may touch that
            body += [Box((x, y, BASE_HEIGHT / 2), (side, side, BASE_HEIGHT), yaw) for yaw in (0, np.pi / 4)]
        for name, arm in config.arms.items():
            grasp_point = (transforms.at(arm.tool_frame, stamp) @ arm.grasp_point).position
            limb = np.array([grasp_point, *transforms.origins_between(arm.tool_frame, config.frames.base, stamp)])
            limbs.append(short_of_the_load(limb) if name in loads else limb)
        depth = self._depth.reader(data)()
        frame = DepthFrame(depth, View(view.pose, view.lens.scaled_to((depth.shape[1], depth.shape[0]))))
        return without_boxes(without_limbs(frame, limbs), body)
