"""A timestamp: seconds, or a date."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from typing import Any

from planbridge_butler.documents.loose import DocumentError, number_of
from planbridge_planner.task.recurrence import Recurrence

_FIRST_DATED = 1e9  # smaller numbers count from some start, not from 1970
_LAST = 1e11  # greater ones are milliseconds
_DATE = re.compile(
    r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?"
    r"(?:[T_,\s]*(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]m)?\s*(?:(z|utc)|([-+]\d\d):?(\d\d)?)?)?",
    re.I,
)


@dataclass(frozen=True)
class Moment:
    """A time in seconds: since 1970 if it `is_dated`, and else on the events' own clock."""

    seconds: float
    utc_offset_sec: float | None = None  # None is this computer's time zone
    is_iso: bool = False

    @property
    def is_dated(self) -> bool:
        return self.is_iso or self.seconds >= _FIRST_DATED

    @property
    def clock(self) -> datetime:
        """What a clock on the wall shows. Seconds without a date count from a midnight."""
        if self.is_dated and self.utc_offset_sec is None:
            return datetime.fromtimestamp(self.seconds)
        return datetime.fromtimestamp(self.seconds, timezone(timedelta(seconds=self.utc_offset_sec or 0)))

    def at(self, seconds: float) -> Moment:
        return Moment(seconds, self.utc_offset_sec, self.is_iso)

    def next_of(self, recurrence: Recurrence, due: float = 0) -> float | None:
        """Its first time after this moment, by this moment's clock."""
        return recurrence.following(due, self.seconds, self.clock.tzinfo)

    def written(self) -> str:
        """In the form in which it came."""
        return self.clock.isoformat(timespec="seconds") if self.is_iso else str(round(self.seconds))


def read_moment(value: Any) -> Moment | None:
    """From seconds, a time of day or a date. None for an empty value; any other raises DocumentError."""
    if value is None or not (text := str(value).strip()):
        return None
    try:
        if found := _DATE.fullmatch(text):
            return _dated(found)
        if found := re.fullmatch(r"(\d\d?):([0-5]\d)(?::([0-5]\d))?", text):
            return Moment(int(found[1]) * 3600 + int(found[2]) * 60 + int(found[3] or 0))
        seconds = float(text) if re.fullmatch(r"[\d.]+(e\+?\d\d?)?", text, re.I) else number_of(value)
        if seconds is not None and 0 <= seconds < _LAST * 1000:
            return Moment(seconds / 1000 if seconds > _LAST else seconds)
    except (ValueError, OverflowError):
        pass
    raise DocumentError(f"timestamp must be seconds or a date such as 2025-03-01T18:30:00, but is {text[:60]!r}")


def _dated(found: re.Match[str]) -> Moment:
    year, month, day, hour, minute = (int(part or 0) for part in found.groups()[:5])
    if not 1971 <= year <= 5000:
        raise ValueError
    if found[7]:
        hour = hour % 12 + 12 * (found[7].lower() == "pm")
    offset = 0 if found[8] else None
    if found[9]:
        offset = int(found[9]) * 3600 + int(found[9][0] + (found[10] or "0")) * 60
    zone = None if offset is None else timezone(timedelta(seconds=offset))
    seconds = datetime(year, month, day, hour, minute, tzinfo=zone).timestamp()
    return Moment(seconds + float((found[6] or "0").replace(",", ".")), offset, is_iso=True)
