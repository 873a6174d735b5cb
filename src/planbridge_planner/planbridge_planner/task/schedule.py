"""Tasks for later. Times are those of the planner's clock and time zone."""

from __future__ import annotations

import time
from datetime import date, datetime, timedelta
from datetime import time as time_of_day

from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.grounding.meaning import CannotError
from planbridge_planner.task.program import Schedule, When
from planbridge_planner.task.recurrence import Recurrence, due_by
from planbridge_planner.task.state import Appointment, TaskMemory
from planbridge_planner.words.phrases import fragment

MAX_APPOINTMENTS = 50
MIN_PERIOD_SEC = 5.0


def schedule(context: ExecutionContext, node: Schedule) -> None:
    """The time is said back, since "at six" may have been meant otherwise."""
    task, memory, wording = context.task, context.memory, context.wording
    if len(memory.schedule) >= MAX_APPOINTMENTS:
        raise CannotError(wording.say("too_many_appointments", limit=str(MAX_APPOINTMENTS)))
    if 0 < node.when.every_sec < MIN_PERIOD_SEC:
        raise CannotError(wording.say("too_often", seconds=f"{MIN_PERIOD_SEC:g}"))
    due = next_time(node.when, time.time())
    memory.schedule.append(Appointment(text=task.text, human_id=task.human_id, body=node.body, when=node.when, due=due))
    key = "scheduled_repeatedly" if node.when.repeats else "scheduled"
    context.answer(wording.say(key, time=moment_in_words(due, wording.language)))


def next_time(when: When, after: float) -> float:
    """When a schedule is next due after a moment. Both are in seconds since 1970."""
    if when.hour is None:
        return after + (when.after_sec or when.every_sec)
    start = date.fromtimestamp(after) + timedelta(days=when.tomorrow)
    hours = {when.hour, (when.hour + 12) % 24} if when.either_half else {when.hour}
    daily = (Recurrence(at=time_of_day(hour, when.minute), start=start, weekdays=when.weekdays) for hour in hours)
    return min(filter(None, (it.following(after, after) for it in daily)))


def take_due(memory: TaskMemory, now: float) -> Appointment | None:
    """The first that is due, as it was. One that repeats stays, for its next time after now."""
    if not (due := due_by(memory.schedule, now)):
        return None
    first = due[0]
    taken, when = first.model_copy(), first.when
    if not when.repeats:
        memory.schedule.remove(first)
    else:
        by_interval = when.every_sec and Recurrence(seconds=when.every_sec).following(first.due, now)
        first.due = by_interval or next_time(when, now)
    return taken


def moment_in_words(moment: float, language: str) -> str:
    """A local time for people, with the weekday unless it is today, and with seconds if it is very near."""
    then, today = datetime.fromtimestamp(moment), datetime.now().date()
    clock = f"{then:%H:%M}" if moment - time.time() > 120 else f"{then:%H:%M:%S}"
    if then.date() == today:
        return fragment("at_time", language, time=clock)
    weekday = fragment("weekdays", language).split(", ")[then.weekday()]
    return fragment("at_day_and_time", language, weekday=weekday, time=clock)
