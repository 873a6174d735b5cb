"""Shared by the simulator's tests: bodies, and an arm that is driven without ROS."""

import math
from functools import cache

import numpy as np

from planbridge_scene.geometry import Pose, rotation_about
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.motion.arm_paths import PoseGoal, SimArmPlanner
from planbridge_sim.motion.chain import SerialChain
from planbridge_sim.motion.collisions import SimCollisionChecker
from planbridge_sim.motion.trajectory import Trajectory
from planbridge_sim.physics.kinematic_body import KinematicBody
from planbridge_sim.solids import Solids, matrix

APPLE, BREAD, BOWL, COUNTER = "apple.n.01_1", "bread.n.01_1", "bowl.n.01_1", "countertop.n.01_1"
FRIDGE, BIN, DRAWER, LAMP = "fridge.n.01_1", "garbagecan.n.01_1", "drawer.n.01_1", "lamp.n.02_1"
STEP = 0.04


@cache
def world_named(name):
    return read_yaml(find_file("world", name), WorldFile)


@cache
def robot_named(name):
    return SimRobot(find_file("robot", name))


def body_in(world="house", robot=None):
    return KinematicBody(robot_named(robot or world_named(world).robot), world_named(world))


def tool_pose(position, heading_deg, down_deg=0):
    """A hand that points along a heading and down from the horizontal, and closes sideways."""
    tilt = rotation_about((0, 1, 0), math.radians(90 + down_deg))
    return Pose.at(*position, math.radians(heading_deg)) @ Pose(rotation=tilt)


class Arm:
    def __init__(self, body, index=0):
        self.body, self.names = body, body.robot.file.arms[index]

    def paths(self, obstacles=None):
        robot = self.body.robot
        chain = SerialChain(robot.urdf, robot.groups[self.names.group], self.body.positions)
        obstacles = (obstacles or Solids.of([])).moved(matrix(self.body.base.inverse()))
        collisions = SimCollisionChecker(chain, obstacles, [], lambda *pair: frozenset(pair) in robot.may_touch)
        return SimArmPlanner(chain, collisions, np.random.default_rng(0))

    def goal(self, paths, pose):
        return PoseGoal(paths.chain.mount_at_end(self.names.tool_frame), matrix(self.body.base.inverse() @ pose))

    def stand(self, x, y, facing_deg):
        self.body.put(Pose.at(x, y, 0, math.radians(facing_deg)), {})
        return self

    def reach(self, pose):
        paths = self.paths(self.body.home.solids() if not self.body.held() else self._furniture())
        self._follow(paths, paths.path_to(next(paths.states_for(self.goal(paths, pose)))))

    def slide(self, *poses):
        paths = self.paths()
        goals = [self.goal(paths, pose) for pose in poses]
        path, fraction = paths.straight(goals[0].mount, [goal.target for goal in goals], 0.01, avoid=True)
        assert fraction == 1
        self._follow(paths, path)

    def fingers(self, position):
        self.body.move_joints({self.names.finger_joint: position})
        for _ in range(16):
            self.body.advance(STEP)
        return self.body.positions[self.names.finger_joint]

    def grasp(self, pose):
        self.fingers(0.055)
        self.reach(pose @ Pose.at(0, 0, -0.12))
        self.slide(pose)
        return self.fingers(0)

    def shift(self, x, y, z):
        self.slide(self.body.pose_of(self.names.tool_frame).shifted((x, y, z)))

    def _furniture(self):
        home = self.body.home
        pieces = home.world.furniture.items()
        return Solids.upright((name, box) for name, p in pieces for box in p.solids(home.openings.get(name, 0)))

    def _follow(self, paths, path):
        limits = np.array([self.body.robot.urdf.joints[name].velocity for name in paths.chain.names])
        trajectory = Trajectory.along(paths.chain.names, path, limits, 1, 1)
        for time in np.arange(STEP, trajectory.times[-1] + 2 * STEP, STEP):
            self.body.move_joints(trajectory.at(time))
            self.body.advance(STEP)
