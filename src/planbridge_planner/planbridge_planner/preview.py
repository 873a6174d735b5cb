"""What the planner makes of an instruction, with no robot."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from planbridge_planner.interpreting import interpret, situation_of
from planbridge_planner.model.consulting import Proposal, consult
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.planning.pddl import write_pddl
from planbridge_planner.planning.plan import StagePlan, plan, steps_of
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.step import simulate
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.planning.world import World
from planbridge_planner.skills.way import Repertoire
from planbridge_planner.task.grounding.conversation import Conversation
from planbridge_planner.task.grounding.meaning import Answer, Question, Refusal, Situation, Task
from planbridge_planner.wording import Wording
from planbridge_scene.goals import read_goal, write_goal
from planbridge_scene.scene import RobotState, Scene


@dataclass
class Preview:
    """`steps` gives each step's name with its actions."""

    status: Literal["planned", "question", "answer", "declined"]
    message: str
    goals: list[str] = field(default_factory=list)
    steps: list[tuple[str, list[str]]] = field(default_factory=list)
    stages: list[StagePlan] = field(default_factory=list)


def problem_in(scene: Scene, repertoire: Repertoire, budget: Budget) -> Problem:
    """The scene's own `(grasped x)` facts say what the robot holds."""
    state = RobotState(tuple(sorted(fact[1] for fact in scene.facts if fact[0] == "grasped" and len(fact) == 2)))
    return Problem(World(scene, state, mobile=repertoire.is_mobile), repertoire, budget)


def preview(text: str, scene: Scene, repertoire: Repertoire) -> Preview:
    with Budget(cpu_sec=30) as budget:
        problem = problem_in(scene, repertoire, budget)
        situation = situation_of(scene, RobotState(problem.world.held), repertoire)
        meaning, conversation = interpret(text, situation, Conversation())
        if isinstance(meaning, Refusal) and meaning.not_understood and (model := Endpoint.from_environment()):
            meaning = _second_opinion(model, text, situation, conversation, repertoire, budget) or meaning
        if isinstance(meaning, (Question, Answer)):
            return Preview("question" if isinstance(meaning, Question) else "answer", meaning.text)
        if not isinstance(meaning, Task):
            return Preview("declined", meaning.text)
        wording = Wording(scene, conversation.language)
        goals = [write_goal(stage.goal) for stage in meaning.stages]
        problem.untouched = meaning.untouched
        try:
            stages = plan([stage.goal for stage in meaning.stages], problem)
        except NoPlanError as error:
            return Preview("declined", wording.say("no_plan", reason=wording.reason(error)), goals)
    steps = [(wording.title(chore), [step.action for step in chore]) for stage in stages for chore in stage.chores]
    return Preview("planned", meaning.remark if steps else wording.say("already_done"), goals, steps, stages)


def _second_opinion(
    model: Endpoint, text: str, situation: Situation, conversation: Conversation, repertoire: Repertoire, budget: Budget
) -> Question | None:
    async def think(work: Callable[[Budget], Proposal | None]) -> Proposal | None:
        return work(budget)

    proposal = asyncio.run(consult(model, text, situation, conversation, repertoire, think))
    return proposal[0] if proposal else None


def export_pddl(result: Preview, scene: Scene, repertoire: Repertoire, folder: Path) -> None:
    """Write domain.pddl and problem.pddl. Later stages start where our plan leaves off, in domain-2.pddl and so on."""
    problem = problem_in(scene, repertoire, Budget())
    folder.mkdir(parents=True, exist_ok=True)
    for index, goal in enumerate(result.goals[: max(len(result.stages), 1)]):
        try:
            texts = write_pddl(problem.world.grounding.ground(read_goal(goal)), problem)
        except NoPlanError:
            raise ValueError("PDDL cannot count, and this problem has too many alternatives to write out") from None
        for name, text in zip(("domain", "problem"), texts, strict=True):
            (folder / f"{name}{f'-{index + 1}' if index else ''}.pddl").write_text(text, encoding="utf-8")
        for step in steps_of(result.stages[index : index + 1]):
            simulate(step, problem.world, problem.hands)
