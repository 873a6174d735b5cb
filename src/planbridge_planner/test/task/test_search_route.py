import pytest
from planner_client import in_a_loop, served
from planner_distances import ALONG, POSITIONS, distances, hairpin

from planbridge_scene.graph import write_graph


async def searched(folder, text, given, things="", facts=""):
    """The furniture that the robot drives to, in order."""
    home = hairpin(things, " ".join([facts, *(f"(unexplored {name})" for name in ALONG)]))

    def environment():
        (scene := home.scene()).positions = dict(POSITIONS)
        return home.environment() | {"graph": write_graph(scene)}

    async with served(folder, home) as robot:
        robot.environment, first = environment, environment()
        first["graph"]["distances"] = given
        assert (await robot.ask("send_env", first))["code"] == 0
        await robot.instruct(text)
    return [action[9:-1] for action in home.done if action.startswith("navigate")]


@pytest.mark.parametrize(("robot_at", "way"), [(1, 1), (19, -1)])
@in_a_loop
async def test_a_search_in_vain_is_one_round_by_the_map(tmp_path, robot_at, way):
    assert await searched(tmp_path, "Find the milk", distances(robot_at).as_json()) == list(ALONG)[::way]


@pytest.mark.parametrize(("thing", "place"), [("milk", "counter_1"), ("book", "desk_1")])
@in_a_loop
async def test_of_two_short_rounds_the_one_to_the_likely_place_is_taken(tmp_path, thing, place):
    things, facts = f"{thing}_1 - {thing}", f"(ontop {thing}_1 {place})"
    stops = await searched(tmp_path, f"Find the {thing}", distances(10).as_json(), things, facts)
    assert stops[:2] == [{"milk": "fridge_1", "book": "shelf_1"}[thing], place]


@in_a_loop
async def test_the_destination_comes_last_however_near_it_is(tmp_path):
    assert (await searched(tmp_path, "Put the milk on the sofa", distances(0).as_json()))[-1] == "sofa_1"


@pytest.mark.parametrize("given", ["far", {"places": ["sofa_1", "bed_1"], "metres": []}])
@in_a_loop
async def test_distances_in_another_form_leave_straight_lines(tmp_path, given):
    stops = await searched(tmp_path, "Find the milk", given)
    assert sorted(stops) == sorted(ALONG) and abs(stops.index("sofa_1") - stops.index("bed_1")) == 1
