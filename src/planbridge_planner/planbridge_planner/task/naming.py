"""Has the robot rename a room or a piece of furniture for good."""

from __future__ import annotations

from functools import partial

from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.task.acting import perform
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounder import Grounder
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import choose, which
from planbridge_planner.task.grounding.meaning import CannotError
from planbridge_planner.task.grounding.referents import rooms_called
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.program import Remember
from planbridge_protocol.error_codes import ErrorCode


async def rename(context: ExecutionContext, grounder: Grounder, node: Remember) -> bool:
    """False if the robot keeps no such names, so that the name can only be learned as that of a place."""
    say, skill = context.wording.say, context.repertoire.services.get("name_this")
    if not skill and (node.thing or node.place):
        raise NoPlanError("lacks_skill", ability="rename")
    if not skill:
        return False
    if not context.may_move:  # an action would end the running task
        raise CannotError(say("busy_to_rename"))
    what = " ".join(node.place.words) if node.place else node.kind
    what = await grounder.resolve(partial(_the_one, node.thing)) if node.thing else what
    before, state = context.wording, context.state
    try:
        arguments = {"name": node.name, "what": what}
        result = await perform(context, skill, arguments, say("step_rename", name=node.name), is_repeatable=False)
    except NoPlanError as error:
        if node.kind == "room" and context.error_code is ErrorCode.UNKNOWN_THING and state.stand:
            context.belief.state = state
            return False
        raise (
            CannotError(say("not_renamed", why=error.values["error"])) if error.reason == "failed" else error
        ) from None
    was, name, other = (
        str(result.get(key) or "") if isinstance(result, dict) else "" for key in ("was", "name", "other_room")
    )
    _follow(context, node.name, was, name)
    old = before.name(was) if was in before.scene.things else f'"{was.replace("_", " ")}"'
    context.answer(say("renamed", old=old, name=node.name) if was not in ("", name) else say("taught"))
    context.tell(say("other_room_renamed", name=other.replace("_", " ")) if other else "")
    return True


def _the_one(noun: Noun, turn: GroundingTurn) -> str:
    """For going there any table would do, but not for this."""
    if rooms := rooms_called(turn, noun.words):
        return rooms[0]
    found, fitting = choose(turn, noun), candidates(turn, noun).names
    if len(found) != 1:
        raise turn.refuse("one_at_a_time", thing=noun.said)
    if len(fitting) > 1 and str(noun.position) not in turn.answers:
        raise which(turn, noun, list(fitting))
    return found[0]


def _follow(context: ExecutionContext, words: str, was: str, name: str) -> None:
    """A place that was taught stays where it is, unless these very words were its name."""
    context.memory.lessons = [
        it.model_copy(update={"place": (it.place[0], name)}) if it.place and it.place[1] == was else it
        for it in context.memory.lessons
        if not (it.place and it.place[0] == words)
    ]
