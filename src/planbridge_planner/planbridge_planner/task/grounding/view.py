"""The world as words pick things out of it: by kind, by name, by address, and by how near and handy they are."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from planbridge_planner.planning.world import PlanningState
from planbridge_planner.task.grounding.addresses import Addresses
from planbridge_planner.task.grounding.meaning import Situation
from planbridge_scene.scene import RobotState
from planbridge_scene.taxonomy import is_a, name_of

_BESIDE_M = 2.0  # between the middles of a person and of the furniture that they are at


def own_names(things: Mapping[str, str]) -> dict[str, list[str]]:
    """Things by a name that says more than their category does: `front_door - place`, `table_4 - place`."""
    kinds, found = {category: name_of(category) for category in set(things.values())}, dict[str, list[str]]()
    for name, category in things.items():
        if not name.startswith(category):
            words = name_of(re.sub(r"\.n\.\d+|_\d+$", "", name))
            is_place = kinds[category] == "place"
            is_nickname = words == name and not (is_a(category, words) or is_a(category, "person"))
            if words != kinds[category] and (" " in words or is_nickname or is_place or is_a(category, "place")):
                unpossessed = re.sub(r"^(\w+)s ", r"\1 ", words)  # "Anna's desk" is read as "anna desk"
                for form in {words, unpossessed, *([name_of(name)] if is_place else [])}:
                    found.setdefault(form, []).append(name)
    return found


class WorldView(PlanningState):
    """Adds questions, and look-ups of what no action changes. It overrides nothing."""

    def __init__(self, situation: Situation) -> None:
        scene = situation.scene
        held = tuple(name for name in situation.held if name in scene.things)
        super().__init__(scene, RobotState(grasp=held, stand=situation.stand))
        self.category = scene.things
        self.members: defaultdict[str, list[str]] = defaultdict(list)
        for name, category in scene.things.items():
            self.members[category].append(name)
        self.addresses = Addresses(set(self.rooms.values()))
        self.people = self.of_kind("person")

    @cached_property
    def own_names(self) -> dict[str, list[str]]:
        return own_names(self.category)

    def of_kind(self, kind: str) -> list[str]:
        return [name for category, names in self.members.items() if is_a(category, kind) for name in names]

    def is_a(self, name: str, *kinds: str) -> bool:
        return any(is_a(self.category[name], kind) for kind in kinds)

    def room_names(self) -> dict[str, str]:
        return {room: name_of(room.rstrip("0123456789")) for room in sorted(set(self.rooms.values()))}

    def distance(self, name: str, other: str | None) -> float:
        """Metres where the scene has positions. Otherwise only the order means something."""
        positions = self.scene.positions
        if other is None:
            return 0.0
        if name in positions and other in positions:
            return math.dist(positions[name], positions[other])
        if self.is_true(("nextto", name, other)):
            return 0.0
        return 1.0 if self.spot(name) == self.spot(other) else 5.0 if self.room(name) == self.room(other) else 20.0

    def is_beside(self, person: str, thing: str) -> bool:
        positions = self.scene.positions
        if person in positions and thing in positions and self.distance(person, thing) <= _BESIDE_M:
            return self.room(person) == self.room(thing)
        return self.carries(thing, person) or self.is_true(("nextto", person, thing))

    def worn_by(self, person: str) -> list[str]:
        worn = (fact for fact in self.stated(person) if fact[0] == "wearing" and self.is_true(fact))
        return sorted(name for fact in worn for name in fact[2:] if name in self.category)

    def effort(self, name: str) -> tuple[bool, int, float]:
        """Orders things by how easily the robot gets them."""
        shut = sum(map(self.is_shut, self.enclosures(name)))
        binned = any(self.is_a(base, "trash can") for _, base in self.below(name) if base in self.category)
        return name not in self.held, shut + 2 * binned, self.distance(name, self.at)
