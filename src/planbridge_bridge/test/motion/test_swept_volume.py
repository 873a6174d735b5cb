"""Whom an arm would come near on the rest of its way."""

import math

import pytest
from arm_trajectories import trajectory

from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_bridge.motion.swept_volume import SweptVolume
from planbridge_bridge.motion.trajectories import samples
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
