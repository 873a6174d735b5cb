"""What an arm holds things with."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Literal

from pydantic import Field, PositiveFloat, model_validator

from planbridge_bridge.config.values import RosName
from planbridge_scene.yaml_file import Settings, mistake


class Gripper(Settings):
    """A gripper with two fingers, of which one or both move."""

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
    def _can_move(self) -> Gripper:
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
