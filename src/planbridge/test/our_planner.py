"""Our own planner beside a rig, and instructions in words."""

import re
import sys

from planbridge_msgs.action import Instruct
from rclpy.action import ActionClient


def instruct(rig, text):
    """The future of the result. An empty text goes first, since a new bridge's first answers can get lost."""
    client = ActionClient(rig.node, Instruct, "planbridge/instruct")

    def is_answered():
        asked, spins = client.send_goal_async(Instruct.Goal()), iter(range(50, -1, -1))
        rig.wait_until(lambda: asked.done() or not next(spins))
        return asked.done()

    rig.wait_until(client.server_is_ready)
    while not is_answered():
        pass
    return rig.result_of(client.send_goal_async(Instruct.Goal(text=text))).get_result_async()


class OurPlanner:
    """A process that comes back on the same port."""

    def __init__(self, rig):
        self._rig, self._port = rig, 0
        self.start()
        self.url, self._port = rig.wait_until(lambda: re.search(r"(ws://\S+:(\d+)/\S+)", rig.log("planner"))).groups()

    def start(self):
        flags = "--port", str(self._port), "--data-dir", str(self._rig.folder / "data")
        self._process = self._rig.start("planner", [sys.executable, "-m", "planbridge", "planner", *flags])

    def kill(self):
        self._process.kill()
        self._process.wait()
