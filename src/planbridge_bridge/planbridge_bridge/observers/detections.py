"""What observers of `vision_msgs` detections share."""

from __future__ import annotations

from typing import Any

from planbridge_bridge.config.perception import Detector
from planbridge_bridge.observer import Observer
from planbridge_bridge.perception.labels import COLOURS
from planbridge_bridge.sensing.inbox import DEPTH_FOR_LARGE
from planbridge_bridge.sensing.sensors import Sensors

MAX_DETECTIONS = 5000


class Detections(Observer):
    Options = Detector
    steady = True

    def __init__(self, sensors: Sensors, options: Detector, message_type: Any) -> None:
        super().__init__(sensors, options)
        self._inbox = sensors.subscribe(message_type, options.topic, depth=DEPTH_FOR_LARGE)

    def problem(self) -> str | None:
        return self._inbox.problem()

    def _newest(self) -> tuple[Any, str, int] | None:
        """A new message with its frame and stamp. Some detectors fill only the headers of the detections."""
        if (message := self._inbox.newest()) is None:
            return None
        if len(message.detections) > MAX_DETECTIONS:
            raise ValueError(f"{len(message.detections)} detections in one message; the limit is {MAX_DETECTIONS}")
        headers = [message.header, *(detection.header for detection in message.detections[:1])]
        stamps = (header.stamp.sec * 10**9 + header.stamp.nanosec for header in headers)
        frame = next((header.frame_id for header in headers if header.frame_id), "")
        return message, frame, next(filter(None, stamps), 0) or self.sensors.clock.now()

    def _best_guess(self, detection: Any) -> tuple[Any, str | None] | None:
        """The likeliest hypothesis of what it is, and its colour. "orange" is the fruit only where it comes first."""
        # A detector that gives no scores leaves them all at 0.
        least = self.options.min_score if any(result.hypothesis.score for result in detection.results) else 0
        kinds, colours = [], []
        for index, result in enumerate(detection.results):
            word, score = result.hypothesis.class_id.strip().lower(), result.hypothesis.score
            if score >= least and word in COLOURS and (index or word != "orange"):
                colours.append((score, word))
            elif score >= least:
                kinds.append(result)
        if not kinds:
            return None
        return max(kinds, key=lambda result: result.hypothesis.score), max(colours)[1] if colours else None
