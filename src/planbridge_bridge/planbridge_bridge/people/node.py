"""The people node. docs/how-to/butler.md lists its topics and parameters."""

from __future__ import annotations

import contextlib
import json
import math
import os
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import Float32MultiArray, String
from vision_msgs.msg import Detection3DArray

from planbridge_bridge.people.activities import ActivityMonitor, Limits, PersonBox
from planbridge_bridge.people.faces import Faces
from planbridge_scene.geometry import Pose

REPEAT_SEC = 10.0  # so that the butler's clock keeps step
MAX_HEARD_CHARS = 2000
_PEOPLE = ("person", "human", "people", "pedestrian", "person.n.01")


class PeopleNode(Node):
    """Publishes `people/events` from tracks, face embeddings and heard speech."""

    def __init__(self) -> None:
        """Raises ValueError for a parameter that cannot be used."""
        super().__init__("people")
        seconds = {it.name: self._number(it.name, it.default) for it in fields(Limits) if it.name.endswith("_sec")}
        door = tuple(self._parameter("door", None) or ())
        if door and not (len(door) == 2 and all(isinstance(value, int | float) for value in door)):
            raise ValueError("the parameter door must be a position such as [0.5, 3.0]")
        if not isinstance(sees_all := self._parameter("sees_whole_home", False), bool):
            raise ValueError(f"the parameter sees_whole_home must be true or false, but is {sees_all!r}")
        self._watch = ActivityMonitor(
            Limits(**seconds, door=(door[0], door[1]) if door else None, sees_whole_home=sees_all)
        )
        self._frame, self._floor_z = str(self._parameter("frame", "map")).lstrip("/"), self._number("floor_z", 0.0)
        self._least_score = self._number("min_score", 0.3)
        faces = Path(os.environ.get("ROS_HOME") or "~/.ros", "planbridge", "faces.json")
        file = Path(self._parameter("faces_file", str(faces))).expanduser()
        self._faces = Faces(file, self._number("face_similarity", 0.6))
        self._stamp: float | None = None
        self._told: tuple[object, float] = None, -math.inf
        self._events = self.create_publisher(String, "people/events", 100)
        self.create_subscription(Detection3DArray, "people/tracks", self._on_tracks, qos_profile_sensor_data)
        self.create_subscription(Float32MultiArray, "people/faces", self._on_face, qos_profile_sensor_data)
        self.create_subscription(String, "people/heard", self._on_heard, 20)
        self.create_subscription(String, "people/forget", lambda message: self._faces.forget(message.data.strip()), 10)

    def _parameter(self, name: str, default: object) -> Any:
        return self.declare_parameter(name, default, ParameterDescriptor(dynamic_typing=True)).value

    def _number(self, name: str, default: object) -> float:
        value = self._parameter(name, default)
        if not isinstance(value, int | float) or not math.isfinite(value) or (value < 0 and name != "floor_z"):
            raise ValueError(f"the parameter {name} must be a number that is not negative, but is {value!r}")
        return float(value)

    def _on_tracks(self, message: Any) -> None:
        if message.detections and message.header.frame_id.lstrip("/") != self._frame:
            complaint = f"people/tracks must be in the frame {self._frame!r}, but is in {message.header.frame_id!r}"
            self.get_logger().error(complaint, throttle_duration_sec=30)
            return
        stamp = message.header.stamp
        self._stamp = stamp.sec + stamp.nanosec / 1e9 or self.get_clock().now().nanoseconds / 1e9
        people = self._watch.see(self._stamp, [body for body in map(self._body, message.detections) if body])
        news = [{key: value for key, value in person.items() if key != "position"} for person in people]
        if news != self._told[0] or abs(self._stamp - self._told[1]) >= REPEAT_SEC:
            self._told = news, self._stamp
            self._tell(people, [])

    def _body(self, detection: Any) -> PersonBox | None:
        hypotheses = [
            result.hypothesis for result in detection.results if not 0 < result.hypothesis.score < self._least_score
        ]
        labels = [hypothesis.class_id for hypothesis in hypotheses]
        at, turn, size = detection.bbox.center.position, detection.bbox.center.orientation, detection.bbox.size
        numbers = (at.x, at.y, at.z, size.x, size.y, size.z, turn.x, turn.y, turn.z, turn.w)
        if not any(label.lower() in _PEOPLE for label in labels) or not all(map(math.isfinite, numbers)):
            return None
        if min(size.x, size.y, size.z) <= 0:
            self.get_logger().error("people/tracks: a person's bbox has no size", throttle_duration_sec=30)
            return None
        rotation = Pose.from_quaternion((0, 0, 0), numbers[6:]).rotation if any(numbers[6:]) else np.eye(3)
        edges = rotation * (size.x, size.y, size.z)
        height, length = float(np.abs(edges[2]).sum()), float(np.hypot(edges[0], edges[1]).max())
        added = {key: value.strip()[:100] for key, _, value in (label.partition(":") for label in reversed(labels))}
        name, identity, activity = (added.get(key, "") for key in ("name", "id", "activity"))
        top = at.z + height / 2 - self._floor_z
        return PersonBox(detection.id, (at.x, at.y), top, height, length, name, identity, activity)

    def _on_face(self, message: Any) -> None:
        person = self._watch.with_track(message.layout.dim[0].label if message.layout.dim else "")
        if person and not person.identity:
            try:
                self._watch.recognise(person, self._faces.identify(message.data) or "")
            except OSError as error:
                self.get_logger().error(f"the faces cannot be stored: {error}", throttle_duration_sec=30)

    def _on_heard(self, message: Any) -> None:
        """Plain text, or JSON with `text` and the speaker's `track` or `name`."""
        heard: Any = None
        with contextlib.suppress(ValueError, RecursionError):
            heard = json.loads(message.data)
        heard = heard if isinstance(heard, dict) else {"text": message.data}
        speaker = self._watch.with_track(str(heard.get("track", "")))
        remark = {
            "name": str(heard.get("name") or "unknown")[:100],
            "text": str(heard.get("text", ""))[:MAX_HEARD_CHARS],
        }
        self._tell(self._watch.people(), [remark | ({"track": speaker.key} if speaker else {})])
        self._tell(self._watch.people(), [])  # or the same words again would be taken for a repeated frame

    def _tell(self, people: list[dict[str, Any]], conversation: list[dict[str, str]]) -> None:
        seen = {} if self._stamp is None else {"timestamp": round(self._stamp, 2), "people": people}
        self._events.publish(String(data=json.dumps(seen | {"conversation": conversation})))


def main(arguments: Sequence[str] | None = None) -> int:
    """Spin the people node. Returns the exit status, which is 2 for a bad parameter."""
    rclpy.init(args=list(sys.argv if arguments is None else arguments))
    try:
        node = PeopleNode()
    except ValueError as error:
        print(f"people: {error}", file=sys.stderr)
        return 2
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(node)
    return 0
