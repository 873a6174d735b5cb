"""A body without mass: joints go where they are told, as fast as their limits allow."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from planbridge_scene.geometry import Array, Pose
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.hand import SimHand
from planbridge_sim.physics.home import SimHome
from planbridge_sim.solids import Solids, matrix

GRAZE = 0.005  # a contact that is no deeper is not a collision
MAX_COLLISIONS = 1000


class KinematicBody(Body):
    """The `Body` of the built-in simulator."""

    def __init__(self, robot: SimRobot, world: WorldFile) -> None:
        self.robot, self._world, self.time = robot, world, 0.0
        urdf = robot.urdf
        self._coupled = {joint: arm.finger_joint for arm in robot.file.arms for joint in arm.coupled_joints}
        self._hand_links = {}
        for arm in robot.file.arms:
            palm = (
                urdf.joints[arm.finger_joint].parent
                if arm.finger_joint
                else urdf.joints_above(arm.tool_frame)[-1].parent
            )
            self._hand_links[arm.hand] = {palm} | {j.child for j in urdf.joints.values() if j.parent == palm}
        radii = {part.link: part.size[0] / 2 for part in urdf.parts}
        spinning = [joint for joint in urdf.driven.values() if joint.kind == "continuous" and joint.parent == urdf.root]
        self._wheels = {
            j.name: (j.origin[1, 3], radii[j.child]) for j in spinning if robot.file.base and j.child in radii
        }
        self.reset()

    def reset(self) -> None:
        self.home = SimHome(self._world)
        self.base = Pose.at(*self._world.start.at, 0, math.radians(self._world.start.facing_deg))
        self.base_velocity = self._wanted_velocity = 0.0, 0.0
        self.positions, self.velocities = self.robot.start_positions(), {}
        self._targets: dict[str, float] = {}
        self._touching: set[tuple[str, str]] = set()
        self._pose_links()
        self.hands = {arm.hand: SimHand(self.home, self.pose_of(arm.tool_frame)) for arm in self.robot.file.arms}

    def drive(self, speed: float, turn_rate: float) -> None:
        self._wanted_velocity = speed, turn_rate

    def move_joints(self, targets: Mapping[str, float]) -> None:
        for name, target in targets.items():
            joint = self.robot.urdf.driven[name]
            self._targets[name] = min(max(target, joint.lower), joint.upper)

    def make_slippery(self, finger_joint: str, slippery: bool) -> None:
        self.hands[finger_joint].slippery = slippery

    def switch_suction(self, hand: str, on: bool) -> None:
        self.hands[hand].switch_suction(on)

    def is_sealed(self, hand: str) -> bool:
        return bool(self.hands[hand].grip)

    def slacken(self, finger_joint: str) -> None:
        self.make_slippery(finger_joint, True)

    def held(self) -> list[str]:
        return [hand.held.name for hand in self.hands.values() if hand.held]

    def link_poses(self) -> dict[str, Array]:
        return self._link_poses

    def put(self, base: Pose, positions: Mapping[str, float]) -> None:
        """Move the robot by hand, with whatever it holds."""
        self.base = base
        self.move_joints(positions)
        self.positions |= {name: self._targets[name] for name in positions}
        self._pose_links()
        self._act_on_home()

    def advance(self, seconds: float) -> None:
        self.time += seconds
        self.velocities = {}
        for name, target in self._targets.items():
            position, most = self.positions[name], self.robot.urdf.driven[name].velocity * seconds * 1.001
            if position != target:
                wanted = min(max(target, position - most), position + most)
                self.positions[name] = self._gets_to(name, position, wanted)
                if self.positions[name] != position:
                    self.velocities[name] = (self.positions[name] - position) / seconds
        if self.velocities:
            self._pose_links()
        self._roll(seconds)
        if self.moving:
            self._act_on_home()

    def _gets_to(self, joint: str, position: float, wanted: float) -> float:
        if joint in self.hands:
            return self.hands[joint].move_fingers(position, wanted)
        grip = self.hands[self._coupled[joint]].grip if joint in self._coupled else None
        return max(wanted, grip.finger_position) if grip else wanted

    def _roll(self, seconds: float) -> None:
        speed, turn_rate = self.base_velocity = self._wanted_velocity
        if not (speed or turn_rate):
            return
        (x, y, _), yaw = self.base.position, self.base.yaw
        heading, way = yaw + turn_rate * seconds / 2, speed * seconds
        ahead = Pose.at(x + way * math.cos(heading), y + way * math.sin(heading), 0, yaw + turn_rate * seconds)
        if speed and self._runs_into_something(ahead):
            ahead, speed = Pose.at(x, y, 0, ahead.yaw), 0.0
        self.base, self.base_velocity = ahead, (speed, turn_rate)
        for name, (side, radius) in self._wheels.items():
            self.velocities[name] = (speed - turn_rate * side) / radius
            self.positions[name] = math.remainder(self.positions[name] + self.velocities[name] * seconds, math.tau)

    def _runs_into_something(self, ahead: Pose) -> bool:
        """Once the chassis has hit something, it cannot get closer to it."""
        hit = {other for link, other in self._touching if link == self.robot.urdf.root}
        boxes = [box for owner, box in self.home.obstacles() if owner in hit] if hit else []
        distances = [
            min((box.floor_distance(pose.position) for box in boxes), default=0) for pose in (self.base, ahead)
        ]
        return distances[1] < distances[0]

    def _pose_links(self) -> None:
        self._link_poses = self.robot.urdf.link_poses(self.positions)
        self._solids = solids = self.robot.urdf.solids_at(self._link_poses)
        self._outreach = np.hypot(*(np.abs(solids.poses[:, :2, 3]) + solids.extents[:, :2]).T).max(initial=0)

    def _act_on_home(self) -> None:
        arms = [(arm, self.hands[arm.hand]) for arm in self.robot.file.arms]
        travels = [hand.follow(self.pose_of(arm.tool_frame)) for arm, hand in arms]
        if self._far_from_everything():
            self._touching = set()
            for _, hand in arms:
                hand.pressing = None
            return
        solids = self._solids.moved(matrix(self.base))
        parts, excused = [solids], set[tuple[str, str]]()
        for (arm, hand), travel in zip(arms, travels, strict=True):
            links = self._hand_links[arm.hand]
            hand.touch(solids.only(links), self.positions.get(arm.finger_joint, 0.0), travel)
            excused |= {(link, name) for link in links for name in (hand.pressing, hand.lost) if name}
            if thing := hand.held:
                load = [thing.name, *(rider.name for rider in self.home.load_of(thing))]
                excused |= {(part, name) for part in (*links, thing.name) for name in load}
                # The corners of a round thing's box are not there.
                margin = min(thing.entry.size) / 6 if thing.entry.shape != "box" else 0
                parts.append(Solids.of([(thing.name, thing.pose, thing.entry.size)]).shrunk(margin))
        own = Solids.join(parts).shrunk(GRAZE)
        touching = {pair for pair in own.touching(self.home.solids()) - excused if not self._is_in_a_corner(own, *pair)}
        for part, other in sorted(touching - self._touching):
            if len(self.home.collisions) < MAX_COLLISIONS:
                self.home.collisions.append({"part": part, "with": other, "time": round(self.time, 2)})
        self._touching = touching

    def _is_in_a_corner(self, own: Solids, part: str, other: str) -> bool:
        """Of the box round a thing that is round from above, where there is nothing."""
        thing = self.home.things.get(other)
        if not thing or thing.entry.shape == "box" or thing.entry.hollow or thing.entry.size[0] != thing.entry.size[1]:
            return False
        turned = thing.pose @ Pose.at(0, 0, 0, math.pi / 4)
        return not own.only({part}).touching(Solids.of([(other, turned, thing.entry.size)]))

    def _far_from_everything(self) -> bool:
        """A cheap test that spares most steps of a drive the exact one."""
        solids, here, held = self.home.solids(), self.base.position[:2], self.held()
        loads = (self.home.things[name] for name in held)
        outreach = max([self._outreach, *(math.dist(t.pose.position[:2], here) + max(t.entry.size) for t in loads)])
        gaps = np.hypot(*np.maximum(np.abs(solids.poses[:, :2, 3] - here) - solids.extents[:, :2], 0).T)
        return all(solids.owners[index] in held for index in np.flatnonzero(gaps < outreach + 0.03))
