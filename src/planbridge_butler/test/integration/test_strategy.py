"""The butler as a planner strategy, over the wire."""

import asyncio
import json
import random
import uuid
from contextlib import asynccontextmanager, suppress

import pytest
from butler_house import House, event, person, web_server
from planner_client import in_a_loop, planner
from planner_process import planner_process
from websockets.exceptions import ConnectionClosed

from evaluation.wire import dial

SCENE = """(:objects apple.n.01_1 - apple.n.01 table.n.02_1 - table.n.02 person.n.01_1 - person.n.01)
(:init (ontop apple.n.01_1 table.n.02_1))"""
PROCESSED = ("SYSTEM_INSTRUCTION", "Instruction Processed")
SKILLS = {
    "navigate": ["object"],
    "pick": ["object"],
    "give": ["object", "person"],
    "speak": ["text"],
    "lamp_control": ["state", "name"],
}


class Robot:
    """Reports success at once, except for the action that it `holds`."""

    def __init__(self, socket, holds):
        self.socket, self.holds, self.held = socket, holds, None
        self.actions, self.told, self._replies = [], [], {}
        self._changed = asyncio.Event()

    async def ask(self, kind, **content):
        msg_id = await self._send(kind, content)
        await self.until(lambda: msg_id in self._replies)
        return self._replies[msg_id]

    async def notice(self, document):
        assert (await self.ask("home_event", event=document))["code"] == 0

    async def until(self, condition):
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def until_it_does(self, words):
        await self.until(lambda: any(words in action for action in self.actions))

    async def finish(self, status="success"):
        last, self.held = self.held or {}, None
        await self._send("action_feedback", {"status": status, "last_action": last, "bddl": SCENE})

    async def listen(self):
        async for frame in self.socket:
            message = json.loads(frame)
            kind, content = message["msg_type"], message.get("content")
            if kind.endswith("_reply"):
                self._replies[message["msg_id"]] = message
            else:
                reply = {"msg_type": f"{kind}_reply", "msg_id": message["msg_id"], "code": 0}
                await self.socket.send(json.dumps(reply | {"content": {"bddl": SCENE}}))
            if kind == "human_interact":
                self.told.append((content.get("human_id"), content["text"]))
            elif kind == "actions":
                await self._carry_out(content)
            self._changed.set()

    async def _carry_out(self, content):
        for entry in content["actions"]:
            self.actions.append(entry["action"])
            self.held = entry
            if self.holds and entry["action"].startswith(self.holds):
                return
        await self.finish("interrupt" if content["interrupt"] else "success")

    async def _send(self, kind, content):
        msg_id = str(uuid.uuid4())
        await self.socket.send(json.dumps({"msg_type": kind, "msg_id": msg_id, "content": content}))
        return msg_id


@asynccontextmanager
async def robot_at(url, holds=None, model="butler"):
    async with dial(url, "r1", "none", {"Model-Id": model}) as socket:
        robot = Robot(socket, holds)
        listening = asyncio.create_task(robot.listen())
        listening.add_done_callback(lambda done: done.cancelled() or done.exception())
        skills = [
            {"name": name, "parameters": {"type": "object", "properties": {key: {"type": "string"} for key in keys}}}
            for name, keys in SKILLS.items()
        ]
        robot.extensions = (await robot.ask("init", robot_desc=skills))["content"]["extensions"]
        yield robot
        listening.cancel()


@pytest.fixture
def house(tmp_path):
    (folder := tmp_path / "butler" / "r1").mkdir(parents=True)
    return House(folder)


def ann(activity="sitting"):
    return person("Ann", activity, place="person.n.01_1")


@in_a_loop
async def test_only_the_butler_takes_home_events_and_a_bad_one_is_named(tmp_path):
    async with planner(tmp_path) as url:
        async with robot_at(url, model="symbolic") as robot:
            assert "home_events" not in robot.extensions
            assert (await robot.ask("home_event", event={}))["code"] == -1
        async with robot_at(url) as robot:
            assert "home_events" in robot.extensions
            reply = await robot.ask("home_event", event={"timestamp": "soon"})
            assert reply["code"] == -2 and "timestamp" in reply["msg"]


@in_a_loop
async def test_a_greeting_waits_for_the_end_of_a_step_but_a_fall_interrupts(tmp_path, house):
    async with planner(tmp_path) as url, robot_at(url, holds="pick") as robot:
        await robot.notice(event(1, ann()))
        await robot.ask("human_interact", text="Bring me the apple", instruction_id="1")
        await robot.until_it_does("pick(")
        await robot.notice(event(2, ann(), person("Gus", "walks in")))
        await robot.finish()  # the scene does not show the apple in the hand, so the task tries again
        await robot.until(lambda: sum(action.startswith("pick(") for action in robot.actions) == 2)
        assert any("Hello, Gus" in action for action in robot.actions)
        assert PROCESSED not in robot.told

        robot.actions.clear()
        await robot.notice(event(3, ann("fell")))
        await robot.until(lambda: len(robot.actions) >= 3)
        assert [action.partition("(")[0] for action in robot.actions[:3]] == ["speak", "navigate", "speak"]
        assert robot.actions[1] == "navigate(person.n.01_1)"
        assert any("'interrupted'" in text and "apple" in text for _, text in robot.told)
        await robot.notice(event(100, ann("fell")))
        await robot.until(lambda: "SYSTEM_ALERT" in dict(robot.told))
        assert json.loads(dict(robot.told)["SYSTEM_ALERT"])["name"] == "Ann"


@in_a_loop
async def test_an_instruction_can_be_for_the_butler_and_a_timer_runs_without_events(tmp_path, house):
    async with planner(tmp_path) as url, robot_at(url) as robot:
        text = "Remind me in 1 second to take the cake out and turn on the light"
        await robot.ask("human_interact", text=text, instruction_id="1", human_id="Ann")
        await robot.until_it_does("lamp_control(on, Ceiling light)")
        assert sum("take the cake out" in action for action in robot.actions) == 1


@in_a_loop
async def test_the_webhook_hears_of_a_fall_although_the_robots_link_is_lost(tmp_path, house):
    with web_server(lambda alert: (200, {})) as (hook, posted):
        (house.path / "role.yaml").write_text(f"{{webhook: '{hook}', fall_answer_sec: 2}}")
        async with planner(tmp_path) as url:
            async with robot_at(url) as robot:
                await robot.notice(event(1, ann("collapsed")))
            assert (await asyncio.to_thread(posted.get, timeout=90))["reason"] == "no_answer"


@in_a_loop
async def test_the_robot_goes_to_a_fall_although_a_file_is_faulty(tmp_path, house):
    (house.path / "history.json").write_text("{")
    async with planner(tmp_path) as url, robot_at(url) as robot:
        assert "history.json" in (await robot.ask("home_event", event=event(1, ann("collapsed"))))["msg"]
        await robot.until_it_does("navigate(person.n.01_1)")


@in_a_loop
async def test_a_lamp_that_failed_to_come_on_is_not_taken_to_be_on(tmp_path, house):
    async with planner(tmp_path) as url, robot_at(url, holds="lamp_control") as robot:
        await robot.notice(event(1, ann(), Ann="Turn on the light"))
        await robot.until_it_does("lamp_control(on")
        await robot.finish("error")
        await robot.until(lambda: PROCESSED in robot.told)
        robot.actions.clear()
        await robot.notice(event(2, ann(), Ann="Switch the light on"))
        await robot.until(lambda: robot.actions)
        assert "already" not in robot.actions[0]
        await robot.until_it_does("lamp_control(on")


@in_a_loop
async def test_a_reminder_that_waits_for_the_robot_is_not_said_before_a_visitor_who_came_meanwhile(tmp_path, house):
    house.tell(event(1, ann(), Ann="Remind me in 1 minute to take my antidepressants"))
    async with planner(tmp_path) as url, robot_at(url, holds="lamp_control") as robot:
        await robot.notice(event(2, ann(), Ann="Turn on the light"))
        await robot.until_it_does("lamp_control(on")
        await robot.notice(event(70, ann()))
        await robot.notice(event(71, ann(), person("Gus", "walks in")))
        robot.holds = None
        await robot.finish()
        await robot.until_it_does("Hello, Gus")
        assert "antidepressants" not in str(robot.actions)
        await robot.notice(event(80, ann(), person("Gus", "leaving")))
        await robot.notice(event(90, ann()))
        await robot.until_it_does("antidepressants")


@in_a_loop
async def test_before_a_visitor_a_nameless_instruction_is_not_taken_for_the_owners(tmp_path, house):
    house.tell(event(1, ann(), Ann="Remind me in 1 minute to take my antidepressants"))
    async with planner(tmp_path) as url, robot_at(url) as robot:
        await robot.notice(event(70, ann(), person("Gus", "sitting")))
        await robot.until_it_does("I have a reminder")
        await robot.ask("human_interact", text="Read me my reminder", instruction_id="1")
        await robot.until(lambda: "no such reminder" in str(robot.told))
        assert "antidepressants" not in str(robot.actions + robot.told)


@in_a_loop
async def test_talk_to_the_butler_leaves_a_task_running_but_a_cry_for_help_suspends_it(tmp_path, house):
    async with planner(tmp_path) as url, robot_at(url, holds="pick") as robot:
        await robot.notice(event(1, ann()))
        await robot.ask("human_interact", text="Bring me the apple", instruction_id="1")
        await robot.until_it_does("pick(")
        for number, text in enumerate(["Remind me in 2 hours to ring Ben", "Thank you"], 1):
            await robot.ask("human_interact", text=text, instruction_id=f"aside {number}")
            await robot.until(lambda number=number: robot.told.count(PROCESSED) == number)
        assert "I have set that" in str(robot.told) and len(house.read("butler_state")["reminders"]) == 1
        assert robot.held["action"].startswith("pick(") and "interrupted" not in str(robot.told)

        robot.actions.clear()
        await robot.ask("human_interact", text="Help! I'm choking", instruction_id="2")
        await robot.until(lambda: "SYSTEM_ALERT" in dict(robot.told) and robot.told.count(PROCESSED) == 5)
        assert [action.partition("(")[0] for action in robot.actions] == ["speak", "navigate"]
        await robot.ask("human_interact", text="Carry on", instruction_id="3")
        await robot.until_it_does("pick(")


@in_a_loop
async def test_a_robot_that_is_stopped_while_it_calls_out_does_not_set_off(tmp_path, house):
    async with planner(tmp_path) as url, robot_at(url, holds="speak") as robot:
        await robot.notice(event(1, ann("fell")))
        await robot.until_it_does("speak(")
        robot.holds = None
        await robot.ask("human_interact", text="Instruction Interrupted", human_id="SYSTEM_INSTRUCTION")
        await robot.notice(event(100, ann("fell")))
        await robot.until_it_does("raising an emergency alert")
        assert not any(action.startswith("navigate") for action in robot.actions)


@pytest.mark.ci
@in_a_loop
async def test_a_task_for_later_is_kept_under_the_butler_too(tmp_path, house):
    async with planner(tmp_path) as url, robot_at(url) as robot:
        await robot.ask("human_interact", text="Every 5 seconds, go to the table", instruction_id="1")
        await robot.until_it_does("navigate(table")
        assert "SYSTEM_SCHEDULE" in dict(robot.told)


@pytest.mark.ci
@in_a_loop
async def test_killing_the_planner_at_random_moments_loses_no_acknowledged_memory_or_reminder(tmp_path, house):
    chance, acknowledged, spoken = random.Random(3), [], []

    async def talk(robot, numbers, enough):
        for n in numbers:
            said = {"Ann": f"remind me in 1 hour to sort box {n}", "Ben": f"I like puzzle {n}"}
            await robot.notice(event(n, ann(), person("Ben", "sitting"), **said))
            acknowledged.append(n)
            enough.set()

    for life in range(4):
        async with planner_process("--data-dir", tmp_path) as process, robot_at(process.url) as robot:
            talking = asyncio.create_task(talk(robot, range(life * 7, life * 7 + 7), enough := asyncio.Event()))
            await enough.wait()
            await asyncio.sleep(chance.random() * 0.2)
            process.kill()
            await process.wait()
            talking.cancel()
            with suppress(asyncio.CancelledError, ConnectionClosed):
                await talking
    for life in range(2):  # the first is killed while it says them
        async with planner_process("--data-dir", tmp_path) as process, robot_at(process.url) as robot:
            await robot.notice(event(10**5, ann()))
            last = f"box {acknowledged[-1] if life else acknowledged[0]}."
            await robot.until(lambda last=last, robot=robot: any(last in it for it in spoken + robot.actions))
            process.kill()
            spoken.extend(robot.actions)
    hobbies = house.read("history")["Ben"]["hobbies"].split("; ")
    assert [n for n in acknowledged if f"I like puzzle {n}" not in hobbies or f"box {n}." not in " ".join(spoken)] == []
