"""Skills that are made of configuration alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, PositiveFloat, model_validator

from planbridge_bridge.config.values import Name, NewPath, RosName
from planbridge_scene.yaml_file import Settings, mistake, suggest

PLACEHOLDER = re.compile(r"\$\{([^}]*)\}")
_SLOT = re.compile(r"\{([^{}]*)\}")
Identifier = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]


class ParameterConfig(Settings):
    """One argument of a skill."""

    type: Literal["thing", "string", "number", "integer", "boolean"] = Field(
        "string", description="A `thing` must be in the scene, and offers `${name.pose}` and `${name.position}`."
    )
    description: str = Field("", description="What it means, for the planner.")
    choices: list[str] | None = Field(None, description="The only values that a string may have.")
    minimum: float | None = Field(None, description="The least value of a number.")
    maximum: float | None = Field(None, description="The greatest value of a number.")
    default: JsonValue = Field(None, description="Makes the argument optional.")


class CustomSkillConfig(Settings):
    """A ROS action, service or topic as a skill. Name exactly one of the three."""

    description: str = Field(description="What the skill does, for the planner.")
    parameters: dict[Identifier, ParameterConfig] = Field({}, description="Its arguments, in order.")
    phrases: list[Annotated[str, Field(max_length=200)]] = Field(
        [], max_length=50, description="How people ask for it, such as `go charge`. `{name}` stands for an argument."
    )
    action: RosName | None = Field(None, description="The action to call.")
    service: RosName | None = Field(None, description="The service to call.")
    topic: RosName | None = Field(None, description="The topic to publish on.")
    type: str = Field(pattern=r"^\w+(/\w+){1,2}$", description="The interface, such as `std_srvs/srv/SetBool`.")
    message: dict[str, JsonValue] = Field(
        {}, description="The fields of the goal, request or message. `${name}` stands for an argument."
    )
    success: dict[str, JsonValue] = Field(
        {}, description="Values that fields of the result must have, by dotted path, such as `error_code.val: 1`."
    )
    returns: str | dict[Identifier, str] | None = Field(
        None, description="The field of the result that goes to the planner, by dotted path, or several by name."
    )
    timeout_sec: PositiveFloat = Field(30, description="Time allowed, after which an action is cancelled.")
    conditions: str | None = Field(None, description="A BDDL formula over `?parameter` that must hold first.")
    effects: str | None = Field(None, description="A BDDL formula that holds afterwards.")
    moves: bool = Field(True, description="False if the skill moves nothing, so that it may run during a stop.")
    vla: dict[str, JsonValue] | None = Field(
        None, description="For a vision-language-action policy: what it can be told. Sent in `vla_desc`."
    )

    @model_validator(mode="after")
    def _is_complete(self) -> CustomSkillConfig:
        if sum(name is not None for name in (self.action, self.service, self.topic)) != 1:
            raise ValueError("name exactly one of `action`, `service` and `topic`")
        if self.topic and self.success:
            raise mistake("a topic gives no result to check", "success")
        if self.topic and self.returns:
            raise mistake("a topic gives no result to return", "returns")
        offered = list(self.parameters)
        for name, parameter in self.parameters.items():
            if parameter.type == "thing":
                offered += [f"{name}.pose", f"{name}.position", f"{name}.label"]
        for path, text in _texts(self.message, ("message",)):
            for name in PLACEHOLDER.findall(text):
                if name not in offered:
                    raise mistake(f"'{name}' is no parameter; {suggest(name, offered)}", *path)
        return self

    @model_validator(mode="after")
    def _has_sound_phrases(self) -> CustomSkillConfig:
        for number, phrase in enumerate(self.phrases):
            for name in _SLOT.findall(phrase):
                if name not in self.parameters:
                    raise mistake(f"'{name}' is no parameter; {suggest(name, self.parameters)}", "phrases", number)
            if re.search(r"[{}$]", words := _SLOT.sub("", phrase)):
                raise mistake("an argument is written as {name} in a phrase", "phrases", number)
            if not any(map(str.isalpha, words)):
                raise mistake("a phrase needs a word of its own", "phrases", number)
        return self


class PicturesConfig(Settings):
    """The JPEG files of `take_picture`, which only the bridge's user can read."""

    folder: NewPath | None = Field(None, description="Where they go. Default: a folder in `~/.ros/planbridge`.")
    max_mb: float = Field(100, ge=0.01, description="The most that they take together. The oldest goes first.")
    size: int = Field(1920, ge=16, description="They are shrunk until their longer side has this many pixels.")


class SkillsConfig(Settings):
    """What the robot offers the planner. Built-in skills are offered if the robot has the parts for them."""

    without: list[Name] = Field([], description="Built-in skills to leave out.")
    speech_topic: RosName = Field("speech", description="Where the robot's words go, as `std_msgs/String`.")
    speak_answers: bool = Field(True, description="False keeps answers and questions off that topic.")
    pictures: PicturesConfig = Field(PicturesConfig(), description="For `take_picture`.")
    custom: dict[Identifier, CustomSkillConfig] = Field({}, description="Skills made of a ROS interface, by name.")
    plugins: dict[Identifier, dict[str, JsonValue] | None] = Field(
        {}, description="Python skills from the entry-point group `planbridge.skills`, each with its options."
    )


def _texts(value: Any, path: tuple[str | int, ...]) -> Iterator[tuple[tuple[str | int, ...], str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(item, (*path, key))
