"""A stop ends an instruction for good, whatever is killed and started again; what was not stopped goes on."""

import subprocess
import sys

import pytest
from house import NAV2
from our_planner import OurPlanner, instruct
from planbridge_msgs.msg import Event
from std_srvs.srv import Trigger

from planbridge_bridge.execution.runner import CANCELLED


def driving(rig):
    """Gives the result's future and the id of an instruction whose drive never ends by itself."""
    ending = instruct(rig, "Go to the study")
    instruction_id = rig.planner.expect("human_interact")["instruction_id"]
    rig.sim.do("fault", server=NAV2, kind="hang")
    rig.planner.send("navigate(study)", instruction_id=instruction_id)
    rig.until_running(NAV2)
    return ending, instruction_id


def assert_over(rig, instruction_id):
    """The planner is told, and one that goes on all the same moves nothing."""
    while (told := rig.planner.expect("human_interact"))["instruction_id"] != instruction_id:
        pass
    assert told["text"] == "Instruction Interrupted"
    rig.planner.send("navigate(study)", instruction_id=instruction_id)
    while (report := rig.planner.expect("action_feedback"))["last_action"]:
        pass
    assert (report["status"], report["error_message"]) == ("interrupt", CANCELLED)
    assert rig.sim.truth()["received"][NAV2] == 1


def test_a_typed_stop_needs_no_planner_and_other_words_go_to_it(house):
    house.afresh()
    ending, instruction_id = driving(house)
    instruct(house, "Stop the music")
    assert house.planner.expect("human_interact")["text"] == "Stop the music"
    stopped = house.result_of(instruct(house, "Стоп!")).result
    assert (stopped.status, stopped.answers) == ("success", ["Остановка выполнена."])
    assert not house.sim.truth()["running"][NAV2]
    assert_over(house, instruction_id)
    assert house.result_of(ending).result.status == "interrupted"


@pytest.mark.ci
def test_a_stop_typed_into_a_conversation_does_not_wait_for_the_task_and_no_answer_commands_the_terminal(house):
    house.afresh()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "planbridge", "say"], **pipes) as say:
        print("Go to the study", file=say.stdin, flush=True)
        instruction_id = house.planner.expect("human_interact")["instruction_id"]
        house.planner.say("On my\x1b[2J way", instruction_id)
        house.sim.do("fault", server=NAV2, kind="hang")
        house.planner.send("navigate(study)", instruction_id=instruction_id)
        house.until_running(NAV2)
        shown = say.communicate("Then the kitchen\nstop\n")[0]
    assert say.returncode == 0 and "On my [2J way" in shown and "Result: interrupted" in shown
    assert_over(house, instruction_id)


def test_a_release_resumes_nothing_that_the_planner_began_by_itself_before_or_during_the_stop(house):
    house.afresh()
    house.planner.succeed("speak(I begin)")
    house.call(Trigger, "planbridge/stop")
    house.planner.send("navigate(study)", instruction_id="during")
    assert house.planner.report()[0] == "error"
    house.call(Trigger, "planbridge/release")
    for instruction_id in ("task", "during", ""):
        house.planner.send("navigate(study)", instruction_id=instruction_id)
        assert house.planner.report() == ("interrupt", CANCELLED)
    assert not house.sim.truth()["received"][NAV2]
    house.planner.say("Instruction Processed", "task", "SYSTEM_INSTRUCTION")
    house.planner.succeed("navigate(study)")


@pytest.mark.ci
def test_a_cancel_reaches_an_instruction_from_before_a_crash(house):
    house.afresh()
    _, instruction_id = driving(house)
    house.crash_bridge()
    house.start_bridge()
    assert house.call(Trigger, "planbridge/cancel").success
    assert_over(house, instruction_id)


@pytest.mark.ci
def test_with_our_planner_a_crashed_robot_says_that_it_goes_on_and_a_stopped_one_never_does(house):
    house.afresh()
    planner = OurPlanner(house)
    link = {"planner": {"url": planner.url}}
    house.reactivate(**link)
    house.sim.do("fault", server=NAV2, kind="hang")
    instruct(house, "Go to the sofa")
    house.until_running(NAV2)

    with house.listening(Event, "planbridge/events") as events:
        house.crash_bridge()
        house.sim.do("fault", server=NAV2, kind="hang")
        house.launch_bridge(**link)
        warned = house.sim.wait_until(lambda truth: any("going on with my task" in it for it in truth["speech"]))
        assert warned["received"][NAV2] == 1
        house.wait_until(lambda: any(event.detail == "resuming" for event in events))
    house.sim.wait_until(lambda truth: truth["received"][NAV2] == 2)

    planner.kill()
    house.call(Trigger, "planbridge/stop")
    house.call(Trigger, "planbridge/release")
    house.until_diagnosed(lambda faults: "planner" in faults and "stop" not in faults)
    house.crash_bridge()
    planner.start()
    house.launch_bridge(**link)
    house.wait_until(lambda: "ended: interrupted" in house.log("planner"))
    assert house.sim.truth()["received"][NAV2] == 2
    planner.kill()
