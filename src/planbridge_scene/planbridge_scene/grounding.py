"""Replace a goal's variables by the things of one scene."""

from __future__ import annotations

import math
from functools import cached_property

from planbridge_scene.formula import And, AtLeast, Atom, Goal, Not, Or, Pairs, Quantified
from planbridge_scene.scene import Scene, SceneError

MAX_GROUND_PARTS = 300_000
MAX_VARIABLES = 32  # one inside the other


class UnknownThingError(SceneError):
    """A goal names something that the scene lacks."""

    def __init__(self, name: str) -> None:
        super().__init__(f"the goal names {name[:60]}, which is not in the scene")
        self.name = name


def ground(goal: Goal, scene: Scene) -> Goal:
    """The goal without quantifiers. One that would explode is refused before it is expanded."""
    return Grounding(scene).ground(goal)


class Grounding:
    """Grounds any number of goals in one scene."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def ground(self, goal: Goal, bound: dict[str, str] | None = None) -> Goal:
        """`bound` gives the things for which free `?variables`, in lower case, stand."""
        if self._size(goal) > MAX_GROUND_PARTS:
            raise SceneError(f"the goal has more than {MAX_GROUND_PARTS:,} parts in this scene: use fewer quantifiers")
        return self._expand(goal, bound or {})

    @cached_property
    def _by_category(self) -> dict[str, list[str]]:
        members: dict[str, list[str]] = {}
        for name, category in self._scene.things.items():
            members.setdefault(category, []).append(name)
        return members

    @cached_property
    def _declared(self) -> set[str]:
        return set(self._scene.things.values())

    @cached_property
    def _spelling(self) -> dict[str, str]:
        rooms = [fact[2] for fact in self._scene.facts if fact[0] == "inroom"]
        return {name.lower(): name for name in [*rooms, *self._scene.things]}

    def members(self, category: str) -> list[str]:
        """The things declared with this category or, if there are none, those of a kind below it."""
        if category not in self._by_category:
            from planbridge_scene.taxonomy import is_a

            kinds = {kind for kind in self._declared if is_a(kind, category)}
            things = self._scene.things.items() if kinds else ()
            self._by_category[category] = [name for name, kind in things if kind in kinds]
        return self._by_category[category]

    def _size(self, goal: Goal, variables: int = 0) -> int:
        if variables > MAX_VARIABLES:
            raise SceneError(f"the goal has more than {MAX_VARIABLES} variables inside one another")
        if isinstance(goal, Atom):
            return 1 + len(goal.fact) // 4
        if isinstance(goal, Not):
            return 1 + self._size(goal.part, variables)
        if isinstance(goal, Pairs):
            return 1 + sum(self._size(cell) for row in goal.rows for cell in row)
        if not isinstance(goal, Quantified):
            return 1 + sum(self._size(part, variables) for part in goal.parts)
        counts = [len(self.members(category)) for _, category in goal.variables]
        return 1 + max(math.prod(counts) * self._size(goal.body, variables + len(counts)), *counts)

    def _expand(self, goal: Goal, bound: dict[str, str]) -> Goal:
        if isinstance(goal, Atom):
            predicate, *words = goal.fact
            return Atom((predicate, *(self._name(word, bound, predicate) for word in words)))
        if isinstance(goal, Not):
            return Not(self._expand(goal.part, bound))
        if isinstance(goal, Quantified):
            return self._quantify(goal, bound)
        if isinstance(goal, Pairs):
            return goal
        parts = tuple(self._expand(part, bound) for part in goal.parts)
        return AtLeast(goal.count, parts) if isinstance(goal, AtLeast) else type(goal)(parts)

    def _quantify(self, goal: Quantified, bound: dict[str, str]) -> Goal:
        choices = [[{name.lower(): thing} for thing in self.members(kind)] for name, kind in goal.variables]
        if len(choices) == 2:
            left, right = choices
            rows = tuple(tuple(self._expand(goal.body, bound | a | b) for b in right) for a in left)
            return Pairs(goal.count if goal.kind == "fornpairs" else min(len(left), len(right)), rows)
        parts = tuple(self._expand(goal.body, bound | choice) for choice in choices[0])
        if goal.kind == "forn":  # exactly so many, as in BDDL's own evaluator
            return And((AtLeast(goal.count, parts), Not(AtLeast(goal.count + 1, parts))))
        return And(parts) if goal.kind == "forall" else Or(parts)

    def _name(self, word: str, bound: dict[str, str], predicate: str) -> str:
        if word.lower() in bound:
            return bound[word.lower()]
        name = word.lstrip("?")  # BEHAVIOR writes a '?' before plain names too
        if name in self._scene.things:
            return name
        if name.lower() in self._spelling:
            return self._spelling[name.lower()]
        if predicate == "visited" and name == word:  # a robot may know places that its scene does not list
            return name
        raise UnknownThingError(name)
