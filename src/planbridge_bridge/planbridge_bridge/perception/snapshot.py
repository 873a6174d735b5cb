"""What a belief holds that no fresh look would bring back: names, hidden things, and what was taken on trust."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from planbridge_bridge.perception.belief import Belief
from planbridge_bridge.perception.description import Description
from planbridge_bridge.perception.tracks import Carried, Track
from planbridge_scene.geometry import Box, Point, Pose, point


class InHand(BaseModel):
    arm: str
    position: Point
    orientation: tuple[float, float, float, float]
    size: Point
    is_held: bool


class Known(BaseModel):
    name: str = Field(pattern=r"_[0-9]+$")
    category: str
    center: Point
    size: Point
    yaw: float
    identity: str | None
    colour: str | None
    in_hand: InHand | None


class Snapshot(BaseModel):
    """`home` is a digest of the settings within which the rest makes sense."""

    version: Literal[1] = 1
    home: str
    things: list[Known]
    grip_widths: dict[str, float]
    openings: dict[str, float]
    unexplored: set[str]
    explored_floors: set[str] = set()
    assumed: list[tuple[tuple[str, ...], bool]]


def snapshot_of(home: str, belief: Belief, description: Description) -> Snapshot:
    return Snapshot(
        home=home,
        things=[_known(track) for track in belief.tracks],
        grip_widths={arm: grip.reading_at_grasp for arm, grip in belief.grips.items()},
        openings={name: piece.opening for name, piece in belief.home.pieces.items() if piece.furniture.handled},
        unexplored=belief.coverage.unexplored,
        explored_floors={*belief.home.floors.values()} - belief.coverage.unexplored,
        assumed=list(description.assumed.items()),
    )


def restore(snapshot: Snapshot, belief: Belief, description: Description) -> None:
    """The senses then correct it as they correct any belief."""
    for known in snapshot.things:
        belief.tracks.add(_track(known))
    for arm, width in snapshot.grip_widths.items():
        belief.grips[arm].reading_at_grasp = width
    for name, opening in snapshot.openings.items():
        belief.home.pieces[name].set_opening(opening)
    belief.coverage.unexplored -= (belief.home.pieces.keys() - snapshot.unexplored) | snapshot.explored_floors
    for fact, true in snapshot.assumed:
        description.assume([fact], true, just_now=False)
    belief.relations.update()


def _known(track: Track) -> Known:
    box, in_hand = track.box, None
    if carried := track.carried:
        position, orientation = point(carried.pose.position), carried.pose.quaternion
        in_hand = InHand(
            arm=carried.arm, position=position, orientation=orientation, size=carried.size, is_held=carried.is_held
        )
    return Known(
        name=track.name,
        category=track.category,
        center=box.center,
        size=box.size,
        yaw=box.yaw,
        identity=track.identity,
        colour=track.colour,
        in_hand=in_hand,
    )


def _track(known: Known) -> Track:
    colours = Counter([known.colour] if known.colour else [])
    track = Track(known.category, Box(known.center, known.size, known.yaw), known.identity, known.name, colours=colours)
    if not (hand := known.in_hand):
        return track
    pose = Pose.from_quaternion(hand.position, hand.orientation)
    return replace(track, carried=Carried(hand.arm, pose, hand.size, hand.is_held))
