"""Runs a task, and finds the words for how it ended."""

from __future__ import annotations

import contextlib
from typing import Literal

from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.strategy import Outcome
from planbridge_planner.task import program as p
from planbridge_planner.task.acting import shut_the_doors
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.executor import Executor, clean_ups_of
from planbridge_planner.task.grounding.meaning import AbsentError, CannotError, DoubtError
from planbridge_planner.task.retries import RetryPolicy
from planbridge_planner.task.state import Question, TaskState
from planbridge_protocol.outcomes import Reason, RequestResult

_MAX_TRAIL = 8
_RULES = {  # by the phrase that names them
    "harm": Reason.HAZARD,
    "would_ruin": Reason.HAZARD,
    "forbidden": Reason.FORBIDDEN,
    "barred": Reason.FORBIDDEN,
    "untouchable": Reason.FORBIDDEN,
    "avoided": Reason.FORBIDDEN,
}
_OBSTACLES = {
    "missing": Reason.NOT_FOUND,
    "lacks_skill": Reason.UNSUPPORTED,
    "unable": Reason.UNSUPPORTED,
    "bad_goal": Reason.INVALID,
}

State = Literal["success", "failed", "interrupted"]


async def run_task(context: ExecutionContext, executor: Executor, task: TaskState) -> Outcome:
    """Raises CannotError for words that turn out not to be understood before anything has been done."""
    memory, context.task = context.memory, task
    needs_the_body = not p.is_only_talk(task.program)
    if context.may_move and not task.position:
        _note_where_it_stands(context, needs_the_body)
    if needs_the_body:
        await _take_over(context, executor, task)
    try:
        await executor.run()
    except DoubtError as doubt:
        task.question = Question(topic=doubt.topic, options=doubt.options, wants_a_yes=doubt.wants_a_yes)
        memory.suspended = task if context.may_move else memory.suspended
        await _tidy_up(context, executor)
        return _outcome(context, doubt.text, "interrupted", question(doubt))
    except CannotError as cannot:
        await _tidy_up(context, executor)
        if cannot.not_understood and not task.done:
            raise
        return _outcome(context, cannot.text, "failed", refusal(cannot, task.has_acted))
    except NoPlanError as error:
        wording = context.wording
        text = wording.say("gave_up" if task.has_acted else "no_plan", reason=wording.reason(error))
        result = _failure(context, error)
        if context.running:
            context.tick_off(context.running, "failed")
        await _tidy_up(context, executor)
        lacking = unused_skills(context) if error.reason in ("lacks_skill", "no_effect") else ""
        return _outcome(context, f"{text} {lacking}".strip(), "failed", result, is_a_task=True)
    closing = _closing(context, executor)
    text = " ".join(filter(None, [closing, *task.caveats]))
    data = {name: value.model_dump(mode="json") for name, value in task.bindings.items()}
    result = RequestResult(status="done" if closing or task.done else "answered", data=data or None)
    return _outcome(context, text, "success", result, is_a_task=bool(closing))


def question(doubt: DoubtError) -> RequestResult:
    """The result that tells a program which question its request has run into."""
    reason = Reason.NEEDS_PERSON if doubt.wants_a_yes else Reason.NEEDS_ANSWER
    return RequestResult(status="asked", code=reason.value, options=list(doubt.options))


def refusal(cannot: CannotError, has_acted: bool = False) -> RequestResult:
    """The result that tells a program why its request was not done, as a code."""
    if cannot.not_understood:
        return _not_done("", Reason.NOT_UNDERSTOOD.value, has_acted)
    reason = Reason.NOT_FOUND if isinstance(cannot, AbsentError) else _OBSTACLES.get(cannot.phrase, Reason.IMPOSSIBLE)
    return _not_done(cannot.phrase, reason.value, has_acted)


def _failure(context: ExecutionContext, error: NoPlanError) -> RequestResult:
    reason = _OBSTACLES.get(error.reason) or context.error_code or Reason.IMPOSSIBLE
    return _not_done(error.reason, reason.value, context.task.has_acted)


def _not_done(phrase: str, code: str, has_acted: bool) -> RequestResult:
    """What a rule forbids is declined, however far the robot had come."""
    if phrase in _RULES:
        return RequestResult(status="declined", code=_RULES[phrase].value)
    return RequestResult(status="failed" if has_acted else "declined", code=code)


def unused_skills(context: ExecutionContext) -> str:
    """A sentence that names the declared skills which no plan can use. Empty if there are none."""
    names = ", ".join(name[:60] for name in list(context.repertoire.unused)[:20])
    return context.wording.say("unusable_skills", skills=names) if names else ""


def _note_where_it_stands(context: ExecutionContext, needs_the_body: bool) -> None:
    conversation, stand = context.memory.conversation, context.state.stand
    trail = (*conversation.trail, stand)[-_MAX_TRAIL:] if stand and needs_the_body else conversation.trail
    context.memory.conversation = conversation.model_copy(update={"sent": None, "trail": trail})


async def _take_over(context: ExecutionContext, executor: Executor, task: TaskState) -> None:
    """What an earlier task has switched on for a time is switched off first."""
    memory, earlier = context.memory, context.memory.current
    if earlier and earlier.key != task.key and clean_ups_of(earlier):
        context.tell(context.wording.say("tidying_up", words=earlier.text))
        await executor.leave_things_safe(earlier)
        memory.suspended = None if memory.suspended and memory.suspended.key == earlier.key else memory.suspended
    memory.current = task


async def _tidy_up(context: ExecutionContext, executor: Executor) -> None:
    """A task that cannot go on leaves things as it found them, if it can."""
    if context.may_move and (context.task.done or context.task.has_acted):
        await executor.leave_things_safe(context.task)
        context.retries = RetryPolicy()
        with contextlib.suppress(NoPlanError, DoubtError):
            await shut_the_doors(context)


def _closing(context: ExecutionContext, executor: Executor) -> str:
    """An answer needs no "done" after it."""
    task, say = context.task, context.wording.say
    if context.has_answered:
        return ""
    if executor.ends_on_a_false_condition and not (task.has_acted and task.program.steps[1:]):
        return say("condition_false")
    return say("done") if task.has_acted else say("already_done") if executor.has_achieved else ""


def _outcome(
    context: ExecutionContext, text: str, state: State, result: RequestResult, *, is_a_task: bool = False
) -> Outcome:
    task, memory = context.task, context.memory
    is_a_task |= bool(task.done or context.running)
    if memory.current is task:
        memory.current, memory.went_well = None, state == "success"
        if is_a_task:
            memory.note(task.text, state)
    if task.done:
        context.show([], speak=False)
    return Outcome(text, state if is_a_task and context.may_move else None, state == "failed", result)
