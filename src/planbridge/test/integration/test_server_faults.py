"""Each skill against each way in which a server can fail it."""

import pytest
from action_msgs.msg import GoalStatus
from builtin_interfaces.msg import Duration
from control_msgs.action import FollowJointTrajectory
from fault_injection import failure, interrupted_after_acceptance, interrupted_before_acceptance
from house import (
    APPLE,
    BREAD,
    CONTROLLER,
    COUNTER,
    EXECUTE,
    GRIPPER,
    NAV2,
    PLAN,
    SOFA,
    TABLE,
    USES,
    arm_joints,
    fetch,
    is_true,
)
from rclpy.action import ActionClient
from trajectory_msgs.msg import JointTrajectoryPoint

# One for each way of using a server. The other skills of an arm approach and withdraw as these do.
SKILLS = ["navigate", *(pytest.param(name, marks=pytest.mark.ci) for name in ("pick", "place_inside", "give", "open"))]
IMPATIENT = {"base": {"timeout_sec": 0.5}, "moveit": {"timeout_sec": 1.5}, "servers": {"wait_sec": 1}}


@pytest.mark.parametrize("skill", SKILLS)
def test_a_skill_names_each_fault_of_its_server_stays_still_and_works_afterwards(house, skill):
    house.afresh()
    use = USES[skill]
    house.planner.succeed(*use.before)
    held = house.sim.truth()["held"]

    house.reconfigure(**IMPATIENT)
    assert "timed out" in failure(house, use.action, use.server, "hang")
    if use.server == NAV2:
        house.sim.do("set_nav2", active=False)
        assert "rejected the goal; is Nav2 active?" in house.planner.fail(use.action)
        house.sim.do("set_nav2", active=True)

    house.reconfigure()
    if use.server != NAV2:
        assert "rejected the goal" in failure(house, use.action, use.server, "reject")
    code, words = (101, "aborted") if use.server == NAV2 else (-4, "control failed (code -4)")
    assert words in failure(house, use.action, use.server, "abort", code=code)
    assert "died" in failure(house, use.action, use.server, "die", seconds=0.5)
    for interrupted in (interrupted_after_acceptance, interrupted_before_acceptance):
        assert interrupted(house, use.action, use.server) == ("interrupt", "")
        house.assert_still()

    assert house.sim.truth()["held"] == held
    house.planner.succeed(use.action)
    assert is_true(house, use.goal)
    assert not house.sim.truth()["collisions"]


@pytest.fixture
def command_the_controller(house):
    """Sends the arm's joints to these positions behind the bridge's back, and gives the result to come."""
    client = ActionClient(house.node, FollowJointTrajectory, CONTROLLER)

    def command(joints, seconds=0):
        goal = FollowJointTrajectory.Goal()
        goal.trajectory.joint_names = list(joints)
        point = JointTrajectoryPoint(positions=list(joints.values()), time_from_start=Duration(sec=seconds))
        goal.trajectory.points = [point]
        house.wait_until(client.server_is_ready)
        return house.result_of(client.send_goal_async(goal)).get_result_async()

    yield command
    house.sim.do("reset")
    client.destroy()


@pytest.fixture
def left_running(house, command_the_controller):
    """The result to come of a goal on the arm's controller, such as a hung move_group leaves behind."""
    house.afresh(servers={"stop_sec": 600})  # so that giving up on MoveIt is not what stops it
    house.planner.succeed(f"navigate({APPLE})")
    house.sim.do("fault", server=CONTROLLER, kind="hang")
    return command_the_controller(arm_joints(house.sim.truth()))


@pytest.mark.ci
def test_an_arm_that_runs_on_is_stowed_from_where_it_comes_to_rest(house, command_the_controller):
    house.afresh()
    house.planner.succeed(f"navigate({APPLE})")
    at_home = arm_joints(house.sim.truth())
    interrupted_after_acceptance(house, f"pick({APPLE})", EXECUTE)
    house.sim.do("set_speed", speed=2)
    running_on = command_the_controller(at_home | {"lift_joint": at_home["lift_joint"] - 0.2}, seconds=4)
    house.planner.send(f"navigate({TABLE})")
    assert house.result_of(running_on).status == GoalStatus.STATUS_SUCCEEDED
    house.sim.do("set_speed", speed=40)
    assert house.planner.report() == ("success", "")
    assert arm_joints(house.sim.truth()) == pytest.approx(at_home, abs=0.01)


@pytest.mark.ci
def test_a_retreat_that_is_blocked_does_not_press_the_load_into_what_blocks_it(house):
    house.afresh(arms={"arm": {"lift_distance": 0.059}})  # three steps
    house.planner.succeed(*fetch(BREAD))
    interrupted_after_acceptance(house, f"place_on({BREAD}, {COUNTER})", EXECUTE)
    # An end of the loaf is under the table's edge. The second step up would take it 7 mm into the top.
    reaching = {"lift_joint": 0.6, "shoulder_pitch_joint": -0.56, "elbow_joint": 1.5, "wrist_pitch_joint": 0.631}
    house.sim.do("put_robot", at=[5.2, 2.5], facing_deg=-90, joints=reaching)
    _, y, z = house.sim.truth()["things"][BREAD]["position"]
    house.sim.do("put_robot", at=[5.9, 2.5 + 1.22 - y], facing_deg=-90, joints={"lift_joint": 0.6 + 0.6275 - z})
    assert not house.sim.truth()["collisions"]
    house.planner.succeed(f"navigate({SOFA})")
    assert not house.sim.truth()["collisions"]


def test_the_arms_controller_is_stopped_when_moveit_does_not_do_it(house, left_running):
    house.planner.succeed(f"pick({APPLE})")
    assert house.sim.truth()["running"][CONTROLLER]
    house.sim.do("fault", server=EXECUTE, kind="deaf")
    house.planner.send(f"place_on({APPLE}, {COUNTER})")
    house.until_running(EXECUTE)
    house.planner.send(interrupt=True)
    assert house.result_of(left_running).status == GoalStatus.STATUS_CANCELED
    house.sim.do("reset")
    assert house.planner.report()[0] == "interrupt"


def test_a_grasp_that_the_controller_aborts_without_a_stall_is_a_grasp(house):
    house.afresh()
    house.sim.do("set_gripper", quirk="aborts")
    house.planner.succeed(*fetch(APPLE))
    assert house.sim.truth()["held"] == [APPLE]


@pytest.mark.ci
def test_a_close_that_never_ends_is_a_grasp_and_goes_on_squeezing_through_a_restart(house):
    house.afresh()
    house.sim.do("set_gripper", quirk="never_stalls")
    house.planner.succeed(*fetch(APPLE))
    house.reconfigure()
    assert house.sim.truth()["running"][GRIPPER]
    house.planner.succeed(f"place_on({APPLE}, {COUNTER})")
    house.assert_still()
    goals = house.sim.truth()["received"][GRIPPER]
    house.planner.succeed(f"pick({APPLE})")
    assert house.sim.truth()["received"][GRIPPER] == goals + 1, "a hand that is open already is only told to close"


@pytest.mark.ci
def test_each_fault_of_the_gripper_is_named(house):
    house.afresh()
    house.planner.succeed(f"navigate({APPLE})")
    action = f"pick({APPLE})"
    assert "opening the hand" in failure(house, action, GRIPPER, "reject")
    assert "aborted" in failure(house, action, GRIPPER, "abort")
    assert "died" in failure(house, action, GRIPPER, "die", seconds=2)
    for interrupted in (interrupted_after_acceptance, interrupted_before_acceptance):
        assert interrupted(house, action, GRIPPER) == ("interrupt", "")
    house.afresh()  # the last goal may have opened the hand before its cancel came, and then there is none to skip
    house.planner.succeed(f"navigate({APPLE})")
    house.sim.do("fault", server=GRIPPER, kind="miss", skip=1)
    assert "grasping" in house.planner.fail(action)
    house.reconfigure(arms={"arm": {"gripper": {"timeout_sec": 0.5}}})
    assert "timed out" in failure(house, action, GRIPPER, "hang")
    assert not house.sim.truth()["held"]


@pytest.mark.ci
@pytest.mark.parametrize("server", [PLAN, "compute_cartesian_path", "apply_planning_scene", "get_planning_scene"])
def test_a_part_of_moveit_that_dies_while_planning_is_named(house, server):
    house.afresh()
    house.planner.succeed(f"navigate({APPLE})")
    assert "died" in failure(house, f"pick({APPLE})", server, "die", seconds=2)
    house.planner.succeed(f"pick({APPLE})")


def test_a_server_that_is_absent_is_named_and_diagnosed(house):
    house.afresh(base={"action": "drive_somewhere"}, servers={"wait_sec": 0.3})
    assert "no server offers the action /drive_somewhere" in house.planner.fail("navigate(study)")
    assert house.until_diagnosed(lambda faults: len(faults) == 1) == {"/drive_somewhere": "no server offers it"}


def test_a_goal_that_ignores_its_cancel_is_reported_and_holds_up_all_motion(house):
    house.afresh(servers={"stop_sec": 0.5})
    house.planner.succeed(*fetch(APPLE))
    house.sim.do("fault", server=NAV2, kind="deaf")
    house.planner.send(f"navigate({TABLE})")
    house.until_running(NAV2)
    assert house.planner.interrupt() == ("interrupt", f"/{NAV2} has not confirmed that its goal ended")
    assert "an earlier goal is still running" in house.planner.fail(f"place_on({APPLE}, {SOFA})")
    house.sim.do("kill", server=NAV2, seconds=0.5)
    house.until_diagnosed(lambda faults: not faults)
    house.planner.succeed(f"navigate({TABLE})")


def test_the_late_result_of_one_goal_is_not_credited_to_the_next(house):
    house.afresh()
    house.planner.succeed("navigate(kitchen)")
    house.sim.do("fault", server=NAV2, kind="hold")
    house.planner.send("navigate(study)", instruction_id="first")
    house.sim.wait_until(lambda truth: truth["held_back"][NAV2])
    house.planner.send(f"navigate({TABLE})", instruction_id="second")
    house.sim.do("release")
    assert [house.planner.report()[0] for _ in range(2)] == ["interrupt", "success"]
    assert is_true(house, f"(visited {TABLE})")
