"""Which furniture has been looked over: its top, and its inside while open."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.perception.home import Home, Piece
from planbridge_bridge.perception.look import Look
from planbridge_bridge.perception.view import View, hidden
from planbridge_scene.geometry import Array, Box, Pose, wrap_angle

FARTHEST_AHEAD = 3.0  # to a fixed robot everything is near
FACING = math.radians(40)
_SPOTS = np.array([[0, 0, 0], [1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0]]) * 0.4


class Exploration:
    def __init__(self, home: Home, near: float) -> None:
        self.unexplored = set(home.pieces)
        self._home, self._near = home, near
        self._views: dict[tuple[str, str], NDArray[np.int64]] = {}  # of each spot, by source and piece
        self._standing: dict[str, tuple[Pose, int]] = {}  # by source: where, and for how many frames

    def see(self, look: Look, frames_to_notice: int) -> None:
        if look.covers == "nowhere" or not self.unexplored:
            return
        stood_for = self._stood_for(look)
        for piece in [self._home.pieces[name] for name in self.unexplored]:
            if piece.furniture.handled and not piece.is_open:
                continue
            if (
                not isinstance(look.covers, View)
                or self._count_views(look.source, look.covers, piece) >= frames_to_notice
                # Some surfaces are never seen whole. Standing in front of one is the best that the robot can do.
                or (stood_for >= frames_to_notice and self._faces(look.base, piece))
            ):
                self.unexplored.remove(piece.name)

    def _stood_for(self, look: Look) -> int:
        pose, frames = self._standing.get(look.source, (look.base, 0))
        if math.dist(pose.position, look.base.position) > 0.05 or abs(wrap_angle(pose.yaw - look.base.yaw)) > 0.05:
            pose, frames = look.base, 0
        self._standing[look.source] = pose, frames + 1
        return frames + 1

    def _faces(self, base: Pose, piece: Piece) -> bool:
        if piece.box.floor_distance(base.position) > self._near:
            return False
        dx, dy, _ = piece.box.center - base.position
        if piece.hollow and piece.furniture.has_top and abs(wrap_angle(math.atan2(-dy, -dx) - piece.box.yaw)) > FACING:
            return False  # from the side, or from behind its open door, nothing of the inside shows
        ahead = base.apply([[step, 0, 0] for step in np.linspace(0, min(self._near, FARTHEST_AHEAD), 13)]).tolist()
        return abs(wrap_angle(math.atan2(dy, dx) - base.yaw)) <= FACING or any(
            piece.box.floor_distance(spot) == 0 for spot in ahead
        )

    def _count_views(self, source: str, view: View, piece: Piece) -> int:
        """In how many frames the least seen of the piece's spots has been in plain view."""
        eye = view.pose.position
        if piece.box.floor_distance(eye) > view.lens.range[1]:
            return 0
        spots = np.concatenate(
            [_spots(piece.box, piece.box.top)] * piece.furniture.has_top
            + ([_spots(piece.hollow, piece.hollow.bottom)] if piece.hollow else [])
        )
        counts = self._views.setdefault((source, piece.name), np.zeros(len(spots), dtype=np.int64))
        if (framed := view.frames(spots)).any() and not self._home.wall_between(eye, piece.box.center):
            solids = [solid for other in self._home.pieces.values() for solid in other.solids]
            counts += framed & ~hidden(eye, spots, solids)
        return int(counts.min())


def _spots(box: Box, height: float) -> Array:
    spots = box.pose.apply(_SPOTS * box.size)
    spots[:, 2] = height + 0.03
    return spots
