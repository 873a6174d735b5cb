"""What the bridge relies on in Nav2."""

import math
import signal
import threading
from contextlib import contextmanager

import pytest
from action_msgs.msg import GoalStatus
from action_msgs.srv import CancelGoal
from contract_servers import SIM_TIME, at_rest, rig_in, start_nav2
from nav2_msgs.action import NavigateToPose
from rclpy.action import ActionClient

from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_scene.geometry import Pose, wrap_angle

START, DOORWAY = (1.6, 1.5), (3.2, 2.15)
PLACES = {"far": {"at": [4.1, 0.9], "facing_deg": -90}, "near": {"at": [2.0, 2.2], "facing_deg": 90}}


@pytest.fixture(scope="module")
def started(tmp_path_factory, real):
    with rig_in(tmp_path_factory.mktemp("nav2"), real) as rig:
        rig.nav2 = start_nav2(rig)
        rig.settings |= {"base": {"radius": 0.27}, "places": PLACES}
        rig.start_bridge(SIM_TIME)
        yield rig


@pytest.fixture
def rig(started):
    started.sim.do("reset")
    started.hurry()
    started.sim.do("put_robot", at=START, facing_deg=0)
    at_rest(started)
    started.nav2.forget_obstacles()
    yield started
    started.planner.interrupt()
    started.planner.forget()


def distance(truth, spot):
    return math.dist((truth["robot"]["x"], truth["robot"]["y"]), spot)


def set_off(rig, place):
    """In real time, so that the drive is still under way when the test goes on."""
    rig.sim.do("set_speed", speed=1)
    rig.planner.send(f"navigate({place})")
    rig.sim.wait_until(lambda truth: distance(truth, START) > 0.15)


@contextmanager
def spinning(rig):
    """The rig's node answers meanwhile."""
    over = threading.Event()
    thread = threading.Thread(target=rig.wait_until, args=[over.is_set])
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def assert_stands_at(rig, place):
    truth = at_rest(rig)
    assert distance(truth, PLACES[place]["at"]) < 0.1
    assert abs(wrap_angle(truth["robot"]["yaw"] - math.radians(PLACES[place]["facing_deg"]))) < 0.2
    assert not truth["collisions"]


def test_the_robot_arrives_through_a_doorway(rig):
    assert rig.planner.run("navigate(far)") == ("success", "")
    assert_stands_at(rig, "far")


def test_the_robot_stops_close_enough_to_furniture_to_work_there(rig):
    rig.sim.do("put_robot", at=(2.4, 2.0), facing_deg=180)
    at_rest(rig)
    assert rig.planner.run("navigate(apple.n.01_1)") == ("success", "")
    truth = at_rest(rig)
    assert distance(truth, truth["things"]["apple.n.01_1"]["position"][:2]) < 0.9
    assert not truth["collisions"]


def test_a_person_in_the_doorway_ends_the_drive_with_a_reason(rig):
    rig.sim.do("put", name="person.n.01_1", at=DOORWAY)
    status, why = rig.planner.run("navigate(far)")
    assert status == "error"
    assert "no path" in why or "may be blocked" in why
    truth = at_rest(rig)
    assert truth["robot"]["x"] < DOORWAY[0]
    assert not truth["collisions"]


def test_an_interrupt_stops_the_base(rig):
    set_off(rig, "far")
    assert rig.planner.interrupt() == ("interrupt", "")
    assert at_rest(rig)["robot"]["x"] < DOORWAY[0]


def test_a_new_instruction_replaces_the_drive_under_way(rig):
    set_off(rig, "far")
    rig.planner.send("navigate(near)", instruction_id="another")
    assert rig.planner.report() == ("interrupt", "")
    rig.hurry()
    assert rig.planner.report() == ("success", "")
    assert_stands_at(rig, "near")


def test_a_goal_from_somebody_else_is_reported_and_not_fought(rig):
    client, goal = ActionClient(rig.node, NavigateToPose, "navigate_to_pose"), NavigateToPose.Goal()
    goal.pose.header.frame_id = "map"
    goal.pose.pose = pose_message(Pose.at(*PLACES["near"]["at"], 0, math.radians(PLACES["near"]["facing_deg"])))
    rig.wait_until(client.server_is_ready)
    set_off(rig, "far")
    theirs = rig.result_of(client.send_goal_async(goal))
    status, why = rig.planner.report()
    assert status == "error"
    assert "another goal" in why
    rig.hurry()
    assert rig.result_of(theirs.get_result_async()).status == GoalStatus.STATUS_SUCCEEDED
    assert_stands_at(rig, "near")


def test_a_drive_that_is_ordered_before_nav2_is_active_begins_once_it_is(rig):
    rig.nav2.set_active(False)
    before = rig.nav2.rejections()
    rig.planner.send("navigate(near)")
    rig.wait_until(lambda: rig.nav2.rejections() >= before + 2)
    rig.nav2.set_active(True)
    assert rig.planner.report() == ("success", "")
    assert_stands_at(rig, "near")


@pytest.mark.ci
@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGKILL], ids=["ctrl_c", "crash_and_restart"])
def test_the_base_stops_when_the_bridge_ends(rig, end):
    set_off(rig, "far")
    rig.sim.do("set_speed", speed=0.01)  # however long the restart takes, the drive is still under way
    rig.bridge.send_signal(end)
    rig.bridge.wait()
    rig.start_bridge(SIM_TIME)
    rig.sim.do("set_speed", speed=1)
    assert at_rest(rig)["robot"]["x"] < DOORWAY[0]


def test_a_late_transform_is_tried_again_but_not_for_ever(rig):
    if rig.real:
        pytest.skip("only the stand-in's transforms can be made late")
    rig.sim.do("fault", server="navigate_to_pose", kind="abort", code=102)
    rig.planner.succeed("navigate(near)")
    assert_stands_at(rig, "near")
    for _ in range(3):
        rig.sim.do("fault", server="navigate_to_pose", kind="abort", code=102)
    assert "could not look up a transform" in rig.planner.fail("navigate(store)")


def test_a_tree_that_gives_up_without_a_code_is_tried_again_but_not_for_ever(rig):
    if rig.real:
        pytest.skip("only the stand-in can be made to give up")
    for _ in range(5):
        rig.sim.do("fault", server="navigate_to_pose", kind="abort", code=0)
    rig.planner.succeed("navigate(near)")
    assert_stands_at(rig, "near")
    for _ in range(6):
        rig.sim.do("fault", server="navigate_to_pose", kind="abort", code=0)
    assert "default_server_timeout" in rig.planner.fail("navigate(far)")


@pytest.mark.ci
def test_the_controller_is_stopped_too_when_a_drive_ends_early(rig):
    if rig.real:
        pytest.skip("the test takes the controller's place")
    cancels = []

    def on_cancel(request, response):
        cancels.append(bytes(request.goal_info.goal_id.uuid))
        return response

    service = rig.node.create_service(CancelGoal, "follow_path/_action/cancel_goal", on_cancel)
    with spinning(rig):
        while not cancels:  # until the bridge has discovered the service
            rig.sim.do("fault", server="navigate_to_pose", kind="abort", code=101)
            rig.planner.fail("navigate(far)")
        cancels.clear()
        set_off(rig, "far")
        assert not cancels
        assert rig.planner.interrupt() == ("interrupt", "")
        assert set(cancels) == {bytes(16)}
    rig.node.destroy_service(service)


@pytest.mark.ci
def test_the_speed_limit_holds(rig):
    rig.reactivate(safety={"base_speed": 0.15})
    rig.planner.expect("send_env")
    set_off(rig, "far")
    first = rig.sim.truth()
    later = rig.sim.wait_until(lambda truth: truth["time"] > first["time"] + 2)
    assert 0.05 < distance(later, (first["robot"]["x"], first["robot"]["y"])) / (later["time"] - first["time"]) < 0.16
