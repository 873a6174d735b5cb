"""What the day adds to the simulator: people as a tracker sees them, devices, and a clock that can skip ahead."""

from __future__ import annotations

import json
import random
import time
from dataclasses import dataclass
from functools import partial
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import Illuminance, Temperature
from std_msgs.msg import Float32MultiArray, MultiArrayDimension, String
from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
BODIES = {
    "standing": (0.45, 0.3, 1.7),
    "sitting": (0.7, 0.5, 1.25),
    "lying": (1.7, 0.5, 0.8),  # with the sofa
    "on the floor": (1.7, 0.5, 0.3),
}
DEVICES = {"light": "off", "climate": "off", "window": "open", "curtains": "open", "television": "off"}


@dataclass
class Figure:
    """`name` is what a recogniser knows them as. Without one, their face is published."""

    at: tuple[float, float]
    name: str = ""
    posture: str = "standing"


class DayStage(Node):
    """Publishes the tracks, faces and words of the story's people, and holds the devices' states."""

    def __init__(self, context: Any) -> None:
        super().__init__("stage", context=context, start_parameter_services=False)
        self.figures: dict[str, Figure] = {}
        self.devices = dict(DEVICES)
        self.skipped_sec = 0.0
        self._tracks = self.create_publisher(Detection3DArray, "people/tracks", 10)
        self._faces = self.create_publisher(Float32MultiArray, "people/faces", 10)
        self._heard = self.create_publisher(String, "people/heard", 10)
        self._states = {name: self.create_publisher(String, f"house/{name}/state", LATCHED) for name in DEVICES}
        for name, state in DEVICES.items():
            self.create_subscription(String, f"house/{name}/set", partial(self._set, name), 10)
            self._set(name, String(data=state))
        self.create_publisher(Temperature, "house/temperature", LATCHED).publish(Temperature(temperature=31.0))
        self.create_publisher(Illuminance, "house/illuminance", LATCHED).publish(Illuminance(illuminance=12.0))
        self.create_timer(0.2, self._publish_people)

    @property
    def is_watched(self) -> bool:
        return all(it.get_subscription_count() for it in (self._tracks, self._faces, self._heard))

    def speak(self, track: str, text: str) -> None:
        self._heard.publish(String(data=json.dumps({"track": track, "text": text})))

    def _set(self, name: str, command: Any) -> None:
        self.devices[name] = command.data
        self._states[name].publish(command)

    def _publish_people(self) -> None:
        message, now = Detection3DArray(), time.time() + self.skipped_sec
        message.header.frame_id = "map"
        message.header.stamp.sec, message.header.stamp.nanosec = int(now), int(now % 1 * 1e9)
        message.detections = [_detection(track, figure) for track, figure in self.figures.items()]
        self._tracks.publish(message)
        for track in [track for track, figure in self.figures.items() if not figure.name]:
            features = random.Random(track.partition("#")[0])
            face = Float32MultiArray(data=[features.gauss(0, 1) + random.gauss(0, 0.2) for _ in range(128)])
            face.layout.dim = [MultiArrayDimension(label=track)]
            self._faces.publish(face)


def _detection(track: str, figure: Figure) -> Any:
    detection = Detection3D(id=track)
    size, centre = detection.bbox.size, detection.bbox.center.position
    size.x, size.y, size.z = BODIES[figure.posture]
    centre.x, centre.y, centre.z = *figure.at, size.z / 2
    for label in ["person", f"name:{figure.name}"] if figure.name else ["person"]:
        detection.results.append(ObjectHypothesisWithPose())
        detection.results[-1].hypothesis.class_id, detection.results[-1].hypothesis.score = label, 0.9
    return detection
