"""Whether a look would have shown a thing, had it been there."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from planbridge_bridge.perception.floor import distance_to
from planbridge_bridge.perception.furniture_state import FurnitureState
from planbridge_bridge.perception.look import Look
from planbridge_bridge.perception.tracks import Track, Tracks
from planbridge_bridge.perception.view import Mask, View, hidden
from planbridge_scene.geometry import Array, Box, point

ARM_THICKNESS, LINK_THICKNESS = 0.25, 0.1
ENOUGH_OF_IT = 0.3  # of something larger, such as a person, a detector needs only this much of the middle
MIDDLE_TO_CHEST = (0, 0.1, 0.2)  # in heights: somebody close by, or behind a table, shows only from there up
SMALLEST_SCREEN = 0.2
HIDDEN_BY_LOAD = 0.2  # a bowl or plate with this share of it covered may not be recognised
_MIDDLE_AND_TOP_CORNERS = np.array([[0, 0, 0], [1, 1, 1], [1, -1, 1], [-1, 1, 1], [-1, -1, 1]]) * 0.45


def unobstructed(home: FurnitureState, eye: Array, points: Array) -> Mask:
    """Which points have neither furniture nor a wall between them and the eye."""
    if not len(points):
        return np.zeros(0, dtype=bool)
    farthest = np.linalg.norm(points - eye, axis=1).max()
    pieces = [p for p in home.pieces.values() if p.box.floor_distance(eye) <= farthest + max(p.box.size[:2])]
    clear = ~hidden(eye, points, [solid for piece in pieces for solid in piece.solids])
    clear[clear] = ~home.walls_between(eye, points[clear])
    return clear


def screens_among(tracks: Tracks) -> list[Box]:
    """The people and the things that are large enough to hide others."""
    return [t.box for t in tracks if not t.carried and min(t.box.size[2], max(t.box.size[:2])) >= SMALLEST_SCREEN]


def screened(eye: Array, points: Array, screens: Sequence[Box]) -> Mask:
    """Which points lie behind one of these. Where one stands, it is itself what there is to see."""
    return hidden(eye, points, screens) & (distance_to(screens, points[:, :2]) > 0)


class Sight:
    """The visibility test for one look, with occlusion.

    It errs towards "hidden": a thing wrongly remembered costs a second look, one wrongly dropped is lost.
    """

    def __init__(self, look: Look, home: FurnitureState, tracks: Tracks) -> None:
        self._look, self._home, self._tracks = look, home, tracks

    def box_of(self, track: Track) -> Box:
        """Where the thing was when the look was taken: the hand may have moved on since."""
        if track.carried and (tool := self._look.tools.get(track.carried.arm)):
            return track.carried.box(tool)
        return track.box

    def is_plain(self, track: Track) -> bool:
        view = self._look.covers
        if view == "nowhere" or self._is_shut_away(track):
            return False
        if not isinstance(view, View):
            return True
        box = self.box_of(track)
        if track.carried or view.distance(box.center) > view.lens.range[1]:
            return False
        middle = box.pose.apply(_MIDDLE_AND_TOP_CORNERS * np.minimum(box.size, ENOUGH_OF_IT))
        parts = [np.add(middle, (0, 0, up * box.size[2])) for up in (MIDDLE_TO_CHEST if track.is_person else (0,))]
        if track.vantage and track.vantage.would_show(self._look):  # however little of them it showed
            screens = [other.box for other in self._tracks if other.is_living and other is not track]
            return not hidden(view.pose.position, np.vstack(parts), screens).any()
        if not (framed := [points for points in parts if view.frames(points).all()]):
            return False
        its_own = {track, *self._tracks.riders(track.name)}
        load = sum(math.prod(rider.box.size[:2]) for rider in its_own - {track} if rider.seen)
        if load > HIDDEN_BY_LOAD * math.prod(box.size[:2]):
            return False
        others = [self.box_of(other) for other in self._tracks if other not in its_own]
        eye = view.pose.position
        is_clear = any(not hidden(eye, points, self._obstacles + others).any() for points in framed)
        if not is_clear or self._home.wall_between(eye, box.center):
            return False
        return any(not hidden(eye, points, self._obstacles + others + self._limbs).any() for points in framed)

    def _is_shut_away(self, track: Track) -> bool:
        pieces = self._home.pieces
        return any(
            how == "inside" and base in pieces and not pieces[base].shows_inside
            for how, base in self._tracks.supports_of(track)
        )

    @cached_property
    def _limbs(self) -> list[Box]:
        """Rows of cubes from joint to joint. An elbow may stand before the camera while the hand is far below."""
        return [
            Box(point(middle), (LINK_THICKNESS,) * 3)
            for joints in self._look.limbs()
            for start, end in pairwise(joints)
            for middle in np.linspace(start, end, math.ceil(math.dist(start, end) / LINK_THICKNESS) + 1)
        ]

    @cached_property
    def _obstacles(self) -> list[Box]:
        """The furniture, and each arm as a beam from above the base to just beyond the tool."""
        boxes = [solid for piece in self._home.pieces.values() for solid in piece.solids]
        x, y, _ = self._look.base.position
        for tool in self._look.tools.values():
            tx, ty, tz = tool.position
            size = (math.hypot(tx - x, ty - y) + ARM_THICKNESS, ARM_THICKNESS, ARM_THICKNESS)
            boxes.append(Box(((x + tx) / 2, (y + ty) / 2, tz + ARM_THICKNESS / 4), size, math.atan2(ty - y, tx - x)))
        return boxes
