"""The two robots, and the room in which each works."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

CAMERA = "camera_color_optical_frame"
TELESCOPE = ("joint_arm_l3", "joint_arm_l2", "joint_arm_l1", "joint_arm_l0")


@dataclass(frozen=True)
class Servo:
    stiffness: float
    damping: float
    force: float
    speed: float
    armature: float
    start: float = 0.0
    followers: tuple[str, ...] = ()  # joints that are geared to this one
    limits: tuple[float, float] | None = None  # where the URDF has none


@dataclass(frozen=True)
class Setup:
    urdf: str  # in the benchmark's folder
    servos: dict[str, Servo]
    fingers: tuple[str, ...]  # links that are too hollow for one convex hull
    pad_friction: float
    camera: tuple[int, int, float]  # width, height and field of view
    things: tuple[str, ...]
    spread: tuple[tuple[float, float], tuple[float, float]]  # the corners between which things are put
    room: list[list[float]]
    furniture: dict[str, Any]  # things begin on `table`
    destination: str
    sentence: str
    view: tuple[tuple[float, float, float], float]  # the middle of a picture, and its distance
    foot_height: float = 0.0
    base: dict[str, float] | None = None
    camera_stand: dict[str, str] = field(default_factory=dict)  # for a robot without a camera: its URDF origin


def _sts3215(start: float, force: float = 3.35) -> Servo:
    """The gains and the torque are those of the maker's MuJoCo model."""
    return Servo(998.22, 3.331, force, 3.0, 0.028, start)


SO101 = Setup(
    urdf="SO-ARM100/Simulation/SO101/so101_new_calib.urdf",
    servos={
        "shoulder_pan": _sts3215(0),
        "shoulder_lift": _sts3215(-1.2),
        "elbow_flex": _sts3215(0.5),
        "wrist_flex": _sts3215(1.2),
        "wrist_roll": _sts3215(0),
        "gripper": _sts3215(0),
    },
    fingers=("gripper_link", "moving_jaw_so101_v1_link"),
    pad_friction=1.0,
    camera=(640, 480, 69),
    camera_stand={"xyz": "0.62 0 0.5", "rpy": "-2.45 0 1.5708"},
    things=("strawberry", "plum", "lemon", "golf_ball", "foam_brick"),
    spread=((0.16, -0.04), (0.25, 0.17)),
    room=[[-1, -1.5], [2, 1.5]],
    furniture={
        "table": {"at": [0.2, 0], "facing_deg": 180, "size": [0.6, 0.9, 0.74], "underside": 0.7},
        "box": {
            "at": [0.16, -0.18],
            "facing_deg": 180,
            "size": [0.18, 0.18, 0.78],
            "underside": 0.74,
            "inside": {"opens": "top", "floor": 0.745},
        },
    },
    destination="box",
    sentence="Put the {} in the box.",
    view=((0.17, 0, 0.82), 0.75),
    foot_height=0.74,
)

STRETCH3 = Setup(
    urdf="stretch_urdf/SE3/stretch_description_SE3_eoa_wrist_dw3_tool_sg3.urdf",
    servos={
        "joint_lift": Servo(20000, 800, 70, 0.11, 1, 0.6),
        TELESCOPE[0]: Servo(40000, 2000, 4 * 56, 0.035, 1, followers=TELESCOPE[1:]),
        "joint_wrist_yaw": Servo(100, 5, 4, 1.5, 0.01, 3.0),
        "joint_wrist_pitch": Servo(100, 5, 10, 1.0, 0.01, -0.4),
        "joint_wrist_roll": Servo(100, 5, 4, 1.5, 0.01),
        "joint_gripper_finger_left": Servo(270, 6, 4, 0.5, 0.01, 0, ("joint_gripper_finger_right",), (-0.6, 0.6)),
        "joint_head_pan": Servo(10, 1, 4, 1.0, 0.01),
        "joint_head_tilt": Servo(10, 1, 4, 3.0, 0.01),
    },
    fingers=("link_gripper_finger_left", "link_gripper_finger_right"),
    pad_friction=1.0,
    camera=(1280, 720, 69),
    things=("apple", "orange", "lemon", "peach", "tomato_soup_can", "rubiks_cube"),
    spread=((1.78, -0.35), (1.92, 0.35)),
    room=[[-2, -2], [3, 2.5]],
    furniture={
        "table": {"at": [2, 0], "facing_deg": 180, "size": [0.6, 1.0, 0.74], "underside": 0.7},
        "counter": {"at": [0, 2.1], "facing_deg": -90, "size": [0.6, 1.2, 0.85]},
    },
    destination="counter",
    sentence="Take the {} from the table and put it on the counter.",
    view=((0.9, 0.8, 0.7), 3.6),
    base={"radius": 0.22, "max_speed": 0.26, "max_turn_rate": 1.0},
)

SETUPS = {"so101": SO101, "stretch3": STRETCH3}
