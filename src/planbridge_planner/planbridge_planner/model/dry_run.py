"""Go through a model's program in an imagined scene, with the checks that each node will meet when it runs."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from planbridge_planner.model.answers import FaultError, parts_of
from planbridge_planner.planning.plan import plan
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.skills.parameters import read_parameters
from planbridge_planner.skills.services import dimension_of, is_number
from planbridge_planner.task import program as p
from planbridge_planner.task.calling import named_things, plain_arguments
from planbridge_planner.task.consent import judge_call
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.descriptions import Condition, Inquiry, Noun
from planbridge_planner.task.grounding.choosing import choose
from planbridge_planner.task.grounding.inquiries import answer, is_met
from planbridge_planner.task.grounding.meaning import AbsentError, CannotError, DoubtError
from planbridge_planner.task.grounding.requests import ground_request
from planbridge_planner.task.grounding.resolving import resolve, rules_of
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.grounding.verbs.going import places_meant
from planbridge_planner.task.schedule import MIN_PERIOD_SEC
from planbridge_planner.task.state import TaskState, Value
from planbridge_planner.wording import Wording
from planbridge_protocol.action_strings import ActionError, read_action, write_action
from planbridge_scene.scene import RobotState, SceneError

Result = TypeVar("Result")


def rehearse(program: p.Program, context: ExecutionContext, budget: Budget) -> None:
    """Raises FaultError. What takes a look or a question to settle is left to the executor, which checks again."""
    rehearsal = _DryRun(context, program, budget)
    try:
        rehearsal.run(p.Sequence(steps=program.steps).model_copy(deep=True))  # grounding changes descriptions
    except CannotError as cannot:
        raise FaultError(cannot.text) from None
    except SceneError as error:
        raise FaultError(f"That cannot be done: {error}") from None
    except NoPlanError as error:
        raise FaultError(f"That cannot be done: {Wording(context.scene, 'en').reason(error)}") from None
    told = {it.variable for it in parts_of(program, p.Variable)}
    if untold := [it.into for it in parts_of(program, p.Observe) if it.into not in told]:
        raise FaultError(f"Nobody is told the variable {untold[0]!r}.")
    if all(isinstance(it, p.Sequence) or (isinstance(it, p.Say) and _is_a_reply(it)) for it in p.walk(program.steps)):
        raise FaultError("Do not answer the person yourself. Use observe.")
    if all(isinstance(it, p.Achieve | p.Sequence) for it in p.walk(program.steps)) and not rehearsal.has_work:
        raise FaultError("All of that is so already.")


def _is_a_reply(node: p.Say) -> bool:
    return not node.to or node.to.pronoun == "me"


class _DryRun:
    def __init__(self, real: ExecutionContext, program: p.Program, budget: Budget) -> None:
        self._context = context = copy.copy(real)
        context.belief, context.may_move = copy.copy(real.belief), False
        context.task = TaskState(text="", human_id=real.task.human_id, program=program)
        self._conversation = real.memory.conversation.model_copy(update={"language": "en", "sent": None})
        self._budget = budget
        self._kinds: dict[str, str] = {}  # of the node that has bound each variable
        self._may_differ = bool(real.belief.unseen)  # the scene may have more in it when the present node runs
        self.has_work = False

    def run(self, node: p.Node | None) -> None:
        match node:
            case p.Sequence():
                for step in node.steps:
                    self.run(step)
                self._aside(node.safely)
            case p.If():
                self._condition(node.condition)
                self._aside(node.otherwise)
                self._aside(node.then, keep_the_scene=True)
            case p.Until():
                self._condition(node.condition)
                self._aside(node.body, keep_the_scene=True)
            case p.Repeat():
                if node.times != 1 and not p.can_repeat([node.body]):
                    raise FaultError("Once that is done it stays done, so it cannot be repeated.")
                self.run(node.body)
            case p.ForEach():
                self._check_variables(node.description)
                self._bind(node, self._resolve(partial(places_meant, noun=node.description)))
                self.run(node.body)
            case p.Schedule():
                _check_time(node.when)
                self._may_differ, kinds, self._kinds = True, self._kinds, {}  # it will be a task of its own
                self._aside(node.body)
                self._kinds = kinds
            case None:
                pass
            case _:
                self._leaf(node)

    def _leaf(self, node: p.Leaf) -> None:
        self._check_variables(node)
        match node:
            case p.Achieve():
                self._achieve(node)
            case p.Call():
                self._call(node)
            case p.Find(description=Noun(plural=True)):
                raise FaultError("A find is for one thing. Use for_each for several.")
            case p.Find():
                self._bind(node, self._resolve(partial(choose, noun=node.description)))
            case p.Observe(query=Inquiry() as inquiry):
                with contextlib.suppress(AbsentError):  # that is an answer too
                    self._resolve(partial(answer, inquiry=inquiry))
            case p.Ask(person=Noun() as person) | p.Say(to=Noun() as person) if person.pronoun != "me":
                self._resolve(partial(_check_person, person))
        if isinstance(node, p.Call | p.Observe | p.Ask) and node.into:
            self._bind(node, None)
        self._may_differ |= isinstance(node, p.Call | p.Wait)

    def _achieve(self, node: p.Achieve) -> None:
        context = self._context
        if not (goals := self._resolve(partial(ground_request, clauses=node.request))):
            self.has_work = True
            return
        problem = context.problem(self._budget)
        stages = plan([stage.goal for stage in goals.stages], problem)
        self.has_work |= any(stage.subtasks for stage in stages)
        world = problem.world
        context.belief.scene, context.belief.state = world.as_scene(), RobotState(tuple(world.held), stand=world.at)

    def _call(self, node: p.Call) -> None:
        context = self._context
        skill = next(it for it in context.robot.init.functions if it.name == node.skill)
        for parameter in filter(is_number, read_parameters(skill)):
            value, unit = node.arguments.get(parameter.name), dimension_of(parameter)
            if value is not None and not (isinstance(value, p.Quantity) and value.unit == unit):
                raise FaultError(f'{skill.name}: {parameter.name} is {{"value": a number, "unit": "{unit}"}}.')
        if unknown := node.arguments.keys() - skill.properties.keys():
            raise FaultError(f"{skill.name} has no parameter {min(unknown)[:100]!r}.")
        named = self._resolve(partial(named_things, context, node))
        unsettled = {name: "thing" for name, value in node.arguments.items() if isinstance(value, Noun)}
        arguments = {**plain_arguments(context, node, skill), **(named or unsettled)}
        try:
            read_action(write_action(skill, arguments), [skill])
        except ActionError as error:
            raise FaultError(f"{error}.") from None
        with contextlib.suppress(DoubtError):
            if named is not None:
                judge_call(context, skill, arguments)

    def _condition(self, condition: Condition) -> None:
        statements = [statement for alternative in condition.alternatives for statement in alternative]
        if any("yes" in statement.qualities for statement in statements):
            first = statements[0]
            is_plain = not (statements[1:] or first.subjects[1:] or first.qualities[1:] or first.places)
            if not (is_plain and self._kinds.get(first.subjects[0].variable) == "ask"):
                raise FaultError("The quality yes is for the variable of an earlier ask, alone in its condition.")
        else:
            self._check_variables(condition)
            with contextlib.suppress(*[CannotError] * self._may_differ):
                self._resolve(partial(is_met, condition=condition))
        self._may_differ = True

    def _aside(self, node: p.Node | None, *, keep_the_scene: bool = False) -> None:
        """A node that may not run. Its variables are not to be counted on."""
        belief, kinds = copy.copy(self._context.belief), dict(self._kinds)
        self.run(node)
        self._kinds = kinds
        self._context.belief = self._context.belief if keep_the_scene else belief

    def _bind(self, node: p.Find | p.ForEach | p.Call | p.Observe | p.Ask, things: list[str] | None) -> None:
        self._kinds[node.into] = node.node
        found = (things or [])[: 1 if isinstance(node, p.ForEach) else None]
        self._context.task.bindings[node.into] = Value(things=found, text="words")
        self._may_differ |= isinstance(node, p.Find | p.ForEach) and not found

    def _check_variables(self, part: object) -> None:
        for noun in parts_of(part, Noun):
            if noun.variable and self._kinds.get(noun.variable) not in ("find", "for_each"):
                raise FaultError(f"No earlier find or for_each has the variable {noun.variable!r}.")
        for text in parts_of(part, p.Variable):
            if self._kinds.get(text.variable) not in ("observe", "ask", "call"):
                raise FaultError(f"No earlier observe, ask or call has the variable {text.variable!r}.")

    def _resolve(self, work: Callable[[GroundingTurn], Result]) -> Result | None:
        """None if it cannot be settled yet."""
        context = self._context
        situation = replace(context.situation(), may_move=False)
        try:
            context.rules = resolve(rules_of, situation, self._conversation)[0]
            result, self._conversation = resolve(work, situation, self._conversation)
        except DoubtError:
            return None
        except AbsentError:
            if not self._may_differ:
                raise
            return None
        return result


def _check_person(noun: Noun, turn: GroundingTurn) -> None:
    if things := [name for name in choose(turn, noun) if name not in turn.world.people]:
        raise FaultError(f"{things[0]} is not a person.")


def _check_time(when: p.When) -> None:
    by_interval, of_a_day = when.after_sec or when.every_sec, when.minute or when.tomorrow or when.weekdays
    if by_interval if when.hour is not None else of_a_day or not by_interval or when.repeats != bool(when.every_sec):
        raise FaultError("A schedule has either after_sec and every_sec, or an hour with its minute, days and repeats.")
    if 0 < when.every_sec < MIN_PERIOD_SEC:
        raise FaultError(f"A schedule repeats at most every {MIN_PERIOD_SEC:g} seconds.")
