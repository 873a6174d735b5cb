import asyncio
import json

import pytest
from planner_client import Robot, in_a_loop, planner, served
from planner_home import Home, declared, function
from planner_instructions import APPLES_IN, BREAD_IN_BIN, CANCEL, begin, nothing_comes
from websockets.exceptions import ConnectionClosed

from planbridge_planner.server import agenda, fleet
from planbridge_protocol.messages import NOT_BEGUN


@in_a_loop
async def test_bad_requests_get_their_codes_and_the_session_goes_on(tmp_path):
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url, init=False)
        assert (await robot.ask("human_interact", {"text": "hello"}))["code"] == 1
        assert (await robot.ask("dance", {}))["code"] == -1
        await robot.socket.send("{not json")
        assert (await robot.ask("init", {"robot_desc": robot.skills}))["content"] == {
            "extensions": [
                "skill_effects",
                "affordances",
                "action_results",
                "battery",
                "blind",
                "scene_graph",
                "requests",
            ]
        }
        reply = await robot.ask("send_env", {"bddl": "(:objects a - b"})
        assert reply["code"] == -2 and "bddl: line 1, column 1" in reply["msg"]
        assert await robot.instruct(BREAD_IN_BIN) == "success"


@in_a_loop
async def test_the_last_init_outlives_the_planner(tmp_path):
    async with served(tmp_path):
        pass
    async with planner(tmp_path) as url:
        assert await (await Robot().connect(url, init=False)).instruct(BREAD_IN_BIN) == "success"


@in_a_loop
async def test_a_robot_with_no_scene_is_told_so(tmp_path):
    async with served(tmp_path) as robot:
        robot.environment = dict
        assert await robot.instruct(BREAD_IN_BIN) == "failed" and robot.said and not robot.lists


@in_a_loop
async def test_a_new_instruction_waits_for_the_interrupt_to_be_confirmed_and_shuts_the_old_door(tmp_path):
    async with served(tmp_path) as robot:
        old, entries = await begin(robot)
        new = await robot.tell(BREAD_IN_BIN)
        assert (await robot.next_list())["interrupt"] and await nothing_comes(robot)
        await robot.report("interrupt", entries[2])
        assert await robot.finish(old) == "interrupted"
        assert await robot.finish(new) == "success"
    assert robot.processed == [old, new] and robot.home.shows(f"(and {BREAD_IN_BIN} (not (open fridge_1)))")


@in_a_loop
async def test_a_report_that_crosses_the_interrupt_is_not_credited_to_the_next_list(tmp_path):
    async with served(tmp_path) as robot:
        await robot.tell("(visited sofa_1)")
        entries = (await robot.next_list())["actions"]
        new = await robot.tell(BREAD_IN_BIN)
        await robot.next_list()
        await robot.report("success", entries[-1])
        await robot.report("interrupt")
        assert await robot.finish(new) == "success" and robot.tried == robot.home.done


@in_a_loop
async def test_a_cancel_stops_the_robot_and_nothing_follows(tmp_path):
    async with served(tmp_path) as robot:
        instruction, _ = await begin(robot)
        await robot.tell("Instruction Interrupted", **CANCEL)  # under an id of its own
        assert await robot.finish(instruction) == "interrupted" and await nothing_comes(robot)
    assert robot.lists[1:] == [[]] and robot.processed == [instruction]


@in_a_loop
async def test_a_robot_that_stops_by_itself_is_not_sent_on(tmp_path):
    async with served(tmp_path) as robot:
        instruction, entries = await begin(robot)
        await robot.report("interrupt", entries[2])
        assert await robot.finish(instruction) == "interrupted" and len(robot.lists) == 1


@in_a_loop
async def test_every_instruction_of_a_burst_ends_once_and_the_last_is_done(tmp_path):
    async with served(tmp_path) as robot:
        instructions = [await robot.tell(text) for text in ["(visited sofa_1)"] * 30 + [BREAD_IN_BIN]]
        assert await robot.finish(instructions[-1]) == "success"
    assert robot.processed == instructions and robot.home.shows(BREAD_IN_BIN)


@in_a_loop
async def test_a_list_that_the_robot_rejects_fails_the_task(tmp_path):
    async with served(tmp_path) as robot:
        instruction = await robot.tell(BREAD_IN_BIN)
        while instruction not in robot.processed:
            message = json.loads(await robot.socket.recv())
            if message["msg_type"] == "actions":
                await robot.socket.send(json.dumps({**message, "msg_type": "actions_reply", "code": 2, "msg": "busy"}))
            elif not message["msg_type"].endswith("_reply"):
                robot.inbox.append(message)
                await robot.request()
    assert "busy" in robot.said[-1]


@in_a_loop
async def test_a_robot_that_never_reports_is_stopped_and_the_task_fails(tmp_path):
    async with planner(tmp_path, action_timeout_sec=0.01) as url:
        robot = await Robot().connect(url)
        instruction, _ = await begin(robot)
        assert await robot.finish(instruction) == "failed" and robot.lists[1:] == [[]]


@pytest.mark.parametrize("notices", [True, False], ids=["cut", "half open"])
@in_a_loop
async def test_a_task_goes_on_after_a_lost_link_and_a_repeated_instruction_is_not_begun_again(
    tmp_path, notices, monkeypatch
):
    monkeypatch.setattr(fleet, "PING_SEC", 0.01)
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url)
        instruction, entries = await begin(robot, msg_id="once")
        old_socket = robot.socket
        if notices:
            robot.cut()
        else:
            old_socket.transport.pause_reading()
        await robot.connect(url)
        old_socket.transport.resume_reading()
        await robot.send("human_interact", {"text": APPLES_IN, "instruction_id": instruction}, "once")
        await robot.report("interrupt", entries[2], "the link to the planner was lost")
        assert await robot.finish(instruction) == "success" and await nothing_comes(robot)
        await old_socket.wait_closed()
    assert robot.processed == [instruction] and robot.home.shows(f"(and {APPLES_IN} (not (open fridge_1)))")


@pytest.mark.parametrize(
    ("effects", "is_shown", "status", "doses"),
    [("(dosed ?x)", False, "failed", 0), ("(dosed ?x)", True, "success", 0), ("(open ?x)", False, "success", 1)],
)
@in_a_loop
async def test_after_a_lost_link_only_what_a_scene_would_show_is_done_again(tmp_path, effects, is_shown, status, doses):
    skills = [*declared(only=["navigate"]), function("dose", "", "x", conditions="(visited ?x)", effects=effects)]
    goal = effects.replace("?x", "fridge_1")
    fact = tuple(goal.strip("()").split())
    async with planner(tmp_path) as url:
        robot = await Robot(skills=skills).connect(url)
        robot.home.dose = lambda thing: robot.home.facts.add(fact) or robot.home.denied.discard(fact)
        instruction = await robot.tell(goal)
        while "dose" not in (sent := await robot.next_list())["actions"][-1]["action"]:
            await robot.carry_out(sent)
        assert doses or len(sent["actions"]) == 1
        if is_shown:
            robot.home.dose("fridge_1")
        robot.cut()
        await robot.connect(url)
        assert await robot.finish(instruction) == status
    assert robot.tried.count("dose(fridge_1)") == doses
    assert ("do not repeat it" in robot.said[-1]) == (status == "failed")


@pytest.mark.parametrize(
    ("endings", "status", "doses"),
    [([NOT_BEGUN], "success", 1), ([""], "failed", 0), ([NOT_BEGUN, ""], "failed", 0)],
    ids=["not begun", "begun", "an older report comes again"],
)
@in_a_loop
async def test_what_had_not_begun_when_the_link_was_lost_is_sent_again(tmp_path, endings, status, doses):
    skills = [*declared(only=["navigate"]), function("dose", "", "x", conditions="(visited ?x)", effects="(dosed ?x)")]
    async with planner(tmp_path) as url:
        robot = await Robot(skills=skills).connect(url)
        robot.home.dose = lambda thing: robot.home.facts.add(("dosed", thing))
        instruction = await robot.tell("(dosed fridge_1)")
        while "dose" not in (sent := await robot.next_list())["actions"][-1]["action"]:
            await robot.carry_out(sent)
        robot.cut()
        await robot.connect(url)
        for ending in endings:
            await robot.report("interrupt", sent["actions"][0], f"the link to the planner was lost{ending}")
        assert await robot.finish(instruction) == status
    assert robot.tried.count("dose(fridge_1)") == doses


@in_a_loop
async def test_an_effect_from_an_earlier_task_is_brought_about_anew_also_after_a_restart(tmp_path):
    dose = function("dose", "", "x", conditions="(visited ?x)", effects="(dosed ?x)")
    robot = Robot(skills=[*declared(only=["navigate"]), dose])
    robot.home.dose = lambda thing: robot.home.facts.add(("dosed", thing))
    robot.home.dose("fridge_1")
    async with planner(tmp_path) as url:
        await robot.connect(url)
        instruction = await robot.tell("Dose the fridge.")
        assert "navigate" in (await robot.next_list())["actions"][-1]["action"]
        robot.cut()
    async with planner(tmp_path) as url:
        await robot.connect(url)
        assert await robot.finish(instruction) == "success"
    assert robot.tried.count("dose(fridge_1)") == 1


@in_a_loop
async def test_a_task_goes_on_with_the_stored_effects_until_the_robot_has_had_its_chance_to_declare_them(tmp_path):
    plain, dose = function("dose", "", "x"), function("dose", "", "x", effects="(open ?x)")
    async with planner(tmp_path) as url:
        robot = await Robot(skills=[dose]).connect(url)
        robot.home.dose = lambda thing: robot.home.facts.add(("open", thing)) or robot.home.denied.clear()
        instruction = await robot.tell("(open fridge_1)")
        await robot.next_list()
        robot.cut()
        robot.skills = [plain]
        await robot.connect(url)
        assert await robot.finish(instruction) == "success"
        await robot.ask("send_env", robot.environment())
        assert await robot.instruct("(open cabinet_1)") == "failed"


@in_a_loop
async def test_an_ending_that_was_not_acknowledged_comes_again_with_the_same_id(tmp_path):
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url)
        instruction = await robot.tell("(inside milk_1 fridge_1)")
        while not robot.processed:
            await robot.request(acknowledge=False)
        robot.cut()
        await robot.connect(url, init=False)
        while "Instruction Processed" not in (frame := await robot.socket.recv()):
            pass
    assert json.loads(frame)["msg_id"] in robot.seen and robot.processed == [instruction]


@in_a_loop
async def test_a_robot_that_returns_too_late_is_not_set_moving(tmp_path, monkeypatch):
    monkeypatch.setattr(agenda, "RESUME_WITHIN_SEC", -1)
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url)
        instruction, _ = await begin(robot)
        robot.cut()
        await robot.connect(url)
        assert await robot.finish(instruction) == "interrupted" and not robot.tried


@in_a_loop
async def test_a_robot_that_says_goodbye_leaves_no_task_behind(tmp_path):
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url)
        await begin(robot)
        assert (await robot.ask("end", {"reason": "end"}))["code"] == 0
        await robot.socket.wait_closed()
        await robot.connect(url)
        assert await nothing_comes(robot)


@in_a_loop
async def test_a_question_can_be_answered_on_a_later_connection(tmp_path):
    home = Home("(:objects t_1 - table s_1 - sink m_1 m_2 - mug) (:init (inroom t_1 a) (inroom s_1 a) "
                "(ontop m_1 t_1) (ontop m_2 t_1) (red m_1) (blue m_2))")  # fmt: skip
    async with served(tmp_path, home) as robot:
        assert await robot.instruct("Put the mug in the sink.") is None and "?" in robot.said[-1]
    async with planner(tmp_path) as url:
        await robot.connect(url)
        assert await robot.instruct("The blue one.") == "success" and home.shows("(inside m_2 s_1)")


@in_a_loop
async def test_a_silent_robot_is_sent_away(tmp_path):
    async with planner(tmp_path, idle_timeout_sec=0.05) as url:
        robot = await Robot().connect(url, init=False)
        assert await robot.request() == {"reason": "idle"}
        with pytest.raises(ConnectionClosed):
            await robot.request()


@in_a_loop
async def test_a_hard_problem_and_a_flood_do_not_hold_up_another_robot(tmp_path):
    pens, plates = (" ".join(f"{kind}_{n}" for n in range(count)) for kind, count in (("pen", 14), ("plate", 13)))
    crowded = Home(f"(:objects {pens} - pen {plates} - plate) (:init)")
    hard = (
        "(and (forall (?p - pen) (exists (?h - plate) (ontop ?p ?h)))"
        " (forall (?h - plate) (forn (1) (?p - pen) (ontop ?p ?h))))"
    )
    async with planner(tmp_path) as url:
        thinker, flooder, robot = [
            await Robot(home, robot_id=str(n)).connect(url) for n, home in enumerate([crowded, None, None])
        ]
        thinking = asyncio.create_task(thinker.instruct(hard))
        for _ in range(3000):
            await flooder.send("heartbeat", {})
        assert await robot.instruct(APPLES_IN) == "success" and not thinking.done()
        thinking.cancel()
        thinker.cut(), flooder.cut()
