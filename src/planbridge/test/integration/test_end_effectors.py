"""Each kind of hand, behind controllers that behave as real ones do, through a whole pick and place."""

import asyncio
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
import rclpy
import yaml
from control_msgs.action import FollowJointTrajectory
from house import APPLE, CONTROLLER, EXECUTE
from rclpy.action import ActionServer
from rclpy.parameter import Parameter
from rig import running

import planbridge_sim
from planbridge.simulation import CONFIGS
from planbridge_bridge.bring_up.end_effector_checks import end_effectors_offered, finger_controllers_fit
from planbridge_bridge.bring_up.graph import live_graph
from planbridge_bridge.config.robot_file import read_config
from planbridge_bridge.ros.thread import RosThread

ROBOTS = Path(planbridge_sim.__file__).with_name("robots")
SWITCH = "suction/switch"
URDF = (ROBOTS / "bench_arm.urdf").read_text()
BOX = "box.n.01_1"


@contextmanager
def bench(folder, urdf, hand, config="sim_bench.yaml"):
    """The bench robot with another hand."""
    (folder / "body.urdf").write_text(urdf)
    arm = {"group": "arm", "tool_frame": "grasp_link", **hand}
    robot = {"version": 1, "urdf": "body.urdf", "srdf": str(ROBOTS / "bench_arm.srdf"), "arms": [arm]}
    (body := folder / "body.yaml").write_text(yaml.safe_dump(robot))
    with running(folder, config, world="bench", robot=str(body)) as rig:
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
    with bench(tmp_path, re.sub("<mimic.*/>", "", URDF), body | {"finger_joint": "finger_joint"}) as rig:
        rig.start_bridge(arms={"arm": {"gripper": gripper}})
        rig.sim.do("set_gripper", quirk="aborts")
        rig.planner.succeed(f"pick({APPLE})")
        joints = rig.sim.truth()["robot"]["joints"]
        assert joints["thumb_joint"] == joints["finger_joint"] == pytest.approx(0.035)
        stop_while_carrying(rig)
        puts_the_apple_away(rig)


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    """The shut fingers are the cup's stem, and its soft lip lies 1 cm beyond them."""
    urdf = re.sub("<mimic.*/>", "", URDF).replace('"prismatic"', '"fixed"')
    urdf = urdf.replace('xyz="0.12 0 0" rpy="0 1.5707963 0"', 'xyz="0.14 0 0" rpy="0 1.5707963 0"')
    config = yaml.safe_load((CONFIGS / "sim_bench.yaml").read_text())
    config["arms"]["arm"]["suction"] = {"links": config["arms"]["arm"].pop("gripper")["links"]}
    driver = {"topic": "suction/on", "io_controller": "io_and_status_controller"}
    with bench(tmp_path_factory.mktemp("cup"), urdf, {"suction": driver}, config) as rig:
        yield rig


def suction(**settings):
    return {"arms": {"arm": {"suction": {"vacuum": {"topic": "suction/vacuum"}, **settings}}}}


@pytest.mark.ci
def test_the_ur_examples_cup_on_a_digital_output_holds_through_a_stop_and_a_restart(cup):
    example = yaml.safe_load((CONFIGS / "examples/ur5e_suction.yaml").read_text())["arms"]["ur5e"]["suction"]
    del example["links"]
    cup.afresh(**suction(**example))
    offered = {tool["function"]["name"] for tool in cup.planner.expect("init")["robot_desc"]}
    assert "pick" in offered and "open" not in offered
    cup.planner.succeed(f"pick({APPLE})")
    stop_while_carrying(cup)
    cup.reconfigure(**suction(**example))
    assert cup.sim.truth()["held"] == cup.planner.environment()["agent_state"]["grasp"] == [APPLE]
    puts_the_apple_away(cup)


@pytest.mark.ci
def test_a_cup_on_a_topic_picks_and_places(cup):
    cup.afresh(**suction(topic="suction/on"))
    cup.planner.succeed(f"pick({APPLE})")
    puts_the_apple_away(cup)


@pytest.mark.ci
def test_a_cup_on_a_service_names_a_refusal_and_a_lost_vacuum(cup):
    cup.afresh(**suction(service=SWITCH))
    cup.sim.do("fault", server=SWITCH, kind="abort")
    assert f"{SWITCH} did not switch" in cup.planner.fail(f"pick({APPLE})")
    cup.sim.do("fault", server=SWITCH, kind="slip", skip=1)
    assert "slipped" in cup.planner.fail(f"pick({APPLE})")
    assert not cup.sim.truth()["held"]


@pytest.mark.ci
def test_the_doctor_finds_a_cups_switch_or_says_what_is_wrong_with_it(cup):
    cases = [
        ({"service": SWITCH}, "is offered by"),
        ({"topic": "suction/on"}, "is listened to"),
        ({"service": "suction/swich"}, f"did you mean '/{SWITCH}'"),
        ({"service": SWITCH, "pin": 1}, "not a ur_msgs/srv/SetIO"),
        ({"topic": "suction/on", "type": "std_msgs/String"}, "takes a std_msgs/msg/Bool"),
    ]

    async def look():
        async with live_graph("", use_sim_time=False, wait_sec=60) as graph:
            for settings, words in cases:
                config = read_config(cup.configure(**suction(**settings)))

                def is_said(config=config, words=words):
                    return any(
                        words in it.found + it.fix for it in end_effectors_offered(graph, config, graph.offers())
                    )

                assert await graph.until(is_said), words

    asyncio.run(look())


@pytest.mark.ci
def test_the_doctor_finds_a_finger_that_the_trajectory_controller_has_and_the_file_lacks(cup):
    node = rclpy.create_node("hand_controller", context=cup.context)
    node.declare_parameters("", [("joints", ["left", "right"]), ("allow_partial_joints_goal", False)])
    ActionServer(node, FollowJointTrajectory, "hand", lambda _: None)
    gripper = {"action": "hand", "type": "FollowJointTrajectory", "joint": "left", "open": 0.04, "max_width": 0.08}

    async def faults(graph, **changes):
        config = read_config(cup.configure(arms={"arm": {"suction": None, "gripper": gripper | changes}}))
        return [finding.found async for finding in finger_controllers_fit(graph, config, graph.offers())]

    async def look():
        async with live_graph("", use_sim_time=False, wait_sec=60) as graph:
            await graph.until(lambda: "/hand" in graph.offers().actions)
            await graph.until(lambda: "/hand_controller/get_parameters" in graph.offers().services)
            assert await faults(graph) == ["/hand_controller takes no goal without right"]
            assert await faults(graph, coupled_joints={"right": 1}) == []
            node.set_parameters([Parameter("allow_partial_joints_goal", value=True)])
            assert await faults(graph, joint="lft") == ["/hand_controller has no joint 'lft'"]

    async def serve_and_look():
        ros = RosThread(cup.context)
        ros.start(node)
        try:
            await look()
        finally:
            ros.stop()
            node.destroy_node()

    asyncio.run(serve_and_look())
