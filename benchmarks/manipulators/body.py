"""MuJoCo behind the simulator's `Body`. Only contact holds a thing."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree

import cv2
import mujoco
import numpy as np
import yaml

from benchmarks.manipulators import scene
from benchmarks.manipulators.robots import CAMERA, Setup
from planbridge_scene.geometry import Box, Pose
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.home import SimHome

STILL = 1e-3
ASLEEP = 1e-4  # while nothing is held or moves faster than this, the physics is skipped


class MujocoBody(Body):
    def __init__(self, folder: Path, setup: Setup, seed: int, scratch: Path) -> None:
        dice = random.Random(seed)
        spots = scene.shuffled(setup, dice)
        self.setup, self.things, self.model = setup, list(spots), scene.build(folder, setup, spots)
        self.data = mujoco.MjData(self.model)
        self.robot, self.home = _skeleton(folder, setup, scratch), SimHome(_world(setup))
        self.bumped: set[str] = set()  # the furniture that the robot has touched
        self._targets = {name: servo.start for name, servo in setup.servos.items()}
        self._command = (0.0, 0.0)
        self._owners = [self.model.body(self.model.body_rootid[body]).name for body in self.model.geom_bodyid]
        self._joints = {name: self.data.joint(name) for name in self.robot.urdf.driven}
        for name, servo in setup.servos.items():
            self.data.actuator(name).ctrl = servo.start
            for joint in (name, *servo.followers):
                self.data.joint(joint).qpos = servo.start
        if setup.base:
            for name, most in zip(scene.BASE_JOINTS, (0.5, 0.5, math.pi), strict=True):
                self.data.joint(name).qpos = dice.uniform(-most, most)
        self.base = Pose.at(0, 0, setup.foot_height)
        self.advance(1.0)  # the things settle

    def drive(self, speed: float, turn_rate: float) -> None:
        self._command = speed, turn_rate

    def move_joints(self, targets: Mapping[str, float]) -> None:
        self._targets |= {name: target for name, target in targets.items() if name in self._targets}

    def advance(self, seconds: float) -> None:
        data = self.data
        if self.setup.base:
            (speed, turn_rate), yaw = self._command, self.base.yaw
            data.ctrl[-3:] = speed * math.cos(yaw), speed * math.sin(yaw), turn_rate
        servos, steps = self.setup.servos, round(seconds / self.model.opt.timestep)
        setpoints, most = data.ctrl[: len(servos)], np.array([servo.speed for servo in servos.values()]) * seconds
        change = np.clip(list(self._targets.values()) - setpoints, -most, most) / steps
        fastest = np.abs([*change / self.model.opt.timestep, *self._command, *data.qvel]).max()
        if data.time and fastest < ASLEEP and not self.held():
            steps, data.time = 0, data.time + seconds
        for _ in range(steps):
            setpoints += change
            mujoco.mj_step(self.model, data)
        self.time = data.time
        self.positions = {name: float(joint.qpos[0]) for name, joint in self._joints.items()}
        self.velocities = {name: float(it.qvel[0]) for name, it in self._joints.items() if abs(it.qvel[0]) > STILL}
        self.base_velocity = (0.0, 0.0)
        if self.setup.base:
            x, y, yaw = data.qpos[:3]
            self.base = Pose.at(x, y, 0, yaw)
            self.base_velocity = data.qvel[0] * math.cos(yaw) + data.qvel[1] * math.sin(yaw), data.qvel[2]
        self.bumped |= self.touching(self.robot.urdf.root) & self.setup.furniture.keys()

    def make_slippery(self, finger_joint: str, slippery: bool) -> None:
        """Whether a thing slips is up to the physics."""

    def held(self) -> list[str]:
        return [name for name in self.things if self.touching(name) == {self.robot.urdf.root}]

    def touching(self, name: str) -> set[str]:
        pairs = [{self._owners[a], self._owners[b]} for a, b in self.data.contact.geom.tolist()]
        return {other for pair in pairs if name in pair for other in pair} - {name}

    def box_of(self, name: str) -> Box:
        """The least upright box round a thing."""
        geom, mesh = self.data.geom(name), self.model.mesh(name)
        points = self.model.mesh_vert[mesh.vertadr[0] : mesh.vertadr[0] + mesh.vertnum[0] : 8]
        points = points @ geom.xmat.reshape(3, 3).T + geom.xpos
        (x, y), (length, width), degrees = cv2.minAreaRect(points[:, :2].astype(np.float32))
        bottom, top = points[:, 2].min(), points[:, 2].max()
        return Box((x, y, (bottom + top) / 2), (length, width, top - bottom), math.radians(degrees))

    def first_hit(self, start: np.ndarray, end: np.ndarray) -> str | None:
        """What a ray meets."""
        geom = np.zeros(1, np.int32)
        mujoco.mj_ray(self.model, self.data, start, end - start, None, 1, -1, geom)
        return self._owners[geom[0]] if geom[0] >= 0 else None

    def photograph(self, path: Path) -> None:
        camera = mujoco.MjvCamera()
        camera.lookat, camera.distance = self.setup.view
        camera.azimuth, camera.elevation = 130, -25
        with mujoco.Renderer(self.model, 720, 960) as renderer:
            renderer.update_scene(self.data, camera)
            cv2.imwrite(str(path), renderer.render()[..., ::-1])


def _skeleton(folder: Path, setup: Setup, scratch: Path) -> SimRobot:
    """Links and joints, for TF. The shapes are MuJoCo's business."""
    urdf = scene.read_urdf(folder, setup)
    for link in urdf.findall("link"):
        link[:] = []
    if setup.camera_stand:
        ElementTree.SubElement(urdf, "link", name=CAMERA)
        stand = ElementTree.SubElement(urdf, "joint", name="camera_stand", type="fixed")
        for tag, values in (("parent", {"link": "base_link"}), ("child", {"link": CAMERA})):
            ElementTree.SubElement(stand, tag, values)
        ElementTree.SubElement(stand, "origin", setup.camera_stand)
    ElementTree.ElementTree(urdf).write(scratch / "skeleton.urdf")
    file = {"version": 1, "urdf": "skeleton.urdf", "base": setup.base, "frames": {"camera": CAMERA, "laser": "laser"}}
    (path := scratch / "skeleton.yaml").write_text(yaml.safe_dump(file))
    return SimRobot(path)


def _world(setup: Setup) -> WorldFile:
    """For the map, and for the stand-in of Nav2."""
    (x1, y1), (x2, y2) = setup.room
    return WorldFile(
        version=1,
        start={"at": (0, 0)},
        rooms={"kitchen": {"corners": setup.room}},
        walls=[[(x1, y1), (x2, y1), (x2, y2), (x1, y2), (x1, y1)]],
        furniture=setup.furniture,
    )
