"""The bridge as a ROS node: its lifecycle, its session, and the action that takes instructions."""

import http
import subprocess
import sys

import pytest
from house import NAV2
from lifecycle_msgs.msg import Transition
from planbridge_msgs.msg import Event
from rig import running
from scripted_planner import listening_planner

from planbridge.processes import ros_arguments


@pytest.fixture(scope="module")
def instruct(house):
    return house.say


def result(rig, goal):
    return rig.result_of(goal.get_result_async()).result


def conclude(planner, instruction_id, state=None):
    if state:
        status = {"plan_task": ["tidy", state], "mid_task": [["go", state]]}
        planner.say(repr(status), instruction_id, "SYSTEM_TASK_STATUS")
    planner.say("Instruction Processed", instruction_id, "SYSTEM_INSTRUCTION")


def test_an_instruction_goes_out_with_a_scene_and_its_status_comes_back_as_feedback(house, instruct):
    house.afresh()
    heard = []
    goal = instruct("Tidy up", lambda message: heard.append(message.feedback), human_id="anna")
    said = house.planner.expect("human_interact")
    assert (said["text"], said["human_id"]) == ("Tidy up", "anna")
    assert house.planner.has_heard("send_env")
    house.planner.say("On my way", said["instruction_id"])
    house.planner.say("{'raw': 1}", said["instruction_id"], "SYSTEM_TOOL")
    house.planner.send("speak(hello)", instruction_id=said["instruction_id"])
    house.planner.report()
    conclude(house.planner, said["instruction_id"], "success")
    house.wait_until(lambda: any(step.state == "success" for feedback in heard for step in feedback.task.steps))
    ended = result(house, goal)
    assert (ended.status, ended.answers, ended.actions) == ("success", ["On my way"], ["speak(hello)"])
    assert (Event.SYSTEM, "{'raw': 1}", "SYSTEM_TOOL") in [(f.event.kind, f.event.text, f.event.detail) for f in heard]
    assert house.sim.wait_until(lambda truth: "hello" in truth["speech"])["speech"] == ["On my way", "hello"]


@pytest.mark.parametrize(("state", "status"), [("failed", "failed"), ("running", "failed"), (None, "no_task")])
def test_only_a_task_that_the_planner_calls_a_success_is_one(house, instruct, state, status):
    house.afresh()
    goal = instruct("Tidy up")
    conclude(house.planner, house.planner.expect("human_interact")["instruction_id"], state)
    assert result(house, goal).status == status


def test_a_bare_system_id_is_told_by_its_text(house, instruct):
    house.afresh()
    goal = instruct("Tidy up")
    instruction_id = house.planner.expect("human_interact")["instruction_id"]
    for text in ("{'tool': 1}", repr({"plan_task": ["tidy", "success"]}), "Instruction Processed"):
        house.planner.say(text, instruction_id, "SYSTEM_")
    ended = result(house, goal)
    assert (ended.status, ended.answers) == ("success", [])


@pytest.mark.parametrize(
    ("state", "status", "answers"),
    [("running", "failed", ["the planner ended the session (error)"]), ("success", "success", [])],
)
def test_the_planners_end_ends_the_instruction(house, instruct, state, status, answers):
    house.afresh(planner={"silence_sec": 10_000})
    goal = instruct("Tidy up")
    house.planner.show(house.planner.expect("human_interact")["instruction_id"], "tidy", state)
    house.planner.ask("end", {"reason": "error"})
    ended = result(house, goal)
    assert (ended.status, ended.answers) == (status, answers)


@pytest.mark.ci
def test_an_instruction_outlasts_our_planner_that_leaves_it_to_another(house, instruct):
    house.afresh()
    house.planner.extensions = ["scene_graph"]
    house.reconfigure()
    goal = instruct("Tidy up")
    instruction_id = house.planner.expect("human_interact")["instruction_id"]
    house.planner.expect("init")
    house.planner.ask("end", {"reason": "shutdown"})
    house.planner.expect("init")
    conclude(house.planner, instruction_id, "success")
    assert result(house, goal).status == "success"


def test_cancelling_stops_the_robot_though_the_planner_does_not_react(house, instruct):
    house.afresh()
    goal = instruct("Go")
    instruction_id = house.planner.expect("human_interact")["instruction_id"]
    house.sim.do("fault", server=NAV2, kind="hang")
    house.planner.send("navigate(study)", instruction_id=instruction_id)
    house.until_running(NAV2)
    goal.cancel_goal_async()
    assert result(house, goal).status == "interrupted"
    assert house.planner.report()[0] == "interrupt"
    assert house.planner.expect("human_interact")["text"] == "Instruction Interrupted"
    house.planner.send("navigate(study)", instruction_id=instruction_id)
    assert house.planner.report()[0] == "interrupt"
    assert house.sim.truth()["received"][NAV2] == 1


def test_an_instruction_that_cannot_be_passed_on_fails_with_the_reason(house, instruct):
    house.afresh(planner={"silence_sec": 0.3})
    assert result(house, instruct(" ")).answers == ["the instruction is empty"]
    assert "longer than the limit" in result(house, instruct("a" * 20_001)).answers[0]
    assert "may not start with SYSTEM_" in result(house, instruct("Go", human_id="SYSTEM_INSTRUCTION")).answers[0]
    assert "said nothing for 0.3 s" in result(house, instruct("Go")).answers[0]
    house.afresh()
    house.planner.refusals["human_interact"] = 1
    assert "code 1" in result(house, instruct("Go")).answers[0]


def test_an_answer_from_a_blind_robot_says_that_it_is_blind(house, instruct):
    house.afresh(perception={"detections": [{"topic": "nothing"}]}, servers={"wait_sec": 1})
    goal = instruct("Where is the apple?")
    conclude(house.planner, house.planner.expect("human_interact")["instruction_id"])
    assert "nobody publishes /nothing" in result(house, goal).answers[-1]


def test_a_wrong_transition_or_file_leaves_the_node_alive_and_says_why(house, instruct):
    house.afresh()
    assert not house.transition(Transition.TRANSITION_CLEANUP)
    assert house.transition(Transition.TRANSITION_DEACTIVATE)
    assert house.planner.expect("end")
    assert result(house, instruct("Go")).answers == ["the bridge is not active"]
    complaint = house.configuration_error(skills={"without": ["pik"]})
    assert complaint.endswith("skills.without.0: there is no skill 'pik'; did you mean 'pick'?")
    house.afresh()
    house.planner.succeed("speak(back)")


def test_an_instruction_that_comes_just_before_the_activation_waits_for_it(house, instruct):
    house.afresh()
    for transition in (Transition.TRANSITION_DEACTIVATE, Transition.TRANSITION_CLEANUP):
        assert house.transition(transition)
    house.wait_until(lambda: house.transition(Transition.TRANSITION_CONFIGURE))
    house.until_diagnosed(lambda faults: faults == {"planner": "the bridge is not active"})
    instruct("Go")
    assert house.transition(Transition.TRANSITION_ACTIVATE)
    assert house.planner.expect("human_interact")["text"] == "Go"


@pytest.mark.ci
def test_the_first_scene_waits_for_the_cameras_first_picture(house):
    house.afresh()
    house.sim.do("silence", topic="camera/color/image_raw")
    house.reactivate()
    house.planner.expect("init")
    assert house.planner.environment()["image"] == []
    house.sim.do("silence", topic="camera/color/image_raw", silent=False)
    assert house.planner.expect("send_env")["image"]


def test_heartbeats_and_scenes_are_sent_unasked(house):
    house.afresh(planner={"heartbeat_sec": 0.05, "send_env_sec": 0.05})
    for _ in range(3):
        assert house.planner.expect("heartbeat") == {"message": ""}
        assert "(:init" in house.planner.expect("send_env")["bddl"]


def test_a_refused_token_is_reported_once_and_not_tried_again(house, instruct, tmp_path):
    offered = []

    def refuse(connection, request):
        offered.append(request.headers["Authorization"])
        return connection.respond(http.HTTPStatus.UNAUTHORIZED, "no")

    (token := tmp_path / "token").write_bytes(b"\xef\xbb\xbfsecret-word\r\n")
    house.afresh()
    with listening_planner(process_request=refuse) as stranger:
        house.reactivate(planner={"url": stranger.url, "token_file": str(token)})
        assert "refused the token" in result(house, instruct("Go")).answers[0]
        assert "refused the token" in house.until_diagnosed(lambda faults: "planner" in faults)["planner"]
    assert offered == ["Bearer secret-word"]
    assert house.log().count("refused the token") == 1
    assert "secret-word" not in house.log()


@pytest.mark.ci
def test_a_mistake_in_the_file_ends_the_process_with_its_line(tmp_path, fresh_domain):
    (path := tmp_path / "robot.yaml").write_text("robot: {id: a}\n\nbse: {}\n")
    command = [sys.executable, "-m", "planbridge_bridge", *ros_arguments({"config": str(path)})]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.returncode == 2
    assert f"{path}:3: bse: unknown key; did you mean 'base'?" in ended.stderr
    assert "Traceback" not in ended.stderr


@pytest.mark.ci
def test_it_works_in_simulated_time_also_after_the_clock_has_jumped_back(tmp_path):
    with running(tmp_path, use_sim_time=True, speed=20.0) as rig:
        rig.start_bridge({"use_sim_time": True})
        rig.planner.succeed("navigate(apple)", "pick(apple)")
        rig.sim.do("set_clock", seconds=0)
        rig.planner.succeed("navigate(sofa)", "place_on(apple, sofa)")
        assert ("ontop", "apple.n.01_1", "sofa.n.01_1") in rig.facts()
