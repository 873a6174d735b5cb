"""What a text's clauses come to together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planbridge_planner.task.descriptions import Clause, Command, Condition, Inquiry, Noun, Part, Remark, Word
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import differ, things_meant
from planbridge_planner.task.grounding.inquiries import answer, is_met
from planbridge_planner.task.grounding.meaning import Answer, Meaning, Refusal, Stop, Task
from planbridge_planner.task.grounding.stages import label, task_of
from planbridge_planner.task.grounding.turn import Literal, Turn
from planbridge_planner.task.grounding.verbs.dispatch import carry_out, is_prohibition, prohibit
from planbridge_planner.task.grounding.verbs.moving import place_the_rest
from planbridge_planner.task.grounding.verbs.placing import check_allowed


def interpret(turn: Turn, clauses: list[Clause], marks: set[str]) -> Meaning:
    commands = [clause for clause in clauses if isinstance(clause, Command)]
    for command in commands:
        if command.verb == "stop" and any(_has_switch(turn, part.noun) for part in command.parts):
            command.verb = "switch_off"  # "stop the fan"
    if commands and _means_stop(commands[-1], alone=len(clauses) == 1):
        return Stop(turn.say("stopping"))
    if not commands:
        clauses = [*clauses, *_implied(clauses)]
    clauses = [clause for clause in clauses if not (isinstance(clause, Command) and clause.verb == "stop")]
    early = [clause for clause in clauses if _binds_from_the_start(turn, clause)]
    ordered = [clause for clause in clauses if not any(clause is other for other in early)]
    for clause in early:
        _hear(turn, clause) if isinstance(clause, Remark) else prohibit(turn, clause)  # type: ignore[arg-type]
    for remark in (clause for clause in ordered if isinstance(clause, Remark)):  # "the one on the desk is mine"
        subjects = (candidates(turn, noun).names for noun in remark.nouns[:1])
        turn.remarked.update(name for names in subjects for name in names)
    answers, asked, verdicts = [], False, dict[int, bool]()
    for index, clause in enumerate(ordered):
        if isinstance(clause, Inquiry):
            answers.append(answer(turn, clause))
        elif isinstance(clause, Remark):
            _hear(turn, clause)
        elif not _applies(turn, clause, verdicts):
            asked = True
        elif is_prohibition(turn, clause):
            prohibit(turn, clause)
        else:
            asked, done = True, len(turn.steps)
            turn.more_to_come = any(isinstance(later, Command) and not later.negated for later in ordered[index + 1 :])
            carry_out(turn, clause)
            _check_abilities(turn, done)
    if asked:
        place_the_rest(turn)
        if verdicts and not turn.steps:
            turn.remark("condition_false")
        turn.remarks[:0] = answers
        return task_of(turn)
    if answers or commands:
        return Answer(" ".join(answers) or turn.say("left_alone"))
    if not clauses and marks & {"greeting", "thanks", "yes"}:
        return Answer(turn.say("greeting" if "greeting" in marks else "welcome" if "thanks" in marks else "noted"))
    return Refusal(turn.say("no_request"), not_understood=bool(clauses))


def adopt(turn: Turn, literals: Sequence[Literal]) -> Task:
    """Facts that a language model has proposed, one after another, under the same rules as a person's words."""
    for fact, true in literals:
        if gone := [name for name in fact[1:] if name not in turn.world.category]:
            raise turn.refuse("absent", thing=turn.names.one(gone[0]))
        check_allowed(turn, *(fact[:0:-1] if fact[0] == "has" else (fact[1], fact[-1])))
        turn.add([(fact, true)])
        turn.mention(fact[-1:] if fact[0] == "has" else fact[1:2])
    _check_abilities(turn, 0)
    return task_of(turn)


def _has_switch(turn: Turn, noun: Noun) -> bool:
    return bool(noun.words) and any(turn.world.can(name, "toggled_on") for name in candidates(turn, noun).names)


def _means_stop(command: Command, alone: bool) -> bool:
    """A bare "don't move" does too."""
    return (alone and not command.parts) if command.negated else command.verb == "stop"


def _implied(clauses: list[Clause]) -> list[Command]:
    """With no request beside it, "I'm thirsty" is one."""
    if any(isinstance(clause, Inquiry) for clause in clauses):
        return []
    remarks = [clause for clause in clauses if isinstance(clause, Remark)]
    commands = []
    for index, need in enumerate(dict.fromkeys(need for remark in remarks for need in remark.needs)):
        if need == "light":
            commands.append(Command("switch_on", Word(""), [Part("", Noun(-10 - index, "lamp", ["light"]))]))
        else:
            noun = Noun(-10 - index, f"something to {need}", pronoun="something", use=need)
            commands.append(Command("bring", Word(""), [Part("", noun)]))
    return commands


def _binds_from_the_start(turn: Turn, clause: Clause) -> bool:
    """In "clear the table, but don't touch the vase" the end governs the beginning."""
    if isinstance(clause, Remark):
        return bool(clause.attitude)
    if not isinstance(clause, Command) or clause.conditions or (clause.verb in ("close", "leave") and clause.negated):
        return False
    return is_prohibition(turn, clause) and not any(part.noun.pronoun in ("it", "them") for part in clause.parts)


def _hear(turn: Turn, remark: Remark) -> None:
    if remark.attitude == "dislikes":
        turn.spared |= things_meant(turn, remark.nouns)
    elif remark.attitude:
        turn.wishes.liked += remark.nouns
    things = [name for noun in remark.nouns for name in _remarked_on(turn, noun)]
    turn.mention(name for name in things if turn.world.is_fixed(name))
    turn.mention(name for name in things if not turn.world.is_fixed(name))
    turn.remarked.update(things)


def _remarked_on(turn: Turn, noun: Noun) -> list[str]:
    """Nothing where it could be several things, so that a later "it" leads to a question."""
    world = turn.world
    names = candidates(turn, noun, lambda name: not world.is_fixed(name)).names
    if not names and noun.words:  # "I spilled my coke on the table" does not say where the can is
        names = candidates(turn, replace(noun, links=[])).names
    if noun.plural or len(names) < 2:
        return names
    turn.remarked.update(names)
    return [] if differ(turn, names) or not noun.words else names[:1]


def _applies(turn: Turn, command: Command, verdicts: dict[int, bool]) -> bool:
    """A condition is judged once, where it first comes up, so that acting on it does not set off its "otherwise"."""

    def met(condition: Condition) -> bool:
        key = id(condition.alternatives)
        if key not in verdicts:
            for part in command.parts[:1]:  # "close the fridge if it is open"
                if part.noun.words and condition.alternatives[0][0].subjects[0].position > part.noun.position:
                    turn.mention(candidates(turn, part.noun).names)
            verdicts[key] = is_met(turn, condition) != condition.negated
        return verdicts[key] != condition.negated

    return all(map(met, command.conditions))


def _check_abilities(turn: Turn, first_step: int) -> None:
    scene = turn.situation.scene
    for step in turn.steps[first_step:]:
        lacking = [
            (f, true) for f, true in step.literals if not turn.is_able(f[0], true) and (f in scene.facts) != true
        ]
        if lacking:
            raise turn.refuse("unable", step=label(turn, lacking))
