"""What is asked of MoveIt and read from Nav2, where their own defaults and older versions are traps."""

import asyncio
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from builtin_interfaces.msg import Duration
from moveit_msgs.msg import PlanningScene, RobotTrajectory
from trajectory_msgs.msg import JointTrajectoryPoint

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoMotionPlanError, ServerError
from planbridge_bridge.motion import planning_scene, requests
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.error_descriptions import describe_nav2_error
from planbridge_scene.geometry import Pose
from planbridge_scene.yaml_file import read_yaml


@pytest.fixture(scope="module")
def config(repository):
    return read_yaml(repository / "config/examples/panda.yaml", Config)


def test_no_request_leaves_its_speed_at_zero_or_its_start_state_empty(config):
    arm = config.arms["panda"]
    free, home = requests.to_pose(config, arm, Pose()), requests.to_joints(config, arm, {"panda_joint1": 0})
    for request in (free, home, requests.straight(config, arm, [Pose()])):
        assert request.start_state.is_diff
        for key in ("max_velocity_scaling_factor", "max_acceleration_scaling_factor"):
            assert getattr(request, key, 0.3) == 0.3


def test_a_straight_path_from_humble_is_slowed_down_by_the_bridge():
    trajectory = RobotTrajectory()
    point = JointTrajectoryPoint(velocities=[2.0], accelerations=[4.0], time_from_start=Duration(sec=1, nanosec=10**8))
    trajectory.joint_trajectory.points = [point]
    requests.slow_down(trajectory, 0.5)
    assert (point.time_from_start, *point.velocities, *point.accelerations) == (
        Duration(sec=2, nanosec=2 * 10**8),
        1,
        1,
    )


def test_a_result_from_humbles_nav2_has_no_code_to_read():
    assert "no reason" in describe_nav2_error(object())


def test_a_held_thing_that_moveit_silently_fails_to_attach_is_noticed(config):
    applied = []

    async def scene():
        return PlanningScene()

    async def apply(diff):
        applied.append(diff)
        return True

    grips = {"panda": planning_scene.Attachment("apple", (0.07, 0.07, 0.07), Pose())}
    with pytest.raises(ServerError, match="did not attach"):
        asyncio.run(planning_scene.synchronise(SimpleNamespace(scene=scene, apply=apply), config, Pose(), {}, grips))
    assert applied[0].is_diff
    assert applied[0].robot_state.is_diff


def test_an_approach_with_no_way_to_try_is_a_reason_and_no_fault(config):
    arm = Arm("panda", config, clients=MagicMock(), backend=None, senses=None, bystanders=None)
    with pytest.raises(NoMotionPlanError, match="no room"):
        asyncio.run(arm.plan_approach([]))
