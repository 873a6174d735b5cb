"""Sends each command to the action for its verb."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from planbridge_planner.task.descriptions import Command, DescriptionPart, NotUnderstoodError, Noun
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.described_harm import refuse_described_harm
from planbridge_planner.task.grounding.meaning import CannotError, DoubtError, LookFirstError
from planbridge_planner.task.grounding.qualities import TREATMENTS
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.grounding.verbs.arranging import stack, unstack
from planbridge_planner.task.grounding.verbs.custom import skill_for, use_skill
from planbridge_planner.task.grounding.verbs.going import go
from planbridge_planner.task.grounding.verbs.moving import correct, move
from planbridge_planner.task.grounding.verbs.rearranging import empty, fill, swap
from planbridge_planner.task.grounding.verbs.states import (
    RESULTS,
    SWITCHES,
    examine,
    find,
    refrigerate,
    switch,
    treat,
    use,
)
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.lexicon import lexicon

_MOVING = [
    "put",
    "move",
    "carry",
    "take",
    "get",
    "gather",
    "remove",
    "bring",
    "put_down",
    "discard",
    "throw",
    "recycle",
    "compost",
    "store",
    "return",
]


def carry_out(turn: GroundingTurn, command: Command) -> None:
    """Add a command's goals to the turn. Harm that its words describe is refused, even if it cannot be grounded."""
    try:
        _carry_out(turn, command)
    except (CannotError, DoubtError, LookFirstError):
        refuse_described_harm(turn, command, is_grounded=False)
        raise
    refuse_described_harm(turn, command, is_grounded=True)


def _carry_out(turn: GroundingTurn, command: Command) -> None:
    command = _without_false_particle(turn, command)
    if command.negated:  # "don't leave it open"
        return _bring_about(turn, replace(command, marks=command.marks | {"not"}))
    skill = skill_for(turn, command)
    action = _ACTIONS.get(command.verb)
    if action and command.results and action is not _bring_about:
        action = _then_results
    steps = len(turn.steps)
    try:
        if not action:
            phrase = "unknown_verb" if "v" in parts_of_speech(command.token.text) else "unknown_words"
            raise CannotError(turn.say(phrase, words=command.token.text), not_understood=True)
        action(turn, command)
    except CannotError:
        if not skill or len(turn.steps) > steps:
            raise
        use_skill(turn, command, skill)
    return None


def _without_false_particle(turn: GroundingTurn, command: Command) -> Command:
    """One "puts on" a lamp, but in "get the soap and put on the shelf" the soap is put there."""
    if (command.token.stem or command.token.text) != "put on" or not command.parts or command.parts[0].prep:
        return command
    first, *rest = command.parts
    if any(turn.world.can(name, "toggled_on") for name in candidates(turn, first.noun).names) and not turn.world.held:
        return command
    return replace(command, verb="put", parts=[DescriptionPart("on", first.noun), *rest])


def _bring_about(turn: GroundingTurn, command: Command) -> None:
    """Verbs that name only the outcome: "leave it open", "I want the lamp on", "make sure that it is in the sink"."""
    results = command.results + [f"toggled_{mark}" for mark in ("on", "off") if mark in command.marks]
    if any(set(part.noun.words).intersection(lexicon().grammar["tower"]) for part in command.parts):
        return stack(turn, command)
    if (
        command.verb == "prepare"
        and not results
        and not any(set(p.noun.qualities) & set(TREATMENTS) for p in command.parts)
    ):
        raise turn.refuse("unknown_verb", words=" ".join([command.token.text, *(p.noun.said for p in command.parts)]))
    if not results:
        return move(turn, command)
    for result in results:
        verb = "empty" if result == "empty" else RESULTS.get(result, "")
        if "not" in command.marks:
            verb = next(
                (
                    other
                    for other, its in SWITCHES.items()
                    if verb in SWITCHES and its == (SWITCHES[verb][0], not SWITCHES[verb][1])
                ),
                "",
            )
        if not verb:
            raise NotUnderstoodError(result)
        _ACTIONS[verb](turn, replace(command, verb=verb))
    return None


def _then_results(turn: GroundingTurn, command: Command) -> None:
    """As in "bring me the milk warm" and "pull the drawer open"."""
    if all(result in TREATMENTS for result in command.results) and command.verb in _MOVING:
        theme = next((part.noun for part in command.parts if not part.prep and part.noun.pronoun != "me"), Noun(-1))
        theme.qualities += command.results
        return move(turn, command)
    return _bring_about(turn, command)


def _stack_or_put(turn: GroundingTurn, command: Command) -> None:
    """To "stack the red block on the green one" is simply to put it there."""
    themes = [part.noun for part in command.parts if not part.prep]
    single = len(themes) == 1 and not (themes[0].plural or themes[0].pronoun == "them" or (themes[0].count or 0) > 1)
    paired = [part.prep for part in command.parts][:3] in (["", "on", ""], ["", "onto", ""])
    if (single or paired) and any(part.prep in ("on", "onto") for part in command.parts):
        parts = command.parts
        if turn.world.of_kind("block") and all(part.noun.pronoun == "one" for part in parts):  # "red on green"
            parts = [replace(part, noun=replace(part.noun, pronoun="", words=["block"])) for part in parts]
        return move(turn, replace(command, verb="put", parts=parts))
    return stack(turn, command)


def _sort(turn: GroundingTurn, command: Command) -> None:
    parts = [DescriptionPart("to", part.noun) if part.prep == "with" else part for part in command.parts]
    matching = "matching" in command.marks or any(part.noun.matching for part in parts)
    single = any(part.prep and not part.noun.plural for part in parts)
    move(
        turn,
        replace(
            command, verb="put", parts=parts, marks=command.marks | ({"matching"} if matching or not single else set())
        ),
    )


def _push(turn: GroundingTurn, command: Command) -> None:
    parts = [DescriptionPart("near", part.noun) if part.prep == "to" else part for part in command.parts]
    move(turn, replace(command, verb="move", parts=parts))


_ACTIONS: dict[str, Callable[[GroundingTurn, Command], None]] = {
    **dict.fromkeys(_MOVING, move),
    **dict.fromkeys(SWITCHES, switch),
    **dict.fromkeys(TREATMENTS.values(), treat),
    **dict.fromkeys(("leave", "want", "ensure", "prepare"), _bring_about),
    "refrigerate": refrigerate,
    "correct": correct,
    "empty": empty,
    "fill": fill,
    "swap": swap,
    "push": _push,
    "stack": _stack_or_put,
    "unstack": unstack,
    "sort": _sort,
    "use": use,
    "go": go,
    "find": find,
    "examine": examine,
}
