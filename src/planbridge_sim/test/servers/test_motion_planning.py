import shutil

import pytest
from sim_support import world_named

from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.options import Options
from planbridge_sim.physics.kinematic_body import KinematicBody
from planbridge_sim.servers.motion_planning import MotionPlanning, PlanningError
from planbridge_sim.servers.planning_scene import PlanningScene
from planbridge_sim.simulation import Simulation

MIMIC = 'type="revolute"><mimic joint="elbow_joint"/><limit lower="-4" upper="4" velocity="1"/>'


def planning_with_a_mimic(joint, folder):
    robots = shutil.copytree(find_file("robot", "bench_arm").parent, folder / "robots")
    urdf = robots / "bench_arm.urdf"
    urdf.write_text(urdf.read_text().replace(f'"{joint}" type="fixed">', f'"{joint}" {MIMIC}'))
    body = KinematicBody(SimRobot(robots / "bench_arm.yaml"), world_named("bench"))
    assert body.robot.urdf.joints[joint].mimics
    sim = Simulation(body, find_file("world", "bench"), Options(), use_sim_time=False)
    return MotionPlanning(sim, PlanningScene(sim), "arm", None, seed=0)


def test_an_arm_is_refused_by_name_only_if_a_mimic_joint_carries_its_hand(tmp_path):
    planning_with_a_mimic("wrist_camera_joint", tmp_path / "beside")
    with pytest.raises(PlanningError, match="mimic joint 'grasp_joint'"):
        planning_with_a_mimic("grasp_joint", tmp_path / "between")
