"""The facts that follow from where things are."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from planbridge_bridge.perception.furniture_state import FurnitureState
from planbridge_bridge.perception.supports import CONTACT, SLACK, support_of
from planbridge_bridge.perception.tracks import Support, Track, Tracks
from planbridge_scene.geometry import Box
from planbridge_scene.scene import Fact

NEXT_TO = 0.15  # the widest gap between things that are next to each other
NEXT_TO_FURNITURE = 0.3  # the same for a thing on the floor and a piece of furniture
NOTICEABLE = 0.003  # smaller moves do not have the facts worked out again
THRESHOLD = 0.15  # how far a person must be into a room to have entered it


class Relations:
    """Derives spatial facts such as `ontop`, `inside` and `has` from the tracks, whenever those have moved."""

    def __init__(self, home: FurnitureState, tracks: Tracks) -> None:
        self.facts: set[Fact] = set()
        self.revision = 0  # grows whenever the facts or the positions have changed
        self._home, self._tracks = home, tracks
        self._basis: dict[Track, tuple[Box, bool]] = {}
        self._openings: list[float] = []

    def rearrange(self) -> None:
        self._openings = [math.nan]  # which nothing equals
        self.update()

    def update(self) -> None:
        tracks = list(self._tracks)
        openings = [piece.opening for piece in self._home.pieces.values()]
        if openings == self._openings and len(tracks) == len(self._basis) and not any(map(self._has_changed, tracks)):
            return
        self._openings, self._basis = openings, {track: (track.box, track.is_held) for track in tracks}
        things, people = [t for t in tracks if not t.is_person], [t for t in tracks if t.is_person]
        close = _close_pairs(things)
        self._find_supports(things, people, close)
        facts: set[Fact] = {("inroom", person.name, self._room_of(person)) for person in people}
        for track in things:
            if track.support:
                how, base = track.support
                if how != "has":
                    facts.add((how, track.name, base))
                facts.update(("has", who, track.name) for by, who in self._tracks.supports_of(track) if by == "has")
                facts.update(self._beside(track, track.support, close[track]))
        self.facts = facts
        self.revision += 1

    def _has_changed(self, track: Track) -> bool:
        if track not in self._basis:
            return True
        box, was_held = self._basis[track]
        return was_held != track.is_held or math.dist(box.center, track.box.center) > NOTICEABLE

    def _find_supports(self, things: list[Track], people: list[Track], close: dict[Track, list[Track]]) -> None:
        for track in things:
            if track.is_held:
                track.support = None
            elif not track.carried:
                bearers = [
                    other
                    for other in close[track]
                    if not other.carried
                    and other.box.floor_distance(track.box.center) <= SLACK
                    and all(base != track.name for _, base in self._tracks.supports_of(other))
                ]
                track.support = support_of(track, bearers, people, self._home)
            elif track.support and track.support[1] not in self._tracks.named:
                track.support = None

    def _beside(self, track: Track, support: Support, neighbours: list[Track]) -> Iterator[Fact]:
        for other in neighbours:
            fact = ("nextto", track.name, other.name)
            if track.name < other.name and other.support == support and support[0] != "has":
                level = track.box.bottom < other.box.top + SLACK and other.box.bottom < track.box.top + SLACK
                if level and track.box.floor_gap(other.box) <= NEXT_TO + self._slack(fact):
                    yield fact
        on_the_floor = support[1] in self._home.floors.values()
        for piece in self._home.pieces.values():
            under, beside = ("under", track.name, piece.name), ("nextto", track.name, piece.name)
            if piece.name == support[1] or support[0] != "ontop":
                continue
            if piece.box.floor_distance(track.box.center) <= self._slack(under):
                if track.box.top <= piece.box.bottom + CONTACT + self._slack(under) and piece.box.bottom > 0:
                    yield under
            elif on_the_floor and piece.box.floor_gap(track.box) <= NEXT_TO_FURNITURE + self._slack(beside):
                yield beside

    def _slack(self, fact: Fact) -> float:
        return 2 * SLACK if fact in self.facts else 0.0

    def _room_of(self, person: Track) -> str:
        x, y, _ = person.box.center
        around = [
            self._home.room_at((x + dx, y + dy)) for dx in (-THRESHOLD, THRESHOLD) for dy in (-THRESHOLD, THRESHOLD)
        ]
        return next(
            (room for room in around if ("inroom", person.name, room) in self.facts), self._home.room_at((x, y))
        )


def _close_pairs(things: list[Track]) -> dict[Track, list[Track]]:
    """For each thing, those that are close enough to bear it or be next to it."""
    close: dict[Track, list[Track]] = defaultdict(list)
    if things:
        x, y, radius = np.array([(*track.box.center[:2], track.box.radius) for track in things], dtype=np.float32).T
        gaps = np.hypot(x[:, None] - x, y[:, None] - y) - radius[:, None] - radius
        for one, other in np.argwhere(gaps <= NEXT_TO + 2 * SLACK).tolist():
            if one != other:
                close[things[one]].append(things[other])
    return close
