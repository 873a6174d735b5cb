"""What the robot says of the time and of itself."""

from __future__ import annotations

from datetime import datetime, timedelta

from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.schedule import moment_in_words
from planbridge_planner.words.phrases import fragment, listed

_MAX_TOLD = 5


def report(context: ExecutionContext, topic: str) -> str:
    """The answer to a question about the clock, the battery or the robot's own work, in the person's language."""
    say, language, memory = context.wording.say, context.wording.language, context.memory
    now = datetime.now() + timedelta(days=topic == "tomorrow")
    if topic == "time":
        return say("time", time=f"{now:%H:%M}")
    if topic in ("date", "weekday", "tomorrow"):
        weekday = fragment("weekdays", language).split(", ")[now.weekday()]
        month = fragment("months", language).split(", ")[now.month - 1]
        return say("tomorrow" if topic == "tomorrow" else "today", weekday=weekday, day=str(now.day), month=month)
    if topic == "battery":
        if not (battery := context.belief.agent.battery):
            return say("no_battery")
        return say("charging" if battery.charging else "battery", percent=f"{battery.percentage:.0f}")
    if topic == "task":
        running = None if context.may_move else memory.current
        return say("busy_with", words=running.text) if running else say("idle")
    steps = [title[:1].lower() + title[1:] for title, state in context.task.done if state == "success"]
    if topic == "steps" or (topic == "history" and steps):  # within a task, "what have you done" means in this one
        return say("steps_done", steps=listed(steps, language, limit=len(steps))) if steps else say("no_steps")
    if topic == "history":
        ended = [say(f"ended_{state}", words=text) for text, state in memory.history[-_MAX_TOLD:]]
        return " ".join(ended) or say("no_history")
    if topic == "lessons":
        said = dict.fromkeys(lesson.said for lesson in memory.lessons)
        return " ".join([say("lessons"), *(say("quoted", words=it) for it in said)]) if said else say("no_lessons")
    appointments = [
        say("held" if it.held else "appointment", words=it.text, time=moment_in_words(it.due, language))
        for it in sorted(memory.schedule, key=lambda appointment: appointment.due)
    ]
    return " ".join(appointments) or say("no_schedule")
