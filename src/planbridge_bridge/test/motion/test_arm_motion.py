"""The sums behind halting an arm, going on, and finding its controllers."""

import math

import numpy as np
import pytest
from moveit_msgs.msg import RobotTrajectory
from trajectory_msgs.msg import JointTrajectoryPoint

from planbridge_bridge.errors import SkillError
from planbridge_bridge.motion.controller_search import of_this_robot
from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_bridge.motion.moveit_py.params_file import urdf_in
from planbridge_bridge.motion.swept_volume import SweptVolume
from planbridge_bridge.motion.trajectories import rest_of, samples
from planbridge_scene.geometry import Box, Pose

# Two level links of a metre, on a pedestal.
URDF = """<robot>
<joint name="mount" type="fixed"><parent link="base"/><child link="pedestal"/></joint>
<joint name="a" type="continuous"><parent link="pedestal"/><child link="upper"/>
  <origin xyz="0 0 1" rpy="1.5707963 0 0"/><axis xyz="0 2 0"/></joint>
<joint name="b" type="revolute"><parent link="upper"/><child link="fore"/>
  <origin xyz="1 0 0"/><axis xyz="0 1 0"/></joint>
<joint name="c" type="fixed"><parent link="fore"/><child link="tool"/><origin xyz="1 0 0"/></joint>
</robot>"""


def trajectory(*rows):
    """A second apart."""
    message = RobotTrajectory()
    message.joint_trajectory.joint_names = ["a", "b"]
    for second, row in enumerate(rows):
        point = JointTrajectoryPoint(positions=list(map(float, row)), velocities=[1.0, 0.0], accelerations=[0.0, 0.0])
        point.time_from_start.sec = second
        message.joint_trajectory.points.append(point)
    return message


def sweep(*rows, load_radius=0.0):
    chain = Kinematics(URDF).chain("tool", ["a", "b"])
    assert chain.root == "pedestal"
    return SweptVolume(chain, Pose(), Pose(), samples(trajectory(*rows)), load_radius)


def person(x, y):
    return Box((x, y, 0.85), (0.3, 0.3, 1.7))


def test_only_what_lies_ahead_of_the_arm_counts():
    quarter_turn = sweep((0, 0), (math.pi / 2, 0))
    assert quarter_turn.nears(person(1.6, 0.8), 0.25)
    assert not quarter_turn.nears(person(2, 2), 0.25)
    assert not quarter_turn.nears(person(2, -0.3), 0.25), "it moves away from them"
    quarter_turn.advance_to(Pose.at(2 * math.cos(1), 2 * math.sin(1), 1))
    assert not quarter_turn.nears(person(1.6, 0.8), 0.25)


def test_the_elbow_counts_although_the_hand_stays_far_away():
    assert sweep((0, 3), (1.5, 3)).nears(person(0.9, 0.9), 0.25)


def test_a_held_thing_counts():
    assert sweep((0, 0), (1.5, 0), load_radius=0.5).nears(person(2, 2), 0.25)


@pytest.mark.parametrize("urdf", ["", "<robot", "<robot/>", URDF.replace("0 0 1", "0 1")])
def test_a_urdf_that_does_not_lead_to_the_tool_gives_no_chain(urdf):
    assert Kinematics(urdf).chain("tool", ["a"]) is None


def test_the_rest_of_a_trajectory_starts_from_rest_and_is_nowhere_faster():
    rest = rest_of(trajectory(*((a, 0) for a in range(6))), {"a": 3.8 - math.tau, "b": 0.01}).joint_trajectory.points
    assert [point.positions[0] for point in rest] == pytest.approx([3.8, 4, 5])
    assert [point.velocities[0] for point in rest] == pytest.approx([0, math.sqrt(0.4), 1])
    times = [point.time_from_start.sec + point.time_from_start.nanosec / 1e9 for point in rest]
    assert times[0] == 0 and (np.diff(times) > [0.2, 1]).all()


def test_an_arm_at_the_end_has_no_rest_and_one_off_its_path_does_not_go_on():
    assert rest_of(trajectory((0, 0), (1, 0)), {"a": 1, "b": 0}) is None
    with pytest.raises(SkillError, match="off its path"):
        rest_of(trajectory((0, 0), (1, 0)), {"a": 0.5, "b": 0.4})


@pytest.mark.parametrize(
    ("namespace", "moveits", "ours"),
    [
        ("/r1", ["/r1/execute"], ["/r1/arm/follow"]),
        ("/", ["/execute", "/r1/execute", "/r10/execute"], ["/arm/follow"]),
        ("/bridge", ["/execute", "/r1/execute", "/r10/execute"], ["/arm/follow"]),
    ],
)
def test_another_robots_controllers_are_left_alone(namespace, moveits, ours):
    controllers = ["/arm/follow", "/r1/arm/follow", "/r10/arm/follow"]
    assert of_this_robot(controllers, namespace, moveits[0], moveits) == ours


def test_the_urdf_is_found_in_moveit_pys_parameter_file(tmp_path):
    (path := tmp_path / "moveit.yaml").write_text("/**:\n  ros__parameters:\n    robot_description: <robot/>\n")
    assert urdf_in(path) == "<robot/>"
