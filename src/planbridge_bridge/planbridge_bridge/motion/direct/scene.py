"""The obstacles and held things that MoveIt would keep in its planning scene."""

from __future__ import annotations

from typing import Any

import numpy as np
from moveit_msgs.msg import AttachedCollisionObject, CollisionObject, PlanningScene

from planbridge_bridge.motion.arm_model import matrix_of
from planbridge_bridge.motion.direct.collisions import CollisionBody
from planbridge_bridge.motion.direct.shapes import Boxes
from planbridge_bridge.motion.planning_scene import OURS
from planbridge_bridge.ros.geometry_messages import pose_from


class CollisionScene:
    """The direct back end's planning scene, which is updated by `PlanningScene` diffs."""

    def __init__(self) -> None:
        self._world: dict[str, CollisionBody] = {}
        self._held: dict[str, CollisionBody] = {}

    @property
    def obstacles(self) -> list[CollisionBody]:
        return list(self._world.values())

    @property
    def loads(self) -> list[CollisionBody]:
        return list(self._held.values())

    def apply(self, diff: Any) -> None:
        for attached in diff.robot_state.attached_collision_objects:
            _change(self._held, attached.object, "what the hand holds")
        for change in diff.world.collision_objects:
            _change(self._world, change, change.id.removeprefix(OURS))

    def names(self) -> Any:
        """As a PlanningScene."""
        scene = PlanningScene()
        scene.world.collision_objects = [CollisionObject(id=name) for name in self._world]
        scene.robot_state.attached_collision_objects = [
            AttachedCollisionObject(link_name=load.link, object=CollisionObject(id=name))
            for name, load in self._held.items()
        ]
        return scene


def _change(solids: dict[str, CollisionBody], change: Any, name: str) -> None:
    solids.pop(change.id, None)
    shapes = zip(change.primitive_poses, change.primitives, strict=True)
    if boxes := [(matrix_of(pose_from(pose)), np.array(box.dimensions) / 2) for pose, box in shapes]:
        solids[change.id] = CollisionBody(name, change.header.frame_id, Boxes.of(boxes))
