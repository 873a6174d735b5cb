"""The course of one instruction: what is known, what has been done, and the sending of one chore."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from planbridge_planner.observation import Observation
from planbridge_planner.planning import kinds
from planbridge_planner.planning.plan import Chore
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.step import Step, simulate
from planbridge_planner.planning.stuck import Budget, NoPlanError, StuckError
from planbridge_planner.planning.world import World
from planbridge_planner.robot import Report, Robot
from planbridge_planner.skills.way import SWITCHINGS, Repertoire
from planbridge_planner.store.record import Instruction
from planbridge_planner.supervision.belief import robot_state
from planbridge_planner.supervision.progress import Progress
from planbridge_planner.supervision.setbacks import Setbacks, is_final
from planbridge_planner.wording import Wording
from planbridge_protocol.system_messages import TaskStatus
from planbridge_scene.scene import RobotState, Scene

SHOWN_STEPS = 25  # of those done, and again of those to come
_TITLE_CHARS = 500
_FULL_HAND = re.compile(
    r"(hand|gripper).{0,20}(empty|full|free|busy|occupied)|(empty|free) (hand|gripper)|holding", re.I
)
_OUT_OF_REACH = re.compile(r"out of reach|not (with)?in reach|too far|not (near|close enough)", re.I)
_SHUT = re.compile(r"\b(closed|shut|not open)\b", re.I)


class StoppedError(Exception):
    """The robot was stopped at its own end, or `refused` to go on."""

    def __init__(self, reason: str, *, refused: bool) -> None:
        super().__init__(reason)
        self.refused = refused


class Course:
    def __init__(
        self, robot: Robot, instruction: Instruction, progress: Progress, repertoire: Repertoire, state: RobotState
    ) -> None:
        self.robot = robot
        self.progress = progress
        self.repertoire = repertoire
        self.state = state
        self.scene = Scene()
        self.language = progress.conversation.language
        self.setbacks = Setbacks()
        not_begun = robot.take_not_begun()
        progress.risked = [(key, action) for key, action in progress.risked if action != not_begun]
        self._rule_out_the_risked()
        self.running = ""
        self._instruction = instruction
        self._found_shut: set[str] = set()
        self._in_the_way: set[str] = set()  # doors that stand ajar, and have kept the hand out
        self._titles: dict[Chore, str] = {}

    @property
    def wording(self) -> Wording:
        return Wording(self.scene, self.language)

    async def look(self, *, fresh: bool = True) -> None:
        observation: Observation = await self.robot.look(fresh=fresh)
        self.scene = observation.scene
        self.state = robot_state(observation, self.state)
        if len(self.state.grasp) > self.repertoire.hands:
            self.repertoire = replace(self.repertoire, hands=len(self.state.grasp))
        if unstated := {("open", door) for door in self._found_shut} - self.scene.facts:
            self.scene = Scene(self.scene.things, self.scene.facts, self.scene.denied | unstated, self.scene.positions)
        self.progress.owed = [door for door in self.progress.owed if ("open", door) in self.scene.facts]

    def problem(self, budget: Budget, avoided: frozenset[tuple[str, ...]] = frozenset()) -> Problem:
        scene = self.scene
        # Shut for the plan alone, so that it opens them. For the verdict they are as open as the scene says.
        if ajar := {("open", door) for door in self._in_the_way if ("ajar", door) in scene.facts}:
            scene = Scene(scene.things, scene.facts - ajar, scene.denied | ajar, scene.positions)
        world = World(scene, self.state, mobile=self.repertoire.is_mobile, owed=self.progress.owed)
        untouched = frozenset(self.progress.untouched)
        return Problem(world, self.repertoire, budget, untouched, avoided | frozenset(self.setbacks.futile))

    def title(self, chore: Chore) -> str:
        if chore not in self._titles:
            self._titles[chore] = self.wording.title(chore)
        return self._titles[chore]

    def show(self, coming: Sequence[str]) -> None:
        """The first of the steps to come is the one that runs."""
        steps = list(self.progress.done)
        self.running = coming[0] if coming else ""
        steps += [(title, "pending" if number else "running") for number, title in enumerate(coming)]
        self.robot.show(TaskStatus(self._instruction.text[:_TITLE_CHARS], "running", tuple(steps)))

    def tick_off(self, title: str, state: str = "success") -> None:
        self.progress.done = [*self.progress.done[1 - SHOWN_STEPS :], (title, state)]

    async def send(self, chore: Chore, problem: Problem) -> Report:
        """Run a chore and look. Leaves the problem's world as the steps that were confirmed should have left it."""
        opening = [step.names[0] for step in chore if step.in_passing]
        self.progress.owed = list(dict.fromkeys([*self.progress.owed, *opening]))
        earlier = self.progress.risked
        self.progress.risked = [
            *earlier,
            *((step.key, step.action) for step in chore if step.leaves_doubt(problem.world)),
        ]
        self._instruction.notes = self.progress.model_dump(mode="json")
        await self.robot.save()
        self.state = RobotState(self.state.grasp)  # should this be cancelled, where the robot stands is not known
        report = await self.robot.run([step.action for step in chore])
        if report.status == "unsure":
            self._rule_out_the_risked()
        else:
            self.progress.risked = earlier
        world = problem.world
        try:
            for step in chore[: report.done]:
                simulate(step, world, problem.hands)
                self.setbacks.succeeded(step)
        except StuckError:
            pass  # the scene is about to say what really happened
        lost = report.status == "unsure" or (report.done < len(chore) and chore[report.done].way.role == "navigate")
        self.state = RobotState(world.held, stand=None if lost else world.at)
        if report.status == "interrupt" or (report.status == "error" and is_final(report.error_message)):
            raise StoppedError(
                report.error_message.strip().removeprefix("refused:").strip()[:500], refused=report.status == "error"
            )
        if report.status == "error":
            self._learn_from(chore[report.done], report.error_message, world)
        await self.look(fresh=False)
        if report.status == "error":
            if _OUT_OF_REACH.search(report.error_message):  # wherever the robot believes it stands, it drives up again
                self.state = replace(self.state, near=(), stand=None)
            self.setbacks.failed(chore[report.done], report.error_message)
        return report

    def _rule_out_the_risked(self) -> None:
        self.setbacks.futile |= {key: NoPlanError("unsure", action=action) for key, action in self.progress.risked}

    def _learn_from(self, step: Step, error_message: str, world: World) -> None:
        """Errors tell what a declaration or a scene left unsaid."""
        role = step.way.role
        if (
            role in SWITCHINGS
            and world.held
            and (_FULL_HAND.search(error_message) or step.key in self.setbacks.tiresome)
        ):
            self.repertoire = self.repertoire.with_free_hand_for(role)
        if _SHUT.search(error_message) and role not in SWITCHINGS:
            around = [door for name in step.names for door in (name, *world.enclosures(name))]
            self._in_the_way.update(door for door in around if door in error_message)
            unstated = [door for door in around if ("open", door) not in world.states]
            self._found_shut.update(
                door for door in unstated if door in error_message or world.kind(door) in kinds.WITH_DOOR
            )
