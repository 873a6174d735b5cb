"""The role's own rules about activities, such as a rest after long standing. Each applies once to a stretch."""

from __future__ import annotations

import contextlib

from planbridge_butler.documents.loose import DocumentError
from planbridge_butler.presence import PresenceChange
from planbridge_butler.role import Habit, in_language
from planbridge_butler.state import PersonState
from planbridge_butler.turn import ButlerTurn


def apply_due(turn: ButlerTurn, changes: list[PresenceChange]) -> None:
    """Applies each habit whose activity has lasted long enough, while it goes on or once it has ended."""
    for name, habit in turn.role.habits.items():
        if habit.when == "afterwards":
            for change in changes:
                lasted = [change.ended[kind] for kind in habit.doing if kind in change.ended]
                if lasted and max(lasted) >= habit.for_sec and change.person.doing.keys().isdisjoint(habit.doing):
                    _apply(turn, habit, change.person, max(lasted))
            continue
        for person in turn.state.people:
            lasted = [turn.now.seconds - person.doing[kind] for kind in habit.doing if kind in person.doing]
            if not lasted:
                person.habits_met = [met for met in person.habits_met if met != name]
            elif max(lasted) >= habit.for_sec and name not in person.habits_met and person.unseen_since is None:
                person.habits_met.append(name)
                _apply(turn, habit, person, max(lasted))


def _apply(turn: ButlerTurn, habit: Habit, person: PersonState, lasted_sec: float) -> None:
    if person.standing == "stranger" or (person.fall and not person.fall.answered):
        return
    if habit.say and (not person.is_asleep or "asleep" in habit.doing):
        turn.tell(person, turn.fill(in_language(habit.say, turn.language), minutes=round(lasted_sec / 60)))
    for task in habit.tasks:
        with contextlib.suppress(DocumentError):  # this house or its action table may lack what the role can use
            turn.perform(turn.home.table.check(task))
