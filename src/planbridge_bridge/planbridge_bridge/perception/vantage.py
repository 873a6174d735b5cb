"""From where somebody was last seen. A view that has shown them steadily would show them still."""

from __future__ import annotations

import math
from dataclasses import dataclass

from planbridge_bridge.perception.look import Look
from planbridge_bridge.perception.view import View, is_same_pose
from planbridge_scene.geometry import Point, Pose

STEADY_FRAMES = 8
ROBOT_STILL, BODY_STILL = 0.02, 0.1


@dataclass
class Vantage:
    """A still arrangement of camera, hands and person, and the number of frames that showed the person in it."""

    source: str
    poses: list[Pose]  # of the camera and the hands
    where: Point
    frames: int = 1

    def would_show(self, look: Look) -> bool:
        return self.frames >= STEADY_FRAMES and self.is_that_of(look)

    def is_that_of(self, look: Look) -> bool:
        poses = _poses_of(look)
        is_alike = look.source == self.source and len(poses) == len(self.poses)
        return is_alike and all(is_same_pose(a, b, ROBOT_STILL) for a, b in zip(poses, self.poses, strict=True))


def after_a_sighting(vantage: Vantage | None, look: Look, where: Point) -> Vantage | None:
    """Count one more frame if nothing has moved, and else begin a new vantage. Only camera views count."""
    if not isinstance(look.covers, View):
        return vantage
    if vantage and vantage.is_that_of(look) and math.dist(vantage.where, where) < BODY_STILL:
        vantage.frames += 1
        return vantage
    return Vantage(look.source, _poses_of(look), where)


def _poses_of(look: Look) -> list[Pose]:
    return [look.covers.pose, *look.tools.values()] if isinstance(look.covers, View) else []
