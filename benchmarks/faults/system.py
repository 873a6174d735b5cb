"""Simulator, bridge and planner as processes in a domain of their own, with a relay for a network."""

from __future__ import annotations

import contextlib
import json
import os
import re
import secrets
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import yaml

from benchmarks.faults.relay import Relay
from benchmarks.faults.witness import SPRAY_SKILL, Witness
from planbridge.client.context import ros_context
from planbridge.client.instructing import Instructor
from planbridge.domain import private_domain
from planbridge.processes import ChildProcesses, ros_arguments
from planbridge.simulation import CONFIGS, quick_discovery
from planbridge.simulation.programs import simulator_environment
from planbridge_sim.remote import Remote

START_SEC = 120
PING_SEC = 1.5  # in place of 5, so that a silent link costs the run less time


def slowdown() -> float:
    """How many times longer a process takes than it would with a core of its own."""
    return max(os.getloadavg()[0] / len(os.sched_getaffinity(0)), 1.0)


@contextlib.contextmanager
def running(folder: Path, speed: float, sensing: str = "room") -> Iterator[System]:
    with contextlib.ExitStack() as stack:
        os.environ.pop("PLANBRIDGE_DATABASE_URL", None)
        os.environ.update(stack.enter_context(private_domain()), **quick_discovery())
        os.environ.update(PLANBRIDGE_TOKEN=secrets.token_urlsafe(), ROS_HOME=str(folder))
        yield System(stack, folder, speed, sensing)


class System:
    """A killed process is started again by `tick`, which whoever waits must keep calling."""

    def __init__(self, stack: contextlib.ExitStack, folder: Path, speed: float, sensing: str) -> None:
        self.folder, self.sensing, self._speed = folder, sensing, speed
        self._blind_until: float | None = None
        self.processes: dict[str, subprocess.Popen[str]] = {}
        self.on_tick: Callable[[], None] = lambda: None
        self._due: dict[str, float] = dict.fromkeys(("planner", "simulator", "bridge"), 0.0)
        self._context = stack.enter_context(ros_context())
        self.log = stack.enter_context(self._log("tasks").open("w", buffering=1))
        self.witness = stack.enter_context(contextlib.closing(Witness(self._context, self.log)))
        self.relay = Relay(self.witness.on_request)
        self._children = stack.enter_context(ChildProcesses())
        self._write_config()
        self.tick()
        self.sim = Remote(self._context, timeout_sec=START_SEC)
        self.instructor = Instructor(self._context, "", threading.Event(), self.tick)

    def kill(self, name: str, seconds: float) -> None:
        self.processes[name].kill()
        self.processes[name].wait()
        self._due[name] = time.monotonic() + seconds

    def blind(self, seconds: float) -> None:
        """The detector sends nothing for so long, from now."""
        self.sim.do("silence", topic="detections")
        self._blind_until = time.monotonic() + seconds

    def restore_sight(self) -> None:
        if self._blind_until is not None:
            self._blind_until = None
            self.sim.do("silence", topic="detections", silent=False)

    def wait(self, seconds: float, or_until: Callable[[], object] = lambda: False) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not or_until():
            self.tick()
            time.sleep(0.02)

    def wait_for_the_link(self) -> None:
        self.wait(START_SEC, or_until=lambda: self.relay.is_linked)

    def afresh(self) -> None:
        """The world as at the start, and a bridge that knows nothing of it."""
        self._children.end("bridge")
        self.sim.do("reset")
        self._due["bridge"] = 0.0

    def tick(self) -> None:
        for name in [name for name, due in self._due.items() if time.monotonic() >= due]:
            del self._due[name]
            self._start(name)
        for name, process in self.processes.items():
            if name not in self._due and process.poll() is not None:
                raise RuntimeError(f"the {name} has ended with status {process.returncode}; see {self.folder}")
        if not self.relay.planner_port and (found := re.search(r"ws://\S+:(\d+)/", self._log("planner").read_text())):
            self.relay.planner_port = int(found[1])
        if self._blind_until is not None and time.monotonic() > self._blind_until:
            self.restore_sight()
        self.on_tick()

    def _start(self, name: str) -> None:
        simulated = {"use_sim_time": True}  # so that the clock can jump
        module, arguments = {
            "planner": (
                "planbridge",
                ["planner", "--port", str(self.relay.planner_port), "--data-dir", str(self.folder)],
            ),
            "simulator": (
                "planbridge_sim",
                ros_arguments({"speed": self._speed, "sensing": self.sensing, **simulated}),
            ),
            "bridge": ("planbridge_bridge", ros_arguments({"config": str(self.folder / "robot.yaml"), **simulated})),
        }[name]
        environment = simulator_environment() if name == "simulator" else None
        with self._log(name).open("a") as log:
            self.processes[name] = self._children.start(name, module, arguments, stderr=log, env=environment)

    def _log(self, name: str) -> Path:
        return self.folder / f"{name}.txt"

    def _write_config(self) -> None:
        settings = yaml.safe_load((CONFIGS / "sim.yaml").read_text())
        settings["planner"] = {"url": self.relay.url, "ping_sec": PING_SEC}
        settings["perception"]["memory_days"] = 0  # the world is reset behind its back
        settings["skills"] = {"custom": {"spray": SPRAY_SKILL}}
        del settings["perception"]["cameras"]["head"]["image"]  # nothing here looks at pictures, and they are costly
        if self.sensing == "camera":
            settings["perception"]["detections"][0]["camera"] = "head"
        (self.folder / "robot.yaml").write_text(json.dumps(settings))
