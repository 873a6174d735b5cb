"""Decisions that wait for a robot. An errand stays in the folder until the robot has reported on it."""

from __future__ import annotations

import contextlib
import time

from planbridge_butler.documents.folder import Household
from planbridge_butler.documents.loose import DocumentError, plain
from planbridge_butler.state import Errand, PersonState
from planbridge_butler.turn import ButlerTurn, Decision, is_speech
from planbridge_planner.task.recurrence import late_from

MAX_ERRANDS = 500
_DONE_BY_THE_BUTLER = ("reminder", "gotoperson", "raisealert")
_MOVING_DEVICES = ("window", "curtain")


def queue(home: Household, decision: Decision) -> None:
    """After a fall the robot calls out at once, and then goes there, before anything that was waiting."""
    state, late_at = home.state, late_from(time.time())
    stale_at = None if decision.reminds else late_at
    tasks = [task for task in decision.tasks if plain(task.task) not in _DONE_BY_THE_BUTLER]
    is_private = not (_has_visitors(home) or decision.urgent or decision.alerts)
    new = [Errand(task=task, stale_at=stale_at, is_private=is_private and is_speech(task.task)) for task in tasks]
    if decision.fallen:
        going = [Errand(go_to=person.place, stale_at=late_at) for person in decision.fallen]
        state.errands = [*new[: decision.urgent], *going, *new[decision.urgent :], *state.errands][:MAX_ERRANDS]
    else:
        state.errands = [*state.errands, *new][-MAX_ERRANDS:]
    state.unpublished = [*state.unpublished, *decision.alerts][-MAX_ERRANDS:]


def waiting(home: Household) -> list[Errand]:
    """Those that may be done now. A visitor who has come meanwhile must not hear what was meant for the family."""
    for errand in [it for it in home.state.errands if it.stale_at is not None and it.stale_at <= time.time()]:
        strike_off(home, errand, is_done=False)
    return [errand for errand in home.state.errands if not (errand.is_private and _has_visitors(home))]


def strike_off(home: Household, errand: Errand, *, is_done: bool) -> None:
    """The room already shows a device as switched. If it was not, the next wish must not be "so already"."""
    if errand in home.state.errands:
        home.state.errands.remove(errand)
    if errand.task and not is_done and home.state.now:
        with contextlib.suppress(DocumentError):  # the device has been removed since
            for device in ButlerTurn(home, home.state.now).devices_of(errand.task) or ():
                device.doubt()


def drop_all_that_move(home: Household) -> None:
    """Strikes off, as not done, the waiting errands that would move the robot, a window or a curtain."""
    for errand in list(home.state.errands):
        if not errand.task or home.table.kind_controlled_by(errand.task.task) in _MOVING_DEVICES:
            strike_off(home, errand, is_done=False)


def ask_the_fallen_again(home: Household) -> None:
    """Puts first an errand to ask each fallen person who has neither answered nor caused an alert."""
    assert home.state.now
    turn = ButlerTurn(home, home.state.now)
    for person in turn.at_home:
        if person.fall and not (person.fall.answered or person.fall.alerted):
            turn.say(person, "ask_fallen")
    home.state.errands[:0] = [Errand(task=task, stale_at=late_from(time.time())) for task in turn.decision.tasks]


def _has_visitors(home: Household) -> bool:
    return not (home.state.now and ButlerTurn(home, home.state.now).is_in_private(PersonState(standing="family")))
