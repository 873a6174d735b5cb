"""Seeded tasks in the built-in house: the words, and what must be true afterwards."""

from __future__ import annotations

import random
from dataclasses import dataclass

from planbridge_scene.bddl import read_bddl
from planbridge_scene.scene import Fact, Scene
from planbridge_sim.remote import Truth

THINGS = {
    "apple.n.01_1": "apple",
    "bread.n.01_1": "bread",
    "carrot.n.03_1": "carrot",
    "banana.n.02_1": "banana",
    "pear.n.01_1": "pear",
    "book.n.02_1": "book",
    "mug.n.04_1": "red mug",
    "mug.n.04_2": "blue mug",
    "orange_juice.n.01_1": "orange juice",
}
SURFACES = {
    "countertop.n.01_1": "countertop",
    "dining_table.n.01_1": "dining table",
    "desk.n.01_1": "desk",
    "sofa.n.01_1": "sofa",
}
FRIDGE, BIN, DRAWER, LAMP, PERSON = (
    "fridge.n.01_1",
    "garbagecan.n.01_1",
    "drawer.n.01_1",
    "lamp.n.02_1",
    "person.n.01_1",
)
ROOM_IN_THE_FRIDGE = 3


@dataclass(frozen=True)
class Task:
    text: str
    wanted: tuple[tuple[Fact, bool], ...] = ()
    sprays: int = 0

    @property
    def things(self) -> list[str]:
        return [name for fact, _ in self.wanted for name in fact if name in THINGS]

    def unmet(self, truth: Truth) -> list[Fact]:
        facts = read_bddl(truth["bddl"]).facts
        return [fact for fact, true in self.wanted if (fact in facts) != true]


def in_the_open(scene: Scene) -> dict[str, str]:
    """The things that stand on furniture, with that furniture."""
    return {f[1]: f[2] for f in sorted(scene.facts) if f[0] == "ontop" and f[1] in THINGS and f[2] in SURFACES}


class Tasks:
    """`can_spray` holds what the bridge does not know to be sprayed already."""

    def __init__(self) -> None:
        self.can_spray = sorted(SURFACES)

    def draw(self, dice: random.Random, truth: Truth) -> Task:
        scene = read_bddl(truth["bddl"])
        things = in_the_open(scene)
        kinds = ["surface"] * 6 + ["fridge", "fridge", "bin", "give", "lamp", "lamp", "drawer"]
        kinds += ["spray"] * 2 * bool(self.can_spray)
        if sum(fact[::2] == ("inside", FRIDGE) for fact in scene.facts) >= ROOM_IN_THE_FRIDGE:
            kinds = [kind for kind in kinds if kind != "fridge"]
        first = dice.choice(kinds)
        chosen = [first, *[dice.choice([kind for kind in kinds if kind != first])] * (dice.random() < 0.25)]
        parts = [
            self._part(kind, thing, things[thing], dice, scene)
            for kind, thing in zip(chosen, dice.sample(sorted(things), len(chosen)), strict=True)
        ]
        text = ", then ".join(part.text for part in parts)
        wanted = tuple(fact for part in parts for fact in part.wanted)
        return Task(f"{text.capitalize()}.", wanted, sum(part.sprays for part in parts))

    def _part(self, kind: str, thing: str, support: str, dice: random.Random, scene: Scene) -> Task:
        word = THINGS[thing]
        if kind == "surface":
            target = dice.choice(sorted(SURFACES.keys() - {support}))
            return Task(f"put the {word} on the {SURFACES[target]}", ((("ontop", thing, target), True),))
        if kind in ("fridge", "bin"):
            return Task(
                f"put the {word} in the {kind}", ((("inside", thing, FRIDGE if kind == "fridge" else BIN), True),)
            )
        if kind == "give":
            return Task(f"bring me the {word}", ((("has", PERSON, thing), True),))
        if kind == "spray":
            return Task(f"spray the {SURFACES[self.can_spray.pop(dice.randrange(len(self.can_spray)))]}", sprays=1)
        fact, verbs = (
            (("toggled_on", LAMP), ("turn on", "turn off")) if kind == "lamp" else (("open", DRAWER), ("open", "close"))
        )
        return Task(f"{verbs[fact in scene.facts]} the {kind}", ((fact, fact not in scene.facts),))
