"""When something is next, what is due and what is late: for the robot's schedule and for the butler's reminders."""

from __future__ import annotations

import calendar
import math
from collections.abc import Iterable
from datetime import date, datetime, time, tzinfo
from typing import Protocol, TypeVar

from pydantic import BaseModel, Field

LATE_SEC = 300.0  # nobody expects the robot to act later than this
_FARTHEST_DAYS = 800


class Recurrence(BaseModel):
    """Every `seconds`, or else at a time on the wall clock, which holds when the clocks change."""

    seconds: float = Field(0, ge=0)
    at: time = time()
    start: date = date.min  # `days` and `months` count from this day
    days: int = Field(1, ge=1)
    months: int = Field(0, ge=0, le=12)
    day_of_month: int = 1
    weekdays: list[int] = []  # Monday is 0; none means any
    until: float | None = None

    def following(self, due: float, now: float, zone: tzinfo | None = None) -> float | None:
        """The first time after `now`, or None if it is over. Times that were missed are not made up for.

        An interval counts from `due`. Without a `zone`, the clock is this computer's.
        """
        if self.seconds:
            then: float | None = due + (math.floor(max(now - due, 0) / self.seconds) + 1) * self.seconds
        else:
            today = datetime.fromtimestamp(now, zone).toordinal()
            days = filter(self.falls_on, map(date.fromordinal, range(today, today + _FARTHEST_DAYS)))
            times = (datetime.combine(day, self.at, zone).timestamp() for day in days)
            then = next((it for it in times if it > now), None)
        return None if then is None or (self.until is not None and then > self.until) else then

    def falls_on(self, day: date) -> bool:
        if day < self.start or (self.weekdays and day.weekday() not in self.weekdays):
            return False
        if self.months:  # the 31st is the last day of a shorter month
            last = calendar.monthrange(day.year, day.month)[1]
            return (day.month - self.start.month) % self.months == 0 and day.day == min(self.day_of_month, last)
        return (day - self.start).days % self.days < (7 if self.weekdays else 1)


class _Timed(Protocol):
    due: float


Timed = TypeVar("Timed", bound=_Timed)


def due_by(items: Iterable[Timed], now: float) -> list[Timed]:
    """The earliest first."""
    return sorted((item for item in items if item.due <= now), key=lambda item: item.due)


def late_from(due: float) -> float:
    """The moment from which something that was `due` counts as late. Both are in seconds since 1970."""
    return due + LATE_SEC
