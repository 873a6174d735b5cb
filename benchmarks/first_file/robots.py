"""What each maker's launch files put on the graph, as far as `init` looks at it, with a detector where it has none."""

from __future__ import annotations

from benchmarks.first_file.stand_in import Peer, StandIn
from planbridge_bridge.bring_up.server_checks import CONTROLLER, MOVEIT, NAVIGATE
from planbridge_bridge.config.body import MoveItConfig

GRIPPER = "control_msgs/action/GripperCommand"
MOVE_GROUP = {"move_group": Peer({getattr(MoveItConfig(), key): kind for key, kind in MOVEIT.items()})}


def controller(name: str, *joints: str) -> dict[str, Peer]:
    return {name: Peer({f"{name}/follow_joint_trajectory": CONTROLLER}, {"joints": list(joints)})}


def gripper(name: str, joint: str) -> dict[str, Peer]:
    return {name: Peer({f"{name}/gripper_cmd": GRIPPER}, {"joint": joint})}


def nav2(radius: float) -> dict[str, Peer]:
    tolerance = {"goal_checker_plugins": ["checker"], "checker.xy_goal_tolerance": 0.25}
    return {
        "bt_navigator": Peer({"navigate_to_pose": NAVIGATE, "map": "nav_msgs/msg/OccupancyGrid"}),
        "controller_server": Peer(parameters=tolerance),
        "global_costmap/global_costmap": Peer(parameters={"robot_radius": radius}),
    }


def camera(*streams: tuple[str, str, str]) -> Peer:
    """Each stream is an image topic, its frame and its encoding."""
    peer = Peer()
    for topic, frame, encoding in streams:
        info, fields = (
            f"{topic.rpartition('/')[0]}/camera_info",
            {"header": {"frame_id": frame}, "width": 4, "height": 3},
        )
        peer.offers.update({topic: "sensor_msgs/msg/Image", info: "sensor_msgs/msg/CameraInfo"})
        peer.messages.update({topic: fields | {"encoding": encoding}, info: fields})
    return peer


def realsense(name: str) -> dict[str, Peer]:
    colour, depth = f"{name}_color_optical_frame", f"{name}_depth_optical_frame"
    streams = [("color/image_raw", colour, "rgb8"), ("depth/image_rect_raw", depth, "16UC1")]
    streams += [("aligned_depth_to_color/image_raw", colour, "16UC1")]
    return {name: camera(*((f"{name}/{topic}", frame, encoding) for topic, frame, encoding in streams))}


def detector(frame: str, kind: str = "Detection3DArray") -> dict[str, Peer]:
    messages = {"detections": {"header": {"frame_id": frame}}}
    return {"detector": Peer({"detections": f"vision_msgs/msg/{kind}"}, messages=messages)}


ON_THE_MAP = ("map", "odom", "base_footprint")
TIAGO_CAMERA, HSR_CAMERA = "head_front_camera_rgb_optical_frame", "head_rgbd_sensor_link"
TIAGO_HOME = dict(zip((f"arm_{n}_joint" for n in range(1, 8)), (0.2, -1.34, -0.2, 1.94, -1.57, 1.37, 0), strict=True))
UR_JOINTS = [f"{it}_joint" for it in ("shoulder_pan", "shoulder_lift", "elbow", "wrist_1", "wrist_2", "wrist_3")]
UR_PINS = {
    "io_and_status_controller/set_io": "ur_msgs/srv/SetIO",
    "io_and_status_controller/io_states": "ur_msgs/msg/IOStates",
}
HSR_ARM = [f"{it}_joint" for it in ("arm_lift", "arm_flex", "arm_roll", "wrist_flex", "wrist_roll")]
ROBOTS = {
    "tiago": StandIn(
        nav2(0.275)
        | MOVE_GROUP
        | controller("arm_controller", *TIAGO_HOME)
        | controller("torso_controller", "torso_lift_joint")
        | controller("head_controller", "head_1_joint", "head_2_joint")
        | controller("gripper_controller", "gripper_right_finger_joint", "gripper_left_finger_joint")
        | detector(TIAGO_CAMERA)
        | {
            "head_front_camera": camera(
                ("head_front_camera/rgb/image_raw", TIAGO_CAMERA, "rgb8"),
                ("head_front_camera/depth_registered/image_raw", TIAGO_CAMERA, "32FC1"),
            )
        },
        {"torso_lift_joint": 0.15, **TIAGO_HOME},
        ON_THE_MAP,
    ),
    "hsr": StandIn(
        nav2(0.25)
        | MOVE_GROUP
        | controller("arm_trajectory_controller", *HSR_ARM)
        | controller("head_trajectory_controller", "head_pan_joint", "head_tilt_joint")
        | controller("omni_base_controller", "odom_x", "odom_y", "odom_t")
        | controller("gripper_controller", "hand_motor_joint")
        | detector(HSR_CAMERA, "Detection2DArray")
        | {
            "head_rgbd_sensor": camera(
                ("head_rgbd_sensor/rgb/image_rect_color", HSR_CAMERA, "rgb8"),
                ("head_rgbd_sensor/depth_registered/image_rect_raw", HSR_CAMERA, "16UC1"),
            ),
            "hand_camera": camera(("hand_camera/image_raw", "hand_camera_frame", "rgb8")),
        },
        above=ON_THE_MAP,
    ),
    "stretch3": StandIn(
        nav2(0.22)
        | realsense("camera")
        | realsense("gripper_camera")
        | detector("camera_color_optical_frame")
        | {
            "stretch_driver": Peer(
                {
                    "stretch_controller/follow_joint_trajectory": CONTROLLER,
                    "battery": "sensor_msgs/msg/BatteryState",
                    "joint_limits": "sensor_msgs/msg/JointState",
                }
            )
        },
        {"joint_lift": 0.6, "wrist_extension": 0, "joint_wrist_yaw": 3.0, "joint_wrist_pitch": -0.4},
        ("map", "odom", "base_link"),
    ),
    "so101": StandIn(
        controller("arm_controller", "shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll")
        | gripper("gripper_controller", "gripper")
        | realsense("camera")
        | detector("camera_color_optical_frame"),
        {"shoulder_lift": -1.2, "elbow_flex": 1.0, "wrist_flex": 1.2},
        fixed={"camera_color_optical_frame": "base_link"},
    ),
    "ur5e_suction": StandIn(
        MOVE_GROUP
        | {"io_and_status_controller": Peer(UR_PINS)}
        | controller("scaled_joint_trajectory_controller", *UR_JOINTS)
        | controller("joint_trajectory_controller", *UR_JOINTS)
        | detector("world")
    ),
    "panda": StandIn(
        MOVE_GROUP
        | controller("panda_arm_controller", *(f"panda_joint{n}" for n in range(1, 8)))
        | gripper("panda_hand_controller", "panda_finger_joint1")
        | detector("world"),
        fixed={"panda_link0": "world"},
    ),
    "turtlebot3": StandIn(nav2(0.22), above=ON_THE_MAP),
    "turtlebot4": StandIn(
        nav2(0.175)
        | {
            "oakd": camera(("oakd/rgb/preview/image_raw", "oakd_rgb_camera_optical_frame", "bgr8")),
            "motion_control": Peer(
                {"dock": "irobot_create_msgs/action/Dock", "undock": "irobot_create_msgs/action/Undock"}
            ),
        },
        above=("map", "odom", "base_link"),
    ),
}
