"""What bears a thing. The present support is tested more loosely than a new one, so that it does not flicker."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from planbridge_bridge.perception.furniture_state import FurnitureState, TrackedFurniture
from planbridge_bridge.perception.tracks import Support, Track
from planbridge_scene.geometry import Box
from planbridge_scene.taxonomy import is_a

CONTACT = 0.05  # how far a bottom may seem to be from the surface on which it rests
HOVER = 0.2  # the same where nobody could be holding the thing: its size may be badly estimated
SLACK = 0.02
PERSON_REACH = 0.7
SHALLOWEST_VESSEL = 0.03


def support_of(
    track: Track, neighbours: Sequence[Track], people: Sequence[Track], home: FurnitureState
) -> Support | None:
    """`neighbours` are the things that might bear it."""
    borne = _on_furniture(track, home, CONTACT)
    for other in sorted(neighbours, key=lambda other: (-other.box.bottom, other.box.radius)):
        # What lies in a heap in a container is in the container.
        in_a_heap = borne and borne[0] == "inside" and other.box.radius < 1.3 * track.box.radius
        if not in_a_heap and (relation := _relation_to_thing(track, other)):
            return relation, other.name
    if borne:
        return borne
    holder = min(people, key=lambda person: person.box.floor_distance(track.box.center), default=None)
    if holder and track.box.bottom > HOVER:
        reach = PERSON_REACH + (0.15 if track.support == ("has", holder.name) else 0)
        if holder.box.floor_distance(track.box.center) <= reach:
            return "has", holder.name
    return _on_furniture(track, home, HOVER)


def landing_height(box: Box, others: Iterable[Track], home: FurnitureState) -> float:
    """The height at which a box comes to rest if it falls straight down."""
    heights = [0.0]
    for piece in home.pieces.values():
        if piece.hollow and piece.hollow.floor_distance(box.center) <= SLACK / 2:
            heights.append(piece.hollow.bottom)
        if piece.furniture.has_top and piece.box.floor_distance(box.center) == 0:
            heights.append(piece.box.top)
    for other in others:
        if not other.is_person and other.box.floor_distance(box.center) == 0:
            roomy = _could_hold(other.box, box) and (
                is_a(other.category, "container.n.01") or box.bottom < other.box.center[2]
            )
            heights.append(other.box.bottom + 0.005 if roomy else other.box.top)
    return max(height for height in heights if height <= max(box.center[2], box.bottom + SLACK, 0))


def _on_furniture(track: Track, home: FurnitureState, gap: float) -> Support | None:
    box = track.box
    found = [(*each, piece.name) for piece in home.pieces.values() for each in _relations_to_piece(track, piece, gap)]
    # What lies in a box is not on the table under it, though a thin floor puts the two within a detector's error.
    floors = [height for relation, height, _ in found if relation == "inside" and height < box.center[2]]
    fits = [
        (abs(box.bottom - height), (relation, name))
        for relation, height, name in found
        if relation == "inside" or all(height > floor for floor in floors)
    ]
    if fits:
        return min(fits)[1]
    if box.bottom <= gap + SLACK:
        floor = ("ontop", home.floors[home.room_at(box.center)])
        if track.support and track.support != floor and track.support[1] in home.floors.values():
            # On a threshold it stays in the room that it was in.
            x, y, _ = box.center
            rooms = {home.room_at((x + dx, y + dy)) for dx in (-CONTACT, CONTACT) for dy in (-CONTACT, CONTACT)}
            if any(home.floors[room] == track.support[1] for room in rooms):
                return track.support
        return floor
    return None


def _relations_to_piece(track: Track, piece: TrackedFurniture, gap: float) -> Iterable[tuple[str, float]]:
    box, hollow = track.box, piece.hollow
    if hollow:
        slack = SLACK if track.support == ("inside", piece.name) else 0.0
        lowest_part = box.center[2] if piece.furniture.has_top else box.bottom + SLACK
        if (
            hollow.floor_distance(box.center) <= SLACK / 2 + slack
            and hollow.bottom - CONTACT - slack <= box.bottom
            and lowest_part <= hollow.top + slack
        ):
            yield "inside", hollow.bottom
    if piece.furniture.has_top:
        slack = SLACK if track.support == ("ontop", piece.name) else 0.0
        if (
            piece.box.floor_distance(box.center) <= SLACK / 2 + 2 * slack
            and box.bottom <= piece.box.top + gap + slack
            and max(box.center[2], box.bottom + CONTACT) + slack >= piece.box.top
        ):
            yield "ontop", piece.box.top


def _relation_to_thing(track: Track, other: Track) -> str | None:
    box, base = track.box, other.box
    present = track.support[0] if track.support and track.support[1] == other.name else None
    slack = SLACK / 2 if present else -SLACK / 4
    if base.grown(slack).floor_distance(box.center) > 0:
        return None
    sunk = base.top - box.bottom
    deep = min(base.size[2] / 2, CONTACT) + {"inside": -SLACK / 2, "ontop": SLACK / 2, None: 0}[present]
    if _could_hold(base, box) and sunk > deep and box.bottom >= base.bottom - SLACK - slack:
        return "inside"
    is_higher = box.center[2] > base.center[2] and (box.bottom > base.center[2] or base.radius > box.radius)
    return "ontop" if is_higher and abs(sunk) <= CONTACT / 2 + SLACK / 2 + slack else None


def _could_hold(vessel: Box, box: Box) -> bool:
    return vessel.size[2] >= SHALLOWEST_VESSEL and min(vessel.size[:2]) > 1.1 * min(box.size[:2])
