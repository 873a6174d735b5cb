"""What an observer has to work with."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from tf2_msgs.msg import TFMessage

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.view import View
from planbridge_bridge.sensing.camera import Camera
from planbridge_bridge.sensing.cdr import read_transforms
from planbridge_bridge.sensing.clock import Clock
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_bridge.sensing.transforms import Transforms
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Pose

TF_DEPTH = 1000
MATCH_SEC = 0.5  # between looks at who publishes, and with which QoS


class Sensors:
    """The clock, TF, cameras and subscriptions that all observers share."""

    def __init__(self, node: Any, config: Config) -> None:
        settings = config.perception
        self.node = node
        self.clock = Clock(node, settings.stale_sec)
        self.transforms = Transforms(config.frames.map, self.clock, floor_z=config.frames.floor_z)
        self._inboxes: list[Inbox] = []
        self._lock = threading.Lock()
        self._tf = self.subscribe(TFMessage, settings.tf, depth=TF_DEPTH)
        # Were it to follow one volatile publisher, it would lose what all the others have latched.
        self._tf_static = self._inbox([TFMessage], settings.tf_static, TF_DEPTH, latched=True, follows=False)
        self._inboxes.append(self._tf_static)
        self.cameras = {name: Camera(camera, self.clock, self.subscribe) for name, camera in settings.cameras.items()}

    def subscribe(
        self, kind: Any, topic: str, depth: int = 1, latched: bool = False, or_types: Sequence[Any] = ()
    ) -> Inbox:
        """The last `depth` messages of a topic, with whichever QoS its publishers have. For the ROS thread only."""
        self._inboxes.append(self._inbox([kind, *or_types], topic, depth, latched, follows=True))
        return self._inboxes[-1]

    def read_tf(self) -> None:
        with self._lock:
            for inbox in (self._tf_static, self._tf):
                for data in inbox.take():
                    for transform in read_transforms(data):
                        self.transforms.add(transform, is_static=inbox is self._tf_static)

    def present(self, frame: str) -> Pose:
        """A frame's present pose on the map. Raises SensorError if TF lacks it or is stale."""
        with self._blaming_the_topic():
            return self.transforms.present(frame)

    def stamp_of(self, frame: str) -> int | None:
        with self._blaming_the_topic():
            return self.transforms.stamp_of(frame)

    def view(self, camera: str, stamp: int | None = None) -> View:
        """At a time, or else at present."""
        frame, axes, lens = self.cameras[camera].optics()
        pose = self.present(frame) if stamp is None else self.transforms.at(frame, stamp)
        return View(pose @ axes, lens)

    def match_publishers(self) -> None:
        for inbox in self._inboxes:
            inbox.match_publishers()

    def close(self) -> None:
        for inbox in self._inboxes:
            inbox.close()

    def _inbox(self, types: list[Any], topic: str, depth: int, latched: bool, follows: bool) -> Inbox:
        return Inbox(self.node, types, topic, depth, latched, follows)

    @contextlib.contextmanager
    def _blaming_the_topic(self) -> Iterator[None]:
        try:
            yield
        except SensorError as error:
            raise SensorError(f"{error} ({self._tf.problem() or f'on {self._tf.topic}'})") from None
