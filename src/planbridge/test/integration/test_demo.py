"""The commands as a person types them: planner, bridge and simulator together."""

import json
import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import cv2
import pytest
from house import APPLE, BANANA, BIN, BREAD, FRIDGE, ORANGE

from planbridge.demo.examples import EXAMPLES
from planbridge_scene.bddl import read_bddl

PLANBRIDGE = [sys.executable, "-m", "planbridge"]
FRUIT = (APPLE, BANANA, ORANGE, "pear.n.01_1")


@pytest.fixture(autouse=True)
def mark(tmp_path, monkeypatch):
    """Every process of a test inherits this variable, by which any that is left over is found."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    yield
    assert not left_over(tmp_path)


def left_over(folder):
    def is_ours(process):
        try:
            return f"XDG_STATE_HOME={folder}\0".encode() in (process / "environ").read_bytes()
        except OSError:
            return False

    return [process.name for process in Path("/proc").glob("[0-9]*") if is_ours(process)]


def demo(*arguments):
    ended = subprocess.run([*PLANBRIDGE, "demo", *arguments, "--json"], capture_output=True, text=True)
    *lines, last = ended.stdout.splitlines() or [ended.stderr]
    assert last.startswith("{"), ended.stderr
    assert "Traceback" not in ended.stderr
    result = json.loads(last)
    return ended.returncode, "\n".join(lines), result, read_bddl(result["final_bddl"])


def supports(scene):
    return {fact[1]: fact for fact in scene.facts if fact[0] in ("ontop", "inside")}


@pytest.fixture(scope="module")
def declined(tmp_path_factory):
    return demo("Put the unicorn in the fridge", "--pictures", str(tmp_path_factory.mktemp("pictures")))


def test_what_is_not_there_gets_an_explanation_and_no_motion(declined):
    status, shown, result, _ = declined
    assert status != 0
    assert "unicorn" in shown.partition("Robot:")[2]
    assert result["actions"] == []


@pytest.mark.parametrize("faults", [[], pytest.param(["--slip", "0.2", "--seed", "3"], marks=pytest.mark.ci)])
def test_the_example_task_moves_the_fruit_and_the_bread_and_nothing_else(declined, faults, tmp_path):
    status, shown, result, truth = demo(EXAMPLES["house"], *faults)
    assert (status, result["status"]) == (0, "success"), shown
    moved = {BREAD: ("inside", BREAD, BIN)} | {fruit: ("inside", fruit, FRIDGE) for fruit in FRUIT}
    assert supports(truth) == supports(declined[3]) | moved
    assert ("open", FRIDGE) in truth.denied
    assert result["actions"].count(f"open({FRIDGE})") == 1
    assert ("slipped" in shown) == bool(faults)
    assert all(action in shown for action in result["actions"])
    before, after = (cv2.imread(str(tmp_path / "planbridge" / name)) for name in ("before.png", "after.png"))
    assert (before != after).any()


@pytest.mark.ci
def test_a_robot_with_other_names_and_a_custom_skill_does_a_task():
    status, shown, result, truth = demo("Put the lemon in the cabinet, then announce the cup", "--world", "flat")
    assert status == 0, shown
    assert ("inside", "lemon.n.01_1", "cabinet.n.01_1") in truth.facts
    assert ("open", "cabinet.n.01_1") in truth.denied
    assert "failed" not in shown
    assert result["actions"][-1] == "announce(cup.n.01_1)"


@pytest.mark.ci
def test_the_manuals_python_skill_is_planned_with_and_its_effect_is_seen(repository, tmp_path, monkeypatch):
    (tmp_path / "greet.py").write_text(
        re.search(r"```python\n(.*?)```", (repository / "docs/how-to/skills.md").read_text(), re.S)[1]
    )
    (metadata := tmp_path / "my_skills-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: my-skills\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[planbridge.skills]\ngreet = greet:Greet\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    config = tmp_path / "my_sim.yaml"
    config.write_text((repository / "config/sim.yaml").read_text() + "skills: {plugins: {greet: {word: Hello}}}\n")
    status, shown, result, _ = demo("Greet the person", "--config", str(config))
    assert (status, result["actions"]) == (0, ["greet(person.n.01_1)"]), shown


@pytest.mark.ci
@pytest.mark.parametrize(
    ("arguments", "fact"),
    [
        (["Put the bread in the fridge"], ("inside", BREAD, FRIDGE)),
        (["Bring me the milk", "--sensing", "camera"], ("has", "person.n.01_1", "milk.n.01_1")),
        (["Empty the fridge onto the counter"], ("ontop", "milk.n.01_1", "countertop.n.01_1")),
        (
            ["--sensing", "camera", "--slip", "0.3", "--seed", "11", "--shuffle", "Put the apple in the bowl"],
            ("inside", APPLE, "bowl.n.01_1"),
        ),
        (["--world", "bench"], ("inside", APPLE, "box.n.01_1")),
    ],
)
def test_other_tasks(arguments, fact):
    status, shown, _, truth = demo(*arguments)
    assert status == 0, shown
    assert fact in truth.facts


@pytest.mark.parametrize("arguments", [["--world", "nowhere"], ["go", "--world", "nowhere"], ["--speed", "0"]])
def test_a_wrong_argument_is_named(arguments):
    ended = subprocess.run([*PLANBRIDGE, "demo", *arguments], capture_output=True, text=True)
    assert ended.returncode == 2
    assert arguments[-1] in ended.stderr
    assert "Traceback" not in ended.stderr


def test_ctrl_c_during_a_drive_stops_the_robot_and_ends_every_process():
    with subprocess.Popen([*PLANBRIDGE, "demo", "--speed", "0.5"], stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "navigate(" in line)
        process.send_signal(signal.SIGINT)
        shown = process.stdout.read()
    assert process.returncode == 130
    assert "was stopped" in shown
    assert "Result: interrupted" in shown


@pytest.mark.ci
@pytest.mark.parametrize("seed", range(4))
def test_ctrl_c_at_any_moment_ends_every_process_quietly(seed):
    with subprocess.Popen([*PLANBRIDGE, "demo", "--speed", "1"], stderr=subprocess.PIPE, text=True) as process:
        time.sleep(random.Random(seed).uniform(seed + 0.3, seed + 1.3))  # the moment is what is tested
        process.send_signal(signal.SIGINT)
        errors = process.stderr.read()
    assert process.returncode in (130, -signal.SIGINT)
    assert "ERROR" not in errors


@pytest.mark.ci
def test_say_instructs_a_running_simulation_and_ctrl_c_cancels(tmp_path, fresh_domain):
    def start(*arguments, **options):
        return subprocess.Popen([*PLANBRIDGE, *arguments], text=True, **options)

    planner = start("planner", "--port", "0", "--data-dir", str(tmp_path), stderr=subprocess.PIPE)
    url = next(word for line in planner.stderr for word in line.split() if word.startswith("ws://"))
    simulation = start("sim", "--planner-url", url, "--speed", "20")
    try:
        while (asked := start("say", "Where is the pear?", stdout=subprocess.PIPE)).wait() == 2:
            assert simulation.poll() is None  # it is still starting
        assert "desk" in asked.stdout.read()
        with start("say", EXAMPLES["house"], stdout=subprocess.PIPE) as cancelled:
            next(line for line in cancelled.stdout if "navigate(" in line)
            cancelled.send_signal(signal.SIGINT)
            assert "Result: interrupted" in cancelled.stdout.read()
        assert start("say", "Go to the study").wait() == 0
    finally:
        for process in (simulation, planner):
            process.send_signal(signal.SIGINT)
            process.wait()
    assert simulation.returncode == 0


@pytest.mark.ci
@pytest.mark.timeout(600)
def test_an_independent_planner_finds_nothing_wrong_with_the_bridge(shared, repository):
    simulation = [str(repository / "run"), "sim", "--speed", "4", "--planner-url", "{url}"]
    environment = {name: value for name, value in os.environ.items() if name != "ROS_DOMAIN_ID"}
    command = [sys.executable, shared / "check/drive_bridge.py", "--", *simulation]
    ended = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=environment)
    assert ended.returncode == 0, ended.stdout
    assert "11/11 bridge checks hold" in ended.stdout
