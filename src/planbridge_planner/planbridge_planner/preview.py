"""What the planner makes of an instruction, with no robot: it is carried out by one that is only imagined."""

from __future__ import annotations

import asyncio
import contextlib
import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from planbridge_planner.observation import Observation
from planbridge_planner.planning.pddl import write_pddl
from planbridge_planner.planning.plan import Subtask, plan
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.planning.world import PlanningState
from planbridge_planner.robot import ActionReport, ConnectedRobot, NoSceneError, Result
from planbridge_planner.skills.operator import Repertoire
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategies.symbolic import Symbolic
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.grounding.meaning import REMEMBERED, REMEMBERED_INSIDE, Situation
from planbridge_planner.task.program import Program, is_open_ended
from planbridge_protocol import outcomes
from planbridge_protocol.messages import AgentState, Function, Init
from planbridge_protocol.system_messages import GOAL, TaskStatus
from planbridge_scene.goals import read_goal
from planbridge_scene.scene import RobotState, Scene, SceneError

MAX_STEPS = 10_000
MAX_STEPS_OF_A_LOOP = 50  # one that runs until it is cancelled, or until something happens


@dataclass
class PlanPreview:
    """`steps` gives each step's name with its actions."""

    status: Literal["planned", "question", "answer", "declined"] = "planned"
    message: str = ""
    goals: list[str] = field(default_factory=list)
    steps: list[tuple[str, list[str]]] = field(default_factory=list)
    program: Program | None = None
    ending: outcomes.RequestResult | None = None  # unless it was cut short


class ImaginedRobot(ConnectedRobot):
    """All that it does goes as planned. The scene's own `(grasped x)` facts say what it holds at first."""

    def __init__(self, scene: Scene, skills: Sequence[Function], preference: str = "") -> None:
        self.id, self.memory, self.result = "preview", {}, PlanPreview()
        self.scene = replace(
            scene, facts={fact for fact in scene.facts if fact[0] not in (REMEMBERED, REMEMBERED_INSIDE)}
        )
        self.agent = AgentState(grasp=sorted(fact[1] for fact in scene.facts if fact[0] == "grasped" and fact[1:]))
        self.world: PlanningState | None = None  # as the latest actions leave it
        self.actions: list[str] = []  # of the present step
        self.said: list[str] = []
        self.budget: Budget | None = None  # for a whole preview, in place of one for each search
        self._init = Init.model_validate({"robot_desc": [it.as_json() for it in skills], "preference": preference})
        self._strategy = _PreviewStrategy(self)

    def preview(self, text: str, human_id: str | None = None) -> PlanPreview:
        """Each text follows on from the one before."""
        return self.rehearse(StoredInstruction(id="", text=text, human_id=human_id))

    def rehearse(self, instruction: StoredInstruction) -> PlanPreview:
        self.result, self.said = PlanPreview(), []
        result, memory = self.result, self._strategy.memory
        try:
            outcome = asyncio.run(self._strategy.carry_out(instruction))
        except _EnoughError:
            return replace(result, message=" ".join(self.said))
        if memory.suspended and memory.suspended.question:
            result.status = "question"
        elif outcome.state != "success":
            result.status = "answer" if outcome.state is None and not outcome.is_declined else "declined"
        result.message = " ".join(filter(None, [*self.said, outcome.text]))
        result.ending = outcome.for_a_program()
        return result

    @property
    def init(self) -> Init:
        return self._init

    async def look(self, *, fresh: bool = True) -> Observation:
        if world := self.world:
            self.scene, self.agent, self.world = (
                world.as_scene(),
                AgentState(grasp=list(world.held), stand=world.at),
                None,
            )
        return Observation(self.scene, self.agent)

    async def run(self, actions: Sequence[str], patience_sec: float = 0) -> ActionReport:
        self.actions += actions
        self.distances = self.distances and self.distances.once_the_robot_has_moved()
        return ActionReport("success", len(actions))

    def say(self, text: str) -> None:
        self.said += [text] if text else []

    def explain(self, human_id: str, text: str) -> None:
        self.result.goals += text.splitlines() if human_id == GOAL else []

    def show(self, status: TaskStatus) -> None:
        """Its steps are taken down as they are ticked off."""

    async def think(self, work: Callable[[Budget], Result]) -> Result:
        with contextlib.nullcontext(self.budget) if self.budget else Budget(cpu_sec=30) as budget:
            return work(budget)

    async def save(self) -> None:
        """Nothing is stored."""


class _EnoughError(Exception):
    pass


class _PreviewContext(ExecutionContext):
    """Nothing is gained by looking, and no time passes."""

    robot: ImaginedRobot

    def situation(self) -> Situation:
        return replace(super().situation(), may_move=False)

    def begin_node(self) -> None:
        self.robot.result.program = self.task.program
        if self.robot.budget:
            self.robot.budget.tick()
        super().begin_node()

    def tick_off(self, title: str, state: str = "success") -> None:
        super().tick_off(title, state)
        robot = self.robot
        robot.result.steps.append((title, robot.actions))
        robot.actions = []
        if len(robot.result.steps) >= (MAX_STEPS_OF_A_LOOP if is_open_ended(self.task.program) else MAX_STEPS):
            raise _EnoughError

    async def send(self, subtask: Subtask, problem: Problem) -> ActionReport:
        self.robot.world = problem.world
        return await super().send(subtask, problem)

    async def sleep_until(self, deadline: float) -> None:
        return


class _PreviewStrategy(Symbolic):
    context_type = _PreviewContext


def preview(text: str, scene: Scene, skills: Sequence[Function]) -> PlanPreview:
    """Carry an instruction out with an imagined robot that has these skills, and tell what it did or said."""
    return ImaginedRobot(scene, skills).preview(text)


async def forecast(robot: ConnectedRobot, instruction: StoredInstruction) -> outcomes.Forecast:
    """For a connected robot, with its scene, lessons and prohibitions, of which nothing is changed."""
    try:
        seen = await robot.look()
    except (NoSceneError, SceneError):
        return outcomes.Forecast(status="failed", code=outcomes.Reason.UNAVAILABLE.value, text="I have no scene.")
    init, memory = robot.init, copy.deepcopy(robot.memory)

    def rehearse(budget: Budget) -> PlanPreview:
        imagined = ImaginedRobot(seen.scene, init.functions, init.preference or "")
        imagined.agent, imagined.memory, imagined.budget = seen.agent, memory, budget
        imagined.distances = robot.distances
        return imagined.rehearse(instruction)

    found = await robot.think(rehearse)
    ending = found.ending or outcomes.RequestResult(status="done")
    return outcomes.Forecast(
        status={"done": "planned", "failed": "declined"}.get(ending.status, ending.status),
        code=ending.code,
        options=ending.options,
        text="" if ending.status == "done" else found.message,
        steps=found.steps,
        program=found.program and found.program.model_dump(mode="json"),
    )


def problem_in(scene: Scene, repertoire: Repertoire, budget: Budget) -> Problem:
    """The scene's own `(grasped x)` facts say what the robot holds."""
    state = RobotState(tuple(sorted(fact[1] for fact in scene.facts if fact[0] == "grasped" and len(fact) == 2)))
    return Problem(PlanningState(scene, state, mobile=repertoire.is_mobile), repertoire, budget)


def export_pddl(result: PlanPreview, scene: Scene, repertoire: Repertoire, folder: Path) -> None:
    """Write domain.pddl and problem.pddl. Later stages start where our plan leaves off, in domain-2.pddl and so on."""
    problem = problem_in(scene, repertoire, Budget(cpu_sec=30))
    folder.mkdir(parents=True, exist_ok=True)
    for index, goal in enumerate(result.goals if result.status == "planned" else result.goals[:1]):
        try:
            texts = write_pddl(problem.world.grounding.ground(read_goal(goal)), problem)
        except NoPlanError:
            raise ValueError("PDDL cannot count, and this problem has too many alternatives to write out") from None
        for name, text in zip(("domain", "problem"), texts, strict=True):
            (folder / f"{name}{f'-{index + 1}' if index else ''}.pddl").write_text(text, encoding="utf-8")
        if result.status == "planned":
            plan([read_goal(goal)], problem)
