"""A skill that the configuration makes of a ROS action, service or topic."""

from __future__ import annotations

import asyncio
import contextlib
import re
from collections.abc import Mapping
from typing import Any

from pydantic import JsonValue

from planbridge_bridge.config.skills import PLACEHOLDER, CustomSkillConfig, ParameterConfig
from planbridge_bridge.errors import ConfigError, ServerError, SkillError
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.ros.actions import Action, ActionOutcome
from planbridge_bridge.ros.interfaces import FieldError, field_at, filled, interface, plain
from planbridge_bridge.ros.services import Service
from planbridge_bridge.skill import Skill
from planbridge_bridge.skills.effects import VARIABLE, assume_effects
from planbridge_bridge.skills.names import box_of
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.messages import Json
from planbridge_scene import taxonomy
from planbridge_scene.goals import read_goal
from planbridge_scene.scene import SceneError
from planbridge_scene.yaml_file import suggest

_QUANTIFIED = re.compile(r"\?([^\s()]+)(?=(?:\s+\?[^\s()]+)*\s+-\s)")


class Custom(Skill):
    """One entry of `skills.custom`: fills its message from the arguments, sends it, and checks the result."""

    def __init__(self, robot: RobotInterface, name: str, settings: CustomSkillConfig) -> None:
        super().__init__(robot, {})
        self.name, self.description, self.moves = name, settings.description, settings.moves
        self.conditions, self.effects = settings.conditions, settings.effects
        self.phrases = tuple(settings.phrases)
        self.parameters = {key: _schema(parameter) for key, parameter in settings.parameters.items()}
        self.handles = tuple(key for key, parameter in settings.parameters.items() if parameter.type == "thing")
        self._settings = settings
        try:
            self._kind = interface(settings.type, "action" if settings.action else "srv" if settings.service else "msg")
        except ValueError as error:
            raise self._mistake(error, "type") from None
        self._sent = self._kind.Goal if settings.action else self._kind.Request if settings.service else self._kind
        self._check_settings()
        self._action = robot.clients.action(self._kind, settings.action) if settings.action else None
        self._service = robot.clients.service(self._kind, settings.service) if settings.service else None
        self._topic = robot.clients.topic(self._kind, settings.topic) if settings.topic else None

    async def run(self, arguments: Mapping[str, Any]) -> JsonValue:
        try:
            message = filled(self._sent, with_values(self._settings.message, self._values(arguments)))
        except FieldError as error:
            raise SkillError(f"the field {'.'.join(map(str, error.path))}: {error}", code=ErrorCode.PERMANENT) from None
        if self._service:
            result = await self._call(self._service, message, arguments)
        else:
            self._require_success(result := await self._send(message))
        return self._returned(result)

    def _returned(self, result: Any) -> JsonValue:
        """Only what the file names leaves the robot."""
        if isinstance(returns := self._settings.returns, dict):
            return {name: plain(field_at(result, path)) for name, path in returns.items()} or None
        return plain(field_at(result, returns)) if returns else None

    async def _call(self, service: Service, request: Any, arguments: Mapping[str, Any]) -> Any:
        """A service cannot be cancelled, so its success is noted even after an interrupt."""
        await service.until_ready()
        response = service.send(request)

        async def hear() -> Any:
            self._require_success(answer := await service.answer(response, self._settings.timeout_sec))
            assume_effects(self, arguments)
            return answer

        hearing = asyncio.create_task(hear())
        hearing.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(hearing)

    def _require_success(self, result: Any) -> None:
        success = self._settings.success
        for path, wanted in (success or ({"success": True} if hasattr(result, "success") else {})).items():
            if (found := field_at(result, path)) != wanted:
                said = getattr(result, "message", "")
                raise SkillError(f"the result's {path} is {found!r}, not {wanted!r}{f' ({said})' if said else ''}")

    async def _send(self, message: Any) -> Any:
        if self._action:
            outcome = await self._within_limits(self._action, message)
            if not outcome.succeeded:
                raise ServerError(f"the goal on {self._action.name} {outcome.words}")
            return outcome.result
        assert self._topic
        return await self._topic.deliver(message)

    async def _within_limits(self, action: Action, goal: Any) -> ActionOutcome:
        """Its server may drive the base."""
        if not (self.moves and (base := self.robot.base)):
            return await action.run(goal, self._settings.timeout_sec)
        async with base.speed_limit.held() if base.speed_limit.is_heard else contextlib.nullcontext():
            return await base.zones.keep_out(action.run(goal, self._settings.timeout_sec))

    def _values(self, arguments: Mapping[str, Any]) -> Json:
        values = dict(arguments)
        for key in self.handles:
            world = self.robot.senses.world()
            pose = box_of(world, arguments[key]).pose.shifted((0, 0, self.robot.config.frames.floor_z))
            position = dict(zip("xyz", pose.position.tolist(), strict=True))
            values[f"{key}.position"] = position
            values[f"{key}.pose"] = {
                "position": position,
                "orientation": dict(zip("xyzw", pose.quaternion, strict=True)),
            }
            values[f"{key}.label"] = taxonomy.name_of(world.scene.things[arguments[key]])
        return values

    def _check_settings(self) -> None:
        try:
            filled(self._sent, with_values(self._settings.message, {}))
        except FieldError as error:
            raise self._mistake(error, "message", *error.path) from None
        if not self._settings.topic:
            self._check_paths((self._kind.Result if self._settings.action else self._kind.Response)())
        for key, formula in (("conditions", self.conditions), ("effects", self.effects)):
            if formula:
                for variable in set(VARIABLE.findall(formula)) - {*self.parameters, *_QUANTIFIED.findall(formula)}:
                    raise self._mistake(f"'?{variable}' is no parameter; {suggest(variable, self.parameters)}", key)
                try:
                    read_goal(formula)
                except SceneError as error:
                    raise self._mistake(error, key) from None

    def _check_paths(self, result: Any) -> None:
        for path in self._settings.success:
            try:
                field_at(result, path)
            except FieldError as error:
                raise self._mistake(error, "success", path) from None
        try:
            self._returned(result)
        except FieldError as error:
            raise self._mistake(error, "returns") from None

    def _mistake(self, error: object, *location: str | int) -> ConfigError:
        return ConfigError(str(error), "skills", "custom", self.name, *location)


def _schema(parameter: ParameterConfig) -> Json:
    schema = parameter.model_dump(exclude={"choices"}, exclude_none=True)
    if parameter.type == "thing":
        schema["type"] = "string"
    return schema | ({"enum": parameter.choices} if parameter.choices else {})


def with_values(template: Any, values: Json) -> Any:
    """A placeholder that stands alone keeps its value's type. Values are never searched for placeholders."""
    if isinstance(template, dict):
        return {key: with_values(item, values) for key, item in template.items()}
    if isinstance(template, list):
        return [with_values(item, values) for item in template]
    if not isinstance(template, str):
        return template
    if alone := PLACEHOLDER.fullmatch(template):
        return values.get(alone[1])
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], "")), template)
