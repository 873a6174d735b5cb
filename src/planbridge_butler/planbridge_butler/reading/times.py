"""Lengths of time, and the time that a sentence names."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from planbridge_butler.documents.moment import Moment
from planbridge_butler.reading.numbers import NUMBER, SPAN, seconds_of, value_of
from planbridge_butler.reading.words import Text, members, pattern

FARTHEST_SEC = 400 * 86400
_DATE = re.compile(r"(?:on )?(?:(\d{4})[-/.年])(\d\d?)[-/.月](\d\d?)[日号]?|()(\d\d?)月(\d\d?)[日号]")
_NO_UNIT = r"(?! ?(?:degree|°|度|%|percent|\d))"
_CLOCKS = (
    rf"(?:at )?(?:a )?(?P<part>half|quarter|{NUMBER})(?: minutes)? (?P<side>past|after) (?P<hour>{NUMBER})",
    rf"(?:at (?:a )?|a |(?=quarter))(?P<part>quarter|{NUMBER})(?: minutes)? (?P<side>to) (?P<hour>{NUMBER})",
    rf"(?P<hour>{NUMBER})[点时]钟?(?:(?P<part>半|一刻|三刻)|(?P<minute>{NUMBER})分?)?(?<!一点(?=儿|$))",
    r"(?:(?:at|by|for|around) |@ ?)?(?<![\d:])(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?",
    r"(?:at|by|around) (?P<hour>\d\d?)[.h]?(?P<minute>\d\d)(?!\d)",
    rf"(?:(?:at|by|for|around) )?(?P<hour>{NUMBER})(?: (?P<minute>{NUMBER}))?(?= ?(?:[ap]m|oclock)(?![a-z]))",
    rf"(?<![a-z])(?:at|around|(?<=alarm )for)(?: about)? (?P<hour>{NUMBER})(?: (?P<minute>{NUMBER}))?{_NO_UNIT}",
)
_PARTS = {"half": 30, "quarter": 15, "半": 30, "一刻": 15, "三刻": 45}


@dataclass(frozen=True)
class SpokenTime:
    """`rest` is the sentence without the words that name the time."""

    seconds: float
    is_relative: bool
    rest: Text


def duration_in(text: Text) -> float | None:
    """The first length of time in the text, in seconds, or None."""
    found = re.search(SPAN, text.text, re.I)
    return seconds_of(found[0]) if found else None


def read_when(text: Text, now: Moment) -> SpokenTime | None:
    """The next such time. An hour without morning or evening is the first that is still to come."""
    about = r"(?:about |around |another |like )?"
    ahead = rf"(?:{pattern('from_now.before')}|(?<=timer )for) ?{about}{SPAN}(?:'? ?{pattern('from_now.after')})?"
    if found := re.search(rf"{ahead}|{SPAN} ?{pattern('from_now.after')}|{SPAN}(?= timer)", text.text, re.I):
        seconds, rest = duration_in(Text(found[0])) or 0.0, _cut(text, found)
        if seconds and seconds % 86400 == 0 and (then := _on_the_clock(rest, now.at(now.seconds + seconds), day=0)):
            return then
        return SpokenTime(now.seconds + seconds, True, rest) if 0 < seconds <= FARTHEST_SEC else None
    return _on_the_clock(text, now)


def read_time_of_day(text: Text, after: time | None = None) -> tuple[time, Text] | None:
    """With the rest of the text. 7 is in the morning and 3 in the afternoon, unless it is to come `after` another."""
    daytime = next(map(int, text.which("daytime")), None)
    hours, minute, text = _hours(text, daytime)
    if not (hours := hours or ([] if daytime is None else [daytime])):
        return None
    times = [(datetime.min + timedelta(days=1, hours=hour, minutes=minute)).time() for hour in hours]
    is_early = hours[0] < 6 or (after is not None and times[0] <= after)
    return times[-1 if is_early else 0], Text(re.sub(rf"(?:at )?{pattern('daytime')}", " ", text.text, flags=re.I))


def read_day(text: Text, now: Moment) -> tuple[date, Text] | None:
    """The day that is named, with the rest of the text."""
    ahead, text = _day(text, now.clock)
    return None if ahead is None else (now.clock.date() + timedelta(days=ahead), text.without("day", "weekday"))


def has_clock_time(text: Text) -> bool:
    """Whether the text names a time of day."""
    return bool(_hours(text, None)[0])


def span_after(meaning: str, text: Text) -> tuple[float, Text] | None:
    """The seconds in "every 4 hours" or "for a week", with the rest of the text."""
    found = re.search(rf"{pattern(meaning)} ?({SPAN})", text.text, re.I)
    return (seconds_of(found[1]), _cut(text, found)) if found else None


def date_in(text: str) -> datetime | None:
    """Midnight of the first date in the text, or None if that has no year or does not exist."""
    found = _DATE.search(text)
    try:
        return datetime(int(found[1]), int(found[2]), int(found[3])) if found and found[1] else None
    except ValueError:
        return None


def _on_the_clock(text: Text, now: Moment, day: int | None = None) -> SpokenTime | None:
    clock = now.clock
    midnight = clock.replace(hour=0, minute=0, second=0, microsecond=0)
    daytime = next(map(int, text.which("daytime")), None)
    named_day, text = _day(text, midnight)
    day = day if named_day is None else named_day
    hours, minute, text = _hours(text, daytime)
    if not hours and daytime is None and named_day in (None, 0):
        return None
    hours = hours or [daytime or 9]
    if day and len(hours) > 1:  # on another day, 7 is in the morning and 3 in the afternoon
        hours = [hours[0] if hours[0] >= 6 else hours[1]]
    days = [day] if day else [0, 1]
    times = sorted(midnight + timedelta(days=ahead, hours=hour, minutes=minute) for ahead in days for hour in hours)
    due = times[0] if day == 0 and daytime is None and times[-1] < clock else None
    due = due or next((it for it in times if it > clock), None)
    if due is None or (due - clock).total_seconds() > FARTHEST_SEC:
        return None
    named = rf"(?:(?:at|on|this|next) )?(?:{pattern('day')}|{pattern('weekday')}|{pattern('daytime')})"
    rest = re.sub(rf"(?:今|明)(?:晚|早)|tonight|{named}", " ", text.text, flags=re.I)
    return SpokenTime(due.timestamp(), False, Text(rest))


def _day(text: Text, midnight: datetime) -> tuple[int | None, Text]:
    """How many days ahead."""
    if found := _DATE.search(text.text):
        year, month, day = found.groups()[:3] if found[1] else (midnight.year, found[5], found[6])
        if named := date_in(f"{year}-{month}-{day}"):
            return (named.date() - midnight.date()).days, _cut(text, found)
    nth, month = r"(?:the )?(\d\d?)(?:st|nd|rd|th)?(?![\d:]| ?[ap]m)", pattern("month")
    if found := re.search(rf"(?:on )?(?:{month} {nth}|{nth} (?:of )?{month})", text.text, re.I):
        for year in (midnight.year, midnight.year + 1):
            named = date_in(f"{year}-{Text(found[0]).which('month')[0]}-{found[1] or found[2]}")
            if named and named.date() >= midnight.date():
                return (named.date() - midnight.date()).days, _cut(text, found)
    if weekdays := text.which("weekday"):
        return (int(weekdays[0]) - midnight.weekday() - 1) % 7 + 1, text
    return max((int(ahead) for ahead in members("day") if text.has(f"day.{ahead}")), default=None), text


def _hours(text: Text, daytime: int | None) -> tuple[list[int], float, Text]:
    """The hours of the day that may be meant, and the minutes to add."""
    for form in _CLOCKS:
        if not (found := re.search(rf"{form}(?: ?oclock)?(?: ?(?P<half>[ap]m)(?![a-z]))?", text.text, re.I)):
            continue
        parts = {name: words.lower() for name, words in found.groupdict().items() if words}
        written = value_of(parts["hour"])
        hour, minute = int(written), value_of(parts["minute"]) if "minute" in parts else round(written % 1 * 100)
        if "part" in parts:
            minute = (_PARTS.get(parts["part"]) or value_of(parts["part"])) * (-1 if parts.get("side") == "to" else 1)
        if hour > 24 or minute > 59:
            continue
        if hour > 12 or parts["hour"].startswith("0"):
            hours = [hour]
        elif "half" in parts:
            hours = [hour % 12 + 12 * (parts["half"] == "pm")]
        elif daytime is not None:
            is_small_hour = daytime >= 20 and hour % 12 < 5
            hours = [hour % 12 + (24 if is_small_hour else 12 * (daytime > 12 or (daytime == 12 and hour != 11)))]
        else:
            hours = [hour % 12, hour % 12 + 12]
        return hours, minute, _cut(text, found)
    return [], 0, text


def _cut(text: Text, found: re.Match[str]) -> Text:
    return Text(f"{text.text[: found.start()]} {text.text[found.end() :]}")
