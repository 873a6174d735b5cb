"""SayCan's choice: the step with the best product of its usefulness (Say) and its feasibility (Can)."""

from __future__ import annotations

import math
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from planbridge_planner.robot import ConnectedRobot
from planbridge_planner.saycan.candidates import CandidateStep
from planbridge_protocol.affordances import Affordance
from planbridge_protocol.scores import Row, ScoreTable

SHOWN = 5
ASKED_AT_ONCE = 3

Can = Callable[[Sequence[CandidateStep]], Awaitable[list[Affordance]]]


@dataclass(frozen=True)
class SayScore:
    """How useful the scorer finds a step. One that is not `allowed` is shown, and never chosen."""

    candidate: CandidateStep
    log_probability: float
    perplexity: float = 1.0
    allowed: bool = True


@dataclass(frozen=True)
class Choice:
    """`refused` are the allowed candidates that proved infeasible, the likeliest first."""

    best: SayScore | None
    refused: list[tuple[CandidateStep, Affordance]]
    table: ScoreTable


async def affordances(robot: ConnectedRobot, candidates: Sequence[CandidateStep]) -> list[Affordance]:
    """The robot is asked about what the scene does not rule out. What it does not rate counts as feasible."""
    rated = await robot.rate([it.step.action for it in candidates if it.step and not it.obstacle])
    by_scene = [Affordance(score=0 if it.obstacle else 1, reason=it.obstacle) for it in candidates]
    return [rated.get(it.step.action, own) if it.step else own for it, own in zip(candidates, by_scene, strict=True)]


async def choose(said: Sequence[SayScore], can: Can, number: int, names: dict[str, str]) -> Choice:
    """Can is at most 1, so the robot is asked in the order of Say, and only while a candidate could still win."""
    ranked = sorted(said, key=lambda it: -it.log_probability)
    weights = [math.exp(it.log_probability - ranked[0].log_probability) for it in ranked]
    says = [weight / sum(weights) for weight in weights]
    cans: dict[int, Affordance] = {}
    best: int | None = None

    def score(index: int | None) -> float:
        return -1.0 if index is None else says[index] * cans[index].score

    asked = list(range(min(ASKED_AT_ONCE, len(ranked))))
    while asked:
        cans.update(zip(asked, await can([ranked[index].candidate for index in asked]), strict=True))
        best = max((i for i in cans if ranked[i].allowed and cans[i].is_feasible), key=score, default=None)
        hopeful = (i for i, it in enumerate(ranked) if i not in cans and it.allowed and says[i] > score(best))
        asked = list(hopeful)[:ASKED_AT_ONCE]
    shown = sorted(sorted(cans, key=lambda index: index != best)[:SHOWN], key=lambda index: -score(index))
    rows = [
        Row(
            ranked[i].candidate.label,
            round(says[i], 4),
            cans[i].score,
            round(score(i), 4),
            in_words(cans[i].reason, names),
        )
        for i in shown
    ]
    title = f"Scores for step {number}, of {len(ranked)} candidates"
    return Choice(
        None if best is None else ranked[best],
        [(ranked[i].candidate, it) for i, it in cans.items() if ranked[i].allowed and not it.is_feasible],
        ScoreTable(title=title, rows=rows, chosen=None if best is None else shown.index(best)),
    )


def in_words(reason: str, names: dict[str, str]) -> str:
    """A robot's reason, cut short, with the scene's ids replaced by their plain `names`."""
    return re.sub(r"[\w.]*\w", lambda word: names.get(word[0], word[0]), reason[:300])
