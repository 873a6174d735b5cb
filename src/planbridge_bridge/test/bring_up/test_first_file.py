"""What `init` writes. Each small robot here has the traits of a real one, which its test names."""

import asyncio
import math

import pytest
import yaml
from benchmarks.first_file.robots import MOVE_GROUP, controller, detector, gripper, realsense
from benchmarks.first_file.stand_in import StandIn, serving

from planbridge_bridge.bring_up.draft.survey import GraphSnapshot, Sample
from planbridge_bridge.bring_up.first_file import draft_from_snapshot, first_file
from planbridge_bridge.bring_up.graph import Offer, live_graph
from planbridge_bridge.bring_up.robot_model import RobotModel
from planbridge_bridge.bring_up.server_checks import CONTROLLER, MOVEIT, NAVIGATE
from planbridge_bridge.config.robot_file import Config

MOVE, DRIVE = {"move_action": MOVEIT["move_action"]}, {"navigate_to_pose": NAVIGATE}
GRIP = "control_msgs/action/GripperCommand"
IMAGE, INFO = "sensor_msgs/msg/Image", "sensor_msgs/msg/CameraInfo"
QUARTER = math.pi / 2


def joint(name, kind, parent, xyz="0 0 0", axis="0 0 1", limits=(-2, 2), rpy="0 0 0", more="", box=None):
    """With its child, NAME_link. `box` is the middle and the size of that link's shape."""
    shape = '<collision><origin xyz="{}"/><geometry><box size="{}"/></geometry></collision>'.format(*box) if box else ""
    return f"""<link name="{name}_link">{shape}</link><joint name="{name}" type="{kind}"><parent link="{parent}_link"/>
        <child link="{name}_link"/><origin xyz="{xyz}" rpy="{rpy}"/><axis xyz="{axis}"/>
        <limit lower="{limits[0]}" upper="{limits[1]}" velocity="1"/>{more}</joint>"""


def arm(parent="base", side=""):
    return (
        joint(f"{side}swing", "revolute", parent, "0 0 0.1")
        + joint(f"{side}shoulder", "revolute", f"{side}swing", "0 0 0.1", "0 1 0")
        + joint(f"{side}elbow", "revolute", f"{side}shoulder", "0 0 0.4", "0 1 0")
        + joint(f"{side}palm", "fixed", f"{side}elbow", "0 0 0.4")
    )


def sliding_fingers(side="", at="0 0 0.05", **more):
    return "".join(
        joint(f"{side}{name}", "prismatic", f"{side}palm", at, axis, (0, 0.04), **more)
        for name, axis in (("one", "0 1 0"), ("other", "0 -1 0"))
    )


def head(parent):
    return (
        joint("pan", "revolute", parent, "0 0 1")
        + joint("tilt", "revolute", "pan", axis="0 1 0")
        + joint("eye_optical", "fixed", "tilt")
    )


def group(name, *joints):
    return f'<group name="{name}">' + "".join(f'<joint name="{it}"/>' for it in joints) + "</group>"


def chain(name, tip):
    return f'<group name="{name}"><chain base_link="base_link" tip_link="{tip}_link"/></group>'


def robot(text):
    return f"<robot>{text}</robot>" if text else ""


def init(urdf, srdf="", controllers=None, offers=None, **facts):
    """The configuration, and all that is said to be left out. A controller is a trajectory's unless it is offered."""
    offers = dict.fromkeys(controllers or (), CONTROLLER) | (offers or {})
    offered = {name: Offer(kind, "/move_group") for name, kind in offers.items()}
    survey = GraphSnapshot(RobotModel(robot(urdf), robot(srdf)), offered, controllers=controllers or {}, **facts)
    text, _, left_out = draft_from_snapshot(survey, "")
    assert text.count("# LEFT OUT") == len(left_out)
    return Config.model_validate(yaml.safe_load(text)), "\n".join(left_out)


def camera(folder, frame, size=(64, 48), encoding="rgb8"):
    offers = {f"{folder}/image_raw": IMAGE, f"{folder}/camera_info": INFO}
    return offers, {f"{folder}/image_raw": Sample(frame, size, encoding), f"{folder}/camera_info": Sample(frame, size)}


ARM = ["swing", "shoulder", "elbow"]


def test_a_torso_a_head_and_two_fingers_on_a_trajectory_as_tiago_has():
    """Its SRDF has no states, and its fingers point against the palm's z."""
    urdf = joint("torso", "prismatic", "base", limits=(0, 0.3)) + arm("torso") + head("torso")
    urdf += joint("wheel", "continuous", "base") + sliding_fingers(at="0 0 0", box=("0 0 -0.15", "0.02 0.01 0.1"))
    urdf += joint("grasping", "fixed", "palm", "0 0 -0.12", rpy=f"0 {QUARTER} 0")
    srdf = group("arm", *ARM) + group("arm_torso", "torso", *ARM, "palm")
    controllers = {"arm": ARM, "lift": ["torso"], "neck": ["pan", "tilt"], "hand": ["other", "one"]}
    offers, samples = camera("eye/rgb", "eye_optical_link")
    config, left_out = init(urdf, srdf, controllers, MOVE | DRIVE | offers, samples=samples, positions={"torso": 0.2})
    found = config.arms["arm_torso"]
    assert (found.home, found.controllers) == ({"torso": 0.2, **dict.fromkeys(ARM, 0)}, ["arm", "lift"])
    assert (found.tool_frame, found.approach_axis, found.closing_axis) == ("grasping_link", "x", "y")
    assert (found.tool_offset, found.gripper.fingertip) == (0.06, 0.02)  # the fingers end 0.2 from the palm
    assert (found.gripper.action, found.gripper.joints, found.gripper.max_width) == (
        "hand",
        {"one": 1, "other": 1},
        0.08,
    )
    assert (config.head.action, config.head.pan_joint, config.head.camera, left_out) == ("neck", "pan", "head", "")


@pytest.mark.parametrize(("sign", "opened"), [(1, 1.0), (-1, -1.0)])
def test_fingers_that_mimic_a_motor_in_an_srdf_with_a_base_as_hsr_has(sign, opened):
    urdf = arm() + joint("motor", "revolute", "palm", axis="1 0 0", limits=sorted((-0.5 * sign, sign)))
    for name, y in (("l", -1), ("r", 1)):
        mimic = f'<mimic joint="motor" multiplier="{sign}"/>'
        urdf += joint(name, "revolute", "palm", f"0 {0.02 * y} -0.02", f"{-y} 0 0", more=mimic)
        urdf += joint(f"{name}_tip", "fixed", name, f"0 {-0.02 * y} 0.1")
    srdf = chain("arm", "palm") + group("base", "odom_x") + group("hand", "motor")
    srdf += '<group name="all"><group name="arm"/><group name="base"/></group>'
    srdf += '<end_effector name="e" parent_link="palm_link" group="hand"/>'
    srdf += '<group_state name="neutral" group="arm"/><group_state name="go" group="arm"/>'
    config, left_out = init(urdf, srdf, {"arm": ARM, "hand": ["motor"], "omni": ["odom_x"]}, MOVE)
    found = config.arms["arm"]
    assert (found.home, found.tool_frame, found.tool_offset, found.closing_axis) == ("go", "palm_link", 0.08, "y")
    assert (found.gripper.joint, found.gripper.open) == ("motor", opened)
    assert found.gripper.closed == pytest.approx(0, abs=0.01)
    assert found.gripper.max_width == pytest.approx(2 * (0.02 + 0.1 * math.sin(1) - 0.02 * math.cos(1)), abs=0.003)
    assert left_out.startswith("omni:")


def test_a_telescope_and_one_action_for_all_joints_as_stretch_has():
    urdf = joint("lift", "prismatic", "base", limits=(0, 1)) + head("base")
    urdf += joint("out_1", "prismatic", "lift", "0 -0.1 0", "0 -1 0", (0, 0.2))
    urdf += joint("out_2", "prismatic", "out_1", axis="0 -1 0", limits=(0, 0.2))
    urdf += joint("yaw", "revolute", "out_2") + joint("palm", "fixed", "yaw", rpy=f"{QUARTER} 0 0")
    for name, y in (("finger_right", -1), ("finger_left", 1)):
        urdf += joint(name, "revolute", "palm", f"0 {0.02 * y} 0.05", f"{-y} 0 0", (0, 0))
    urdf += joint("grasp_center", "fixed", "palm", "0 0 0.2") + joint("wrist_eye", "fixed", "palm")
    positions = {"lift": 0.6, "out_1": 0.05, "out_2": 0.05, "extension": 0.1, "aperture": 0.03}
    (one, first), (other, second) = camera("eye", "eye_optical_link"), camera("hand_eye", "wrist_eye_link")
    config, left_out = init(urdf, "", {"driver": []}, DRIVE | one | other, positions=positions, samples=first | second)
    found = config.arms["arm"]
    assert (config.moveit.backend, found.controllers, left_out) == ("none", ["driver"], "")
    assert (found.home, found.telescopes) == (
        {"lift": 0.6, "extension": 0.1, "yaw": 0},
        {"extension": ["out_1", "out_2"]},
    )
    assert (found.facing_deg, found.reach) == (-90, (0.4, 0.6))
    assert (found.gripper.action, list(found.gripper.joints), found.gripper.open) == ("driver", ["finger_left"], 0.6)
    assert (config.head.action, config.perception.cameras["wrist"].arm) == ("driver", "arm")


@pytest.mark.parametrize(("x", "side"), [(0.02, "positive"), (-0.02, "negative")])
def test_one_moving_jaw_and_no_moveit_as_so101_has(x, side):
    urdf = joint("lift", "prismatic", "base", limits=(0, 1)) + arm("lift") + joint("tcp", "fixed", "palm", "0 0 0.1")
    urdf += joint("six", "revolute", "palm", f"{x} 0 0.02", f"0 {math.copysign(1, x)} 0", (-0.2, 1.7))
    config, left_out = init(urdf, "", {"arm": ARM, "up": ["lift"], "hand": ["six"]}, {"hand": GRIP})
    found = config.arms["arm"]
    assert (list(found.home), found.lift.action, found.closing_axis, left_out) == (["lift", *ARM], "up", "x", "")
    assert (found.gripper.moving_finger, found.gripper.closed, found.gripper.open) == (side, -0.2, 1.0)


def test_an_arm_without_fingers_gets_the_cup_that_the_graph_offers_as_on_a_ur5e():
    urdf, srdf = arm() + joint("tool0", "fixed", "palm"), chain("arm", "tool0")
    pins = {"io/set_io": "ur_msgs/srv/SetIO", "io/io_states": "ur_msgs/msg/IOStates"}
    found = init(urdf, srdf, {"scaled": ARM, "plain": ARM}, MOVE | pins)[0].arms["arm"]
    assert (found.tool_frame, found.controllers) == ("tool0_link", ["plain", "scaled"])
    assert (found.suction.service, found.suction.vacuum.topic) == tuple(pins)
    switch = {"vacuum/on": "std_srvs/srv/SetBool"}
    assert "tells of its vacuum" in init(urdf, srdf, {}, MOVE | switch)[1]
    cup = init(urdf, srdf, {}, MOVE | pins | switch | {"vacuum/sealed": "std_msgs/msg/Bool"})[0].arms["arm"].suction
    assert (cup.service, cup.pin, cup.vacuum.topic) == ("vacuum/on", None, "vacuum/sealed")


def test_each_of_two_arms_gets_its_own_hand_though_the_srdf_has_no_end_effector():
    urdf = "".join(arm(side=side) + sliding_fingers(side) for side in ("left_", "right_"))
    srdf = chain("left", "left_palm") + chain("right", "right_palm") + chain("with_hand", "left_one")
    hands = dict.fromkeys(("right/grip", "left/grip"), GRIP)
    config, left_out = init(urdf, srdf, {name: [] for name in hands}, MOVE | hands)
    assert {name: it.gripper.action for name, it in config.arms.items()} == {"left": "left/grip", "right": "right/grip"}
    assert not left_out


@pytest.mark.parametrize(
    ("urdf", "srdf", "controllers", "offers", "words"),
    [
        ("", chain("arm", "palm"), {}, MOVE, "no URDF"),
        ("<", "", {"arm": ARM}, {}, "no URDF"),
        (arm() + sliding_fingers(), "<", {}, MOVE, "no robot_description_semantic"),
        (arm() + sliding_fingers(), group("short", "swing"), {}, MOVE, "none of the SRDF's groups (short)"),
        (arm() + sliding_fingers(), chain("arm", "palm"), {"arm": ARM}, MOVE, "moves its finger 'one'"),
        (arm() + sliding_fingers(), "", {"hand": ["one"]}, {}, "no FollowJointTrajectory action moves it"),
        (arm(), chain("arm", "palm"), {"arm": ARM}, MOVE, "no fingers"),
        (head("base"), "", {"neck": ["pan", "tilt"]}, {}, "the head of 'pan' and 'tilt': no camera"),
        (joint("mast", "prismatic", "base"), "", {}, DRIVE, "the joints mast"),
        ("", "", {}, DRIVE | {"boxes": "vision_msgs/msg/Detection2DArray"}, "the detector boxes: no message"),
        ("", "", {}, DRIVE | {"found": "maker/msg/SpatialDetectionArray"}, "give its `type` and `fields`"),
        ("", "", {}, DRIVE | {"eye/camera_info": INFO}, "the camera of eye/camera_info"),
    ],
)
def test_whatever_is_left_out_is_named_with_the_reason(urdf, srdf, controllers, offers, words):
    config, left_out = init(urdf, srdf, controllers, offers)
    assert words in left_out
    assert not config.arms


def test_a_base_gets_its_footprint_its_floor_and_its_own_names():
    nav2 = {"robot_radius": 0.1, "footprint": "[[0.4, 0.3], [0.4, -0.3], [-0.2, 0]]", "xy_goal_tolerance": 0.5}
    urdf = joint("floor", "fixed", "base", "0 0 -0.13").replace("floor_link", "base_footprint")
    offers = DRIVE | {"power": "sensor_msgs/msg/BatteryState"}
    config, _ = init(urdf, offers=offers, nav2=nav2, moving={"odom": "map", "base_link": "odom"})
    assert (config.base.radius, config.base.arrival_tolerance, config.base.battery.topic) == (0.5, 0.6, "power")
    assert config.frames.floor_z == -0.13


def test_each_detector_gets_the_depth_of_its_own_device():
    streams = [camera(f"{it}/rgb", f"{it}_rgb_frame") for it in ("oak", "rear")]
    streams += [camera(f"{it}/stereo", f"{it}_right_frame", encoding="16UC1") for it in ("oak", "rear")]
    offers = {topic: kind for found, _ in streams for topic, kind in found.items()}
    samples = {topic: sample for _, found in streams for topic, sample in found.items()}
    for topic, frame in (("oak/nn/detections", "oak_rgb_frame"), ("boxes", "rear_rgb_frame")):
        offers[topic], samples[topic] = "vision_msgs/msg/Detection2DArray", Sample(frame)
    senses = init("", offers=DRIVE | offers, samples=samples)[0].perception
    assert {name: it.depth for name, it in senses.cameras.items()} == {
        it: f"{it}/stereo/image_raw" for it in ("oak", "rear")
    }
    assert [(it.camera, it.input_size) for it in senses.detections] == [("rear", None), ("oak", (300, 300))]


def test_a_depth_camera_without_a_detector_gets_the_built_in_one():
    streams = [camera("front/rgb", "front_rgb_frame"), camera("oak/rgb", "oak_rgb_frame")]
    streams.append(camera("oak/stereo", "oak_right_frame", encoding="16UC1"))
    offers = {topic: kind for found, _ in streams for topic, kind in found.items()}
    config, _ = init(
        "", offers=DRIVE | offers, samples={topic: it for _, found in streams for topic, it in found.items()}
    )
    assert config.sight.camera == config.built_in_detections.camera == "oak" and not config.sight.things
    assert config.perception.cameras["oak"].depth == "oak/stereo/image_raw"


def test_a_robot_with_its_own_detector_keeps_its_depth_for_the_survey():
    (offers, samples), (depths, depth_samples) = camera("eye/rgb", "eye"), camera("eye/depth", "eye", encoding="16UC1")
    del depths["eye/depth/camera_info"]
    offers |= DRIVE | depths | {"objects": "vision_msgs/msg/Detection3DArray"}
    config, left_out = init("", offers=offers, samples=samples | depth_samples)
    assert ([it.depth for it in config.perception.cameras.values()], left_out) == (["eye/depth/image_raw"], "")


def test_of_yolos_topics_the_one_in_3d_is_taken():
    stages = ["yolo/detections", "yolo/tracking", "yolo/detections_3d", "rear/detections_3d"]
    config, left_out = init("", offers=DRIVE | dict.fromkeys(stages, "yolo_msgs/msg/DetectionArray"))
    assert ({it.topic for it in config.perception.detections}, left_out) == (set(stages[2:]), "")


@pytest.mark.ci
def test_a_live_graph_with_the_urdf_only_on_its_topic_and_with_raw_and_aligned_depth(fresh_domain):
    nodes = MOVE_GROUP | controller("a", *ARM) | controller("b", "other_joint") | gripper("hand", "other")
    nodes |= realsense("camera") | detector("camera_color_optical_frame", "Detection2DArray")

    async def run():
        async with live_graph("", use_sim_time=False, wait_sec=60) as graph:
            await graph.until(lambda: all(name in graph.offers().actions for name in actions))
            return await first_file(graph)

    actions = [f"/{name}" for peer in nodes.values() for name, kind in peer.offers.items() if "/action/" in kind]
    with serving(StandIn(nodes), robot(arm() + sliding_fingers()), robot(chain("arm", "palm"))):
        config = Config.model_validate(yaml.safe_load(asyncio.run(run()).text))
    assert (config.arms["arm"].controllers, config.arms["arm"].gripper.joint) == (
        ["a/follow_joint_trajectory"],
        "other",
    )
    assert [it.depth for it in config.perception.cameras.values()] == ["camera/aligned_depth_to_color/image_raw"]
