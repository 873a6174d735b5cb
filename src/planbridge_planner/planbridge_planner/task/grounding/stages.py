"""From the steps that the clauses asked for to stages with goals and labels."""

from __future__ import annotations

from planbridge_planner.task.grounding.choosing import things_meant
from planbridge_planner.task.grounding.coverage import caveat
from planbridge_planner.task.grounding.meaning import Goals, Stage
from planbridge_planner.task.grounding.qualities import TREATMENTS
from planbridge_planner.task.grounding.turn import GroundingTurn, Literal, RequestedStep
from planbridge_planner.words.phrases import fragment, listed
from planbridge_scene.formula import And, AtLeast, Atom, Goal, Not, Or

_MAX_STAND_INS = 7
_STEPS = {
    **TREATMENTS,
    "ontop": "place_on",
    "inside": "place_inside",
    "nextto": "place_next_to",
    "under": "place_under",
    "has": "give",
    "grasped": "pick",
    "not_grasped": "put_down",
    "visited": "navigate",
    "open": "open",
    "not_open": "close",
    "toggled_on": "toggle_on",
    "not_toggled_on": "toggle_off",
}


def goals_of(turn: GroundingTurn) -> Goals:
    """The stages for all that the turn has asked for. Raises CannotError if one acts on a forbidden thing."""
    steps = [part for step in _needed(turn) for part in _in_preferred_order(turn, step)]
    used = {name for step in steps for fact, _ in step.literals for name in _acted_on(fact)}
    if forbidden := sorted(used & turn.forbidden):
        raise turn.refuse("forbidden", thing=turn.names.many(forbidden))
    stages = [Stage(_goal(turn, step, steps), step.label or label(turn, step.literals)) for step in steps]
    stages = stages or [Stage(And(()), fragment("no_step", turn.language))]
    untouched, remark = frozenset(turn.spared - used), " ".join(turn.remarks)
    return Goals(tuple(stages), untouched, turn.exhaustive, remark, caveat(turn), tuple(turn.promises))


def label(turn: GroundingTurn, literals: list[Literal]) -> str:
    """A stage's title for people, in which things that get the same treatment are named together."""
    groups: dict[tuple[str, str], list[str]] = {}
    for fact, true in literals:
        target = fact[1] if fact[0] == "has" else "".join(fact[2:])
        groups.setdefault((fact[0] if true else f"not_{fact[0]}", target), []).append(
            _acted_on(fact)[0] if fact[0] != "visited" else fact[1]
        )
    texts = []
    for (state, target), things in groups.items():
        key = f"step_{_STEPS.get(state, 'other')}"
        values = {"thing": turn.names.many(things), "target": turn.names.one(target) if target else ""}
        texts.append(fragment(key, turn.language, state=state.replace("_", " "), **values))
    return listed(texts, turn.language)


def _acted_on(fact: tuple[str, ...]) -> tuple[str, ...]:
    return () if fact[0] == "visited" else fact[2:] if fact[0] == "has" else fact[1:2]


def _needed(turn: GroundingTurn) -> list[RequestedStep]:
    """Without steps that a later one makes pointless: there is no need to be told to pick up what is to be put."""
    steps: list[RequestedStep] = []
    later: set[str] = set()
    for step in reversed(turn.steps):
        literals = step.literals
        if step.passing:
            literals = [(f, true) for f, true in literals if not (f[0] in ("grasped", "visited") and f[1] in later)]
        held = [fact[1] for fact, true in literals if fact[0] == "grasped" and true]
        if len(held) > 1:
            raise turn.refuse("one_hand")
        later.update(
            name
            for fact, true in step.literals
            if len(fact) == 3 or (fact[0] == "grasped" and true)
            for name in _acted_on(fact)
        )
        if literals or step.effects:
            steps.append(RequestedStep(literals, step.passing, step.effects, step.label))
    return steps[::-1]


def _in_preferred_order(turn: GroundingTurn, step: RequestedStep) -> list[RequestedStep]:
    wishes = turn.wishes
    if step.effects or not (wishes.early or wishes.late):
        return [step]
    order = [things_meant(turn, [noun]) for noun in (*wishes.early, *wishes.late)]
    groups: dict[float, list[Literal]] = {}
    for fact, true in step.literals:
        ranks = (rank for rank, things in enumerate(order) if things.intersection(_acted_on(fact)))
        groups.setdefault(next(ranks, len(wishes.early) - 0.5), []).append((fact, true))
    return [RequestedStep(groups[rank]) for rank in sorted(groups)]


def _goal(turn: GroundingTurn, step: RequestedStep, steps: list[RequestedStep]) -> Goal:
    """Where any apple will do, the goal says so, and the planner may take another if one fails."""
    literals, parts = step.literals, list(step.effects)
    elsewhere = _named_in([other for other in steps if other is not step])
    for chosen, equals in turn.equals:
        busy = (elsewhere | _named_in([step])) - set(chosen)
        equals = [name for name in equals if name not in busy][: len(chosen) + _MAX_STAND_INS]
        own = [literal for literal in literals if set(chosen).intersection(literal[0][1:])]
        if elsewhere.isdisjoint(chosen) and (choice := _any_of(equals, chosen, own)):
            parts.append(choice)
            literals = [literal for literal in literals if literal not in set(own)]
            turn.stand_ins = equals
    parts[:0] = [_all([literal]) for literal in literals]
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def _named_in(steps: list[RequestedStep]) -> set[str]:
    return {name for step in steps for fact, _ in step.literals for name in fact[1:]}


def _any_of(equals: list[str], chosen: list[str], own: list[Literal]) -> Goal | None:
    """None, unless there are some to spare and the same is asked of each that was chosen."""
    pattern = [literal for literal in own if _acted_on(literal[0]) == (chosen[0],)]
    alike = set(own) == {_for(literal, chosen[0], name) for literal in pattern for name in chosen}
    if not (own and alike and len(equals) > len(chosen)):
        return None
    options = tuple(_all([_for(literal, chosen[0], name) for literal in pattern]) for name in equals)
    return Or(options) if len(chosen) == 1 else AtLeast(len(chosen), options)


def _for(literal: Literal, old: str, new: str) -> Literal:
    return tuple(new if word == old else word for word in literal[0]), literal[1]


def _all(literals: list[Literal]) -> Goal:
    goals = tuple(Atom(fact) if true else Not(Atom(fact)) for fact, true in literals)
    return goals[0] if len(goals) == 1 else And(goals)
