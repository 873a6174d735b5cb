"""SayCan. Words are understood as by the default strategy, and each step is then chosen by its scores."""

from __future__ import annotations

import asyncio
from functools import partial

from planbridge_models.hub import ModelError
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.robot import ConnectedRobot
from planbridge_planner.saycan.achieving import ScoringAchiever
from planbridge_planner.saycan.by_model import Model, Script, model_from_environment
from planbridge_planner.saycan.choosing import affordances
from planbridge_planner.saycan.open_ended import OpenEndedPolicy
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategies.symbolic import Symbolic
from planbridge_planner.strategy import Outcome
from planbridge_planner.task.achieving import Achiever
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.grounder import Grounder
from planbridge_planner.task.grounding.meaning import CannotError
from planbridge_planner.task.program import Program
from planbridge_planner.task.state import TaskState
from planbridge_planner.words.phrases import say


class SayCan(Symbolic):
    """The strategy `saycan`. With a language model, it also attempts texts in which it finds no goal."""

    def __init__(self, robot: ConnectedRobot) -> None:
        super().__init__(robot)
        self._model: Model | None = None

    async def carry_out(self, instruction: StoredInstruction) -> Outcome:
        try:
            self._model = await asyncio.to_thread(model_from_environment)
            return await super().carry_out(instruction)
        except ModelError as error:
            return Outcome(say("no_scores", self.memory.conversation.language, error=str(error)), "failed")

    def achiever(self, context: ExecutionContext, grounder: Grounder) -> Achiever:
        return ScoringAchiever(context, grounder, self._model)

    async def not_understood(
        self, context: ExecutionContext, instruction: StoredInstruction, why: CannotError
    ) -> Outcome:
        """With no goal to check, this never ends in success."""
        refusal = await super().not_understood(context, instruction, why)
        if not self._model or instruction.is_task or self.memory.suspended:
            return refusal
        context.task = TaskState(text=instruction.text, human_id=instruction.human_id, program=Program(steps=[]))
        try:
            script = Script(self._model, context.scene, instruction.text)
            await context.follow(OpenEndedPolicy(context, script, partial(affordances, self.robot)))
        except NoPlanError as error:
            return Outcome(context.wording.say("gave_up", reason=context.wording.reason(error)), "failed")
        return Outcome(context.wording.say("unchecked"), "interrupted") if context.task.has_acted else refusal
