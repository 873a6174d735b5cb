"""Tidying and searching, each with what was driven and the least that would have done."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.routes.homes import Home
from benchmarks.routes.judge import Paths, best_search, best_tidying
from benchmarks.routes.robot import Stage, TouringRobot
from planbridge_bridge.perception.look import Sighting
from planbridge_scene.geometry import Box
from planbridge_scene.scene import category_in_name
from planbridge_sim.files.world_file import label_of

THINGS, ON_THE_FLOOR, SIDE = 10, 0.5, 0.06
KINDS = {"apple.n.01": "apples", "book.n.02": "books", "sock.n.01": "socks"}
# Where people keep things. The planner has a list of its own.
USUAL = {
    "an apple": ("countertop", "fridge", "dining table", "table"),
    "a book": ("desk", "shelf", "coffee table", "nightstand"),
    "a sock": ("wardrobe", "bed", "drawer", "basket"),
    "a key": (),
}
AT_A_USUAL_PLACE = 0.8

TIDYING, COUNTING = "Tidy ten things", "Search, to count"
ABSENT, PRESENT = "Search, it is not there", "Search, it is there"


@dataclass(frozen=True)
class Trial:
    """Of a thing that is there, `metres` and `best` are expected values. `notes` are further figures, by their name."""

    task: str
    metres: float
    best: float
    notes: dict[str, float]


def tidying(home: Home, paths: Paths, dice: random.Random, has_map: bool) -> Trial:
    """Three kinds of things go to three pieces of furniture, from the floor and from the other pieces."""
    labels = [label_of(name) for name in home.furniture]
    usable = [name for name, it in home.furniture.items() if labels.count(label_of(name)) == 1 and not it.switch]
    homes = dict(zip(KINDS, dice.sample(usable, len(KINDS)), strict=True))
    stage = Stage(home, paths, _scattered(home, paths, homes, dice))
    goal = {name: homes[str(category_in_name(name))] for name in stage.description.things()}
    words = {name: "in" if home.furniture[name].inside else "on" for name in homes.values()}
    first, second, third = (f"the {KINDS[kind]} {words[to]} the {label_of(to)}" for kind, to in homes.items())
    start = _start(home, paths, dice)
    robot = TouringRobot(stage, start, has_map=has_map)
    outcome = robot.obey(f"Put {first}, {second} and {third}")
    placed = {fact[1:] for fact in robot.scene.facts}
    if not (len(goal) == THINGS and placed >= set(goal.items()) and robot.scene.denied >= stage.scene.denied):
        raise AssertionError(f"{home.name} was not tidied, with its doors shut: {outcome}")
    doors = [stage.stops[name] for name in homes.values() if home.furniture[name].handled]
    best = best_tidying(paths, start, [(stage.stops[it], stage.stops[to]) for it, to in goal.items()], doors)
    return Trial(TIDYING, robot.metres, best, {"metres with a door open": robot.metres_with_a_door_open})


def searches(home: Home, paths: Paths, dice: random.Random, has_map: bool) -> Iterator[Trial]:
    """The order does not depend on where the thing is, so one search in vain also tells the way to each place."""
    stage = Stage(home, paths)
    places, stops = list(stage.stops), list(stage.stops.values())
    shortest = best_search(paths, stops, [0] * len(stops))
    for thing, kinds in USUAL.items():
        start = _start(home, paths, dice)
        robot = TouringRobot(stage, start, unexplored=places, has_map=has_map)
        outcome = robot.obey(f"Find {thing}")
        if set(robot.looks) != set(places):
            raise AssertionError(f"not all of {home.name} was searched for {thing}: {outcome}")
        yield Trial(ABSENT, robot.metres, shortest(start), {})
        if usual := [place for place in places if label_of(place) in kinds]:
            chances = [
                (1 - AT_A_USUAL_PLACE) / len(places) + AT_A_USUAL_PLACE * (it in usual) / len(usual) for it in places
            ]
            efforts = [(chance, robot.looks[place]) for place, chance in zip(places, chances, strict=True)]
            metres = sum(chance * it.metres for chance, it in efforts)
            notes = {"seconds until it is found": sum(chance * it.seconds for chance, it in efforts)}
            yield Trial(PRESENT, metres, best_search(paths, stops, chances)(start), notes)


def counting(home: Home, paths: Paths, dice: random.Random, has_map: bool) -> Trial:
    """Every place is seen whatever is found, but for those behind an unlikely door."""
    stage, start = Stage(home, paths), _start(home, paths, dice)
    robot = TouringRobot(stage, start, unexplored=list(stage.stops), has_map=has_map)
    outcome = robot.obey("How many keys are there?")
    if not all(place in robot.looks or ("open", place) in stage.scene.denied for place in stage.stops):
        raise AssertionError(f"not all of {home.name} was looked at: {outcome}")
    stops = [stage.stops[place] for place in robot.looks]
    return Trial(COUNTING, robot.metres, best_search(paths, stops, [0] * len(stops))(start), {})


def _start(home: Home, paths: Paths, dice: random.Random) -> int:
    """Anywhere in a room."""
    while True:
        stop = dice.randrange(len(paths.spots))
        if any(room.contains(paths.spots[stop]) for room in home.rooms.values()):
            return stop


def _scattered(home: Home, paths: Paths, homes: dict[str, str], dice: random.Random) -> list[Sighting]:
    tops = [it for name, it in home.furniture.items() if not (it.inside or it.switch or name in homes.values())]
    things: list[Sighting] = []
    while len(things) < THINGS:
        if not tops or dice.random() < ON_THE_FLOOR:
            x, y, z = *paths.spots[_start(home, paths, dice)], 0.0
        else:
            depth, width, height = (piece := dice.choice(tops)).size
            x, y, z = piece.frame.apply((depth / 2 - 0.15, dice.uniform(-1, 1) * (width / 2 - 0.1), height))
        is_in_a_room = any(room.contains((x, y)) for room in home.rooms.values())
        if is_in_a_room and all(math.dist((x, y), other.box.center[:2]) > 0.25 for other in things):
            box = Box((float(x), float(y), float(z) + SIDE / 2), (SIDE,) * 3)
            things.append(Sighting(list(KINDS)[len(things) % len(KINDS)], box))
    return things
