"""What a time, a duration or a count makes of the nodes that it is said of."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from planbridge_planner.language.errands.errands import Nodes
from planbridge_planner.language.errands.slots import Slots, TemplateMatch
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import Command, NotUnderstoodError

LOOPS = ("times", "twice", "thrice", "all_again", "forever", "until", "each")
_HOURS = {"noon": 12, "midnight": 0}
_MINUTES = {"half_past": 30, "quarter_past": 15, "quarter_to": -15, "half_to": -30, "three_quarters_to": -45}
_CLOCKS = ("at", "on_the_hour", "at_am", "at_pm", "minutes_to", *_MINUTES, *_HOURS)
_DAYS = ("tomorrow", "on_day", "every_day", "every_weekday", "weekdays", "weekends")
_WEEK = {"weekdays": (0, 1, 2, 3, 4), "weekends": (5, 6)}
_EARLY, _LATE = {"am", "at_am", "tomorrow_am", "every_morning"}, {"pm", "at_pm", "tomorrow_pm", "every_evening"}
TIMES = ("after", "every", "when", *_CLOCKS, *_DAYS, *_EARLY, *_LATE)
WAITED_SEC = 900.0  # a longer delay leaves the robot free meanwhile
_UNDONE_BY = {"switch_on": "switch_off", "switch_off": "switch_on", "open": "close", "close": "open"}


def timed(nodes: Nodes, match: TemplateMatch, said: str, *, is_last: bool) -> Nodes:
    """ "For five seconds". Only what can be undone, or is a place to stay at, can last for a time."""
    seconds, last = match.slots["duration"], nodes[-1] if nodes else None
    command = last.request[-1] if isinstance(last, p.Achieve) else None
    if not isinstance(command, Command) or not 0 < seconds <= p.MAX_WAIT_SEC:
        raise NotUnderstoodError(said, "cannot_keep_to")
    wait = p.Wait(seconds=seconds)
    if verb := _UNDONE_BY.get(_switching(command)):
        undo = p.Achieve(request=[replace(command, verb=verb, results=[], marks=command.marks - {"on", "off"})])
        return [*nodes, p.Sequence(steps=[wait, undo], safely=undo.model_copy(deep=True))]
    if command.verb == "go" or (command.verb in ("put", "take", "leave", "move") and not is_last):
        return [*nodes, wait]
    raise NotUnderstoodError(said, "cannot_keep_to")


def looped(nodes: Nodes, match: TemplateMatch, said: str) -> Nodes:
    """Wrap nodes in the loop that `match` asks for. Raises NotUnderstoodError if they cannot be repeated so."""
    body = p.in_sequence(nodes)
    if not p.can_repeat(nodes):
        raise NotUnderstoodError(said, "cannot_repeat")
    if match.meaning == "until":
        return [p.Until(condition=match.slots["condition"], body=body)]
    if match.meaning == "forever":
        return [p.Repeat(times=None, body=body)]
    times = match.slots.get("number") or {"twice": 2, "thrice": 3, "all_again": 2}.get(match.meaning, 0)
    if times != int(times) or not 1 <= times <= p.MAX_ROUNDS:
        raise NotUnderstoodError(said, "cannot_keep_to")
    return [p.Repeat(times=int(times), body=body)]


def delayed(nodes: Nodes, matches: list[TemplateMatch], slots: Slots) -> Nodes:
    """ "In ten minutes", "every day at six", "when the door is open"."""
    said = slots.said(min(it.start for it in matches), max(it.end for it in matches))
    by_meaning = {match.meaning: match.slots for match in matches}
    if len(by_meaning) < len(matches) and "on_day" not in by_meaning and "every_weekday" not in by_meaning:
        raise NotUnderstoodError(said, "cannot_keep_to")
    if waited := by_meaning.pop("when", None):
        nodes = [p.Until(condition=waited["condition"], body=p.Wait(seconds=2), at_most=300), *nodes]
    if not by_meaning:
        return nodes
    seconds = by_meaning.get("after", {}).get("duration", 0)
    if len(by_meaning) == 1 and 0 < seconds <= WAITED_SEC and not _is_a_reminder(nodes):
        return [p.Wait(seconds=seconds), *nodes]
    weekdays = [match.slots["weekday"] for match in matches if "weekday" in match.slots]
    try:
        return [p.Schedule(when=_when(by_meaning, weekdays, said), body=p.in_sequence(nodes))]
    except ValidationError:
        raise NotUnderstoodError(said, "cannot_keep_to") from None


def _when(meant: dict[str, dict[str, Any]], weekdays: list[int], said: str) -> p.When:
    after, every = meant.get("after", {}).get("duration", 0), meant.get("every", {}).get("period", 0)
    clocks = [meaning for meaning in _CLOCKS if meaning in meant]
    if not clocks:
        if not meant.keys() <= {"after", "every"} or not (after or every):
            raise NotUnderstoodError(said, "what_time")
        return p.When(after_sec=after, every_sec=every, repeats=bool(every))
    if clocks[1:] or after or every not in (0, 86400):
        raise NotUnderstoodError(said, "cannot_keep_to")
    return _by_the_clock(meant, clocks[0], weekdays, said)


def _by_the_clock(meant: dict[str, dict[str, Any]], clock: str, weekdays: list[int], said: str) -> p.When:
    repeats = bool(meant.get("every", {}).get("period")) or any(
        meaning.startswith(("every", "week")) for meaning in meant
    )
    tomorrow = any(meaning.startswith("tomorrow") for meaning in meant)
    weekdays = weekdays or [day for meaning in meant for day in _WEEK.get(meaning, ())]
    hour, minute, either_half = _time_of_day(meant, clock, said, is_of_a_day=repeats or tomorrow or bool(weekdays))
    return p.When(
        hour=hour, minute=minute, either_half=either_half, tomorrow=tomorrow, weekdays=weekdays, repeats=repeats
    )


def _time_of_day(meant: dict[str, dict[str, Any]], clock: str, said: str, is_of_a_day: bool) -> tuple[int, int, bool]:
    """The hour, the minute, and whether it may be in either half of the day."""
    named, minute = meant[clock].get("clock") or (_HOURS[clock], 0)
    minute += _MINUTES.get(clock, 0) - int(meant[clock].get("number", 0))
    hour, minute = divmod((named * 60 + minute) % 1440, 60)
    is_late, is_early = _LATE & meant.keys(), _EARLY & meant.keys()
    is_open = not (is_late or is_early or clock in _HOURS or named > 12 or named == 0 or " 0" in f" {said}")
    if is_late or (is_open and is_of_a_day and hour < 7):  # nobody means three in the morning unless they say so
        hour = hour % 12 + 12
    return hour % 12 if is_early else hour, minute, is_open and not is_of_a_day


def _switching(command: Command) -> str:
    """ "Leave it on" is to switch it on."""
    states = {"on": "switch_on", "off": "switch_off", "open": "open", "closed": "close"}
    stated = [states.get(word.removeprefix("toggled_"), "") for word in (*command.results, *command.marks)]
    return max(stated, default="") if command.verb in ("leave", "want", "ensure") else command.verb


def _is_a_reminder(nodes: Nodes) -> bool:
    return all(isinstance(node, p.Say) and not (node.to or node.aloud) for node in nodes)
