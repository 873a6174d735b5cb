"""What an arm holds things with."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from pydantic import Field, PositiveFloat, model_validator

from planbridge_bridge.config.values import RosName
from planbridge_scene.yaml_file import Settings, mistake

SET_DIGITAL_OUT = 1  # ur_msgs/SetIO's FUN_SET_DIGITAL_OUT


class GripperConfig(Settings):
    """A gripper with two fingers, of which one or both move."""

    holds_handles: ClassVar[bool] = True

    action: RosName = Field(description="The gripper controller's action. It may be one of the arm's `controllers`.")
    type: Literal["GripperCommand", "ParallelGripperCommand", "FollowJointTrajectory"] = Field(
        "GripperCommand", description="Its type."
    )
    joint: str = Field(description="The commanded joint, as the joint states name it.")
    coupled_joints: dict[str, float] = Field(
        {},
        description="For `FollowJointTrajectory`: more joints to command, each with its position as a multiple of "
        "`joint`'s. Not those that only mimic it.",
    )
    open: float = Field(description="That joint's position when the hand is open.")
    closed: float = Field(0.0, description="That joint's position when the hand is closed.")
    max_width: PositiveFloat = Field(description="Distance between the open fingers, in metres.")
    moving_finger: Literal["both", "positive", "negative"] = Field(
        "both",
        description="If only one finger moves, the side of `closing_axis` to which it opens. The grasp point then "
        "lies on the pad of the other.",
    )
    max_effort: float = Field(20.0, ge=0, description="Gripping force, in newtons. A trajectory has none.")
    speed: PositiveFloat = Field(0.08, description="For `FollowJointTrajectory`: how fast the gap changes, in m/s.")
    finger_length: PositiveFloat = Field(0.05, description="Distance from the grasp point back to the palm.")
    fingertip: float = Field(0.01, ge=0, description="Distance from the grasp point on to the fingers' ends.")
    links: list[str] = Field([], description="The links that may touch what the hand holds.")
    timeout_sec: PositiveFloat = Field(10, description="Time allowed to open or close.")

    @model_validator(mode="after")
    def _can_move(self) -> GripperConfig:
        if self.open == self.closed:
            raise mistake("the open and the closed position are the same", "open")
        if self.coupled_joints and self.type != "FollowJointTrajectory":
            raise mistake(f"a {self.type} moves one joint; several need a FollowJointTrajectory", "coupled_joints")
        for name, multiple in self.coupled_joints.items():
            if name == self.joint or not multiple:
                raise mistake("expected another joint, and a multiple such as 1 or -1", "coupled_joints", name)
        return self

    @property
    def joints(self) -> dict[str, float]:
        """All that are commanded, each with its multiple."""
        return {self.joint: 1.0, **self.coupled_joints}

    def width_at(self, positions: Mapping[str, float]) -> float:
        """NaN if a joint is missing. A thing that is off centre stops each finger elsewhere, so their mean counts."""
        each = [positions.get(name, math.nan) / multiple for name, multiple in self.joints.items()]
        return self.max_width * (sum(each) / len(each) - self.closed) / (self.open - self.closed)

    def positions_for(self, width: float) -> dict[str, float]:
        position = self.closed + min(width / self.max_width, 1.0) * (self.open - self.closed)
        return {name: float(multiple * position) for name, multiple in self.joints.items()}


class VacuumSignalConfig(Settings):
    """What says that the cup has sealed. It must be sent again and again, or be latched."""

    topic: RosName = Field(description="Its topic.")
    type: str = Field("", description="Its message type. Default: `std_msgs/Bool`, or with `pin` `ur_msgs/IOStates`.")
    field: str = Field("", description="The field, with dots. Default: `data`, or with `pin` `digital_in_states`.")
    pin: int | None = Field(None, ge=0, description="If the field lists pins and their states: the pin.")
    below: float | None = Field(None, description="The cup has sealed if the value is below this. True counts as 1.")
    above: float | None = Field(None, description="Or if it is above this. With neither, if it is true.")

    @model_validator(mode="after")
    def _has_one_threshold(self) -> VacuumSignalConfig:
        if self.below is not None and self.above is not None:
            raise mistake("give `below` or `above`, not both", "above")
        return self

    @property
    def message_type(self) -> str:
        return self.type or ("std_msgs/Bool" if self.pin is None else "ur_msgs/IOStates")

    @property
    def path(self) -> str:
        return self.field or ("data" if self.pin is None else "digital_in_states")


class SuctionConfig(Settings):
    """A suction cup. The grasp point is the middle of its lip."""

    holds_handles: ClassVar[bool] = False

    service: RosName | None = Field(None, description="The service that switches it.")
    topic: RosName | None = Field(None, description="Or the topic that does.")
    pin: int | None = Field(None, ge=0, le=127, description="If the service is a `ur_msgs/SetIO`: the digital output.")
    type: str = Field("", description="Any other type than that, `std_srvs/SetBool` or `std_msgs/Bool`.")
    grasp: dict[str, Any] = Field(
        {}, description="The fields that switch it on. Default: `{data: true}`, or the pin high."
    )
    release: dict[str, Any] = Field({}, description="Those that switch it off.")
    vacuum: VacuumSignalConfig = Field(description="What says that the cup has sealed.")
    diameter: PositiveFloat = Field(0.03, description="Of the cup, in metres. Narrower things are not picked.")
    length: PositiveFloat = Field(0.05, description="Distance from the lip back to where the tool is wider.")
    press: float = Field(0.005, ge=0, le=0.05, description="How far the lip goes below a thing's top, in metres.")
    links: list[str] = Field([], description="The links that may touch what the cup holds.")
    timeout_sec: PositiveFloat = Field(3, description="Time allowed for the vacuum to build up or to go.")

    @model_validator(mode="after")
    def _has_one_switch(self) -> SuctionConfig:
        if bool(self.service) == bool(self.topic):
            raise mistake("give either `service` or `topic`", "topic")
        if self.pin is not None and self.topic:
            raise mistake("a digital output is set by a `service`", "pin")
        if bool(self.grasp) != bool(self.release) or (self.grasp and self.grasp == self.release):
            raise mistake("give both `grasp` and `release`, and let them differ", "grasp" if self.grasp else "release")
        return self

    @property
    def switch_type(self) -> str:
        usual = "std_srvs/SetBool" if self.service else "std_msgs/Bool"
        return self.type or (usual if self.pin is None else "ur_msgs/SetIO")

    def message(self, on: bool) -> dict[str, Any]:
        usual = {"data": on} if self.pin is None else {"fun": SET_DIGITAL_OUT, "pin": self.pin, "state": float(on)}
        given = self.grasp if on else self.release
        return usual | given if self.pin is not None else given or usual
