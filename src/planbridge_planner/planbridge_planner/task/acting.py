"""Single actions that no plan asks for, and going somewhere."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.skills.parameters import read_parameters
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.following import PlanPolicy
from planbridge_planner.task.state import Stages
from planbridge_protocol.action_strings import write_action
from planbridge_protocol.messages import Function
from planbridge_scene.goals import And, Atom, Goal


async def go_to(context: ExecutionContext, place: str) -> None:
    """Navigate to a thing or a room. A robot that cannot drive stays where it is."""
    if context.repertoire.is_mobile:
        await _reach(context, Atom(("visited", place)))


async def shut_the_doors(context: ExecutionContext) -> None:
    """Leave the doors as they were found."""
    if context.memory.owed:
        await _reach(context, And(()))


async def _reach(context: ExecutionContext, goal: Goal) -> None:
    await context.follow(PlanPolicy(context, Stages(), [goal], None))


async def perform(
    context: ExecutionContext,
    skill: Function,
    arguments: Mapping[str, Any],
    title: str,
    *,
    is_repeatable: bool,
    patience_sec: float = 0,
) -> Any:
    """Call a skill, and give what it returns. One that is not repeatable is never sent twice, whatever went wrong.

    Of one that was cut short only the rest is done, if the robot has said what that is.
    """
    usual = {it.name: it.constant() for it in read_parameters(skill) if it.required and it.name not in arguments}
    action, progress, robot = write_action(skill, {**usual, **arguments}), context.progress, context.robot
    context.show([title])
    context.task.has_acted = True
    is_unsure = progress.begun == action
    sent = progress.rest if is_unsure and progress.rest else action
    if is_unsure and robot.take_finished() == sent:
        progress.begun = ""
        context.tick_off(title)
        return None
    if is_unsure and (rest := robot.rest_of(sent)):
        sent, is_unsure = rest, False
    is_unsure = is_unsure and robot.take_not_begun() != sent
    while True:
        if is_unsure and not is_repeatable:
            raise NoPlanError("unsure", action=action)
        progress.begun, progress.rest, before = action, "" if sent == action else sent, context.state
        report = await context.run([sent], patience_sec)
        if not (is_unsure := report.status == "unsure"):
            progress.begun = action if report.status == "interrupt" else ""
        if skill in (context.repertoire.services.get("speak"), context.repertoire.services.get("wait")):
            context.belief.state = before
        failure = context.heed(report)
        await context.look(fresh=False)
        if report.status == "success":
            context.tick_off(title)
            return next(iter(report.results), None)
        if failure and not is_repeatable:
            raise NoPlanError("failed", action=action, error=failure.text or "no reason given")
        if failure:
            context.retries.failed((action,), action, failure)
        else:
            context.retries.surprised()
        if reason := context.retries.ruled_out.get((action,)):
            raise reason
