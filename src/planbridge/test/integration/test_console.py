"""The real page in Chromium, against the running demo; and a recorded run, played again."""

import contextlib
import json
import os
import pty
import socket
import subprocess
import threading

import console_page
import pytest
import yaml
from console_page import PLANBRIDGE, started
from house import APPLE, BREAD, COUNTER, FRIDGE, NAV2, TABLE
from rig import running

from planbridge.simulation import CONFIGS
from planbridge_protocol.journal import LOG_DEPTH, content_of
from planbridge_protocol.recording import RecordingWriter, read_recording

pytestmark = pytest.mark.ci

MARKUP = "<script>document.title='run'</script><img src=x>"
TOKEN = "a-token-nobody-may-read"
page = console_page.page


@contextlib.contextmanager
def cable(port):
    """Forwards to a port. While it is not `whole`, what is sent is lost in silence."""
    whole = threading.Event()

    def pump(source, sink):
        with contextlib.suppress(OSError), source, sink:
            while data := source.recv(65536):
                if whole.is_set():
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def accept():
        with contextlib.suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=pump, args=pair, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        whole.set()
        threading.Thread(target=accept, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/", whole


def say(page, text):
    page.focus("#text")
    page.keyboard.type(text)
    page.keyboard.press("Enter")


@pytest.mark.timeout(600)
def test_a_person_instructs_answers_confirms_stops_and_loses_the_link(page, tmp_path, monkeypatch):
    monkeypatch.setenv("PLANBRIDGE_CONSOLE_TOKEN", "sesame")
    settings = yaml.safe_load((CONFIGS / "sim.yaml").read_text())
    settings["safety"]["confirm"] = ["pick"]
    settings["robot"]["name"] = MARKUP
    settings["perception"]["labels"] = {"carrot": "<script>"}
    (config := tmp_path / "robot.yaml").write_text(json.dumps(settings))
    demo = "demo", "--console", "--speed", 10, "--config", config, "--record", tmp_path / "runs"
    with started(*demo) as address, cable(int(address.split(":")[2].strip("/"))) as (address, whole):
        page.goto(address)
        page.shows("#alarm", "needs its token")
        page.fill("#token", "sesame")
        page.keyboard.press("Enter")
        page.shows("#status", "Ready")
        page.shows("#name", MARKUP)
        page.wait_for_function("() => document.querySelector('#pictures img')?.naturalWidth > 0")

        say(page, "Put the mug on the sofa")
        page.shows("#conversation .robot", "?")
        say(page, "the blue one")
        page.shows("#goal", "(ontop mug.n.04_2 sofa.n.01_1)")
        page.shows("#asked", "May I pick up the mug?pick(mug.n.04_2)")
        page.click("#allow")
        page.shows("#task", "(success)")

        say(page, "Put the bread on the desk")
        page.shows("#asked", f"pick({BREAD})")
        page.press("#cancel", "Escape")
        page.shows("#status", "Stopped")
        page.shows("#task", "(interrupted)")
        page.click("#release")
        page.shows("#status", "Ready")

        whole.clear()
        page.shows("#alarm", "lost its link")
        whole.set()
        page.shows("#status", "Ready")
        page.shows("#conversation", "the blue one")

        say(page, MARKUP)
        page.shows("#conversation", MARKUP)
        page.click("text=The scene, as")
        page.shows("#scene", "script.n.01_1")
        page.click("text=Protocol messages")
        page.fill("#filter", "actions -reply place_on")
        page.shows("#frames", "actions")
        assert all("planner ▸ actions" in row for row in page.locator("#frames summary").all_inner_texts())
        assert (page.title(), page.locator("body script, img[src=x]").count()) == ("planbridge", 0)

        page.set_viewport_size({"width": 360, "height": 640})
        page.locator("#frames").scroll_into_view_if_needed()
        assert 0 <= page.locator("#stop").bounding_box()["y"] < 30
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    monkeypatch.delenv("PLANBRIDGE_CONSOLE_TOKEN")
    with started("replay", *(tmp_path / "runs").iterdir()) as address:
        page.goto(address)
        page.shows("#conversation", MARKUP)
        page.shows("#status", "Recording")
        page.locator("#marks .confirmation").first.press("Enter")
        page.shows("#confirmation:visible", "May I pick up the mug?")
        page.locator("#moment").fill("0")
        page.shows("#task", "No task yet")


@pytest.mark.timeout(600)
def test_a_stop_and_a_cancel_outlast_a_killed_bridge(page, tmp_path):
    def drive():
        page.shows("#status", "Ready")
        say(page, "Go to the study")
        while not (instruction_id := rig.planner.expect("human_interact")["instruction_id"]):
            pass  # the console repeats a stop until it is answered, so the planner may have been told twice
        rig.planner.say(repr({"plan_task": ["Go to the study", "running"]}), instruction_id, "SYSTEM_TASK_STATUS")
        rig.sim.do("fault", server=NAV2, kind="hang")
        rig.planner.send("navigate(study)", instruction_id=instruction_id)
        rig.until_running(NAV2)
        page.shows("#task", "(running)")
        return instruction_id

    def assert_ended(instruction_id):
        told = [rig.planner.expect("human_interact") for _ in range(2)]
        assert [it["instruction_id"] for it in told] == [instruction_id, ""]
        page.shows("#task", "(interrupted)")

    with running(tmp_path) as rig, started("console", "--port", 0) as address:
        rig.start_bridge()
        page.goto(address)
        instruction_id = drive()
        rig.crash_bridge()
        page.click("#stop")
        page.shows("#status", "No bridge")
        page.reload()
        page.shows("#alarm", "Your STOP is kept")
        page.screenshot(path=tmp_path / "no_bridge.png")
        rig.start_bridge()
        page.shows("#status", "Stopped")
        assert_ended(instruction_id)
        page.click("#release")

        instruction_id = drive()
        rig.crash_bridge()
        page.shows("#status", "No bridge")
        rig.start_bridge()
        page.shows("#status", "Working")
        page.click("#cancel")
        assert_ended(instruction_id)
        page.shows("#status", "Ready")
        page.screenshot(path=tmp_path / "cancelled.png")


@pytest.mark.timeout(600)
def test_the_page_follows_a_program_its_queue_and_the_talk_beside_it(page, tmp_path):
    def order(text):
        say(page, text)
        return planner.expect("human_interact")["instruction_id"]

    def is_at_the_last_line():
        below = "(list) => list.scrollHeight - list.scrollTop - list.clientHeight"
        return page.locator("#conversation").evaluate(below) < 2

    with running(tmp_path) as rig, started("console", "--port", 0) as address:
        planner = rig.planner
        rig.start_bridge(safety={"confirm": ["look_at"]}, record={"folder": "runs"})
        page.set_viewport_size({"width": 1400, "height": 900})
        page.goto(address)
        page.shows("#status", "Ready")
        task = order("Photograph the sofa, then look at the table twice")
        lines = ["call take_picture(the sofa)", "repeat 2 times", "  call look_at(the table)"]
        planner.say(json.dumps({"version": 1, "lines": lines, "current": 2}), task, "SYSTEM_PROGRAM")
        planner.show(task, "Photograph and look", "running", ["Take a picture", "success"], ["Look", "running"])
        planner.send("take_picture(sofa)", instruction_id=task)
        assert planner.report() == ("success", "")
        for _ in range(2):
            planner.send(f"pick({APPLE})", instruction_id=task)
            planner.say(planner.report()[1], task, "SYSTEM_REPLAN")
        planner.show(order("After that, wave"), "Wave", "pending")
        items = [{"text": "Water the plants", "due": 2e9, "repeats": True}]
        planner.say(json.dumps({"version": 1, "items": items}), "", "SYSTEM_SCHEDULE")
        question = order("Is the mug clean?")
        planner.say("(clean mug)", question, "SYSTEM_GOAL")
        planner.say("The red one or the blue one?", question)
        planner.finish(question)
        page.shows("#status", "Your answer?")
        refused = order("Paint it")
        planner.say("I cannot paint.", refused)
        planner.finish(refused, "failed")
        for _ in range(LOG_DEPTH):
            planner.say("30", task, "SYSTEM_WAITING")
        planner.send(f"look_at({TABLE})", instruction_id=task)
        page.shows("#asked", "May I look at the dining table?")

        page.reload()
        page.shows("#asked", "May I look at the dining table?")
        page.shows("#conversation", "Photograph the sofa")
        page.shows("#task", "Photograph and look (running)")
        page.shows("#program .running", "call look_at(the table)")
        page.shows("#reasons", "out of reach; navigate to it first (2 times)")
        page.shows("#queue", "Wave")
        page.shows("#schedule", "Water the plants")
        page.wait_for_function("() => document.querySelector('#conversation img')?.naturalWidth > 0")
        assert page.locator("#reasons li").count() == page.locator("#conversation >> text=cannot paint").count() == 1
        assert page.locator("#goal").is_hidden()
        page.screenshot(path=tmp_path / "desktop.png")

        page.set_viewport_size({"width": 360, "height": 640})
        page.shows("#status", "Your answer?")
        rig.wait_until(is_at_the_last_line)
        page.screenshot(path=tmp_path / "phone.png", full_page=True)
        page.press("#text", "Escape")
        say(page, "yes")
        assert planner.report() == ("success", "")
        page.shows("#status", "Working")
        rig.wait_until(is_at_the_last_line)

        planner.refusals["human_interact"] = 2
        say(page, "Come here")
        page.wait_for_function("() => document.querySelector('#text').value === 'Come here'")
        page.shows("#conversation", "code 2")  # it comes after the text, and would die with the bridge
        rig.crash_bridge()
        page.keyboard.press("Enter")
        page.shows("#status", "No bridge")
        page.wait_for_function("() => document.querySelector('#text').value === 'Come here'")
        assert page.locator("#conversation >> text=code 2").count() == 1

    with started("replay", *(tmp_path / "runs").iterdir()) as address:
        page.set_viewport_size({"width": 1400, "height": 900})
        page.goto(address)
        page.shows("#conversation", "code 2")
        page.locator("#marks .confirmation").press("Enter")
        page.shows("#confirmation:visible", "May I look")
        assert [page.locator(f"#marks .{kind}").count() for kind in ("instruction", "failure")] == [6, 2]
        page.screenshot(path=tmp_path / "replay.png")


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A conversation through `say`, on a terminal, with a planner that is still running."""
    folder = tmp_path_factory.mktemp("recorded")
    with running(folder) as rig, pytest.MonkeyPatch.context() as environment:
        environment.setenv("PLANBRIDGE_TOKEN", TOKEN)
        environment.setenv("TERM", "xterm")
        with started("planner", "--port", 0, "--data-dir", folder) as url:
            rig.launch_bridge(planner={"url": url}, record={"folder": "runs"})
            rig.until_diagnosed(lambda faults: not faults)
            rig.sim.do("fault", server=NAV2, kind="abort", code=101)
            ours, theirs = pty.openpty()
            lines = "Where is the pear?\n\nPut the apple on the dining table\nWhere is it?"
            subprocess.run([*PLANBRIDGE, "say", "--human-id", TOKEN], input=lines.encode(), stdout=theirs)
            os.close(theirs)
            shown = b""
            with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as screen:  # its end is an error
                while True:
                    shown += screen.read(4096)
            assert ("ontop", APPLE, TABLE) in rig.facts()
            (path,) = (folder / "runs").iterdir()
            rig.wait_until(lambda: path.read_bytes().count(b"Instruction Processed") == 3)
            rig.crash_bridge()
            yield path, url, shown


def replay(path, url):
    return subprocess.run([*PLANBRIDGE, "replay", path, "--planner-url", url], capture_output=True, text=True)


def test_say_is_a_conversation_with_a_live_list_of_steps_on_a_terminal(recorded):
    shown = recorded[2].decode()
    assert "[>] Put the red apple on the dining table" in shown
    assert "\x1b[J" in shown
    assert "dining table" in shown.rpartition("Robot:")[2]


def test_a_crashed_bridges_recording_has_the_messages_and_outcomes_and_no_token(recorded):
    entries, is_whole = read_recording(recorded[0])
    assert not is_whole
    events = [entry.data for entry in entries if entry.channel == "event"]
    outcomes = [(event["kind"], event["text"].partition("(")[0]) for event in events]
    assert {("action_failed", "navigate"), ("action_succeeded", "pick")} <= set(outcomes)
    assert "(the token)" in [content_of(entry).get("human_id") for entry in entries]
    assert TOKEN.encode() not in recorded[0].read_bytes()
    assert {"home", "map", "things", "robot", "task"} <= {entry.channel for entry in entries}


def test_a_replay_finds_the_same_answers_and_in_another_scene_shows_where_they_differ(recorded, tmp_path):
    path, url, _ = recorded
    same = replay(path, url)
    assert (same.returncode, same.stdout.count("same")) == (0, 3), same.stdout + same.stderr
    assert "is cut off" in same.stderr

    writer = RecordingWriter(changed := tmp_path / "changed.mcap")
    for entry in read_recording(path).entries:
        if (content := content_of(entry)).pop("graph", None):
            content["bddl"] = content["bddl"].replace(f"(ontop {APPLE} {COUNTER})", f"(inside {APPLE} {FRIDGE})")
        writer.write(entry)
    writer.close()
    other = replay(changed, url)
    assert other.returncode == 1
    assert "recorded: sent navigate(" in other.stdout
    assert f"now:      sent navigate({FRIDGE}), open({FRIDGE})" in other.stdout
    assert "Where is it?" in other.stdout
