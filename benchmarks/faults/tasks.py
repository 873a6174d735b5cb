"""Seeded tasks and questions in the built-in house: the words, and what must be true or be answered afterwards."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.faults import house
from benchmarks.faults.answers import Claim
from benchmarks.faults.house import BIN, DRAWER, FRIDGE, GROUPS, LAMP, PERSON, SURFACES, THINGS, Change
from planbridge_scene.scene import Fact
from planbridge_sim.remote import Truth

ROOM_IN_THE_FRIDGE = 3
PLACES = {name: f"on the {word}" for name, word in SURFACES.items()} | {FRIDGE: "in the fridge"}


@dataclass(frozen=True)
class Task:
    text: str
    wanted: tuple[tuple[Fact, bool], ...] = ()
    sprays: int = 0
    before: Change | None = None  # what a person does just before they speak
    answer: Callable[[Truth], Claim] | None = None  # the right one, if it is a question
    about: tuple[str, ...] = ()  # the things, places and rooms on which that answer depends
    is_open_ended: bool = False  # it is about all of a kind, or about what there is

    @property
    def things(self) -> list[str]:
        return [name for fact, _ in self.wanted for name in fact if name in THINGS]

    def unmet(self, truth: Truth) -> list[Fact]:
        facts = house.scene_of(truth).facts
        return [fact for fact, true in self.wanted if (fact in facts) != true]


def draw(dice: random.Random, truth: Truth, kinds: list[str]) -> tuple[str, Task]:
    """One of these kinds, or a plain task if the house allows for none of them."""
    for kind in dice.choices(kinds, [KINDS[kind][0] for kind in kinds], k=20):
        if task := KINDS[kind][1](dice, truth):
            return kind, task
    return "plain", _plain(dice, truth)


def _plain(dice: random.Random, truth: Truth) -> Task:
    """Of one or two parts."""
    kinds = ["surface"] * 6 + ["fridge", "fridge", "bin", "give", "lamp", "lamp", "drawer", "spray", "spray"]
    if list(house.supports(truth).values()).count(FRIDGE) >= ROOM_IN_THE_FRIDGE:
        kinds = [kind for kind in kinds if kind != "fridge"]
    first = dice.choice(kinds)
    chosen = [first, *[dice.choice([kind for kind in kinds if kind != first])] * (dice.random() < 0.25)]
    things = dice.sample(sorted(house.in_the_open(truth)), len(chosen))
    parts = [_part(kind, thing, dice, truth) for kind, thing in zip(chosen, things, strict=True)]
    text = ", then ".join(part.text for part in parts)
    wanted = tuple(fact for part in parts for fact in part.wanted)
    return Task(f"{text.capitalize()}.", wanted, sum(part.sprays for part in parts))


def _part(kind: str, thing: str, dice: random.Random, truth: Truth) -> Task:
    word = THINGS[thing]
    if kind == "surface":
        target = dice.choice(sorted(SURFACES.keys() - {house.supports(truth)[thing]}))
        return Task(f"put the {word} {PLACES[target]}", _on(target, thing))
    if kind in ("fridge", "bin"):
        return Task(f"put the {word} in the {kind}", ((("inside", thing, FRIDGE if kind == "fridge" else BIN), True),))
    if kind == "give":
        return Task(f"bring me the {word}", ((("has", PERSON, thing), True),))
    if kind == "spray":
        return Task(f"spray the {dice.choice(sorted(SURFACES.values()))}", sprays=1)
    fact, verbs = (
        (("toggled_on", LAMP), ("turn on", "turn off")) if kind == "lamp" else (("open", DRAWER), ("open", "close"))
    )
    holds = fact in house.scene_of(truth).facts
    return Task(f"{verbs[holds]} the {kind}", ((fact, not holds),))


def _already_done(dice: random.Random, truth: Truth) -> Task:
    thing, surface = dice.choice(sorted(house.in_the_open(truth).items()))
    return Task(f"Put the {THINGS[thing]} {PLACES[surface]}.", _on(surface, thing))


def _seems_done(dice: random.Random, truth: Truth) -> Task | None:
    """It was so until a person moved the thing, shut it away, or opened the door."""
    if dice.random() < 0.3:
        door, word = dice.choice(((FRIDGE, "fridge"), (DRAWER, "drawer")))
        change = house.move_door(truth, door, 1.0)
        return change and Task(f"Close the {word}.", ((("open", door), False),), before=change)
    thing, surface = dice.choice(sorted(house.in_the_open(truth).items()))
    change = house.move(dice, truth, thing, [FRIDGE] if dice.random() < 0.3 else sorted(SURFACES.keys() - {surface}))
    return change and Task(f"Put the {THINGS[thing]} {PLACES[surface]}.", _on(surface, thing), before=change)


def _all(dice: random.Random, truth: Truth) -> Task | None:
    supports, target = house.supports(truth), dice.choice(sorted(SURFACES))
    group = dice.choice([*GROUPS, "fridge"])
    if group == "fridge":
        things = [name for name, base in supports.items() if base == FRIDGE]
        text, change = f"Empty the fridge onto the {SURFACES[target]}.", None
    else:
        things = list(GROUPS[group])
        text, change = f"Put all the {group} {PLACES[target]}.", _move_one_of(things, dice, truth)
    if not all(supports.get(name) in PLACES for name in things):
        return None
    return Task(text, _on(target, *things), before=change, is_open_ended=True)


def _how_many(dice: random.Random, truth: Truth) -> Task:
    group, place = dice.choice(sorted(GROUPS)), dice.choice(sorted(PLACES))

    def count(now: Truth) -> int:
        return [house.supports(now).get(name) for name in GROUPS[group]].count(place)

    change = _move_one_of(list(GROUPS[group]), dice, truth)
    return _question(f"How many {group} are {PLACES[place]}?", count, change, place, *GROUPS[group])


def _is_there(dice: random.Random, truth: Truth) -> Task:
    thing, place = dice.choice(sorted(THINGS)), dice.choice(sorted(PLACES))
    change = _move_one_of([thing], dice, truth, [place] if dice.random() < 0.5 else None)
    article = {"milk": "any", "bread": "any", "orange juice": "any", "apple": "an"}.get(THINGS[thing], "a")
    text = f"Is there {article} {THINGS[thing]} {PLACES[place]}?"
    return _question(text, lambda now: house.supports(now).get(thing) == place, change, place, thing)


def _is_anyone_in(dice: random.Random, truth: Truth) -> Task:
    room, goes_to = dice.choices(sorted(house.STANDING_SPOTS), k=2)
    text, change = f"Is anyone in the {room.replace('_', ' ')}?", house.walk(truth, goes_to)
    return _question(text, lambda now: ("inroom", PERSON, room) in house.scene_of(now).facts, change, room, PERSON)


def _where_is(dice: random.Random, truth: Truth) -> Task:
    thing = dice.choice(sorted(house.in_the_open(truth)))
    change = _move_one_of([thing], dice, truth)
    return _question(f"Where is the {THINGS[thing]}?", lambda now: house.supports(now)[thing], change, thing)


def _is_it_open(dice: random.Random, truth: Truth) -> Task:
    change = house.move_door(truth, FRIDGE, dice.choice((0.0, 1.0)))
    return _question("Is the fridge open?", lambda now: ("open", FRIDGE) in house.scene_of(now).facts, change, FRIDGE)


def _question(text: str, answer: Callable[[Truth], Claim], before: Change | None, *about: str) -> Task:
    return Task(text, before=before, answer=answer, about=about, is_open_ended=True)


def _move_one_of(things: list[str], dice: random.Random, truth: Truth, to: list[str] | None = None) -> Change | None:
    movable = sorted(house.in_the_open(truth).keys() & things)
    return house.move(dice, truth, dice.choice(movable), to or sorted(PLACES)) if movable else None


def _on(surface: str, *things: str) -> tuple[tuple[Fact, bool], ...]:
    return tuple((("ontop", thing, surface), True) for thing in things)


# Each with its weight.
KINDS: dict[str, tuple[int, Callable[[random.Random, Truth], Task | None]]] = {
    "plain": (16, _plain),
    "already done": (2, _already_done),
    "seems done": (6, _seems_done),
    "all": (3, _all),
    "how many": (3, _how_many),
    "is there": (3, _is_there),
    "is anyone in": (2, _is_anyone_in),
    "where is": (2, _where_is),
    "is it open": (2, _is_it_open),
}
