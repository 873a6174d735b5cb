"""Begins the tasks of a robot's schedule when they are due."""

from __future__ import annotations

import asyncio
import json
import time

from planbridge_planner.initiative import Initiative
from planbridge_planner.robot import ConnectedRobot
from planbridge_planner.task.context import store_memory
from planbridge_planner.task.program import Phrase, Program, Say, is_only_talk
from planbridge_planner.task.recurrence import late_from
from planbridge_planner.task.schedule import take_due
from planbridge_planner.task.state import Appointment, TaskMemory, TaskState
from planbridge_protocol.system_messages import SCHEDULE

_CLOCK_CHECK_SEC = 10.0  # the wall clock may be set


async def keep_appointments(
    robot: ConnectedRobot, memory: TaskMemory, initiative: Initiative, changed: asyncio.Event
) -> None:
    """An appointment is taken off the schedule in the same write that stores its task, so it is kept exactly once."""
    shown = ""
    while True:
        changed.clear()
        while initiative.is_ready and (due := take_due(memory, time.time())):
            store_memory(robot, memory)
            if task := _task_for(due, initiative):
                initiative.begin(task.text, SCHEDULE, notes=task.model_dump(mode="json"))
        if initiative.is_ready and shown != (shown := _listed(memory)):
            initiative.tell(SCHEDULE, shown)
        left_sec = [min(max(it.due - time.time(), 0.05), _CLOCK_CHECK_SEC) for it in memory.schedule]
        waking = asyncio.ensure_future(changed.wait())
        try:
            await asyncio.wait([waking], timeout=min(left_sec, default=None))
        finally:
            waking.cancel()


def _listed(memory: TaskMemory) -> str:
    items = [
        {"text": it.text[:200], "due": it.due, "repeats": it.when.repeats, "held": it.held} for it in memory.schedule
    ]
    return json.dumps({"version": 1, "items": items}, ensure_ascii=False)


def _task_for(due: Appointment, initiative: Initiative) -> TaskState | None:
    program = Program(steps=[due.body])
    if due.when.repeats and (due.held or any(other.text == due.text for other in initiative.waiting)):
        return None
    if not is_only_talk(program) and (due.held or time.time() > late_from(due.due)):
        phrase = Phrase(phrase="not_run_after_stop" if due.held else "missed", values={"words": due.text})
        program = Program(steps=[Say(text=[phrase])])
    elif not is_only_talk(program):
        program.steps.insert(0, Say(text=[Phrase(phrase="it_is_time", values={"words": due.text})]))
    return TaskState(text=due.text, human_id=due.human_id, program=program)
