"""The robot's moving parts, and the servers that move them."""

from __future__ import annotations

import math
from typing import Literal

from pydantic import Field, PositiveFloat, model_validator

from planbridge_bridge.config.base_skills import BatteryConfig, BehaviorsConfig, DockConfig, EscortConfig
from planbridge_bridge.config.end_effectors import GripperConfig, SuctionConfig
from planbridge_bridge.config.values import FilePath, Frame, RosName
from planbridge_scene.geometry import Point, Pose
from planbridge_scene.yaml_file import Settings, mistake


class FramesConfig(Settings):
    """TF frames."""

    map: Frame = Field("map", description="The fixed frame, z up, in which furniture and places are given.")
    base: Frame = Field("base_link", description="The robot's base, x forward.")
    floor_z: float = Field(
        0, description="Where the floor lies on the map frame's z axis. Heights in this file are above the floor."
    )


class ServersConfig(Settings):
    """Patience with ROS servers. Like all time-outs, these are in wall time."""

    wait_sec: PositiveFloat = Field(10, description="Time to wait for a server to appear, or for Nav2 to be active.")
    stop_sec: PositiveFloat = Field(5, description="Time within which a cancelled goal must have ended.")


class BaseConfig(Settings):
    """A mobile base that Nav2 drives."""

    action: RosName = Field("navigate_to_pose", description="Nav2's `NavigateToPose` action.")
    map_topic: RosName = Field("map", description="The `nav_msgs/OccupancyGrid` from which free poses are chosen.")
    radius: PositiveFloat = Field(0.3, description="Radius of the robot's footprint, in metres.")
    clearance: float = Field(0.08, ge=0, description="Free space wanted around the footprint where the robot stops.")
    near: PositiveFloat = Field(1.2, description="A thing is near if it, or its furniture, is this close to the base.")
    arrival_tolerance: PositiveFloat = Field(0.35, description="How far from its goal the robot may end, in metres.")
    timeout_sec: PositiveFloat = Field(300, description="Time allowed for one drive.")
    speed_limit_topic: RosName = Field("speed_limit", description="Where Nav2's controller takes a `SpeedLimit`.")
    max_speed: PositiveFloat | None = Field(
        None, description="Nav2's own top speed, in m/s. Default: what its controller's parameters say."
    )
    deceleration: PositiveFloat = Field(1.0, description="How hard the base brakes when it is stopped, in m/s².")
    behaviors: BehaviorsConfig = Field(BehaviorsConfig(), description="For `move` and `turn`.")
    dock: DockConfig = Field(DockConfig(), description="For `dock` and `undock`.")
    battery: BatteryConfig = Field(BatteryConfig(), description="The battery.")
    escort: EscortConfig = Field(EscortConfig(), description="For `follow` and `guide`.")


class LiftConfig(Settings):
    """A joint that carries an arm, and moves together with it."""

    joint: str = Field(description="The joint, which the arm's `home` must name too.")
    action: RosName = Field(description="Its controller's `FollowJointTrajectory` action.")


class ArmConfig(Settings):
    """An arm, with or without MoveIt."""

    group: str = Field("", description="MoveIt's planning group, with the lift or torso if there is one.")
    tool_frame: Frame = Field(description="A link of the hand that does not move with the fingers.")
    tool_offset: float = Field(
        0, description="Distance along `approach_axis` from that link to the grasp point, between the fingers' pads."
    )
    approach_axis: Literal["x", "y", "z"] = Field("z", description="The tool frame's axis along the fingers.")
    closing_axis: Literal["x", "y", "z"] = Field("y", description="The axis along which the fingers close.")
    home: str | dict[str, float] = Field(
        description="Where the arm rests and carries things: a group state of the SRDF, or positions by joint. "
        "Without MoveIt, these are the joints that are commanded."
    )
    reach: tuple[PositiveFloat, PositiveFloat] = Field(
        (0.45, 0.9), description="Least and greatest distance over the floor from the base frame to what is grasped."
    )
    facing_deg: float = Field(0, description="The side of the base on which the arm works. 0 is ahead, -90 the right.")
    arc_deg: float = Field(50, gt=0, le=180, description="How far to either side of `facing_deg` it works.")
    grasp_pitches_deg: list[float] = Field(
        [90, 45, 0], min_length=1, description="Slopes of the grasps to try, in order. 90 is from above, 0 is level."
    )
    approach_distance: PositiveFloat = Field(0.1, description="Length of the straight approach and retreat.")
    lift_distance: PositiveFloat = Field(0.06, description="Height of the straight lift.")
    handover: Literal["reach", "timed"] = Field(
        "reach", description="Whether `give` lets go when the person is seen to reach for the thing, or by the clock."
    )
    handover_sec: float = Field(3, ge=0, description="How long `give` holds a thing out, at least, before it lets go.")
    controllers: list[RosName] = Field(
        [],
        description="The `FollowJointTrajectory` actions through which it is stopped if MoveIt has died. "
        "Default: those found. Without MoveIt, the one action that moves it.",
    )
    lift: LiftConfig | None = Field(
        None, description="Without MoveIt: a lift or torso that has a controller of its own."
    )
    telescopes: dict[str, list[str]] = Field(
        {}, description="Without MoveIt: for a commanded joint that the URDF lacks, the joints that share its travel."
    )
    max_speeds: dict[str, PositiveFloat] = Field(
        {}, description="Without MoveIt: top speeds by joint, in rad/s or m/s, where the URDF's are too high or absent."
    )
    gripper: GripperConfig | None = Field(None, description="The hand, if it has fingers.")
    suction: SuctionConfig | None = Field(None, description="Or its suction cup.")

    @model_validator(mode="after")
    def _makes_sense(self) -> ArmConfig:
        if bool(self.gripper) == bool(self.suction):
            raise mistake("an arm needs either a `gripper` or `suction`", "gripper")
        if self.approach_axis == self.closing_axis:
            raise mistake("the fingers cannot close along the axis of approach", "closing_axis")
        if self.reach[0] >= self.reach[1]:
            raise mistake("the least reach must come first", "reach")
        return self

    @property
    def handiest_spot(self) -> Point:
        """In the base's frame, on the floor."""
        distance, direction = sum(self.reach) / 2, math.radians(self.facing_deg)
        return distance * math.cos(direction), distance * math.sin(direction), 0.0

    @property
    def end_effector(self) -> GripperConfig | SuctionConfig:
        settings = self.gripper or self.suction
        assert settings
        return settings

    @property
    def grasp_point(self) -> Pose:
        """In the tool frame, whose axes it keeps."""
        return Pose().shifted([self.tool_offset * (axis == self.approach_axis) for axis in "xyz"])


class MoveItConfig(Settings):
    """How the arms are planned for. The defaults are those of `move_group`."""

    backend: Literal["move_group", "moveit_py", "none"] = Field(
        "move_group", description="Which interface of MoveIt to use. With `none`, the bridge plans by the URDF."
    )
    planning_frame: Frame | None = Field(None, description="The frame of goals and obstacles. Default: the base frame.")
    node: RosName = Field("move_group", description="The node whose `robot_description_semantic` is the SRDF.")
    move_action: RosName = Field("move_action", description="The `MoveGroup` action.")
    execute_action: RosName = Field("execute_trajectory", description="The `ExecuteTrajectory` action.")
    cartesian_service: RosName = Field("compute_cartesian_path", description="The `GetCartesianPath` service.")
    apply_scene_service: RosName = Field("apply_planning_scene", description="The `ApplyPlanningScene` service.")
    get_scene_service: RosName = Field("get_planning_scene", description="The `GetPlanningScene` service.")
    event_topic: RosName = Field("trajectory_execution_event", description="Where `stop` halts a trajectory.")
    pipeline: str = Field("", description="The planning pipeline. Default: MoveIt's own.")
    wall_height: float = Field(
        2.5, ge=0, description="To the arms, what is on the map and is not furniture is this high. 0 leaves it out."
    )
    planning_time_sec: PositiveFloat = Field(2, description="Time allowed for one plan.")
    timeout_sec: PositiveFloat = Field(60, description="Time allowed for one motion.")
    params_file: FilePath | None = Field(
        None, description="For `moveit_py`: a ROS parameter file with MoveIt's set-up."
    )

    @model_validator(mode="after")
    def _has_its_set_up(self) -> MoveItConfig:
        if self.backend == "moveit_py" and not self.params_file:
            raise mistake("moveit_py needs a `params_file`", "backend")
        return self
