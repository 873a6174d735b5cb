"""SayCan. Words are understood as by the default strategy, and each step is then chosen by its scores."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from functools import partial

from planbridge_models.hub import ModelError
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.robot import Robot
from planbridge_planner.saycan.by_model import Model, Script, model_from_environment
from planbridge_planner.saycan.choosing import affordances
from planbridge_planner.saycan.improvising import improvise
from planbridge_planner.saycan.reach import out_of_reach
from planbridge_planner.saycan.stepping import Reach, Stepping
from planbridge_planner.store.record import Instruction
from planbridge_planner.strategies.symbolic import Symbolic
from planbridge_planner.strategy import Outcome
from planbridge_planner.supervision.course import Course
from planbridge_planner.supervision.following import Following
from planbridge_planner.supervision.growth import Growth
from planbridge_planner.task.grounding.meaning import Meaning, Refusal, Situation, Task
from planbridge_scene.goals import Goal

MAX_READINGS = 5  # each may choose other things, of which some are out of reach again


class SayCan(Symbolic):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._model: Model | None = None
        self._text = ""
        self._reach = Reach()
        self._is_unread = False

    async def _see_to(self, instruction: Instruction, course: Course, newly_declared: bool) -> Outcome:
        self._text, self._reach, self._is_unread = instruction.text, Reach(), False
        try:
            self._model = await asyncio.to_thread(model_from_environment)
            outcome = await super()._see_to(instruction, course, newly_declared)
            if self._is_unread and self._model and not instruction.is_task:
                return await self._improvise(course, Script(self._model, course.scene, self._text), outcome)
            return outcome
        except ModelError as error:
            return Outcome(course.wording.say("no_scores", error=str(error)), "failed")

    async def _understand(self, instruction: Instruction, course: Course) -> Meaning:
        meaning = await super()._understand(instruction, course)
        for _ in range(MAX_READINGS):
            if not isinstance(meaning, Task) or not (far := await out_of_reach(meaning, course) - self._reach.beyond):
                break
            self._reach.beyond |= far
            before, meaning = meaning, await super()._understand(instruction, course)
            if meaning == before:
                break
        self._reach.may_leave_out = isinstance(meaning, Task) and meaning.exhaustive
        self._is_unread = isinstance(meaning, Refusal) and meaning.not_understood
        if isinstance(meaning, Refusal):
            far_things = [course.wording.say("leaving_out", thing=thing) for thing in sorted(self._reach.beyond)]
            return replace(meaning, text=" ".join([*far_things, meaning.text]))
        return meaning

    def _situation(self, instruction: Instruction, course: Course) -> Situation:
        situation = super()._situation(instruction, course)
        facts = situation.scene.facts | {("unreachable", thing) for thing in self._reach.beyond}
        return replace(situation, scene=replace(situation.scene, facts=facts))

    def _following(self, course: Course, goals: list[Goal] | None, growth: Growth | None) -> Following:
        script = Script(self._model, course.scene, self._text) if self._model else None
        return Stepping(course, goals, growth, script, self._reach)

    async def _improvise(self, course: Course, script: Script, refusal: Outcome) -> Outcome:
        """With no goal to check, this never ends in success."""
        try:
            await improvise(course, script, partial(affordances, self.robot))
        except NoPlanError as error:
            return Outcome(course.wording.say("gave_up", reason=course.wording.reason(error)), "failed")
        return (
            Outcome(course.wording.say("unchecked"), "interrupted")
            if course.progress.done or course.running
            else refusal
        )
