"""How far doors and drawers are open, by where their handles are."""

from __future__ import annotations

import time
from collections import defaultdict

import numpy as np

from planbridge_bridge.perception.furniture_state import FurnitureState, TrackedFurniture
from planbridge_bridge.perception.look import Look
from planbridge_bridge.perception.reliability import Average, Reliability
from planbridge_bridge.perception.tracks import Tracks, shift
from planbridge_scene.geometry import Pose, point

OFF_TRACK = 0.1  # a detected handle further than this from every handle's path is some other handle
# A door that the hand has moved stays observed until the skill has reported, but not once the robot has left.
FELT_SEC = 20.0
FELT_WITHIN = 1.5


class DoorTracker:
    """Estimates each opening from detections of its handle, and from the hand that pulls it."""

    def __init__(self, home: FurnitureState, tracks: Tracks) -> None:
        self._home, self._tracks = home, tracks
        self._averages: dict[TrackedFurniture, Average] = defaultdict(Average)
        self.detects_handles = False
        self._sighted: dict[
            str, dict[TrackedFurniture, int]
        ] = {}  # by source: for how many more frames a sighting holds
        self._felt: dict[TrackedFurniture, float] = {}  # until when

    def observed(self) -> set[str]:
        """The pieces of which it is known at present, and not just remembered, how far they are open."""
        now = time.monotonic()
        pieces = {piece for sighted in self._sighted.values() for piece in sighted}
        pieces.update(piece for piece, until in self._felt.items() if now < until)
        seen_into = {t.support[1] for t in self._tracks if t.seen and t.support and t.support[0] == "inside"}
        pieces.update(piece for name in seen_into if (piece := self._home.pieces.get(name)) and piece.is_open)
        return {piece.name for piece in pieces}

    def lose_sight(self, source: str) -> None:
        self._sighted.pop(source, None)

    def follow_hand(self, tool: Pose) -> None:
        for piece in [piece for piece in self._felt if piece.box.floor_distance(tool.position) > FELT_WITHIN]:
            del self._felt[piece]

    def see(self, look: Look, reliability: Reliability, gripped: set[TrackedFurniture]) -> list[TrackedFurniture]:
        """Returns the pieces whose handle seems to have moved, but has been seen so only once."""
        found: dict[TrackedFurniture, list[tuple[float, float]]] = defaultdict(list)
        for box in look.handles:
            if (fit := self._home.handle_near(box.center, OFF_TRACK)) and fit[0] not in gripped:
                found[fit[0]].append((fit[1], look.blur(box)))
        self.detects_handles |= bool(found)
        earlier = {piece: left - 1 for piece, left in self._sighted.get(look.source, {}).items() if left > 1}
        self._sighted[look.source] = earlier | dict.fromkeys(found, reliability.frames_to_notice)
        for piece, fits in found.items():
            opening, blur = min(fits, key=lambda fit: abs(fit[0] - piece.opening))
            assert piece.handle is not None
            sighted = piece.furniture.handle(opening).position
            share = self._averages[piece].share(point(piece.handle), point(sighted), blur, reliability)
            self._move(piece, piece.opening + share * (opening - piece.opening))
        return [piece for piece in found if self._averages[piece].outlier is not None]

    def pull(self, piece: TrackedFurniture, opening: float) -> bool:
        """The hand has moved the handle. Returns whether by enough to outdate earlier looks."""
        before, self._felt[piece] = piece.opening, time.monotonic() + FELT_SEC
        self._averages[piece] = Average(weight=1.0)
        self._move(piece, opening)
        return abs(piece.opening - before) > 0.01

    def forget(self, piece: TrackedFurniture) -> None:
        """It is taken to be shut, like one that was never seen."""
        self._move(piece, 0.0)

    def _move(self, piece: TrackedFurniture, opening: float) -> None:
        if abs(opening - piece.opening) < 0.001:
            return
        before = piece.hollow
        piece.set_opening(opening)
        if piece.furniture.drawer and before and piece.hollow:
            shift(self._tracks.riders(piece.name, "inside"), np.subtract(piece.hollow.center, before.center))
