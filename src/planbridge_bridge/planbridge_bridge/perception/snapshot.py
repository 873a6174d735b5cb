"""What a belief holds that no fresh look would bring back: names, hidden things, and what was taken on trust."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field, FiniteFloat

from planbridge_bridge.perception.belief import Belief
from planbridge_bridge.perception.description import Description
from planbridge_bridge.perception.tracks import MAX_TRACKS, UNKNOWN, Carried, Track
from planbridge_scene.geometry import Box, Point, Pose, point
from planbridge_scene.taxonomy import is_living


class StoredAttachment(BaseModel):
    """The stored form of a carried thing's pose in the tool frame."""

    arm: str
    position: Point
    orientation: tuple[float, float, float, float]
    size: Point
    is_held: bool


class StoredTrack(BaseModel):
    """The stored form of a track."""

    name: str = Field(pattern=r"_[0-9]+$")
    category: str
    center: Point
    size: Point
    yaw: float
    identity: str | None
    colour: str | None
    in_hand: StoredAttachment | None
    last_seen: FiniteFloat = 0.0  # version 1 does not say

    @property
    def is_lasting(self) -> bool:
        return not (self.in_hand or self.category == UNKNOWN or is_living(self.category))


class Snapshot(BaseModel):
    """The stored form of a belief.

    `home` is a digest of the settings within which the rest makes sense. Version 1 is always of a crash.
    """

    version: Literal[1, 2] = 2
    home: str
    has_ended: bool = False  # in good order
    pieces: set[str] | None = None  # of furniture, at that time
    things: list[StoredTrack]
    grip_widths: dict[str, float]
    openings: dict[str, float]
    unexplored: set[str]
    explored_floors: set[str] = set()
    assumed: list[tuple[tuple[str, ...], bool]]


def snapshot_of(home: str, belief: Belief, description: Description) -> Snapshot:
    """Copy what must outlast a restart out of the belief, in a form that can be stored."""
    return Snapshot(
        home=home,
        pieces=set(belief.home.pieces),
        things=[_known(track) for track in belief.tracks],
        grip_widths={arm: grip.reading_at_grasp for arm, grip in belief.grips.items()},
        openings={name: piece.opening for name, piece in belief.home.pieces.items() if piece.furniture.handled},
        unexplored=belief.coverage.unexplored,
        explored_floors={*belief.home.floors.values()} - belief.coverage.unexplored,
        assumed=list(description.assumed.items()),
    )


def restore(snapshot: Snapshot, belief: Belief, description: Description) -> None:
    """All of it, right after a crash. The senses then correct it as they correct any belief."""
    _put_back(snapshot.things, snapshot.openings, belief)
    for arm in snapshot.grip_widths.keys() & belief.grips.keys():
        belief.grips[arm].reading_at_grasp = snapshot.grip_widths[arm]
    pieces = set(belief.home.pieces) if snapshot.pieces is None else snapshot.pieces
    belief.coverage.unexplored -= (pieces - snapshot.unexplored) | snapshot.explored_floors
    for fact, true in snapshot.assumed:
        description.assume([fact], true, just_now=False)


def restore_things(snapshot: Snapshot, belief: Belief, seen_since: float) -> None:
    """Only what tends to stay: no people, nothing in a hand, no open door, and nothing that was taken on trust."""
    things = [known for known in snapshot.things if known.is_lasting and known.last_seen >= seen_since]
    _put_back(things, snapshot.openings, belief)
    for piece in belief.home.pieces.values():
        belief.doors.forget(piece)  # what lies in a drawer goes in with it
    belief.relations.update()


def _put_back(things: list[StoredTrack], openings: dict[str, float], belief: Belief) -> None:
    """Half of the room for tracks stays free, so that old memories never keep a new thing out."""
    latest = {it.name for it in sorted(things, key=lambda it: (not it.in_hand, -it.last_seen))[: MAX_TRACKS // 2]}
    for known in things:
        if known.name in latest and (not known.in_hand or known.in_hand.arm in belief.grips):
            belief.tracks.add(_track(known))
    for name, piece in belief.home.pieces.items():
        if piece.furniture.handled and name in openings:
            piece.set_opening(openings[name])
    belief.revision += 1
    belief.relations.update()


def _known(track: Track) -> StoredTrack:
    box, in_hand = track.box, None
    if carried := track.carried:
        position, orientation = point(carried.pose.position), carried.pose.quaternion
        in_hand = StoredAttachment(
            arm=carried.arm, position=position, orientation=orientation, size=carried.size, is_held=carried.is_held
        )
    return StoredTrack(
        name=track.name,
        category=track.category,
        center=box.center,
        size=box.size,
        yaw=box.yaw,
        identity=track.identity,
        colour=track.colour,
        in_hand=in_hand,
        last_seen=track.last_seen,
    )


def _track(known: StoredTrack) -> Track:
    colours = Counter([known.colour] if known.colour else [])
    track = Track(known.category, Box(known.center, known.size, known.yaw), known.identity, known.name, colours=colours)
    track.last_seen = known.last_seen
    if not (hand := known.in_hand):
        return track
    pose = Pose.from_quaternion(hand.position, hand.orientation)
    return replace(track, carried=Carried(hand.arm, pose, hand.size, hand.is_held))
