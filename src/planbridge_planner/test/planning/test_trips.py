import random
from itertools import pairwise, permutations

import pytest
from planner_distances import ALONG, POSITIONS, distances, hairpin
from planner_home import declared
from planner_offline import repertoire_of

from planbridge_planner.planning.plan import plan, steps_of
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.planning.travel import MapDistances
from planbridge_planner.planning.world import PlanningState
from planbridge_scene.goals import read_goal

TOPS = [name for name in ALONG if name != "fridge_1"]


def stops_for(moves, robot_at=0, *, has_map=True, in_order=False):
    """Where the robot drives to carry a sock for each pair of furniture. The referee checks every step."""
    socks = [f"sock_{number}" for number in range(len(moves))]

    def facts(end):
        places = zip(socks, (move[end] for move in moves), strict=True)
        return [f"({'ontop' if place in TOPS else 'inside'} {sock} {place})" for sock, place in places]

    home = hairpin(f"{' '.join(socks)} - sock", " ".join(facts(0)))
    (scene := home.scene()).positions = dict(POSITIONS)
    on_the_map = MapDistances.of(distances(robot_at)) if has_map else None
    world, goal, stops = PlanningState(scene, home.state()), f"(and {' '.join(facts(1))})", []
    with Budget() as budget:
        problem = Problem(world, repertoire_of(declared()), budget, on_the_map=on_the_map)
        stages = plan(list(map(read_goal, facts(1) if in_order else [goal])), problem)
    for step in steps_of(stages):
        home.run(step.action)
        stops += [home.at] if step.action.startswith("navigate") else []
    assert home.shows(goal) and home.shows("(not (open fridge_1))")
    return stops


def metres(robot_at, stops):
    return sum(abs(a - b) for a, b in pairwise([robot_at, *map(ALONG.get, stops)]))


@pytest.mark.parametrize("seed", range(10))
def test_things_are_carried_in_the_shortest_of_all_orders(seed):
    dice = random.Random(seed)
    moves, robot_at = [dice.sample(TOPS, 2) for _ in range(6)], dice.choice([2, 10, 18])
    least = min(metres(robot_at, [stop for move in order for stop in move]) for order in permutations(moves))
    assert metres(robot_at, stops_for(moves, robot_at)) == least


def test_the_map_goes_before_straight_lines_and_those_before_the_order_in_the_goal():
    moves = [("bed_1", "counter_1"), ("shelf_1", "sofa_1")]
    assert stops_for(moves, robot_at=18)[::2] == ["bed_1", "shelf_1"]
    assert stops_for(moves, has_map=False)[::2] == ["shelf_1", "bed_1"]


def test_an_order_that_was_asked_for_is_kept():
    moves = [("counter_1", "bed_1"), ("sofa_1", "desk_1")]
    assert stops_for(moves, in_order=True)[::2] == ["counter_1", "sofa_1"]


def test_the_drive_to_open_a_door_counts():
    stops = stops_for([("sofa_1", "fridge_1"), ("desk_1", "shelf_1")], robot_at=0)
    assert stops == ["desk_1", "shelf_1", "fridge_1", "sofa_1", "fridge_1"]


def test_of_very_many_things_a_near_one_is_taken():
    stops = stops_for([("bed_1", "shelf_1")] * 40 + [("sofa_1", "desk_1")] * 5)
    assert stops[:10:2] == ["sofa_1"] * 5
