"""Where a trajectory takes an arm that has more joints than the trajectory names."""

import asyncio
import math

import pytest
from arm_trajectories import trajectory
from perception_stage import ARM, KITCHEN
from sensor_msgs.msg import JointState
from sensor_rig import PATIENCE_SEC, Rig, new_context

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ServerError
from planbridge_bridge.motion import upright
from planbridge_bridge.motion.direct.backend import DirectBackend
from planbridge_bridge.motion.robot_description import RobotDescription, UrdfSource
from planbridge_bridge.motion.swept_volume import SweptVolume
from planbridge_bridge.motion.trajectories import samples
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.thread import RosThread
from planbridge_scene.geometry import Box, Pose


def joint(name, parent, xyz, axis, more="", kind="revolute"):
    return f"""<link name="{name}"><collision><geometry><sphere radius="0.03"/></geometry></collision></link>
        <joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{name}"/>
        <origin xyz="{xyz}"/><axis xyz="{axis}"/><limit lower="-2" upper="2" velocity="1"/>{more}</joint>"""


# A palletiser: a turns it, b tilts it, and a linkage keeps the hand level. The wrist is set aside and never commanded.
URDF = f"""<robot><link name="base_link"/>
    {joint("a", "base_link", "0 0 1", "0 0 1")}
    {joint("b", "a", "0 0 0", "0 1 0")}
    {joint("level", "b", "1 0 0", "0 1 0", '<mimic joint="b" multiplier="-1"/>')}
    {joint("wrist", "level", "0 0 0", "0 0 1")}
    {joint("tool", "wrist", "1 0 0", "0 0 1", kind="fixed")}</robot>"""
NOW = {"a": 0.0, "b": 0.0, "level": 0.0, "wrist": math.pi / 2, "finger": 0.05}


def chain_with(joints, folder, wait_sec=PATIENCE_SEC):
    (urdf := folder / "robot.urdf").write_text(URDF)
    arm = ARM | {"home": {"a": 0, "b": 0}, "controllers": ["follow"]}
    settings = {"urdf": urdf, "moveit": {"backend": "none"}, "arms": {"arm": arm}, "servers": {"wait_sec": wait_sec}}
    config, context = Config.model_validate(KITCHEN | settings), new_context()
    rig = Rig(context)
    rig.stream("joint_states", JointState, lambda _: JointState(name=list(joints), position=list(joints.values())))

    async def ask():
        clients = Clients(rig.node, RosThread(context), config)
        source = UrdfSource(clients, config)
        backend = DirectBackend(clients, config, rig.senses.sensors, source)
        return await RobotDescription(source, backend).chain("tool", trajectory())

    try:
        rig.start()
        return asyncio.run(ask())
    finally:
        rig.close()
        context.shutdown()


@pytest.fixture(scope="module")
def chain(tmp_path_factory):
    return chain_with(NOW, tmp_path_factory.mktemp("robot"))


def test_a_hand_that_a_linkage_keeps_level_spills_nothing(chain):
    assert not upright.tips(upright.tool_poses(chain, Pose(), trajectory((0, 0), (0, -1))))


def test_the_arm_halts_for_somebody_where_its_idle_wrist_points(chain):
    space = SweptVolume(chain, Pose(), Pose(), samples(trajectory((0, 0), (0.3, 0))), 0.0)
    assert space.nears(Box((0.6, 1.5, 0.85), (0.3, 0.3, 1.7)), 0.25)
    assert not space.nears(Box((2.1, 0.6, 0.85), (0.3, 0.3, 1.7)), 0.25), "the hand would be there with the wrist at 0"


def test_an_idle_joint_that_nobody_reports_is_not_taken_to_be_at_0(tmp_path):
    with pytest.raises(ServerError, match=r"does not say where .*'wrist'"):
        chain_with({name: NOW[name] for name in NOW.keys() - {"wrist"}}, tmp_path, wait_sec=1)
