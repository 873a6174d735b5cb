"""Arms without MoveIt, with five joints, on a lift, and one that reaches sideways."""

import asyncio
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from house import APPLE, CONTROLLER, PERSON, PLAN, TABLE, arm_joints
from rig import merged, running

import planbridge_sim
from planbridge.simulation import CONFIGS
from planbridge_bridge.bring_up.direct_arm_checks import direct_arms_fit
from planbridge_bridge.bring_up.graph import live_graph
from planbridge_bridge.config.robot_file import read_config

ROBOTS = Path(planbridge_sim.__file__).with_name("robots")
CUP, WORK_TABLE = "cup.n.01_1", "table.n.02_1"
LIFT = "torso_controller/follow_joint_trajectory"
SEGMENTS = ["segment_1", "segment_2", "segment_3", "segment_4"]

pytestmark = pytest.mark.ci


def body(folder, name, urdf=str, home=dict, **arm):
    """A built-in robot whose URDF and home are changed. Gives its file, and the bridge's settings for no MoveIt."""
    (folder / "body.urdf").write_text(urdf((ROBOTS / f"{name}.urdf").read_text()))
    srdf = ElementTree.parse(ROBOTS / f"{name}.srdf")
    state = srdf.find("group_state[@name='home']")
    positions = home({joint.get("name"): float(joint.get("value")) for joint in state})
    state[:] = [ElementTree.Element("joint", name=joint, value=str(value)) for joint, value in positions.items()]
    srdf.write(folder / "body.srdf")
    robot = yaml.safe_load((ROBOTS / f"{name}.yaml").read_text()) | {"urdf": "body.urdf", "srdf": "body.srdf"}
    robot["arms"][0] |= arm
    (folder / "body.yaml").write_text(yaml.safe_dump(robot))
    settings = yaml.safe_load((CONFIGS / ("sim.yaml" if name == "butler" else "sim_bench.yaml")).read_text())
    changes = {"urdf": str(folder / "body.urdf"), "moveit": {"backend": "none"}}
    return str(folder / "body.yaml"), merged(settings, changes | {"arms": {"arm": {"home": positions}}})


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    """Five joints, fingers that start ajar, and a driver that ignores a cancel."""
    robot, settings = body(
        folder := tmp_path_factory.mktemp("bench"),
        "bench_arm",
        lambda urdf: urdf.replace('"wrist_yaw_joint" type="revolute"', '"wrist_yaw_joint" type="fixed"'),
        lambda home: {joint: at for joint, at in home.items() if joint != "wrist_yaw_joint"} | {"finger_joint": 0.01},
        heeds_cancel=False,
    )
    del settings["arms"]["arm"]["home"]["finger_joint"]
    with running(folder, settings, world="bench", robot=robot) as rig:
        yield rig


@pytest.mark.parametrize("backend", ["none", "move_group"])
def test_five_joints_grasp_at_a_slope_with_the_heading_that_they_can(bench, backend):
    bench.afresh(moveit={"backend": backend}, arms={"arm": {"grasp_pitches_deg": [45]}})
    assert not bench.planner.environment()["agent_state"]["grasp"]
    bench.planner.succeed("pick(apple)", "place_next_to(apple, cup)")
    truth = bench.sim.truth()
    assert {("ontop", APPLE, WORK_TABLE), ("nextto", APPLE, CUP)} <= bench.facts() and not truth["collisions"]
    assert bool(truth["received"][PLAN]) == (backend == "move_group")


def test_a_stop_halts_a_driver_that_ignores_the_cancel(bench):
    bench.afresh(safety={"arm_speed": 0.002})
    bench.planner.send("pick(apple)")
    bench.sim.wait_until(lambda truth: truth["running"][CONTROLLER])
    bench.sim.do("set_speed", speed=1)
    before = bench.sim.truth()
    assert bench.planner.interrupt() == ("interrupt", "")
    bench.assert_still()
    after = bench.sim.truth()
    bench.sim.do("set_speed", speed=40)
    assert after["received"][CONTROLLER] == before["received"][CONTROLLER] + 1
    assert arm_joints(after) == pytest.approx(arm_joints(before), abs=0.1)


def test_an_arm_that_stops_short_is_not_believed(bench):
    bench.afresh()
    bench.sim.do("fault", server=CONTROLLER, kind="miss")
    assert re.search(r"did not follow its trajectory: '\w+' is at .* and not at", bench.planner.fail("pick(apple)"))


def test_fingers_that_are_ajar_and_have_no_controller_are_not_taken_to_hold_something(bench):
    bench.afresh(servers={"wait_sec": 3}, arms={"arm": {"gripper": {"action": "lost"}}})
    assert "no server offers the action /lost" in bench.planner.fail("pick(apple)")


def test_the_doctor_holds_the_file_against_the_urdf(bench):
    async def findings(**changes):
        async with live_graph("", use_sim_time=False, wait_sec=60) as graph:
            await graph.until(lambda: f"/{CONTROLLER}" in graph.offers().actions)
            config = read_config(bench.configure(**changes))
            return [(it.state, it.subject, it.fix) async for it in direct_arms_fit(graph, config, graph.offers())]

    assert asyncio.run(findings()) == [("ok", "arms.arm", "")]
    ((state, subject, fix),) = asyncio.run(findings(arms={"arm": {"home": {"elbow": 1}}}))
    assert (state, subject) == ("fault", "arms.arm") and "elbow_joint" in fix
    ((_, subject, _),) = asyncio.run(findings(arms={"arm": {"lift": {"joint": "elbow_joint", "action": "lost"}}}))
    assert subject == "arms.arm.lift.action"


def with_a_telescope(urdf):
    """On the lift, pointing to the right, with a wrist that turns, pitches and rolls. The camera looks that way too."""
    robot = ElementTree.fromstring(urdf)
    for name in ("shoulder_link", "upper_arm_link", "forearm_link"):
        robot.remove(robot.find(f"link[@name='{name}']"))
    for name in ("shoulder_pan_joint", "shoulder_pitch_joint", "elbow_joint"):
        robot.remove(robot.find(f"joint[@name='{name}']"))
    parts = [
        f"""<link name="{name}"><collision><origin xyz="0 0.09 0"/><geometry><box size="0.04 0.18 0.04"/></geometry>
        </collision></link><joint name="{name}" type="prismatic"><parent link="{parent}"/><child link="{name}"/>
        <origin xyz="0 -0.01 0"/><axis xyz="0 -1 0"/><limit lower="0" upper="0.17" effort="9" velocity="0.1"/>
        </joint>"""
        for parent, name in zip(["carriage_link", *SEGMENTS], SEGMENTS, strict=False)
    ]
    robot.extend(ElementTree.fromstring(f"<parts>{''.join(parts)}</parts>"))
    for joint, axis, parent, xyz, turn in [
        ("wrist_pitch_joint", "0 0 1", SEGMENTS[-1], "0 -0.1 0", -math.pi / 2),
        ("wrist_yaw_joint", "0 1 0", "wrist_link", "0.07 0 0", 0),
    ]:
        element = robot.find(f"joint[@name='{joint}']")
        element.find("axis").set("xyz", axis)
        element.find("parent").set("link", parent)
        element.find("origin").attrib = {"xyz": xyz, "rpy": f"0 0 {turn}"}
    robot.find("joint[@name='camera_joint']/origin").set("rpy", f"0 0.61 {-math.pi / 2}")
    return ElementTree.tostring(robot, "unicode")


def test_a_telescope_on_a_lift_of_its_own_works_side_on_and_halts_for_a_person(tmp_path):
    rest = {"lift_joint": 0.75, "wrist_pitch_joint": 1.5, "wrist_yaw_joint": 0, "wrist_roll_joint": 0}
    telescopes, simulated_home = {"extension": SEGMENTS}, rest | dict.fromkeys(SEGMENTS, 0)
    robot, settings = body(
        tmp_path, "butler", with_a_telescope, lambda _: simulated_home, telescopes=telescopes, lift_server=LIFT
    )
    arm = {"home": rest | {"extension": 0}, "telescopes": telescopes, "lift": {"joint": "lift_joint", "action": LIFT}}
    settings["arms"]["arm"] |= arm | {"facing_deg": -90, "arc_deg": 8, "reach": [0.55, 0.95], "grasp_pitches_deg": [30]}
    with running(tmp_path, settings, robot=robot, moveit=False) as rig:
        rig.start_bridge(safety={"arm_speed": 0.3})
        rig.planner.succeed("navigate(countertop)", f"navigate({APPLE})")
        rig.sim.do("step_in", name=PERSON, seconds=2)
        rig.planner.succeed(f"pick({APPLE})", f"navigate({TABLE})", f"place_on({APPLE}, {TABLE})")
        truth = rig.sim.truth()
        assert ("ontop", APPLE, TABLE) in rig.facts() and not truth["collisions"]
        assert truth["received"][LIFT] == truth["received"][CONTROLLER]
        assert truth["step_in"] == "left" and truth["speech"]
