"""Answers the planner's question of how feasible some actions are. Nothing moves."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from pydantic import ValidationError

from planbridge_bridge.errors import ServerError, SkillError
from planbridge_bridge.execution.guard import Guard
from planbridge_bridge.execution.runner import Runner
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.skill import Skill
from planbridge_bridge.world import SensorError
from planbridge_protocol.action_strings import ActionError, read_action
from planbridge_protocol.affordances import Affordance, Query, Ratings
from planbridge_protocol.link import RequestError
from planbridge_protocol.messages import Json
from planbridge_protocol.session import Code, explain


class Affordances:
    """Rates actions for the planner, through each skill's `rate`.

    Rating uses MoveIt's planning scene, so it gives way to any list of actions, and to a later question.
    """

    def __init__(self, robot: RobotInterface, skills: dict[str, Skill], guard: Guard, runner: Runner) -> None:
        self._robot, self._skills, self._guard, self._runner = robot, skills, guard, runner
        self._functions = [skill.function() for skill in skills.values()]
        self._rating: asyncio.Task[None] | None = None

    def abandon(self) -> None:
        if self._rating:
            self._rating.cancel()

    async def answer(self, condition: Json, environment: Callable[[], Awaitable[Json]]) -> Json:
        try:
            actions = Query.model_validate(condition).affordances
        except ValidationError as error:
            raise RequestError(Code.INVALID_CONTENT, f"invalid condition: {explain(error)}") from None
        self.abandon()
        ratings = Ratings()
        rating = self._rating = asyncio.create_task(self._rate_all(actions, ratings, self._rating))
        await asyncio.wait([rating])
        if not rating.cancelled():
            rating.result()
        return await environment() | ratings.as_json()

    async def _rate_all(self, actions: list[str], ratings: Ratings, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await asyncio.wait([earlier])
        # A silent server or sensor says nothing about the action. Carrying it out will report that fault.
        with contextlib.suppress(ServerError, SensorError):
            for action in dict.fromkeys(actions):
                if not self._runner.busy and (affordance := await self._rate(action)):
                    ratings.affordances[action] = affordance

    async def _rate(self, action: str) -> Affordance | None:
        try:
            call = read_action(action, self._functions)
            skill = self._skills[call.name]
            return await skill.rate(self._guard.check(skill, call.arguments, self._robot.senses.world()))
        except ServerError:
            raise
        except (ActionError, SkillError) as error:
            return Affordance(score=0, reason=str(error))
