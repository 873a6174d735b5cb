"""Talking to a robot that is at work: it speaks, takes a yes or a no, and keeps several instructions open."""

import subprocess
import sys

import pytest
from house import APPLE, NAV2, PERSON, TABLE
from our_planner import OurPlanner
from planbridge_msgs.msg import TaskStatus

from planbridge_bridge.ros.events import LATCHED

pytestmark = pytest.mark.ci


class Talk:
    def __init__(self, rig):
        self.rig, self.planner, self.say = rig, rig.planner, rig.say

    def order(self, text):
        """The future of the result, and the id under which the planner has it."""
        ending, heard = self.say(text).get_result_async(), self.planner.expect("human_interact")
        assert heard["text"] == text
        return ending, heard["instruction_id"]

    def ended(self, ending):
        return self.rig.result_of(ending).result

    def drive(self, instruction_id):
        self.planner.show(instruction_id, "Go to the study", "running")
        self.rig.sim.do("fault", server=NAV2, kind="hang")
        self.planner.send("navigate(study)", instruction_id=instruction_id)
        self.rig.until_running(NAV2)

    def spoken(self, last):
        return self.rig.sim.wait_until(lambda truth: truth["speech"][-1:] == [last])["speech"]

    def afresh(self, **changes):
        """Returns once the voice is known to hear the bridge."""
        self.rig.afresh(**changes)
        self.rig.wait_until(lambda: self.planner.succeed("speak(ready)") or self.rig.sim.truth()["speech"])
        self.planner.finish("task")


@pytest.fixture(scope="module")
def talk(house):
    return Talk(house)


def without_ready(speech):
    return [words for words in speech if words != "ready"]


def test_the_planners_words_are_spoken_once_each_also_when_an_action_says_them_too(talk):
    talk.afresh()
    planner = talk.planner
    planner.say("Hello, Anna!", "task")
    planner.succeed("speak(hello anna)", "speak(It rains)")
    planner.say("It rains.", "task")
    planner.say("(ontop a b)", "task", "SYSTEM_GOAL")
    planner.succeed("speak(Hip)", "speak(Hip)")
    planner.say("Dinner is ready", "task")
    planner.succeed(f"navigate({PERSON})", "speak(Dinner is ready)")
    planner.say("That was all", "task")
    expected = ["Hello, Anna!", "It rains", "Hip", "Hip", "Dinner is ready", "Dinner is ready", "That was all"]
    assert without_ready(talk.spoken("That was all")) == expected
    talk.afresh(skills={"speak_answers": False})
    planner.say("Not aloud", "task")
    planner.succeed("speak(Aloud)")
    assert without_ready(talk.spoken("Aloud")) == ["Aloud"]


def test_a_confirmation_is_a_spoken_question_that_only_a_plain_yes_allows(talk):
    talk.afresh(safety={"confirm": ["navigate", "give"]})
    planner, question = talk.planner, "May I go to the dining table?"
    planner.send(f"give({APPLE}, person)")
    talk.spoken("May I hand you the apple?")
    talk.say("No, thanks")
    assert planner.report()[1] == f"refused: a person did not allow give({APPLE}, person)"

    planner.send(f"navigate({TABLE})")
    talk.spoken(question)
    _, aside = talk.order("Yes, but where is the pear")
    planner.say("Do you mean the peach?", aside)
    planner.finish(aside)
    _, answer = talk.order("yes")
    assert not talk.rig.sim.truth()["received"][NAV2]
    planner.finish(answer)
    talk.rig.sim.wait_until(lambda truth: truth["speech"].count(question) == 2)
    assert talk.ended(talk.say("Да").get_result_async()).status == "success"
    assert planner.report() == ("success", "")

    _, instruction_id = talk.order("去书房")
    planner.send("navigate(study)", instruction_id=instruction_id)
    talk.spoken("我可以去study那里吗？")
    talk.say("不行")
    assert "did not allow" in planner.report()[1]
    talk.order("yes")


def test_instructions_stay_open_side_by_side_and_end_in_any_order(talk):
    talk.afresh()
    planner = talk.planner
    task, task_id = talk.order("Go to the study")
    talk.drive(task_id)
    queued, queued_id = talk.order("After that, wave")
    planner.show(queued_id, "Wave", "pending")
    dropped = talk.say("And then sing")
    planner.show(dropped_id := planner.expect("human_interact")["instruction_id"], "Sing", "pending")
    question, question_id = talk.order("Where are you?")
    planner.say("In the hall.", question_id)
    planner.finish(question_id)
    assert (talk.ended(question).status, talk.ended(question).answers) == ("no_task", ["In the hall."])
    dropped.cancel_goal_async()
    assert planner.expect("human_interact")["instruction_id"] == dropped_id
    planner.finish(dropped_id)
    assert talk.ended(dropped.get_result_async()).status == "interrupted"
    with talk.rig.listening(TaskStatus, "planbridge/task", LATCHED) as shown:
        assert talk.rig.wait_until(lambda: shown)[-1].task.name == "Go to the study"
    assert talk.rig.sim.truth()["running"][NAV2] and not task.done() and not queued.done()

    replacing, replacing_id = talk.order("Say hello instead")
    planner.interrupt()
    planner.finish(task_id, "interrupted")
    for instruction_id, words in (replacing_id, "hello"), (queued_id, "waving"):
        planner.send(f"speak({words})", instruction_id=instruction_id)
        assert planner.report()[0] == "success"
        planner.finish(instruction_id, "success")
    ends = [(it.status, it.actions) for it in map(talk.ended, (task, replacing, queued))]
    assert ends == [("interrupted", ["navigate(study)"]), ("success", ["speak(hello)"]), ("success", ["speak(waving)"])]


def test_an_instruction_that_a_planner_drops_in_silence_ends_as_interrupted_and_the_new_one_goes_on(talk):
    talk.afresh(planner={"silence_sec": 3})
    older, older_id = talk.order("Go to the sofa")
    talk.drive(older_id)
    newer, newer_id = talk.order("Go to the study")
    talk.planner.interrupt()
    talk.drive(newer_id)
    assert (talk.ended(older).status, talk.ended(older).answers) == ("interrupted", [])
    assert talk.rig.sim.truth()["running"][NAV2] and not newer.done()
    assert not talk.planner.has_heard("human_interact")


def test_say_passes_a_line_on_during_a_task_and_a_script_waits_its_turn_but_answers(talk):
    talk.afresh(safety={"confirm": ["look_at"]})
    planner, pipes = talk.planner, {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "planbridge", "say"], **pipes) as say:
        print("Look at the table\ny\nGo to the study", file=say.stdin, flush=True)
        first = planner.expect("human_interact")["instruction_id"]
        planner.send(f"look_at({TABLE})", instruction_id=first)
        assert planner.report()[0] == "success" and not planner.has_heard("human_interact")
        planner.finish(first, "success")
        talk.drive(task := planner.expect("human_interact")["instruction_id"])
        print("Where are you?", file=say.stdin, flush=True)
        planner.say("In the hall.", question := planner.expect("human_interact")["instruction_id"])
        planner.finish(question)
        shown = "".join(iter(lambda: (line := say.stdout.readline()) * ("no task" not in line), ""))
        assert talk.rig.sim.truth()["running"][NAV2]
        planner.interrupt()
        planner.finish(task, "failed")
        rest = say.communicate()[0]
    assert "Robot: May I look at the dining table?" in shown and "Robot: In the hall." in shown
    assert shown.count("Result:") == 1 and "Result: failed" in rest


def test_with_our_planner_a_question_leaves_the_task_running_and_what_is_queued_follows(talk):
    def order(text):
        return talk.say(text).get_result_async()

    talk.afresh()
    rig, planner = talk.rig, OurPlanner(talk.rig)
    rig.reactivate(planner={"url": planner.url}, safety={"confirm": ["pick", "give"]})
    replaced = order("Put the bread on the desk")
    talk.spoken("May I pick up the bread?")
    task = order("Give me the apple")
    talk.spoken("May I pick up the apple?")
    queued, question = order("After that, go to the sofa"), order("Where is the pear?")
    assert talk.ended(replaced).status == "interrupted"
    assert "desk" in (answer := talk.ended(question).answers[0])
    assert talk.spoken(answer).count(answer) == 1 and not task.done() and not queued.done()
    talk.say("yes")
    talk.spoken("May I hand you the apple?")
    talk.say("Yes, please")
    assert [talk.ended(it).status for it in (task, queued)] == ["success", "success"]
    assert ("has", PERSON, APPLE) in rig.facts() and talk.ended(queued).actions == ["navigate(sofa.n.01_1)"]

    rig.sim.do("fault", server=NAV2, kind="hang")
    stopped = [order("Go to the study"), rig.until_running(NAV2) and order("After that, go to the kitchen")]
    talk.ended(order("Where is the pear?"))
    talk.say("Stop")
    assert [talk.ended(it).status for it in stopped] == ["interrupted", "interrupted"]
    with rig.listening(TaskStatus, "planbridge/task", LATCHED) as shown:
        last = rig.wait_until(lambda: shown)[-1].task
    assert (last.name, last.state) == ("Go to the study", "interrupted")
    planner.kill()
