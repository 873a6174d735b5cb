"""A head that pans and tilts."""

from __future__ import annotations

from pydantic import Field, PositiveFloat, model_validator

from planbridge_bridge.config.values import Name, RosName
from planbridge_scene.yaml_file import Settings, mistake


class HeadConfig(Settings):
    """Two joints that aim a camera. Their axes are read from the URDF. Angles are joint positions, in radians."""

    action: RosName = Field(description="The `FollowJointTrajectory` action that moves both joints.")
    pan_joint: str = Field(description="The joint that turns the camera left and right.")
    tilt_joint: str = Field(description="The joint that turns it up and down.")
    camera: Name = Field(description="The camera on it, as `perception.cameras` names it. It needs `info`.")
    pan_limits: tuple[float, float] | None = Field(None, description="Least and greatest pan. Default: the URDF's.")
    tilt_limits: tuple[float, float] | None = Field(None, description="Least and greatest tilt. Default: the URDF's.")
    rest: tuple[float, float] | None = Field(
        None, description="The pan and tilt at which it rests while the base drives. Default: ahead, and 20° down."
    )
    speed: PositiveFloat = Field(1.0, description="Of each joint, in radians a second.")
    timeout_sec: PositiveFloat = Field(15, description="Time allowed for one motion.")

    @model_validator(mode="after")
    def _makes_sense(self) -> HeadConfig:
        if self.pan_joint == self.tilt_joint:
            raise mistake("pan and tilt are two joints", "tilt_joint")
        for index, (key, limits) in enumerate((("pan_limits", self.pan_limits), ("tilt_limits", self.tilt_limits))):
            if limits and limits[0] >= limits[1]:
                raise mistake("the least position must come first", key)
            if limits and self.rest and not limits[0] <= self.rest[index] <= limits[1]:
                raise mistake(f"it lies beyond `{key}`", "rest")
        return self
