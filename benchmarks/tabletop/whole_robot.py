"""The tabletop as `planbridge demo` runs it: pixels, detector, bridge, MoveIt's stand-in and planner."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from planbridge_msgs.msg import Event

from benchmarks.tabletop.tasks import Supports, supports_in
from planbridge import simulation
from planbridge.client.context import ros_context
from planbridge.client.instructing import Instructor
from planbridge.client.narration import Narration
from planbridge.demo.task import START_SEC
from planbridge.domain import private_domain
from planbridge.processes import ChildProcesses
from planbridge_scene.bddl import read_bddl
from planbridge_sim.remote import Remote


class _Witness(Narration):
    """Notes the simulator's truth after each action. The next one has not set anything down by then."""

    def __init__(self, simulator: Remote) -> None:
        super().__init__()
        self._simulator = simulator
        self.history = [self._truth()]

    def show(self, feedback: Any) -> None:
        if feedback.event.kind in (Event.ACTION_SUCCEEDED, Event.ACTION_FAILED):
            self.history.append(self._truth())
        super().show(feedback)

    def _truth(self) -> Supports:
        return supports_in(read_bddl(self._simulator.truth()["bddl"]))


def by_whole_robot(world: Path, text: str) -> list[Supports]:
    parser = argparse.ArgumentParser()
    simulation.add_arguments(parser, speed=20)
    args = parser.parse_args(["--world", str(world)])
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ.update(stack.enter_context(private_domain()), ROS_HOME=str(scratch))
        children = stack.enter_context(ChildProcesses())
        arguments = ["planner", "--port", "0", "--data-dir", str(scratch), "--strategy", "saycan"]
        planner = children.start("planner", "planbridge", arguments, stderr=subprocess.PIPE)
        simulation.start_simulator(children, args, {})
        assert planner.stderr
        address = next(found[0] for line in planner.stderr if (found := re.search(r"ws://\S+", line)))
        simulation.start_bridges(children, args, address, scratch, "warn")
        context = stack.enter_context(ros_context())
        instructor = Instructor(context, "", threading.Event(), children.check)
        instructor.find_bridge(START_SEC)
        witness = _Witness(Remote(context, "", START_SEC))
        instructor.instruct(text, "", witness)
        return witness.history
