"""What a request's clauses come to together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planbridge_planner.task.descriptions import Command, Noun, Remark
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import absent, differ, things_meant
from planbridge_planner.task.grounding.coverage import caveat, look_everywhere
from planbridge_planner.task.grounding.meaning import Goals, Stage
from planbridge_planner.task.grounding.qualities import TREATMENTS, suitability
from planbridge_planner.task.grounding.referents import is_person
from planbridge_planner.task.grounding.stages import goals_of, label
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.grounding.verbs.dispatch import carry_out
from planbridge_planner.task.grounding.verbs.moving import place_the_rest
from planbridge_planner.task.grounding.verbs.prohibitions import is_prohibition, prohibit
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import is_household_noun
from planbridge_scene.formula import Goal, Quantified, atoms
from planbridge_scene.goals import And, Not, Or, write_goal
from planbridge_scene.grounding import UnknownThingError, ground
from planbridge_scene.scene import SUPPORTS, category_in_name
from planbridge_scene.taxonomy import name_of


def ground_request(turn: GroundingTurn, clauses: Sequence[Command | Remark]) -> Goals:
    """Turn a request's clauses into staged goals. Standing prohibitions are applied before the commands."""
    is_alone = all(_forbids(turn, clause) for clause in clauses if isinstance(clause, Command))
    early = [clause for clause in clauses if _binds_from_the_start(turn, clause)]
    ordered = [clause for clause in clauses if not any(clause is other for other in early)]
    for clause in early:
        _hear(turn, clause) if isinstance(clause, Remark) else prohibit(turn, clause, is_alone=is_alone)
    _ground_in_order(turn, ordered, is_alone)
    place_the_rest(turn)
    goals = goals_of(turn)
    return replace(goals, stages=()) if is_alone and not turn.steps else goals


def _ground_in_order(turn: GroundingTurn, clauses: list[Command | Remark], is_alone: bool) -> None:
    for remark in (clause for clause in clauses if isinstance(clause, Remark)):  # "the one on the desk is mine"
        turn.remarked.update(name for it in remark.nouns[:1] if it.said != "it" for name in candidates(turn, it).names)
    for index, clause in enumerate(clauses):
        if isinstance(clause, Remark):
            _hear(turn, clause)
        elif _forbids(turn, clause):
            prohibit(turn, clause, is_alone=is_alone)
        else:
            done = len(turn.steps)
            turn.more_to_come = any(isinstance(later, Command) and not later.negated for later in clauses[index + 1 :])
            turn.more_to_come |= "more" in clause.marks
            carry_out(turn, clause)
            _check_abilities(turn, done)


def ground_goals(turn: GroundingTurn, goals: Sequence[Goal]) -> Goals:
    """Formal goals need no choosing, but what they name or range over may have to be found. Raises SceneError."""
    for goal in goals:
        turn.destinations = {fact[2].lstrip("?") for fact in atoms(goal) if fact[0] in SUPPORTS and len(fact) == 3}
        try:
            ground(goal, turn.situation.scene)
        except UnknownThingError as error:
            words = name_of(category_in_name(error.name) or error.name).split()
            raise absent(turn, Noun(-1, error.name, words), is_real=True) from None
        for kind, category in _quantifiers(goal) if turn.situation.unseen else ():
            noun = Noun(-1, category, name_of(category).split())
            if not turn.world.of_kind(category):  # "all of none" is true, but only with nowhere left to look
                absent(turn, noun, is_real=True)
            elif kind == "forall" and not all(map(turn.world.is_fixed, turn.world.of_kind(category))):
                look_everywhere(turn, noun)
    exhaustive = any(kind == "forall" for goal in goals for kind, _ in _quantifiers(goal))
    return Goals(tuple(Stage(goal, write_goal(goal)) for goal in goals), exhaustive=exhaustive, caveat=caveat(turn))


def _quantifiers(goal: Goal) -> list[tuple[str, str]]:
    if isinstance(goal, Quantified):
        return [*((goal.kind, category) for _, category in goal.variables), *_quantifiers(goal.body)]
    parts = (goal.part,) if isinstance(goal, Not) else goal.parts if isinstance(goal, And | Or) else ()
    return [quantifier for part in parts for quantifier in _quantifiers(part)]


def _forbids(turn: GroundingTurn, command: Command) -> bool:
    """To be told "don't leave it open" is to be asked for something."""
    return is_prohibition(turn, command) and not (command.verb == "leave" and _names_a_state(command))


def _names_a_state(command: Command) -> bool:
    return bool(command.results or command.marks & {"on", "off"})


def _binds_from_the_start(turn: GroundingTurn, clause: Command | Remark) -> bool:
    """In "clear the table, but don't touch the vase" the end governs the beginning."""
    if isinstance(clause, Remark):
        return bool(clause.attitude)
    if clause.verb in ("close", "leave") and clause.negated:
        return False
    return _forbids(turn, clause) and not any(part.noun.pronoun in ("it", "them") for part in clause.parts)


def _hear(turn: GroundingTurn, remark: Remark) -> None:
    named = [noun for noun in remark.nouns if noun.pronoun != "it"]
    if remark.attitude == "dislikes":
        turn.spared |= things_meant(turn, named)
    elif remark.attitude:
        turn.wishes.liked += named
    things = [name for noun in remark.nouns for name in _remarked_on(turn, noun)]
    for noun in (noun for noun in named[:1] if noun.links and not remark.attitude and is_household_noun(noun.words)):
        turn.unseen_topic = None if candidates(turn, replace(noun, links=[])).names else noun
    turn.mention(name for name in things if turn.world.is_fixed(name) and not turn.unseen_topic)
    turn.mention(name for name in things if not turn.world.is_fixed(name))
    turn.remarked.update(things)


def _remarked_on(turn: GroundingTurn, noun: Noun) -> list[str]:
    """Nothing where it could be several things, so that a later "it" leads to a question."""
    world = turn.world
    if noun.pronoun == "it":
        fitting = [] if turn.mentions else candidates(turn, replace(noun, pronoun="thing")).names
        return fitting if len(fitting) == 1 else []
    names = candidates(turn, noun, lambda name: not world.is_fixed(name)).names
    if (
        not names and noun.words and not is_person(turn, noun)
    ):  # "I spilled my coke on the table" does not say where the can is
        names = candidates(turn, replace(noun, links=[])).names
    if noun.plural or len(names) < 2:
        return names
    turn.remarked.update(names)
    return [] if differ(turn, names) or not noun.words else names[:1]


def _check_abilities(turn: GroundingTurn, first_step: int) -> None:
    scene = turn.situation.scene
    for step in turn.steps[first_step:]:
        lacking = [
            (f, true) for f, true in step.literals if not turn.is_able(f[0], true) and (f in scene.facts) != true
        ]
        if lacking:
            raise turn.refuse("unable", step=label(turn, lacking))
        for (state, thing, *_), true in (literal for literal in step.literals if literal[0][0] in TREATMENTS):
            if true and suitability(turn.world, thing, lexicon().ruined_by.get(TREATMENTS[state], [])) is not None:
                raise turn.refuse("would_ruin", thing=turn.names.one(thing))
