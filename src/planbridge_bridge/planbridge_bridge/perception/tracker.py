"""Follows things through one detector's frames: which sighting is which thing, what is new, and what is gone."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from planbridge_bridge.perception.body_language import WAVE_SEC
from planbridge_bridge.perception.look import Look, Sighting
from planbridge_bridge.perception.nearby import Nearby
from planbridge_bridge.perception.reidentification import NOT_YET, reidentify
from planbridge_bridge.perception.reliability import Reliability
from planbridge_bridge.perception.sight import Sight
from planbridge_bridge.perception.tracks import MAX_TRACKS, Track, Tracks, blend, shift
from planbridge_bridge.perception.vantage import after_a_sighting
from planbridge_scene.geometry import Box, Point, Pose

GATE = 0.1  # how far a thing may be from where it is expected, beyond the detector's own scatter
PERSON_GATE = 0.8
IN_VIEW_SEC = 1.0  # how long a sighting counts as present where absence cannot be seen


@dataclass(eq=False)
class _Newcomer:
    """Sighted, but not yet often enough to be believed."""

    track: Track
    hits: int = 0
    misses: int = 0


class Tracker:
    """Data association for one detector: matches sightings to tracks, confirms new ones and drops missing ones."""

    def __init__(self, tracks: Tracks) -> None:
        self.reliability = Reliability()
        self._tracks = tracks
        self._newcomers: dict[Track, _Newcomer] = {}
        self._stamps: deque[float] = deque(maxlen=64)
        self._doubts: dict[Hashable, float] = {}  # since when
        self._awaits_gesture = False

    def see(self, look: Look, sight: Sight, restless_arms: set[str], other_doubts: Iterable[Hashable]) -> None:
        self._stamps.append(look.stamp)
        known, rest = self._match(look, list(self._tracks), look.sightings, sight)
        for track, sighting in known.items():
            self.reliability.saw_again(track.misses.get(look.source, 0))
            self._update(track, sighting, look, leave=known)
        missing = [track for track in self._tracks if track not in known and self._miss(track, look, sight)]
        if rest:
            matched = _Sighted(known.values())
            rest = [sighting for sighting in rest if not matched.has_double_of(sighting)]
        self._follow_newcomers(look, rest, sight, restless_arms)
        unsure = [track for track in known if track.average.outlier is not None]
        self._awaits_gesture = any(it.body_language and it.body_language.is_undecided for it in known)
        doubts = [*missing, *unsure, *self._newcomers, *other_doubts]
        self._doubts = {doubt: self._doubts.get(doubt, look.stamp) for doubt in doubts}

    def unsettled(self) -> list[Point]:
        """Where something has been sighted that is not yet believed."""
        return [track.box.center for track in self._newcomers]

    def has_looked(self, since: float) -> bool:
        return bool(self._stamps) and self._stamps[-1] > since

    def has_settled(self, since: float) -> bool:
        """Whether enough frames came after that time, and every doubt that they raised is resolved."""
        later, enough = [stamp for stamp in self._stamps if stamp > since], self.reliability.frames_to_notice
        if self._awaits_gesture and later and later[-1] - since < 2 * WAVE_SEC:
            return False
        if len(later) > enough + self.reliability.frames_to_drop + self.reliability.frames_to_confirm:
            return True
        return len(later) >= enough and min(self._doubts.values(), default=math.inf) > later[enough - 1]

    def forget_times(self) -> None:
        self._stamps.clear()
        self._doubts.clear()

    def _match(
        self, look: Look, tracks: Sequence[Track], sightings: Sequence[Sighting], sight: Sight
    ) -> tuple[dict[Track, Sighting], list[Sighting]]:
        """Pair each sighting with a track of its kind, the closest pairs first."""
        expected = Nearby[tuple[int, Track, Box]]()
        for age, track in enumerate(tracks):
            box = sight.box_of(track)
            expected.add(track.category, box.center, (age, track, box))
        pairs = []
        for index, sighting in enumerate(sightings):
            scatter = self.reliability.tolerance * look.blur(sighting.box)
            farthest = math.inf if sighting.identity else PERSON_GATE + scatter
            for age, track, box in expected.around(sighting.category, sighting.box.center, farthest):
                distance = math.dist(box.center, sighting.box.center)
                if track.identity and sighting.identity:
                    if track.identity == sighting.identity:
                        pairs.append((-1.0, index, age, track))
                elif not track.looks_like(sighting.colour):
                    if distance <= scatter + 0.01:  # in the very same spot, it is the colour that is wrong
                        pairs.append((distance + GATE, index, age, track))
                elif distance <= (PERSON_GATE if track.is_person else GATE) + scatter:
                    pairs.append((distance, index, age, track))
        matched: dict[Track, Sighting] = {}
        free = dict(enumerate(sightings))
        for _, index, _, track in sorted(pairs):
            if index in free and track not in matched:
                matched[track] = free.pop(index)
        return matched, list(free.values())

    def _update(self, track: Track, sighting: Sighting, look: Look, leave: Iterable[Track] = ()) -> None:
        track.note_skeleton(sighting, look)
        track.misses[look.source], track.seen[look.source] = 0, look.stamp
        track.last_seen = time.time()
        track.identity = track.identity or sighting.identity
        track.note_colour(sighting)
        if track.is_living:
            track.vantage = after_a_sighting(track.vantage, look, sighting.box.center)
        if track.carried:
            if tool := look.tools.get(track.carried.arm):  # a closing hand nudges a thing
                pose = track.carried.pose
                position = pose.position + 0.25 * (tool.inverse().apply(sighting.box.center) - pose.position)
                track.carried = replace(track.carried, pose=Pose(position, pose.rotation))
            return
        before, sighted = track.box.center, sighting.box.center
        exact = track.is_person or sighting.identity  # people walk, and a tag is never mistaken
        share = 1.0 if exact else track.average.share(before, sighted, look.blur(sighting.box), self.reliability)
        track.box, track.guessed_within = blend(track.box, sighting.box, share), 0.0
        if share == 1 and track.name and math.dist(before, sighted) > 0.01:
            shift([t for t in self._tracks.riders(track.name) if t not in leave], np.subtract(sighted, before))

    def _miss(self, track: Track, look: Look, sight: Sight) -> bool:
        """Count a look that lacks the thing, and say whether it is now in doubt."""
        source = look.source
        if track.misses and source not in track.misses:
            return False  # this detector may not know its kind
        if (track.is_held and source not in track.seen) or not sight.is_plain(track):
            if self._has_lapsed(track.seen.get(source, 0), look):
                track.seen.pop(source, None)
            if source in track.misses:
                track.misses[source] = 0
            return False
        track.misses[source] = track.misses.get(source, 0) + 1
        # A held thing is not dropped for being unseen, but it stays in doubt long enough to turn up elsewhere.
        if track.misses[source] < self.reliability.frames_to_drop + (2 if track.is_held else 0):
            return True
        track.seen.pop(source, None)
        if not track.is_held and not track.seen:
            self._tracks.drop(track)
        else:
            track.misses[source] = 0
        return False

    def _has_lapsed(self, sighted_at: float, look: Look) -> bool:
        """Whether a thing has left the view, and is not merely missed in a frame or two."""
        if look.covers == "nowhere":
            return look.stamp - sighted_at > IN_VIEW_SEC
        return sighted_at < self._stamps[-min(self.reliability.frames_to_notice, len(self._stamps))]

    def _follow_newcomers(self, look: Look, sightings: list[Sighting], sight: Sight, restless_arms: set[str]) -> None:
        again, fresh = self._match(look, list(self._newcomers), sightings, sight)
        sighted = _Sighted(again.values())
        for sighting in fresh[: max(MAX_TRACKS - len(self._tracks.named) - len(self._newcomers), 0)]:
            if not sighted.has_double_of(sighting):
                sighted.add(sighting)
                track = Track(sighting.category, sighting.box)
                self._newcomers[track], again[track] = _Newcomer(track), sighting
        unseen = [track for track in self._tracks if track.seen.get(look.source) != look.stamp] if again else []
        for track, newcomer in list(self._newcomers.items()):
            if track not in again:
                newcomer.misses += 1
                if newcomer.misses >= self.reliability.frames_to_notice:
                    del self._newcomers[track]
                continue
            self._update(track, again[track], look)
            newcomer.hits, newcomer.misses = newcomer.hits + 1, 0
            if newcomer.hits >= self.reliability.frames_to_confirm or track.identity:
                self._admit(track, unseen, look, sight, restless_arms)

    def _admit(self, newcomer: Track, unseen: list[Track], look: Look, sight: Sight, restless_arms: set[str]) -> None:
        """`unseen` are the tracks that this look lacks. One whose name the newcomer takes over is taken out."""
        patience = self.reliability.frames_to_drop
        old = reidentify(newcomer, unseen, self._tracks.gone, look, sight, patience, restless_arms)
        if old is NOT_YET:
            return
        del self._newcomers[newcomer]
        if isinstance(old, Track):
            offset = np.subtract(newcomer.box.center, old.box.center)
            riders = self._tracks.riders(old.name)
            shift([track for track in riders if track.seen.get(look.source) != look.stamp], offset)
            for track in riders:
                track.carried = None
            if old in unseen:
                unseen.remove(old)
            else:
                self._tracks.gone.remove(old)
                if np.linalg.norm(offset) < GATE:  # it never left: the detector misses more than was thought
                    self.reliability.saw_again(old.misses.get(look.source, 0))
            newcomer.name, newcomer.misses = old.name, dict.fromkeys([*old.misses, look.source], 0)
        self._tracks.add(newcomer)


class _Sighted:
    """Sightings that have been accounted for."""

    def __init__(self, sightings: Iterable[Sighting]) -> None:
        self._all, self._widest = Nearby[Sighting](), 0.0
        for sighting in sightings:
            self.add(sighting)

    def add(self, sighting: Sighting) -> None:
        self._all.add(sighting.category, sighting.box.center, sighting)
        self._widest = max(self._widest, min(sighting.box.size))

    def has_double_of(self, sighting: Sighting) -> bool:
        """Whether this is a second box around one of the same things."""
        where = sighting.box.center
        return any(
            sighting.identity == other.identity and math.dist(where, other.box.center) < min(other.box.size) / 2
            for other in self._all.around(sighting.category, where, self._widest / 2)
        )
