"""The node `achieve`: ground a request, plan for it, follow the plan, and see that it has been reached."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.skills.effects import Literal, literals_of
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.descriptions import Noun, Remark
from planbridge_planner.task.following import Growth, PlanPolicy
from planbridge_planner.task.grounder import Grounder
from planbridge_planner.task.grounding.coverage import look_for
from planbridge_planner.task.grounding.meaning import CannotError, DoubtError, Goals, LookRequest, Prospect, Situation
from planbridge_planner.task.grounding.requests import ground_goals, ground_request
from planbridge_planner.task.grounding.resolving import resolve
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.looking import take_a_look
from planbridge_planner.task.program import Achieve
from planbridge_planner.task.teaching import keep_promises
from planbridge_protocol.system_messages import GOAL
from planbridge_scene.formula import atoms
from planbridge_scene.goals import Goal, read_goal, write_goal
from planbridge_scene.scene import SUPPORTS, SceneError, category_in_name
from planbridge_scene.taxonomy import name_of

MAX_GROUNDINGS = 3  # a thing that is not where it was remembered is searched for
_SENSED = (*SUPPORTS, "nextto", "under", "has", "grasped", "visited", "handempty", "open", "toggled_on")


class Achiever:
    """Runs `achieve` nodes. A strategy that chooses steps in another way overrides `policy`."""

    def __init__(self, context: ExecutionContext, grounder: Grounder) -> None:
        self.context = context
        self._grounder = grounder

    async def achieve(self, node: Achieve) -> None:
        """Raises CannotError, DoubtError or NoPlanError unless the scene shows what was asked."""
        progress = self.context.progress
        for attempts_left in reversed(range(MAX_GROUNDINGS)):
            try:
                return await self._attempt(node)
            except NoPlanError as error:
                has_gone = error.reason == "missing" and error.values["thing"] not in self.context.scene.things
                if not (attempts_left and has_gone and self.context.belief.unseen):
                    raise
                progress.looked = []  # it may have been put where the robot has been
                self.context.belief.observe_anew()
                if progress.stage == 0:
                    progress.goals, progress.lasting = [], None
                else:  # what has been done must not be asked for anew
                    await self._resolve_aside(partial(_search, str(error.values["thing"])))
            finally:
                self.context.belief.doubt(())

    async def ground(self, node: Achieve) -> Goals:
        return await self._grounder.resolve(partial(_goals_of, node), self.situation)

    def situation(self) -> Situation:
        return self.context.situation()

    def policy(self, goals: list[Goal], growth: Growth | None) -> PlanPolicy:
        return PlanPolicy(self.context, self.context.progress, goals, growth)

    async def pursue(self, goals: list[Goal], growth: Growth | None) -> None:
        """Memory is no evidence: what the plan did not have to touch is looked at."""
        context, policy = self.context, self.policy(goals, growth)
        await context.follow(policy)
        while unconfirmed := policy.unconfirmed():
            if not (
                looks := {
                    LookRequest(name): Prospect()
                    for name in unconfirmed
                    if LookRequest(name) not in context.progress.looked
                }
            ):
                raise NoPlanError("unconfirmed", thing=unconfirmed[0])
            await take_a_look(context, looks)
            await context.follow(policy)

    async def _attempt(self, node: Achieve) -> None:
        context, progress = self.context, self.context.progress
        if progress.goals:
            await self._resolve_aside(lambda turn: None)  # for the rules as they are now
            context.belief.doubt(progress.doubted or ())
            context.robot.explain(GOAL, "\n".join(progress.goals))
            return await self.pursue([read_goal(text) for text in progress.goals], None)
        grounded = await self.ground(node)
        keep_promises(context, grounded.promises)
        if not (goals := [stage.goal for stage in grounded.stages]):
            is_a_remark = all(isinstance(clause, Remark) for clause in node.request)
            return context.tell("" if is_a_remark else context.wording.say("left_alone"))
        if grounded.promises:
            progress.conversation = context.memory.conversation
            await self._grounder.resolve(lambda turn: None)
        progress.goals, progress.untouched = list(map(write_goal, goals)), sorted(grounded.untouched)
        context.robot.explain(GOAL, "\n".join(progress.goals))
        context.tell(grounded.remark)
        if progress.doubted is None:
            progress.doubted = self._on_a_skills_word(goals, is_asked_for=bool(node.request))
        context.belief.doubt(progress.doubted)
        await self.pursue(goals, _Regrounder(self, node) if grounded.exhaustive else None)
        context.task.caveats += [grounded.caveat] if grounded.caveat not in ("", *context.task.caveats) else []

    async def _resolve_aside(self, work: Callable[[GroundingTurn], None]) -> None:
        """It leaves what "it" means as it is."""
        conversation = self.context.memory.conversation
        await self._grounder.resolve(work)
        self.context.memory.conversation = conversation

    def _on_a_skills_word(self, goals: list[Goal], is_asked_for: bool) -> list[Literal]:
        """A plant that was watered last week is to be watered again, although the scene still says that it is."""
        context = self.context
        effects = {
            (fact[0], true)
            for skill in context.situation().custom_skills
            for fact, true in literals_of(skill.effects) or ()
            if fact[0] not in _SENSED
        }
        wanted = [fact for goal in goals for fact in atoms(goal)] if effects else []
        facts = wanted if is_asked_for else [f for f in context.memory.asserted if any(f[0] == w[0] for w in wanted)]
        stated = [(fact, fact in context.scene.facts) for fact in facts]
        return [
            (fact, true) for fact, true in stated if (fact[0], true) in effects and (fact[0], not true) not in effects
        ]


def _search(thing: str, turn: GroundingTurn) -> None:
    if thing not in turn.world.category and (category := category_in_name(thing)):
        look_for(turn, Noun(-1, words=name_of(category).split()))


def _goals_of(node: Achieve, turn: GroundingTurn) -> Goals:
    if node.request:
        return ground_request(turn, node.request)
    try:
        return ground_goals(turn, [read_goal(text) for text in node.goals])
    except SceneError as error:
        raise turn.refuse("bad_goal", error=str(error)) from None


class _Regrounder:
    """Grounds "all the ..." again, as if things that have come into view had been in the scene from the start."""

    def __init__(self, achiever: Achiever, node: Achieve) -> None:
        self._context, self._node = achiever.context, node
        self._situation = replace(achiever.situation(), may_move=False)

    def __call__(self) -> list[Goal] | None:
        before, now, progress = self._situation.scene, self._context.scene, self._context.progress
        if not (new := now.things.keys() - before.things.keys()) or not progress.conversation:
            return None
        scene = before.copy()
        scene.things.update({name: now.things[name] for name in sorted(new)})
        scene.facts.update(fact for fact in now.facts if not new.isdisjoint(fact))
        scene.denied.update(fact for fact in now.denied if not new.isdisjoint(fact))
        self._situation = replace(self._situation, scene=scene)
        try:
            goals, _ = resolve(partial(_goals_of, self._node), self._situation, progress.conversation, progress.answers)
        except (CannotError, DoubtError):
            return None
        if len(goals.stages) != len(progress.goals):
            return None
        progress.goals = [write_goal(stage.goal) for stage in goals.stages]
        return [stage.goal for stage in goals.stages]
