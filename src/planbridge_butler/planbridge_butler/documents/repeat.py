"""How a reminder repeats."""

from __future__ import annotations

import calendar
import math
from datetime import date, datetime, time

from pydantic import BaseModel, Field

from planbridge_butler.documents.moment import Moment

_FARTHEST_DAYS = 800


class Repeat(BaseModel):
    """Every `seconds`, or else at a time on the wall clock, which holds when the clocks change."""

    seconds: float = Field(0, ge=0)
    at: time = time()
    start: date = date.min  # `days` and `months` count from this day
    days: int = Field(1, ge=1)
    months: int = Field(0, ge=0, le=12)
    day_of_month: int = 1
    weekdays: list[int] = []  # Monday is 0; none means any
    until: float | None = None

    def following(self, due: float, now: Moment) -> float | None:
        """The first time after `now`, or None if it is over. Times that were missed are not made up for."""
        if self.seconds:
            then: float | None = due + (math.floor(max(now.seconds - due, 0) / self.seconds) + 1) * self.seconds
        else:
            today = now.clock.toordinal()
            days = filter(self.falls_on, map(date.fromordinal, range(today, today + _FARTHEST_DAYS)))
            times = (datetime.combine(day, self.at, now.clock.tzinfo).timestamp() for day in days)
            then = next((it for it in times if it > now.seconds), None)
        return None if then is None or (self.until is not None and then > self.until) else then

    def falls_on(self, day: date) -> bool:
        if day < self.start or (self.weekdays and day.weekday() not in self.weekdays):
            return False
        if self.months:  # the 31st is the last day of a shorter month
            last = calendar.monthrange(day.year, day.month)[1]
            return (day.month - self.start.month) % self.months == 0 and day.day == min(self.day_of_month, last)
        return (day - self.start).days % self.days < (7 if self.weekdays else 1)
