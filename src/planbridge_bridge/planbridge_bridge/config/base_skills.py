"""What a base can do besides driving to a pose."""

from __future__ import annotations

import math
from typing import Literal

from pydantic import Field, PositiveFloat, model_validator

from planbridge_bridge.config.values import Frame, RosName
from planbridge_scene.geometry import Pose
from planbridge_scene.yaml_file import Settings, mistake

DOCK_ACTIONS = {"create3": ("dock", "undock"), "nav2": ("dock_robot", "undock_robot")}


class BehaviorsConfig(Settings):
    """Nav2's behaviour server. `move` and `turn` are offered once their actions are seen."""

    drive_on_heading: RosName = Field("drive_on_heading", description="The `DriveOnHeading` action.")
    backup: RosName = Field("backup", description="The `BackUp` action.")
    spin: RosName = Field("spin", description="The `Spin` action.")
    speed: PositiveFloat = Field(0.2, description="Of `move`, in m/s. Backwards it is half of this.")
    odom_frame: Frame = Field("odom", description="The frame in which a short motion is measured, if TF has it.")


class DockConfig(Settings):
    """The charging dock. `dock` and `undock` are offered once their actions are seen."""

    server: Literal["create3", "nav2"] = Field(
        "create3", description="Who docks: an iRobot Create 3, as in a TurtleBot 4, or Nav2's docking server."
    )
    action: RosName | None = Field(None, description="Default: `dock` for a Create 3, `dock_robot` for Nav2.")
    undock_action: RosName | None = Field(None, description="Default: `undock`, or `undock_robot`.")
    status_topic: RosName = Field("dock_status", description="The Create 3's `DockStatus`.")
    at: tuple[float, float] | None = Field(None, description="Where on the map the robot stands when it is docked.")
    facing_deg: float = Field(0, description="The direction in which it drives onto the dock.")
    id: str = Field("", description="For Nav2: the dock's name in its database. Without one, `at` is sent.")
    type: str = Field("", description="For Nav2: the dock's plug-in, if the server has several.")
    speed: PositiveFloat = Field(
        0.25, description="The server's top speed, which nothing can limit. Under a lower `base_speed` it is refused."
    )
    confirm_sec: PositiveFloat = Field(15, description="Time within which the battery or the status must confirm it.")

    @model_validator(mode="after")
    def _can_be_found(self) -> DockConfig:
        if self.server == "nav2" and not (self.id or self.at):
            raise mistake("Nav2 needs the dock's `id`, or where it is `at`", "server")
        if self.server != "nav2" and (self.id or self.type):
            raise mistake("this needs `server: nav2`", "id" if self.id else "type")
        return self

    @property
    def actions(self) -> tuple[str, str]:
        dock, undock = DOCK_ACTIONS[self.server]
        return self.action or dock, self.undock_action or undock

    @property
    def pose(self) -> Pose | None:
        return Pose.at(*self.at, 0.0, math.radians(self.facing_deg)) if self.at else None


class BatteryConfig(Settings):
    """The battery, of which the planner is told."""

    topic: RosName = Field("battery_state", description="The `sensor_msgs/BatteryState` topic.")
    stale_sec: PositiveFloat = Field(30, description="After this long without a message, nothing is known of it.")


class EscortConfig(Settings):
    """How `follow` and `guide` keep with a person. These times are ROS time."""

    still_sec: PositiveFloat = Field(5, description="Whoever stands still for this long has stopped.")
    patience_sec: PositiveFloat = Field(30, description="How long the robot waits for a person to set off or catch up.")
    timeout_sec: PositiveFloat = Field(1800, description="The longest that it follows or guides.")
