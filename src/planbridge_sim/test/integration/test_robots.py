"""Other robots, worlds and modes, each as a process of its own."""

import math
import signal
import subprocess

import numpy as np
import pytest
from action_msgs.msg import GoalStatus
from control_msgs.action import GripperCommand, ParallelGripperCommand
from geometry_msgs.msg import Twist, Vector3
from moveit_msgs.action import MoveGroup
from nav2_msgs.action import NavigateToPose
from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.qos import ReliabilityPolicy, qos_profile_sensor_data
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, Image, JointState, LaserScan
from sim_client import command_line, drive_goal, grip_goal, pose_goal, running_simulator
from sim_support import tool_pose
from std_msgs.msg import Bool, String
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection3DArray

from planbridge_scene.geometry import Pose
from planbridge_sim.messages import read_pose, read_seconds
from planbridge_sim.topics.outlet import LATCHED

pytestmark = pytest.mark.ci

SUCCEEDED = GoalStatus.STATUS_SUCCEEDED


def on_map(sim, frame, prefix=""):
    """By following the published TF tree to its root."""
    messages = sim.hear(TFMessage, f"{prefix}tf_static", qos=LATCHED), sim.hear(TFMessage, f"{prefix}tf")
    tree, pose = {link.child_frame_id: link for message in messages for link in message.transforms}, Pose()
    while link := tree.get(frame):
        shift, q = link.transform.translation, link.transform.rotation
        pose = Pose.from_quaternion((shift.x, shift.y, shift.z), (q.x, q.y, q.z, q.w)) @ pose
        frame = link.header.frame_id
    return pose


def test_a_second_robot_works_under_its_own_names():
    with running_simulator(world="flat", speed=20) as sim:
        drive = drive_goal(-1.4, -0.7, -math.pi / 2, "world")
        assert sim.run(NavigateToPose, "porter/drive_to", drive).status == SUCCEEDED
        grip = ParallelGripperCommand.Goal(command=JointState(name=["jaw"], position=[0.055]))
        assert sim.run(ParallelGripperCommand, "porter/claw/command", grip).result.reached_goal
        seen = sim.hear(Detection3DArray, "porter/eye/objects")
        lemon = seen.detections[0]
        assert (seen.header.frame_id, lemon.id) == ("world", "")
        assert [result.hypothesis.class_id for result in lemon.results] == ["lemon", "yellow"]
        grasp = tool_pose(read_pose(lemon.bbox.center).position, -90, 90)
        move = pose_goal(on_map(sim, "chassis", "porter/").inverse() @ grasp, group="manipulator", link="tcp")
        assert sim.run(MoveGroup, "porter/motion/move", move).status == SUCCEEDED
        grip.command.position = [0.0]
        assert sim.run(ParallelGripperCommand, "porter/claw/command", grip).result.stalled
        assert sim.truth()["held"] == ["lemon.n.01_1"]
        assert on_map(sim, "tcp", "porter/").position == pytest.approx(grasp.position, abs=1e-3)
        joints = sim.hear(JointState, "porter/state/joints")
        assert joints.position[joints.name.index("jaw")] == pytest.approx(0.075 / 2)
        assert sim.hear(OccupancyGrid, "porter/floor_plan", qos=LATCHED).header.frame_id == "world"
        sim.do("set_switch", name="radio.n.01_1", on=True)
        sim.hear(Bool, "porter/appliances/radio", lambda state: state.data, LATCHED)
        sim.publisher(String, "porter/voice/say").publish(String(data="你好"))
        sim.wait_until(lambda truth: truth["speech"] == ["你好"])


def test_two_arms_move_apart_from_each_other_while_nav2_is_still_starting():
    with running_simulator(robot="twin", speed=20, nav2_inactive_sec=600) as sim:
        assert not sim.send(NavigateToPose, "navigate_to_pose", drive_goal(2, 2)).accepted
        for side, y in (("left", 0.3), ("right", -0.3)):
            goal = pose_goal(tool_pose((0.7, y, 0.9), 0), group=f"{side}_arm", link=f"{side}_grasp_link")
            assert sim.run(MoveGroup, "move_action", goal).status == SUCCEEDED
        assert on_map(sim, "left_grasp_link").position == pytest.approx((1.9, 2.1, 0.9), abs=1e-3)
        into_the_other = pose_goal(tool_pose((0.7, 0.3, 0.9), 0), group="right_arm", link="right_grasp_link")
        assert sim.run(MoveGroup, "move_action", into_the_other).status != SUCCEEDED
        sim.run(GripperCommand, "left_gripper_controller/gripper_cmd", grip_goal(0.04))
        joints = sim.truth()["robot"]["joints"]
        assert (joints["left_finger_joint"], joints["right_finger_joint"]) == (0.04, 0)


def test_a_fixed_arm_sees_by_its_camera_and_has_no_navigation():
    with running_simulator(world="bench", sensing="camera", miss_rate=0.3, speed=20) as sim:
        assert "navigate_to_pose" not in sim.truth()["running"]
        camera, frames = on_map(sim, "camera_optical_frame"), []
        sim.hear(Detection3DArray, "detections", lambda frame: frames.append(frame) or len(frames) > 25)
        assert {frame.header.frame_id for frame in frames} == {"camera_optical_frame"}
        found = [d for frame in frames for d in frame.detections if d.results[0].hypothesis.class_id == "apple"]
        errors = camera.apply([read_pose(d.bbox.center).position for d in found]) - (0.6, 0, 0.755)
        assert 5 < len(found) < len(frames) and 0.002 < np.linalg.norm(errors, axis=1).mean() < 0.008

        image = sim.hear(Image, "camera/color/image_raw", qos=qos_profile_sensor_data)
        depth = sim.hear(Image, "camera/depth/image_raw", qos=qos_profile_sensor_data)
        apple = camera.inverse().apply((0.6, 0, 0.755))
        column, row, _ = (sim.hear(CameraInfo, "camera/color/camera_info").k.reshape(3, 3) @ apple / apple[2]).round()
        pixel = int(row) * image.width + int(column)
        assert image.data[3 * pixel] > 150 > 50 > image.data[3 * pixel + 1]
        assert np.frombuffer(depth.data, "<u2")[pixel] == pytest.approx(1000 * apple[2] - 35, abs=4)
        (publisher,) = sim.node.get_publishers_info_by_topic(sim.node.resolve_topic_name("camera/color/image_raw"))
        assert publisher.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT

        goal = pose_goal(tool_pose((0.6, 0, 0.9), 0, 90))
        assert sim.run(MoveGroup, "move_action", goal).status == SUCCEEDED


def test_a_bare_base_on_simulated_time_is_ready_for_a_real_nav2():
    with running_simulator(signal.SIGTERM, robot="rover", nav2=False, use_sim_time=True, speed=5) as sim:
        assert sim.truth()["running"] == {}
        assert sim.hear(LaserScan, "scan").ranges[180] == pytest.approx(2.6 - 0.65, abs=1e-3)
        sim.publisher(Twist, "cmd_vel").publish(Twist(linear=Vector3(x=0.4)))
        sim.wait_until(lambda truth: truth["robot"]["x"] < 2.5 and not truth["moving"])  # the command times out
        odometry = sim.hear(Odometry, "odom")
        assert odometry.pose.pose.position.x == pytest.approx(0.2, abs=0.03)
        sim.do("set_speed", speed=0)
        sim.do("set_clock", seconds=7)
        sim.hear(Clock, "/clock", lambda clock: read_seconds(clock.clock) == pytest.approx(7))

        sim.do("silence", topic="odom")
        silenced, stamps = [], []
        sim.do("set_clock", seconds=8)
        sim.node.create_subscription(Odometry, "odom", lambda o: silenced.append(read_seconds(o.header.stamp)), 10)
        sim.hear(JointState, "joint_states", lambda state: stamps.append(state.header.stamp) or len(stamps) > 5)
        assert not silenced and read_seconds(stamps[-1]) == pytest.approx(8)
        sim.do("silence", topic="odom", silent=False)
        sim.spin_until(lambda: silenced)


def test_a_wrong_parameter_ends_the_start_with_one_plain_line():
    ended = subprocess.run(command_line(world="hose"), capture_output=True, text=True, timeout=60)
    assert ended.returncode == 2 and "did you mean 'house'" in ended.stderr and "Traceback" not in ended.stderr
