"""The base's speed limit and the forbidden zones, against Nav2's quirks."""

import pytest
from house import NAV2
from nav2_msgs.msg import SpeedLimit

pytestmark = pytest.mark.ci

PLACES = {"ahead": {"at": [3.4, 2.35]}, "beyond": {"at": [5.5, 2.35]}}
OWN_SPEED = 0.5


def under_way(rig, forgets=False, action="navigate(beyond)", **settings):
    rig.afresh(places=PLACES, **settings)
    rig.sim.do("put_robot", at=[1.6, 2.35], facing_deg=0)
    rig.sim.do("set_nav2", forgets_speed_limit=forgets)
    rig.sim.do("set_speed", speed=3)
    rig.planner.send(action)
    rig.until_running(NAV2)


def speed_after(rig, x):
    first = rig.sim.wait_until(lambda truth: truth["robot"]["x"] > x)
    later = rig.sim.wait_until(lambda truth: truth["time"] > first["time"] + 0.5)
    return (later["robot"]["x"] - first["robot"]["x"]) / (later["time"] - first["time"])


def test_a_limit_above_nav2s_own_speed_does_not_raise_it(house):
    under_way(house, safety={"base_speed": 2})
    assert speed_after(house, 2.0) == pytest.approx(OWN_SPEED, abs=0.01)
    house.planner.interrupt()


def test_the_limit_holds_where_nav2_forgets_it_and_is_lifted_after_the_drive(house):
    under_way(house, forgets=True, safety={"base_speed": 0.2})
    assert speed_after(house, 2.0) == pytest.approx(0.2, abs=0.01)
    house.planner.interrupt()
    house.sim.wait_until(lambda truth: truth["top_speed"] == OWN_SPEED)


def test_a_lower_limit_of_nav2s_speed_filter_is_kept_and_its_end_does_not_lift_ours(house):
    under_way(house, safety={"base_speed": 0.2})
    speed_filter = house.node.create_publisher(SpeedLimit, "speed_limit", 10)
    house.wait_until(lambda: speed_filter.get_subscription_count() == 2)
    for theirs, expected in [(0.1, 0.1), (0.0, 0.2)]:
        speed_filter.publish(SpeedLimit(speed_limit=theirs))
        assert speed_after(house, house.sim.truth()["robot"]["x"] + 0.3) == pytest.approx(expected, abs=0.01)
    house.planner.interrupt()
    house.node.destroy_publisher(speed_filter)


def test_a_drive_is_stopped_a_braking_distance_before_a_zone_typed_row_by_row(house):
    zone = {"corners": [[3.9, 1.6], [4.4, 1.6], [3.9, 3.1], [4.4, 3.1]]}
    under_way(house, safety={"forbidden_zones": {"doorway": zone}}, base={"deceleration": 0.5})
    house.sim.do("set_speed", speed=1)
    assert "the way leads into the forbidden zone 'doorway'" in house.planner.report()[1]
    # The stand-in stops dead, where a real base would roll on.
    assert house.sim.truth()["robot"]["x"] + 0.27 + OWN_SPEED**2 / (2 * 0.5) < 3.9
    house.planner.succeed("navigate(ahead)")


def test_a_custom_action_is_held_to_the_limit_and_kept_out_of_zones(house):
    goal = {"pose": {"header": {"frame_id": "map"}, "pose": {"position": {"x": 5.5, "y": 2.35}}}}
    roll = {"description": "Roll on", "action": NAV2, "type": "nav2_msgs/NavigateToPose", "message": goal}
    safety = {"base_speed": 0.3, "forbidden_zones": {"doorway": {"corners": [[3.9, 1.6], [4.4, 3.1]]}}}
    under_way(house, action="roll()", skills={"custom": {"roll": roll}}, safety=safety)
    assert speed_after(house, 2.0) == pytest.approx(0.3, abs=0.01)
    house.sim.do("set_speed", speed=1)
    assert "the way leads into the forbidden zone 'doorway'" in house.planner.report()[1]
    assert house.sim.truth()["robot"]["x"] < 3.9


def test_a_zone_without_an_area_is_a_mistake_in_the_file(house):
    why = house.configuration_error(safety={"forbidden_zones": {"stairs": {"corners": [[1, 1], [1, 3]]}}})
    assert "stairs" in why and "enclose no area" in why
