"""A declared skill as the planner uses it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from planbridge_protocol.messages import Function
from planbridge_scene.goals import Goal

# The relation that each placing role brings about.
PLACINGS = {
    "place_on": "ontop",
    "place_inside": "inside",
    "place_next_to": "nextto",
    "place_under": "under",
    "give": "has",
}
# The state that each switching role sets, and to what.
SWITCHINGS = {
    "open": ("open", True),
    "close": ("open", False),
    "toggle_on": ("toggled_on", True),
    "toggle_off": ("toggled_on", False),
}
CUSTOM = "custom"

Value = str | int | float | bool


@dataclass(frozen=True, eq=False)
class Operator:
    """One thing that a skill can do. `set_power(device, state)` is two operators, to switch on and to switch off.

    `variables` stand for the things involved, the one acted on first. `arguments` give each parameter of the skill a
    variable or a constant. One that `fetches` picks its thing up by itself, as `pick_place(a, b)` does.
    `helper_kinds` say what the second variable must be where it needs a tool or a station.
    """

    role: str
    skill: Function
    variables: tuple[str, ...]
    arguments: tuple[tuple[str, Value], ...]
    needs_free_hand: bool = False
    fetches: bool = False
    helper_kinds: tuple[str, ...] = ()
    preconditions: Goal | None = None
    effects: Goal | None = None


@dataclass(frozen=True)
class Repertoire:
    """All that a robot can do. `services` are called as they are, and `unused` says why no plan can have the others."""

    operators: tuple[Operator, ...] = ()
    hands: int = 1
    unused: dict[str, str] = field(default_factory=dict)
    services: dict[str, Function] = field(default_factory=dict)

    @property
    def is_mobile(self) -> bool:
        return bool(self.for_role("navigate"))

    def for_role(self, role: str) -> list[Operator]:
        return [operator for operator in self.operators if operator.role == role]

    def abilities(self) -> frozenset[str]:
        roles = {operator.role for operator in self.operators}.union(self.services) - {CUSTOM}
        return frozenset(roles | {"pick"} if any(operator.fetches for operator in self.operators) else roles)

    def with_free_hand_for(self, role: str) -> Repertoire:
        operators = tuple(
            replace(operator, needs_free_hand=True) if operator.role == role else operator
            for operator in self.operators
        )
        return replace(self, operators=operators)
