"""The things that the robot knows of, seen or remembered."""

from __future__ import annotations

import math
import time
from collections import Counter, deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from planbridge_bridge.perception.body_language import BodyLanguage
from planbridge_bridge.perception.look import Look, Sighting
from planbridge_bridge.perception.reliability import Average
from planbridge_bridge.perception.vantage import Vantage
from planbridge_scene.geometry import Array, Box, Point, Pose, point
from planbridge_scene.taxonomy import is_a, is_living

MAX_TRACKS = 5000
MAX_GONE = 200
UNKNOWN = "object.n.01"  # held, but never seen

Support = tuple[str, str]  # "ontop", "inside" or "has", and the name of what bears the thing


@dataclass(frozen=True)
class Carried:
    """How a track is attached to a hand."""

    arm: str
    pose: Pose  # in the tool frame
    size: Point
    is_held: bool  # False for what rides on or in the held thing

    def box(self, tool: Pose) -> Box:
        return Box.around(tool @ self.pose, self.size)


@dataclass(eq=False)
class Track:
    """One thing or person over time, with its box in the map frame."""

    category: str
    box: Box
    identity: str | None = None
    name: str = ""
    support: Support | None = None
    carried: Carried | None = None
    guessed_within: float = 0.0  # above 0 from being let go, or a jump of the localisation, until it is seen again
    average: Average = field(default_factory=Average)
    colours: Counter[str] = field(default_factory=Counter)
    misses: dict[str, int] = field(default_factory=dict)  # in a row, by each source that has ever seen it
    seen: dict[str, float] = field(default_factory=dict)  # when last, by each source that has it in view
    last_seen: float = field(default_factory=time.time)  # or let go, in Unix time, which outlasts a restart
    body_language: BodyLanguage | None = None
    vantage: Vantage | None = None  # only of the living, for whom a halted arm waits

    def __post_init__(self) -> None:
        self.is_person = is_a(self.category, "person.n.01")
        self.is_living = is_living(self.category)

    @property
    def colour(self) -> str | None:
        return max(self.colours, key=self.colours.__getitem__) if self.colours else None

    @property
    def is_held(self) -> bool:
        return self.carried is not None and self.carried.is_held

    @property
    def postures_and_gestures(self) -> frozenset[str]:
        """As last seen. They lapse once the person is seen only by detectors that give no skeletons."""
        language = self.body_language
        return language.states if language and (language.source in self.seen or not self.seen) else frozenset()

    def note_skeleton(self, sighting: Sighting, look: Look) -> None:
        language = self.body_language
        if self.is_person and sighting.keypoints and not (language and language.source in self.seen):
            language = self.body_language = BodyLanguage(look.source)
        if language and language.source == look.source:
            language.see(look.stamp, sighting.keypoints or {})

    def looks_like(self, colour: str | None) -> bool:
        return colour is None or self.colour in (None, colour)

    def note_colour(self, sighting: Sighting) -> None:
        if sighting.colour:
            self.colours[sighting.colour] += 1
            if self.colours[sighting.colour] > 50:  # so that a wrong start can be outvoted
                self.colours = Counter({colour: votes // 2 for colour, votes in self.colours.items() if votes > 1})


class Tracks:
    """All tracks by name. A new one is numbered within its category, and no name goes to a second thing."""

    def __init__(self, taken_names: Collection[str]) -> None:
        self.named: dict[str, Track] = {}
        self.gone: deque[Track] = deque(maxlen=MAX_GONE)  # kept so that a thing that comes back gets its name back
        self._taken_names = taken_names
        self._numbers: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Track]:
        return iter(list(self.named.values()))

    def add(self, track: Track) -> None:
        if track in self.gone:
            self.gone.remove(track)
        while not track.name or track.name in self._taken_names:
            self._numbers[track.category] += 1
            track.name = f"{track.category}_{self._numbers[track.category]}"
        # A name that comes from before a restart is not given again either.
        self._numbers[track.category] = max(self._numbers[track.category], int(track.name.rpartition("_")[2]))
        self.named[track.name] = track

    def drop(self, track: Track) -> None:
        del self.named[track.name]
        track.support, track.carried = None, None
        if track.category != UNKNOWN:
            self.gone.append(track)

    def in_view(self) -> set[str]:
        return {name for name, track in self.named.items() if track.seen}

    def held_by(self, arm: str) -> Track | None:
        return next((t for t in self.named.values() if t.carried and t.carried.is_held and t.carried.arm == arm), None)

    def supports_of(self, track: Track) -> Iterator[Support]:
        """What bears a thing, what bears that, and so on."""
        below: Track | None = track
        for _ in self.named:
            if below is None or below.support is None:
                return
            yield below.support
            below = self.named.get(below.support[1])

    def riders(self, name: str, relation: str | None = None) -> list[Track]:
        """All that is borne by something, however indirectly."""
        return [
            track
            for track in self.named.values()
            if any(base == name and relation in (None, how) for how, base in self.supports_of(track))
        ]


def shift(tracks: list[Track], offset: Array) -> None:
    """Translate the tracks' boxes in place, by an offset in the map frame."""
    for track in tracks:
        track.box = replace(track.box, center=point(offset + track.box.center))


def blend(old: Box, new: Box, share: float) -> Box:
    """Part of the way from one box to another. A box turned by a quarter, with its sides swapped, is the same box."""
    if share >= 1:
        return new
    quarters = round((new.yaw - old.yaw) / (math.pi / 2))
    size = (new.size[1], new.size[0], new.size[2]) if quarters % 2 else new.size
    yaw = old.yaw + share * (new.yaw - quarters * math.pi / 2 - old.yaw)
    return Box(_towards(old.center, new.center, share), _towards(old.size, size, share), yaw)


def _towards(old: Point, new: Point, share: float) -> Point:
    return old[0] + share * (new[0] - old[0]), old[1] + share * (new[1] - old[1]), old[2] + share * (new[2] - old[2])
