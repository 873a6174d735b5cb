"""A robot file: the URDF and SRDF, and the name of every topic, frame and server."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from planbridge_scene.yaml_file import Settings, mistake

UR_PINS = 18
RosName = Annotated[str, Field(pattern=r"^/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*$")]


class BaseSpec(Settings):
    """A round differential base, in metres, m/s and rad/s, and which of Nav2's servers it offers."""

    radius: PositiveFloat
    max_speed: PositiveFloat = 0.5
    max_turn_rate: PositiveFloat = 1.5
    server: RosName = "navigate_to_pose"
    behaviors: bool = True
    docking: Literal["nav2", "create3"] | None = None


class SuctionSpec(Settings):
    """Where a suction cup is switched, and where it reports its vacuum."""

    service: RosName | None = "suction/switch"
    topic: RosName | None = None
    vacuum: RosName = "suction/vacuum"
    io_controller: RosName | None = None  # as a UR arm's, with `pin` for the output and for the input
    pin: int = Field(16, ge=0, lt=UR_PINS)


class ArmSpec(Settings):
    """An arm's planning group, its end effector and the controllers of both."""

    group: str
    home: str = "home"
    tool_frame: str
    finger_joint: str = ""
    suction: SuctionSpec | None = None
    gripper_server: RosName = "gripper_controller/gripper_cmd"
    gripper_action: Literal["GripperCommand", "ParallelGripperCommand", "FollowJointTrajectory"] = "GripperCommand"
    coupled_joints: tuple[str, ...] = ()  # fingers with a motor of their own
    trajectory_server: RosName = "arm_controller/follow_joint_trajectory"
    lift_server: RosName | None = None  # a controller of its own for the group's first joint
    telescopes: dict[str, tuple[str, ...]] = Field({})  # joints that are commanded as one, by that one's name
    heeds_cancel: bool = True  # Stretch's driver does not, in its trajectory mode

    @model_validator(mode="after")
    def _has_one_hand(self) -> ArmSpec:
        if bool(self.finger_joint) == bool(self.suction):
            raise mistake("an arm needs either a `finger_joint` or `suction`", "finger_joint")
        return self

    @property
    def hand(self) -> str:
        """The name by which a body knows it."""
        return self.finger_joint or self.tool_frame


class HeadSpec(Settings):
    """The two joints of a pan-tilt head, and their controller."""

    pan_joint: str
    tilt_joint: str
    server: RosName = "head_controller/follow_joint_trajectory"


class RawDepth(Settings):
    """A depth sensor beside the colour camera, whose images are not aligned."""

    frame: str
    info: RosName = "camera/depth/camera_info"
    width: int = Field(ge=16, le=1920)
    height: int = Field(ge=16, le=1440)
    field_of_view_deg: float = Field(gt=10, lt=150)


class DetectorSpec(Settings):
    """Which real detector's messages are imitated, and how that one resizes its input."""

    form: Literal["boxes_3d", "boxes_2d", "isaac", "depthai"] = "boxes_3d"
    input_size: tuple[PositiveInt, PositiveInt] | None = None
    resize: Literal["stretch", "letterbox", "pad", "crop"] = "stretch"
    classes: tuple[str, ...] = ()  # if given, it knows only these labels, and publishes their indices


class CameraSpec(Settings):
    """The colour camera's size in pixels, its horizontal field of view and its rate."""

    width: int = Field(320, ge=16, le=1920)
    height: int = Field(240, ge=16, le=1440)
    field_of_view_deg: float = Field(96, gt=10, lt=150)
    images_per_second: float = Field(4, gt=0, le=20)
    raw_depth: RawDepth | None = None


class FramesSpec(Settings):
    """The names of the TF frames that the simulator publishes in."""

    map: str = "map"
    odom: str = "odom"
    camera: str = "camera_optical_frame"
    laser: str = "laser_link"


class TopicsSpec(Settings):
    """The names of the topics that the robot publishes and listens to."""

    joint_states: RosName = "joint_states"
    map: RosName = "map"
    image: RosName = "camera/color/image_raw"
    camera_info: RosName = "camera/color/camera_info"
    depth: RosName = "camera/depth/image_raw"
    detections: RosName = "detections"
    speech: RosName = "speech"
    cmd_vel: RosName = "cmd_vel"
    odom: RosName = "odom"
    scan: RosName = "scan"
    speed_limit: RosName = "speed_limit"
    battery: RosName = "battery_state"
    skeletons: RosName | None = None


class MoveItSpec(Settings):
    """The names under which the stand-in for `move_group` serves."""

    node: str = Field("move_group", pattern=r"^[A-Za-z_]\w*$")
    move: RosName = "move_action"
    cartesian_path: RosName = "compute_cartesian_path"
    execute: RosName = "execute_trajectory"
    apply_scene: RosName = "apply_planning_scene"
    get_scene: RosName = "get_planning_scene"
    event_topic: RosName = "trajectory_execution_event"


class RobotFile(Settings):
    """The schema of a robot file. `urdf` and `srdf` are paths relative to it."""

    version: Literal[1]
    urdf: str
    srdf: str | None = None
    namespace: RosName | None = None
    base: BaseSpec | None = None
    arms: tuple[ArmSpec, ...] = ()
    head: HeadSpec | None = None
    camera: CameraSpec = CameraSpec()
    detector: DetectorSpec = DetectorSpec()
    frames: FramesSpec = FramesSpec()
    topics: TopicsSpec = TopicsSpec()
    moveit: MoveItSpec = MoveItSpec()

    @model_validator(mode="after")
    def _arms_are_apart(self) -> RobotFile:
        for key in ("group", "finger_joint", "gripper_server", "trajectory_server"):
            names = [getattr(arm, key) for arm in self.arms if not arm.suction or key in ("group", "trajectory_server")]
            if len(set(names)) < len(names):
                raise mistake(f"each arm needs its own `{key}`, but they have {', '.join(names)}", "arms")
        return self
