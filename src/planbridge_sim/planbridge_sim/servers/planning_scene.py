"""MoveIt's planning scene. It holds only what clients put into it, and nothing of the simulated home."""

from __future__ import annotations

import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from moveit_msgs import msg
from shape_msgs.msg import SolidPrimitive

from planbridge_scene.geometry import Array, Pose, point
from planbridge_sim.files.urdf import as_boxes
from planbridge_sim.messages import read_pose, write_pose
from planbridge_sim.motion.chain import SerialChain
from planbridge_sim.motion.collisions import SimCollisionChecker
from planbridge_sim.simulation import Simulation
from planbridge_sim.solids import Solids, matrix, pose_of

Operation = msg.CollisionObject


@dataclass(frozen=True)
class SceneObject:
    """A collision object, in the world or attached to a link."""

    link: str  # the planning frame, unless it is attached
    pose: Array  # in that link's frame
    primitives: tuple[tuple[Any, Pose], ...]
    solids: Solids  # in its own frame
    touch_links: tuple[str, ...] = ()


class PlanningScene:
    """The collision objects and allowed contacts that arm motions are planned against."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, self._robot = sim, sim.body.robot
        self.frame = self._robot.urdf.root
        self.clear()

    def clear(self) -> None:
        self.world: dict[str, SceneObject] = {}
        self.attached: dict[str, SceneObject] = {}
        self._allowed = set(self._robot.may_touch)
        self._allowed_by_default: dict[str, bool] = {}

    def fork(self) -> PlanningScene:
        fork = copy.copy(self)
        fork.world, fork.attached = dict(self.world), dict(self.attached)
        return fork

    def locate(self, frame: str) -> Array:
        """A frame's pose in the planning frame, now. An object that is given on the map stays put on the robot."""
        pose = self._sim.frame(frame.lstrip("/") or self.frame)
        if pose is None:
            raise LookupError(f"unknown frame '{frame}'")
        return matrix(self._sim.body.base.inverse() @ pose)

    def apply(self, scene: Any) -> bool:
        """Whether every change to the world worked. As in MoveIt, failing to attach something is not reported."""
        if not scene.is_diff:
            self.clear()
        self.apply_state(scene.robot_state)
        allowed = scene.allowed_collision_matrix
        if allowed.entry_names:  # it replaces the whole matrix, the SRDF's pairs included
            rows = zip(allowed.entry_names, allowed.entry_values, strict=False)
            self._allowed = {
                frozenset((a, b))
                for a, row in rows
                for b, on in zip(allowed.entry_names, row.enabled, strict=False)
                if on
            }
            self._allowed_by_default = dict(
                zip(allowed.default_entry_names, allowed.default_entry_values, strict=False)
            )
        worked = [self._change(change) for change in scene.world.collision_objects]
        return all(worked)

    def apply_state(self, state: Any) -> None:
        if not state.is_diff and (state.joint_state.name or state.attached_collision_objects):
            self.attached = {}
        for change in state.attached_collision_objects:
            if change.object.operation == Operation.REMOVE:
                self._detach(change.object.id, change.link_name)
            elif change.link_name in self._robot.urdf.links:
                self._attach(change)

    def collisions(self, chain: SerialChain) -> SimCollisionChecker:
        obstacles = Solids.join([entry.solids.moved(entry.pose) for entry in self.world.values()])
        attached = [(entry.link, entry.solids.moved(entry.pose)) for entry in self.attached.values()]
        allowed = self._allowed | {
            frozenset((name, link))
            for name, entry in self.attached.items()
            for link in (entry.link, *entry.touch_links)
        }
        anything = {name for name, on in self._allowed_by_default.items() if on}
        return SimCollisionChecker(
            chain, obstacles, attached, lambda a, b: frozenset((a, b)) in allowed or a in anything or b in anything
        )

    def describe(self, components: int) -> Any:
        wanted, parts = components or 0xFFFF, msg.PlanningSceneComponents
        scene = msg.PlanningScene()
        if wanted & (parts.ROBOT_STATE | parts.ROBOT_STATE_ATTACHED_OBJECTS):
            scene.robot_state = self.robot_state(self._sim.body.positions)
        if wanted & parts.ROBOT_STATE_ATTACHED_OBJECTS:
            scene.robot_state.attached_collision_objects = [
                msg.AttachedCollisionObject(link_name=e.link, object=_write(name, e), touch_links=list(e.touch_links))
                for name, e in self.attached.items()
            ]
        if wanted & parts.WORLD_OBJECT_GEOMETRY:
            scene.world.collision_objects = [_write(name, entry) for name, entry in self.world.items()]
        elif wanted & parts.WORLD_OBJECT_NAMES:
            scene.world.collision_objects = [msg.CollisionObject(id=name) for name in self.world]
        if wanted & parts.ALLOWED_COLLISION_MATRIX:
            allowed, names = scene.allowed_collision_matrix, sorted(set().union(*self._allowed))
            allowed.entry_names = names
            rows = [[frozenset((a, b)) in self._allowed for b in names] for a in names]
            allowed.entry_values = [msg.AllowedCollisionEntry(enabled=row) for row in rows]
            allowed.default_entry_names = list(self._allowed_by_default)
            allowed.default_entry_values = list(self._allowed_by_default.values())
        return scene

    def robot_state(self, positions: dict[str, float]) -> Any:
        state = msg.RobotState()
        state.joint_state.header.frame_id = self.frame
        state.joint_state.name, state.joint_state.position = list(positions), list(positions.values())
        return state

    def _change(self, change: Any) -> bool:
        known = self.world.get(change.id)
        if change.operation == Operation.REMOVE:
            self.world = {name: entry for name, entry in self.world.items() if change.id not in ("", name)}
            return not change.id or known is not None
        try:
            entry = self._read(change)
        except (LookupError, ValueError):
            return False
        if change.operation == Operation.MOVE:
            if known:
                self.world[change.id] = replace(known, pose=entry.pose)
            return known is not None
        if not entry.primitives:
            return False
        if change.operation == Operation.APPEND and known:
            into = pose_of(np.linalg.inv(known.pose) @ entry.pose)
            more = tuple((shape, into @ pose) for shape, pose in entry.primitives)
            entry = replace(
                known, primitives=known.primitives + more, solids=_solids(change.id, known.primitives + more)
            )
        self.world[change.id] = entry
        return True

    def _attach(self, change: Any) -> None:
        name = change.object.id
        try:
            entry = self._read(change.object) if change.object.primitives else self.world[name]
        except (LookupError, ValueError):
            return
        self.world.pop(name, None)
        pose = np.linalg.inv(self.locate(change.link_name)) @ entry.pose
        self.attached[name] = replace(entry, link=change.link_name, pose=pose, touch_links=tuple(change.touch_links))

    def _detach(self, wanted: str, link: str) -> None:
        """What is detached stays in the world, where it is."""
        for name, entry in list(self.attached.items()):
            if wanted in ("", name) and link in ("", entry.link):
                del self.attached[name]
                self.world[name] = replace(entry, link=self.frame, pose=self.locate(entry.link) @ entry.pose)

    def _read(self, change: Any) -> SceneObject:
        if change.meshes or change.planes or len(change.primitive_poses) > len(change.primitives):
            raise ValueError("only primitives are understood, each with at most one pose")
        poses = [read_pose(pose) for pose in change.primitive_poses] + [Pose()] * len(change.primitives)
        primitives = tuple(zip(change.primitives, poses, strict=False))
        pose = self.locate(change.header.frame_id) @ matrix(read_pose(change.pose))
        return SceneObject(self.frame, pose, primitives, _solids(change.id, primitives))


def _solids(name: str, primitives: tuple[tuple[Any, Pose], ...]) -> Solids:
    groups = []
    for primitive, pose in primitives:
        size = list(primitive.dimensions)
        if primitive.type == SolidPrimitive.BOX:
            groups.append(as_boxes(name, pose, point(size), "box"))
        elif primitive.type == SolidPrimitive.SPHERE:
            groups.append(as_boxes(name, pose, point([2 * size[0]] * 3), "round"))
        else:
            groups.append(as_boxes(name, pose, (2 * size[1], 2 * size[1], size[0]), "cylinder"))
    return Solids.join(groups)


def _write(name: str, entry: SceneObject) -> Any:
    message = msg.CollisionObject(id=name, pose=write_pose(pose_of(entry.pose)))
    message.header.frame_id = entry.link
    message.primitives = [primitive for primitive, _ in entry.primitives]
    message.primitive_poses = [write_pose(pose) for _, pose in entry.primitives]
    return message
