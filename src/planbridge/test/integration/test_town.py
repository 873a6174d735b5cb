"""Robots in the town: planner, bridges and simulator together."""

import argparse
import json
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import cv2
import pytest
import rclpy
from planbridge_msgs.msg import Event
from rclpy.executors import SingleThreadedExecutor
from vision_msgs.msg import Detection3DArray

from planbridge import simulation
from planbridge.cli import main
from planbridge.client import fleet
from planbridge.client.context import ros_context
from planbridge.client.instructing import Instructor
from planbridge.demo.isolation import address_of, start_planner
from planbridge.processes import ChildProcesses
from planbridge.simulation.town import directory_of
from planbridge_scene.bddl import read_bddl
from planbridge_sim.remote import Remote
from planbridge_sim.town.assets import OWN_TOWN

pytestmark = [pytest.mark.usefixtures("fresh_domain"), pytest.mark.timeout(900)]


@contextmanager
def running_town(world, scratch, *flags):
    parser = argparse.ArgumentParser()
    simulation.add_arguments(parser, speed=100)
    args, stop = parser.parse_args(["--world", str(world), *flags]), threading.Event()
    with ExitStack() as stack:
        children = stack.enter_context(ChildProcesses())
        planner = start_planner(children, scratch)
        simulation.start_simulator(children, args, simulation.prepare_physics(args))
        namespaces = simulation.start_bridges(children, args, address_of(planner), scratch, "warn")
        context = stack.enter_context(ros_context())
        instructors = {namespace: Instructor(context, namespace, stop, children.check) for namespace in namespaces}
        for instructor in instructors.values():
            instructor.find_bridge(120)
        fleet.await_health(context, args.robots, stop, children.check)

        def say(*texts):
            return list(fleet.instruct_all(dict(list(instructors.items())[: len(texts)]), texts, time.time).values())

        yield SimpleNamespace(say=say, truth=Remote(context).truth, context=context)


@pytest.fixture(autouse=True)
def own_state(monkeypatch, tmp_path):
    monkeypatch.setenv("ROS_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))


@pytest.mark.ci
def test_a_robot_runs_errands_asks_which_is_meant_and_says_why_it_cannot(tmp_path):
    with running_town("town", tmp_path) as town:
        (asked,) = town.say("Turn on the piano")
        assert (asked.status, list(asked.actions)) == ("no_task", [])
        assert "corner cafe" in asked.answers[0]
        assert "classroom" in asked.answers[0]
        assert town.say("The one in the school")[0].status == "success"
        assert town.truth()["switched_on"] == ["piano.n.01_2"]

        assert town.say("Turn it off, then go to the cafe and turn on the piano")[0].status == "success"
        assert town.truth()["switched_on"] == ["piano.n.01_1"]

        (refused,) = town.say("Go to the cellar")
        assert refused.status == "failed"
        assert "walls cut it off" in refused.answers[-1]
        robot = town.truth()["robots"][""]
        assert (robot["room"], robot["collisions"]) == ("corner_cafe.cafe", [])

        # A resident sleeps in this bedroom, and a day takes half a minute at this speed.
        node, executor, tracks = (
            rclpy.create_node("watch", context=town.context),
            SingleThreadedExecutor(context=town.context),
            [],
        )
        assert town.say("Go to the bedroom in Rose Cottage")[0].status == "success"
        node.create_subscription(Detection3DArray, "people/tracks", lambda seen: tracks.extend(seen.detections), 10)
        executor.add_node(node)
        while not tracks:
            executor.spin_once(1)
        labels = [result.hypothesis.class_id for result in tracks[0].results]
        assert labels[:2] == ["person", f"name:{tracks[0].id}"]
        assert labels[2].startswith("activity:")


@pytest.mark.ci
def test_the_butler_hears_of_a_resident_whom_the_robot_sees(tmp_path):
    with running_town("town", tmp_path, "--butler") as town:
        node, told = rclpy.create_node("watch", context=town.context), []
        executor = SingleThreadedExecutor(context=town.context)
        node.create_subscription(Event, "planbridge/events", told.append, 200)
        executor.add_node(node)
        assert town.say("Go to the bedroom in Rose Cottage")[0].status == "success"
        while not (decisions := [e.text for e in told if e.detail == "SYSTEM_BUTLER" and "resident_" in e.text]):
            executor.spin_once(1)
        assert json.loads(decisions[0])["task_list"]


@pytest.mark.ci
def test_five_robots_finish_their_errands_at_once_and_are_filmed(tmp_path):
    command = ["demo", "--world", "town", "--robots", "5", "--json", "--video", str(tmp_path / "film.png")]
    ended = subprocess.run([sys.executable, "-m", "planbridge", *command], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    result = json.loads(ended.stdout.splitlines()[-1])
    assert list(result["robots"]) == [f"robot_{number}" for number in range(1, 6)]
    switched_on = {fact[1] for fact in read_bddl(result["final_bddl"]).facts if fact[0] == "toggled_on"}
    assert len(switched_on) == 5
    assert {robot["actions"][-1] for robot in result["robots"].values()} == {f"toggle_on({n})" for n in switched_on}
    frames = cv2.imreadanimation(str(tmp_path / "film.png"))[1].frames
    assert (frames[0] != frames[-1]).any()


@pytest.mark.ci
@pytest.mark.parametrize("world", ["own", "ville"])
def test_robots_reach_every_arena_on_the_street(world, request, tmp_path):
    folder = OWN_TOWN if world == "own" else request.getfixturevalue("shared") / "data" / "town"
    directory = directory_of(folder)
    arenas = sorted((a for a in directory.arenas.values() if a.middle in directory.connected), key=lambda a: a.name)
    assert len(arenas) == (14 if world == "own" else 63)
    with running_town(folder, tmp_path) as town:
        for arena in arenas:
            (result,) = town.say(f"Go to {arena.description}")
            robot = town.truth()["robots"][""]
            assert (result.status, robot["room"], robot["collisions"]) == ("success", arena.name, []), result.answers


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--robots", "2"], "--robots needs a town"),
        (["--world", "town", "--robots", "0"], "between 1 and 20"),
        (["--world", "town", "--gazebo"], "--gazebo does not go with a town"),
        (["--world", "town", "--video", "film.mp4"], "animated .png"),
        (["--world", "town", "--robots", "3", "Go", "home"], "2 instructions for 3"),
        (["--world", str(OWN_TOWN.parent)], "maze_meta_info.json: this file of the town's assets is missing"),
    ],
)
def test_what_does_not_fit_a_town_is_refused_at_once(arguments, reason, capsys):
    assert main(["demo", *arguments]) == 2
    assert reason in capsys.readouterr().err
