"""The simulator as a process, through DDS."""

import math

import pytest
from action_msgs.msg import GoalStatus
from control_msgs.action import FollowJointTrajectory, GripperCommand
from moveit_msgs.action import ExecuteTrajectory, MoveGroup
from moveit_msgs.msg import AttachedCollisionObject, CollisionObject, PlanningScene
from moveit_msgs.srv import ApplyPlanningScene, GetCartesianPath, GetPlanningScene
from nav2_msgs.action import NavigateToPose
from nav2_msgs.msg import SpeedLimit
from rcl_interfaces.srv import GetParameters
from sim_client import box_object, drive_goal, grip_goal, pose_goal, running_simulator
from sim_support import APPLE, COUNTER, FRIDGE, tool_pose
from std_msgs.msg import String

from planbridge_scene.geometry import Pose
from planbridge_sim.messages import read_seconds, write_pose

NAV, GRIP, MOVE, EXECUTE = "navigate_to_pose", "gripper_controller/gripper_cmd", "move_action", "execute_trajectory"
CONTROLLER = "arm_controller/follow_joint_trajectory"
SUCCEEDED, ABORTED, CANCELED = GoalStatus.STATUS_SUCCEEDED, GoalStatus.STATUS_ABORTED, GoalStatus.STATUS_CANCELED
AHEAD = tool_pose((0.7, 0, 0.9), 0)


@pytest.fixture(scope="module")
def simulator():
    with running_simulator(speed=20) as client:
        yield client


@pytest.fixture
def sim(simulator):
    simulator.do("reset")
    return simulator


def straight(sim, *poses, **fields):
    request = GetCartesianPath.Request(group_name="arm", max_step=0.01, avoid_collisions=True, **fields)
    request.waypoints = [write_pose(pose) for pose in poses]
    return sim.call(GetCartesianPath, "compute_cartesian_path", request)


def apply(sim, *objects, attached=()):
    scene = PlanningScene(is_diff=True)
    scene.robot_state.is_diff, scene.robot_state.attached_collision_objects = True, list(attached)
    scene.world.collision_objects = list(objects)
    return sim.call(ApplyPlanningScene, "apply_planning_scene", ApplyPlanningScene.Request(scene=scene)).success


def plan(sim, pose):
    return sim.run(MoveGroup, MOVE, pose_goal(pose, plan_only=True)).result


def test_an_apple_is_picked_through_the_standard_interfaces(sim):
    assert sim.run(NavigateToPose, NAV, drive_goal(1.15, 1.7, math.pi)).status == SUCCEEDED
    robot = sim.truth()["robot"]
    grasp = Pose.at(robot["x"], robot["y"], 0, robot["yaw"]).inverse() @ tool_pose((0.48, 1.7, 0.915), 180, 90)
    assert apply(sim, box_object("counter", (0.35, 1.7, 0.44), (0.6, 1.6, 0.88), "map"))
    opened = sim.run(GripperCommand, GRIP, grip_goal(0.055))
    assert opened.status == SUCCEEDED and opened.result.reached_goal
    assert sim.run(MoveGroup, MOVE, pose_goal(grasp.shifted((0, 0, 0.12)))).result.error_code.val == 1
    approach = ExecuteTrajectory.Goal(trajectory=straight(sim, grasp).solution)
    assert sim.run(ExecuteTrajectory, EXECUTE, approach).status == SUCCEEDED
    closed = sim.run(GripperCommand, GRIP, grip_goal(0))
    assert closed.status == ABORTED and closed.result.stalled and closed.result.position == pytest.approx(0.035)
    truth = sim.truth()
    assert truth["held"] == [APPLE] and f"(ontop {APPLE}" not in truth["bddl"] and not truth["collisions"]
    sim.do("drop")
    assert f"(ontop {APPLE} {COUNTER})" in sim.truth()["bddl"]


@pytest.mark.parametrize(
    ("goal", "code"),
    [(drive_goal(0.48, 1.7), 206), (drive_goal(30, 1), 204), (drive_goal(2, 2, frame="mars"), 202)],
)
def test_an_impossible_drive_is_aborted_with_nav2s_code(sim, goal, code):
    answer = sim.run(NavigateToPose, NAV, goal)
    assert (answer.status, answer.result.error_code) == (ABORTED, code)


def test_a_drive_can_be_cancelled_and_pre_empted(sim):
    sim.do("set_speed", speed=0.5)
    first = sim.send(NavigateToPose, NAV, drive_goal(6, 3))
    second = sim.send(NavigateToPose, NAV, drive_goal(6, 4))
    answer = sim.result(first)
    assert (answer.status, answer.result.error_code) == (ABORTED, 0)
    sim.wait_until(lambda truth: truth["moving"])
    second.cancel_goal_async()
    assert sim.result(second).status == CANCELED
    truth = sim.truth()
    assert not truth["moving"] and not any(truth["running"].values())


def test_nav2_rejects_goals_until_it_is_active(sim):
    sim.do("set_nav2", active=False)
    assert not sim.send(NavigateToPose, NAV, drive_goal(2, 2)).accepted
    sim.do("set_nav2", active=True)
    assert sim.run(NavigateToPose, NAV, drive_goal(2, 2)).status == SUCCEEDED


def test_a_speed_limit_slows_the_drive(sim):
    limit = sim.publisher(SpeedLimit, "speed_limit")
    limit.publish(SpeedLimit(speed_limit=0.1))
    limit.wait_for_all_acked()
    began = sim.truth()["time"]
    sim.run(NavigateToPose, NAV, drive_goal(1.8, 2.4, math.pi))
    assert sim.truth()["time"] - began > 7


def test_a_speed_limit_can_raise_the_speed_and_humble_forgets_it(sim):
    sim.do("set_nav2", forgets_speed_limit=True)
    sim.publisher(SpeedLimit, "speed_limit").publish(SpeedLimit(speed_limit=2.0))
    sim.wait_until(lambda truth: truth["top_speed"] == 2)
    sim.run(NavigateToPose, NAV, drive_goal(2.4, 2.4, math.pi))
    assert sim.truth()["top_speed"] == 0.5


def slowly_ahead(sim):
    goal = pose_goal(AHEAD, plan_only=True)
    goal.request.max_velocity_scaling_factor = 0.9
    return ExecuteTrajectory.Goal(trajectory=sim.run(MoveGroup, MOVE, goal).result.planned_trajectory)


def test_an_arm_that_heeds_nobody_hits_a_person_who_steps_in(sim):
    before = sim.truth()["people"]
    sim.do("step_in", name="person.n.01_1", seconds=1.5)
    sim.run(ExecuteTrajectory, EXECUTE, slowly_ahead(sim))
    truth = sim.wait_until(lambda truth: truth["step_in"] == "left")
    assert truth["person_contacts"] and truth["people"] == before


def test_a_trajectory_runs_on_when_move_group_dies(sim):
    goal = slowly_ahead(sim)
    sim.do("set_speed", speed=0.05)
    sim.send(ExecuteTrajectory, EXECUTE, goal)
    sim.wait_until(lambda truth: truth["moving"])
    sim.do("kill", server=EXECUTE, seconds=0.1)
    sim.wait_until(lambda truth: truth["running"][CONTROLLER])
    sim.do("set_speed", speed=20)
    joints = sim.wait_until(lambda truth: not any(truth["running"].values()))["robot"]["joints"]
    path = goal.trajectory.joint_trajectory
    assert [joints[name] for name in path.joint_names] == pytest.approx(path.points[-1].positions, abs=1e-3)


def test_move_group_is_not_seen_dead_before_the_controller_has_the_trajectory(sim):
    goal = slowly_ahead(sim)
    sim.do("set_speed", speed=0.05)
    sim.send(ExecuteTrajectory, EXECUTE, goal)
    sim.wait_until(lambda truth: truth["moving"])
    sim.do("fault", server=CONTROLLER, kind="hold")
    sim.do("kill", server=EXECUTE, seconds=600)
    assert not sim.wait_until(lambda truth: truth["held_back"][CONTROLLER])["dead"]
    sim.do("release")
    assert sim.wait_until(lambda truth: truth["dead"])["running"][CONTROLLER]


def test_no_part_of_the_path_is_skipped_however_much_time_passes_while_move_group_dies(sim):
    goal = slowly_ahead(sim)
    path = goal.trajectory.joint_trajectory
    duration = read_seconds(path.points[-1].time_from_start)
    before = sim.truth()["moved_sec"]
    sim.do("set_speed", speed=100)
    sim.do("fault", server=EXECUTE, kind="die", seconds=0.1)
    sim.send(ExecuteTrajectory, EXECUTE, goal)
    truth = sim.wait_until(lambda truth: truth["received"][CONTROLLER] and not any(truth["running"].values()))
    assert truth["moved_sec"] - before == pytest.approx(duration, abs=0.05)


def test_the_arm_avoids_only_what_its_planning_scene_holds(sim):
    sim.do("put_robot", at=[2.4, 1.1], facing_deg=-90)
    assert plan(sim, AHEAD).error_code.val == 1  # through the fridge's door, of which it was not told
    apply(sim, box_object("door", (0.53, 0, 0.7), (0.02, 0.5, 1.4)))
    assert plan(sim, AHEAD).error_code.val == 99999
    assert apply(sim, CollisionObject(id="door", operation=CollisionObject.REMOVE))
    assert not apply(sim, CollisionObject(id="door", operation=CollisionObject.REMOVE))
    assert not sim.truth()["collisions"]
    sim.run(MoveGroup, MOVE, pose_goal(AHEAD))
    assert FRIDGE in {hit["with"] for hit in sim.truth()["collisions"]}


def test_an_attached_object_is_checked_and_stays_behind_when_detached(sim):
    sim.run(MoveGroup, MOVE, pose_goal(AHEAD))
    stick = AttachedCollisionObject(link_name="grasp_link", touch_links=["finger_link", "thumb_link"])
    stick.object = box_object("stick", (0, 0, 0.1), (0.02, 0.02, 0.2), "grasp_link")
    apply(sim, box_object("wall", (1.015, 0, 1), (0.02, 2, 2)), attached=[stick])
    answer = straight(sim, AHEAD.shifted((0.2, 0, 0)))
    assert answer.error_code.val == 1 and answer.fraction == pytest.approx(0.5, abs=0.03)
    stick.object = CollisionObject(id="stick", operation=CollisionObject.REMOVE)
    apply(sim, attached=[stick])
    scene = sim.call(GetPlanningScene, "get_planning_scene", GetPlanningScene.Request()).scene
    assert not scene.robot_state.attached_collision_objects
    places = {entry.id: entry.pose.position.x for entry in scene.world.collision_objects}
    assert places == pytest.approx({"wall": 1.015, "stick": 0.8}, abs=1e-3)


def test_a_straight_path_starts_from_its_start_state_and_is_refused_from_elsewhere(sim):
    planned = plan(sim, AHEAD).planned_trajectory.joint_trajectory
    start = GetCartesianPath.Request().start_state
    start.is_diff, start.joint_state.name = True, planned.joint_names
    start.joint_state.position = planned.points[-1].positions
    answer = straight(sim, AHEAD.shifted((0.1, 0, 0)), start_state=start)
    assert answer.fraction == 1 and answer.solution.joint_trajectory.points[0].positions == start.joint_state.position
    refused = sim.run(ExecuteTrajectory, EXECUTE, ExecuteTrajectory.Goal(trajectory=answer.solution))
    assert (refused.status, refused.result.error_code.val) == (ABORTED, -4)


def test_only_the_stop_event_stops_a_trajectory(sim):
    goal = ExecuteTrajectory.Goal(trajectory=plan(sim, AHEAD).planned_trajectory)
    events = sim.publisher(String, "trajectory_execution_event")
    sim.do("set_speed", speed=0.02)
    handle = sim.send(ExecuteTrajectory, EXECUTE, goal)
    cancelling = handle.cancel_goal_async()
    time = sim.truth()["time"]
    assert sim.wait_until(lambda truth: truth["time"] > time + 0.004)["moving"]
    events.publish(String(data="stop"))
    answer = sim.result(handle)
    assert (answer.status, answer.result.error_code.val) == (ABORTED, -7) and not sim.truth()["moving"]
    assert not sim.finish(cancelling).goals_canceling


def test_the_trajectory_controller_moves_the_arm_and_rejects_other_joints(sim):
    trajectory = plan(sim, AHEAD).planned_trajectory.joint_trajectory
    ended = sim.run(FollowJointTrajectory, CONTROLLER, FollowJointTrajectory.Goal(trajectory=trajectory))
    assert ended.status == SUCCEEDED
    joints = sim.truth()["robot"]["joints"]
    assert [joints[name] for name in trajectory.joint_names] == pytest.approx(trajectory.points[-1].positions, abs=1e-3)
    trajectory.joint_names[0] = "neck"
    assert not sim.send(FollowJointTrajectory, CONTROLLER, FollowJointTrajectory.Goal(trajectory=trajectory)).accepted


def test_move_group_has_the_robots_description(sim):
    request = GetParameters.Request(names=["robot_description", "robot_description_semantic"])
    urdf, srdf = sim.call(GetParameters, "move_group/get_parameters", request).values
    assert "<link" in urdf.string_value and "<group_state" in srdf.string_value


@pytest.mark.parametrize(
    ("kind", "status", "code"), [("abort", ABORTED, 105), ("block", ABORTED, 105), ("miss", SUCCEEDED, 0)]
)
def test_a_fault_strikes_once_and_leaves_the_base_short_of_its_goal(sim, kind, status, code):
    sim.do("fault", server=NAV, kind=kind)
    answer = sim.run(NavigateToPose, NAV, drive_goal(1.2, 2.4))
    assert (answer.status, answer.result.error_code) == (status, code) and sim.truth()["robot"]["x"] > 1.7
    assert sim.run(NavigateToPose, NAV, drive_goal(1.2, 2.4)).status == SUCCEEDED
    assert sim.truth()["robot"]["x"] == pytest.approx(1.2, abs=0.03)


def test_a_slip_waits_for_the_closing_and_loses_the_thing_once_it_is_lifted(sim):
    sim.do("put_robot", at=[1.18, 1.7], facing_deg=180)
    sim.do("fault", server=GRIP, kind="slip")
    grasp = tool_pose((0.7, 0, 0.915), 0, 90)
    sim.run(GripperCommand, GRIP, grip_goal(0.055))
    sim.run(MoveGroup, MOVE, pose_goal(grasp))
    assert sim.run(GripperCommand, GRIP, grip_goal(0)).result.stalled and sim.truth()["held"] == [APPLE]
    lift = straight(sim, grasp.shifted((0, 0, 0.15))).solution
    sim.run(ExecuteTrajectory, EXECUTE, ExecuteTrajectory.Goal(trajectory=lift))
    truth = sim.wait_until(lambda truth: truth["robot"]["joints"]["finger_joint"] == 0)
    assert not truth["held"] and truth["things"][APPLE]["support"] == ["ontop", COUNTER]


def test_a_rejection_can_wait_for_a_later_goal(sim):
    sim.do("fault", server=GRIP, kind="reject", skip=1)
    assert [sim.send(GripperCommand, GRIP, grip_goal(0)).accepted for _ in range(3)] == [True, False, True]


def test_a_held_back_goal_is_accepted_on_release(sim):
    sim.do("fault", server=NAV, kind="hold")
    acceptance = sim.action(NavigateToPose, NAV).send_goal_async(drive_goal(2, 2))
    assert not sim.wait_until(lambda truth: truth["held_back"][NAV])["running"][NAV]
    sim.do("release")
    assert sim.result(sim.finish(acceptance)).status == SUCCEEDED


def test_a_hanging_goal_ends_when_it_is_cancelled(sim):
    sim.do("fault", server=GRIP, kind="hang")
    handle = sim.send(GripperCommand, GRIP, grip_goal(0.05))
    time = sim.truth()["time"]
    assert sim.wait_until(lambda truth: truth["time"] > time + 3)["running"][GRIP]
    handle.cancel_goal_async()
    assert sim.result(handle).status == CANCELED


def test_a_partial_straight_path_is_a_success(sim):
    sim.run(MoveGroup, MOVE, pose_goal(AHEAD))
    sim.do("fault", server="compute_cartesian_path", kind="partial")
    answer = straight(sim, AHEAD.shifted((0.2, 0, 0)))
    assert answer.error_code.val == 1 and answer.fraction == pytest.approx(0.5, abs=0.03)


def test_a_server_that_dies_leaves_the_graph_and_comes_back_without_its_goal(sim):
    client = sim.action(NavigateToPose, NAV)
    sim.do("fault", server=NAV, kind="die", seconds=600)
    result = sim.send(NavigateToPose, NAV, drive_goal(6, 3)).get_result_async()
    sim.wait_until(lambda truth: truth["dead"] == [NAV] and not truth["moving"] and not client.server_is_ready())
    sim.do("reset")
    assert sim.run(NavigateToPose, NAV, drive_goal(2, 2)).status == SUCCEEDED
    assert not result.done() or result.result().status == GoalStatus.STATUS_UNKNOWN


@pytest.mark.parametrize(
    ("command", "arguments", "reason"),
    [
        ("rest", {}, "did you mean 'reset'"),
        ("put", {"name": "appel.n.01_1", "at": [1, 1]}, f"did you mean '{APPLE}'"),
        ("put", {"name": APPLE, "inside": COUNTER}, "not hollow"),
        ("put", {"name": APPLE, "on": APPLE}, "itself"),
        ("set_door", {"name": FRIDGE, "opening": 2}, "opening"),
        ("set_speed", {"speed": math.nan}, "speed"),
        ("fault", {"server": NAV, "kind": "slip"}, "'slip' is unknown"),
        ("silence", {"topic": "detection"}, "did you mean 'detections'"),
    ],
)
def test_a_wrong_command_is_refused_with_its_reason(sim, command, arguments, reason):
    with pytest.raises(ValueError, match=reason):
        sim.do(command, **arguments)
