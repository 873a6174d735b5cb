"""Decisions as a robot carries them out. An errand stays stored until the robot has reported on it."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from typing import TypeVar

from planbridge_butler.documents.action_table import Task
from planbridge_butler.documents.folder import Folder, Home
from planbridge_butler.documents.loose import DocumentError, get, key_of, plain
from planbridge_butler.state import Errand, Person
from planbridge_butler.turn import Decision, Turn, is_speech
from planbridge_planner.robot import NoSceneError, Robot
from planbridge_planner.skills.cues import roles_of
from planbridge_protocol.action_strings import write_action
from planbridge_protocol.messages import Function, Json
from planbridge_scene.scene import SceneError

STALE_SEC = 300
MAX_ERRANDS = 500
_DONE_BY_THE_BUTLER = ("reminder", "gotoperson", "raisealert")

Result = TypeVar("Result")
log = logging.getLogger(__name__)


async def within(folder: Folder, work: Callable[[Home], Result]) -> Result:
    """One change of the folder, off the event loop."""

    def change() -> Result:
        with folder.open() as home:
            return work(home)

    return await asyncio.to_thread(change)


def queue(home: Home, decision: Decision) -> None:
    """After a fall the robot calls out at once, and then goes there, before anything that was waiting."""
    state, stale_at = home.state, None if decision.reminds else time.time() + STALE_SEC
    tasks = [task for task in decision.tasks if plain(task.task) not in _DONE_BY_THE_BUTLER]
    is_private = not (_has_visitors(home) or decision.urgent or decision.alerts)
    new = [Errand(task=task, stale_at=stale_at, is_private=is_private and is_speech(task.task)) for task in tasks]
    if decision.fallen:
        going = [Errand(go_to=person.place, stale_at=time.time() + STALE_SEC) for person in decision.fallen]
        state.errands = [*new[: decision.urgent], *going, *new[decision.urgent :], *state.errands][:MAX_ERRANDS]
    else:
        state.errands = [*state.errands, *new][-MAX_ERRANDS:]
    state.unpublished = [*state.unpublished, *decision.alerts][-MAX_ERRANDS:]


def waiting(home: Home) -> list[Errand]:
    """Those that may be done now. A visitor who has come meanwhile must not hear what was meant for the family."""
    for errand in [it for it in home.state.errands if it.stale_at is not None and it.stale_at <= time.time()]:
        _strike_off(home, errand, is_done=False)
    return [errand for errand in home.state.errands if not (errand.is_private and _has_visitors(home))]


class Errands:
    def __init__(self, robot: Robot, folder: Folder) -> None:
        self._robot, self._folder = robot, folder

    async def run(self, *, may_move: bool) -> bool:
        """Whether all went well. One that fails does not keep the others back."""
        went_well = True
        while errand := await within(self._folder, lambda home: _next(home, may_move)):
            if errand.task:
                is_done = await self._do(errand.task)
                went_well &= is_done
                await self._forget(errand, is_done=is_done)
            else:
                # First, so that a robot that is stopped does not set off again.
                await self._forget(errand, is_done=False)
                went_well &= await self._go_to(errand.go_to or "")
        return went_well

    async def _forget(self, errand: Errand, *, is_done: bool) -> None:
        await asyncio.shield(within(self._folder, lambda home: _strike_off(home, errand, is_done=is_done)))

    async def _do(self, task: Task) -> bool:
        skills = {function.name: function for function in self._robot.init.functions}
        if name := key_of(skills, task.task):
            args = {arg: get(task.args, arg) for arg in skills[name].properties if key_of(task.args, arg)}
            return await self._call(skills[name], args)
        if not is_speech(task.task):
            log.warning("robot %r has no skill %r", self._robot.id, task.task[:60])
            return False
        words = " ".join(map(str, task.args.values()))
        if voice := self._skill_for("speak"):
            return await self._call(voice, {next(iter(voice.properties)): words})
        self._robot.say(words)
        return True

    async def _go_to(self, place: str) -> bool:
        """Asks again on getting there, or on finding that it cannot."""
        drive, place = self._skill_for("navigate"), place or await self._only_person()
        arrived = bool(drive and place and await self._call(drive, {next(iter(drive.properties)): place}))
        await within(self._folder, _ask_again)
        return arrived

    async def _only_person(self) -> str:
        try:
            things = (await self._robot.look()).scene.things
        except (NoSceneError, SceneError):
            return ""
        people = [name for name, category in things.items() if category.startswith("person.")]
        return people[0] if len(people) == 1 else ""

    def _skill_for(self, role: str) -> Function | None:
        skills = [skill for skill in self._robot.init.functions if skill.properties]
        return next((skill for skill in skills if role in roles_of(skill.name, skill.description[:1000], 1)), None)

    async def _call(self, skill: Function, args: Json) -> bool:
        return (await self._robot.run([write_action(skill, args)])).status == "success"


def _next(home: Home, may_move: bool) -> Errand | None:
    return next((errand for errand in waiting(home) if errand.task or may_move), None)


def _strike_off(home: Home, errand: Errand, *, is_done: bool) -> None:
    """The room already shows a device as switched. If it was not, the next wish must not be "so already"."""
    if errand in home.state.errands:
        home.state.errands.remove(errand)
    if errand.task and not is_done and home.state.now:
        with contextlib.suppress(DocumentError):  # the device has been removed since
            for device in Turn(home, home.state.now).devices_of(errand.task) or ():
                device.doubt()


def _has_visitors(home: Home) -> bool:
    return not (home.state.now and Turn(home, home.state.now).is_in_private(Person(standing="family")))


def _ask_again(home: Home) -> None:
    assert home.state.now
    turn = Turn(home, home.state.now)
    for person in turn.at_home:
        if person.fall and not (person.fall.answered or person.fall.alerted):
            turn.say(person, "ask_fallen")
    home.state.errands[:0] = [Errand(task=task, stale_at=time.time() + STALE_SEC) for task in turn.decision.tasks]
