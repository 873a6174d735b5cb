"""A problem as PDDL 2.2, with derived predicates, for other planners. The robot is taken to have one hand."""

from __future__ import annotations

import math
import re
from itertools import combinations, permutations

from planbridge_planner.planning import kinds
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.skills.effects import as_implication
from planbridge_planner.skills.operator import PLACINGS, SWITCHINGS, Operator
from planbridge_scene.formula import And, AtLeast, Atom, Goal, Not, Or, Pairs, Quantified, atoms
from planbridge_scene.scene import Fact
from planbridge_scene.taxonomy import is_person

MAX_ALTERNATIVES = 50_000  # PDDL cannot count, so "n of these" is written out

_DERIVED = """
  (:derived (rests ?x ?y) (or (ontop ?x ?y) (directly-inside ?x ?y)))
  (:derived (carries ?y ?x) (or (rests ?x ?y) (exists (?z) (and (rests ?x ?z) (carries ?y ?z)))))
  (:derived (inside ?x ?y) (or (directly-inside ?x ?y) (exists (?z) (and (rests ?x ?z) (inside ?z ?y)))))
  (:derived (shut-in ?x) (exists (?y) (and (inside ?x ?y) (has-open ?y) (not (open ?y)))))
  (:derived (shares-spot ?x ?y) (and (rests ?x ?y) (not (is-ground ?y))))
  (:derived (visited ?x)
    (or (reaches-all) (stands-at ?x) (grasped ?x) (exists (?y) (and (shares-spot ?x ?y) (visited ?y)))))
  (:derived (reachable ?x) (and (visited ?x) (not (shut-in ?x))))
  (:derived (handempty) (forall (?x) (not (grasped ?x))))"""
_BUILT_IN = (
    "rests/2 carries/2 inside/2 shut-in/1 shares-spot/2 visited/1 reachable/1 handempty/0 ontop/2 directly-inside/2 "
    "nextto/2 under/2 has/2 grasped/1 stands-at/1 reaches-all/0 is-ground/1 is-fixed/1 is-person/1 open/1 has-open/1 "
    "toggled_on/1 has-toggled_on/1 stands-on/2"
)
_LOOSE = "(not (is-fixed {0})) (reachable {0})"
_LIFT = (
    "(forall (?any) (and (not (ontop {0} ?any)) (not (directly-inside {0} ?any)) (not (nextto {0} ?any)) "
    "(not (nextto ?any {0})) (not (under {0} ?any)) (not (has ?any {0}))))"
)
_BESIDE = (
    "(nextto {0} {1}) (nextto {1} {0}) (forall (?any) (when (ontop {1} ?any) (ontop {0} ?any))) "
    "(forall (?any) (when (directly-inside {1} ?any) (directly-inside {0} ?any))) "
    "(forall (?any) (when (stands-on {1} ?any) (ontop {0} ?any)))"
)
_PLACED = {"inside": "(directly-inside {0} {1})", "has": "(has {1} {0})", "nextto": _BESIDE}
_TAKES = {"inside": "(imply (has-open {1}) (open {1}))", "has": "(is-person {1})"}


def write_pddl(goal: Goal, problem: Problem) -> tuple[str, str]:
    """The domain and the problem for a grounded goal. Doors that the goal does not mention must end up shut again."""
    world = problem.world
    operators = [
        operator for operator in problem.repertoire.operators if operator.role not in ("speak", "look_at", "push")
    ]
    formulas = [
        goal,
        *(formula for operator in operators for formula in (operator.preconditions, operator.effects) if formula),
    ]
    mentioned = {fact for formula in formulas for fact in atoms(formula)}
    wanted = {fact[1] for fact in atoms(goal) if fact[0] == "open"}
    doors = [
        fact[1] for fact, true in world.states.items() if fact[0] == "open" and (not true or fact[1] in world.owed)
    ]
    restored = [
        Not(Atom(("open", door))) for door in sorted(doors) if door not in wanted and "close" in problem.operators
    ]
    facts = sorted(_facts(problem, operators))
    arities = {_name(fact[0]): len(fact) - 1 for fact in [*mentioned, *facts] if fact[0] != "="}
    arities |= {f"serves-{operator.role}": 1 for operator in operators if operator.helper_kinds}
    arities |= {f"a-{_name(kind)}": 1 for formula in formulas for kind in _categories(formula)}
    arities |= {name: int(arity) for name, arity in (entry.split("/") for entry in _BUILT_IN.split())}
    declared = [f"({' '.join([name, *(f'?x{n}' for n in range(arity))])})" for name, arity in sorted(arities.items())]
    names = {*world.scene.things, *(name for fact in [*mentioned, *facts] for name in fact[1:] if name[0] != "?")}
    actions = "".join(_action(operator, number) for number, operator in enumerate(operators))
    domain = (
        "(define (domain planbridge)\n  (:requirements :adl :derived-predicates)\n"
        f"  (:constants {' '.join(sorted(set(map(_name, names))))})\n"
        f"  (:predicates {' '.join(declared)}){_DERIVED}{actions})\n"
    )
    init = "".join(f"\n    {_formula(Atom(fact))}" for fact in facts)
    full_goal = _formula(And((goal, *restored)))
    return domain, f"(define (problem task)\n  (:domain planbridge)\n  (:init{init})\n  (:goal {full_goal}))\n"


def _facts(problem: Problem, operators: list[Operator]) -> set[Fact]:
    world = problem.world
    facts = {fact for fact, true in world.states.items() if true and fact[0] not in ("grasped", "visited", "handempty")}
    facts |= {(f"has-{fact[0]}", fact[1]) for fact in world.states if fact[0] in ("open", "toggled_on")}
    facts |= {(_direct(relation), thing, base) for thing, (relation, base) in world.support.items()}
    links = {(_direct(fact[0]), *fact[1:]) for links in world.links.values() for fact in links}
    facts |= links | {("nextto", b, a) for relation, a, b in links if relation == "nextto"}
    facts |= {("grasped", thing) for thing in world.held} | {("inroom", *entry) for entry in world.rooms.items()}
    facts |= {("stands-at", world.at)} if world.at else set()
    facts |= set() if world.mobile else {("reaches-all",)}
    facts |= {
        (f"serves-{operator.role}", thing)
        for operator in operators
        for thing in problem.things_of(operator.helper_kinds)
    }
    for thing in world.scene.things:
        if thing not in world.support and (floor := world.beside(thing)):
            facts.add(("stands-on", thing, floor[1]))
        traits = {"is-fixed": world.is_fixed(thing), "is-ground": world.kind(thing) in kinds.GROUND}
        traits["is-person"] = is_person(world.scene.things[thing])
        facts |= {(trait, thing) for trait, true in traits.items() if true}
    for kind in {
        kind
        for operator in operators
        for part in (operator.preconditions, operator.effects)
        if part
        for kind in _categories(part)
    }:
        facts |= {(f"a-{_name(kind)}", thing) for thing in world.grounding.members(kind)}
    return facts


def _action(operator: Operator, number: int) -> str:
    needs, results = ["(handempty)"] if operator.needs_free_hand else [], []
    if operator.role == "navigate":
        needs.append("(not (exists (?any) (shares-spot {0} ?any)))")
        results.append("(forall (?any) (when (not (= ?any {0})) (not (stands-at ?any)))) (stands-at {0})")
    elif operator.role == "pick":
        needs.append(_LOOSE)
        results.append(f"(grasped {{0}}) {_LIFT}")
    elif operator.role in PLACINGS:
        relation = PLACINGS[operator.role]
        needs += [f"{_LOOSE} (not (shut-in {{1}}))" if operator.fetches else "(grasped {0}) (reachable {1})"]
        needs += ["(not (= {0} {1})) (not (carries {0} {1}))", _TAKES.get(relation, "")]
        results += [
            _LIFT if operator.fetches else "(not (grasped {0}))",
            _PLACED.get(relation, f"({relation} {{0}} {{1}})"),
        ]
    elif operator.role in SWITCHINGS:
        state, true = SWITCHINGS[operator.role]
        needs.append(f"(has-{state} {{0}}) (reachable {{0}})")
        results.append(f"({state} {{0}})" if true else f"(not ({state} {{0}}))")
    elif operator.helper_kinds:
        needs.append(f"(serves-{operator.role} {{1}}) (reachable {{0}})")
    variables = [_name(variable) for variable in operator.variables]
    precondition = " ".join(
        [" ".join(needs).format(*variables), _formula(operator.preconditions) if operator.preconditions else ""]
    )
    effect = " ".join([" ".join(results).format(*variables), _effect(operator.effects) if operator.effects else ""])
    return (
        f"\n  (:action {_name(operator.skill.name)}-{number}\n    :parameters ({' '.join(variables)})"
        f"\n    :precondition (and {precondition.strip()})\n    :effect (and {effect.strip()}))"
    )


def _effect(effects: Goal) -> str:
    if isinstance(effects, And):
        return f"(and {' '.join(map(_effect, effects.parts))})"
    if isinstance(effects, Quantified):
        ((variable, kind),) = effects.variables
        condition, result = as_implication(effects.body) or (And(()), effects.body)
        member = f"(and (a-{_name(kind)} {_name(variable)}) {_formula(condition)})"
        return f"(forall ({_name(variable)}) (when {member} {_effect(result)}))"
    if implication := as_implication(effects):
        return f"(when {_formula(implication[0])} {_effect(implication[1])})"
    if isinstance(effects, Not):
        return f"(not {_effect(effects.part)})"
    assert isinstance(effects, Atom)
    predicate, *names = effects.fact
    if predicate == "handempty":
        return "(forall (?any) (not (grasped ?any)))"
    return _formula(Atom(("stands-at" if predicate == "visited" else _direct(predicate), *names)))


def _formula(goal: Goal) -> str:
    if isinstance(goal, Atom):
        return f"({' '.join(['=' if goal.fact[0] == '=' else _name(goal.fact[0]), *map(_name, goal.fact[1:])])})"
    if isinstance(goal, Not):
        return f"(not {_formula(goal.part)})"
    if isinstance(goal, Quantified):
        if goal.kind not in ("forall", "exists"):
            raise NoPlanError("too_hard")
        ((variable, kind),) = goal.variables
        link = "imply" if goal.kind == "forall" else "and"
        return f"({goal.kind} ({_name(variable)}) ({link} (a-{_name(kind)} {_name(variable)}) {_formula(goal.body)}))"
    if isinstance(goal, AtLeast):
        _bound(math.comb(len(goal.parts), goal.count))
        return _formula(Or(tuple(map(And, combinations(goal.parts, goal.count)))))
    if isinstance(goal, Pairs):
        columns = range(len(goal.rows[0]) if goal.rows else 0)
        _bound(math.comb(len(goal.rows), goal.count) * math.perm(len(columns), goal.count))
        choices = ((r, c) for r in combinations(goal.rows, goal.count) for c in permutations(columns, goal.count))
        return _formula(Or(tuple(And(tuple(row[c] for row, c in zip(*choice, strict=True))) for choice in choices)))
    return f"({' '.join(['and' if isinstance(goal, And) else 'or', *map(_formula, goal.parts)])})"


def _bound(alternatives: int) -> None:
    if alternatives > MAX_ALTERNATIVES:
        raise NoPlanError("too_hard")


def _categories(goal: Goal) -> list[str]:
    if isinstance(goal, Quantified):
        return [*(kind for _, kind in goal.variables), *_categories(goal.body)]
    parts = [goal.part] if isinstance(goal, Not) else goal.parts if isinstance(goal, (And, Or, AtLeast)) else []
    return [kind for part in parts for kind in _categories(part)]


def _direct(relation: str) -> str:
    return "directly-inside" if relation == "inside" else relation


def _name(word: str) -> str:
    """PDDL names are ASCII, have no dots, and start with a letter."""
    mark, word = ("?", word[1:]) if word[0] == "?" else ("", word)
    plain = re.sub(r"[^a-z0-9_-]", lambda odd: "-" if odd[0] == "." else f"-u{ord(odd[0]):x}-", word.lower())
    return mark + (plain if plain[:1].isalpha() else f"x{plain}")
