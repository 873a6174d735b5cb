"""The tracks at one moment, arranged for the questions that are asked again and again until they change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from types import MappingProxyType

import numpy as np

from planbridge_bridge.perception.furniture_state import FurnitureState
from planbridge_bridge.perception.tracks import Tracks
from planbridge_bridge.perception.view import View
from planbridge_bridge.world import KnownThing


class TrackIndex:
    """A read-only index of the tracks by position, support and visibility. Make a new one when they change."""

    def __init__(self, home: FurnitureState, tracks: Tracks) -> None:
        things = {
            t.name: KnownThing(t.name, t.category, t.box, t.is_person, bool(t.seen), t.colour, t.identity)
            for t in tracks
        }
        self.things = MappingProxyType(things)
        self.qualities = {(colour, track.name) for track in tracks if (colour := track.colour)}
        self.qualities |= {(state, track.name) for track in tracks for state in track.postures_and_gestures}
        self.in_view = [name for name, thing in things.items() if thing.in_view]
        self._home = home
        self._loose = [things[track.name] for track in tracks if not track.is_held]
        self._circles = np.array([(*it.box.center[:2], it.box.radius) for it in self._loose]).reshape(-1, 3).T
        self._riders: dict[str, list[str]] = defaultdict(list)
        for track in tracks:
            if track.support and not track.is_held:
                self._riders[track.support[1]].append(track.name)
        boxes = {name: piece.box for name, piece in home.pieces.items()} | {n: things[n].box for n in self.in_view}
        self._sights = [(name, home.room_at(box.center)) for name, box in boxes.items()]
        self._spots = np.array([(*box.center, *box.center[:2], box.top) for box in boxes.values()]).reshape(-1, 3)

    def perhaps_within(self, distance: float, where: Sequence[float]) -> list[KnownThing]:
        """Judged by the circles around their footprints. What is held is left out."""
        x, y, radius = self._circles
        return [self._loose[i] for i in np.flatnonzero(np.hypot(x - where[0], y - where[1]) - radius <= distance)]

    def with_riders(self, names: Iterable[str]) -> set[str]:
        """These, and all that they bear, however indirectly."""
        found = set(names)
        bearers = list(found & self._riders.keys())
        while bearers:
            riders = set(self._riders[bearers.pop()]) - found
            found |= riders
            bearers += riders & self._riders.keys()
        return found

    def framed_by(self, view: View) -> set[str]:
        """The furniture and the things in view whose middle or top is in this picture, in the camera's own room."""
        room, framed = self._home.room_at(view.pose.position), view.frames(self._spots)
        sights = (self._sights[index] for index in np.flatnonzero(framed[::2] | framed[1::2]).tolist())
        return {name for name, its_room in sights if its_room == room}
