"""The same tasks through the planner, the bridge and the built-in simulator, with the metres that it really drives."""

from __future__ import annotations

import argparse
import contextlib
import math
import threading
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from planbridge import simulation
from planbridge.client.context import ros_context
from planbridge.client.instructing import Instructor
from planbridge.client.narration import Narration
from planbridge.demo.isolation import address_of, isolated, start_planner
from planbridge.processes import ChildProcesses
from planbridge_sim.remote import Remote

START_SEC, SPEED, SAMPLE_SEC = 120, 10.0, 0.02
TASKS = (
    ("Find the book", ["--world", "house", "--sensing", "camera"]),
    ("Find the umbrella", ["--world", "house", "--sensing", "camera"]),
    (
        "Put the apples on the countertop, the cans on the dining table and the socks on the bed",
        ["--world", str(Path(__file__).with_name("untidy.yaml"))],
    ),
)


def driven(text: str, options: list[str]) -> list[object]:
    """A row: the task, how it ended, the metres, and the simulated seconds."""
    parser = argparse.ArgumentParser()
    simulation.add_arguments(parser, speed=SPEED)
    flags = parser.parse_args(options)
    with isolated() as scratch, ChildProcesses() as children:
        planner = start_planner(children, scratch)
        simulation.start_simulator(children, flags, {})
        simulation.start_bridges(children, flags, address_of(planner), scratch, "warn")
        with ros_context() as context:
            instructor, sim = Instructor(context, "", threading.Event(), children.check), Remote(context, "", START_SEC)
            instructor.find_bridge(START_SEC)
            with _sampled(sim) as trail:
                status = instructor.instruct(text, "", Narration()).status
    metres = sum(math.dist(here[:2], there[:2]) for here, there in pairwise(trail))
    return [text, status, metres, trail[-1][2] - trail[0][2]]


@contextlib.contextmanager
def _sampled(sim: Remote) -> Iterator[list[tuple[float, float, float]]]:
    trail, is_over = list[tuple[float, float, float]](), threading.Event()

    def sample() -> None:
        while not is_over.wait(SAMPLE_SEC):
            truth = sim.truth()
            trail.append((truth["robot"]["x"], truth["robot"]["y"], truth["time"]))

    (thread := threading.Thread(target=sample)).start()
    try:
        yield trail
    finally:
        is_over.set()
        thread.join()
