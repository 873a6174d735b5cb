"""The robot's sensors."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from pydantic import Field, JsonValue, PositiveFloat, PositiveInt, field_validator, model_validator

from planbridge_bridge.config.values import Frame, Name, RosName
from planbridge_scene.geometry import Point
from planbridge_scene.yaml_file import Settings, mistake, suggest

Label = Annotated[str, Field(min_length=1, max_length=100)]
FieldPath = Annotated[str, Field(pattern=r"^\w+(\.\w+)*$")]
FourPaths = tuple[FieldPath, FieldPath, FieldPath, FieldPath]
KNOWN_TYPES = {
    "Detection3DArray": "vision_msgs/msg/Detection3DArray",
    "Detection2DArray": "vision_msgs/msg/Detection2DArray",
    "DetectionArray": "yolo_msgs/msg/DetectionArray",
}


class CameraConfig(Settings):
    """A camera: a source of pictures for the planner, and the view of a detector."""

    image: RosName | None = Field(None, description="The `Image` or `CompressedImage` topic that the planner is shown.")
    info: RosName | None = Field(None, description="The `CameraInfo` topic, which tells what is in view.")
    depth: RosName | None = Field(
        None, description="Depth, plain or `compressedDepth`, aligned or not, or a `PointCloud2`."
    )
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
    def _makes_sense(self) -> CameraConfig:
        if self.range[0] >= self.range[1]:
            raise mistake("the least distance must come first", "range")
        return self


class Fields(Settings):
    """Where a message of any type has its detections. A path is names and list indices, as in `results.0.score`."""

    items: FieldPath | None = Field(
        None, description="The list of detections, in which the other paths start. Default: the message is one."
    )
    label: FieldPath | None = Field(None, description="A detection's label, as a text or a number.")
    fixed_label: Label | None = Field(None, description="In place of `label`: what every detection is.")
    score: FieldPath | None = Field(None, description="Its score.")
    position: FieldPath | None = Field(
        None, description="Its centre: x, y and z, or an array. With a box in pixels, its surface in the optical frame."
    )
    orientation: FieldPath | None = Field(None, description="Its quaternion.")
    size: FieldPath | None = Field(None, description="Its sides: x, y and z, or an array. Default: 0.05 m each.")
    unit: PositiveFloat = Field(1, description="Of `position` and `size`, in metres: 0.001 for millimetres.")
    box: FourPaths | None = Field(None, description="Its box in pixels: the centre's x and y, width and height.")
    corners: FourPaths | None = Field(None, description="In place of `box`: left, top, right and bottom.")
    frame: FieldPath | None = Field(None, description="Its TF frame. Default: the header's, or else the camera's.")
    identity: FieldPath | None = Field(None, description="What tells it from every other for good, as a tag's number.")

    @model_validator(mode="after")
    def _says_what_and_where(self) -> Fields:
        if bool(self.label) == bool(self.fixed_label):
            raise mistake("give either `label` or `fixed_label`", "label")
        if self.box and self.corners:
            raise mistake("give either `box` or `corners`", "corners")
        if not (self.position or self.box or self.corners):
            raise mistake("give a `position`, or a `box` or `corners` in pixels", "position")
        if (self.box or self.corners) and (self.size or self.orientation):
            raise mistake("with a `size` or an `orientation`, leave out the box in pixels", "size")
        return self


class DetectorConfig(Settings):
    """A topic of detections. It must also be published when nothing is detected."""

    topic: RosName = Field(description="The topic.")
    type: str = Field(
        "Detection3DArray",
        description="`Detection3DArray` or `Detection2DArray` of vision_msgs, yolo_ros's `DetectionArray`, "
        "or with `fields` any `package/Type`. Boxes in 2D need a camera with `depth`.",
    )
    fields: Fields | None = Field(None, description="How to read a type of any package.")
    camera: Name | None = Field(
        None, description="The camera through which it sees. Without one, it sees all that is not shut away."
    )
    input_size: tuple[PositiveInt, PositiveInt] | None = Field(
        None, description="Width and height of the image that its boxes in pixels are in. Default: that of `info`."
    )
    resize: Literal["stretch", "letterbox", "pad", "crop"] | None = Field(
        None,
        description="How the image was brought to that size: stretched, between two bars, "
        "padded below or on the right, or cropped to its middle.",
    )
    min_score: float = Field(0.4, ge=0, le=1, description="Detections with a lower score are ignored.")

    @field_validator("type")
    @classmethod
    def _in_any_case(cls, given: str) -> str:
        return next((known for known in KNOWN_TYPES if known.lower() == given.lower()), given)

    @property
    def full_type(self) -> str:
        package, *_, name = KNOWN_TYPES.get(self.type, self.type).split("/")
        return f"{package}/msg/{name}"

    @property
    def needs_depth(self) -> bool:
        return not self.fields.position if self.fields else self.full_type == KNOWN_TYPES["Detection2DArray"]

    @property
    def may_need_depth(self) -> bool:
        """yolo_ros has one type for its topics in 2D and in 3D."""
        is_yolo = not self.fields and self.full_type == KNOWN_TYPES["DetectionArray"]
        return self.needs_depth or (is_yolo and not self.topic.endswith("_3d"))

    @model_validator(mode="after")
    def _can_be_read(self) -> DetectorConfig:
        if self.type not in KNOWN_TYPES and not re.fullmatch(r"\w+/(msg/)?\w+", self.type):
            raise mistake(f"'{self.type}' is no `package/Type`; {suggest(self.type, KNOWN_TYPES)}", "type")
        if not self.fields and self.full_type not in KNOWN_TYPES.values():
            raise mistake("this type needs `fields`, which say where its detections are", "type")
        if bool(self.input_size) != bool(self.resize):
            raise mistake("`input_size` and `resize` go together", "resize" if self.resize else "input_size")
        if not self.camera and (self.input_size or (self.fields and (self.fields.box or self.fields.corners))):
            raise mistake("boxes in pixels need a `camera`", "camera")
        return self


class TagConfig(Settings):
    """A thing whose pose is a TF frame, such as that of a fiducial tag."""

    label: Label = Field(description="What the thing is, as a word or a synset.")
    size: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = Field(
        (0.05, 0.05, 0.05), description="Its size along the frame's axes."
    )
    offset: Point = Field((0, 0, 0), description="Its centre, in that frame.")


class PerceptionConfig(Settings):
    """Where the scene comes from."""

    joint_states: RosName = Field("joint_states", description="The `JointState` topic with the grippers' joints.")
    tf: RosName = Field("/tf", description="The topic of moving transforms. Write `tf` to follow the namespace.")
    tf_static: RosName = Field("/tf_static", description="The topic of fixed transforms.")
    stale_sec: PositiveFloat = Field(2, description="Data that is older than this is not taken as present.")
    memory_days: float = Field(
        30, ge=0, le=3650, description="A restart forgets the things that were last seen longer ago than this."
    )
    rate_hz: float = Field(10, ge=1, le=100, description="How often the scene is updated while no skill waits for it.")
    cameras: dict[Name, CameraConfig] = Field({}, description="Cameras, by a name of your choice.")
    image_size: int = Field(640, ge=16, description="Pictures are shrunk until their longer side has this many pixels.")
    image_quality: int = Field(80, ge=1, le=100, description="The JPEG quality of pictures.")
    detections: list[DetectorConfig] = Field([], description="Topics that tell what is where.")
    tags: dict[Frame, TagConfig] = Field({}, description="Things that TF locates, by frame.")
    labels: dict[Label, Label] = Field(
        {}, description="A word or synset for each detector label that should not be taken at its word."
    )
    ignored_labels: list[Label] = Field([], description="Detector labels that are left out of the scene.")
    handle_label: Label = Field("handle", description="The label of the handles of doors and drawers.")
    observers: dict[str, dict[str, JsonValue] | None] = Field(
        {}, description="Installed `planbridge.observers` plug-ins to use, by name, each with its options."
    )

    @property
    def depth_cameras(self) -> list[str]:
        return [name for name, camera in self.cameras.items() if camera.depth and camera.info]

    @property
    def can_detect(self) -> bool:
        return bool(self.detections or self.tags or self.observers)

    @model_validator(mode="after")
    def _detectors_have_their_cameras(self) -> PerceptionConfig:
        for index, detector in enumerate(self.detections):
            where = ("detections", index, "camera")
            if detector.topic in (earlier.topic for earlier in self.detections[:index]):
                raise mistake("this topic is given twice", "detections", index, "topic")
            if detector.camera is None:
                if detector.needs_depth:
                    raise mistake("detections in 2D need a `camera`", *where)
            elif (camera := self.cameras.get(detector.camera)) is None:
                raise mistake(
                    f"no camera is called '{detector.camera}'; {suggest(detector.camera, self.cameras)}", *where
                )
            elif not camera.info:
                raise mistake(f"camera '{detector.camera}' needs an `info` topic to tell what is in view", *where)
            elif detector.needs_depth and not camera.depth:
                raise mistake(f"camera '{detector.camera}' needs a `depth` topic for detections in 2D", *where)
        return self
