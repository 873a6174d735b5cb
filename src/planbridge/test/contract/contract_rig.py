"""The simulator, the bridge and any real servers as processes, and a planner that a test speaks through."""

import json
import queue
import signal
import subprocess
import sys
import threading
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
import rclpy
import yaml
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from planbridge.domain import private_domain
from planbridge_sim.remote import Remote

WORLD = Path(__file__).with_name("world.yaml")
CONFIG = Path(__file__).resolve().parents[4] / "config"
PATIENCE_SEC = 170
STAND_IN_SPEED = 20


@contextmanager
def rig_in(folder, real, world=WORLD):
    with ExitStack() as stack:
        environment = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in stack.enter_context(private_domain()).items():
            environment.setenv(name, value)
        environment.setenv("ROS_LOG_DIR", str(folder))
        yield Rig(stack, folder, real, world)


class Rig:
    def __init__(self, stack, folder, real, world):
        self._stack, self.folder, self.real = stack, folder, real
        context = rclpy.Context()
        rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
        stack.callback(context.shutdown)
        self.node = rclpy.create_node("contract", context=context, start_parameter_services=False)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self.node)
        self.sim = Remote(context, timeout_sec=PATIENCE_SEC)
        self.planner = stack.enter_context(listening_planner())
        self._speed = 1 if real else STAND_IN_SPEED  # the real servers run in wall time
        options = {"world": world, "speed": self._speed, "nav2": not real, "moveit": not real}
        self.start("sim", [sys.executable, "-m", "planbridge_sim"], **options)

    def start(self, name, command, *ros_arguments, **parameters):
        words = [word for key, value in parameters.items() for word in ("-p", f"{key}:={value}")]
        with (self.folder / f"{name}.txt").open("a") as log:
            process = subprocess.Popen([*command, "--ros-args", *ros_arguments, *words], stdout=log, stderr=log)
        self._stack.callback(_end, process)
        return process

    def start_bridge(self, **sections):
        world = yaml.safe_load(WORLD.read_text())
        settings = {
            "robot": {"id": "contract"},
            "planner": {"url": self.planner.url, "ping_sec": 60},
            "servers": {"wait_sec": 60, "stop_sec": 30},
            "perception": {"detections": [{"topic": "detections"}]},
            "rooms": world["rooms"],
            "furniture": world["furniture"],
        }
        file = self.write("bridge.yaml", settings | sections)
        self.bridge = self.start("bridge", [sys.executable, "-m", "planbridge_bridge"], config=file)
        self.planner.wait_for("send_env")

    def hurry(self):
        self.sim.do("set_speed", speed=self._speed)

    def write(self, name, content):
        (self.folder / name).write_text(yaml.safe_dump(content))
        return self.folder / name

    def log(self, name):
        return (self.folder / f"{name}.txt").read_text(errors="replace")

    def wait_until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SEC
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}; the logs are in {self.folder}"
            self._executor.spin_once(0.02)

    def result_of(self, future):
        self.wait_until(future.done, "an answer")
        return future.result()

    def call(self, kind, name, **fields):
        client = self.node.create_client(kind, name)
        self.wait_until(client.service_is_ready, name)
        return self.result_of(client.call_async(kind.Request(**fields)))

    def at_rest(self):
        """The truth, once nothing has moved for half a second of simulated time."""
        since = self.sim.wait_until(lambda truth: not truth["moving"])
        later = self.sim.wait_until(lambda truth: truth["time"] > since["time"] + 0.5)
        assert later["robot"] == since["robot"], "the robot moved again"
        return later


class Planner:
    """Acknowledges everything, and sends what the test tells it to."""

    def __init__(self):
        self.url, self._socket, self._heard = "", None, queue.Queue()

    def handle(self, socket):
        self._socket = socket
        with suppress(ConnectionClosed):
            for message in map(json.loads, socket):
                if not (kind := message["msg_type"]).endswith("_reply"):
                    reply = {"msg_type": f"{kind}_reply", "msg_id": message["msg_id"], "code": 0, "msg": "success"}
                    socket.send(json.dumps(reply))
                    self._heard.put(message)

    def send(self, *actions, interrupt=False):
        entries = [{"action_id": number, "action": action} for number, action in enumerate(actions, 1)]
        content = {"actions": entries, "interrupt": interrupt, "instruction_id": uuid.uuid4().hex}
        self._socket.send(json.dumps({"msg_type": "actions", "msg_id": uuid.uuid4().hex, "content": content}))

    def wait_for(self, kind):
        deadline = time.monotonic() + PATIENCE_SEC
        while (message := self._heard.get(timeout=max(deadline - time.monotonic(), 0)))["msg_type"] != kind:
            pass
        return message["content"]

    def report(self):
        feedback = self.wait_for("action_feedback")
        return feedback["status"], feedback["error_message"]

    def run(self, *actions):
        self.send(*actions)
        return self.report()

    def interrupt(self):
        self.send(interrupt=True)
        return self.report()


@contextmanager
def listening_planner():
    planner = Planner()
    with serve(planner.handle, "127.0.0.1", 0, max_size=None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        planner.url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}/keepalive"
        yield planner


def _end(process):
    process.send_signal(signal.SIGINT)
    with suppress(subprocess.TimeoutExpired):
        process.wait(10)
    process.kill()
    process.wait()
