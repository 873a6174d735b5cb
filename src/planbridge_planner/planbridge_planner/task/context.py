"""What every node of a running task works with: the robot, what is known of its surroundings, and what is stored."""

from __future__ import annotations

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from planbridge_planner.planning import kinds
from planbridge_planner.planning.plan import Subtask
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.step import Step, simulate
from planbridge_planner.planning.stuck import Budget, NoPlanError, StuckError
from planbridge_planner.planning.world import PlanningState
from planbridge_planner.robot import ActionReport, ConnectedRobot
from planbridge_planner.skills.operator import CUSTOM, PLACINGS, SWITCHINGS, Repertoire
from planbridge_planner.task.belief import PlannerBelief
from planbridge_planner.task.failures import Failure, failure_of
from planbridge_planner.task.grounding.meaning import CustomSkill, Situation, Wishes
from planbridge_planner.task.grounding.resolving import GroundingRules
from planbridge_planner.task.program import Program
from planbridge_planner.task.retries import RetryPolicy
from planbridge_planner.task.search_route import SearchRoute
from planbridge_planner.task.state import GoalProgress, TaskMemory, TaskState
from planbridge_planner.wording import Wording
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.system_messages import WAITING, TaskStatus
from planbridge_scene.scene import RobotState, Scene

SHOWN_STEPS = 25  # of those done, and again of those to come
NAMES_KEPT_SEC = 1800.0  # a tracker may give a person's id to somebody else
_TITLE_CHARS = 500
_MAX_ASSERTED = 200
_SIGN_OF_LIFE_SEC = 30.0  # a bridge gives up on a planner that says nothing


class StoppedError(Exception):
    """The robot was stopped at its own end, or `refused` to go on. It `is_coded` if it said so by an error code."""

    def __init__(self, reason: str, *, refused: bool, is_coded: bool = False) -> None:
        super().__init__(reason)
        self.refused = refused
        self.is_coded = is_coded


class Policy(ABC):
    """Chooses what the robot does next, within one node."""

    @abstractmethod
    async def next_subtask(self) -> tuple[Subtask, Problem] | None:
        """The steps to send, and the problem that they were planned in. None when there is no more to do."""

    @abstractmethod
    async def review(self, subtask: Subtask, problem: Problem, report: ActionReport) -> None:
        """The problem's world is now as the confirmed steps should have left it, and the scene as it was reported."""


class ExecutionContext:
    """What a task runs in. Without `may_move` it serves a question asked while another task has the robot."""

    def __init__(
        self, robot: ConnectedRobot, memory: TaskMemory, belief: PlannerBelief, *, may_move: bool = True
    ) -> None:
        self.robot = robot
        self.memory = memory
        self.belief = belief
        self.may_move = may_move
        self.task = TaskState(text="", program=Program(steps=[]))
        self.stored_task: TaskState | None = None
        self.language = memory.conversation.language
        self.notes: dict[str, object] = {}
        self.preference = Wishes()
        self.rules = GroundingRules()
        self.retries = RetryPolicy()
        self.search_route = SearchRoute()
        self.running = ""
        self.unsaid: list[str] = []
        self.has_answered = False  # the latest node has told the person something
        self.error_code: ErrorCode | None = None  # of the latest list, if that failed
        self._found_shut: set[str] = set()
        self._in_the_way: set[str] = set()  # doors that stand ajar, and have kept the hand out
        self._titles: dict[Subtask, str] = {}

    @property
    def scene(self) -> Scene:
        return self.belief.scene

    @property
    def state(self) -> RobotState:
        return self.belief.state

    @property
    def repertoire(self) -> Repertoire:
        return self.belief.repertoire

    @property
    def progress(self) -> GoalProgress:
        return self.task.progress

    @property
    def wording(self) -> Wording:
        return Wording(self.scene, self.language)

    def begin_node(self) -> None:
        self.retries, self.search_route, self.has_answered = RetryPolicy(), SearchRoute(), False
        if self.progress.risked:
            not_begun = self.robot.take_not_begun()
            self.progress.risked = [(key, action) for key, action in self.progress.risked if action != not_begun]
            self._rule_out_the_risked()

    async def look(self, *, fresh: bool = True) -> None:
        self.belief.take_in(await self.robot.look(fresh=fresh), shut=self._found_shut)
        if self.may_move:
            self.memory.owed = [door for door in self.memory.owed if ("open", door) in self.scene.facts]

    def situation(self) -> Situation:
        memory, speaker, wishes = self.memory, self.task.human_id, self.preference
        lessons = memory.lessons[::-1]  # the latest counts
        return Situation(
            self.scene,
            self.state.grasp,
            self.state.stand,
            self.repertoire.abilities(),
            tuple(
                CustomSkill(
                    operator.skill.name,
                    operator.skill.description,
                    tuple(it[1:] for it in operator.variables),
                    operator.effects,
                )
                for operator in self.repertoire.for_role(CUSTOM)
                if operator.effects
            ),
            speaker,
            replace(
                wishes,
                homes=[*(it.home for it in lessons if it.home), *wishes.homes],
                prohibitions=[*(it.prohibition for it in lessons if it.prohibition), *wishes.prohibitions],
                owned=[thing for it in lessons if it.teacher == speaker for thing in it.owned],
                places=dict(it.place for it in memory.lessons if it.place),
            ),
            {name: value.things for name, value in self.task.bindings.items()},
            {who: name for who, (name, at) in memory.names.items() if time.time() - at < NAMES_KEPT_SEC},
            self.belief.unseen,
            frozenset(self.progress.looked),
            frozenset(self.progress.asked),
            self.may_move,
            bool(self.belief.agent.blind),
            self.belief.clock_ahead_sec,
            can_survey="survey" in self.repertoire.services,
        )

    def problem(self, budget: Budget) -> Problem:
        scene = self.scene
        # Shut for the plan alone, so that it opens them. For the verdict they are as open as the scene says.
        if ajar := {("open", door) for door in self._in_the_way if ("ajar", door) in scene.facts}:
            scene = replace(scene, facts=scene.facts - ajar, denied=scene.denied | ajar)
        world = PlanningState(scene, self.state, mobile=self.repertoire.is_mobile, owed=self.memory.owed)
        untouched = self.rules.forbidden.union(self.progress.untouched)
        return Problem(world, self.repertoire, budget, untouched, self.avoided(), self.robot.distances)

    def avoided(self) -> frozenset[tuple[str, ...]]:
        """The steps that are of no use, and those that a person has ruled out."""
        barred = (
            (operator.skill.name, operator.role, *things)
            for role, *things in self.rules.barred
            for operator in self.repertoire.operators
            if operator.role == role or (role == "place" and operator.role in PLACINGS)
        )
        return frozenset((*self.retries.ruled_out, *barred))

    def title(self, subtask: Subtask) -> str:
        if subtask not in self._titles:
            self._titles[subtask] = self.wording.title(subtask)
        return self._titles[subtask]

    def show(self, coming: Sequence[str], *, speak: bool = True) -> None:
        """The first of the steps to come is the one that runs."""
        if speak:
            self.speak_up()
        steps = list(self.task.done)
        self.running = coming[0] if coming else ""
        steps += [(title, "pending" if number else "running") for number, title in enumerate(coming)]
        self.robot.show(TaskStatus(self.task.text[:_TITLE_CHARS], "running", tuple(steps)))

    def tick_off(self, title: str, state: str = "success") -> None:
        self.task.done, self.running = [*self.task.done[1 - SHOWN_STEPS :], (title, state)], ""

    def tell(self, text: str) -> None:
        """It is said before the next step, or with the outcome."""
        self.unsaid += [text] if text else []

    def answer(self, text: str) -> None:
        self.tell(text)
        self.has_answered = bool(text)

    def speak_up(self) -> None:
        text, self.unsaid = " ".join(self.unsaid), []
        self.robot.say(text)

    def note_down(self) -> None:
        """Put the task and the memory where the next save finds them."""
        self.memory.conversation = self.memory.conversation.model_copy(update={"language": self.language})
        self.notes.clear()
        task = self.stored_task or self.task
        self.notes.update(task.model_dump(mode="json") if task.program.steps else {})
        store_memory(self.robot, self.memory)

    async def save(self) -> None:
        self.note_down()
        await self.robot.save()

    async def follow(self, policy: Policy) -> None:
        """The one loop in which planned steps reach the robot."""
        while chosen := await policy.next_subtask():
            await policy.review(*chosen, await self.send(*chosen))

    async def run(self, actions: Sequence[str], patience_sec: float = 0) -> ActionReport:
        self.speak_up()
        await self.save()
        self.belief.state = RobotState(self.state.grasp)  # should this be cancelled, where it stands is not known
        return await self.robot.run(actions, patience_sec)

    async def sleep_until(self, deadline: float) -> None:
        while (left_sec := deadline - time.time()) > 0:
            await asyncio.sleep(min(left_sec, _SIGN_OF_LIFE_SEC))
            if left_sec > _SIGN_OF_LIFE_SEC:
                self.robot.explain(WAITING, f"{left_sec - _SIGN_OF_LIFE_SEC:.0f}")

    def heed(self, report: ActionReport) -> Failure | None:
        """Raises StoppedError if the robot was stopped, or refused."""
        failure = failure_of(report) if report.status == "error" else None
        self.error_code = (report.error_code or ErrorCode.FAILED) if failure else None
        if report.status == "interrupt" or (failure and ErrorCode.REFUSED in failure.codes):
            reason = report.error_message.strip().removeprefix("refused:").strip()[:500]
            raise StoppedError(reason, refused=bool(failure), is_coded=bool(report.error_code))
        return failure

    async def send(self, subtask: Subtask, problem: Problem) -> ActionReport:
        world, progress = problem.world, self.progress
        opening = [step.names[0] for step in subtask if step.in_passing]
        self.memory.owed = list(dict.fromkeys([*self.memory.owed, *opening]))
        earlier = progress.risked
        progress.risked = [*earlier, *((step.key, step.action) for step in subtask if step.leaves_doubt(world))]
        report = await self.run([step.action for step in subtask])
        if report.status == "unsure" or report.error_code is ErrorCode.UNCERTAIN:
            self._rule_out_the_risked()
        else:
            progress.risked = earlier
        try:
            for step in subtask[: report.done]:
                self._note_effects(step, world)
                simulate(step, world, problem.hands)
                self.retries.succeeded(step.key)
        except StuckError:
            pass  # the scene is about to say what really happened
        lost = report.status == "unsure" or (
            report.done < len(subtask) and subtask[report.done].operator.role == "navigate"
        )
        self.belief.state = RobotState(world.held, stand=None if lost else world.at)
        if failure := self.heed(report):
            self._learn_from(subtask[report.done], failure, world)
        await self.look(fresh=False)
        if failure:
            if ErrorCode.OUT_OF_REACH in failure.codes:  # wherever the robot believes it stands, it drives up again
                self.belief.state = replace(self.state, near=(), stand=None)
            self.retries.failed(subtask[report.done].key, subtask[report.done].action, failure)
        return report

    def _note_effects(self, step: Step, world: PlanningState) -> None:
        if step.operator.role == CUSTOM:
            results = step.results(world)
            self.belief.brought_about(results)
            self.progress.doubted = [literal for literal in self.progress.doubted or () if literal not in results]
            asserted = dict.fromkeys([*self.memory.asserted, *(fact for fact, _ in results)])
            self.memory.asserted = list(asserted)[-_MAX_ASSERTED:]

    def _rule_out_the_risked(self) -> None:
        self.retries.ruled_out |= {key: NoPlanError("unsure", action=action) for key, action in self.progress.risked}

    def _learn_from(self, step: Step, failure: Failure, world: PlanningState) -> None:
        """Errors tell what a declaration or a scene left unsaid."""
        role = step.operator.role
        needs_a_hand = ErrorCode.HAND_NOT_FREE in failure.codes or step.key in self.retries.discouraged
        if role in SWITCHINGS and world.held and needs_a_hand:
            self.belief.repertoire = self.repertoire.with_free_hand_for(role)
        if ErrorCode.SHUT in failure.codes and role not in SWITCHINGS:
            around = [door for name in step.names for door in (name, *world.enclosures(name))]
            self._in_the_way.update(filter(failure.names, around))
            unstated = [door for door in around if ("open", door) not in world.states]
            self._found_shut.update(d for d in unstated if failure.names(d) or world.kind(d) in kinds.WITH_DOOR)


def store_memory(robot: ConnectedRobot, memory: TaskMemory) -> None:
    """Replace the robot's JSON memory by this one. It is not yet saved to the database."""
    robot.memory.clear()
    robot.memory.update(memory.model_dump(mode="json"))
