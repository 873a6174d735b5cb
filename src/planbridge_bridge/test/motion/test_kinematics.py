"""Forward kinematics of a chain."""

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


def slide(name, parent, mimic=""):
    links = f'<parent link="{parent}"/><child link="{name}"/>'
    return f'<joint name="{name}" type="prismatic">{links}{mimic and f"<mimic {mimic}/>"}</joint>'


@pytest.mark.parametrize(
    ("inner", "middle", "outer", "moved", "reach"),
    [
        ('joint="outer"', 'joint="outer"', "", {"outer": 0.1}, 0.3),
        ("", 'joint="inner" multiplier="2" offset="0.01"', 'joint="middle" multiplier="3"', {"inner": 0.1}, 0.94),
        ('joint="motor"', 'joint="motor"', 'joint="motor" multiplier="-1"', {"motor": 0.1}, 0.1),
        ("", 'joint="inner"', 'joint="inner"', {"inner": 0.1, "middle": 0.2}, 0.4),
        ("", 'joint="outer"', 'joint="middle"', {"inner": 0.1}, 0.1),
    ],
    ids=["led from its end", "a mimic of a mimic", "led from a side branch", "a commanded mimic", "a ring of mimics"],
)
def test_a_telescope_reaches_as_far_as_all_its_tubes_together(inner, middle, outer, moved, reach):
    tubes = slide("inner", "base", inner) + slide("middle", "inner", middle) + slide("outer", "middle", outer)
    chain = Kinematics(f"<robot>{slide('motor', 'base')}{tubes}</robot>").chain("outer", list(moved))
    assert chain.root == "base"
    assert chain.poses(moved)[-1].position[0] == pytest.approx(reach)
    assert chain.positions_along([moved], Pose())[0, -1, 0] == pytest.approx(reach)
