"""Goals read off the end of a random walk can be reached by construction, so the planner has to reach them."""

import random
from contextlib import suppress

import pytest
from planner_home import KITCHEN, Home, ImpossibleError
from planner_offline import carry_out

from planbridge_planner.planning.stuck import NoPlanError

BLOCKS = KITCHEN.replace("- key)", "- key block_1 block_2 block_3 block_4 - block tray_1 - tray)").replace(
    "(inside key_1 box_1)",
    "(inside key_1 box_1) (ontop block_1 table_1) (ontop block_2 block_1) (ontop block_3 block_2) "
    "(ontop block_4 tray_1) (ontop tray_1 counter_1)",
)
LOOSE = sorted(Home(BLOCKS).rests.keys() - {"bread_1"})
PLACES = {
    "place_on": ["counter_1", "table_1", "sofa_1", "tray_1", "block_1", "block_2", "block_3", "block_4"],
    "place_inside": ["fridge_1", "cabinet_1", "bin_1", "bowl_1", "box_1"],
    "place_next_to": ["bread_1", "lamp_1"],
    "give": ["person_1"],
}


def wander(home, luck, moves):
    for _ in range(moves):
        door, thing = luck.choice(["fridge_1", "cabinet_1", "box_1"]), luck.choice(LOOSE)
        skill = luck.choice([*PLACES, "place_on", "place_on", "place_inside", "place_inside"])
        target = luck.choice(PLACES[skill])
        actions = [f"navigate({door})", f"{luck.choice(['open', 'open', 'close'])}({door})"]
        actions += [f"navigate({thing})", f"pick({thing})"]
        for action in actions:
            with suppress(ImpossibleError):
                home.run(action)
        for action in [f"navigate({target})", *(f"{skill}({held}, {target})" for held in home.held)]:
            with suppress(ImpossibleError):
                home.run(action)
    home.done.clear()


def literals_of(home, luck):
    scene = home.scene()
    true = {fact for fact in scene.facts if fact[0] != "inroom"} | {("grasped", thing) for thing in home.held}
    true |= {("inside", thing, base) for thing in LOOSE for relation, base in home.below(thing) if relation == "inside"}
    tried = [(rel, luck.choice(LOOSE), luck.choice(PLACES[skill])) for rel, skill in RELATIONS for _ in range(6)]
    false = scene.denied | (set(tried) - true)
    return sorted([*(f"({' '.join(fact)})" for fact in true), *(f"(not ({' '.join(fact)}))" for fact in false)])


RELATIONS = [("ontop", "place_on"), ("inside", "place_inside")]


def generated(seed):
    start, end = Home(BLOCKS), Home(BLOCKS)
    for home in (start, end):
        wander(home, random.Random(seed), 10)
    luck = random.Random(-seed - 1)
    wander(end, luck, 14)
    literals = literals_of(end, luck)
    parts = luck.sample(literals, luck.randint(1, len(literals)))
    for index in range(0, len(parts), 3):  # an alternative that may clash with the rest
        decoy = f"({luck.choice(['ontop', 'inside'])} {luck.choice(LOOSE)} {luck.choice(['tray_1', 'bowl_1'])})"
        parts[index] = f"(or {decoy} {parts[index]})"
    return start, f"(and {' '.join(parts)})"


def check(seed):
    home, goal = generated(seed)
    shut = {fact for fact in home.denied if fact[0] == "open" and f"(open {fact[1]})" not in goal}
    try:
        carry_out(home, goal)
    except (NoPlanError, ImpossibleError) as error:
        raise AssertionError(f"seed {seed}: {error!r} for {goal} after {home.done}") from error
    assert shut <= home.denied, f"seed {seed}: a door was left open"


def test_reachable_goals_are_reached_and_doors_left_as_found():
    for seed in range(150):
        check(seed)


@pytest.mark.ci
def test_thousands_of_reachable_goals_are_reached():
    for seed in range(150, 2200):
        check(seed)


def towers(luck, blocks):
    facts, tops = [], []
    for block in luck.sample(blocks, len(blocks)):
        base = tops.pop(luck.randrange(len(tops))) if tops and luck.random() < 0.75 else "table_1"
        facts.append(f"(ontop {block} {base})")
        tops.append(block)
    return facts


def test_any_towers_are_rebuilt_into_any_others_moving_no_block_more_than_twice():
    for seed in range(150):
        luck = random.Random(seed)
        blocks = [f"block_{number}" for number in range(luck.randint(2, 9))]
        start = " ".join(towers(luck, blocks))
        home = Home(f"(:objects table_1 - table {' '.join(blocks)} - block) (:init (inroom table_1 lab) {start})")
        done = carry_out(home, f"(and {' '.join(luck.sample(towers(luck, blocks), luck.randint(1, len(blocks))))})")
        assert all(done.count(f"pick({block})") <= 2 for block in blocks), seed
