"""An errand is a task program, which the planner's executor runs."""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from typing import Any

from planbridge_butler.documents.action_table import TaskEntry
from planbridge_butler.documents.loose import get, key_of
from planbridge_butler.turn import is_speech
from planbridge_planner.dialogue.reader import Reader
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.robot import ConnectedRobot, NoSceneError
from planbridge_planner.skills.cues import roles_of
from planbridge_planner.skills.operator import Repertoire
from planbridge_planner.task import state
from planbridge_planner.task.belief import PlannerBelief
from planbridge_planner.task.context import ExecutionContext, StoppedError
from planbridge_planner.task.executor import Executor
from planbridge_planner.task.grounder import AnswerListener
from planbridge_planner.task.program import Argument, Call, Program, Quantity, Say
from planbridge_scene.scene import RobotState, SceneError

log = logging.getLogger(__name__)


class ErrandContext(ExecutionContext):
    """It leaves the memory, the stored task and the shown steps to the task between whose steps it may run.

    The butler's folder is what stores an errand, and none needs a scene.
    """

    def __init__(self, robot: ConnectedRobot) -> None:
        super().__init__(robot, state.TaskMemory(), PlannerBelief(Repertoire(), RobotState()))

    async def look(self, *, fresh: bool = True) -> None:
        pass

    async def save(self) -> None:
        pass

    def show(self, coming: Sequence[str], *, speak: bool = True) -> None:
        pass


async def run_program(robot: ConnectedRobot, program: Program) -> bool:
    """Whether it went well. Raises RobotSilentError."""
    context = ErrandContext(robot)
    context.task = state.TaskState(text="", program=program)
    try:
        await Executor(context, Reader(context), AnswerListener()).run()
    except (NoPlanError, StoppedError) as error:
        log.warning("robot %r: an errand failed: %s", robot.id, _reason(context, error))
        return False
    context.speak_up()
    return True


def program_for(robot: ConnectedRobot, task: TaskEntry) -> Program:
    """A robot without a voice has its words passed on like any answer."""
    skills = {function.name: function for function in robot.init.functions}
    if name := key_of(skills, task.task):
        arguments = {it: _argument(get(task.args, it)) for it in skills[name].properties if key_of(task.args, it)}
        return Program(steps=[Call(skill=name, arguments=arguments)])
    if not is_speech(task.task):
        return Program(steps=[Call(skill=task.task)])
    words = " ".join(map(str, task.args.values()))
    return Program(steps=[_call_for(robot, "speak", words) or Say(text=[words])])


async def program_to_reach(robot: ConnectedRobot, place: str) -> Program | None:
    """Without a place, it is that of the only person in the scene."""
    place = place or await _only_person(robot)
    drive = _call_for(robot, "navigate", place) if place else None
    return Program(steps=[drive]) if drive else None


async def _only_person(robot: ConnectedRobot) -> str:
    try:
        things = (await robot.look()).scene.things
    except (NoSceneError, SceneError):
        return ""
    people = [name for name, category in things.items() if category.startswith("person.")]
    return people[0] if len(people) == 1 else ""


def _call_for(robot: ConnectedRobot, role: str, argument: str) -> Call | None:
    for skill in robot.init.functions:
        if skill.properties and role in roles_of(skill.name, skill.description[:1000], 1):
            return Call(skill=skill.name, arguments={next(iter(skill.properties)): argument})
    return None


def _argument(value: Any) -> Argument:
    if isinstance(value, bool | str):
        return value
    return Quantity(value=value) if isinstance(value, int | float) else json.dumps(value, ensure_ascii=False)


def _reason(context: ExecutionContext, error: NoPlanError | StoppedError) -> str:
    return context.wording.reason(error) if isinstance(error, NoPlanError) else str(error) or "it was interrupted"
