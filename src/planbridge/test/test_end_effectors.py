"""Each kind of hand, behind controllers that behave as real ones do, through a whole pick and place."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from house import APPLE, CONTROLLER, EXECUTE
from rig import running

import planbridge_sim

ROBOTS = Path(planbridge_sim.__file__).with_name("robots")
BOX = "box.n.01_1"


@contextmanager
def bench(folder, hand):
    """The bench robot with another hand."""
    urdf = (ROBOTS / "bench_arm.urdf").read_text()
    (folder / "body.urdf").write_text(re.sub("<mimic.*/>", "", urdf) if "coupled_joints" in hand else urdf)
    arm = {"group": "arm", "tool_frame": "grasp_link", "finger_joint": "finger_joint", **hand}
    robot = {"version": 1, "urdf": "body.urdf", "srdf": str(ROBOTS / "bench_arm.srdf"), "arms": [arm]}
    (body := folder / "body.yaml").write_text(yaml.safe_dump(robot))
    with running(folder, "sim_bench.yaml", world="bench", robot=str(body)) as rig:
        yield rig


def puts_the_apple_away(rig):
    rig.planner.succeed(f"place_inside({APPLE}, {BOX})")
    assert ("inside", APPLE, BOX) in rig.facts()
    assert not rig.sim.truth()["collisions"]


def stop_while_carrying(rig):
    rig.sim.do("set_speed", speed=0.2)
    rig.planner.send(f"place_inside({APPLE}, {BOX})")
    rig.sim.wait_until(lambda truth: truth["running"][EXECUTE] and truth["moving"])
    assert rig.planner.interrupt()[0] == "interrupt"
    rig.sim.do("set_speed", speed=40)


@pytest.mark.ci
def test_two_motors_on_the_arms_own_trajectory_controller_squeeze_though_it_gives_up_or_is_stopped(tmp_path):
    gripper = {"type": "FollowJointTrajectory", "action": CONTROLLER, "coupled_joints": {"thumb_joint": 1}}
    body = {"gripper_action": gripper["type"], "gripper_server": CONTROLLER, "coupled_joints": ["thumb_joint"]}
    with bench(tmp_path, body) as rig:
        rig.start_bridge(arms={"arm": {"gripper": gripper}})
        rig.sim.do("set_gripper", quirk="aborts")
        rig.planner.succeed(f"pick({APPLE})")
        joints = rig.sim.truth()["robot"]["joints"]
        assert joints["thumb_joint"] == joints["finger_joint"] == pytest.approx(0.035)
        stop_while_carrying(rig)
        puts_the_apple_away(rig)
