"""Whether a thing that appears is one that the robot knew somewhere else."""

from __future__ import annotations

import enum
import math
from collections.abc import Iterable, Sequence

from planbridge_bridge.perception.look import Look
from planbridge_bridge.perception.sight import Sight
from planbridge_bridge.perception.tracks import UNKNOWN, Track

BY_THE_HAND = 0.25  # a carried thing is sighted this far off when stamps are a little wrong
FALLS_WITHIN = 2.0


class Undecided(enum.Enum):
    """The type of the sentinel `NOT_YET`: more frames are needed to decide."""

    NOT_YET = enum.auto()


NOT_YET = Undecided.NOT_YET


def reidentify(
    newcomer: Track,
    unseen: Sequence[Track],
    gone: Iterable[Track],
    look: Look,
    sight: Sight,
    frames_to_drop: int,
    restless_arms: set[str],
) -> Track | Undecided | None:
    """The track whose name the newcomer takes over, None if it is new, or NOT_YET if more frames will tell."""

    def distance(track: Track) -> float:
        return math.dist(sight.box_of(track).center, newcomer.box.center)

    def is_alike(track: Track) -> bool:
        if track.identity and newcomer.identity:
            return track.identity == newcomer.identity
        return track.category == newcomer.category and track.looks_like(newcomer.colour)

    alike = sorted(filter(is_alike, unseen), key=distance)
    for track in alike:
        if track.guessed_within and math.dist(track.box.center[:2], newcomer.box.center[:2]) <= track.guessed_within:
            return track
    for track in alike:
        misses = track.misses.get(look.source, 0)
        if track.is_held and misses >= frames_to_drop and distance(track) <= FALLS_WITHIN:
            return track  # it fell, though the hand felt nothing
        if misses or (track.carried and (track.carried.arm in restless_arms or distance(track) <= BY_THE_HAND)):
            return NOT_YET
    if any(_takes_the_place_of(newcomer, track) and track.misses.get(look.source) for track in unseen):
        return NOT_YET  # more likely a label that flickers
    gone = sorted(filter(is_alike, gone), key=distance)
    if len(gone) == 1 or (gone and distance(gone[0]) < distance(gone[1]) / 3):
        return gone[0]
    return None


def _takes_the_place_of(newcomer: Track, track: Track) -> bool:
    return track.category != UNKNOWN and math.dist(track.box.center, newcomer.box.center) < max(
        min(track.box.size) / 2, 0.03
    )
