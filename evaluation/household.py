"""A symbolic home, and what a robot with one hand can do in it."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from evaluation.bddl import Fact, read_scene, write_scene
from evaluation.formulas import Interpretation


class RefusalError(Exception):
    """The action cannot be done as things stand. Nothing has changed."""


def require(condition: object, otherwise: str) -> None:
    """Refuse the action unless its precondition is met."""
    if not condition:
        raise RefusalError(otherwise)


class Household:
    """The robot knows all of it. Whatever has a room of its own, as furniture and people do, cannot be carried."""

    def __init__(self, scene: str) -> None:
        self.kinds, facts, self.denied = read_scene(scene)
        resting = {fact for fact in facts if fact[0] in ("ontop", "inside")}
        self.rests = {thing: (relation, base) for relation, thing, base in sorted(resting)}
        self.facts = facts - resting
        self.fixed = {fact[1] for fact in facts if fact[0] == "inroom"}
        self.hand = self.station = ""
        self.picked: set[str] = set()

    def environment(self) -> dict[str, Any]:
        """What the robot tells the planner."""
        return self._view(self.kinds, self._all_facts(), self.denied)

    def shows(self, formula: str) -> bool:
        """Whether the formula is true now."""
        return Interpretation(self.kinds, self._is_fact).satisfies(formula)

    def is_a(self, name: str, *kinds: str) -> bool:
        """`sink.n.01` is a `sink`."""
        return self.kinds.get(name, "").startswith(kinds)

    def perform(self, skill: str, *names: str) -> None:
        """Carry out an action, or raise `RefusalError`."""
        for name in names:
            require(name in self.kinds, f"there is no object called {name}")
        getattr(self, f"_do_{skill}")(*names)

    def _view(self, known: Collection[str], facts: set[Fact], denied: set[Fact]) -> dict[str, Any]:
        near = [name for name in known if self.station and name != self.hand and self._reaches(name)]
        state = {"grasp": self.hand.split(), "near": near, **({"stand": self.station} if self.station else {})}
        scene = write_scene({name: self.kinds[name] for name in known}, facts, {it for it in denied if len(it) == 2})
        return {"bddl": scene, "agent_state": state, "image": []}

    def _all_facts(self) -> set[Fact]:
        return self.facts | {(relation, thing, base) for thing, (relation, base) in self.rests.items()}

    def _is_fact(self, fact: Fact) -> bool:
        if strangers := set(fact[1:2] if fact[0] == "inroom" else fact[1:]) - self.kinds.keys():
            raise LookupError(f"the case's formula names {strangers.pop()}, which its scene lacks")
        match fact:
            case ("grasped", thing):
                return thing == self.hand
            case ("visited", thing):
                return bool(self.station) and self._reaches(thing)
            case ("ontop", thing, base):
                return self.rests.get(thing) == ("ontop", base)
            case ("inside", thing, container):
                return container in self._containers(thing)
            case ("nextto", one, other):
                return not self.facts.isdisjoint({fact, ("nextto", other, one)})
        return fact in self.facts

    def _pile(self, thing: str) -> list[str]:
        """The thing, what it rests on or in, and so on downwards."""
        return [thing, *(self._pile(self.rests[thing][1]) if thing in self.rests else ())]

    def _containers(self, thing: str) -> list[str]:
        return [self.rests[it][1] for it in self._pile(thing)[:-1] if self.rests[it][0] == "inside"]

    def _station_of(self, thing: str) -> str:
        """Where to stand for it: at the bottom of its pile, short of the floor."""
        for base in self._pile(thing)[1:]:
            if self.is_a(base, "floor"):
                break
            thing = base
        return thing

    def _reaches(self, thing: str) -> bool:
        return self.is_a(thing, "floor") or self._station_of(thing) in (self.station, self.hand)

    def _require_open(self, *containers: str) -> None:
        for container in containers:
            require(("open", container) not in self.denied, f"{container} is closed")

    def _require_access(self, thing: str) -> None:
        require(self._reaches(thing), f"{thing} is out of reach")
        self._require_open(*self._containers(thing))

    def _require_held(self, thing: str) -> None:
        require(thing == self.hand, f"the robot is not holding {thing}")

    def _release(self, thing: str, target: str) -> None:
        self._require_held(thing)
        self._require_access(target)
        require(self._station_of(target) != thing, f"{target} is in the robot's hand")
        self.hand = ""

    def _set(self, state: str, thing: str, value: bool = True) -> None:
        (self.denied if value else self.facts).discard((state, thing))
        (self.facts if value else self.denied).add((state, thing))

    def _operate(self, state: str, thing: str, value: bool) -> None:
        require((state, thing) in self.facts or (state, thing) in self.denied, f"{thing} cannot be {state}")
        self._require_access(thing)
        self._set(state, thing, value)

    def _use_appliance(self, thing: str, state: str, *appliances: str) -> None:
        self._require_held(thing)
        require(self.is_a(self.station, *appliances), f"the robot is not at a {appliances[0]}")
        self._set(state, thing)

    def _do_navigate(self, goal: str) -> None:
        if (station := self._station_of(goal)) != self.hand:
            self.station = station

    def _do_pick(self, thing: str) -> None:
        require(not self.hand, f"the robot is already holding {self.hand}")
        require(thing not in self.fixed, f"{thing} is fixed in its place")
        self._require_access(thing)
        self.hand = thing
        self.picked.add(thing)
        self.rests.pop(thing, None)
        self.facts -= {fact for fact in self.facts if fact[0] in ("nextto", "under", "has") and thing in fact[1:]}

    def _do_place_on(self, thing: str, target: str) -> None:
        self._release(thing, target)
        self.rests[thing] = "ontop", target

    def _do_place_inside(self, thing: str, target: str) -> None:
        self._require_open(target)
        self._release(thing, target)
        self.rests[thing] = "inside", target

    def _do_place_next_to(self, thing: str, target: str) -> None:
        self._release(thing, target)
        self.facts.add(("nextto", thing, target))
        if shared_base := self.rests.get(target):
            self.rests[thing] = shared_base

    def _do_place_under(self, thing: str, target: str) -> None:
        self._release(thing, target)
        self.facts.add(("under", thing, target))

    def _do_give(self, thing: str, person: str) -> None:
        require(self.is_a(person, "person"), f"only a person can be given something, and {person} is none")
        self._release(thing, person)
        self.facts.add(("has", person, thing))

    def _do_open(self, door: str) -> None:
        self._operate("open", door, True)

    def _do_close(self, door: str) -> None:
        self._operate("open", door, False)

    def _do_toggle_on(self, device: str) -> None:
        self._operate("toggled_on", device, True)

    def _do_toggle_off(self, device: str) -> None:
        self._operate("toggled_on", device, False)

    def _do_wash(self, thing: str) -> None:
        self._use_appliance(thing, "clean", "sink")

    def _do_heat(self, thing: str) -> None:
        self._use_appliance(thing, "hot", "microwave")

    def _do_chill(self, thing: str) -> None:
        self._use_appliance(thing, "cold", "fridge", "electric_refrigerator")

    def _do_slice(self, thing: str) -> None:
        require("knife" in self.kinds.get(self.hand, ""), "the robot is not holding a knife")
        self._require_access(thing)
        self._set("sliced", thing)
