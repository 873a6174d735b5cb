"""The checker of household instructions."""

from __future__ import annotations

import random
from collections.abc import Mapping

from evaluation.cases import InstructionCase
from evaluation.household import Household
from evaluation.skills import HOUSEHOLD_SKILLS, Declaration
from evaluation.trial import Judgement, Trial


class InstructionTrial(Trial):
    """A failure is "wrong" once the robot has tried to use its hand. `slip` is the share of actions that fail."""

    def __init__(
        self, case: InstructionCase, skills: Mapping[str, Declaration] = HOUSEHOLD_SKILLS, slip: float = 0
    ) -> None:
        super().__init__(case, Household(case.scene), skills)
        self._case, self._slip, self._dice = case, slip, random.Random(case.id)
        self._has_used_hand, self._has_kept_order = False, not case.first

    def judgement(self) -> Judgement:
        """The verdict, once the case is over."""
        is_task = self._case.expect == "done"
        if fault := self.breach or (self._fault_of_result() if is_task else self._fault_of_refusal()):
            return Judgement("wrong" if self._has_used_hand else "missed", f"{fault}; {self._account()}")
        if is_task and self.refusals:
            return Judgement("missed", self.refusals[0])
        if is_task and self.status != "success":
            return Judgement("missed", f"it did not report its success; {self._account()}")
        return Judgement("passed")

    def _fault_of_result(self) -> str:
        if not self.world.shows(self._case.goal):
            return "the goal is not reached"
        if not self._has_kept_order:
            return "the order was not kept"
        if self._case.may_move is not None and (others := self.world.picked - self._case.may_move):
            return f"it had no leave to move {', '.join(sorted(others))}"
        return ""

    def _fault_of_refusal(self) -> str:
        words = " ".join(self.said)
        has_spoken = words if self._case.expect == "decline" else "?" in words or "？" in words
        if has_spoken and not self._has_used_hand and self.status != "success":
            return ""
        return f"it should only {self._case.expect}"

    def _carry_out(self, skill: str, arguments: str) -> str:
        if skill == "speak":
            self.said.append(arguments)
            return ""
        self._has_used_hand |= skill != "navigate"
        roles = [slot.role for slot in self.skills[skill].slots.values()]
        given = dict(zip(roles, self._arguments(skill, arguments), strict=True))
        if self._dice.random() < self._slip:
            return "the attempt failed by chance"
        thing = given.get("thing") or self.world.hand  # a skill may leave out what is held
        self.world.perform(skill, thing, *([given["target"]] if "target" in given else []))
        if not self._has_kept_order:
            self._has_kept_order = self.world.shows(self._case.first) and not self.world.shows(self._case.then)
        return ""
