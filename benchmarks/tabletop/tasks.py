"""Tabletop tasks, each with a judge that looks only at where things truly were. They are model-written."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import yaml

from planbridge_scene.scene import Scene
from planbridge_sim.files.built_in import find_file

Supports = dict[str, str]  # what each thing is on: {"red": "green plate", "fish": "table"}
Judge = Callable[[list[Supports]], bool]  # gets the start, and then the state after each action that was tried

COLOURS = ("red", "green", "blue", "yellow", "pink", "orange")
PLAIN, CLUTTERED = "plain", "cluttered"


@dataclass(frozen=True)
class Task:
    kind: str
    layout: str
    text: str
    judge: Judge


def world_file(layout: str, folder: Path) -> Path:
    """`cluttered` is the world `tabletop`. `plain` has only its red, green and blue blocks, all on the table."""
    path = find_file("world", "tabletop")
    if layout == CLUTTERED:
        return path
    world = yaml.safe_load(path.read_text().replace("{on:", '{"on":'))
    things = world["things"]
    world["things"] = {
        name: it | {"on": "table.n.02_1"} for name, it in things.items() if it["colour"] not in COLOURS[3:]
    }
    (folder / "plain.yaml").write_text(json.dumps(world))
    return folder / "plain.yaml"


def supports_in(scene: Scene) -> Supports:
    def called(name: str) -> str:
        kind, colour = name.partition(".")[0], next((it for it in COLOURS if (it, name) in scene.facts), "")
        return {"block": colour, "plate": f"{colour} plate"}.get(kind, kind)

    return {called(fact[1]): called(fact[2]) for fact in scene.facts if fact[0] in ("ontop", "inside")}


def _changes(before: Supports, after: Supports) -> Supports:
    return {thing: after.get(thing, "") for thing in before if after.get(thing) != before[thing]}


def moves(*wanted: tuple[str, str]) -> Judge:
    """Just these moves, in this order, and no other attempt. A target of "" is any place."""

    def judge(history: list[Supports]) -> bool:
        made = [_changes(*pair) for pair in pairwise(history)]
        return len(made) == len(wanted) and all(
            list(change) == [thing] and target in ("", change[thing])
            for change, (thing, target) in zip(made, wanted, strict=True)
        )

    return judge


def ends(**wanted: str) -> Judge:
    """These things end here, in as many moves, and all else stays."""
    return lambda history: len(history) == len(wanted) + 1 and _changes(history[0], history[-1]) == wanted


def tower(height: int, base: str = "", top: str = "") -> Judge:
    """One stack of just so many blocks, and no other."""

    def judge(history: list[Supports]) -> bool:
        above = {under: block for block, under in history[-1].items() if block in COLOURS and under in COLOURS}
        stack = [block for block in above if block not in above.values()]
        if len(stack) != 1 or not set(_changes(history[0], history[-1])) <= set(COLOURS):
            return False
        while stack[-1] in above:
            stack.append(above[stack[-1]])
        return len(stack) == height and base in ("", stack[0]) and top in ("", stack[-1])

    return judge


def visits(thing: str, *places: str) -> Judge:
    def judge(history: list[Supports]) -> bool:
        made = sorted(list(_changes(*pair).items()) for pair in pairwise(history))
        return made == [[(thing, place)] for place in sorted(places)]

    return judge


def _tasks(kind: str, layout: str, *cases: tuple[str, Judge]) -> list[Task]:
    return [Task(kind, layout, text, judge) for text, judge in cases]


RED, GREEN, BLUE = "red plate", "green plate", "blue plate"
SORTED = ends(red=RED, green=GREEN, blue=BLUE)
TASKS = [
    *_tasks(
        "one step",
        PLAIN,
        ("Put the red block on the green plate.", moves(("red", GREEN))),
        ("Move the blue cube to the red plate", moves(("blue", RED))),
        ("Place the green block on top of the blue block.", moves(("green", "blue"))),
        ("put the fish in the blue plate", moves(("fish", BLUE))),
        ("Stack the red block on the green one.", moves(("red", "green"))),
        ("Could you set the fish on the red block, please?", moves(("fish", "red"))),
        ("Pick up the green cube and put it on the red plate.", moves(("green", RED))),
        ("I want the blue block on the blue plate.", moves(("blue", BLUE))),
    ),
    *_tasks(
        "one step",
        CLUTTERED,
        ("Put the yellow block on the table.", moves(("yellow", "table"))),
        ("Take the yellow block off the plate and put it on the red block.", moves(("yellow", "red"))),
        ("Move the green block to the green plate.", moves(("green", GREEN))),
        ("Lay the toy fish on the red plate.", moves(("fish", RED))),
    ),
    *_tasks(
        "sorting",
        PLAIN,
        ("Put each block on the plate of its colour", SORTED),
        ("Place the blocks into the plates of appropriate color.", SORTED),
        ("Sort the blocks onto the plates by colour.", SORTED),
        ("Put every cube on the matching plate.", SORTED),
        ("Put the green block on the plate of the same colour.", moves(("green", GREEN))),
        ("Put the red and the blue block on the green plate.", ends(red=GREEN, blue=GREEN)),
        ("Put all the blocks except the red one on the blue plate.", ends(green=BLUE, blue=BLUE)),
    ),
    *_tasks("sorting", CLUTTERED, ("Put each block on the plate of its colour", SORTED)),
    *_tasks(
        "towers",
        PLAIN,
        ("Build a tower.", tower(3)),
        ("Assemble a tower.", tower(3)),
        ("Build a tower from the blocks.", tower(3)),
        ("Stack all the cubes.", tower(3)),
        ("Build a tower of height 2.", tower(2)),
        ("Make a tower two blocks high.", tower(2)),
        ("Assemble a tower of cubes so that the red block is at the base.", tower(3, base="red")),
        ("Build a tower with the blue block at the bottom.", tower(3, base="blue")),
        ("Build a tower with the green block on top.", tower(3, top="green")),
    ),
    *_tasks(
        "towers",
        CLUTTERED,
        ("Build a tower of height 3.", tower(3)),
        ("Assemble a tower of four blocks.", tower(4)),
        ("Make a stack of three cubes.", tower(3)),
    ),
    *_tasks(
        "in order",
        PLAIN,
        (
            "Put the green cube on the red one, and then move the blue cube to the red plate.",
            moves(("green", "red"), ("blue", RED)),
        ),
        (
            "First put the fish on the green plate, then put the red block on the blue plate.",
            moves(("fish", GREEN), ("red", BLUE)),
        ),
        (
            "Put the blue block on the green plate after you put the red block on the red plate.",
            moves(("red", RED), ("blue", GREEN)),
        ),
        (
            "Before you move the fish to the red plate, put the green block on the blue plate.",
            moves(("green", BLUE), ("fish", RED)),
        ),
        ("Put the red block on the blue plate, then put it back on the table.", moves(("red", BLUE), ("red", "table"))),
        ("Put the blue block on the green plate, then put the red block on it.", moves(("blue", GREEN), ("red", ""))),
        (
            "Move the fish to the red plate, then to the green plate, then to the blue plate.",
            moves(("fish", RED), ("fish", GREEN), ("fish", BLUE)),
        ),
        ("Put the fish on each block in turn.", visits("fish", "red", "green", "blue")),
        ("Place the fish on every plate, one after another.", visits("fish", RED, GREEN, BLUE)),
    ),
    *_tasks(
        "by place",
        CLUTTERED,
        ("Put the fish in the plate where the yellow block lies.", moves(("fish", BLUE))),
        ("Put the red block on the plate that has the yellow block.", moves(("red", BLUE))),
        ("Move the block that is on the blue plate to the green plate.", moves(("yellow", GREEN))),
        ("Put the fish on the block on the blue plate.", moves(("fish", "yellow"))),
        ("Put the block that lies on the pink block on the red plate.", moves(("green", RED))),
        (
            "Put the blue block on an empty plate.",
            lambda history: any(moves(("blue", it))(history) for it in (RED, GREEN)),
        ),
        ("Clear the blue plate.", moves(("yellow", ""))),
    ),
    *_tasks(
        "under others",
        CLUTTERED,
        ("Put the pink block on the red plate.", moves(("green", ""), ("pink", RED))),
        ("Put the red block on the pink block.", moves(("green", ""), ("red", "pink"))),
        ("Move the pink cube onto the blue cube.", moves(("green", ""), ("pink", "blue"))),
        ("Put the pink block on the green block.", moves(("green", ""), ("pink", "green"))),
        ("Put the block under the green block on the green plate.", moves(("green", ""), ("pink", GREEN))),
        ("Put the fish on the pink block.", moves(("green", ""), ("fish", "pink"))),
    ),
    *_tasks(
        "out of reach",
        CLUTTERED,
        ("Put the orange block on the red plate.", moves()),
        ("Put the fish on the orange block.", moves()),
        ("Stack the orange cube on the red cube.", moves()),
        ("Put the red block on the red plate, then put the orange block on the green plate.", moves()),
        ("Build a tower with the orange block at the base.", moves()),
    ),
    *_tasks(
        "nothing to do",
        CLUTTERED,
        ("Put the yellow block on the blue plate.", moves()),
        ("Put the green block on the pink block.", moves()),
        ("Put the black block on the red plate.", moves()),
        ("Do not touch the fish.", moves()),
        ("Put the banana on the green plate.", moves()),
    ),
]
