"""Find the steps that reach one goal: change states, move things, work switches, shut doors, and take up a pose."""

from __future__ import annotations

from functools import partial

from planbridge_planner.planning.builder import PlanBuilder
from planbridge_planner.planning.choices import choose
from planbridge_planner.planning.costs import ROLE_FOR_RELATION, ROLE_FOR_SETTING, placement, written
from planbridge_planner.planning.doors import DoorClosing
from planbridge_planner.planning.layout import GoalLayout, Move
from planbridge_planner.planning.move_order import MoveSequencer
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.step import Step
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.planning.treating import bring_about, needs_holding
from planbridge_planner.skills.effects import Literal
from planbridge_scene.goals import Goal
from planbridge_scene.hazards.judge import HEATED

_MAX_DEPTH = 8  # of preconditions that need skills that have preconditions
_ROUNDS = 3  # one skill's effects may undo another's


class GoalSolver:
    """Plans one stage. `kept_open` doors and `kept_in_hand` things are left so for the stage that follows."""

    def __init__(
        self, problem: Problem, kept_open: frozenset[str] = frozenset(), kept_in_hand: frozenset[str] = frozenset()
    ) -> None:
        self.builder = PlanBuilder(problem, self._meet)
        self._problem = problem
        self._world = problem.world
        self._kept_open = kept_open
        self._kept_in_hand = kept_in_hand
        self._preconditions: list[Goal] = []

    def reach(self, goal: Goal) -> list[Step]:
        """Leaves the world as the steps do."""
        choose(goal, self._problem, self._attempt)
        return self.builder.steps

    def _meet(self, preconditions: Goal) -> None:
        if preconditions in self._preconditions or len(self._preconditions) >= _MAX_DEPTH:
            raise StuckError("conflict", fact="a skill's conditions")
        self._preconditions.append(preconditions)
        try:
            choose(preconditions, self._problem, self._attempt)
        finally:
            self._preconditions.pop()

    def _attempt(self, literals: list[Literal], keep: bool) -> None:
        world, steps = self._world, self.builder.steps
        mark, length, succeeded = world.mark(), len(steps), False
        try:
            for _ in range(_ROUNDS):
                self._round(literals)
                if not (unmet := self._unmet(literals)):
                    succeeded = True
                    return
            raise StuckError("conflict", fact=written(unmet[0]))
        finally:
            if not (keep and succeeded):
                world.rewind(mark)
                del steps[length:]

    def _unmet(self, literals: list[Literal]) -> list[Literal]:
        return [(fact, true) for fact, true in literals if self._world.is_true(fact) != true]

    def _round(self, literals: list[Literal]) -> None:
        world, builder = self._world, self.builder
        empty_handed = (("handempty",), True) in literals
        doors = self._doors(literals)
        settings: list[Literal] = [
            (f, true) for f, true in literals if (f[0], true) in ROLE_FOR_SETTING and len(f) == 2
        ]
        moves = GoalLayout(literals, self._problem).solve()
        for fact, _ in self._unmet(literals):
            if len(fact) == 2:
                doors.expect(fact, fact[1])
        self._expect(moves, doors)
        self._make_safe(literals, moves, doors)
        if self._treat(literals, moves, doors):
            moves = GoalLayout(literals, self._problem).solve()
        MoveSequencer(moves, builder, partial(self._deliver, doors)).run()
        for fact, true in sorted(self._unmet(settings), key=self._doors_then_the_nearest):
            if world.is_true(fact) != true:
                self._set((fact, true))
            doors.release(fact)
        in_hand = [thing for thing, (relation, _) in moves.items() if relation == "grasped"]
        if len(in_hand) > self._problem.hands:
            raise StuckError("hands_full")
        self._finish(in_hand, doors)
        for thing in world.held if empty_handed else ():
            builder.set_down(thing)
        for fact, true in literals:
            if fact[0] == "visited" and len(fact) == 2:
                self._visit(fact[1], true)

    def _make_safe(self, literals: list[Literal], moves: dict[str, Move], doors: DoorClosing) -> None:
        """Do first what the goal wants anyway and makes the rest safe: the stove goes off, the spoon comes out."""
        world = self._world
        for literal in self._unmet(literals):
            fact, true = literal
            if len(fact) == 2 and fact[0] == "toggled_on" and not true and world.judge.has_rules_for(fact[1]):
                self._set(literal)
            elif len(fact) == 2 and fact[0] in HEATED and true:
                for load in [it for it in world.above(fact[1]) if moves.get(it, ("grasped", ""))[0] != "grasped"]:
                    self._deliver(doors, load, moves.pop(load))

    def _doors_then_the_nearest(self, setting: Literal) -> tuple[bool, bool]:
        (state, thing), _ = setting
        return state != "open", not self._world.in_reach(thing)

    def _doors(self, literals: list[Literal]) -> DoorClosing:
        world, builder = self._world, self.builder
        if self._preconditions:  # doors are the business of the goal itself, not of a precondition on the way to it
            return DoorClosing(builder, frozenset(), active=False)
        wanted = {fact[1]: true for fact, true in literals if fact[0] == "open" and len(fact) == 2}
        builder.left_open = {door for door, true in wanted.items() if true}
        builder.shunned = {(fact[1], fact[2]) for fact, true in literals if not true and len(fact) == 3}
        for door in builder.left_open:
            world.write(world.owed, door)
        return DoorClosing(builder, self._kept_open - set(wanted))

    def _expect(self, moves: dict[str, Move], doors: DoorClosing) -> None:
        for thing, (relation, target) in moves.items():
            doors.expect(("from", thing), thing)
            doors.expect(("to", thing), target, inside_too=relation == "inside")

    def _treat(self, literals: list[Literal], moves: dict[str, Move], doors: DoorClosing) -> bool:
        """Bring about the states that take a skill's effects, and take each thing on to its place from there."""
        world, builder = self._world, self.builder
        by_thing: dict[tuple[bool, str], list[Literal]] = {}
        for literal in self._unmet(literals):
            fact, true = literal
            if not (placement(fact) or fact[0] in ("visited", "handempty") or (fact[0], true) in ROLE_FOR_SETTING):
                by_thing.setdefault((needs_holding(literal, self._problem), "".join(fact[1:2])), []).append(literal)
        held_before = set(world.held) - {thing for _, thing in by_thing}
        order = sorted(by_thing, key=lambda key: (key[0], key[1] not in world.held))
        for index, (in_hand, thing) in enumerate(order):
            relation, target = moves.get(thing, ("grasped", ""))
            if in_hand and target and thing not in world.held:
                builder.free_a_hand(towards=thing)
                builder.reveal(target, inside_too=relation == "inside")
            if in_hand and thing in world.scene.things and thing not in world.held and target:
                builder.hold(thing)
                doors.release(("from", thing))
            for literal in by_thing[in_hand, thing]:
                if world.is_true(literal[0]) != literal[1]:
                    bring_about(literal, builder)
            if in_hand or index + 1 == len(order) or order[index + 1][0]:  # a tool serves several things in a row
                for used in () if self._preconditions else [name for name in world.held if name not in held_before]:
                    self._put_away(used, moves, doors)
            for fact, _ in by_thing[in_hand, thing]:
                doors.release(fact)
        return bool(order)

    def _put_away(self, thing: str, moves: dict[str, Move], doors: DoorClosing) -> None:
        world = self._world
        relation, target = moves.get(thing) or world.origin.get(thing) or ("", "")
        if relation == "grasped" or (thing not in moves and thing in self._kept_in_hand):
            return
        if not target or world.carries(thing, target):
            self.builder.set_down(thing)
        else:
            self._deliver(doors, thing, (relation, target))

    def _deliver(self, doors: DoorClosing, thing: str, move: Move) -> None:
        relation, target = move
        fact = (relation, target, thing) if relation == "has" else (relation, thing, target)
        doors.expect(("to", thing), target, inside_too=relation == "inside")
        doors.shut_for_carrying(thing)
        carry = partial(self.builder.carry, thing, relation, target, partial(doors.release, ("from", thing)))
        declared = [partial(bring_about, (fact, True), self.builder)] if self._is_declared((fact, True)) else []
        options = [carry, *declared] if ROLE_FOR_RELATION[relation] in self._problem.operators else [*declared, carry]
        self.builder.first_of(options, StuckError("no_effect", fact=written((fact, True))))
        doors.release(("from", thing))
        doors.release(("to", thing))

    def _set(self, literal: Literal) -> None:
        (predicate, thing), true = literal
        role = ROLE_FOR_SETTING[predicate, true]
        if role not in self._problem.operators and self._is_declared(literal):
            bring_about(literal, self.builder)
        else:
            self.builder.act_on(role, thing, in_passing=role == "open" and thing not in self.builder.left_open)

    def _is_declared(self, literal: Literal) -> bool:
        return next(self._problem.operators_for(literal), None) is not None

    def _finish(self, in_hand: list[str], doors: DoorClosing) -> None:
        """Shut the doors and pick up what is to be held. A thing from behind a door may have to be set down between."""
        world = self._world
        for thing in in_hand:
            if any(door in world.owed or world.is_shut(door) for door in world.enclosures(thing)):
                self._take(thing, in_hand)
        doors.shut_all()
        for thing in in_hand:
            self._take(thing, in_hand)
        if doors.can_shut_now():
            doors.shut_all()

    def _take(self, thing: str, in_hand: list[str]) -> None:
        world = self._world
        if thing not in world.held and len(world.held) >= self._problem.hands:
            self.builder.set_down(min(world.held, key=in_hand.__contains__), towards=thing)
        self.builder.hold(thing)

    def _visit(self, place: str, wanted: bool) -> None:
        world = self._world
        if wanted and not (
            world.is_true(("visited", place)) and not (self._preconditions and world.support.get(place))
        ):
            if self._preconditions:  # within reach for a skill, which is more than standing by its cupboard
                self.builder.reveal(place)
            self.builder.approach(place)
        elif not wanted and world.is_true(("visited", place)):
            others = (base for _, base in self._problem.parking(place) if base != world.spot(place))
            away = (partial(self.builder.approach, base) for base in others if world.room(base) != place)
            self.builder.first_of(away, StuckError("no_effect", fact=f"(not (visited {place}))"))
