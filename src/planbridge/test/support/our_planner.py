"""Our own planner beside a rig, and instructions in words."""

import re
import sys


def instruct(rig, text):
    """The future of the result."""
    return rig.say(text).get_result_async()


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
