"""How far a detector can be trusted, learnt from its own frames. Clean data is believed at once, noisy data later."""

from __future__ import annotations

import math
from dataclasses import dataclass

from planbridge_scene.geometry import Point

MEMORY = 2000  # sightings over which the share of misses is taken
AVERAGED = 8  # frames over which a position is averaged
# A slow detector's frames are too dear to wait for as many. It gets these seconds, and two or three frames at least.
NOTICE_SEC, CONFIRM_SEC, DROP_SEC = 4.0, 2.0, 12.0


class Reliability:
    """Running estimates of a detector's miss rate and position noise, and the thresholds that follow from them."""

    def __init__(self) -> None:
        self.period_sec = 0.0  # between its frames
        self._chances, self._misses = 10.0, 2.0
        self._scatter = 0.005

    def saw_again(self, after_misses: int) -> None:
        self._chances += after_misses + 1
        self._misses += after_misses
        if self._chances > MEMORY:
            self._chances, self._misses = self._chances / 2, self._misses / 2

    def was_off_by(self, distance: float) -> None:
        # Capped, so that a thing that really moved is not taken for noise.
        self._scatter += 0.05 * (min(distance, self.tolerance) - self._scatter)

    @property
    def tolerance(self) -> float:
        """A sighting further than this from the estimate is not noise."""
        return 3 * self._scatter + 0.002

    @property
    def is_exact(self) -> bool:
        return self._scatter < 0.001

    @property
    def frames_to_notice(self) -> int:
        """After which a thing in plain view has been sighted."""
        return self._frames(risk=0.005, least=1, most=self._within(NOTICE_SEC, 2, 8))

    @property
    def frames_to_confirm(self) -> int:
        """In which a new thing must be sighted."""
        return 2 if self.frames_to_notice == 1 else self._within(CONFIRM_SEC, 2, 3)

    @property
    def frames_to_drop(self) -> int:
        """In a row, in which a thing in plain view must be lacking."""
        return self._frames(risk=1e-6, least=4, most=self._within(DROP_SEC, 3, 30))

    def _within(self, seconds: float, least: int, most: int) -> int:
        """How many frames come in that time."""
        return min(max(int(seconds / max(self.period_sec, 0.01)), least), most)

    def _frames(self, risk: float, least: int, most: int) -> int:
        share = min(max(self._misses / self._chances, 1e-9), 0.9)
        return min(max(math.ceil(math.log(risk) / math.log(share)), least), most)


@dataclass
class Average:
    """The weights of a running average of positions, which starts again when its subject has really moved."""

    weight: float = 0.0
    outlier: Point | None = None

    def share(self, estimate: Point, sighted: Point, blur: float, reliability: Reliability) -> float:
        """How far to move the estimate towards a sighting: 0 for an outlier, 1 for a move."""
        distance, tolerance = math.dist(sighted, estimate), reliability.tolerance * blur
        if self.weight:
            reliability.was_off_by(distance / blur)
        if self.weight and distance > tolerance:
            if self.outlier is None and not reliability.is_exact:
                self.outlier = sighted
                return 0.0
            self.weight = 0.0
        self.outlier = None
        weight = blur**-2
        share = weight / (self.weight + weight)
        self.weight = min(self.weight + weight, max(self.weight, (AVERAGED - 1) * weight))
        return share
