"""A day in the simulated house. The story moves only the people, and waits for what the robot makes of them."""

from __future__ import annotations

import argparse
import json
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from planbridge_msgs.action import Instruct
from planbridge_msgs.msg import Event
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import String

from planbridge import simulation
from planbridge.client.context import ros_context
from planbridge.client.instructing import EXIT_STATUS
from planbridge.client.narration import Narration, in_words
from planbridge.demo.day.stage import DEVICES, LATCHED, DayStage, Figure
from planbridge.demo.isolation import address_of, isolated, start_planner
from planbridge.processes import ChildProcesses, ros_arguments, stop_request
from planbridge_sim.remote import Remote

PATIENCE_SEC = 180
WATCHED_PAUSE_SEC = 4
DOOR = (7.0, 2.0)
HISTORY = {"Ann": {"age": 68, "role": "family member", "hobbies": "Likes comedies, and the room at 24 degrees"}}


class _EndedError(Exception):
    """Its first argument is the day's status."""


def play(args: argparse.Namespace) -> int:
    """Runs the day with a planner of its own, and returns the exit status."""
    args.world, stop = "house", stop_request()
    with isolated() as scratch, ChildProcesses() as children:
        return _play(args, children, address_of(start_planner(children, scratch)), scratch, stop)


def _play(
    args: argparse.Namespace, children: ChildProcesses, planner_url: str, scratch: Path, stop: threading.Event
) -> int:
    config = yaml.safe_load(simulation.robots_of(args, scratch)[0].config.read_text())
    config |= yaml.load(Path(__file__).with_name("home.yaml").read_text(), yaml.BaseLoader)  # `on` stays a word
    args.config, folder = scratch / "day.yaml", scratch / "butler" / config["robot"]["id"]
    args.config.write_text(json.dumps(config))
    folder.mkdir(parents=True)
    (folder / "history.json").write_text(json.dumps(HISTORY))
    simulation.start_simulator(children, args, {})
    watching = {"sees_whole_home": True}
    children.start("people node", "planbridge_bridge.people", ros_arguments(watching, log_level="warn"))
    simulation.start_bridges(children, args, planner_url, scratch, "warn")
    with ros_context() as context:
        day, status = _Day(context, children, stop, folder, args), "success"
        try:
            day.play()
        except _EndedError as ended:
            status = ended.args[0]
        day.line(f"Result: {status}")
        while args.console and not stop.wait(0.2):
            children.check()
        children.end("bridge")
        if args.json:
            happened = {"devices": day.stage.devices, "alerts": day.alerts}
            print(json.dumps({"status": status, "actions": day.done, "final_bddl": day.sim.truth()["bddl"]} | happened))
    return EXIT_STATUS[status]


class _Day:
    def __init__(
        self, context: Any, children: ChildProcesses, stop: threading.Event, folder: Path, args: argparse.Namespace
    ) -> None:
        self.stage, self.sim, self.line = DayStage(context), Remote(context), Narration().line
        self.done: list[str] = []
        self.alerts: list[Any] = []
        self._children, self._stop, self._folder, self._speed = children, stop, folder, args.speed
        self._pause_sec = WATCHED_PAUSE_SEC if args.console else 0
        self._checked = 0
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self.stage)
        self._instruct = ActionClient(self.stage, Instruct, "planbridge/instruct")
        self.stage.create_subscription(Event, "planbridge/events", self._on_event, 200)
        self.stage.create_subscription(String, "planbridge/alert", self._on_alert, LATCHED)

    def play(self) -> None:
        stage = self.stage
        self._until("the robot", lambda: stage.is_watched and self._instruct.server_is_ready() and self.sim.is_up())
        self._until("the house's devices", self._knows_the_room)
        self._until("the people node", lambda: stage.count_subscribers("people/events"))
        spot = self.sim.truth()["people"]["person.n.01_1"]["at"]

        self._scene("Ann comes home to a hot, dark room")
        ann = stage.figures["ann"] = Figure((spot[0], spot[1]), "Ann")
        self._until("the room to be set", lambda: stage.devices["curtains"] == "closed")
        self._until_done("curtain_control")
        ann.posture = "sitting"

        self._scene("A stranger comes in")
        stage.figures["bob"] = Figure(DOOR)
        self._until_done("ask your name")
        self._say("bob", "Stranger", "I'm Bob from next door, I came to return your ladder")
        self._until_done("Bob is here")
        del stage.figures["bob"]
        self._skip(10)
        self._until_done("Goodbye, Bob")

        self._scene("Ann asks for a reminder and an apple, and falls while the robot fetches it")
        self._say("ann", "Ann", "Remind me in two hours to take my pills")
        self._until_done("I have set")
        fetching = self._ask("Bring me the apple")
        self._until_done("pick(")
        self.sim.do("set_speed", speed=0.1)  # the fall takes seconds of real time, and must come during the task
        ann.posture = "on the floor"
        self._until("the task to be interrupted", fetching.done)
        self.sim.do("set_speed", speed=self._speed)
        self._until_done("navigate(person")
        self._scene("She does not answer")
        self._skip(40)
        self._until("the alert", lambda: self.alerts)
        self._until_done("raising an emergency alert")
        self._say("ann", "Ann", "Oh, I'm all right, I was only dazed")
        self._until_done("glad")
        ann.posture = "sitting"
        fetching = self._ask("Bring me the apple")
        self._until("the apple", fetching.done)
        if fetching.result().result.status != Instruct.Result.SUCCESS:
            raise _EndedError("failed")

        self._scene("Two hours later, Bob is back")
        ann.at = (ann.at[0] + 0.3, ann.at[1])
        self._skip(7200)
        self._until_done("take your pills")
        stage.figures["bob#2"] = Figure(DOOR)
        self._until_done("Hello, Bob")
        del stage.figures["bob#2"]
        self._skip(10)
        self._until_done("Goodbye, Bob")

        self._scene("In the evening, Ann falls asleep over a film")
        ann.posture = "lying"
        self._say("ann", "Ann", "I feel like watching a film")
        self._until("the film", lambda: stage.devices["television"] == "on" and stage.devices["light"] == "off")
        self._until("Ann to lie down", lambda: '"lying"' in (self._folder / "butler_state.json").read_text())
        self._skip(3600)
        self._until_done("television_control(off")

    def _knows_the_room(self) -> bool:
        file = self._folder / "static_environment.json"
        room = file.read_text() if file.exists() else ""
        return (
            room.count('"state"') == len(DEVICES)
            and "unknown" not in room
            and all(it in room for it in ("temperature", "illuminance"))
        )

    def _scene(self, title: str) -> None:
        until = time.monotonic() + self._pause_sec
        self._until("the pause", lambda: time.monotonic() >= until)
        self.line(f"== {title}")

    def _skip(self, seconds: float) -> None:
        self.stage.skipped_sec += seconds

    def _say(self, track: str, who: str, text: str) -> None:
        self.line(f"{who}: {text}")
        self.stage.speak(track, text)

    def _ask(self, text: str) -> Any:
        self.line(f"Ann: {text}")
        acceptance = self._instruct.send_goal_async(Instruct.Goal(text=text, human_id="Ann"))
        self._until("the bridge", acceptance.done)
        return acceptance.result().get_result_async()

    def _until_done(self, words: str) -> None:
        self._until(f"'{words}'", lambda: any(words in action for action in self.done[self._checked :]))
        self._checked += 1 + [words in action for action in self.done[self._checked :]].index(True)

    def _until(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SEC + 600 / self._speed
        while not condition():
            if self._stop.is_set():
                raise _EndedError("interrupted")
            self._children.check()
            if time.monotonic() > deadline:
                self.line(f"Waited in vain for {what}")
                raise _EndedError("failed")
            self._executor.spin_once(0.1)

    def _on_event(self, event: Any) -> None:
        if event.kind == Event.ACTION_STARTED and event.text.startswith("speak("):
            self.line(f"Robot: {event.text[6:-1]}")
        elif event.kind == Event.ACTION_SUCCEEDED:
            self.done.append(event.text)
        elif words := in_words(event):
            self.line(words)

    def _on_alert(self, message: Any) -> None:
        self.alerts.append(json.loads(message.data))
        self.line(f"ALERT on planbridge/alert: {self.alerts[-1]['text']}")
