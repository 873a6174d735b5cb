"""A problem as PDDL, cut down as far as possible in the peers' favour.

Only the things that the goal names, and what they rest on, are left. A thing may only be put where the goal has a use
for it. As in our plans, the hand ends empty, and nothing but a tray, a box or the like is lifted with a thing on top.
Rules that a problem does not need are left out, so that "all of these into those" is plain STRIPS.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from planbridge_planner.planning import kinds
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.world import PlanningState
from planbridge_scene.formula import And, AtLeast, Atom, Goal, Not, Or, Pairs, atoms
from planbridge_scene.scene import Fact

_PLACINGS = ("ontop", "inside", "nextto", "under")
_AIR = "#air"  # the ground of what rests on nothing
_PREDICATES = (
    "(at ?x) (spot ?x) (ground ?x) (floor ?x) (bare ?x) (loose ?x) (base ?x) (carrier ?x) (by-ground ?x ?y) "
    "(free) (ontop ?x ?y) (in ?x ?y) (nextto ?x ?y) (under ?x ?y) (accepts ?x) (shut ?x) (door ?x) (on ?x) (off ?x) "
    "(grasped ?x) (may-ontop ?x ?y) (may-inside ?x ?y) (may-nextto ?x ?y) (may-under ?x ?y)"
)
_GROUND_RULES = """
  (:derived (reach ?x) (and (floor ?x) (exists (?y) (and (at ?y) (or (by-ground ?y ?x) (ontop ?y ?x))))))"""
_CARRIER_RULES = """
  (:derived (reach ?x) (and (carrier ?x) (exists (?y) (and (ontop ?x ?y) (not (ground ?y)) (reach ?y)))))
  (:derived (reach ?x) (and (carrier ?x) (exists (?y) (and (in ?x ?y) (accepts ?y) (reach ?y)))))"""
_NESTING_RULES = """
  (:derived (inside ?x ?y) (in ?x ?y))
  (:derived (inside ?x ?y) (exists (?z) (and (carrier ?z) (or (ontop ?x ?z) (in ?x ?z)) (inside ?z ?y))))"""
_PUT = "(grasped ?x) ({reach} ?y)", "(not (grasped ?x)) (free)"
_TAKE = "(free) (loose ?x) {clear}", "(not (free)) (grasped ?x) {unlink}"
_CLEAR = "(not (exists (?z) (and (bare ?x) (ontop ?z ?x))))"
_LEAVE = "(not (spot ?x)) (not (at ?x)) (at nowhere)"
_BESIDE = (
    "(nextto ?x ?y) (nextto ?y ?x) (when (spot ?y) (spot ?x)) "
    "(forall (?z) (and (when (ontop ?y ?z) (ontop ?x ?z)) (when (in ?y ?z) (in ?x ?z))))"
)
# Each action's name starts with its skill's. It is included if the problem has the fact that is named first.
_ACTIONS = {
    "navigate": ("spot", "(at ?y) (spot ?x)", "(not (at ?y)) (at ?x)"),
    "pick-off": ("loose", f"{_TAKE[0]} (ontop ?x ?y) (base ?y) ({{reach}} ?y)", f"{_TAKE[1]} (not (ontop ?x ?y))"),
    "pick-out": ("in", f"{_TAKE[0]} (in ?x ?y) (accepts ?y) ({{reach}} ?y)", f"{_TAKE[1]} (not (in ?x ?y))"),
    "pick-up": ("ground", f"{_TAKE[0]} (at ?x) (ontop ?x ?y) (ground ?y)", f"{_TAKE[1]} (not (ontop ?x ?y)) {_LEAVE}"),
    "place_on": ("may-ontop", f"{_PUT[0]} (may-ontop ?x ?y) (base ?y)", f"{_PUT[1]} (ontop ?x ?y)"),
    "place_on-ground": ("ground", f"{_PUT[0]} (may-ontop ?x ?y) (ground ?y)", f"{_PUT[1]} (ontop ?x ?y) (spot ?x)"),
    "place_inside": ("may-inside", f"{_PUT[0]} (may-inside ?x ?y) (accepts ?y)", f"{_PUT[1]} (in ?x ?y)"),
    "place_next_to": ("may-nextto", f"{_PUT[0]} (may-nextto ?x ?y)", f"{_PUT[1]} {_BESIDE}"),
    "place_under": ("may-under", f"{_PUT[0]} (may-under ?x ?y)", f"{_PUT[1]} (under ?x ?y) (spot ?x)"),
    "open": ("door", "(free) (shut ?x) ({reach} ?x)", "(accepts ?x) (not (shut ?x))"),
    "close": ("door", "(free) (door ?x) (accepts ?x) ({reach} ?x)", "(shut ?x) (not (accepts ?x))"),
    "toggle_on": ("off", "(free) (off ?x) ({reach} ?x)", "(on ?x) (not (off ?x))"),
    "toggle_off": ("on", "(free) (on ?x) ({reach} ?x)", "(off ?x) (not (on ?x))"),
}
_UNLINK = {
    "may-nextto": "(forall (?z) (and (not (nextto ?x ?z)) (not (nextto ?z ?x))))",
    "may-under": "(forall (?z) (and (not (under ?x ?z)) (not (under ?z ?x))))",
}


class Pruned:
    """`domain` and `problem` are the texts."""

    def __init__(self, goal: Goal, problem: Problem) -> None:
        self._world = world = problem.world
        allowed = sorted(set(_allowed_placings(goal, problem)))
        named = {name for fact in [*atoms(goal), *allowed] for name in fact[1:]}
        things = sorted(named | {base for thing in named for _, base in world.below(thing)})
        self._names = {thing: f"t{number}" for number, thing in enumerate([*things, _AIR])}
        switched = {fact[1] for fact in atoms(goal) if len(fact) == 2}
        facts = dict.fromkeys([*allowed, *_facts(things, allowed, switched, world)])
        self._stated = stated = {fact[0] for fact in facts}
        self._nested = "carrier" in stated and bool({"in", "may-inside"} & stated)
        self._derived: list[tuple[str, str]] = []
        self._once = cache(self._formula)
        restored = [("shut", door) for door in things if world.is_shut(door) and ("open", door) not in atoms(goal)]
        wanted = " ".join([self._formula(goal, True), *map(self._atom, restored)])
        self.domain = self._domain()
        init = " ".join(["(at nowhere) (free)", *map(self._atom, facts)])
        self.problem = f"(define (problem task) (:domain home)\n  (:init {init})\n  (:goal (and (free) {wanted})))\n"

    def step(self, action: str) -> tuple[str, tuple[str, ...]]:
        """The skill and the things of an action in a peer's plan."""
        name, *arguments = action.strip("() ").split()
        skill, things = name.partition("-")[0], list(self._names)
        return skill, tuple(things[int(it[1:])] for it in arguments[: 2 if skill.startswith("place") else 1])

    def _domain(self) -> str:
        stated = self._stated
        rules = _GROUND_RULES * ("floor" in stated) + _CARRIER_RULES * ("carrier" in stated)
        words = {"reach": "reach" if rules else "at", "unlink": " ".join(_UNLINK.get(it, "") for it in sorted(stated))}
        words["clear"] = _CLEAR * ("bare" in stated)
        rules += "\n  (:derived (reach ?x) (at ?x))" * bool(rules) + _NESTING_RULES * self._nested
        rules += "".join(f"\n  (:derived ({name}) {body})" for name, body in self._derived)
        declared = [_PREDICATES, "(reach ?x) (inside ?x ?y)", *(f"({name})" for name, _ in self._derived)]
        actions = "".join(
            f"\n  (:action {name} :parameters (?x{' ?y' * ('?y' in needs)})"
            f" :precondition (and {needs.format(**words)}) :effect (and {results.format(**words)}))"
            for name, (fact, needs, results) in _ACTIONS.items()
            if fact in stated
        )
        return (
            "(define (domain home) (:requirements :adl :derived-predicates)\n"
            f"  (:constants nowhere {' '.join(self._names.values())})\n"
            f"  (:predicates {' '.join(declared)}){rules}{actions})\n"
        )

    def _atom(self, fact: Fact) -> str:
        return f"({' '.join([fact[0], *map(self._names.__getitem__, fact[1:])])})"

    def _formula(self, goal: Goal, true: bool) -> str:
        """Each choice is a derived predicate, so that no translator has to multiply the choices out."""
        if isinstance(goal, Atom):
            return self._literal(goal.fact, true)
        if isinstance(goal, Not):
            return self._once(goal.part, not true)
        if isinstance(goal, Pairs):
            return self._once(_first_row_decided(goal), true)
        if isinstance(goal, AtLeast):
            return self._once(_first_part_decided(goal), true)
        assert isinstance(goal, (And, Or))
        parts = " ".join(self._once(part, true) for part in goal.parts)
        if isinstance(goal, And) == true or len(goal.parts) == 1:
            return f"(and {parts})"
        self._derived.append((f"choice{len(self._derived)}", f"(or {parts})" if parts else "(grasped nowhere)"))
        return f"({self._derived[-1][0]})"

    def _literal(self, fact: Fact, true: bool) -> str:
        if fact[0] in ("open", "toggled_on") and fact in self._world.states:
            both = ("shut", "accepts") if fact[0] == "open" else ("off", "on")
            return self._atom((both[true], fact[1]))
        if fact[0] not in _PLACINGS:
            return "(and)" if self._world.is_true(fact) == true else "(grasped nowhere)"
        atom = self._atom(("in", *fact[1:]) if fact[0] == "inside" and not self._nested else fact)
        return atom if true else f"(not {atom})"


def _first_part_decided(goal: AtLeast) -> Goal:
    if not 0 < goal.count < len(goal.parts):
        return Or(()) if goal.count > len(goal.parts) else And(goal.parts if goal.count else ())
    first, rest = goal.parts[0], goal.parts[1:]
    return Or((And((first, AtLeast(goal.count - 1, rest))), AtLeast(goal.count, rest)))


def _first_row_decided(goal: Pairs) -> Goal:
    if goal.count == 0:
        return And(())
    first, *rest = goal.rows
    taken = [
        And((cell, Pairs(goal.count - 1, tuple(row[:column] + row[column + 1 :] for row in rest))))
        for column, cell in enumerate(first)
    ]
    return Or((*taken, *([Pairs(goal.count, tuple(rest))] if len(rest) >= goal.count else [])))


def _literals(goal: Goal, true: bool = True) -> Iterator[tuple[Fact, bool]]:
    if isinstance(goal, Atom):
        yield goal.fact, true
    elif isinstance(goal, Not):
        yield from _literals(goal.part, not true)
    elif isinstance(goal, Pairs):
        yield from (literal for row in goal.rows for cell in row for literal in _literals(cell, true))
    else:
        assert isinstance(goal, (And, Or, AtLeast))
        yield from (literal for part in goal.parts for literal in _literals(part, true))


def _allowed_placings(goal: Goal, problem: Problem) -> Iterator[Fact]:
    world = problem.world
    for (relation, *names), true in _literals(goal):
        if relation not in _PLACINGS:
            continue
        thing, target = names[::-1] if relation == "nextto" and world.is_fixed(names[0]) else names
        if world.is_fixed(thing) or thing == target:
            continue
        if true:
            yield f"may-{relation}", thing, target
        elif world.is_true((relation, *names)):
            aside = [base for _, base in problem.parking(thing) if base != target][:1]
            yield from (("may-ontop", thing, base) for base in aside)


def _facts(things: list[str], allowed: list[Fact], switched: set[str], world: PlanningState) -> Iterator[Fact]:
    targets = {fact[2] for fact in allowed} | {base for thing in things for _, base in world.below(thing)} | switched
    moved = {fact[1] for fact in allowed}
    covered = {fact[2] for fact in allowed if fact[0] == "may-ontop"}
    covered |= {world.support[thing][1] for thing in moved if world.support.get(thing, [""])[0] == "ontop"}
    floors = [thing for thing in things if world.kind(thing) == "floor"]
    for thing in things:
        relation, base = world.support.get(thing, ("", ""))
        door, switch = (world.states.get((state, thing)) for state in ("open", "toggled_on"))
        traits = {
            "ground": world.kind(thing) in kinds.GROUND,
            "floor": thing in floors,
            "base": thing in targets and world.kind(thing) not in kinds.GROUND,
            "bare": thing in moved and thing in covered and world.kind(thing) not in kinds.CARRIERS,
            "carrier": thing in targets and not world.is_fixed(thing),
            "loose": thing in moved,
            "spot": world.spot(thing) == thing,
            "door": door is not None,
            "shut": door is False,
            "accepts": door is not False and thing in targets,
            "on": switch is True and thing in switched,
            "off": switch is False and thing in switched,
        }
        yield from ((trait, thing) for trait, true in traits.items() if true)
        if base:
            yield "in" if relation == "inside" else relation, thing, base
        elif thing in moved:
            yield from (("ontop", thing, _AIR), ("ground", _AIR))
        yield from (("by-ground", thing, floor) for floor in floors if world.room(floor) == world.rooms.get(thing, ""))
