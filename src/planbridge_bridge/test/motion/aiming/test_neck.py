"""A head's two joints are aimed by the URDF alone, however they are built."""

import math

import numpy as np
import pytest
from perception_stage import OPTICAL

from planbridge_bridge.config.head import HeadConfig
from planbridge_bridge.motion.aiming.neck import Neck
from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_scene.geometry import Pose, rotation_about

SETTINGS = HeadConfig(action="head", pan_joint="pan", tilt_joint="tilt", camera="head")
# It turns past half a circle one way, and tilts about the z axis of a link that lies on its side.
URDF = """<robot name="r">
<joint name="pan" type="revolute"><parent link="mast"/><child link="neck"/><origin xyz="0 0 1.3"/>
  <axis xyz="0 0 1"/><limit lower="-3.9" upper="1.5"/></joint>
<joint name="tilt" type="revolute"><parent link="neck"/><child link="head"/><origin xyz="0 0.03 0" rpy="1.5707963 0 0"/>
  <axis xyz="0 0 1"/><limit lower="-1.5" upper="0.8"/></joint>
</robot>"""
CAMERA = Pose(np.array([0.04, -0.01, 0.03]), rotation_about((1, 0, 0), math.pi) @ OPTICAL)


@pytest.mark.parametrize(("bearing", "pan"), [(0, 0), (1.2, 1.2), (-2.5, -2.5), (2.8, 2.8 - math.tau)])
@pytest.mark.parametrize("height", [0, 1.7])
def test_a_spot_ends_in_the_middle_of_the_picture(bearing, pan, height):
    neck, spot = Neck(Kinematics(URDF), SETTINGS), np.array([math.cos(bearing), math.sin(bearing), height])
    positions = neck.towards(spot, CAMERA)
    x, y, z = (neck.tip_at(positions) @ CAMERA).inverse().apply(spot)
    assert z > 0 and math.hypot(x, y) < 0.01 and positions["pan"] == pytest.approx(pan, abs=0.1)
    for name, position in positions.items():
        assert neck.position_of(name, neck.joints[name].at(position)) == pytest.approx(position)


def test_the_files_limits_narrow_the_urdfs_and_never_widen_them():
    neck = Neck(Kinematics(URDF), SETTINGS.model_copy(update={"pan_limits": (-0.5, 0.5), "tilt_limits": (-3, 0.2)}))
    assert neck.limits == {"pan": (-0.5, 0.5), "tilt": (-1.5, 0.2)}
    assert 0.45 < neck.towards(np.array([0, 1, 1]), CAMERA)["pan"] < 0.5
