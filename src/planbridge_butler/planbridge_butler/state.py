"""`butler_state.json`: what the butler keeps beside the four documents."""

from __future__ import annotations

from datetime import date
from typing import Literal

from pydantic import BaseModel

from planbridge_butler.documents.action_table import TaskEntry
from planbridge_butler.documents.event import Standing
from planbridge_butler.documents.moment import Moment
from planbridge_planner.task.recurrence import Recurrence

Awaited = Literal["name", "purpose", "health", "time", "erasing", "cancelling", "go_on", "amending"]
Danger = Literal["fire", "gas", "intruder", "medical"]


class Fall(BaseModel):
    """Or another reason to fear for somebody."""

    at: float
    is_worry: bool = False  # they did not fall, but said something worrying
    alerted: bool = False
    answered: bool = False


class PersonState(BaseModel):
    """Somebody who is at home, or has been. `doing` maps each kind of activity to the time at which it began."""

    name: str = ""
    standing: Standing = "stranger"
    age: int | None = None
    gender: str = ""
    seen_as: str = ""  # the name or id under which the events list them
    track: str = ""
    place: str = ""
    activity: str = ""
    activity_since: float | None = None
    lasted_sec: float = 0.0  # of the activity before
    doing: dict[str, float] = {}
    habits_met: list[str] = []
    unseen_since: float | None = None
    left_at: float | None = None
    said_goodbye: bool = False
    is_erased: bool = False  # no new record is made during this stay
    awaited: Awaited | None = None
    awaited_about: str = ""
    awaited_at: float = 0.0
    is_unproven: bool = False  # they only said that they are this guest
    purpose: str = ""
    temperature_asked: int | None = None
    fall: Fall | None = None

    @property
    def is_home(self) -> bool:
        return self.left_at is None

    @property
    def is_asleep(self) -> bool:
        return "asleep" in self.doing and not self.fall


class Reminder(BaseModel):
    """Words to say and tasks to give at `due`, which is in seconds on the events' clock."""

    owner: str
    due: float
    say: str = ""
    actions: list[TaskEntry] = []
    announced: bool = False  # its actions have run, and its words wait until they can be said
    repeat: Recurrence | None = None  # with one, `due` moves on as soon as it has come
    skipped: list[date] = []  # days on which it is left out


class Concern(BaseModel):
    """A note in somebody's Recent_Status."""

    noted_at: float
    is_next_time: bool = False
    asked: bool = False


class Alert(BaseModel):
    """A call for help on somebody's behalf, as the webhook is sent it."""

    name: str
    reason: Literal["no_answer", "asked_for_help"]
    timestamp: str
    place: str = ""
    text: str
    danger: Danger | None = None


class Errand(BaseModel):
    """What a robot has still to do: a task, or to go to a person."""

    task: TaskEntry | None = None
    go_to: str | None = None
    stale_at: float | None = None  # by the computer's clock; a reminder never goes stale
    is_private: bool = False  # words that were decided on with no visitor there


class State(BaseModel):
    """Version 1 lacks only fields that have defaults, so it is read as it is."""

    version: Literal[1, 2] = 2
    now: Moment | None = None
    now_was_at: float = 0.0  # by the computer's clock
    people: list[PersonState] = []
    last_heard: list[str] = []  # digests
    reminders: list[Reminder] = []
    concerns: dict[str, dict[str, Concern]] = {}  # by name, then note
    films: dict[str, list[str]] = {}  # those suggested lately, by name
    unposted: list[Alert] = []  # not yet taken by the webhook
    unpublished: list[Alert] = []  # not yet taken by the robot
    errands: list[Errand] = []
    unprinted: list[TaskEntry] = []  # the command's last answer, until it is known to have gone out
