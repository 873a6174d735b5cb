"""What observers of `vision_msgs` detections share."""

from __future__ import annotations

from typing import Any, ClassVar

from planbridge_bridge.config.perception import Detector
from planbridge_bridge.observer import Observer
from planbridge_bridge.perception.labels import COLOURS
from planbridge_bridge.sensing.cdr import Hypothesis, RawDetection, RawDetections, read_detections
from planbridge_bridge.sensing.inbox import DEPTH_FOR_LARGE
from planbridge_bridge.sensing.sensors import Sensors


class Detections(Observer):
    Options = Detector
    steady = True
    box_numbers: ClassVar[int]  # how many make up a detection's box

    def __init__(self, sensors: Sensors, options: Detector, message_type: Any) -> None:
        super().__init__(sensors, options)
        self._inbox = sensors.subscribe(message_type, options.topic, depth=DEPTH_FOR_LARGE)

    def problem(self) -> str | None:
        return self._inbox.problem()

    def _newest(self) -> RawDetections | None:
        """Decoded by rclpy, 200 detections would take ten milliseconds, in which no other thread runs."""
        if not (taken := self._inbox.take()):
            return None
        message = read_detections(taken[-1], self.box_numbers)
        return message._replace(stamp=message.stamp or self.sensors.clock.now())

    def _best_guess(self, detection: RawDetection) -> tuple[Hypothesis, str | None] | None:
        """The likeliest hypothesis of what it is, and its colour. "orange" is the fruit only where it comes first."""
        # A detector that gives no scores leaves them all at 0.
        least = self.options.min_score if any(guess.score for guess in detection.hypotheses) else 0
        kinds, colours = [], []
        for index, guess in enumerate(detection.hypotheses):
            word = guess.label.strip().lower()
            if guess.score >= least and word in COLOURS and (index or word != "orange"):
                colours.append((guess.score, word))
            elif guess.score >= least:
                kinds.append(guess)
        if not kinds:
            return None
        return max(kinds, key=lambda guess: guess.score), max(colours)[1] if colours else None
