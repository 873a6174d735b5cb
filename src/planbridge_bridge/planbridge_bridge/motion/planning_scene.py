"""Keeps MoveIt's obstacles in step with what the robot believes."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from moveit_msgs.msg import AttachedCollisionObject, CollisionObject, PlanningScene
from shape_msgs.msg import SolidPrimitive

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ServerError
from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.motion.vessels import vessel_of, walls_of
from planbridge_bridge.motion.walls import floor, walls
from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.furniture import Area, Furniture
from planbridge_scene.geometry import Box, Point, Pose, point

OURS = "planbridge/"  # what others put in the planning scene is left alone
UNKNOWN_THINGS = "depth/unknown"
BEYOND_REACH = 0.7  # the elbow and a held thing go farther than the tool
CONTACT = 0.008  # what the hand works on is shrunk by this, since MoveIt takes resting on a table for a collision
WALL_ERROR = 0.035
PERSON_MARGIN = 0.03
TORSO = 0.45  # a standing person's box is wider than this only because they reach out
ABOVE_A_LAP = 0.15
FENCE_HEIGHT = 3.0
BAR_WIDTH, BAR_LENGTH = 0.03, 0.18  # of a handle, with some room

Shape = tuple[Pose, Point]  # a box's pose and size


@dataclass(frozen=True)
class Attachment:
    """How a thing sits in the hand."""

    name: str
    size: Point
    offset: Pose  # of the thing's box, from the grasp point


def moving_part(furniture: str) -> str:
    """The obstacle's name for a piece's door or drawer."""
    return f"{furniture}/moving"


def horizon_of(config: Config) -> float:
    """How far from the base an arm could hit something."""
    return max(arm.reach[1] for arm in config.arms.values()) + BEYOND_REACH


def obstacles(config: Config, world: WorldState, touched: Collection[str] = ()) -> dict[str, list[Box]]:
    """Everything that an arm could hit from where the robot stands, in the map frame."""
    found: dict[str, list[Box]] = {}
    for name, piece in world.furniture.items():
        is_unsure = config.base and config.perception.depth_cameras and not piece.has_top
        found[name] = [_thicker(solid) if is_unsure else solid for solid in piece.fixed_solids()]
        opening = world.openings.get(name, 0.0)
        found[moving_part(name)] = piece.moving_solids(opening) + _handle(piece, opening)
    held = {hand.held for hand in world.hands.values()}
    held |= {fact[1] for fact in world.scene.facts if fact[0] in ("inside", "ontop") and fact[2] in held}
    reached_into = {vessel_of(world, name) for name in touched}
    loads = [world.things[hand.held].box for hand in world.hands.values() if hand.held and hand.held in world.things]
    for name, thing in world.things.items():
        if name in held:
            continue
        if not thing.is_living and (name in reached_into or any(_is_sunk_in(load, thing.box) for load in loads)):
            found[name] = walls_of(thing.box)
        elif thing.is_living:
            found[name] = _body(thing.box, loads)
        else:
            found[name] = _clear_of(loads, thing.box.grown(-CONTACT * (name in touched)))
    for name, zone in world.zones.items():
        found[f"zone/{name}"] = _fence(zone)
    found[UNKNOWN_THINGS] = [part for box in world.obstacles for part in _clear_of(loads, box)]
    horizon = horizon_of(config)
    found["map/floor"] = [floor(world, horizon)]
    if config.base:
        found["map/walls"] = walls(world, horizon, config.base.radius, config.moveit.wall_height)
    return {
        name: boxes
        for name, boxes in found.items()
        if any(box.floor_distance(world.base.position) < horizon for box in boxes)
    }


def shapes_of(boxes: list[Box], frame: Pose) -> list[Shape]:
    """In a frame that has this pose on the map."""
    from_map = frame.inverse()
    return [(from_map @ box.pose, box.size) for box in boxes]


def grown(objects: Mapping[str, list[Shape]], margin: float) -> dict[str, list[Shape]]:
    """The collision objects, with each shape padded by a margin in metres."""
    return {name: [(pose, _grown(size, margin)) for pose, size in shapes] for name, shapes in objects.items()}


async def synchronise(
    backend: Backend, config: Config, frame: Pose, boxes: Mapping[str, list[Box]], grips: Mapping[str, Attachment]
) -> None:
    """Make our part of the planning scene just these boxes and, by arm, held things.

    `frame` is the planning frame on the map. MoveIt is asked what it has, since it or the bridge may have restarted.
    """
    present = await backend.scene()
    diff = PlanningScene(is_diff=True)
    diff.robot_state.is_diff = True
    diff.world.collision_objects = [
        _object(OURS + name, config.planning_frame, shapes_of(parts, frame)) for name, parts in boxes.items()
    ]
    wanted = {f"{OURS}held/{arm}": arm for arm in grips}
    diff.robot_state.attached_collision_objects = [_held(config, arm, grip, -CONTACT) for arm, grip in grips.items()]
    gone = [known.id for known in present.world.collision_objects if known.id.removeprefix(OURS) not in boxes]
    for attached in present.robot_state.attached_collision_objects:
        if attached.object.id.startswith(OURS) and attached.object.id not in wanted:
            detached = AttachedCollisionObject(link_name=attached.link_name, object=_removal(attached.object.id))
            diff.robot_state.attached_collision_objects.append(detached)
            gone.append(attached.object.id)  # MoveIt puts what is detached back into the world
    diff.world.collision_objects += [_removal(name) for name in gone if name.startswith(OURS) and name not in wanted]
    if not await backend.apply(diff):
        raise ServerError(
            f"MoveIt refused the planning scene; does it know the frame '{config.planning_frame}'?",
            code=ErrorCode.PERMANENT,
        )
    # MoveIt does not say whether attaching worked.
    if wanted.keys() - _attached(present) and wanted.keys() - _attached(await backend.scene()):
        raise ServerError(
            "MoveIt did not attach the held thing; is `tool_frame` a link of the robot?", code=ErrorCode.PERMANENT
        )


async def pad(
    backend: Backend, config: Config, grips: Mapping[str, Attachment], margin: float, objects: Mapping[str, list[Shape]]
) -> None:
    """Have MoveIt take held things for larger than they are, by this much on each side, and give others new shapes."""
    diff = PlanningScene(is_diff=True)
    diff.robot_state.is_diff = True
    diff.robot_state.attached_collision_objects = [_held(config, arm, grip, margin) for arm, grip in grips.items()]
    diff.world.collision_objects = [
        _object(OURS + name, config.planning_frame, shapes) for name, shapes in objects.items()
    ]
    if not await backend.apply(diff):
        raise ServerError("MoveIt refused a change of the planning scene")


def _thicker(solid: Box) -> Box:
    """A wall of a bin, into which the hand goes with little room. Depth does not see round it to put it right."""
    return solid.grown(WALL_ERROR) if min(solid.size[:2]) < solid.size[2] / 2 else solid


def _body(box: Box, loads: list[Box]) -> list[Box]:
    """Less the space round an arm that is stretched out to a held thing: MoveIt plans no way out of a collision."""
    box = box.grown(PERSON_MARGIN)
    if not (load := next(filter(box.overlaps, loads), None)):
        return [box]
    size, towards = np.array(box.size), np.sign(box.pose.inverse().apply(load.center))
    cut = np.maximum(size - TORSO - 2 * PERSON_MARGIN, 0) * (1, 1, 0)
    torso = Box(point(-towards * cut / 2), point(size - cut)).seen_from_parent_of(box.pose)
    lap = load.bottom - ABOVE_A_LAP - box.bottom
    return [torso, Box((*box.center[:2], box.bottom + lap / 2), (*box.size[:2], lap), box.yaw)] if lap > 0 else [torso]


def _clear_of(loads: list[Box], box: Box) -> list[Box]:
    """Less what seems to be within a held thing, which is an error of measurement that would pin the arm."""
    depth = max(
        (min(-box.floor_gap(load), box.top - load.bottom, load.top - box.bottom) for load in loads), default=0.0
    )
    if depth <= 0:
        return [box]
    return [box.grown(-depth)] if min(box.size) > 2 * depth else []


def _is_sunk_in(load: Box, other: Box) -> bool:
    return other.floor_distance(load.center) == 0 and other.bottom - CONTACT < load.bottom < other.top - 2 * CONTACT


def _grown(size: Point, margin: float) -> Point:
    return Box((0, 0, 0), size).grown(margin).size


def _held(config: Config, arm: str, grip: Attachment, margin: float) -> Any:
    settings = config.arms[arm]
    shape = (settings.grasp_point @ grip.offset, _grown(grip.size, margin))
    return AttachedCollisionObject(
        link_name=settings.tool_frame,
        object=_object(f"{OURS}held/{arm}", settings.tool_frame, [shape]),
        touch_links=settings.end_effector.links,
    )


def _attached(scene: Any) -> set[str]:
    return {attached.object.id for attached in scene.robot_state.attached_collision_objects}


def _object(object_id: str, frame: str, shapes: list[Shape]) -> Any:
    message = CollisionObject(
        id=object_id,
        operation=CollisionObject.ADD,
        pose=pose_message(Pose()),
        primitives=[SolidPrimitive(type=SolidPrimitive.BOX, dimensions=list(map(float, size))) for _, size in shapes],
        primitive_poses=[pose_message(pose) for pose, _ in shapes],
    )
    message.header.frame_id = frame
    return message


def _removal(object_id: str) -> Any:
    return CollisionObject(id=object_id, operation=CollisionObject.REMOVE)


def _handle(piece: Furniture, opening: float) -> list[Box]:
    """The bar and its posts. An open hand fits round it."""
    if not piece.handled:
        return []
    gap = piece.handled.handle_gap
    return [Box((-gap / 2, 0, 0), (gap + BAR_WIDTH, BAR_WIDTH, BAR_LENGTH)).seen_from_parent_of(piece.handle(opening))]


def _fence(zone: Area) -> list[Box]:
    return [
        Box(
            ((x1 + x2) / 2, (y1 + y2) / 2, FENCE_HEIGHT / 2),
            (math.hypot(x2 - x1, y2 - y1), 0.02, FENCE_HEIGHT),
            math.atan2(y2 - y1, x2 - x1),
        )
        for (x1, y1), (x2, y2) in pairwise([*zone.polygon, zone.polygon[0]])
    ]
