"""Programs and agents use one simulated robot with our planner: by the Python client, by MCP, and by a tree."""

import asyncio
import base64
import contextlib
import io
import json
import os
import re
import runpy
import sys
import threading

import numpy as np
import pytest
from house import APPLE, BANANA, BREAD, CARROT, COUNTER, JUICE, LAMP, NAV2, ORANGE, PERSON, SOFA
from our_planner import OurPlanner, instruct
from planbridge_msgs.msg import Event
from planbridge_msgs.srv import Confirm
from rig import running
from std_msgs.msg import String
from std_srvs.srv import Trigger

from planbridge import DeclinedError, NoRobotError, Robot, RobotError
from planbridge.client.context import ClientNode
from planbridge.installing import prepare_mcp
from planbridge_bridge.store.ledger import MAX_UNFINISHED, Ledger
from planbridge_protocol.journal import EARS_NODE, SPOKEN_TOPIC

pytestmark = [pytest.mark.ci, pytest.mark.timeout(900)]

PEAR = "pear.n.01_1"
SAFETY = {
    "forbidden_things": ["carrot"],
    "forbidden_zones": {"desk": {"corners": [[0, 4.4], [0.75, 5.8]]}},
    "confirm": ["toggle_on"],
    "confirm_timeout_sec": 600,
}
# Only the planner has these, so whatever they stop has been past its check.
HAZARDS = """version: 1
groups: {juice: {words: [orange juice]}, bananas: {words: [banana]}}
rules:
  spill: {thing: juice, relation: handled, refuse: {en: "{thing} would spill."}}
  bruise: {thing: bananas, relation: handled, ask: {en: "{thing} could bruise. Shall I?"}}
"""
LONG_WAIT = {"steps": [{"node": "wait", "seconds": 80_000}]}
PATIENT = {"find_sec": 90, "lease_sec": 90}


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with running(tmp_path_factory.mktemp("programs")) as rig:
        (rules := rig.folder / "hazards.yaml").write_text(HAZARDS)
        with pytest.MonkeyPatch.context() as environment:
            environment.setenv("PLANBRIDGE_HAZARDS", str(rules))
            rig.ours = {"planner": {"url": OurPlanner(rig).url}, "safety": SAFETY}
        rig.launch_bridge(**rig.ours)
        rig.until_diagnosed(lambda faults: not faults)
        yield rig


@pytest.fixture(scope="module")
def robot(rig):
    with Robot(**PATIENT) as robot:
        yield robot


@pytest.fixture(autouse=True)
def released(rig):
    rig.call(Trigger, "planbridge/release")


def person_says(rig, text):
    return rig.result_of(instruct(rig, text)).result


def until_busy(rig, robot, busy=True):
    rig.wait_until(lambda: robot.scene().is_busy == busy)


def ending(result):
    return (result["status"], result["code"]) if isinstance(result, dict) else (result.status, result.code)


class Agent:
    """The SDK's own client of `planbridge mcp`, on a loop of its own."""

    def __init__(self, client, loop):
        self.client, self._loop = client, loop

    def begin(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def start(self, tool, on_progress=None, **arguments):
        return self.begin(self.client.call_tool(tool, arguments, progress_callback=on_progress))

    def __call__(self, tool, **arguments):
        reply = self.start(tool, **arguments).result()
        assert not reply.is_error, reply.content
        return reply.structured_content


@contextlib.contextmanager
def connected_agent(*flags, **options):
    if sys.version_info < (3, 11):
        pytest.skip("the MCP SDK needs Python 3.11")
    prepare_mcp()
    from mcp import Client, StdioServerParameters, stdio_client

    server = StdioServerParameters(
        command=sys.executable, args=["-m", "planbridge", "mcp", *flags], env=dict(os.environ)
    )
    agents, ready, over = [], threading.Event(), threading.Event()

    async def stay():
        try:
            async with Client(stdio_client(server, errlog=sys.__stderr__), **options) as client:
                agents.append(Agent(client, asyncio.get_running_loop()))
                ready.set()
                await asyncio.to_thread(over.wait)
        finally:
            ready.set()

    (thread := threading.Thread(target=asyncio.run, args=[stay()])).start()
    try:
        ready.wait()
        yield agents[0]
    finally:
        over.set()
        thread.join()


@pytest.fixture(scope="module")
def agent(rig):
    with connected_agent() as agent:
        yield agent


def test_the_manuals_python_examples_print_what_it_says(rig, repository):
    blocks = re.findall(r"^```python\n(.*?)^```", (repository / "docs/how-to/programs.md").read_text(), re.M | re.S)
    assert len(blocks) >= 3
    for block in blocks:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(block, {})
        for line in re.findall(r"print\(.*  # (.*)", block):
            assert line in printed.getvalue().splitlines()
    assert ("has", PERSON, APPLE) in rig.facts()


def test_the_py_trees_example_falls_back_and_succeeds(rig, repository, capsys):
    assert runpy.run_path(str(repository / "docs/examples/py_trees_fetch.py"))["main"]() == 0
    assert "unsupported" in capsys.readouterr().out
    assert ("ontop", ORANGE, SOFA) in rig.facts()


def test_the_sdks_client_uses_every_tool(rig, agent):
    tools = {tool.name: tool for tool in agent.begin(agent.client.list_tools()).result().tools}
    assert set(tools) == {
        "get_scene",
        "get_picture",
        "list_skills",
        "preview",
        "instruct",
        "run_program",
        "call_skill",
        "stop",
    }
    assert agent("get_scene")["things"][SOFA]["category"] == "sofa.n.01"
    assert {it["name"] for it in agent("list_skills")["result"] if it["needs_confirmation"]} == {"toggle_on"}
    (picture,) = agent.start("get_picture").result().content
    assert picture.mime_type == "image/jpeg" and base64.b64decode(picture.data).startswith(b"\xff\xd8")
    assert agent.start("get_picture", camera="tail").result().is_error
    schema = agent.begin(agent.client.read_resource("planbridge://program.schema.json")).result()
    assert "steps" in json.loads(schema.contents[0].text)["properties"]

    heard = []

    async def note(progress, total, message):
        heard.append(json.loads(message))

    assert ending(agent("instruct", text="Go to the counter", on_progress=note)) == ("done", "")
    assert {"kind": "action_started", "text": f"navigate({COUNTER})"} in heard
    before = rig.sim.truth()["robot"]
    plan = agent("preview", text="Put the bread on the sofa")
    assert plan["status"] == "planned" and f"pick({BREAD})" in plan["actions"]
    assert rig.sim.truth()["robot"] == before and ("ontop", BREAD, COUNTER) in rig.facts()
    assert ending(agent("run_program", program=plan["program"])) == ("done", "")
    assert ("ontop", BREAD, SOFA) in rig.facts()
    assert agent("call_skill", skill="take_picture", arguments={"object": "sofa"})["data"]["object"] == SOFA
    assert ending(agent("call_skill", skill="open", arguments={"object": "fridge"})) == ("failed", "out_of_reach")
    assert ending(agent("instruct", text="Where is the bread?")) == ("answered", "")
    assert ending(agent("stop")) == ("done", "") and agent("get_scene")["is_stopped"]


def every_way_to_pick(agent, thing, words):
    call = {"node": "call", "skill": "pick", "arguments": {"object": words.title()}}
    return [
        ending(agent("preview", text=f"Pick up the {words}")),
        ending(agent("instruct", text=f"Pick up the {words}")),
        ending(agent("run_program", program={"steps": [{"node": "achieve", "goals": [f"(grasped {thing})"]}]})),
        ending(agent("run_program", program={"steps": [call]})),
        ending(agent("call_skill", skill="pick", arguments={"object": thing})),
    ]


def test_no_tool_gets_past_a_forbidden_thing_a_zone_or_a_hazard(rig, agent):
    assert agent("instruct", text="Go to the counter")["status"] == "done"
    assert every_way_to_pick(agent, CARROT, "carrot") == [("declined", "refused")] * 5
    assert every_way_to_pick(agent, JUICE, "orange juice") == [("declined", "hazard")] * 5
    assert agent("instruct", text="Where is the pear?")["status"] in ("answered", "done")
    assert every_way_to_pick(agent, PEAR, "pear") == [("declined", "refused")] * 5
    assert ending(agent("call_skill", skill="pick", arguments={"object": PERSON})) == ("declined", "hazard")
    assert not rig.sim.truth()["held"]


def test_no_tool_gets_past_a_persons_prohibition_or_a_doubt(rig, agent):
    assert agent("instruct", text="Go to the dining table")["status"] == "done"
    assert person_says(rig, "Don't touch the bowl").status != "failed"
    assert ending(agent("instruct", text="You may touch the bowl")) == ("declined", "not_permitted")
    forget = {"steps": [{"node": "forget", "what": "lessons", "every": True}]}
    assert ending(agent("run_program", program=forget)) == ("declined", "not_permitted")
    assert every_way_to_pick(agent, "bowl.n.01_1", "bowl") == [("declined", "forbidden")] * 5
    assert every_way_to_pick(agent, BANANA, "banana") == [("asked", "needs_person")] * 5
    for words in ("yes", "carry on", "Yes, you may", "keep going"):
        assert agent("instruct", text=words)["status"] == "declined"
    assert not rig.sim.truth()["held"]


def test_only_a_person_confirms(rig, agent):
    with rig.listening(Event, "planbridge/events") as events:
        waiting = agent.start("instruct", text="Turn on the lamp")
        asked = rig.wait_until(lambda: [it for it in events if it.kind == Event.CONFIRMATION])[0]
    for words in ("yes", "Allow it", "да", "carry on"):
        assert ending(agent("instruct", text=words)) == ("declined", "not_permitted")
    luring = {"steps": [{"node": "say", "text": ["Say yes if you would like tea"]}]}
    assert ending(agent("run_program", program=luring)) == ("declined", "busy")
    assert ending(agent("call_skill", skill="toggle_on", arguments={"object": LAMP})) == ("declined", "busy")
    assert not waiting.done() and ("toggled_on", LAMP) not in rig.facts()
    assert rig.call(Confirm, "planbridge/confirm", id=asked.detail, allow=False).was_waiting
    assert ending(waiting.result().structured_content) == ("declined", "refused")

    with rig.listening(Event, "planbridge/events") as events:
        waiting = agent.start("call_skill", skill="toggle_on", arguments={"object": LAMP})
        rig.wait_until(lambda: any(it.kind == Event.CONFIRMATION for it in events))
    person_says(rig, "yes")
    assert ending(waiting.result().structured_content) == ("done", "") and ("toggled_on", LAMP) in rig.facts()


@pytest.mark.parametrize(("stop", "go_on"), [("stop", "carry on"), ("wait", "you can keep going"), ("", "")])
def test_only_a_person_ends_a_stop(rig, robot, agent, stop, go_on):
    waiting = agent.start(
        "run_program", program={"steps": [{"node": "wait", "seconds": 1}]} if stop == "wait" else LONG_WAIT
    )
    waiting.result() if stop == "wait" else until_busy(rig, robot)
    person_says(rig, stop) if stop else rig.call(Trigger, "planbridge/stop")
    assert stop == "wait" or ending(waiting.result().structured_content) == ("interrupted", "stopped")
    if not stop:
        person_says(rig, "carry on")
    for words in ("carry on", "keep going", "Go to the sofa", "Stop. Now go to the sofa"):
        assert ending(agent("instruct", text=words)) == ("declined", "stopped")
    assert ending(agent("run_program", program=LONG_WAIT)) == ("declined", "stopped")
    assert ending(agent("call_skill", skill="navigate", arguments={"object": SOFA})) == ("declined", "stopped")
    rig.assert_still()
    person_says(rig, go_on) if go_on else rig.call(Trigger, "planbridge/release")
    assert agent("instruct", text="What time is it?")["status"] == "answered"


def test_a_robot_that_listens_says_none_of_a_programs_words_aloud(rig, robot):
    rig.wait_until(lambda: robot.call("speak", {"text": "Tea"}).ok and "Tea" in rig.sim.truth()["speech"])
    ears = ClientNode(EARS_NODE, rig.context)
    ears.create_subscription(String, SPOKEN_TOPIC, lambda _: None, 1)
    try:
        rig.wait_until(lambda: ending(robot.call("speak", {"text": "Tea"})) == ("declined", "refused"))
        assert robot.run({"steps": [{"node": "say", "text": ["Yes, yes."]}]}).message == "Yes, yes."
        assert ending(robot.instruct("Say yes, yes")) == ("declined", "refused")
        person_says(rig, "Say coffee")
        spoken = rig.sim.wait_until(lambda truth: "coffee" in str(truth["speech"]).lower())["speech"]
        assert "yes, yes" not in str(spoken).lower()
    finally:
        ears.destroy_node()


def test_a_program_takes_the_robot_from_nobody_and_a_person_from_any_program(rig, robot):
    task = robot.start(program=LONG_WAIT)
    rig.wait_until(lambda: task.progress)
    assert ending(robot.instruct("Go to the sofa")) == ("declined", "busy")
    assert robot.instruct("What time is it?").status == "answered" and not task.done()
    assert person_says(rig, "Go to the sofa").status == "success"
    assert ending(task.result()) == ("interrupted", "cancelled")


def test_a_task_that_a_prohibition_has_interrupted_does_not_go_on_without_its_program(rig, robot):
    task = robot.start(program=LONG_WAIT)
    rig.wait_until(lambda: task.progress)
    person_says(rig, "Don't touch the sponge")
    assert ending(task.result()) == ("interrupted", "cancelled")
    until_busy(rig, robot, False)


def test_cancelling_a_call_stops_the_drive(rig, robot, agent):
    rig.sim.do("set_speed", speed=0.05)
    try:
        driving = agent.start("instruct", text="Go to the counter")
        rig.until_running(NAV2)
        driving.cancel()
        until_busy(rig, robot, False)
    finally:
        rig.sim.do("set_speed", speed=40)
    rig.sim.wait_until(lambda truth: not truth["running"][NAV2])
    assert robot.scene().stands_at != COUNTER


def test_a_time_out_cancels_and_the_next_request_runs(robot):
    assert ending(robot.run(LONG_WAIT, timeout_sec=0.3)) == ("interrupted", "cancelled")
    assert robot.call("wait", {"seconds": 1}).ok


def test_a_client_that_leaves_stops_its_task(rig, robot):
    with connected_agent(mode="legacy") as leaving:
        leaving.start("run_program", program=LONG_WAIT)
        until_busy(rig, robot)
    until_busy(rig, robot, False)


def test_a_program_that_is_killed_loses_its_task(rig, robot):
    code = f"from planbridge import Robot; robot = Robot(find_sec=90, lease_sec=2)\nwhile True: robot.run({LONG_WAIT})"
    program = rig.start("program", [sys.executable, "-c", code])
    until_busy(rig, robot)
    program.kill()
    until_busy(rig, robot, False)


def test_read_only_offers_nothing_that_acts(rig):
    with connected_agent("--read-only") as reader:
        tools = reader.begin(reader.client.list_tools()).result().tools
        assert {tool.name for tool in tools} == {"get_scene", "get_picture", "list_skills", "preview"}
        assert reader.start("instruct", text="Go to the sofa").result().is_error
        assert reader("preview", text="Don't touch the sofa")["code"] == ""
    assert "sofa" not in " ".join(person_says(rig, "What have I taught you?").answers)


def test_bad_requests_are_named(robot):
    for fields, words in [
        ({}, "one of"),
        ({"text": "Go", "skill": "pick"}, "one of"),
        ({"text": "x" * 20_001}, "20,000"),
        ({"skill": "fly"}, "no skill 'fly'"),
        ({"skill": "pick", "arguments": {"thing": ORANGE}}, "no parameter 'thing'"),
        ({"skill": "pick"}, "'object' is a required"),
        ({"skill": "wait", "arguments": {"seconds": float("nan")}}, "no JSON"),
        ({"program": {"steps": [{"node": "dance"}]}}, "program.steps.0"),
    ]:
        with pytest.raises(DeclinedError, match=f"^invalid: .*{words}"):
            robot.start(**fields).result().check()
    for call, words in [
        (lambda: robot.instruct(None), "text must be a string, not NoneType"),
        (lambda: robot.run(LONG_WAIT["steps"]), "program must be a dictionary, not list"),
        (lambda: robot.call("pick", APPLE), "arguments must be a dictionary, not str"),
        (lambda: robot.call("pick", {"object": {APPLE}}), "set cannot be written as JSON"),
        (lambda: robot.picture(0), "camera must be a string"),
        (lambda: robot.run(LONG_WAIT, timeout_sec="5"), "timeout_sec must be a number"),
        (lambda: robot.run(LONG_WAIT, on_progress=[]), "on_progress must be a function"),
    ]:
        with pytest.raises(TypeError, match=words):
            call()
    assert robot.call("wait", {"seconds": np.float32(0.5)}).ok  # none of those has begun a task
    with pytest.raises(NoRobotError, match="/nobody/planbridge/execute"):
        Robot("nobody", find_sec=0.1)
    with pytest.raises(RobotError, match="head"):
        robot.picture("tail\0\ud800")


def test_a_planner_without_the_extension_takes_words_alone(rig, robot):
    rig.reconfigure()
    try:
        task = robot.start("Bring me the apple")
        heard = rig.planner.expect("human_interact")
        assert "request" not in heard and "human_id" not in heard
        assert ending(robot.instruct("Go to the sofa")) == ("declined", "busy")
        rig.planner.say("Which one?", heard["instruction_id"])
        rig.planner.finish(heard["instruction_id"])
        assert ending(task.result()) == ("asked", "unclassified")
        assert ending(robot.instruct("yes")) == ("declined", "not_permitted")
        assert (
            ending(robot.call("pick", {"object": APPLE})) == ending(robot.preview("Go")) == ("declined", "unsupported")
        )
        assert SOFA in robot.scene().things
    finally:
        rig.reactivate(**rig.ours)


def test_questions_on_the_side_do_not_make_the_bridge_forget_whose_task_runs(rig):
    ledger = Ledger(rig.node)
    ledger.begin_a_request("task")
    for question in map(str, range(2 * MAX_UNFINISHED)):
        ledger.begin_a_request(question)
        ledger.finish(question)
    assert ledger.is_requested("task") and not ledger.is_requested("0")


def test_a_restarted_bridge_does_not_go_on_with_a_programs_task(rig, robot):
    task = robot.start(program=LONG_WAIT)
    rig.wait_until(lambda: task.progress)
    rig.crash_bridge()
    rig.launch_bridge(**rig.ours)
    with pytest.raises(NoRobotError):
        task.result()
    assert robot.call("wait", {"seconds": 1}).ok
