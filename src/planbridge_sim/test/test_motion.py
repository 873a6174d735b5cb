import math
from itertools import product

import numpy as np
import pytest
from sim_support import FRIDGE, STEP, Arm, body_in, tool_pose

from planbridge_scene.geometry import Box, Pose, wrap_angle
from planbridge_sim.motion.path_follower import PathFollower
from planbridge_sim.motion.roadmap import Roadmap
from planbridge_sim.motion.trajectory import Trajectory
from planbridge_sim.solids import Solids, intersect, matrix


def test_boxes_meet_exactly_when_no_plane_lies_between_them():
    random = np.random.default_rng(1)
    directions = random.normal(size=(20000, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    verdicts = []
    for _ in range(150):
        poses = np.array([matrix(Pose.from_quaternion(random.normal(0, 0.5, 3), random.normal(size=4))) for _ in "ab"])
        halves = random.uniform(0.05, 1, (2, 3))
        reach = sum(np.abs(directions @ pose[:3, :3]) @ half for pose, half in zip(poses, halves, strict=True))
        gap = (np.abs(directions @ (poses[0, :3, 3] - poses[1, :3, 3])) - reach).max()
        if not -0.03 < gap < 0:  # where the sampled directions cannot tell
            verdicts.append(intersect(poses[:1], halves[:1], poses[1:], halves[1:])[0])
            assert verdicts[-1] == (gap < 0)
    assert 30 < sum(verdicts) < len(verdicts) - 30


@pytest.mark.parametrize("down_deg", [0, 45, 90])
def test_the_arm_reaches_every_corner_of_its_stated_workspace(down_deg):
    body = body_in()
    arm = Arm(body).stand(0, 0, 0)
    paths = arm.paths()
    for distance, height, heading in product((0.45, 0.7, 0.95), (0.3, 0.8, 1.3), (-60, 0, 60)):
        where = distance * math.cos(math.radians(heading)), distance * math.sin(math.radians(heading)), height
        goal = arm.goal(paths, tool_pose(where, heading, down_deg))
        states = next(paths.states_for(goal), None)
        assert states is not None, (distance, height, heading)
        positions = body.positions | dict(zip(paths.chain.names, states[0], strict=True))
        assert body.robot.urdf.link_poses(positions)["grasp_link"] == pytest.approx(goal.target, abs=1e-3)


def test_a_pose_out_of_reach_has_no_state_and_a_straight_path_there_ends_early():
    arm = Arm(body_in()).stand(2, 2, 0)
    arm.reach(tool_pose((2.7, 2, 0.9), 0))
    paths = arm.paths()
    goal = arm.goal(paths, tool_pose((3.7, 2, 0.9), 0))
    assert next(paths.states_for(goal), None) is None
    path, fraction = paths.straight(goal.mount, [goal.target], 0.01, avoid=True)
    assert 0.4 < fraction < 0.62
    assert (paths.chain.frames(path[-1:])[-1, 0] @ goal.mount)[0, 3] == pytest.approx(0.7 + fraction, abs=1e-3)


def test_the_planner_goes_round_what_blocks_the_direct_way():
    body = body_in()
    body.home.set_opening(FRIDGE, 1)
    arm = Arm(body).stand(2.45, 1.1, -90)
    for where in ((2.33, 0.3, 0.8), (2.85, 0.45, 0.8), (2.33, 0.3, 0.8)):
        paths = arm.paths(body.home.solids())
        goal = next(paths.states_for(arm.goal(paths, tool_pose(where, -90))))[0]
        blocked = not paths.collisions.advance(paths.chain.start, goal)[1]
        arm.reach(tool_pose(where, -90))
        assert body.pose_of("grasp_link").position == pytest.approx(where, abs=1e-3)
    assert blocked and not body.home.collisions


def test_an_arm_collides_with_its_own_base_and_with_obstacles():
    arm = Arm(body_in()).stand(0, 0, 0)
    paths = arm.paths()
    assert paths.collisions.contact(paths.chain.start) is None
    assert "base_link" in paths.collisions.contact(np.array([0, *paths.chain.start[1:]]))
    shelf = Solids.upright([("shelf", Box((0.3, 0, 1.0), (0.6, 1, 0.02)))])
    assert "shelf" in arm.paths(shelf).collisions.contact(paths.chain.start)


@pytest.mark.parametrize("scale", [1, 0.2])
def test_a_trajectory_keeps_to_the_scaled_limits(scale):
    path, limits = np.array([[0, 0], [2, 0.1], [2, 0.1], [1, 0.9]]), np.array([1.5, 0.4])
    trajectory = Trajectory.along(["a", "b"], path, limits, scale, 1)
    speeds = np.abs(np.diff(trajectory.positions, axis=0)) / np.diff(trajectory.times)[:, None]
    assert speeds.max(0) == pytest.approx(scale * limits) and speeds[0, 0] < speeds[:, 0].max()
    assert trajectory.at(math.inf) == pytest.approx({"a": 1, "b": 0.9})


@pytest.mark.parametrize("world", ["house", "flat"])
def test_the_base_arrives_at_any_free_pose_without_touching_anything(world):
    body, random = body_in(world), np.random.default_rng(2)
    for name in body.home.openings:
        body.home.set_opening(name, 1)
    plan = Roadmap([box for _, box in body.home.obstacles()], 0.27)
    spots = [tuple(spot) for spot in random.uniform(*np.reshape(body.home.world.bounds, (2, 2)), (300, 2))]
    for goal in [spot for spot in spots if 0.01 < plan.room_at(spot) < 0.2][:8]:
        yaw = random.uniform(-math.pi, math.pi)
        driver = PathFollower(plan.way(tuple(body.base.position[:2]), goal), yaw, 1.5)
        deadline = body.time + 60
        while velocity := driver.steer(plan, tuple(body.base.position[:2]), body.base.yaw, 0.5, STEP):
            body.drive(*velocity)
            body.advance(STEP)
            assert body.time < deadline
        assert math.dist(body.base.position[:2], goal) < 0.03 and abs(wrap_angle(body.base.yaw - yaw)) < 0.05
    assert not body.home.collisions


@pytest.mark.parametrize(("gap", "passable"), [(0.66, True), (0.5, False)])
def test_a_doorway_must_be_wider_than_the_base(gap, passable):
    walls = [Box((x, 0, 1), (0.1, 6, 2)) for x in (-3, 3)] + [Box((0, y, 1), (6, 0.1, 2)) for y in (-3, 3)]
    walls += [Box((0, side * (1.5 + gap / 2), 1), (0.1, 3, 2)) for side in (-1, 1)]
    assert (Roadmap(walls, 0.27).way((-2, 2), (2, 2)) is not None) == passable
