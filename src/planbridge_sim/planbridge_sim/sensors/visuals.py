"""How the home and the robot look: coloured boxes, ellipsoids and cylinders."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from planbridge_scene.geometry import Array, Box, Point, Pose, rotation_about
from planbridge_sim.files.world_file import FurnitureEntry, PersonEntry, Placed, Shape, WorldFile
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.home import HANDLE_SIZE
from planbridge_sim.physics.skeleton import hips_of, joints_of
from planbridge_sim.physics.thing import SimThing
from planbridge_sim.solids import pose_of

RGB: dict[str, Point] = {
    "red": (0.86, 0.14, 0.13),
    "orange": (0.98, 0.55, 0.1),
    "yellow": (0.98, 0.85, 0.22),
    "green": (0.36, 0.68, 0.28),
    "blue": (0.24, 0.43, 0.76),
    "purple": (0.55, 0.42, 0.72),
    "pink": (0.95, 0.6, 0.7),
    "brown": (0.6, 0.4, 0.23),
    "beige": (0.86, 0.79, 0.66),
    "white": (0.96, 0.97, 0.98),
    "grey": (0.52, 0.56, 0.6),
    "black": (0.14, 0.14, 0.16),
}
FLOORS: list[Point] = [(0.8, 0.84, 0.84), (0.87, 0.75, 0.59), (0.76, 0.8, 0.7), (0.82, 0.76, 0.78)]
PLASTER, SKIN = (0.94, 0.92, 0.88), (0.8, 0.6, 0.47)
SHIRT, TROUSERS = (0.16, 0.55, 0.55), (0.2, 0.25, 0.38)


@dataclass(frozen=True, eq=False)
class Visual:
    """One coloured shape to render, posed on the map. `rgb` runs from 0 to 1."""

    pose: Pose
    size: Point
    rgb: Point
    shape: Shape = "box"


def visuals_of(body: Body, wall_height: float) -> list[Visual]:
    """Every shape of the home and the robot as they are now, with walls of this height in metres."""
    home = body.home
    found = walls(home.world, wall_height) + floors(home.world)
    for name, piece in home.world.furniture.items():
        found += carcass(piece, home.switched_on.get(name, False)) + door_or_drawer(piece, home.openings.get(name, 0))
    found += [look for thing in home.things.values() for look in movable(thing)]
    found += [look for name, somebody in home.people.items() for look in person(somebody, home.reached_for_by(name))]
    if home.world.dock and body.robot.file.base:
        found += dock(home.world.dock, body.robot.file.base.radius)
    links = body.link_poses()
    for part in body.robot.urdf.parts:
        found.append(Visual(body.base @ pose_of(links[part.link]) @ part.pose, part.size, part.rgb, part.shape))
    return found


def walls(world: WorldFile, height: float) -> list[Visual]:
    """The world's walls, cut at this height in metres."""
    return [_boxed(box, PLASTER) for box in world.wall_boxes(height)]


def floors(world: WorldFile) -> list[Visual]:
    """A slab under each room's bounding box, in alternating colours."""
    found = []
    for index, room in enumerate(world.rooms.values()):
        (x1, y1), (x2, y2) = np.min(room.polygon, axis=0), np.max(room.polygon, axis=0)
        found.append(_boxed(Box(((x1 + x2) / 2, (y1 + y2) / 2, -0.03), (x2 - x1, y2 - y1, 0.06)), FLOORS[index % 4]))
    return found


def legs(piece: FurnitureEntry) -> list[Box]:
    """Four posts under a piece on the map, or none if it reaches the floor."""
    x, y, height = piece.size[0] / 2 - 0.04, piece.size[1] / 2 - 0.04, piece.underside
    corners = ((x, y), (x, -y), (-x, y), (-x, -y)) if height else ()
    return [Box((*corner, height / 2), (0.05, 0.05, height)).seen_from_parent_of(piece.frame) for corner in corners]


def carcass(piece: FurnitureEntry, switched_on: bool) -> list[Visual]:
    """The parts of a piece that never move, and its switch: green when on, and red when off."""
    found = [_boxed(box, RGB[piece.colour]) for box in (*piece.fixed_solids(), *legs(piece))]
    if piece.switch:
        size = (0.05, 0.05, 0.006) if piece.switch.side == "top" else (0.006, 0.05, 0.05)
        found.append(Visual(piece.frame @ Pose.at(*piece.switch.at), size, RGB["green" if switched_on else "red"]))
    return found


def door_or_drawer(piece: FurnitureEntry, opening: float) -> list[Visual]:
    """The moving part of a piece with its handle, at an opening from 0 to 1."""
    found = [_boxed(box, RGB[piece.colour]) for box in piece.moving_solids(opening)]
    if piece.handled:
        handle, gap = piece.handle(opening), piece.handled.handle_gap
        found.append(Visual(handle, HANDLE_SIZE, RGB["black"], "cylinder"))
        found += [Visual(handle @ Pose.at(-gap / 2, 0, z), (gap, 0.012, 0.012), RGB["black"]) for z in (-0.06, 0.06)]
    return found


def movable(thing: SimThing) -> list[Visual]:
    """A thing's shapes at its present pose. A hollow one is drawn as boxes."""
    shape = "box" if thing.entry.hollow else thing.entry.shape
    return [Visual(pose, size, RGB[thing.entry.colour], shape) for pose, size in thing.parts()]


def person(somebody: PersonEntry, reached_for: Array | None = None) -> Iterator[Visual]:
    """A figure in its posture and gesture. Its right hand goes to `reached_for`, a point on the map."""
    hips, joints = hips_of(somebody), joints_of(somebody)
    if reached_for is not None:
        joints |= {"right_elbow": (joints["right_elbow"] + reached_for) / 2, "right_wrist": reached_for}
    for side in ("left", "right"):
        for start, end in pairwise(("hip", "knee", "ankle")):
            yield _limb(joints[f"{side}_{start}"], joints[f"{side}_{end}"], 0.15, TROUSERS)
        for start, end in pairwise(("shoulder", "elbow", "wrist")):
            yield _limb(joints[f"{side}_{start}"], joints[f"{side}_{end}"], 0.085, SHIRT)
    yield Visual(hips @ Pose.at(0, 0, 0.22), (0.26, 0.38, 0.76), SHIRT, "round")
    yield Visual(hips @ Pose.at(0.01, 0, 0.69), (0.2, 0.18, 0.24), SKIN, "round")
    yield Visual(hips @ Pose.at(-0.015, 0, 0.73), (0.2, 0.195, 0.19), (0.22, 0.16, 0.12), "round")
    if somebody.posture == "sitting":
        yield Visual(hips @ Pose.at(0.04, 0, -0.27), (0.32, 0.32, 0.38), RGB["grey"], "cylinder")


def dock(where: Placed, radius: float) -> list[Visual]:
    """A plate under the robot, and a post before it."""
    docked = Pose.at(*where.at, 0, math.radians(where.facing_deg))
    plate = Visual(docked @ Pose.at(radius / 2, 0, 0.005), (radius + 0.2, 0.34, 0.01), RGB["black"])
    return [plate, Visual(docked @ Pose.at(radius + 0.07, 0, 0.12), (0.08, 0.3, 0.24), RGB["orange"])]


def _limb(start: Array, end: Array, width: float, rgb: Point) -> Visual:
    length = math.dist(start, end)
    x, y, z = (end - start) / length
    tilted = Pose(rotation=rotation_about((0, 1, 0), math.acos(min(max(z, -1), 1))))
    pose = Pose.at(0, 0, 0, math.atan2(y, x)).shifted((start + end) / 2) @ tilted
    return Visual(pose, (width, width, length + width / 2), rgb, "cylinder")


def _boxed(box: Box, rgb: Point) -> Visual:
    return Visual(box.pose, box.size, rgb)
