"""Skills made of configuration, and skills that plug in."""

import os
import threading
from types import SimpleNamespace

import pytest
import rclpy
from fault_injection import failure, interrupted_after_acceptance, interrupted_before_acceptance
from house import APPLE, COUNTER, NAV2
from planbridge_msgs.action import Instruct
from planbridge_msgs.msg import Event
from rclpy.action import ActionServer
from rclpy.executors import SingleThreadedExecutor
from std_srvs.srv import SetBool

ROLL_TO = {
    "description": "Roll to a position",
    "parameters": {"x": {"type": "number", "minimum": 0.5, "maximum": 3.5}, "y": {"type": "number", "default": 2}},
    "action": NAV2,
    "type": "nav2_msgs/NavigateToPose",
    "message": {"pose": {"header": {"frame_id": "map"}, "pose": {"position": {"x": "${x}", "y": "${y}"}}}},
}
WASH = {
    "description": "Wash a thing",
    "parameters": {"object": {"type": "thing"}, "hot": {"type": "boolean", "default": True}},
    "service": "tap",
    "type": "std_srvs/srv/SetBool",
    "message": {"data": "${hot}"},
    "conditions": "(visited ?object)",
    "effects": "(clean ?object)",
}
POLICY = {
    "description": "Have the learned policy do something",
    "parameters": {"command": {"description": "What to do, in words"}},
    "action": "policy",
    "type": "planbridge_msgs/action/Instruct",
    "message": {"text": "${command}"},
    "success": {"status": "success"},
    "vla": {"examples": ["fold the towel"]},
}
PLUG_IN = """
from std_msgs.msg import String

from planbridge_bridge.errors import SkillError
from planbridge_bridge.skill import Skill, string


class Greet(Skill):
    name = "greet"
    description = "Greet somebody"
    parameters = {"person": string("Whom to greet")}
    handles = ("person",)
    moves = False

    def __init__(self, robot, options):
        super().__init__(robot, options)
        self.voice = robot.clients.topic(String, "speech")

    async def run(self, arguments):
        if not self.robot.senses.world().things[arguments["person"]].is_person:
            raise SkillError("that is no person")
        await self.voice.deliver(String(data=f"{self.options['word']}, {arguments['person']}"))
        return {"greeted": arguments["person"]}
"""


@pytest.fixture(scope="module")
def devices(house):
    """A tap that has no cold water, and a policy that can only fold."""
    node, heard = rclpy.create_node("devices", context=house.context), SimpleNamespace(commands=[], taps=0)
    heard.is_free = threading.Event()
    heard.is_free.set()

    def turn_tap(request, response):
        heard.taps += 1
        heard.is_free.wait(60)
        response.success, response.message = request.data, "no cold water"
        return response

    def run_policy(goal):
        heard.commands.append(goal.request.text)
        goal.succeed()
        return Instruct.Result(status="success" if goal.request.text.startswith("fold") else "failed")

    node.create_service(SetBool, "tap", turn_tap)
    ActionServer(node, Instruct, "policy", run_policy)
    executor, over = SingleThreadedExecutor(context=house.context), threading.Event()
    executor.add_node(node)

    def spin():
        while not over.is_set():
            executor.spin_once(0.05)

    (thread := threading.Thread(target=spin)).start()
    yield heard
    over.set()
    thread.join()


def declared(init):
    return {tool["function"]["name"]: tool["function"] for tool in init["robot_desc"]}


def test_an_action_becomes_a_skill_with_checked_arguments(house):
    house.afresh(skills={"custom": {"roll_to": ROLL_TO}, "without": ["push"]})
    skills = declared(house.planner.expect("init"))
    assert "push" not in skills
    assert list(skills["roll_to"]["parameters"]["properties"]) == ["x", "y"]
    assert skills["roll_to"]["parameters"]["required"] == ["x"]
    assert "3.5" in house.planner.fail("roll_to(9)")
    house.planner.succeed("roll_to(1.5)")
    robot = house.sim.truth()["robot"]
    assert (robot["x"], robot["y"]) == pytest.approx((1.5, 2), abs=0.05)


def test_a_custom_action_names_each_fault_of_its_server_and_can_be_interrupted(house):
    house.afresh(skills={"custom": {"roll_to": ROLL_TO, "hurry_to": ROLL_TO | {"timeout_sec": 0.3}}})
    house.planner.succeed("roll_to(2)")
    for kind, words in {"reject": "rejected", "abort": "aborted", "die": "died"}.items():
        assert words in failure(house, "roll_to(1.5)", NAV2, kind, seconds=0.5)
    assert "timed out after 0.3 s" in failure(house, "hurry_to(1.5)", NAV2, "hang")
    for interrupted in (interrupted_after_acceptance, interrupted_before_acceptance):
        assert interrupted(house, "roll_to(1.5)", NAV2) == ("interrupt", "")
        house.assert_still()


def test_a_service_becomes_a_skill_with_conditions_and_effects(house, devices):
    house.afresh(skills={"custom": {"wash": WASH}})
    assert f"its conditions do not hold: (visited {APPLE})" in house.planner.fail("wash(apple)")
    assert "no cold water" in house.planner.fail(f"navigate({COUNTER})", "wash(apple, false)")
    assert "(clean" not in house.planner.environment()["bddl"]
    house.planner.succeed("wash(apple)")
    assert f"(clean {APPLE})" in house.planner.environment()["bddl"]


def test_a_service_that_ends_after_an_interrupt_has_had_its_effect(house, devices):
    house.afresh(skills={"custom": {"wash": WASH | {"conditions": None}}})
    house.planner.succeed("wash(bread)")
    devices.is_free.clear()
    taps = devices.taps
    house.planner.send("wash(apple)")
    house.wait_until(lambda: devices.taps > taps)
    assert house.planner.interrupt() == ("interrupt", "")
    assert f"(clean {APPLE})" not in house.planner.environment()["bddl"]
    devices.is_free.set()
    house.wait_until(lambda: f"(clean {APPLE})" in house.planner.environment()["bddl"])


def test_after_a_lost_link_the_report_says_whether_a_skill_with_effects_had_begun(house, devices):
    wash, taps = {"custom": {"wash": WASH | {"conditions": None}}}, devices.taps
    house.afresh(skills=wash, safety={"confirm": ["wash"]})
    with house.listening(Event, "planbridge/events") as events:
        house.wait_until(lambda: house.planner.succeed("speak(hello)") or events)
        house.planner.send("wash(apple)")
        house.wait_until(lambda: any(event.kind == Event.CONFIRMATION for event in events))
    house.planner.cut()
    assert house.planner.report() == ("interrupt", "the link to the planner was lost; it had not begun")
    assert devices.taps == taps

    house.afresh(skills=wash)
    devices.is_free.clear()
    house.planner.send("wash(apple)")
    house.wait_until(lambda: devices.taps > taps)
    house.planner.cut()
    assert house.planner.report() == ("interrupt", "the link to the planner was lost")
    devices.is_free.set()
    house.wait_until(lambda: f"(clean {APPLE})" in house.planner.environment()["bddl"])


def test_an_effect_that_the_sensors_deny_is_a_failure(house, devices):
    house.afresh(skills={"custom": {"wash": WASH | {"conditions": None, "effects": "(inside ?object fridge.n.01_1)"}}})
    assert "the sensors do not show its effects" in house.planner.fail("wash(apple)")


def test_effects_are_declared_only_to_a_planner_that_lists_the_extension(house, devices):
    house.afresh(skills={"custom": {"wash": WASH}})
    assert set(declared(house.planner.expect("init"))["wash"]) == {"name", "description", "parameters"}
    assert not house.planner.has_heard("init")
    house.planner.extensions = ["skill_effects"]
    house.planner.cut()
    assert "effects" not in declared(house.planner.expect("init"))["wash"]
    assert declared(house.planner.expect("init"))["wash"]["effects"] == "(clean ?object)"


def test_text_reaches_a_policy_untouched_and_its_result_decides(house, devices):
    house.afresh(skills={"custom": {"policy": POLICY}})
    assert house.planner.expect("init")["vla_desc"] == [{"skill": "policy", "examples": ["fold the towel"]}]
    house.planner.succeed("policy(fold it, {twice} ${command})")
    assert "status is 'failed', not 'success'" in house.planner.fail("policy(juggle)")
    assert devices.commands == ["fold it, {twice} ${command}", "juggle"]


def test_phrases_and_returned_fields_reach_a_planner_that_takes_them(house, devices):
    wash = WASH | {"conditions": None, "effects": None, "phrases": ["rinse {object}", "помой"], "returns": "message"}
    policy = POLICY | {"returns": {"how": "status", "said": "answers"}}
    skills = {"custom": {"wash": wash, "policy": policy, "quiet": POLICY}}
    house.afresh(skills=skills)
    assert "phrases" not in declared(house.planner.expect("init"))["wash"]
    house.planner.extensions = ["skill_effects", "action_results"]
    house.planner.cut()
    house.planner.expect("init")
    assert declared(house.planner.expect("init"))["wash"]["phrases"] == wash["phrases"]
    house.planner.send("wash(apple)", "policy(fold)", "quiet(fold)")
    assert house.planner.expect("action_feedback")["result"] == ["no cold water", {"how": "success", "said": []}, None]


def test_a_topic_that_nobody_hears_is_no_success(house):
    beep = {"description": "Beep", "topic": "buzzer", "type": "std_msgs/Bool", "message": {"data": True}}
    house.afresh(skills={"custom": {"beep": beep}}, servers={"wait_sec": 0.2})
    assert house.planner.fail("beep()") == "nobody listens on /buzzer"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"type": "std_srvs/SetBol"}, "wash.type: std_srvs has no srv 'SetBol'; did you mean 'SetBool'?"),
        ({"message": {"date": True}}, "wash.message.date: SetBool_Request has no field 'date'; did you mean 'data'?"),
        ({"message": {"data": 3}}, "wash.message.data: expected a value of type boolean, found 3"),
        ({"success": {"sucess": True}}, "did you mean 'success'?"),
        ({"returns": {"why": "mesage"}}, "wash.returns: SetBool_Response has no field 'mesage'"),
        ({"phrases": ["rinse {objet}"]}, "'objet' is no parameter; did you mean 'object'?"),
        ({"phrases": ["rinse ${object}"]}, "an argument is written as {name}"),
        ({"effects": "(clean ?objet)"}, "wash.effects: '?objet' is no parameter; did you mean 'object'?"),
    ],
)
def test_a_mistake_in_a_custom_skill_is_found_before_it_is_offered(house, change, reason):
    assert reason in house.configuration_error(skills={"custom": {"wash": WASH | change}})


@pytest.mark.ci
def test_a_python_skill_plugs_in_by_its_entry_point(house, tmp_path, monkeypatch):
    (tmp_path / "greeter.py").write_text(PLUG_IN)
    (metadata := tmp_path / "greeter-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: greeter\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[planbridge.skills]\ngreet = greeter:Greet\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    if house.bridge:
        house.crash_bridge()
    house.afresh(skills={"plugins": {"greet": {"word": "Hello"}}})
    assert house.planner.fail("greet(apple)") == "that is no person"
    assert "a fault in the skill's code: KeyError" in house.planner.fail("greet(sofa)")
    house.planner.send("greet(person)")
    assert not {"result", "error_code"} & set(house.planner.expect("action_feedback"))
    assert house.sim.wait_until(lambda truth: truth["speech"])["speech"] == ["Hello, person.n.01_1"]
    house.planner.extensions = ["action_results"]
    house.reconfigure(skills={"plugins": {"greet": {"word": "Hello"}}})
    house.planner.send("speak(Hi)", "greet(person)", "greet(apple)")
    report = house.planner.expect("action_feedback")
    assert (report["result"], report["error_code"]) == ([None, {"greeted": "person.n.01_1"}], "failed")
    assert "did you mean 'greet'?" in house.configuration_error(skills={"plugins": {"gret": None}})
