"""What observers of `vision_msgs` detections share."""

from __future__ import annotations

from typing import Any

from planbridge_bridge.config.perception import Detector
from planbridge_bridge.observer import Observer
from planbridge_bridge.perception.labels import COLOURS
from planbridge_bridge.sensing.sensors import Sensors

MAX_DETECTIONS = 5000


class Detections(Observer):
    Options = Detector
    steady = True

    def __init__(self, sensors: Sensors, options: Detector, message_type: Any) -> None:
        super().__init__(sensors, options)
        self._inbox = sensors.subscribe(message_type, options.topic)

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
        """The likeliest hypothesis of what it is, and its colour.

        A colour word is a colour where another hypothesis says what the thing is, and else a thing: an orange.
        """
        results = sorted(detection.results, key=lambda result: -result.hypothesis.score)
        words = [result.hypothesis.class_id.strip().lower() for result in results]
        # A score of exactly 0 is one that the detector has left unset.
        likely = [r.hypothesis.score >= self.options.min_score or results[0].hypothesis.score == 0 for r in results]
        kinds = [i for i, word in enumerate(words) if word not in COLOURS and likely[i]]
        kinds += [i for i, word in enumerate(words) if word == "orange" and likely[i]]
        if not kinds:
            return None
        colours = (word for i, word in enumerate(words) if word in COLOURS and likely[i] and i != kinds[0])
        return results[kinds[0]], next(colours, None)
