"""The default strategy: words to goal, goal to plan, and the plan followed under supervision."""

from __future__ import annotations

import asyncio
import contextlib
import json
import logging
from functools import lru_cache

from pydantic import ValidationError

from planbridge_planner.interpreting import interpret, situation_of
from planbridge_planner.language.understand import prepare
from planbridge_planner.model.consulting import consult
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.perceiving import detector_name
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.robot import NoSceneError, Robot, RobotSilentError
from planbridge_planner.skills.recognise import recognise
from planbridge_planner.skills.way import Repertoire
from planbridge_planner.store.record import Instruction
from planbridge_planner.strategy import Outcome, Strategy
from planbridge_planner.supervision.course import Course, StoppedError
from planbridge_planner.supervision.following import Following
from planbridge_planner.supervision.growth import Growth
from planbridge_planner.supervision.progress import Progress
from planbridge_planner.supervision.searching import hunt_for, look_somewhere
from planbridge_planner.task.grounding.conversation import Conversation
from planbridge_planner.task.grounding.meaning import Meaning, Refusal, Situation, Task, Unseen
from planbridge_protocol.messages import Init
from planbridge_protocol.system_messages import GOAL
from planbridge_scene.goals import And, Goal, write_goal
from planbridge_scene.scene import RobotState, SceneError

log = logging.getLogger(__name__)


class Symbolic(Strategy):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._declared: Init | None = None
        self._repertoire = Repertoire()
        self._state = RobotState()
        self._left_open: list[str] = []

    @classmethod
    def warm_up(cls) -> None:
        prepare()

    async def carry_out(self, instruction: Instruction) -> Outcome:
        newly_declared = self._declared is not self.robot.init
        if newly_declared:
            declared = self.robot.init
            self._repertoire = await self.robot.think(
                lambda budget: _repertoire_of(declared.model_dump_json(include={"robot_desc"}))
            )
            self._declared = declared
            for name, reason in self._repertoire.unused.items():
                log.warning("robot %r: the skill %r is not used: %s", self.robot.id, name[:60], reason)
        course = Course(self.robot, instruction, self._progress(instruction), self._repertoire, self._state)
        try:
            return await self._see_to(instruction, course, newly_declared)
        except NoSceneError:
            return Outcome(course.wording.say("no_scene"), "failed")
        except SceneError as error:
            return Outcome(course.wording.say("bad_scene", error=str(error)), "failed")
        except RobotSilentError:
            return Outcome(
                course.wording.say("gave_up", reason=course.wording.reason(NoPlanError("robot_silent"))), "failed"
            )
        except StoppedError as stop:
            text = course.wording.say("refused", reason=str(stop)) if str(stop) else course.wording.say("interrupted")
            return Outcome(text, "failed" if stop.refused else "interrupted")
        except asyncio.CancelledError:
            self._left_open = course.progress.owed  # the task that replaces this one shuts them
            raise
        finally:
            self._repertoire, self._state = course.repertoire, course.state

    def _progress(self, instruction: Instruction) -> Progress:
        owed, self._left_open = self._left_open, []
        with contextlib.suppress(ValidationError):
            return Progress.model_validate(instruction.notes)
        with contextlib.suppress(ValidationError):
            return Progress(conversation=Conversation.model_validate(self.robot.memory), owed=owed)
        return Progress(conversation=Conversation(), owed=owed)

    async def _see_to(self, instruction: Instruction, course: Course, newly_declared: bool) -> Outcome:
        await course.look()
        if course.progress.goals:
            course.language = str(self.robot.memory.get("language", course.language))
            return await self._follow(course, self._following(course, None, None))
        meaning = await self._understand(instruction, course)
        if newly_declared and self.robot.init.work_mode == "WITH_PERCEPTION" and not detector_name():
            self.robot.say(course.wording.say("no_detector"))
        while (hunt := hunt_for(meaning, course.scene)) and await look_somewhere(course, hunt):
            meaning = await self._understand(instruction, course)
        if not isinstance(meaning, Task) or not meaning.stages:
            if course.progress.searched:
                await _shut_the_doors(course)
            if isinstance(meaning, Refusal):
                return Outcome(
                    f"{meaning.text} {_unused_skills(course)}".strip(), "failed" if instruction.is_task else None
                )
            state = "failed" if isinstance(meaning, Unseen) else "interrupted"
            text = meaning.remark if isinstance(meaning, Task) else meaning.text
            return Outcome(text, state if instruction.is_task else None)  # type: ignore[arg-type]
        goals = [stage.goal for stage in meaning.stages]
        course.progress.goals = list(map(write_goal, goals))
        course.progress.untouched = sorted(meaning.untouched)
        self.robot.explain(GOAL, "\n".join(course.progress.goals))
        self.robot.say(meaning.remark)
        growth = Growth(instruction.text, self._situation(instruction, course), course) if meaning.exhaustive else None
        return await self._follow(course, self._following(course, goals, growth))

    def _following(self, course: Course, goals: list[Goal] | None, growth: Growth | None) -> Following:
        return Following(course, goals, growth)

    def _situation(self, instruction: Instruction, course: Course) -> Situation:
        preference = self.robot.init.preference or ""
        return situation_of(course.scene, course.state, course.repertoire, instruction.human_id, preference)

    async def _understand(self, instruction: Instruction, course: Course) -> Meaning:
        text, situation, before = instruction.text, self._situation(instruction, course), course.progress.conversation
        meaning, conversation = await self.robot.think(lambda budget: interpret(text, situation, before))
        if isinstance(meaning, Refusal) and meaning.not_understood and (model := Endpoint.from_environment()):
            proposal = await consult(model, text, situation, conversation, course.repertoire, self.robot.think)
            meaning, conversation = proposal or (meaning, conversation)
        self.robot.memory.update(conversation.model_dump(mode="json"))
        course.language = conversation.language
        return meaning

    async def _follow(self, course: Course, following: Following) -> Outcome:
        try:
            await following.run()
        except NoPlanError as error:
            text = course.wording.say(
                "gave_up" if following.has_acted else "no_plan", reason=course.wording.reason(error)
            )
            if following.has_acted:
                course.tick_off(course.running, "failed")
                await _shut_the_doors(course)
            lacking = _unused_skills(course) if error.reason in ("lacks_skill", "no_effect") else ""
            return Outcome(f"{text} {lacking}".strip(), "failed")
        return Outcome(course.wording.say("done" if following.has_acted else "already_done"), "success")


@lru_cache(maxsize=32)
def _repertoire_of(declaration: str) -> Repertoire:
    """The robots of a fleet declare the same skills, and share the result."""
    return recognise(Init.model_validate({"vla_desc": "", **json.loads(declaration)}).functions)


async def _shut_the_doors(course: Course) -> None:
    """A task that cannot be done still leaves the doors as it found them, if it can."""
    if course.progress.owed:
        course.setbacks.progressed()
        with contextlib.suppress(NoPlanError):
            await Following(course, [And(())]).run()


def _unused_skills(course: Course) -> str:
    names = ", ".join(name[:60] for name in list(course.repertoire.unused)[:20])
    return course.wording.say("unusable_skills", skills=names) if names else ""
