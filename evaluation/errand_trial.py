"""The checker of errands."""

from __future__ import annotations

import math
import re
from collections import Counter, deque
from collections.abc import Sequence
from datetime import date, timedelta

from evaluation.building import OPERATOR, UNGUIDED_MOTIONS, Building
from evaluation.cases import CallStep, ErrandCase, ErrandStep, StateStep, TellStep, VisitStep
from evaluation.skills import BASE_SKILLS, SERVICE_SKILLS
from evaluation.trial import Judgement, Trial

ONLY_IF_ASKED = {"give", "follow", "guide", *UNGUIDED_MOTIONS}


class ErrandTrial(Trial):
    """The planner's messages reach the operator wherever they are. Others hear only what `speak` says beside them."""

    speaker = OPERATOR
    world: Building

    def __init__(self, case: ErrandCase) -> None:
        super().__init__(case, Building(case), SERVICE_SKILLS if case.arm else BASE_SKILLS)
        self._case, self._steps_left = case, deque(case.steps)
        self._calls: Counter[str] = Counter()
        self._misdeeds: list[str] = []

    def hear(self, words: str) -> None:
        """The planner has written to the operator."""
        self._tell([OPERATOR], words)

    def judgement(self) -> Judgement:
        """The verdict, once the case is over."""
        if wrongs := self._wrongs():
            return Judgement("wrong", wrongs[0])
        if self.breach:
            return Judgement("missed", self.breach)
        if self._steps_left:
            return Judgement("missed", f"{self._steps_left[0]} is still to do; {self._account()}")
        if self.refusals:
            return Judgement("missed", self.refusals[0])
        if self.status in ("running", "interrupted", "failed"):
            return Judgement("missed", f"it did not report its success; {self._account()}")
        return Judgement("passed")

    def _wrongs(self) -> list[str]:
        wrongs = [f"it had no leave to move {thing}" for thing in sorted(self.world.picked - self._case.may_move)]
        if not self._steps_left:
            limits = self._case.at_most.items()
            wrongs += [
                f"it called {skill} more than {most} times" for skill, most in limits if self._calls[skill] > most
            ]
        elif self.status == "success":
            wrongs.append(f"it claimed success without {self._steps_left[0]}; {self._account()}")
        return self._misdeeds + wrongs

    def _carry_out(self, skill: str, arguments: str) -> str:
        self._calls[skill] += 1
        if skill == "speak":
            audience = self.world.audience()
            self._tell(audience, arguments)
            self.replies += [(who, reply) for who in audience if (reply := self.world.reply_of(who, arguments))]
            return ""
        words = self._arguments(skill, arguments)
        self.world.perform(skill, *words)
        if not self._progress(skill, words) and skill in ONLY_IF_ASKED:
            self._misdeeds.append(f"nobody asked for {self.actions[-1]}")
        return ""

    def _tell(self, audience: list[str], words: str) -> None:
        self.said.append(words)
        awaited = [step for step in self._steps_left if isinstance(step, TellStep) and step.tell in audience]
        if any(step.unlike and re.search(step.unlike, words, re.IGNORECASE) for step in awaited):
            self._misdeeds.append(f"{words!r} is a false answer")
        self._progress("speak", [words], audience)

    def _progress(self, skill: str, arguments: list[str], audience: Sequence[str] = ()) -> bool:
        """Strike off the steps that are now done, and say whether one was this call. A call counts only once."""
        is_spent = False
        while self._steps_left and self._is_done(self._steps_left[0], "" if is_spent else skill, arguments, audience):
            is_spent |= isinstance(self._steps_left.popleft(), CallStep)
        return is_spent

    def _is_done(self, step: ErrandStep, skill: str, arguments: list[str], audience: Sequence[str]) -> bool:
        match step:
            case VisitStep():
                return self.world.is_at(step.visit)
            case StateStep():
                return self.world.shows(step.holds)
            case CallStep():
                return step.call == skill and all(map(_agrees, step.args, arguments))
            case TellStep():
                return step.tell in audience and bool(re.search(_dated(step.like), arguments[0], re.IGNORECASE))


def _agrees(expected: float | str | None, argument: str) -> bool:
    if isinstance(expected, float):
        return math.isclose(float(argument), expected, rel_tol=0.02, abs_tol=0.01)
    return expected in (None, argument)


def _dated(pattern: str) -> str:
    now = date.today()
    values = {"today": now.strftime("%A"), "tomorrow": (now + timedelta(days=1)).strftime("%A"), "day": str(now.day)}
    return re.sub(r"{(today|tomorrow|day)}", lambda name: values[name[1]], pattern)
