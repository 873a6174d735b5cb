"""One instruction for each simulated robot, from the start of the programs to the result."""

from __future__ import annotations

import argparse
import json
import threading
from collections.abc import Sequence
from typing import Any

from planbridge import simulation
from planbridge.demo.isolation import address_of, isolated, start_planner
from planbridge.demo.pictures import save_film, save_pictures
from planbridge.processes import ChildProcesses, stop_request

START_SEC = 120
MAX_FILMED = 5000  # moments of a town


def carry_out(args: argparse.Namespace, texts: Sequence[str]) -> int:
    """Starts planner, simulator and bridges, gives each robot its text, and returns the exit status."""
    physics = simulation.prepare_physics(args)
    stop = stop_request()
    with isolated() as scratch, ChildProcesses() as children:
        planner = start_planner(children, scratch, "--strategy", args.strategy)
        simulation.start_simulator(children, args, physics)
        namespaces = simulation.start_bridges(children, args, address_of(planner), scratch, "warn")
        # Only now, so that ROS loads here while the others start.
        from planbridge.client.context import ros_context
        from planbridge.client.instructing import EXIT_STATUS

        with ros_context() as context:
            result, truths = _follow(args, texts, context, namespaces, children, stop)
    if not stop.is_set():
        save_pictures(args.pictures, before=truths[0], after=truths[-1])
        if _is_filmed(args):
            save_film(args.video, truths, list(texts))
    if args.json and truths:
        print(json.dumps({**result, "final_bddl": truths[-1]["bddl"]}))
    return EXIT_STATUS[result["status"]]


def _follow(
    args: argparse.Namespace,
    texts: Sequence[str],
    context: Any,
    namespaces: Sequence[str],
    children: ChildProcesses,
    stop: threading.Event,
) -> tuple[dict[str, Any], list[Any]]:
    """The result, and the simulator's truth from first to last. There is none after a stop during the start."""
    from planbridge.client import fleet
    from planbridge.client.instructing import SURVEY, Instructor
    from planbridge_sim.files.built_in import find_town
    from planbridge_sim.remote import Remote

    instructors = {namespace: Instructor(context, namespace, stop, children.check) for namespace in namespaces}
    simulator = Remote(context)
    for instructor in instructors.values():
        instructor.find_bridge(START_SEC)
    while not (simulator.is_up() or stop.wait(0.05)):  # Gazebo takes longer than the bridge
        children.check()
    if find_town(args.world) and not args.config:  # a town's devices are many topics
        fleet.await_health(context, args.robots, stop, children.check)
    children.check()
    if stop.is_set():
        return fleet.summary({}), []
    truths = [simulator.truth()]

    def film() -> None:
        if _is_filmed(args) and len(truths) < MAX_FILMED:
            truths.append(simulator.truth() | {"bddl": ""})

    result = fleet.summary(fleet.instruct_all(instructors, [SURVEY], film) if args.unmeasured else {})
    if not args.unmeasured or result["status"] == "success":
        result = fleet.summary(fleet.instruct_all(instructors, texts, film) if texts else {})
    while args.console and not stop.wait(0.2):
        children.check()
    for namespace in namespaces:
        children.end(simulation.child_name("bridge", namespace))
    return result, [*truths, simulator.truth()]


def _is_filmed(args: argparse.Namespace) -> bool:
    return bool(args.video) and not args.gazebo  # Gazebo films itself
