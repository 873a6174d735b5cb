"""The small routines from which every plan is made: go there, open what is in the way, free a hand, carry."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from planbridge_planner.planning.costs import ROLE_FOR_RELATION
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.step import Step, simulate_safely
from planbridge_planner.planning.stuck import StuckError
from planbridge_planner.skills.operator import Operator
from planbridge_scene.goals import Goal

MAX_STEPS = 100_000


class PlanBuilder:
    """Collects simulated `steps`. `meet` is called to bring about a skill's declared preconditions.

    `left_open` are the doors that the goal wants open, and `shunned` the (thing, place) pairs that it rules out.
    """

    def __init__(self, problem: Problem, meet: Callable[[Goal], None]) -> None:
        self.problem = problem
        self.world = problem.world
        self.steps: list[Step] = []
        self.left_open: set[str] = set()
        self.shunned: set[tuple[str, str]] = set()
        self.meet = meet

    def first_of(self, options: Iterable[Callable[[], None]], otherwise: StuckError) -> None:
        """Do the first option that works. Those that do not leave no trace."""
        first_obstacle = None
        for option in options:
            mark, length = self.world.mark(), len(self.steps)
            try:
                return option()
            except StuckError as obstacle:
                first_obstacle = first_obstacle or obstacle
                self.world.rewind(mark)
                del self.steps[length:]
        raise first_obstacle or otherwise

    def if_possible(self, option: Callable[[], None]) -> None:
        """Add the steps of `option`, or none if it gets stuck."""
        with contextlib.suppress(StuckError):
            self.first_of([option], StuckError("conflict"))

    def do(self, step: Step) -> None:
        """Simulate a step and add it, after any steps that its preconditions need. Raises StuckError."""
        self.problem.budget.tick()
        if step.key in self.problem.avoided:
            raise StuckError("avoided", action=step.action, role=step.operator.role, names=" ".join(step.names))
        if len(self.steps) >= MAX_STEPS:
            raise StuckError("too_hard")
        self.prepare(step)
        simulate_safely(step, self.world, self.problem.hands)
        self.steps.append(step)

    def prepare(self, step: Step) -> None:
        """Add the steps that meet this step's declared preconditions."""
        preconditions = step.operator.preconditions
        if preconditions is not None and not self.world.holds(grounded := step.ground(preconditions, self.world)):
            self.meet(grounded)

    def by_role(self, role: str, use: Callable[[Operator], None]) -> None:
        """Try `use` with each operator of a role until one works. Raises StuckError if none does."""
        operators = self.problem.operators.get(role, ())
        self.first_of((partial(use, operator) for operator in operators), StuckError("lacks_skill", ability=role))

    def approach(self, thing: str) -> None:
        """Navigate to the thing, or else to its spot, unless it is in reach."""
        if not self.world.in_reach(thing):
            operators = self.problem.operators.get("navigate", ())
            steps = (
                Step(operator, (name,))
                for name in dict.fromkeys([thing, self.world.spot(thing)])
                for operator in operators
            )
            self.first_of((partial(self.do, step) for step in steps), StuckError("lacks_skill", ability="navigate"))

    def reveal(self, thing: str, *, inside_too: bool = False) -> None:
        """Open the shut containers around the thing, and with `inside_too` the thing itself."""
        for door in [*self.world.enclosures(thing), *([thing] if inside_too else [])]:
            if self.world.is_shut(door):
                self.act_on("open", door, in_passing=door not in self.left_open)

    def act_on(self, role: str, thing: str, *, in_passing: bool = False) -> None:
        """Pick up, open, close, switch or look at a thing, with all that this takes."""
        if thing in self.problem.untouched and role != "look_at":
            raise StuckError("untouchable", thing=thing)

        def use(operator: Operator) -> None:
            step = Step(operator, (thing,), in_passing)
            if operator.needs_free_hand:
                self.free_a_hand(towards=thing)
            self.reveal(thing)
            self.prepare(step)
            self.approach(thing)
            self.do(step)

        self.by_role(role, use)

    def hold(self, thing: str) -> None:
        if thing not in self.world.held:
            self.act_on("pick", thing)

    def free_a_hand(self, towards: str | None = None) -> None:
        """Set one thing down if every hand is full."""
        if len(self.world.held) >= self.problem.hands:
            self.set_down(self.world.held[0], towards)

    def set_down(self, thing: str, towards: str | None = None) -> None:
        """Put a thing on a surface here, or else near where the robot goes next."""
        here = self.problem.parking(self.world.at)[:1]
        places = [place for place in here if self.world.in_reach(place[1])]
        places += islice(self.problem.parking(towards or self.world.at), 8)
        usable = [(r, base) for r, base in places if (thing, base) not in self.shunned]
        usable = [(r, base) for r, base in usable if r == "ontop" or not self.world.is_shut(base)]
        options = (partial(self.carry, thing, *place) for place in usable)
        self.first_of(options, StuckError("no_room", thing=thing))

    def carry(self, thing: str, relation: str, target: str, picked: Callable[[], None] = lambda: None) -> None:
        """`picked` is called once the thing is in hand."""
        role, world = ROLE_FOR_RELATION[relation], self.world
        operators = self.problem.operators.get(role, [])
        if thing in world.held:  # a skill that fetches will do where there is no other, as after an interrupt
            operators = sorted(operators, key=lambda operator: operator.fetches)
        if relation == "nextto" and thing in world.support and world.support[thing] == world.support.get(target):
            operators = operators + self.problem.operators.get("push", [])

        def use(operator: Operator) -> None:
            takes_it_itself = operator.fetches or operator.role == "push"
            if takes_it_itself and thing in self.problem.untouched:
                raise StuckError("untouchable", thing=thing)
            if world.spot(target) in world.held:
                self.set_down(world.spot(target), thing)
            if thing not in world.held:
                self.free_a_hand(towards=thing)
            # Doors are opened before the thing is picked up, since most robots cannot do both with one hand.
            self.reveal(target, inside_too=relation == "inside")
            if takes_it_itself:
                self.reveal(thing)
                self.approach(thing)
            else:
                self.hold(thing)
                picked()
                self.approach(target)
            self.do(Step(operator, (thing, target)))

        self.first_of((partial(use, operator) for operator in operators), StuckError("lacks_skill", ability=role))
