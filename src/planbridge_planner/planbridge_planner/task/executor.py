"""Runs a task program, from its start or from where it stands."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable
from functools import partial

from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.task import program as p
from planbridge_planner.task.achieving import Achiever
from planbridge_planner.task.acting import shut_the_doors
from planbridge_planner.task.belief import EVIDENCE_SEC
from planbridge_planner.task.calling import call, wait
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.descriptions import Condition
from planbridge_planner.task.grounder import AnswerListener, Grounder, TextReader
from planbridge_planner.task.grounding.meaning import CannotError, DoubtError
from planbridge_planner.task.grounding.verbs.going import places_meant
from planbridge_planner.task.information_nodes import InformationNodes
from planbridge_planner.task.schedule import schedule
from planbridge_planner.task.state import GoalProgress, StackFrame, TaskState, Value
from planbridge_planner.task.teaching import forget, remember
from planbridge_planner.task.text_form import lines_of
from planbridge_protocol.system_messages import PROGRAM

MakeAchiever = Callable[[ExecutionContext, Grounder], Achiever]
_MAX_SHOWN_LINES = 30
_MAX_LINE_CHARS = 80


class Executor:
    """The task's position has a frame for each control node on the way to the node that runs.

    It is stored before each action, so a planner that takes the task over goes on with that node.
    """

    def __init__(
        self, context: ExecutionContext, reader: TextReader, listener: AnswerListener, achiever: MakeAchiever = Achiever
    ) -> None:
        self._context = context
        self._grounder = Grounder(context, reader, listener)
        self._information = InformationNodes(context, self._grounder, reader)
        self._achiever = achiever(context, self._grounder)
        self.has_achieved = False
        self.ends_on_a_false_condition = False

    async def run(self) -> None:
        """Raises CannotError, DoubtError, NoPlanError or StoppedError unless all of it has been done."""
        await self._run(p.Sequence(steps=self._context.task.program.steps), 0)
        if self._context.may_move and self._context.task.done:
            await shut_the_doors(self._context)

    async def leave_things_safe(self, given_up: TaskState) -> None:
        """Undo what a task has left half done, as far as that can be."""
        context = self._context
        task = context.task
        try:
            for node in clean_ups_of(given_up):
                anew = {"program": p.Program(steps=[node]), "position": [], "progress": GoalProgress()}
                context.task = task.model_copy(update={**anew, "bindings": given_up.bindings})
                context.stored_task = task  # a planner that takes over must not take the clean-up for the task
                with contextlib.suppress(CannotError, DoubtError, NoPlanError):
                    await self._run(p.Sequence(steps=context.task.program.steps), 0)
        finally:
            task.done, context.task, context.stored_task = context.task.done, task, None

    async def _run(self, node: p.Node, depth: int) -> None:
        if not isinstance(node, p.Control):
            return await self._run_leaf(node)
        position = self._context.task.position
        position += [StackFrame()] * (len(position) <= depth)
        frame = position[depth]
        while child := await self._next_child(node, frame, has_begun=len(position) > depth + 1):
            await self._run(child, depth + 1)
            frame.child += isinstance(node, p.Sequence)
            frame.round += not isinstance(node, p.Sequence)
            if isinstance(node, p.Repeat | p.Until):
                self._context.belief.observe_anew()
        del position[depth:]
        return None

    async def _next_child(self, node: p.Control, frame: StackFrame, has_begun: bool) -> p.Node | None:
        context = self._context
        match node:
            case p.Sequence():
                return node.steps[frame.child] if frame.child < len(node.steps) else None
            case p.Repeat():
                if node.times is None and not (frame.round or has_begun):
                    context.tell(context.wording.say("until_stopped"))
                if node.times is None and frame.round and not has_begun:
                    await _wait_if_idle(context)
                return node.body if node.times is None or frame.round < node.times else None
            case p.If():
                if frame.items is None:
                    frame.child, frame.items = int(not await self._holds(node.condition)), []
                self.ends_on_a_false_condition = not (node.then, node.otherwise)[frame.child]
                return None if frame.round else (node.then, node.otherwise)[frame.child]
            case p.ForEach():
                if frame.items is None:
                    frame.items = await self._grounder.resolve(partial(places_meant, noun=node.description))
                    context.task.progress = GoalProgress()
                if frame.round >= len(frame.items):
                    return None
                context.task.bindings[node.into] = Value(things=[frame.items[frame.round]])
                return node.body
        if frame.items != [str(frame.round)]:  # the condition has not been judged for this round
            if await self._holds(node.condition):
                self.has_achieved = True
                return None
            if frame.round >= node.at_most:
                raise CannotError(context.wording.say("still_not_so"))
            frame.items = [str(frame.round)]
        return node.body

    async def _holds(self, condition: Condition) -> bool:
        self._context.begin_node()
        truth = await self._information.is_met(condition)
        self._context.task.progress = GoalProgress()
        return truth

    async def _run_leaf(self, node: p.Leaf) -> None:
        context = self._context
        context.begin_node()
        self.ends_on_a_false_condition = False
        context.belief.observe_anew(after_sec=EVIDENCE_SEC)
        self._show_the_program()
        match node:
            case p.Achieve():
                await self._achiever.achieve(node)
                self.has_achieved |= bool(context.progress.goals)
            case p.Call():
                await call(context, self._grounder, node)
            case p.Wait():
                await wait(context, node)
            case p.Find():
                await self._information.find(node)
            case p.Observe():
                await self._information.observe(node)
            case p.Ask():
                await self._information.ask(node)
            case p.Say():
                await self._information.say(node)
            case p.Schedule():
                schedule(context, node)
            case p.Remember():
                await remember(context, self._grounder, node)
            case p.Forget():
                await forget(context, self._grounder, node)
        context.task.progress = GoalProgress()

    def _show_the_program(self) -> None:
        """A single request is told well enough by its steps."""
        context, task = self._context, self._context.task
        if not context.may_move or p.is_only_talk(task.program) or len(lines := lines_of(task.program.steps)) < 2:
            return
        path = tuple(frame.child for frame in task.position)
        current = next((number for number, line in enumerate(lines) if line.path == path), 0)
        first = max(0, min(current - _MAX_SHOWN_LINES // 2, len(lines) - _MAX_SHOWN_LINES))
        shown = ["  " * line.depth + line.text[:_MAX_LINE_CHARS] for line in lines[first : first + _MAX_SHOWN_LINES]]
        told = {"version": 1, "lines": shown, "current": current - first}
        context.robot.explain(PROGRAM, json.dumps(told, ensure_ascii=False))


async def _wait_if_idle(context: ExecutionContext) -> None:
    """A round in which nothing had to be done must not be followed by the next at once."""
    if not context.task.has_acted:
        await wait(context, p.Wait(seconds=1))
        context.task.progress = GoalProgress()
    context.task.has_acted = False


def clean_ups_of(task: TaskState) -> list[p.Node]:
    """What must be put right if the task is given up where it stands, the innermost first."""
    return [node.safely for node in reversed(_path_of(task)) if isinstance(node, p.Sequence) and node.safely]


def _path_of(task: TaskState) -> list[p.Node]:
    """The nodes from the top of the program down to the one that it stands at."""
    nodes: list[p.Node] = [p.Sequence(steps=task.program.steps)]
    for frame in task.position:
        match nodes[-1]:
            case p.Sequence(steps=steps) if frame.child < len(steps):
                nodes.append(steps[frame.child])
            case p.If(then=then, otherwise=otherwise) if frame.items is not None:
                nodes += filter(None, [(then, otherwise)[frame.child]])
            case p.Repeat(body=body) | p.ForEach(body=body) | p.Until(body=body):
                nodes.append(body)
    return nodes
