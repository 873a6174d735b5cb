"""The one file that describes a robot and its home."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from pydantic import Field, PrivateAttr, model_validator

from planbridge_bridge.config.body import ArmConfig, BaseConfig, FramesConfig, MoveItConfig, ServersConfig
from planbridge_bridge.config.head import HeadConfig
from planbridge_bridge.config.hearing import HearingConfig
from planbridge_bridge.config.home import HomeConfig
from planbridge_bridge.config.link import IdentityConfig, PlannerConfig, planner_address
from planbridge_bridge.config.perception import DetectorConfig, PerceptionConfig
from planbridge_bridge.config.record import RecordConfig
from planbridge_bridge.config.safety import SafetyConfig
from planbridge_bridge.config.sight import DEFAULT_TOPIC, SightConfig
from planbridge_bridge.config.skills import SkillsConfig
from planbridge_bridge.config.values import FilePath, Name, NewPath
from planbridge_scene import taxonomy
from planbridge_scene.furniture import Furniture, Place, Room
from planbridge_scene.scene import category_in_name
from planbridge_scene.yaml_file import FileError, Settings, mistake, read_yaml, suggest


class Config(Settings):
    """A robot's configuration. Lengths are in metres, and ROS names without a leading / follow the namespace."""

    version: Literal[1] = Field(1, description="The version of this file's format.")
    robot: IdentityConfig = Field(description="How the robot introduces itself.")
    planner: PlannerConfig = Field(PlannerConfig(), description="The link to the planner.")
    frames: FramesConfig = Field(FramesConfig(), description="TF frames.")
    servers: ServersConfig = Field(ServersConfig(), description="Patience with ROS servers.")
    base: BaseConfig | None = Field(None, description="The mobile base. Leave it out for a fixed robot.")
    arms: dict[Name, ArmConfig] = Field({}, description="The arms, by a name of your choice.")
    urdf: FilePath | None = Field(None, description="The robot's URDF. Default: the topic `robot_description`.")
    moveit: MoveItConfig = Field(MoveItConfig(), description="How the arms are planned for.")
    head: HeadConfig | None = Field(None, description="A head that pans and tilts. Leave it out if there is none.")
    perception: PerceptionConfig = Field(PerceptionConfig(), description="The sensors.")
    sight: SightConfig | None = Field(None, description="The detector that `planbridge detect` runs.")
    hearing: HearingConfig = Field(HearingConfig(), description="Hands-free speech, for `planbridge listen`.")
    rooms: dict[Name, Room] = Field({}, description="Rooms, by name.")
    places: dict[Name, Place] = Field({}, description="Poses that the robot can be sent to, by name.")
    furniture: dict[Name, Furniture] = Field({}, description="What stays where it is, by its name in the scene.")
    home_file: NewPath | None = Field(
        None, description="What the survey finds, and your corrections. Default: `NAME.home.yaml` beside `NAME.yaml`."
    )
    skills: SkillsConfig = Field(SkillsConfig(), description="What the robot offers the planner.")
    home: HomeConfig | None = Field(None, description="People's events and the house's devices, for the butler.")
    safety: SafetyConfig = Field(SafetyConfig(), description="What the robot may not do.")
    record: RecordConfig | None = Field(None, description="Records each run. Leave it out for no recordings.")
    _file: Path | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Config:
        for name in self.places:
            if name in self.furniture or name in self.rooms:
                raise mistake("a room or a piece of furniture has this name too", "places", name)
        for name in self.rooms.keys() & self.furniture.keys():
            raise mistake("a piece of furniture has this name too", "rooms", name)
        return self

    @model_validator(mode="after")
    def _cameras_are_on_parts_that_exist(self) -> Config:
        cameras = self.perception.cameras
        if self.head and (name := self.head.camera):
            if name not in cameras:
                raise mistake(f"no camera is called '{name}'; {suggest(name, cameras)}", "head", "camera")
            if not cameras[name].info or cameras[name].arm:
                raise mistake(f"camera '{name}' needs an `info` topic, and no `arm`", "head", "camera")
        for name, camera in cameras.items():
            where = ("perception", "cameras", name, "arm")
            if camera.arm and camera.arm not in self.arms:
                raise mistake(f"no arm is called '{camera.arm}'; {suggest(camera.arm, self.arms)}", *where)
            if camera.arm and not camera.info:
                raise mistake("a camera that is aimed needs an `info` topic", *where)
        return self

    @model_validator(mode="after")
    def _arms_suit_the_backend(self) -> Config:
        for name, arm in self.arms.items():
            if self.moveit.backend != "none":
                if not arm.group:
                    raise mistake("this is required, unless `moveit.backend` is `none`", "arms", name, "group")
                for key in (key for key in ("lift", "telescopes", "max_speeds") if getattr(arm, key)):
                    raise mistake("this is for an arm without MoveIt; MoveIt has its own set-up", "arms", name, key)
            elif isinstance(arm.home, str) or not arm.home:
                raise mistake("without MoveIt, give a position for each joint of the arm", "arms", name, "home")
            elif len(arm.controllers) != 1:
                raise mistake("without MoveIt, name the one action that moves the arm", "arms", name, "controllers")
            elif lost := {*arm.telescopes, *arm.max_speeds, *([arm.lift.joint] if arm.lift else [])} - set(arm.home):
                raise mistake(f"it has no position for '{min(lost)}'", "arms", name, "home")
        return self

    @model_validator(mode="after")
    def _reads_the_built_in_detector(self) -> Config:
        if (sight := self.sight) and not sight.things:
            camera = self.perception.cameras.get(sight.camera)
            if not (camera and camera.image and camera.depth and camera.info):
                raise mistake(
                    f"perception.cameras needs '{sight.camera}', with image, depth and info", "sight", "camera"
                )
            if not (listed := self.built_in_detections) or listed.camera != sight.camera:
                entry = f"{{topic: {sight.topic}, type: Detection2DArray, camera: {sight.camera}}}"
                raise mistake(
                    f"give `things`, or for the built-in detector list {entry} in perception.detections", "sight"
                )
        return self

    @property
    def built_in_detections(self) -> DetectorConfig | None:
        """The entry through which the bridge hears the built-in detector."""
        topic = self.sight.topic if self.sight else DEFAULT_TOPIC
        return next((it for it in self.perception.detections if it.topic == topic and it.needs_depth), None)

    @model_validator(mode="after")
    def _forbids_what_exists(self) -> Config:
        """A misspelt word would forbid nothing, and nobody would know."""
        labels = [*self.perception.labels.values(), *(tag.label for tag in self.perception.tags.values())]
        own = {taxonomy.name_of(category_in_name(name) or name) for name in (*labels, *self.furniture)}
        for index, name in enumerate(self.safety.forbidden_things):
            word = taxonomy.name_of(category_in_name(name) or name)
            if word not in own and not taxonomy.senses(word):
                nearest = suggest(word, [*own, *taxonomy.single_nouns()])
                advice = "a word of your own must also be a value in perception.labels"
                raise mistake(f"'{name}' is no known thing ({advice}); {nearest}", "safety", "forbidden_things", index)
        return self

    @property
    def file(self) -> Path | None:
        """From which it was read."""
        return self._file

    def from_file(self, path: Path | None) -> Config:
        """A copy that knows its file, and so its home file."""
        home_file = self.home_file or (path and path.with_suffix(".home.yaml"))
        config = self.model_copy(update={"home_file": home_file and home_file.absolute()})
        config._file = path and path.absolute()
        return config

    @property
    def planning_frame(self) -> str:
        return self.moveit.planning_frame or self.frames.base


def starts_a_detector(path: str) -> bool:
    """Whether the built-in detector is to start with the bridge. What is wrong with a file is the bridge's to say."""
    try:
        sight = read_yaml(Path(path).expanduser(), Config).sight
    except FileError:
        return False
    return bool(sight and not sight.things)


def read_config(path: Path, planner_url: str = "", record_folder: str = "") -> Config:
    """Raises FileError. What is given takes the place of the file's."""
    config = read_yaml(path, Config).from_file(path)
    if record_folder:
        record = (config.record.model_dump() if config.record else {}) | {"folder": record_folder}
        config = config.model_copy(update={"record": RecordConfig.model_validate(record)})
    if not planner_url:
        return config
    try:
        planner = config.planner.model_copy(update={"url": planner_address(planner_url)})
    except ValueError as error:
        raise FileError(f"planner_url: {error}") from None
    return config.model_copy(update={"planner": planner})
