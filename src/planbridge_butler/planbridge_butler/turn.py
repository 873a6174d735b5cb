"""One decision in the making: what the rules look at, and how they speak and act."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from planbridge_butler.documents.action_table import TaskEntry
from planbridge_butler.documents.folder import Household
from planbridge_butler.documents.history import PersonRecord
from planbridge_butler.documents.loose import DocumentError, Json, get, number_of, plain, text_of
from planbridge_butler.documents.moment import Moment
from planbridge_butler.documents.room import Device, switch_of
from planbridge_butler.role import Language
from planbridge_butler.state import Alert, Awaited, PersonState

SAY = {"family": "say_to_familymembers", "guest": "say_to_guest", "stranger": "say_to_stranger"}
ANSWER_SEC = 120
_NO_NAME = "\ue001"


@dataclass
class Decision:
    """`fallen` are those to go to at once. `unread` is what the rules made nothing of, in words for a model."""

    tasks: list[TaskEntry] = field(default_factory=list)
    fallen: list[PersonState] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)
    urgent: int = 0  # how many of the tasks, from the first on, are about a fall
    reminds: bool = False
    unread: list[UnreadRemark] = field(default_factory=list)


@dataclass(frozen=True)
class UnreadRemark:
    """Something said or done that no rule understood, left for the language model."""

    person: PersonState
    said: str = ""
    before: str = ""
    lasted_sec: float = 0.0


class ButlerTurn:
    """The household at one moment. Rules speak and act through it, and it gathers that in `decision`."""

    def __init__(self, home: Household, now: Moment, is_instruction: bool = False) -> None:
        self.is_instruction = is_instruction
        self.home, self.role, self.state, self.now = home, home.role, home.state, now
        self.language: Language = home.role.language
        self.decision = Decision()
        self._device_tasks: dict[Device, tuple[TaskEntry, Json]] = {}

    @property
    def at_home(self) -> list[PersonState]:
        return [person for person in self.state.people if person.is_home]

    @property
    def today(self) -> datetime:
        return (self.now.clock if self.now.is_dated else datetime.now()).replace(tzinfo=None)

    def record_of(self, person: PersonState) -> PersonRecord | None:
        return None if person.standing == "stranger" or person.is_unproven else self.home.history.find(person.name)

    def ask(self, person: PersonState, awaited: Awaited, about: str = "") -> None:
        """Notes that their next words may be an answer."""
        person.awaited, person.awaited_about, person.awaited_at = awaited, about, self.now.seconds

    def awaits(self, person: PersonState, awaited: Awaited) -> bool:
        """A "yes" that comes much later is about something else."""
        return person.awaited == awaited and 0 <= self.now.seconds - person.awaited_at <= ANSWER_SEC

    def is_in_private(self, person: PersonState) -> bool:
        """No guest or stranger could overhear, not even one who is just going out of the door."""
        near = [other for other in self.state.people if other.is_home or other.unseen_since is None]
        return all(other is person or other.standing == "family" for other in near)

    def phrase(self, key: str, **blanks: object) -> str:
        return self.role.phrase(key, self.language, **{"name": _NO_NAME} | blanks)

    def say(self, person: PersonState, key: str, **blanks: object) -> None:
        self.tell(person, self.phrase(key, **blanks))

    def tell(self, person: PersonState, words: str) -> None:
        if person.name:
            words = words.replace(_NO_NAME, person.name)
        else:
            words = re.sub(rf"^{_NO_NAME}[,，] ?|[,，]? ?{_NO_NAME}", "", words)
            words = words[:1].upper() + words[1:]
        names = [SAY[person.standing], *(name for name in self.home.table.document if is_speech(name))]
        if name := next(filter(self.home.table.has, names), None):
            self.give(name, {"words": words})

    def fill(self, wording: str, **blanks: object) -> str:
        return wording.format(name=_NO_NAME, **blanks)

    def give(self, name: str, values: Json) -> None:
        if (task := self.home.table.task(name, values)) and task not in self.decision.tasks:
            self.decision.tasks.append(task)

    def switch(
        self, devices: Iterable[Device], on: bool, degrees: float | None = None, mode: str | None = None
    ) -> bool:
        """Whether anything changed. A later word on a device replaces an earlier one of the same turn."""
        changed = [device for device in devices if self._switch(device, on, degrees, mode)]
        if on and any(device.kind == "air_conditioner" for device in changed):
            self.switch(self.home.room.devices("window", "curtain"), False)
        return bool(changed)

    def task_for(
        self, device: Device, on: bool, degrees: float | None = None, mode: str | None = None
    ) -> TaskEntry | None:
        values: Json = {"state": "on" if on else "off"}
        if device.kind == "air_conditioner":
            least, most = self.home.table.temperatures
            wanted = degrees if degrees is not None else device.temperature
            degrees = int(min(max(wanted if wanted is not None else (least + most) / 2, least), most) + 0.5)
            values |= {"mode": mode or self._mode(device, degrees, on), "temperature": degrees}
        control = self.home.table.control_of(device.kind)
        return self.home.table.task(control, {"name": device.name} | values) if control else None

    def devices_of(self, task: TaskEntry) -> list[Device] | None:
        """None if the task is not for a device. Raises DocumentError if the house has no such device."""
        if (kind := self.home.table.kind_controlled_by(task.task)) is None:
            return None
        name = plain(text_of(get(task.args, "name")))
        if not (devices := [device for device in self.home.room.devices(kind) if name in ("", plain(device.name))]):
            raise DocumentError(f"{task.task}: the house has no such device")
        return devices

    def perform(self, task: TaskEntry) -> None:
        """A task that has been checked against the action table."""
        if (devices := self.devices_of(task)) is None:
            self.give(task.task, task.args)
        else:
            on, degrees = bool(switch_of(get(task.args, "state"))), number_of(get(task.args, "temperature"))
            self.switch(devices, on, degrees, get(task.args, "mode"))

    def _switch(self, device: Device, on: bool, degrees: float | None, mode: str | None) -> bool:
        if (task := self.task_for(device, on, degrees, mode)) is None:
            return False
        before = dict(device.fields)
        device.set(on, get(task.args, "temperature"), get(task.args, "mode"))
        if _setting(device, before) == _setting(device, device.fields):
            device.fields.update(before)
            return False
        if earlier := self._device_tasks.pop(device, None):
            self.decision.tasks[:] = [other for other in self.decision.tasks if other is not earlier[0]]
            before = earlier[1]
        if _setting(device, before) != _setting(device, device.fields) and task not in self.decision.tasks:
            self._device_tasks[device] = task, before
            self.decision.tasks.append(task)
        return True

    def _mode(self, device: Device, degrees: float, on: bool) -> str:
        room = self.home.room.temperature
        if on and room is not None and room != degrees:
            return "cold" if room > degrees else "hot"
        return device.mode or "cold"


def _setting(device: Device, fields: Json) -> tuple[object, ...]:
    then = Device(device.kind, device.name, fields)
    return (True, then.temperature, then.mode) if then.is_on else (then.is_on,)


def is_speech(name: str) -> bool:
    """Whether a task's name means saying something."""
    return plain(name).startswith(("say", "speak"))
