"""The entry point of grounding."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from planbridge_planner.task.descriptions import NotUnderstoodError
from planbridge_planner.task.grounding.choosing import things_meant
from planbridge_planner.task.grounding.conversation import DiscourseState
from planbridge_planner.task.grounding.meaning import CannotError, Situation
from planbridge_planner.task.grounding.turn import Answers, GroundingTurn

Result = TypeVar("Result")


@dataclass(frozen=True)
class GroundingRules:
    """What the standing prohibitions come to in a scene. Each of `barred` is a role or "place", and its things."""

    forbidden: frozenset[str] = frozenset()
    barred: frozenset[tuple[str, ...]] = frozenset()


def resolve(
    work: Callable[[GroundingTurn], Result],
    situation: Situation,
    conversation: DiscourseState,
    answers: Answers | None = None,
) -> tuple[Result, DiscourseState]:
    """Raises CannotError or DoubtError, or else LookFirstError or AskNameError if the robot can find out more."""
    turn = GroundingTurn(situation, conversation, answers)
    try:
        turn.forbidden = set(rules_of(turn).forbidden)
        return work(turn), turn.conversation()
    except NotUnderstoodError as error:
        raise CannotError(turn.say(error.phrase, words=error.words), not_understood=True) from None
    except RecursionError:
        raise turn.refuse("too_tangled") from None


def rules_of(turn: GroundingTurn) -> GroundingRules:
    """What carries a forbidden thing is forbidden with it."""
    forbidden, barred = set[str](), set[tuple[str, ...]]()
    for rule in turn.wishes.prohibitions:
        things = things_meant(turn, [rule.thing])
        if rule.role:
            barred.update((rule.role, thing) for thing in things)
            continue
        things |= {base for thing in things for _, base in turn.world.carriers(thing) if not turn.world.is_fixed(base)}
        if rule.place:
            barred.update(("place", thing, place) for place in things_meant(turn, [rule.place]) for thing in things)
        else:
            forbidden |= things
    return GroundingRules(frozenset(forbidden), frozenset(barred))
