"""Starts the simulator, and the bridge and its companions for each robot."""

from __future__ import annotations

import argparse
import os
from collections.abc import Mapping
from pathlib import Path

from planbridge.installing import installing
from planbridge.processes import ChildProcesses, ros_arguments
from planbridge.simulation.robots import robots_of

IMPERFECT_SENSES = {"sensing": "boxes", "depth_noise": 0.002, "localisation_error": 0.03}


def prepare_physics(args: argparse.Namespace) -> dict[str, object]:
    """The simulator's parameters for Gazebo, if that is asked for. Installs it if it is missing."""
    if not args.gazebo:
        return {}
    from planbridge.environment.gazebo import gazebo_command

    with installing():
        command = gazebo_command()
    return {"gazebo": str(command), "use_sim_time": True, "gui": args.gui, "video": str(args.video or "")}


def quick_discovery() -> dict[str, str]:
    """The variables with which processes that start together find each other at once."""
    from planbridge_sim.fast_dds import profile_for

    return profile_for(os.environ, Path(__file__).with_name("quick_discovery.xml"))


def simulator_environment() -> dict[str, str]:
    """Without the others' Fast DDS profile, so that the simulator takes its own."""
    return {name: os.environ[name] for name in os.environ.keys() - quick_discovery().keys()}


def start_simulator(children: ChildProcesses, args: argparse.Namespace, physics: Mapping[str, object]) -> None:
    """Starts it as a child. `physics` holds the further parameters that `prepare_physics` gave."""
    parameters = {"world": args.world, "speed": args.speed, "sensing": args.sensing, "slip_rate": args.slip}
    parameters |= {"seed": args.seed, "shuffle": args.shuffle, "robots": args.robots, **physics}
    parameters |= IMPERFECT_SENSES if args.unmeasured else {}
    arguments = ros_arguments(parameters, log_level="warn")
    children.start("simulator", "planbridge_sim", arguments, env=simulator_environment())


def start_bridges(
    children: ChildProcesses, args: argparse.Namespace, url: str, scratch: Path, log_level: str
) -> list[str]:
    """One for each robot. Returns their namespaces."""
    robots = robots_of(args, scratch)
    for robot in robots:
        config, namespace = robot.config, robot.namespace
        if robot.has_sight:
            flags = ["--config", str(config), "--namespace", namespace, *["--use-sim-time"] * args.gazebo]
            children.start(child_name("detector", namespace), "planbridge", ["detect", *flags])
        record = str(Path(args.record, namespace)) if args.record and args.robots > 1 else args.record
        parameters = {"config": str(config), "planner_url": url, "record": record, "use_sim_time": args.gazebo}
        arguments = ros_arguments(parameters, namespace, log_level)
        children.start(child_name("bridge", namespace), "planbridge_bridge", arguments)
        if args.butler:
            arguments = ros_arguments({}, namespace, log_level)
            children.start(child_name("people node", namespace), "planbridge_bridge.people", arguments)
        if args.console:
            arguments = ["console", "--port", "0", "--open", "--namespace", namespace]
            children.start(child_name("console", namespace), "planbridge", arguments)
    return [robot.namespace for robot in robots]


def child_name(program: str, namespace: str) -> str:
    """What a robot's program is called in messages, such as "bridge of robot_2"."""
    return f"{program} of {namespace}" if namespace else program
