"""Forward kinematics of a whole path, against that of one state."""

import numpy as np
import pytest

from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_scene.geometry import Pose


def random_urdf(random, joints):
    def vector():
        return " ".join(map(str, random.normal(size=3)))

    kinds = random.choice(["fixed", "prismatic", "revolute", "continuous"], joints)
    return "".join(
        f'<joint name="{index}" type="{kind}"><parent link="{index}"/><child link="{index + 1}"/>'
        f'<origin xyz="{vector()}" rpy="{vector()}"/><axis xyz="{vector()}"/></joint>'
        for index, kind in enumerate(kinds)
    )


@pytest.mark.parametrize("seed", range(20))
def test_positions_along_a_path_are_those_of_each_state(seed):
    random = np.random.default_rng(seed)
    joints = int(random.integers(1, 9))
    chain = Kinematics(f"<robot>{random_urdf(random, joints)}</robot>").chain(str(joints), ["0"])
    moving = [str(index) for index in range(joints) if random.random() < 0.8]
    path = [{name: random.normal() for name in moving} for _ in range(random.integers(1, 5))]
    tip = Pose.at(*random.normal(size=4))
    expected = [[pose.position for pose in (*poses, poses[-1] @ tip)] for poses in map(chain.poses, path)]
    assert chain.positions_along(path, tip) == pytest.approx(np.array(expected))
