"""`vision_msgs`, as most detectors fill it, and as depthai-ros does.

Decoded by rclpy, 200 detections would take ten milliseconds, in which no other thread runs. So they are read raw.
"""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar

from planbridge_bridge.observers.adapter import Adapter, Batch, DetectionCandidate
from planbridge_bridge.perception.labels import COLOURS
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.sensing.cdr import Hypothesis, RawDetection, read_detections
from planbridge_scene.geometry import Pose

DEPTHAI_THICKNESS = 0.01  # the third side of a box whose other two are in pixels


class _Vision(Adapter):
    box_numbers: ClassVar[int]  # how many make up a detection's box

    def read(self, data: bytes) -> Batch:
        message = read_detections(data, self.box_numbers)
        guesses = ((detection.box, self._best_guess(detection)) for detection in message.detections)
        return Batch(message.frame, message.stamp, [self._candidate(box, *best) for box, best in guesses if best])

    @abstractmethod
    def _candidate(self, box: tuple[float, ...], guess: Hypothesis, colour: str | None) -> DetectionCandidate: ...

    def _best_guess(self, detection: RawDetection) -> tuple[Hypothesis, str | None] | None:
        """The likeliest hypothesis of what it is, and its colour. "orange" is the fruit only where it comes first."""
        # A detector that gives no scores leaves them all at 0.
        least = self.settings.min_score if any(guess.score for guess in detection.hypotheses) else 0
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


class Vision2D(_Vision):
    """Reads `Detection2DArray` as boxes in pixels."""

    box_numbers = 5

    def _candidate(self, box: tuple[float, ...], guess: Hypothesis, colour: str | None) -> DetectionCandidate:
        return DetectionCandidate(guess.label, pixels=PixelBox.turned(*box), colour=colour, score=guess.score or 1.0)


class Vision3D(_Vision):
    """Reads `Detection3DArray` as boxes in metres, or as depthai-ros's pixel boxes with a position."""

    box_numbers = 10

    def _candidate(self, box: tuple[float, ...], guess: Hypothesis, colour: str | None) -> DetectionCandidate:
        (length, width, height), score = box[7:], guess.score or 1.0
        if height == DEPTHAI_THICKNESS and box[2] == 0 and max(length, width) >= 1 and box[:3] != guess.pose[:3]:
            pixels = PixelBox(box[0], box[1], length, width)
            return DetectionCandidate(guess.label, Pose.at(*guess.pose[:3]), pixels=pixels, colour=colour, score=score)
        # Pose estimators fill the hypothesis, and leave the box's centre empty.
        values = box[:7] if any(box[:3]) else guess.pose
        size = (length, width, height) if any(box[7:]) else None
        return DetectionCandidate(
            guess.label, Pose.from_quaternion(values[:3], values[3:]), size, colour=colour, score=score
        )
