"""The geometry of a head's two joints, whichever way their axes point."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from planbridge_bridge.config.head import HeadConfig
from planbridge_bridge.motion.kinematics import Joint, Kinematics
from planbridge_scene.geometry import Array, Pose
from planbridge_scene.yaml_file import suggest

ROUNDS = 4
CLEAR_OF_THE_STOP = 0.01  # a controller may refuse a goal at the very limit


class Neck:
    """The kinematics of a pan-tilt unit.

    Raises ValueError if the URDF does not fit the settings. Poses are in the frame of the link `root`.
    """

    def __init__(self, kinematics: Kinematics, settings: HeadConfig) -> None:
        self.names = settings.pan_joint, settings.tilt_joint
        paths = {link: above for link in kinematics.links if (above := kinematics.above(link))}
        children = {above[-1].name: link for link, above in paths.items()}
        for name in self.names:
            if name not in children:
                raise ValueError(f"the URDF has no joint '{name}'; {suggest(name, children)}")
        self.children = {name: children[name] for name in self.names}
        self.tip = max(self.children.values(), key=lambda link: len(paths[link]))
        self.joints = {joint.name: joint for joint in paths[self.tip] if joint.name in self.names}
        if len(self.joints) < 2 or any(joint.kind not in ("revolute", "continuous") for joint in self.joints.values()):
            raise ValueError(f"'{self.names[0]}' and '{self.names[1]}' are not two turning joints, one on the other")
        chain = kinematics.chain(self.tip, self.names)
        assert chain
        self._chain, self.root = chain, chain.root
        given = settings.pan_limits, settings.tilt_limits
        self.limits = {name: _limits(self.joints[name], own) for name, own in zip(self.names, given, strict=True)}

    def tip_at(self, positions: Mapping[str, float]) -> Pose:
        return self._chain.poses(positions)[-1]

    def towards(self, spot: Array, optical: Pose) -> dict[str, float]:
        """The positions that bring a spot nearest the middle of a camera, whose pose in the tip's frame is given."""
        positions = {name: self.within(name, 0.0) for name in self.names}
        rows = {joint.name: row for row, joint in enumerate(self._chain.joints)}
        for name in self.names * ROUNDS:
            poses = self._chain.poses(positions)
            axis, camera = poses[rows[name]].rotation @ self.joints[name].axis, poses[-1] @ optical
            turn = _turn_about(axis, camera.rotation[:, 2], spot - camera.position)
            positions[name] = self.within(name, positions[name] + turn)
        return positions

    def position_of(self, name: str, child: Pose) -> float:
        """Of a joint whose child link has this pose in its parent's frame."""
        joint = self.joints[name]
        across = np.cross(joint.axis, np.eye(3)[np.argmin(np.abs(joint.axis))])
        return self._unwrapped(name, _turn_about(joint.axis, across, joint.origin.rotation.T @ child.rotation @ across))

    def within(self, name: str, position: float) -> float:
        least, most = self.limits[name]
        return min(max(self._unwrapped(name, position), least + CLEAR_OF_THE_STOP), most - CLEAR_OF_THE_STOP)

    def _unwrapped(self, name: str, position: float) -> float:
        middle = sum(self.limits[name]) / 2
        return middle + math.remainder(position - middle, math.tau)


def _limits(joint: Joint, given: tuple[float, float] | None) -> tuple[float, float]:
    least, most = given or ((-math.pi, math.pi) if joint.kind == "continuous" else joint.limits)
    least, most = max(least, joint.limits[0]), min(most, joint.limits[1])
    if most - least <= 2 * CLEAR_OF_THE_STOP:
        raise ValueError(
            f"'{joint.name}' has no room to turn: the URDF allows {joint.limits[0]:g} to {joint.limits[1]:g}"
        )
    return least, most


def _turn_about(axis: Array, start: Array, end: Array) -> float:
    return math.atan2(axis @ np.cross(start, end), start @ end - (start @ axis) * (end @ axis))
