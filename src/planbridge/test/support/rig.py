"""The simulator and the bridge as processes in a domain of their own, with a scripted planner."""

import json
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce

import pytest
import rclpy
import yaml
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from planbridge_msgs.action import Instruct
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from scripted_planner import PATIENCE_SEC, listening_planner

from planbridge.client.context import ros_context
from planbridge.domain import private_domain
from planbridge.processes import ros_arguments
from planbridge.simulation import CONFIGS
from planbridge_scene.bddl import read_bddl
from planbridge_sim.remote import Remote

# A loaded machine must not look like a dead link, a dead server or a stale sensor.
PATIENT = {"planner": {"ping_sec": 60}, "servers": {"wait_sec": 60, "stop_sec": 30}, "perception": {"stale_sec": 10}}
FORGETFUL = {"perception": {"memory_days": 0}}  # or each test would know where the last one left things


@contextmanager
def running(folder, config="sim.yaml", namespace="", **simulator):
    """`config` is a file in config/, a path, or the settings themselves. The bridge starts with `Rig.start_bridge`."""
    with ExitStack() as stack:
        environment = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in {**stack.enter_context(private_domain()), "ROS_HOME": str(folder)}.items():
            environment.setenv(name, value)
        settings = config if isinstance(config, dict) else yaml.safe_load((CONFIGS / config).read_text())
        yield Rig(stack, folder, settings, namespace, {"speed": 40.0} | simulator)


def merged(settings, changes):
    if not (isinstance(settings, dict) and isinstance(changes, dict)):
        return changes
    return settings | {key: merged(settings.get(key), value) for key, value in changes.items()}


class Rig:
    def __init__(self, stack, folder, settings, namespace, simulator):
        self._stack, self.folder, self.settings, self.namespace = stack, folder, settings, namespace
        self.planner = stack.enter_context(listening_planner())
        self.start("sim", [sys.executable, "-m", "planbridge_sim", *ros_arguments(simulator, namespace)])
        self.context = stack.enter_context(ros_context())
        self.node = rclpy.create_node("test", context=self.context, namespace=namespace, start_parameter_services=False)
        self._executor = SingleThreadedExecutor(context=self.context)
        self._executor.add_node(self.node)
        self._clients, self._instruct, self._answered_by = {}, None, None
        self.sim = Remote(self.context, namespace, PATIENCE_SEC)
        self.bridge = None

    def start(self, name, command):
        with (self.folder / f"{name}.txt").open("a") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log)
        self._stack.callback(_end, process)
        return process

    def log(self, name="bridge"):
        return (self.folder / f"{name}.txt").read_text(errors="replace")

    def configure(self, **changes):
        settings = reduce(merged, [self.settings, PATIENT, FORGETFUL, {"planner": {"url": self.planner.url}}, changes])
        (path := self.folder / "robot.yaml").write_text(json.dumps(settings, indent=1))
        return path

    def launch_bridge(self, parameters=None, **changes):
        arguments = ros_arguments({"config": str(self.configure(**changes)), **(parameters or {})}, self.namespace)
        self.planner.forget()
        self.bridge = self.start("bridge", [sys.executable, "-m", "planbridge_bridge", *arguments])

    def start_bridge(self, parameters=None, **changes):
        self.launch_bridge(parameters, **changes)
        self.wait_until(lambda: self.planner.has_heard("send_env") or self.bridge.poll() is not None)
        assert self.bridge.poll() is None, self.log()

    def afresh(self, **changes):
        """The world as at the start, and a bridge that knows nothing yet. Its process is kept, as that is quicker."""
        self.planner.extensions, self.planner.refusals = [], {}
        if not self.bridge or self.bridge.poll() is not None:
            self.sim.do("reset")
            self.wipe_memory()
            return self.start_bridge(**changes)
        self._clean_up()
        self.sim.do("reset")
        self._bring_up(changes)
        self.planner.expect("send_env")
        while self.planner.has_heard("human_interact"):  # the cancels that an earlier test has left unacknowledged
            self.planner.expect("human_interact")

    def reconfigure(self, **changes):
        """The world stays as it is. Returns once the bridge has found all its servers and topics."""
        self.reactivate(**changes)
        self.planner.expect("send_env")
        self.until_diagnosed(lambda faults: not faults)

    def reactivate(self, **changes):
        self._clean_up()
        self._bring_up(changes)

    def configuration_error(self, **changes):
        """What the bridge logs when it cannot be configured so."""
        if not self.bridge:
            self.start_bridge()
        self._clean_up()
        self.configure(**changes)
        before = len(self.log())

        def complaint():
            assert not self.transition(Transition.TRANSITION_CONFIGURE)
            return re.search(r"robot\.yaml:\d+: .*", self.log()[before:])

        return self.wait_until(complaint)[0]

    def until_diagnosed(self, condition):
        """The condition gets the message of each part that is not in order."""
        with self.listening(DiagnosticArray, "/diagnostics") as heard:
            self.wait_until(
                lambda: heard and condition(_faults_in(heard[-1])),
                lambda: f"{len(heard)} diagnoses came, the last with {[_faults_in(last) for last in heard[-1:]]}",
            )
            return _faults_in(heard[-1])

    def _clean_up(self):
        self.transition(Transition.TRANSITION_DEACTIVATE)
        self.transition(Transition.TRANSITION_CLEANUP)

    def _bring_up(self, changes):
        self.configure(**changes)
        self.wait_until(lambda: self.transition(Transition.TRANSITION_CONFIGURE))
        self.planner.forget()
        assert self.transition(Transition.TRANSITION_ACTIVATE)

    def transition(self, number):
        self._answered_by = None
        return self.call(ChangeState, "planbridge/change_state", transition=Transition(id=number)).success

    def wait_until(self, condition, instead=lambda: "it never came about"):
        deadline = time.monotonic() + PATIENCE_SEC
        while not (found := condition()):
            assert time.monotonic() < deadline, f"waited in vain: {instead()}\n{self._ends_of_logs()}"
            self._executor.spin_once(0.02)
        return found

    def _ends_of_logs(self):
        """CI keeps what a test prints, but not its folder."""
        return "\n".join(f"{log}:\n{self.log(log.stem)[-1500:]}" for log in sorted(self.folder.glob("*.txt")))

    def result_of(self, future):
        self.wait_until(future.done)
        return future.result()

    def call(self, kind, name, harmless=None, **fields):
        """A new client first sends `harmless` until it is answered, for a service that may lose a request."""
        if (self.bridge, name) not in self._clients:
            self._clients[self.bridge, name] = client = self.node.create_client(kind, name)
            # A crashed bridge's services stay listed for a while, and what is sent to them is lost.
            if harmless or name.startswith("planbridge/"):
                self.wait_until(client.service_is_ready)
                self._until_answered(lambda: client.call_async(harmless or kind.Request()))
        client = self._clients[self.bridge, name]
        self.wait_until(client.service_is_ready)
        return self.result_of(client.call_async(kind.Request(**fields)))

    def say(self, text, on_feedback=None, **fields):
        """The goal's handle. An empty text goes first, since a new server's first requests and answers can get lost."""
        self._instruct = client = self._instruct or ActionClient(self.node, Instruct, "planbridge/instruct")
        if self._answered_by is not self.bridge:
            self.wait_until(client.server_is_ready)
            empty = self._until_answered(lambda: client.send_goal_async(Instruct.Goal()))
            self._until_answered(empty.get_result_async)
            self._until_answered(empty.cancel_goal_async)
            self._answered_by = self.bridge
        return self.result_of(client.send_goal_async(Instruct.Goal(text=text, **fields), on_feedback))

    def _until_answered(self, ask):
        asked = []

        def answer():
            if not asked or time.monotonic() > asked[-1][0] + 1:
                asked.append((time.monotonic(), ask()))
            return [future.result() for _, future in asked if future.done()]

        return self.wait_until(answer)[0]

    @contextmanager
    def listening(self, kind, topic, qos=100):
        """A list that fills while the rig waits."""
        heard = []
        subscription = self.node.create_subscription(kind, topic, heard.append, qos)
        self.wait_until(lambda: self.node.count_publishers(subscription.topic_name))
        try:
            yield heard
        finally:
            self.node.destroy_subscription(subscription)

    def crash_bridge(self):
        self.bridge.kill()
        self.bridge.wait()

    def wipe_memory(self):
        """What a bridge has left for the next one."""
        for kept in (self.folder / "planbridge").glob("scene.*"):
            kept.unlink()

    def facts(self):
        """What is really so."""
        return read_bddl(self.sim.truth()["bddl"]).facts

    def until_running(self, server):
        return self.sim.wait_until(lambda truth: truth["running"][server])

    def assert_still(self, creep=0):
        """No goal runs, and nothing moves any more. In physics, a body at rest creeps."""
        assert not any(self.sim.truth()["running"].values())
        since = self.sim.wait_until(lambda truth: not truth["moving"])
        later = self.sim.wait_until(lambda truth: truth["time"] > since["time"] + 0.5)
        before, after = (it["robot"].pop("joints") | it["robot"] for it in (since, later))
        assert after == pytest.approx(before, rel=0, abs=creep * (later["time"] - since["time"]))


def _faults_in(report):
    return {part.name.partition(": ")[2]: part.message for part in report.status if part.level != DiagnosticStatus.OK}


def _end(process):
    process.send_signal(signal.SIGINT)
    with suppress(subprocess.TimeoutExpired):
        process.wait(15)
    process.kill()
    process.wait()
