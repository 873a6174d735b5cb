"""What the bridge relies on in MoveIt, through `move_group` and through moveit_py."""

import os
import signal
from pathlib import Path

import pytest
import yaml
from contract_servers import SIM_TIME, at_rest, rig_in, start_moveit
from house import arm_joints
from moveit_msgs.srv import GetPlanningScene

from planbridge.simulation import CONFIGS

APPLE, CARTON, SHELF = "apple.n.01_1", "carton.n.02_1", "shelf.n.01_1"
ARM = yaml.safe_load((CONFIGS / "sim.yaml").read_text())["arms"]["arm"] | {"grasp_pitches_deg": [90]}


@pytest.fixture(scope="module")
def started(backend, tmp_path_factory, real):
    with rig_in(tmp_path_factory.mktemp(backend), real) as rig:
        # No base is configured, so the bridge cannot shift to an easier stance.
        rig.settings |= {"arms": {"arm": ARM}, "moveit": start_moveit(rig, backend), "safety": {"arm_speed": 0.6}}
        rig.start_bridge(SIM_TIME)
        yield rig


@pytest.fixture
def rig(started):
    started.afresh()
    started.hurry()
    return started


def travel(earlier, later):
    return max(abs(a - b) for a, b in zip(arm_joints(earlier).values(), arm_joints(later).values(), strict=True))


def set_off(rig, action):
    """In real time, so that the trajectory is still under way when the test goes on."""
    before = rig.sim.truth()
    rig.sim.do("set_speed", speed=1)
    rig.planner.send(action)
    rig.sim.wait_until(lambda truth: travel(before, truth) > 0.05)


def test_a_thing_is_picked_and_placed_past_an_obstacle(rig):
    before = rig.sim.truth()
    assert rig.planner.run(f"pick({APPLE})", f"place_on({APPLE}, {SHELF})") == ("success", "")
    after = at_rest(rig)
    assert f"(ontop {APPLE} {SHELF})" in after["bddl"]
    assert after["things"][CARTON] == before["things"][CARTON]
    assert not after["collisions"]
    assert travel(before, after) < 0.01


@pytest.mark.parametrize(
    ("thing", "reason"),
    [("lemon.n.01_1", "no motion was found"), ("egg.n.02_1", "of the straight path")],
    ids=["unreachable_pose", "partial_straight_path"],
)
def test_the_arm_stays_where_it_is_unless_the_whole_approach_is_possible(rig, thing, reason):
    before = rig.sim.truth()
    status, why = rig.planner.run(f"pick({thing})")
    assert status == "error"
    assert reason in why
    assert "cannot even plan" not in why
    after = at_rest(rig)
    assert travel(before, after) < 0.01
    assert after["things"] == before["things"]
    assert not after["collisions"]


@pytest.mark.parametrize(
    "mistake",
    [
        {"arms": {"arm": {"group": "leg"}}},
        {"furniture": {"crate.n.01_1": {"at": [1.15, 1.5], "size": [0.3, 0.3, 1.5]}}},
    ],
    ids=["unknown_group", "furniture_in_the_arm"],
)
def test_a_wrong_set_up_is_not_blamed_on_the_goal(rig, mistake):
    rig.afresh(**mistake)
    why = rig.planner.fail(f"pick({APPLE})")
    assert "cannot even plan" in why or "invalid group name" in why


def test_an_interrupt_stops_the_arm_in_mid_trajectory_and_work_can_go_on(rig):
    assert rig.planner.run(f"pick({APPLE})") == ("success", "")
    set_off(rig, f"place_on({APPLE}, {SHELF})")
    rig.sim.do("set_speed", speed=0.2)  # so that a slow computer's interrupt still finds the arm under way
    assert rig.planner.interrupt() == ("interrupt", "")
    stopped = at_rest(rig)
    assert APPLE in str(stopped["held"])
    assert_cut_short(stopped)
    rig.hurry()
    assert rig.planner.run(f"place_on({APPLE}, {SHELF})") == ("success", "")
    assert not at_rest(rig)["collisions"]


def assert_cut_short(truth):
    """Had the trajectory run to its end, the apple would hang over the shelf."""
    assert truth["things"][APPLE]["position"][1] > 1.1


@pytest.mark.ci
@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGKILL], ids=["ctrl_c", "crash_and_restart"])
def test_the_arm_stops_when_the_bridge_ends(rig, end):
    rig.afresh(safety={"arm_speed": 0.02})
    before = rig.sim.truth()
    set_off(rig, f"pick({APPLE})")
    rig.sim.do("set_speed", speed=0.03)  # however long the restart takes, the arm is still under way
    rig.bridge.send_signal(end)
    rig.bridge.wait()
    rig.start_bridge(SIM_TIME)
    rig.sim.do("set_speed", speed=1)
    assert travel(before, at_rest(rig)) < 0.5  # the whole trajectory turns a joint by about a radian
    rig.hurry()
    rig.planner.succeed(f"pick({APPLE})")


def test_an_interrupt_stops_the_arm_although_moveit_has_been_killed(rig, backend):
    if not rig.real:
        pytest.skip("only the real MoveIt is a process apart from the controller")
    rig.afresh(safety={"arm_speed": 0.02})
    before = rig.sim.truth()
    set_off(rig, f"pick({APPLE})")
    hosts = Path(f"/proc/{rig.bridge.pid}/task").glob("*/children")
    (moveit,) = [rig.move_group.pid] if backend == "move_group" else " ".join(map(Path.read_text, hosts)).split()
    os.kill(int(moveit), signal.SIGKILL)
    try:
        rig.planner.interrupt()
        assert travel(before, at_rest(rig)) < 0.2
    finally:
        start_moveit(rig, backend)


def test_a_way_out_that_is_only_partly_possible_is_still_followed(rig):
    if rig.real:
        pytest.skip("only the stand-in can be made to stop short")
    before = rig.sim.truth()["received"]["execute_trajectory"]
    rig.planner.succeed(f"pick({APPLE})")
    whole = rig.sim.truth()["received"]["execute_trajectory"] - before
    rig.afresh()
    before = rig.sim.truth()["received"]["execute_trajectory"]
    rig.sim.do("fault", server="compute_cartesian_path", kind="partial", skip=1)
    rig.planner.succeed(f"pick({APPLE})")
    assert rig.sim.truth()["received"]["execute_trajectory"] - before == whole


def test_a_held_thing_is_planned_for_at_its_true_size_when_the_roomy_plan_fails(rig):
    if rig.real:
        pytest.skip("only the stand-in can be made to run out of time")
    rig.planner.succeed(f"pick({APPLE})")
    before = rig.sim.truth()["received"]["move_action"]
    rig.sim.do("fault", server="move_action", kind="abort", code=99999)
    rig.sim.do("fault", server="move_action", kind="hang", skip=1)
    rig.planner.send(f"place_on({APPLE}, {SHELF})")
    rig.sim.wait_until(lambda truth: truth["received"]["move_action"] == before + 2)
    assert held_width(rig) == pytest.approx(0.07)
    rig.sim.do("reset")


def held_width(rig):
    (held,) = rig.call(GetPlanningScene, "get_planning_scene").scene.robot_state.attached_collision_objects
    return held.object.primitives[0].dimensions[0]
