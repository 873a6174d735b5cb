"""How far doors and drawers are open, by where their handles are."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from planbridge_bridge.perception.home import Home, Piece
from planbridge_bridge.perception.look import Look
from planbridge_bridge.perception.reliability import Average, Reliability
from planbridge_bridge.perception.tracks import Tracks, shift
from planbridge_scene.geometry import point

OFF_TRACK = 0.1  # a detected handle further than this from every handle's path is some other handle


class Doors:
    def __init__(self, home: Home, tracks: Tracks) -> None:
        self._home, self._tracks = home, tracks
        self._averages: dict[Piece, Average] = defaultdict(Average)

    def see(self, look: Look, reliability: Reliability, gripped: set[Piece]) -> list[Piece]:
        """Returns the pieces whose handle seems to have moved, but has been seen so only once."""
        found: dict[Piece, list[tuple[float, float]]] = defaultdict(list)
        for box in look.handles:
            if (fit := self._home.handle_near(box.center, OFF_TRACK)) and fit[0] not in gripped:
                found[fit[0]].append((fit[1], look.blur(box)))
        for piece, fits in found.items():
            opening, blur = min(fits, key=lambda fit: abs(fit[0] - piece.opening))
            assert piece.handle is not None
            sighted = piece.furniture.handle(opening).position
            share = self._averages[piece].share(point(piece.handle), point(sighted), blur, reliability)
            self._move(piece, piece.opening + share * (opening - piece.opening))
        return [piece for piece in found if self._averages[piece].outlier is not None]

    def pull(self, piece: Piece, opening: float) -> bool:
        """The hand has moved the handle. Returns whether by enough to outdate earlier looks."""
        before = piece.opening
        self._averages[piece] = Average(weight=1.0)
        self._move(piece, opening)
        return abs(piece.opening - before) > 0.01

    def _move(self, piece: Piece, opening: float) -> None:
        if abs(opening - piece.opening) < 0.001:
            return
        before = piece.hollow
        piece.set_opening(opening)
        if piece.furniture.drawer and before and piece.hollow:
            shift(self._tracks.riders(piece.name, "inside"), np.subtract(piece.hollow.center, before.center))
