"""The node `achieve` under SayCan: what is out of reach is ruled out first, and each step is chosen by its scores."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.saycan.by_model import Model, Script
from planbridge_planner.saycan.policy import Reachability, SayCanPolicy
from planbridge_planner.saycan.reach import out_of_reach
from planbridge_planner.task.achieving import Achiever
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.following import Growth, PlanPolicy
from planbridge_planner.task.grounder import Grounder
from planbridge_planner.task.grounding.meaning import CannotError, Goals, Situation
from planbridge_planner.task.program import Achieve
from planbridge_scene.goals import Goal

MAX_READINGS = 5  # each may choose other things, of which some are out of reach again


class ScoringAchiever(Achiever):
    """Runs `achieve` nodes by SayCan. Without a `model`, steps are scored by their progress towards the goal."""

    def __init__(self, context: ExecutionContext, grounder: Grounder, model: Model | None) -> None:
        super().__init__(context, grounder)
        self._model, self._reach = model, Reachability()

    async def ground(self, node: Achieve) -> Goals:
        context, self._reach = self.context, Reachability()
        goals = await super().ground(node)
        for _ in range(MAX_READINGS):
            if not (far := await out_of_reach(goals, context) - self._reach.beyond):
                break
            self._reach.beyond |= far
            try:
                before, goals = goals, await super().ground(node)
            except CannotError as cannot:
                far_things = [context.wording.say("leaving_out", thing=thing) for thing in sorted(self._reach.beyond)]
                raise CannotError(" ".join([*far_things, cannot.text])) from None
            if goals == before:
                break
        self._reach.may_leave_out = goals.exhaustive
        return goals

    def situation(self) -> Situation:
        situation = super().situation()
        facts = situation.scene.facts | {("unreachable", thing) for thing in self._reach.beyond}
        return replace(situation, scene=replace(situation.scene, facts=facts))

    def policy(self, goals: list[Goal], growth: Growth | None) -> PlanPolicy:
        context = self.context
        script = Script(self._model, context.scene, context.task.text) if self._model else None
        return SayCanPolicy(context, goals, growth, script, self._reach)
