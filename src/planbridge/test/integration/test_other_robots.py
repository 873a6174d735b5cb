"""Robots of other shapes and names, each with nothing but its own YAML file."""

import math
import re
from pathlib import Path

import pytest
import yaml
from geometry_msgs.msg import TransformStamped
from house import APPLE, BIN, BREAD, FRIDGE, SOFA, fetch
from rig import merged, running
from tf2_msgs.msg import TFMessage

import planbridge_sim
from planbridge.simulation import CONFIGS
from planbridge_bridge.ros.events import LATCHED

ROBOTS = Path(planbridge_sim.__file__).with_name("robots")
SIMULATED_FINGERS = {"open": 0.055, "closed": 0, "max_width": 0.11, "finger_length": 0.07}


def settings(name):
    return yaml.safe_load((CONFIGS / name).read_text())


def offered(rig):
    return {tool["function"]["name"] for tool in rig.planner.expect("init")["robot_desc"]}


def disguised(folder, body, example, **names):
    """A simulated body that has the example's links, joint, group and gripper action. `names` has the rest."""
    ((_, arm),) = example["arms"].items()
    gripper = arm["gripper"]
    thumb, finger = sorted(gripper["links"], key=len)[-2:]
    renamed = {"finger_link": finger, "thumb_link": thumb, "finger_joint": gripper["joint"], "arm": arm["group"]}
    renamed |= {"home": arm["home"], "base_link": example["frames"].get("base", "base_link")}
    turn = math.pi / 2 if arm.get("closing_axis") == "x" else 0
    tool = f"""<link name="{arm["tool_frame"]}"/><joint name="tool" type="fixed"><parent link="grasp_link"/>
        <child link="{arm["tool_frame"]}"/><origin xyz="0 0 {-arm["tool_offset"]}" rpy="0 0 {turn}"/></joint>"""
    for kind in ("urdf", "srdf"):
        text = re.sub(
            r'"(\w+)"', lambda name: f'"{renamed.get(name[1], name[1])}"', (ROBOTS / f"{body}.{kind}").read_text()
        )
        (folder / f"body.{kind}").write_text(text.replace("</robot>", f"{tool}</robot>") if kind == "urdf" else text)
    simulated = {"group": arm["group"], "home": arm["home"], "tool_frame": "grasp_link"}
    simulated |= {"finger_joint": gripper["joint"], "gripper_server": gripper["action"]}
    (simulated["trajectory_server"],) = arm["controllers"]
    robot = {"version": 1, "urdf": "body.urdf", "srdf": "body.srdf", "arms": [simulated], **names}
    (folder / "body.yaml").write_text(yaml.safe_dump(robot))
    return str(folder / "body.yaml")


def test_the_turtlebot_example_drives_a_base_without_an_arm(tmp_path):
    camera = {"image": "oakd/rgb/preview/image_raw", "camera_info": "oakd/rgb/preview/camera_info"}
    robot = {"version": 1, "urdf": str(ROBOTS / "rover.urdf"), "base": {"radius": 0.175}, "topics": camera}
    (body := tmp_path / "body.yaml").write_text(yaml.safe_dump(robot))
    with running(tmp_path, "examples/turtlebot4.yaml", robot=str(body)) as rig:
        rig.start_bridge()
        assert offered(rig) == {"navigate", "look_at", "speak", "move", "turn", "wait", "take_picture", "name_this"}
        rig.planner.succeed("navigate(sofa)", "navigate(kitchen)", "look_at(kitchen)", "navigate(charger)")
        assert "(remembered floor.n.01_1)" in rig.planner.environment()["bddl"]  # it has no detector
        assert (rig.sim.truth()["robot"]["x"], rig.sim.truth()["robot"]["y"]) == pytest.approx((3.2, 5), abs=0.05)
        rig.wait_until(lambda: rig.planner.environment()["image"])
        assert rig.until_diagnosed(lambda faults: not faults) == {}


def test_the_panda_example_works_an_arm_without_a_base_whose_map_is_above_the_floor(tmp_path):
    example = settings("examples/panda.yaml")
    body = disguised(tmp_path, "bench_arm", example, frames={"map": "floor"})
    with running(tmp_path, example, world="bench", robot=body) as rig:
        floor = TransformStamped(child_frame_id="floor")
        floor.header.frame_id, floor.transform.translation.z = "world", example["frames"]["floor_z"]
        rig.node.create_publisher(TFMessage, "/tf_static", LATCHED).publish(TFMessage(transforms=[floor]))
        rig.start_bridge(arms={"panda": {"reach": [0.45, 0.92], "gripper": SIMULATED_FINGERS}})
        assert not offered(rig) & {"navigate", "look_at"}
        rig.planner.succeed("pick(apple)", "place_inside(apple, box)")
        assert ("inside", APPLE, "box.n.01_1") in rig.facts()
        assert not rig.sim.truth()["collisions"]


def test_the_husky_example_works_a_mobile_manipulator_in_a_namespace(tmp_path):
    example = settings("examples/husky_gen3.yaml")
    names = {"base": {"radius": 0.27}, "topics": {"joint_states": "platform/joint_states"}}
    with running(tmp_path, example, "a200_0000", robot=disguised(tmp_path, "butler", example, **names)) as rig:
        arm = {"reach": [0.45, 0.92], "gripper": SIMULATED_FINGERS}
        rig.start_bridge(arms={"gen3": arm}, base={"radius": 0.27}, frames={"floor_z": 0})
        rig.planner.succeed("navigate(bread)", "pick(bread)", "navigate(trash can)", "place_inside(bread, trash can)")
        assert ("inside", BREAD, BIN) in rig.facts()
        assert not rig.sim.truth()["collisions"]


@pytest.mark.ci
def test_two_arms_carry_two_things_and_open_a_door_with_the_free_one(tmp_path):
    butler = settings("sim.yaml")

    def arm(side):
        links = [f"{side}_{link}" for link in butler["arms"]["arm"]["gripper"]["links"]]
        gripper = {"action": f"{side}_gripper_controller/gripper_cmd", "joint": f"{side}_finger_joint", "links": links}
        names = {"group": f"{side}_arm", "tool_frame": f"{side}_grasp_link", "gripper": gripper}
        names["controllers"] = [f"{side}_arm_controller/follow_joint_trajectory"]
        return merged(butler["arms"]["arm"], names)

    with running(tmp_path, butler | {"arms": {"left": arm("left"), "right": arm("right")}}, robot="twin") as rig:
        rig.start_bridge()
        rig.planner.succeed(*fetch(APPLE), *fetch(BREAD))
        assert sorted(rig.sim.truth()["held"]) == [APPLE, BREAD]
        assert "no hand is free" in rig.planner.fail("pick(carrot)")
        rig.planner.succeed(f"navigate({SOFA})", f"place_on({BREAD}, {SOFA})", f"navigate({FRIDGE})", f"open({FRIDGE})")
        rig.planner.succeed(f"place_inside({APPLE}, {FRIDGE})")
        assert {("ontop", BREAD, SOFA), ("inside", APPLE, FRIDGE)} <= rig.facts()
        assert not rig.sim.truth()["collisions"]
