"""MoveIt through the actions and services of `move_group`."""

from __future__ import annotations

import contextlib
from typing import Any

from moveit_msgs.action import ExecuteTrajectory, MoveGroup
from moveit_msgs.msg import MoveItErrorCodes, PlanningSceneComponents
from moveit_msgs.srv import ApplyPlanningScene, GetCartesianPath, GetPlanningScene
from rcl_interfaces.srv import GetParameters
from std_msgs.msg import String

from planbridge_bridge.config.body import MoveItConfig
from planbridge_bridge.errors import ServerError
from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.ros.actions import ActionOutcome
from planbridge_bridge.ros.clients import Clients
from planbridge_protocol.error_codes import ErrorCode

ANSWER_SEC = 2


class MoveGroupBackend(Backend):
    """Plans with `MoveGroup` and executes with `ExecuteTrajectory`, as separate steps."""

    def __init__(self, clients: Clients, settings: MoveItConfig) -> None:
        self._timeout_sec = settings.timeout_sec
        events = clients.topic(String, settings.event_topic)
        self._move = clients.action(MoveGroup, settings.move_action)
        # move_group does not act on the cancel of a trajectory; only this event halts it.
        self._execute = clients.action(
            ExecuteTrajectory, settings.execute_action, halt=lambda: events.publish(String(data="stop"))
        )
        self._cartesian = clients.service(GetCartesianPath, settings.cartesian_service)
        self._apply = clients.service(ApplyPlanningScene, settings.apply_scene_service)
        self._get_scene = clients.service(GetPlanningScene, settings.get_scene_service)
        self._parameters = clients.service(GetParameters, f"{settings.node}/get_parameters")

    async def srdf(self) -> str:
        request = GetParameters.Request(names=["robot_description_semantic"])
        values = (await self._parameters.call(request, self._timeout_sec)).values
        if not values or not values[0].string_value:
            raise ServerError(
                f"{self._parameters.name} has no robot_description_semantic; give `home` as joints",
                code=ErrorCode.PERMANENT,
            )
        return str(values[0].string_value)

    async def urdf(self) -> str:
        if self._parameters.is_ready:
            with contextlib.suppress(ServerError):
                response = await self._parameters.call(GetParameters.Request(names=["robot_description"]), ANSWER_SEC)
                return "".join(value.string_value for value in response.values)
        return ""

    async def plan(self, request: Any) -> tuple[int, Any]:
        goal = MoveGroup.Goal(request=request)
        goal.planning_options.plan_only = True
        goal.planning_options.planning_scene_diff.is_diff = True
        goal.planning_options.planning_scene_diff.robot_state.is_diff = True
        # A cancel that races the end of planning hits move_group's next goal and kills it. Planning moves nothing.
        outcome = await self._move.run(goal, self._timeout_sec, grace_sec=request.allowed_planning_time + 1)
        return _code(outcome), outcome.result.planned_trajectory

    async def plan_straight(self, request: Any) -> Any:
        return await self._cartesian.call(request, self._timeout_sec)

    async def execute(self, trajectory: Any) -> int:
        return _code(await self._execute.run(ExecuteTrajectory.Goal(trajectory=trajectory), self._timeout_sec))

    async def scene(self) -> Any:
        parts = PlanningSceneComponents.WORLD_OBJECT_NAMES | PlanningSceneComponents.ROBOT_STATE_ATTACHED_OBJECTS
        parts |= PlanningSceneComponents.ROBOT_STATE
        request = GetPlanningScene.Request(components=PlanningSceneComponents(components=parts))
        return (await self._get_scene.call(request, self._timeout_sec)).scene

    async def apply(self, diff: Any) -> bool:
        return bool((await self._apply.call(ApplyPlanningScene.Request(scene=diff), self._timeout_sec)).success)


def _code(outcome: ActionOutcome) -> int:
    code = outcome.result.error_code.val
    return int(code if outcome.succeeded or code != MoveItErrorCodes.SUCCESS else MoveItErrorCodes.PREEMPTED)
