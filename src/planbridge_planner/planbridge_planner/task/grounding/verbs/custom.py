"""Verbs that only the robot's own skills know: "water the plant" asks for the effects of a skill `water`."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.task.descriptions import Command, DescriptionPart, NotUnderstoodError, described
from planbridge_planner.task.grounding.choosing import choose
from planbridge_planner.task.grounding.meaning import CustomSkill
from planbridge_planner.task.grounding.turn import GroundingTurn, RequestedStep
from planbridge_planner.words.english import verb_stems
from planbridge_scene.formula import And, AtLeast, Atom, Goal, Not, Or, Quantified, atoms
from planbridge_scene.taxonomy import name_of, singulars


def skill_for(turn: GroundingTurn, command: Command) -> CustomSkill | None:
    """The skill whose name, description or effect begins with the verb, and shares the most words with the rest."""
    verb = (command.token.stem or command.token.text).split()[:1]
    said = {
        *command.token.text.split(),
        *(form for p in command.parts for word in p.noun.words for form in _forms(word)),
    }

    def begins(skill: CustomSkill) -> bool:
        openers = [*name_of(skill.name).split(), *name_of(skill.description).split()[:1]]
        openers += [fact[0] for fact in atoms(skill.effects)]
        return any(form in verb for word in openers for form in (word, *verb_stems(word)))

    fitting = filter(begins, turn.situation.custom_skills)
    return max(fitting, key=lambda skill: len(said.intersection(name_of(skill.name).split())), default=None)


def use_skill(turn: GroundingTurn, command: Command, skill: CustomSkill) -> None:
    """Ask for a skill's effects on the things named. Raises NotUnderstoodError if too few are named."""
    used = {word for fact in atoms(skill.effects) for word in fact[1:]}
    parameters = [name for parameter in skill.parameters if (name := f"?{parameter.lstrip('?')}") in used]
    parts = [part for part in command.parts if part.prep != "for" and part.noun.pronoun != "me"]
    if len(parts) < len(parameters):
        raise NotUnderstoodError(command.token.text)
    if parameters:
        _use_on_things(turn, skill, parameters, parts)
    else:
        _use_by_itself(turn, skill, parts)


def _use_by_itself(turn: GroundingTurn, skill: CustomSkill, parts: list[DescriptionPart]) -> None:
    """As in "make coffee": the nouns must be the skill's own."""
    own = {form for word in name_of(f"{skill.name} {skill.description}").split() for form in _forms(word)}
    for part in parts:
        if not part.noun.words or own.isdisjoint(_forms(part.noun.words[-1])):
            raise NotUnderstoodError(part.noun.said)
    turn.steps.append(RequestedStep([], effects=(skill.effects,), label=name_of(skill.name)))


def _use_on_things(
    turn: GroundingTurn, skill: CustomSkill, parameters: list[str], parts: list[DescriptionPart]
) -> None:
    """The first parameter may take a list of things, and each of the others takes one."""
    cut = len(parts) - len(parameters) + 1
    starts = [index for index, part in enumerate(parts[:cut]) if index == 0 or not part.prep]
    nouns = [described(parts[i].noun, parts[i + 1 : j]) for i, j in zip(starts, [*starts[1:], cut], strict=True)]
    things = [name for noun in nouns for name in choose(turn, noun)]
    others = [choose(turn, part.noun)[0] for part in parts[cut:]]
    effects = tuple(_bind(skill.effects, dict(zip(parameters, [thing, *others], strict=True))) for thing in things)
    turn.steps.append(
        RequestedStep([], effects=effects, label=f"{name_of(skill.name)}: {turn.names.many(things + others)}")
    )
    turn.mention(things)


def _forms(word: str) -> list[str]:
    return [word, *singulars(word)]


def _bind(goal: Goal, names: dict[str, str]) -> Goal:
    if isinstance(goal, Atom):
        return Atom(tuple(names.get(word, word) for word in goal.fact))
    if isinstance(goal, Not):
        return Not(_bind(goal.part, names))
    if isinstance(goal, Quantified):
        return replace(goal, body=_bind(goal.body, names))
    if isinstance(goal, And | Or | AtLeast):
        return replace(goal, parts=tuple(_bind(part, names) for part in goal.parts))
    return goal
