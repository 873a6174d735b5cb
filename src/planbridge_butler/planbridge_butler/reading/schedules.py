"""When a reminder is due: once, or again and again."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from typing import Any

from planbridge_butler.documents.moment import Moment
from planbridge_butler.reading.numbers import NUMBER, value_of
from planbridge_butler.reading.times import (
    FARTHEST_SEC,
    SpokenTime,
    has_clock_time,
    read_day,
    read_time_of_day,
    read_when,
    span_after,
)
from planbridge_butler.reading.words import Text, pattern
from planbridge_planner.task.recurrence import Recurrence

DAY_SEC = 86400
MAX_TIMES_A_DAY = 12
_PERIODS: dict[str, dict[str, Any]] = {
    "half_hourly": {"seconds": 1800},
    "hourly": {"seconds": 3600},
    "every_other_day": {"days": 2},
    "fortnightly": {"days": 14},
    "weekdays": {"weekdays": [0, 1, 2, 3, 4]},
    "weekends": {"weekdays": [5, 6]},
    "weekly": {"days": 7},
    "monthly": {"months": 1},
    "yearly": {"months": 12},
    "daily": {},
}
_AND = r"(?: ?(?:,? and|,|、|和|跟|及|&) ?)"
_DAY_OF_MONTH = re.compile(rf"(?:on )?(?:the )?(?:(\d\d?)(?:st|nd|rd|th)|(?<=the )first)\b|({NUMBER})[号日]", re.I)


@dataclass(frozen=True)
class ReminderSchedule:
    """`times` has each first time, and how it repeats. It is empty if the time of day is still to be named."""

    times: list[tuple[float, Recurrence | None]]
    rest: Text
    is_relative: bool = False
    is_unclear: bool = False  # it is to repeat, but in a way that is not understood


def read_schedule(text: Text, now: Moment) -> ReminderSchedule | None:
    """None if the text says nothing of when. The Friday in "at 9, to book a table for Friday" is the table's."""
    cue = text.find("remind")
    for cut in [it for it in text.find_all("subject_begins") if cue and it.start() > cue.end()]:
        head, subject = Text(text.text[: cut.start()]), Text(text.text[cut.start() :])
        if (schedule := _read(head, now)) and schedule.times:
            if _keeps_its_times(head, subject, now):
                return replace(schedule, rest=Text(f"{schedule.rest.text} {subject.text}"))
            break
    return _read(text, now)


def _keeps_its_times(head: Text, subject: Text, now: Moment) -> bool:
    """Whether the days and periods in the subject belong to it, and not to the reminder."""
    if not has_clock_time(head) or subject.has("remind", "condition", "another_day"):
        return False
    if subject.has("report_of_a_fact"):
        return True
    if _period(_spelt_out(subject))[0] is not None or _period(_spelt_out(head))[0] is not None:
        return False
    return bool(read_day(subject, now)) and (bool(read_day(head, now)) or subject.has("day_of_the_subject"))


def _read(text: Text, now: Moment) -> ReminderSchedule | None:
    period, rest = _period(_spelt_out(text))
    if period is None:
        when = read_when(text, now)
        if when and text.has("remind") and text.has("condition"):
            return _unclear(text)
        if when and not when.is_relative and _names_several_days(text):
            return _several_days(text, now)
        if when and not when.is_relative and len(_one_time_each(text)) > 1:
            return _several_times(text, now)
        if text.has("recurring"):
            return _unclear(text)
        return ReminderSchedule([(when.seconds, None)], when.rest, when.is_relative) if when else None
    wanted = next(map(int, rest.which("times_a_day")), 1)
    until, rest = _end(rest.without("times_a_day"), now, period.get("seconds") or DAY_SEC)
    repeat = Recurrence(**period, until=until)
    schedule = _by_interval(repeat, rest, now) if repeat.seconds else _by_calendar(repeat, rest, now)
    if schedule.rest.has("recurring", "repeat", "schedule_detail") or has_clock_time(schedule.rest):
        return _unclear(schedule.rest)
    return (
        schedule
        if len(schedule.times) >= wanted
        else ReminderSchedule([], schedule.rest, is_unclear=schedule.is_unclear)
    )


def _spelt_out(text: Text) -> Text:
    """As in "on Mondays", which is "every Monday". 每周一三五 names three days."""
    words = re.sub(r"(?i)\b(?:on |in the )?((?:mon|tues|wednes|thurs|fri|satur|sun)day)s\b", r"every \1", text.text)
    words = re.sub(
        r"(?i)\b(?:in the )?(morning|afternoon|evening|night)s\b|(?<!my )\b(night)ly\b", r"every \1\2", words
    )
    words = re.sub(
        r"(?:周|星期|礼拜)((?:[一二三四五六日][、和]?)+[二三四五六日])(?![点十])",
        lambda found: "、".join(f"周{day}" for day in re.sub("[、和]", "", found[1])),
        words,
    )
    words = re.sub(pattern("whole_week"), "for the next 7 days", words, flags=re.I)
    words = words.replace("早晚", "早上和晚上").replace("早中晚", "早上和中午和晚上")
    return Text(re.sub("每([早晚])(?![上晨])", r"每\1上", words))


def _period(text: Text) -> tuple[dict[str, Any] | None, Text]:
    period: dict[str, Any] | None = None
    for name, fields in _PERIODS.items():
        if text.has(f"repeat.{name}"):
            period, text = fields | (period or {}), text.without(f"repeat.{name}")
    if period is None and (span := span_after("every", text)) and 1 <= span[0] <= FARTHEST_SEC:
        seconds, text = span
        period = {"seconds": seconds} if seconds % DAY_SEC else {"days": int(seconds // DAY_SEC)}
    every = rf"{pattern('every')} ?(?={pattern('weekday')}|{pattern('daytime')})"
    if re.search(every, text.text, re.I) or text.has("times_a_day"):
        period, text = period or {}, Text(re.sub(every, "", text.text, flags=re.I))
    if text.has("open_ended", "for_some_days") and text.has("remind"):
        period, text = period or {}, text.without("open_ended")
    return period, Text(text.text.replace("一次", " "))


def _end(text: Text, now: Moment, period_sec: float) -> tuple[float | None, Text]:
    """In "every hour, to walk for 10 minutes" the minutes are the walk's."""
    if (span := span_after("lasting_for", text)) and span[0] > period_sec:
        return now.seconds + span[0], span[1]
    found = re.search(rf"{pattern('ending')} ?([^ ,]+)", text.text, re.I)
    if found and (day := read_day(Text(found[1]), now)):
        last = datetime.combine(day[0], time.max, now.clock.tzinfo).timestamp()
        return last, Text(text.text.replace(found[0], f" {day[1].text} "))
    return None, text


def _by_interval(repeat: Recurrence, text: Text, now: Moment) -> ReminderSchedule:
    first = read_when(text, now)
    is_unclear = bool(repeat.weekdays) or (first is not None and not (has_clock_time(text) or text.has("beginning")))
    if is_unclear:
        return _unclear(text)
    rest = first.rest.without("beginning") if first else text
    return ReminderSchedule([(first.seconds if first else now.seconds + repeat.seconds, repeat)], rest)


def _by_calendar(repeat: Recurrence, text: Text, now: Moment) -> ReminderSchedule:
    start, text = (read_day(text, now) if repeat.months == 12 else None) or _start(text, now)
    repeat, text = _on_days(repeat.model_copy(update={"start": start, "day_of_month": start.day}), text)
    (times, rest), firsts = _times_of_day(text), []
    for at in times:
        timed = repeat.model_copy(update={"at": at})
        if repeat.days > 1 and (due := now.next_of(timed.model_copy(update={"days": 1}))):
            timed.start = now.at(due).clock.date()  # "every other day" begins at the first chance
        firsts.append((now.next_of(timed), timed))
    if any(due is None for due, _ in firsts) or (repeat.months and text.has("weekday")):
        return _unclear(rest)
    return ReminderSchedule([(due, timed) for due, timed in firsts if due is not None], rest)


def _start(text: Text, now: Moment) -> tuple[date, Text]:
    found = re.search(rf"{pattern('beginning')} ?([^ ,]+)", text.text, re.I)
    if found and (day := read_day(Text(found[1]), now)):
        return day[0], Text(text.text.replace(found[0], f" {day[1].without('beginning').text} "))
    return now.clock.date(), text


def _on_days(repeat: Recurrence, text: Text) -> tuple[Recurrence, Text]:
    if repeat.months:
        if (found := _DAY_OF_MONTH.search(text.text)) and 1 <= (day := value_of(found[1] or found[2] or "1")) <= 31:
            return repeat.model_copy(update={"day_of_month": int(day)}), Text(text.text.replace(found[0], " "))
        return repeat, text
    days = rf"(?:on )?{pattern('weekday')}(?:{_AND}? ?(?:on )?{pattern('weekday')})*"
    weekdays = set(repeat.weekdays)
    spared = re.search(rf"{pattern('excepting')} ?{days}", text.text, re.I)
    text = Text(text.text.replace(spared[0], " ")) if spared else text
    if named := re.search(days, text.text, re.I):
        weekdays |= set(map(int, Text(named[0]).which("weekday")))
        text = Text(text.text.replace(named[0], " ", 1))
    if spared:
        weekdays = (weekdays or set(range(7))) - set(map(int, Text(spared[0]).which("weekday")))
    return repeat.model_copy(update={"weekdays": sorted(weekdays)}), text


def _one_time_each(text: Text) -> list[Text]:
    """Splits "at 8, 1 and 6 in the evening" between its times."""
    parts = re.split(f"({_AND})", text.text, flags=re.I)
    pieces = [parts[0]]
    ends_in_a_time = rf"(?:{NUMBER}|[ap]m|oclock|[点半分]|{pattern('daytime')}) ?$"
    is_bare = rf"{NUMBER}(?::\d\d)? ?(?:$|[ap]m\b|oclock|to |about |remind|{pattern('daytime')})"
    for joint, part in zip(parts[1::2], parts[2::2], strict=True):
        last, timed = Text(pieces[-1]), f"at {part}" if re.match(is_bare, part, re.I) else part
        is_a_time = re.match(rf"(?:again )?(?:at |{NUMBER}[点时]|{pattern('daytime')})", timed, re.I)
        refines = not has_clock_time(last) and not Text(timed).has("daytime")  # "every morning, at 7"
        follows = re.search(ends_in_a_time, last.text, re.I) and read_time_of_day(last)
        if is_a_time and follows and read_time_of_day(Text(timed)) and not refines and len(pieces) < MAX_TIMES_A_DAY:
            pieces.append(timed.removeprefix("again "))
        else:
            pieces[-1] += joint + part
    return list(map(Text, pieces))


def _names_several_days(text: Text) -> bool:
    """Only one is named by "tomorrow, Sunday"."""
    named = {found[0].lower() for found in [*text.find_all("weekday"), *text.find_all("day")] if found[0]}
    return len(text.which("weekday")) > 1 or (len(named) > 1 and bool(re.search(r"(?i)\band\b|[和跟及&、]", text.text)))


def _several_days(text: Text, now: Moment) -> ReminderSchedule:
    """As in "on Monday and Wednesday at 9". Days that stand apart may each have a time, and are declined."""
    day = rf"(?=\w)(?:{pattern('weekday')}|{pattern('day')})"
    if not (listed := re.search(rf"{day}(?:{_AND} ?(?:on )?{day})+", text.text, re.I)):
        return _unclear(text)
    before, after = text.text[: listed.start()], text.text[listed.end() :]
    if Text(f"{before} {after}").has("weekday", "day"):
        return _unclear(text)
    each = [_read(Text(f"{before}{it}{after}"), now) for it in re.findall(day, listed[0], re.I)]
    found = [it for it in each if it and it.times]
    return (
        ReminderSchedule([due for it in found for due in it.times], found[0].rest) if found == each else _unclear(text)
    )


def _unclear(text: Text) -> ReminderSchedule:
    return ReminderSchedule([], text, is_unclear=True)


def _several_times(text: Text, now: Moment) -> ReminderSchedule:
    """On the day that is named, or else each at the first chance after the one before it."""
    day, text = read_day(text, now) or (None, text)
    if day and day > now.clock.date():
        times, rest = _times_of_day(text)
        return ReminderSchedule([(datetime.combine(day, at, now.clock.tzinfo).timestamp(), None) for at in times], rest)
    found: list[SpokenTime] = []
    for piece in _one_time_each(text):
        if (when := read_when(piece, now.at(found[-1].seconds) if found else now)) is None:
            return _unclear(piece)
        found.append(when)
    return ReminderSchedule([(it.seconds, None) for it in found], Text(" ".join(it.rest.text for it in found)))


def _times_of_day(text: Text) -> tuple[list[time], Text]:
    times: list[time] = []
    rests = []
    for piece in _one_time_each(text):
        found = read_time_of_day(piece, after=times[-1] if times else None)
        times += [found[0]] if found else []
        rests.append((found[1] if found else piece).text)
    return times, Text(" ".join(rests))
