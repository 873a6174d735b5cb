"""A body in Gazebo. It commands motors, and takes every position from what Gazebo reports."""

from __future__ import annotations

import math
import os
import secrets
import tempfile
import time
from collections import deque
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from planbridge_scene.geometry import Array, Pose, wrap_angle
from planbridge_scene.yaml_file import FileError
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.gazebo.film import Film
from planbridge_sim.gazebo.fingers import GazeboFingers
from planbridge_sim.gazebo.home import ObservedHome
from planbridge_sim.gazebo.link import PATIENCE_SEC, GazeboFrame, GazeboLink, GazeboReport
from planbridge_sim.gazebo.robot_model import CAMERA_TOPIC, ROBOT, body_of, robot_urdf, wheels_of
from planbridge_sim.gazebo.world_model import FILM_TOPIC, STEP_SEC, full_travel, opening_joint, world_sdf
from planbridge_sim.options import Options
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.falling import FLOOR
from planbridge_sim.physics.hand import SimHand
from planbridge_sim.physics.kinematic_body import MAX_COLLISIONS

CONTROL_SEC = 0.04
MOST_STEPS = 5  # of control, between two looks at what ROS has brought
WHEEL_ACCELERATION = 4.0  # m/s^2 at the rim
STILL = 0.002  # metres or radians per second
SETTLE_SEC = 0.3
MOST_LAG_SEC = 0.1  # of a joint behind its trajectory, at full speed


class GazeboBody(Body):
    """The `Body` whose physics is Gazebo's. Raises FileError for a suction cup or coupled fingers."""

    home: ObservedHome

    def __init__(self, robot: SimRobot, world: WorldFile, options: Options) -> None:
        if any(arm.suction or arm.coupled_joints for arm in robot.file.arms):
            raise FileError(f"{robot.path}: in Gazebo, a hand has one `finger_joint`, and no `suction`")
        self.robot, self.home, self.time = robot, ObservedHome(world), 0.0
        self.base = Pose.at(*world.start.at, 0, math.radians(world.start.facing_deg))
        self.base_velocity, self.positions, self.velocities = (0.0, 0.0), robot.start_positions(), {}
        self.frames: deque[GazeboFrame] = deque(maxlen=10)  # from the robot's sensors, for whoever publishes them
        self._wheels, self._owed_sec = wheels_of(robot), 0.0
        self._link_poses = super().link_poses()
        self._touches: set[tuple[str, str]] = set()
        with ExitStack() as cleanup:
            self._film = cleanup.enter_context(closing(Film(Path(options.video)))) if options.video else None
            folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="planbridge-gazebo-")))
            urdf, sdf = folder / "robot.urdf", folder / "home.sdf"
            urdf.write_text(robot_urdf(robot), "utf-8")
            sdf.write_text(world_sdf(self.home, urdf, gui=options.gui, film=bool(self._film)), "utf-8")
            partition = os.environ.get("GZ_PARTITION", "") if options.ros_gz else f"planbridge-{secrets.token_hex(4)}"
            self.link = cleanup.enter_context(closing(GazeboLink(sdf, partition)))
            self.link.start(options.gazebo, options.gui)
            self._fingers = {
                arm.finger_joint: GazeboFingers(self.link, self.home, robot, arm) for arm in robot.file.arms
            }
            self._fists = {
                arm.tool_frame: SimHand(self.home, Pose()) for arm in robot.file.arms if self.home.switched_on
            }
            self._start()
            self._cleanup = cleanup.pop_all()

    def drive(self, speed: float, turn_rate: float) -> None:
        for name, (side, radius) in self._wheels.items():
            spin = (speed - turn_rate * side) / radius
            self.link.tell("velocity", f"{ROBOT}::{name}", spin, WHEEL_ACCELERATION / radius)

    def move_joints(self, targets: Mapping[str, float]) -> None:
        for name, target in targets.items():
            joint = self.robot.urdf.driven[name]
            target = min(max(target, joint.lower), joint.upper)
            if name in self._fingers:
                self._fingers[name].move(target)
            else:
                self.link.tell("position", f"{ROBOT}::{name}", target, joint.velocity)

    def is_held_back(self, targets: Mapping[str, float]) -> bool:
        joints = self.robot.urdf.driven
        return any(abs(self.positions[n] - target) > joints[n].velocity * MOST_LAG_SEC for n, target in targets.items())

    def steps_in(self, wall_sec: float, speed: float, busy: bool) -> tuple[int, float]:
        """While the robot stands still, time passes no faster than it really does, since each step costs."""
        self._owed_sec += wall_sec * (speed if busy else min(speed, 1))
        steps, self._owed_sec = divmod(self._owed_sec, CONTROL_SEC)
        return min(int(steps), MOST_STEPS), CONTROL_SEC

    def advance(self, seconds: float) -> None:
        if self._film:
            self._film.aim(self.link, self, seconds)
        report = self.link.run(round(seconds / STEP_SEC))
        if report.time > self.time:  # or else somebody has paused it
            self._take_in(report)

    def make_slippery(self, finger_joint: str, slippery: bool) -> None:
        if slippery:
            raise ValueError("a grasp cannot be made to slip in Gazebo")

    def held(self) -> list[str]:
        return [fingers.held for fingers in self._fingers.values() if fingers.held]

    def link_poses(self) -> dict[str, Array]:
        return self._link_poses

    def close(self) -> None:
        self._cleanup.close()

    def _start(self) -> None:
        self.link.read()
        for joint in self.robot.urdf.joints.values():
            if joint.kind != "fixed":
                self.link.tell("start", f"{ROBOT}::{joint.name}", joint.position_in(self.positions))
        for name, opening in self.home.openings.items():
            self.link.tell("start", opening_joint(name), opening * full_travel(self.home.world.furniture[name]))
        wheels = {self.robot.urdf.joints[name].child for name in self._wheels}
        for link in {body_of(self.robot, part.link)[0] for part in self.robot.urdf.parts} - wheels:
            self.link.tell("feel", f"{ROBOT}::{link}")
        self.move_joints({name: position for name, position in self.positions.items() if name not in self._wheels})
        self.drive(0.0, 0.0)
        self.advance(SETTLE_SEC)
        # The first picture takes seconds, for which the clock must not stand still later on.
        self.link.tell("images", topic := f"{CAMERA_TOPIC}/image")
        deadline = time.monotonic() + PATIENCE_SEC
        while not self.frames:
            if time.monotonic() > deadline:
                raise self.link.failure("Gazebo renders no picture")
            time.sleep(0.1)
            self.advance(CONTROL_SEC)
        self.link.tell("ignore", topic)
        self.frames.clear()  # Gazebo's first colour picture is black
        if self._film:
            self.link.tell("images", FILM_TOPIC)

    def _take_in(self, report: GazeboReport) -> None:
        seconds, self.time = report.time - self.time, report.time
        self.home.observe(report.poses, report.joints)
        for fingers in self._fingers.values():
            fingers.observe(report)
        self._note_joints(report, seconds)
        self._note_base(report.poses.get(ROBOT), seconds)
        for tool_frame, fist in self._fists.items() if self.velocities else ():
            fist.tool = self.pose_of(tool_frame)
            fist.press()
        self._note_collisions(report.touches)
        for frame in report.frames:
            (self._film.add if self._film and frame.topic == FILM_TOPIC else self.frames.append)(frame)

    def _note_joints(self, report: GazeboReport, seconds: float) -> None:
        before, self.velocities, changed = self.positions.copy(), {}, False
        for name in before:
            now = self._fingers[name].position if name in self._fingers else report.joints[f"{ROBOT}::{name}"]
            if abs(now - before[name]) > STILL * seconds / 10:
                self.positions[name], changed = now, changed or name not in self._wheels
            if abs(now - before[name]) > STILL * seconds * (10 if name in self._wheels else 1):
                self.velocities[name] = (now - before[name]) / seconds
        if changed:
            self._link_poses = super().link_poses()

    def _note_base(self, pose: Pose | None, seconds: float) -> None:
        self.base_velocity = 0.0, 0.0
        if pose and self.robot.file.base:
            before, self.base = self.base, Pose.at(pose.position[0], pose.position[1], 0, pose.yaw)
            speed = float((self.base.position - before.position) @ before.rotation[:, 0]) / seconds
            turn_rate = wrap_angle(self.base.yaw - before.yaw) / seconds
            if max(abs(speed), abs(turn_rate)) > 2 * STILL:
                self.base_velocity = speed, turn_rate

    def _note_collisions(self, touches: set[tuple[str, str]]) -> None:
        pads = {link for fingers in self._fingers.values() for link in fingers.links}
        for link, other in sorted(touches - self._touches):
            if other != FLOOR and link not in pads and len(self.home.collisions) < MAX_COLLISIONS:
                self.home.collisions.append({"part": link, "with": other, "time": round(self.time, 2)})
        self._touches = touches
