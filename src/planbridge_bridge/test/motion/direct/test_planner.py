"""Planning for an arm without MoveIt."""

import math
import struct
from itertools import pairwise, product

import numpy as np
import pytest
from pydantic import ValidationError

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoMotionPlanError
from planbridge_bridge.motion.arm_model import ArmModelError, matrix_of
from planbridge_bridge.motion.direct.backend import read_robot
from planbridge_bridge.motion.direct.collisions import CollisionBody
from planbridge_bridge.motion.direct.planner import ArmPlanner, MotionProblem
from planbridge_bridge.motion.direct.shapes import Boxes, link_shapes
from planbridge_bridge.motion.direct.timing import timed
from planbridge_scene.geometry import Box, Pose, rotation_about


def part(name, parent, kind, xyz, axis, lower, upper, length):
    return f"""<link name="{name}"><collision><origin xyz="{length / 2} 0 0"/>
        <geometry><box size="{length} 0.04 0.04"/></geometry></collision></link>
        <joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{name}"/><origin xyz="{xyz}"/>
        <axis xyz="{axis}"/><limit lower="{lower}" upper="{upper}" velocity="1"/></joint>"""


# A lift and a level arm of three links, which reaches 0.7 m, beside a post.
URDF = f"""<robot><link name="base_link"><collision><origin xyz="0 -0.55 0.5"/>
    <geometry><cylinder radius="0.03" length="1"/></geometry></collision></link>
    {part("lift", "base_link", "prismatic", "0 0 0", "0 0 1", 0.1, 0.9, 0.04)}
    {part("upper", "lift", "revolute", "0 0 0", "0 0 1", -2, 2, 0.3)}
    {part("fore", "upper", "revolute", "0.3 0 0", "0 0 1", 0, 2.5, 0.3)}
    {part("hand", "fore", "revolute", "0.3 0 0", "0 0 1", -0.3, 0.3, 0.1)}</robot>"""
HOME = {"lift": 0.3, "upper": 0.0, "fore": 0.0, "hand": 0.0}


def config_of(backend="none", **arm):
    gripper = {"action": "grip", "joint": "finger", "open": 1, "max_width": 0.1}
    arm = {"tool_frame": "hand", "home": HOME, "controllers": ["follow"], "gripper": gripper, **arm}
    return Config.model_validate({"robot": {"id": "r"}, "moveit": {"backend": backend}, "arms": {"arm": arm}})


def planner(urdf=URDF, **arm):
    config = config_of(**arm)
    return ArmPlanner(config, "arm", *read_robot(config, urdf))


def solid(name, box, link="base_link"):
    return CollisionBody(name, link, Boxes.of([(matrix_of(box.pose), np.array(box.size) / 2)]))


def problem(*obstacles, loads=(), **positions):
    return MotionProblem(planner(), HOME | positions, loads, obstacles)


def links_at(state):
    """Worked out here, apart from the planner's own kinematics."""
    height, *angles = state
    start, heading = np.zeros(2), 0.0
    for angle, length in zip(angles, (0.3, 0.3, 0.1), strict=True):
        heading += angle
        end = start + length * np.array([math.cos(heading), math.sin(heading)])
        yield Box((*(start + end) / 2, height), (length, 0.04, 0.04), heading)
        start = end


def test_a_path_goes_round_a_thin_wall_within_the_limits():
    wall = Box((0.4, 0.4, 0.3), (0.5, 0.004, 0.6), math.pi / 4)
    path = problem(solid("wall", wall)).to_joints({"upper": 1.5})
    assert path[0] == pytest.approx(list(HOME.values())) and path[-1] == pytest.approx([0.3, 1.5, 0, 0])
    states = np.concatenate([np.linspace(a, b, 200) for a, b in pairwise(path)])
    assert not any(link.overlaps(wall) for state in states for link in links_at(state))
    assert (states >= [0.1, -2, 0, -0.3]).all() and (states <= [0.9, 2, 2.5, 0.3]).all()


@pytest.mark.parametrize(
    ("obstacles", "load", "goal", "why"),
    [
        ([solid("anna", Box((0, 0.68, 0.8), (0.3, 0.1, 1.6)))], 0, 1.57, "at the goal hand would hit anna"),
        ([solid("shelf", Box((0, 0.85, 0.8), (0.3, 0.1, 1.6)))], 0.3, 1.57, "at the goal cup would hit shelf"),
        ([solid("sofa", Box((0.5, 0, 0.2), (0.2, 0.5, 0.4)))], 0, 1.57, "cannot start .* seems to be in sofa"),
        ([], 0, -1.57, "fore would hit base_link"),
        ([], 0, 2.1, "beyond a joint's limits"),
    ],
)
def test_a_motion_that_cannot_be_is_refused_with_the_reason(obstacles, load, goal, why):
    loads = [solid("cup", Box((0.15, 0, 0), (load, 0.05, 0.05)), "hand")] if load else []
    with pytest.raises(NoMotionPlanError, match=why):
        problem(*obstacles, loads=loads).to_joints({"upper": goal})


def test_an_arm_may_leave_what_it_touches_but_not_press_into_it():
    table = solid("table", Box((0.6, 0, 0.235), (0.4, 0.4, 0.1)))
    assert problem(table).straight([Pose.at(0.6, 0, 0.4)])[1] == 1
    assert problem(table).straight([Pose.at(0.6, 0, 0.2)])[1:] == (0, "fore would hit table")


def test_with_few_joints_the_heading_gives_way_and_the_position_does_not():
    *_, hand = links_at(problem().to_pose(Pose.at(0.3, 0.3, 0.5, 1.0))[-1])
    assert hand.pose.apply((-0.05, 0, 0)) == pytest.approx([0.3, 0.3, 0.5], abs=0.002)
    assert hand.yaw == pytest.approx(math.pi / 2 - 0.3, abs=0.01)  # the wrist's limit
    with pytest.raises(NoMotionPlanError, match="cannot get its hand"):
        problem().to_pose(Pose.at(0.3, 0.3, 0.5, 0.5))
    tilted = Pose(np.array([0.6, 0, 0.4]), rotation_about((0, 1, 0), 0.4))
    assert 0.5 < problem().straight([tilted])[1] < 1, "a tilt may be off on the way, but not at the end"


def test_a_held_thing_gets_to_its_spot_however_the_heading_gives_way():
    cup, asked = Box((0.15, 0, 0), (0.05, 0.05, 0.05)), Pose.at(0.35, 0.35, 0.5, 0.3)
    *_, hand = links_at(problem(loads=[solid("cup", cup, "hand")]).to_pose(asked)[-1])
    assert hand.yaw > 0.6 and hand.pose.apply((0.1, 0, 0)) == pytest.approx(asked.apply(cup.center), abs=0.002)


def test_no_joint_is_faster_than_allowed_and_the_arm_rests_at_a_corner():
    path, speeds = np.array([[0, 0], [0, 0], [2, 0.1], [2, 0.5], [2.001, 0.501]]), np.array([1, 0.2])
    times, states = timed(path, speeds)
    shares = (np.abs(np.diff(states, axis=0)) / np.diff(times)[:, None] / speeds).max(axis=1)
    corner = int(np.argmin(np.abs(states - path[2]).sum(axis=1)))
    assert states[[0, corner, -1]] == pytest.approx(path[[0, 2, -1]])
    assert shares.max() == pytest.approx(1, abs=0.005) and shares[[0, corner - 1, corner, -1]].max() < 0.2


def test_a_mesh_is_covered_and_its_hollow_left_free(tmp_path):
    """Two plates at a right angle, in millimetres."""
    faces = [[(0, 0, 0), (100, 0, 0), (0, 0, 100)], [(0, 0, 0), (0, 100, 0), (0, 0, 100)]]
    data = b"".join(struct.pack("<12fH", 0, 0, 0, *np.ravel(face), 0) for face in faces)
    (tmp_path / "jaw.stl").write_bytes(bytes(80) + struct.pack("<I", 2) + data)
    urdf = """<robot><link name="jaw"><collision><geometry><mesh filename="jaw.stl" scale=".001 .001 .001"/>
        </geometry></collision></link></robot>"""
    boxes = link_shapes(urdf, tmp_path)["jaw"]

    def distance(point):
        return np.linalg.norm(np.maximum(np.abs(point - boxes.poses[:, :3, 3]) - boxes.halves, 0), axis=1).min()

    assert max(distance(np.array([a, 0, z])) for a, z in product(np.linspace(0, 0.05, 8), repeat=2)) < 0.004
    assert distance(np.array([0.04, 0.04, 0.02])) > 0.02
    for name, why in [("jaw.stl", "relative"), ("/jaw.dae", "not an STL"), ("package://none/jaw.stl", "package none")]:
        with pytest.raises(ArmModelError, match=f"'jaw' cannot be read: .*{why}"):
            link_shapes(urdf.replace("jaw.stl", name), None)


@pytest.mark.parametrize(
    ("urdf", "arm", "why"),
    [
        ("<robot", {}, "cannot be read"),
        (URDF, {"tool_frame": "hands"}, "no link 'hands'; .*hand"),
        (URDF, {"home": HOME | {"for": 0}}, "no joint 'for' moves hand"),
        (URDF, {"home": HOME | {"lift": 0}}, "'lift' beyond its limits"),
        (URDF.replace('velocity="1"', ""), {}, "no velocity limit for 'lift'"),
        (URDF.replace("collision", "visual"), {}, "no collision shapes"),
    ],
    ids=range(6),
)
def test_a_file_that_does_not_fit_the_urdf_is_named(urdf, arm, why):
    with pytest.raises(ArmModelError, match=why):
        planner(urdf, **arm)


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"home": "ready"}, "a position for each joint"),
        ({"controllers": []}, "the one action"),
        ({"max_speeds": {"lifts": 1}}, "no position for 'lifts'"),
        ({"backend": "move_group", "group": "arm", "max_speeds": {"lift": 1}}, "for an arm without MoveIt"),
    ],
)
def test_keys_that_do_not_suit_the_back_end_are_mistakes(settings, why):
    with pytest.raises(ValidationError, match=why):
        config_of(**settings)
