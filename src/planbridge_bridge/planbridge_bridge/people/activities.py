"""From boxes around people to what they do. Nothing counts until it has lasted for a moment."""

from __future__ import annotations

import math
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

MAX_PEOPLE = 50
ON_THE_FLOOR_BELOW = 0.55  # metres, of the body's top
ADULT_LENGTH = 1.1  # a shorter body on the floor is a child at play, unless it stood taller before
UPRIGHT_RATIO, LYING_RATIO = 2.2, 0.75  # of height to length
STILL_WITHIN, WALKED_BEYOND = 0.15, 0.6  # metres
SAME_PERSON_WITHIN = 1.0
DOOR_RADIUS = 1.5
WALKING_SEC = 3.0
ARRIVING_SEC = 5.0
FALLEN_KEPT_SEC = 600.0
UNSEEN_KEPT_SEC = 12 * 3600.0


@dataclass(frozen=True)
class Limits:
    """How long each state must last before it counts, and where people can be seen to leave."""

    enter_sec: float = 1.5
    leave_sec: float = 5.0
    posture_sec: float = 1.5
    asleep_sec: float = 900.0
    door: tuple[float, float] | None = None
    sees_whole_home: bool = False


@dataclass(frozen=True)
class PersonBox:
    """One detection. Heights are above the floor. The last three are what a recogniser adds, if anything."""

    track: str
    position: tuple[float, float]
    top: float
    height: float
    length: float
    name: str = ""
    identity: str = ""
    activity: str = ""


@dataclass(eq=False)
class TrackedPerson:
    """What is known of one tracked person."""

    body: PersonBox
    first_seen: float
    seen: float
    key: str = field(default_factory=lambda: uuid.uuid4().hex[:12])
    name: str = ""
    identity: str = ""
    entered: float | None = None
    came_by_the_door: bool = True
    tallest: float = 0.0
    posture: str = ""
    seeming: tuple[str, float] = ("", 0.0)
    still: tuple[tuple[float, float], float] = ((math.inf, math.inf), 0.0)
    stayed: tuple[tuple[float, float], float] = ((math.inf, math.inf), 0.0)


class ActivityMonitor:
    """Tracks people from frame to frame, and tells their arrivals, activities and departures."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._people: list[TrackedPerson] = []
        self._now = 0.0
        self._sees_the_way_out = limits.door is not None or limits.sees_whole_home

    def see(self, now: float, bodies: Sequence[PersonBox]) -> list[dict[str, Any]]:
        """The people of an event. Somebody who leaves, or is lost from sight, is listed once more."""
        if now < self._now - 1:  # the clock was set back
            self._people.clear()
        self._now = now
        tracks, seen = {body.track for body in bodies if body.track}, set()
        for body in bodies[:MAX_PEOPLE]:
            if person := self._match(body, [it for it in self._people if it not in seen], tracks):
                seen.add(person)
                self._update(person, body)
        gone = [person for person in self._people if person not in seen and self._is_gone(person)]
        self._people = [person for person in self._people if person not in gone]
        last = "leaving" if self._sees_the_way_out else "out of sight"
        return self.people() + [self._entry(person, last) for person in gone if person.entered is not None]

    def people(self) -> list[dict[str, Any]]:
        return [self._entry(person, self._activity(person)) for person in self._people if person.entered is not None]

    def with_track(self, track: str) -> TrackedPerson | None:
        return next((person for person in self._people if track and person.body.track == track), None)

    def recognise(self, person: TrackedPerson, identity: str = "", name: str = "") -> None:
        """If they are somebody who was lost from sight, they are not two people."""
        person.identity, person.name = identity or person.identity, name or person.name
        for other in [other for other in self._people if other is not person and other.seen < person.first_seen]:
            if (identity and other.identity == identity) or (name and other.name == name):
                self._people.remove(other)
                person.key, person.entered, person.came_by_the_door = other.key, other.entered, other.came_by_the_door

    def _match(self, body: PersonBox, free: list[TrackedPerson], tracks: set[str]) -> TrackedPerson | None:
        """Trackers change their ids, most of all when somebody falls, so the nearest lost person is the same one."""
        if same := [person for person in free if body.track and person.body.track == body.track]:
            return same[0]
        lost = [
            (math.dist(person.body.position, body.position), number)
            for number, person in enumerate(free)
            if person.body.track not in tracks and not _differ(person, body)
        ]
        is_indoors = not self._is_at_the_door(body)
        if lost and (min(lost)[0] <= SAME_PERSON_WITHIN or (is_indoors and len(lost) == 1)):
            return free[min(lost)[1]]
        if len(self._people) >= MAX_PEOPLE:
            return None
        self._people.append(TrackedPerson(body, self._now, self._now, came_by_the_door=not is_indoors))
        return self._people[-1]

    def _update(self, person: TrackedPerson, body: PersonBox) -> None:
        now = self._now
        person.body, person.seen, person.tallest = body, now, max(person.tallest, body.height)
        self.recognise(person, body.identity, body.name)
        if person.entered is None and now - person.first_seen >= self._limits.enter_sec:
            person.entered = now
        if (posture := _posture(body, person.tallest)) != person.seeming[0]:
            person.seeming = posture, now
        if now - person.seeming[1] >= self._limits.posture_sec and posture != person.posture:
            person.posture, person.still = posture, (body.position, now)
        if math.dist(person.still[0], body.position) > STILL_WITHIN:
            person.still = body.position, now
        if math.dist(person.stayed[0], body.position) > WALKED_BEYOND:
            person.stayed = body.position, now

    def _activity(self, person: TrackedPerson) -> str:
        assert person.entered is not None
        if person.posture == "fallen":
            return "fallen on the floor"
        if person.came_by_the_door and self._now - person.entered < ARRIVING_SEC:
            return "just walked in" if self._sees_the_way_out else "now in sight"
        if person.body.activity or not person.posture:
            return person.body.activity
        if person.posture == "standing":
            return (
                "walking" if self._now - person.stayed[1] < WALKING_SEC or person.seen < self._now - 60 else "standing"
            )
        # Somebody who sits still may be watching a film.
        is_asleep = person.posture == "lying" and person.seen - person.still[1] >= self._limits.asleep_sec
        return "asleep" if is_asleep else person.posture

    def _is_gone(self, person: TrackedPerson) -> bool:
        unseen_sec = self._now - person.seen
        if person.entered is None:
            return unseen_sec > self._limits.enter_sec / 2
        if "fallen" in (person.posture, person.seeming[0]):  # a detector loses people who lie on the floor
            if unseen_sec >= self._limits.posture_sec:
                person.posture = "fallen"
            return unseen_sec > FALLEN_KEPT_SEC
        return unseen_sec > (self._limits.leave_sec if self._is_at_the_door(person.body) else UNSEEN_KEPT_SEC)

    def _is_at_the_door(self, body: PersonBox) -> bool:
        return self._limits.door is None or math.dist(self._limits.door, body.position) <= DOOR_RADIUS

    def _entry(self, person: TrackedPerson, activity: str) -> dict[str, Any]:
        entry = {"name": person.name or "unknown", "activity": activity, "track": person.key}
        position = [round(value, 1) for value in person.body.position]
        return entry | {"position": position} | ({"id": person.identity} if person.identity else {})


def _differ(person: TrackedPerson, body: PersonBox) -> bool:
    return any(old and new and old != new for old, new in ((person.name, body.name), (person.identity, body.identity)))


def _posture(body: PersonBox, tallest: float) -> str:
    if body.top < ON_THE_FLOOR_BELOW and max(body.length, tallest) >= ADULT_LENGTH:
        return "fallen"
    if body.height < LYING_RATIO * body.length:
        return "lying"
    return "standing" if body.height >= UPRIGHT_RATIO * body.length and body.height > 0.8 * tallest else "sitting"
