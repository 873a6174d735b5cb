"""The services through which programs read the scene, the skills, a picture and a plan. None moves the robot."""

from __future__ import annotations

import array
import asyncio
import base64
import contextlib
import json
from collections.abc import Mapping
from typing import Any

from planbridge_msgs import msg, srv
from pydantic import ValidationError

from planbridge_bridge.errors import RefusedError, SkillError
from planbridge_bridge.execution.guard import Guard
from planbridge_bridge.link.planner_link import PlannerLink
from planbridge_bridge.programs.gate import Gate
from planbridge_bridge.programs.requests import NO_PROGRAMS, InvalidRequestError, outcome_of, read_request
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.ros.async_services import AsyncServices
from planbridge_bridge.ros.interfaces import ros_text
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.skill import Skill
from planbridge_bridge.world import SensorError
from planbridge_protocol.action_strings import ActionError, read_action
from planbridge_protocol.link import Link, RequestError
from planbridge_protocol.messages import InitReply, Preview
from planbridge_protocol.outcomes import Forecast, Reason
from planbridge_scene.graph import read_graph

PREVIEW_SEC = 60
MAX_PREVIEWS = 4  # more would take the planner's attention from people
QUALITY = 85


class Queries:
    """The read-only services. Made on the ROS thread; the answers are found on the event loop."""

    def __init__(
        self,
        node: Any,
        ros: RosThread,
        robot: RobotInterface,
        skills: Mapping[str, Skill],
        guard: Guard,
        gate: Gate,
        link: Link,
        planner: PlannerLink,
    ) -> None:
        self._robot, self._skills = robot, skills
        self._guard, self._gate, self._link, self._planner = guard, gate, link, planner
        self._previews = 0
        serve = AsyncServices(node, ros).serve
        serve(srv.GetScene, "~/get_scene", self._scene)
        serve(srv.GetSkills, "~/get_skills", self._offered_skills)
        serve(srv.GetPicture, "~/get_picture", self._picture)
        serve(srv.Preview, "~/preview", self._preview)

    async def _scene(self, _: Any, response: Any) -> None:
        environment = await self._planner.whole_environment()
        scene, state = await asyncio.to_thread(read_graph, environment["graph"]), environment["agent_state"]
        response.things = [
            msg.Thing(
                name=ros_text(name),
                category=ros_text(category),
                position=list(map(float, scene.positions.get(name, ()))),
                size=list(map(float, scene.sizes.get(name, ()))),
            )
            for name, category in scene.things.items()
        ]
        response.facts = [
            msg.Fact(predicate=ros_text(fact[0]), arguments=list(map(ros_text, fact[1:])), holds=fact in scene.facts)
            for fact in sorted(scene.facts | scene.denied)
        ]
        response.holding, response.stands_at = list(map(ros_text, state["grasp"])), ros_text(state.get("stand", ""))
        response.gaps = list(map(ros_text, self._planner.gaps_in_the_scene()))
        response.is_busy, response.is_stopped = self._gate.is_busy, self._gate.is_stopped

    async def _offered_skills(self, _: Any, response: Any) -> None:
        response.skills = [
            msg.Skill(
                name=skill.name,
                description=ros_text(skill.description),
                parameters=json.dumps(skill.function().parameters),
                moves=skill.moves,
                needs_confirmation=skill.name.lower() in self._robot.config.safety.confirm,
            )
            for skill in self._skills.values()
            if skill.is_offered()
        ]

    async def _picture(self, request: Any, response: Any) -> None:
        config = self._robot.config
        names = [name for name, camera in config.perception.cameras.items() if camera.image]
        response.camera = request.camera or next(iter(names), "")
        if response.camera not in names:
            response.error = f"there is no such camera; the robot has: {', '.join(names) or 'none'}"
            return
        camera = self._robot.senses.sensors.cameras[response.camera]
        if picture := await asyncio.to_thread(camera.jpeg, config.skills.pictures.size, QUALITY):
            response.jpeg = array.array("B", base64.b64decode(picture))
        else:
            response.error = ros_text(f"the camera {response.camera} has no present picture: {camera.problem()}")

    async def _preview(self, request: Any, response: Any) -> None:
        self._previews += 1
        try:
            found = await self._forecast(request)
        finally:
            self._previews -= 1
        actions = [action for _, step in found.steps for action in step]
        if refusal := self._refusal_of(actions):
            found.status, found.code, found.text = "declined", Reason.REFUSED.value, refusal
        response.outcome = outcome_of(found, found.text, actions)
        response.steps = [ros_text(name) for name, _ in found.steps]
        response.program = "" if found.program is None else json.dumps(found.program)

    async def _forecast(self, fields: Any) -> Forecast:
        try:
            text, request = read_request(fields, self._skills.values())
        except InvalidRequestError as error:
            return Forecast(status="declined", code=Reason.INVALID.value, text=str(error))
        if self._previews > MAX_PREVIEWS:
            return Forecast(status="declined", code=Reason.BUSY.value, text=f"{MAX_PREVIEWS} previews are in progress")
        try:
            await asyncio.wait_for(self._planner.ready.wait(), min(self._robot.config.servers.wait_sec, PREVIEW_SEC))
            if InitReply.REQUESTS not in self._planner.extensions:
                return Forecast(status="declined", code=Reason.UNSUPPORTED.value, text=NO_PROGRAMS)
            return Forecast.model_validate(await self._link.ask(Preview(text=text, request=request), PREVIEW_SEC))
        except (RequestError, ConnectionError, ValidationError, asyncio.TimeoutError) as error:
            why = self._planner.trouble or f"the planner gave no preview: {str(error) or 'it took too long'}"
            return Forecast(status="failed", code=Reason.UNAVAILABLE.value, text=why)

    def _refusal_of(self, actions: list[str]) -> str:
        """The planner does not know which things and zones the robot's file forbids."""
        functions, world = [skill.function() for skill in self._skills.values()], None
        with contextlib.suppress(SensorError):
            world = self._robot.senses.world()
        for action in dict.fromkeys(actions):
            try:
                call = read_action(action, functions)
                self._guard.check_things(self._skills[call.name], call.arguments, world)
            except RefusedError as refusal:
                return str(refusal)
            except (SkillError, ActionError):
                continue
        return ""
