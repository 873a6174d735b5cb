"""What a program may ask for: a task, here and now. All that outlasts a task, or allows one, is a person's to say."""

from __future__ import annotations

from collections.abc import Sequence

from pydantic import ValidationError

from planbridge_planner.dialogue.reader import Reader
from planbridge_planner.language.reading import Control, ReadRequest, Unread
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategy import Outcome
from planbridge_planner.task import program as p
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.descriptions import Command
from planbridge_planner.task.state import TaskState
from planbridge_planner.task.validation import mistakes_in
from planbridge_protocol.messages import Function, Json
from planbridge_protocol.outcomes import Reason, declined
from planbridge_scene.goals import Atom, Not, read_goal
from planbridge_scene.scene import SceneError

MAX_RUNS = 5000  # of nodes, with every loop unrolled


async def requested_task(
    context: ExecutionContext, reader: Reader, instruction: StoredInstruction
) -> TaskState | Outcome:
    """No guess and no language model: each would need a person's yes."""
    assert instruction.request
    if instruction.request.program is not None:
        program = _read_program(instruction.request.program, context.robot.init.functions)
    else:
        match await reader.reconsider(instruction.text, await reader.read(instruction.text)):
            case Control():
                return _decline(Reason.NOT_PERMITTED, "Only a person can allow, pause, resume or repeat a task.")
            case Unread(phrase, words):
                reason = Reason.UNSUPPORTED if phrase == "no_skill" else Reason.NOT_UNDERSTOOD
                return _decline(reason, context.wording.say(phrase, words=words))
            case ReadRequest(guess=guess) if guess:
                return _decline(Reason.NOT_UNDERSTOOD, context.wording.say("unsure_of_a_guess", words=guess))
            case ReadRequest(program=program):
                pass
    if isinstance(program, Outcome):
        return program
    naming = context.repertoire.services.get("name_this")  # under a new name a thing would escape a prohibition
    if naming and any(isinstance(node, p.Call) and node.skill == naming.name for node in p.walk(program.steps)):
        return _decline(Reason.NOT_PERMITTED, "Only a person can rename a room or a piece of furniture.")
    if any(isinstance(node, p.Schedule | p.Remember | p.Forget) for node in p.walk(program.steps)):
        return _decline(Reason.NOT_PERMITTED, "Only a person can change my prohibitions, lessons and schedule.")
    return TaskState(text=instruction.text, program=program, is_requested=True)


def _decline(reason: Reason, text: str) -> Outcome:
    return Outcome(text, is_declined=True, result=declined(reason))


def _read_program(given: Json, skills: Sequence[Function]) -> p.Program | Outcome:
    try:
        program = p.Program.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        return _decline(Reason.INVALID, f"program.{'.'.join(map(str, fault['loc']))[:300]}: {fault['msg'][:300]}")
    nodes = list(p.walk(program.steps))
    if not 0 < len(nodes) <= p.MAX_NODES:
        return _decline(Reason.INVALID, f"A program has 1 to {p.MAX_NODES} nodes.")
    if sum(map(_runs, program.steps)) > MAX_RUNS:
        return _decline(Reason.INVALID, f"A program's loops may come to at most {MAX_RUNS:,} steps.")
    if mistake := next(mistakes_in(program, skills), ""):
        return _decline(Reason.INVALID, f"program: {mistake[:300]}")
    if not all(_only_shuts_off(node.safely) for node in nodes if isinstance(node, p.Sequence) and node.safely):
        return _decline(Reason.NOT_PERMITTED, "`safely` may only switch off and close, as it also runs after a stop.")
    return program


def _runs(node: p.Node | None) -> int:
    match node:
        case p.Sequence():
            return 1 + sum(map(_runs, node.steps))
        case p.If():
            return 1 + max(_runs(node.then), _runs(node.otherwise))
        case p.Repeat():
            return (node.times or 1) * _runs(node.body)
        case p.Until() | p.ForEach():  # each round waits for the scene
            return _runs(node.body)
    return 1


def _only_shuts_off(node: p.Node) -> bool:
    if not isinstance(node, p.Achieve):
        return False
    try:
        goals = list(map(read_goal, node.goals))
    except SceneError:
        return False
    return all(
        isinstance(it, Command) and it.verb in ("switch_off", "close") and not (it.results or it.negated)
        for it in node.request
    ) and all(
        isinstance(it, Not) and isinstance(it.part, Atom) and it.part.fact[0] in ("toggled_on", "open") for it in goals
    )
