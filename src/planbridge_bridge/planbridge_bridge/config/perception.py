"""The robot's sensors."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field, JsonValue, PositiveFloat, model_validator

from planbridge_bridge.config.values import Frame, Name, RosName
from planbridge_scene.geometry import Point
from planbridge_scene.yaml_file import Settings, mistake, suggest

Label = Annotated[str, Field(min_length=1, max_length=100)]


class Camera(Settings):
    """A camera: a source of pictures for the planner, and the view of a detector."""

    image: RosName | None = Field(None, description="The `Image` or `CompressedImage` topic that the planner is shown.")
    info: RosName | None = Field(None, description="The `CameraInfo` topic, which tells what is in view.")
    depth: RosName | None = Field(None, description="Depth, plain or `compressedDepth`, aligned or not.")
    depth_info: RosName | None = Field(
        None, description="The `CameraInfo` of depth that is not aligned. Default: `camera_info` beside `depth`."
    )
    frame: Frame | None = Field(None, description="The camera's TF frame. Default: the one in `info`.")
    arm: Name | None = Field(None, description="The arm on whose wrist it is, and which is moved to look through it.")
    axes: Literal["optical", "body"] = Field(
        "optical", description="Whether that frame looks along z with y down (optical), or along x with z up (body)."
    )
    range: tuple[PositiveFloat, PositiveFloat] = Field(
        (0.3, 2.5), description="Least and greatest distance at which a detector can be relied on to notice a thing."
    )

    @model_validator(mode="after")
    def _makes_sense(self) -> Camera:
        if self.range[0] >= self.range[1]:
            raise mistake("the least distance must come first", "range")
        return self


class Detector(Settings):
    """A topic of detections. It must also be published when nothing is detected."""

    topic: RosName = Field(description="The topic.")
    type: Literal["Detection3DArray", "Detection2DArray", "DetectionArray"] = Field(
        "Detection3DArray",
        description="Of `vision_msgs`, where 2D needs a camera with `depth`; or yolo_ros's `DetectionArray`, in 3D.",
    )
    camera: Name | None = Field(
        None, description="The camera through which it sees. Without one, it sees all that is not shut away."
    )
    min_score: float = Field(0.4, ge=0, le=1, description="Detections with a lower score are ignored.")

    @property
    def full_type(self) -> str:
        return f"{'yolo_msgs' if self.type == 'DetectionArray' else 'vision_msgs'}/msg/{self.type}"


class Tag(Settings):
    """A thing whose pose is a TF frame, such as that of a fiducial tag."""

    label: Label = Field(description="What the thing is, as a word or a synset.")
    size: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = Field(
        (0.05, 0.05, 0.05), description="Its size along the frame's axes."
    )
    offset: Point = Field((0, 0, 0), description="Its centre, in that frame.")


class Perception(Settings):
    """Where the scene comes from."""

    joint_states: RosName = Field("joint_states", description="The `JointState` topic with the grippers' joints.")
    tf: RosName = Field("/tf", description="The topic of moving transforms. Write `tf` to follow the namespace.")
    tf_static: RosName = Field("/tf_static", description="The topic of fixed transforms.")
    stale_sec: PositiveFloat = Field(2, description="Data that is older than this is not taken as present.")
    rate_hz: float = Field(10, ge=1, le=100, description="How often the scene is updated while no skill waits for it.")
    cameras: dict[Name, Camera] = Field({}, description="Cameras, by a name of your choice.")
    image_size: int = Field(640, ge=16, description="Pictures are shrunk until their longer side has this many pixels.")
    image_quality: int = Field(80, ge=1, le=100, description="The JPEG quality of pictures.")
    detections: list[Detector] = Field([], description="Topics that tell what is where.")
    tags: dict[Frame, Tag] = Field({}, description="Things that TF locates, by frame.")
    labels: dict[Label, Label] = Field(
        {}, description="A word or synset for each detector label that should not be taken at its word."
    )
    ignored_labels: list[Label] = Field([], description="Detector labels that are left out of the scene.")
    handle_label: Label = Field("handle", description="The label of the handles of doors and drawers.")
    observers: dict[str, dict[str, JsonValue] | None] = Field(
        {}, description="Installed `planbridge.observers` plug-ins to use, by name, each with its options."
    )

    @property
    def can_detect(self) -> bool:
        return bool(self.detections or self.tags or self.observers)

    @model_validator(mode="after")
    def _detectors_have_their_cameras(self) -> Perception:
        for index, detector in enumerate(self.detections):
            where = ("detections", index, "camera")
            if detector.topic in (earlier.topic for earlier in self.detections[:index]):
                raise mistake("this topic is given twice", "detections", index, "topic")
            if detector.camera is None:
                if detector.type == "Detection2DArray":
                    raise mistake("detections in 2D need a `camera`", *where)
            elif (camera := self.cameras.get(detector.camera)) is None:
                raise mistake(
                    f"no camera is called '{detector.camera}'; {suggest(detector.camera, self.cameras)}", *where
                )
            elif not camera.info:
                raise mistake(f"camera '{detector.camera}' needs an `info` topic to tell what is in view", *where)
            elif detector.type == "Detection2DArray" and not camera.depth:
                raise mistake(f"camera '{detector.camera}' needs a `depth` topic for detections in 2D", *where)
        return self
