"""Which tops, insides and floors the detectors cover now, and which they have ever covered."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.perception.furniture_state import FurnitureState
from planbridge_bridge.perception.look import Look
from planbridge_bridge.perception.sample_points import points_of_floor, points_of_piece, points_on_top
from planbridge_bridge.perception.sight import screened, screens_among, unobstructed
from planbridge_bridge.perception.tracks import Tracks
from planbridge_bridge.perception.view import Mask, View, is_same_pose
from planbridge_scene.geometry import Array, Point, Pose

ENOUGH = 0.9  # of a surface whose rest no viewpoint shows
UNSETTLED_WITHIN = 0.75  # of something that is sighted but not yet believed
MOST_UNSETTLED = 200
SAME_POINT = 0.2  # as seen before a surface was moved or resized

Value = TypeVar("Value", bound=np.generic)


class Coverage:
    """Tracks which surfaces have been observed.

    Surfaces go by the names of their pieces and floors. That of a piece with a hollow is the hollow.
    """

    def __init__(self, home: FurnitureState, tracks: Tracks, is_fixed: bool) -> None:
        self._home, self._tracks = home, tracks
        self._needed = ENOUGH if is_fixed else 1.0  # a robot without a base has no other viewpoint
        self._sample()
        self.in_view: Mask = np.zeros(len(self.points), dtype=bool)
        self.covered: set[str] = set()  # the surfaces that are in view as a whole
        self.base = Pose()  # where the robot stood for a camera's last frame
        self._ever = self.in_view.copy()
        self._streaks: dict[str, Array] = {}  # by source: for how many frames in a row each point has been visible
        self._shown: dict[str, Mask] = {}
        self._visible: dict[str, tuple[Pose, Mask]] = {}  # as last worked out, and from where
        self._home_wide: set[str] = set()  # the live sources that need no viewpoint

    def rearrange(self, renamed: Mapping[str, str]) -> NDArray[np.intp]:
        """Follow the home's change. For each point, returns the row of the earlier one that stands for it, or -1."""
        tops = {_top_of(old): _top_of(new) for old, new in renamed.items()}
        earlier = {{**renamed, **tops}.get(name, name): np.flatnonzero(self.rows_of(name)) for name in self._names}
        explored = {renamed.get(name, name) for name in self._names if name not in self.unexplored}
        before = self.points
        self._sample()
        rows = np.full(len(self.points), -1)
        for name in earlier.keys() & self._names:
            if len(old := earlier[name]):
                gaps = np.linalg.norm(self.points[self.rows_of(name), None] - before[old], axis=2)
                rows[self.rows_of(name)] = np.where(gaps.min(axis=1) <= SAME_POINT, old[gaps.argmin(axis=1)], -1)
        self.unexplored -= {name for name in explored & {*self._names} if (rows[self.rows_of(name)] >= 0).all()}
        self._ever = carried_over(self._ever, rows)
        self._streaks = {source: carried_over(streak, rows) for source, streak in self._streaks.items()}
        self._shown = {source: carried_over(shown, rows) for source, shown in self._shown.items()}
        self._visible.clear()
        self._follow_doors()
        self._sum_up()
        return rows

    def rows_of(self, name: str) -> Mask:
        """None of a surface that has been removed meanwhile."""
        return np.asarray(self._owners == (self._names.index(name) if name in self._names else -1))

    def in_the_open(self, name: str) -> Mask:
        """The rows of a surface that are not shut away, with those of the top above it."""
        rows = self.rows_of(name) & self._reachable
        return rows | self.rows_of(_top_of(name)) if _top_of(name) in self._names else rows

    def see(self, look: Look, frames_to_notice: int, unsettled: Sequence[Point]) -> None:
        if look.covers == "nowhere":
            return
        self._follow_doors()
        if isinstance(look.covers, View):
            self.base, visible = look.base, self._visible_in(look.source, look.covers).copy()
            visible[visible] = ~screened(look.covers.pose.position, self.points[visible], screens_among(self._tracks))
            streak = self._streaks[look.source] = (self._streaks.get(look.source, 0) + 1) * visible.astype(float)
            shown = streak >= frames_to_notice
        else:
            shown = self._reachable
            self._home_wide.add(look.source)
        # What has been shown before stays so, or each stray sighting would put its surroundings in doubt.
        self._shown[look.source] = shown & (self._shown.get(look.source, False) | ~self._close_to(unsettled))
        self._sum_up()

    def lose_sight(self, source: str) -> bool:
        """Returns whether that source showed anything."""
        if self._shown.pop(source, None) is None:
            return False
        self._streaks.pop(source, None)
        self._home_wide.discard(source)
        self._sum_up()
        return True

    def _sample(self) -> None:
        home = self._home
        parts = {name: points_of_piece(piece) for name, piece in home.pieces.items()}
        lidded = [piece for piece in home.pieces.values() if piece.hollow and piece.furniture.has_top]
        parts |= {_top_of(piece.name): points_on_top(piece) for piece in lidded}
        parts |= {floor: points_of_floor(home, room) for room, floor in home.floors.items()}
        self._names = list(parts)
        self._sizes = np.array([len(points) for points in parts.values()])
        self._owners = np.repeat(np.arange(len(parts)), self._sizes)
        self.points: Array = np.concatenate(list(parts.values()))
        self.unexplored = {name for name in (*home.pieces, *home.floors.values()) if len(parts[name])}
        self._openings: list[float] = []
        self._reachable = np.ones(len(self.points), dtype=bool)  # not shut away

    def _sum_up(self) -> None:
        self.in_view = np.any([np.zeros(len(self.points), dtype=bool), *self._shown.values()], axis=0)
        self._ever |= self.in_view
        self.covered = self._whole(self.in_view)
        if self._home_wide:
            self.covered.update(name for name, size in zip(self._names, self._sizes, strict=True) if not size)
        if self.unexplored:
            lacking = set(self._names) - self._whole(self._ever)
            self.unexplored = {name for name in self.unexplored if name in lacking or _top_of(name) in lacking}

    def _whole(self, points: Mask) -> set[str]:
        counts = np.bincount(self._owners[points], minlength=len(self._names))
        return {self._names[n] for n in np.flatnonzero((counts > 0) & (counts >= self._needed * self._sizes))}

    def _follow_doors(self) -> None:
        doors = [piece for piece in self._home.pieces.values() if piece.furniture.handled]
        if (openings := [piece.opening for piece in doors]) == self._openings:
            return
        self._openings = openings
        self._visible.clear()
        for piece in doors:
            rows = self.rows_of(piece.name)
            self.points[rows], self._reachable[rows] = points_of_piece(piece), piece.shows_inside

    def _visible_in(self, source: str, view: View) -> Mask:
        if source not in self._visible or not is_same_pose(self._visible[source][0], view.pose, within=0.01):
            visible = self._reachable & view.frames(self.points)
            visible[visible] = unobstructed(self._home, view.pose.position, self.points[visible])
            self._visible[source] = view.pose, visible
        return self._visible[source][1]

    def _close_to(self, places: Sequence[Point]) -> Mask:
        if not 0 < len(places) <= MOST_UNSETTLED:
            return np.full(len(self.points), bool(places))
        offsets = self.points[:, None, :2] - np.array(places)[:, :2]
        return np.asarray((np.linalg.norm(offsets, axis=2) < UNSETTLED_WITHIN).any(axis=1))


def carried_over(values: NDArray[Value], rows: NDArray[np.intp]) -> NDArray[Value]:
    """The values in these rows, and zero for a row of -1."""
    return np.append(values, np.zeros(1, values.dtype))[rows]


def _top_of(piece: str) -> str:
    return f"top of {piece}"
