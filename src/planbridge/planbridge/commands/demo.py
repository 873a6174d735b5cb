"""Carry out an instruction with a simulated robot. Simulator, bridge and planner run on loopback alone.

planbridge demo "Put the bread in the fridge"
"""

from __future__ import annotations

import argparse
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from planbridge import simulation, spoken
from planbridge.cli import CommandError
from planbridge.domain import private_domain
from planbridge.models import prepare_planner_models
from planbridge.processes import Children, stop_request

EXAMPLES = {
    "house": "Put all the fruits in the fridge, then throw the bread into the trash bin.",
    "flat": "Put the lemon in the cabinet, then put the sock in the basket.",
    "bench": "Put the apple in the box.",
    "tabletop": "Put each block on the plate of its colour",
    "town": "Go to the cafe and turn on the piano.",
}
START_SEC = 120
SPEED, WATCHED_SPEED = 20.0, 4.0
MAX_FILMED = 5000  # moments of a town


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="the instruction, or one for each robot (an example)")
    spoken.add_arguments(parser, parser.add_mutually_exclusive_group())
    parser.add_argument("--strategy", default="symbolic", metavar="NAME", help="the planner's strategy (symbolic)")
    simulation.add_arguments(parser, speed=SPEED)
    parser.set_defaults(speed=None)
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="where to save them (~/.local/state/planbridge)")
    parser.add_argument("--json", action="store_true", help="end with the status, the actions and the true scene")


def run(args: argparse.Namespace) -> int:
    if args.world.lower() == "home_day":
        return _play_the_day(args)
    if args.audio:
        args.text = [_heard(args)]
    texts = _instructions(args) if args.text or not args.console else []
    args.speed = args.speed or (WATCHED_SPEED if args.console else SPEED)
    prepare_planner_models()
    physics = simulation.prepare_physics(args)
    stop = stop_request()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="planbridge-")))
        _keep_apart(stack.enter_context(private_domain()), scratch)
        children = stack.enter_context(Children())
        arguments = ["planner", "--port", "0", "--data-dir", str(scratch), "--strategy", args.strategy]
        planner = children.start("planner", "planbridge", arguments, stderr=subprocess.PIPE)
        simulation.start_simulator(children, args, physics)
        namespaces = simulation.start_bridges(children, args, _address_of(planner), scratch, "warn")

        from planbridge import fleet
        from planbridge.instructing import EXIT_STATUS, Instructor, ros_context
        from planbridge_sim.remote import Remote

        context = stack.enter_context(ros_context())
        instructors = {namespace: Instructor(context, namespace, stop, children.check) for namespace in namespaces}
        simulator = Remote(context)
        for instructor in instructors.values():
            instructor.find_bridge(START_SEC)
        while not (simulator.is_up() or stop.wait(0.05)):  # Gazebo takes longer than the bridge
            children.check()
        if "robots" in physics and not args.config:  # a town's devices are many topics
            fleet.await_health(context, args.robots, stop, children.check)
        children.check()
        if stop.is_set():
            return EXIT_STATUS["interrupted"]
        truths, is_filmed = [simulator.truth()], args.video and not args.gazebo

        def film() -> None:
            if is_filmed and len(truths) < MAX_FILMED:
                truths.append(simulator.truth() | {"bddl": ""})

        result = fleet.summary(fleet.instruct_all(instructors, texts, film) if texts else {})
        film()
        while args.console and not stop.wait(0.2):
            children.check()
        for namespace in namespaces:
            children.end(simulation.child_name("bridge", namespace))
        after = simulator.truth()
    if not stop.is_set():
        _save_pictures(args.pictures, before=truths[0], after=after)
        if is_filmed:
            _save_film(args.video, truths, texts)
    if args.json:
        print(json.dumps({**result, "final_bddl": after["bddl"]}))
    return EXIT_STATUS[result["status"]]


def _instructions(args: argparse.Namespace) -> list[str]:
    """One for each robot."""
    from planbridge_sim.files.built_in import find_town

    if len(args.text) not in (0, 1, args.robots):
        raise CommandError(f"{len(args.text)} instructions for {args.robots} robot(s); put each instruction in quotes")
    if args.text:
        return list(args.text) if args.text[1:] else [args.text[0]] * args.robots
    if (folder := find_town(args.world)) and (args.robots > 1 or args.world not in EXAMPLES):
        from planbridge.town import errands

        return errands(folder, args.robots)
    if args.world not in EXAMPLES:
        raise CommandError(f"'{args.world}' is not one of {', '.join(EXAMPLES)}, so give an instruction too")
    return [EXAMPLES[args.world]]


def _heard(args: argparse.Namespace) -> str:
    if args.text:
        raise CommandError("give either TEXT or --audio")
    names = simulation.names_in(args.world)
    whisper, samples = spoken.prepare(args)
    if samples is None or not (text := whisper.hear(samples, names)):
        raise CommandError(f"there is no speech in {args.audio}")
    return text


def _play_the_day(args: argparse.Namespace) -> int:
    is_steered = args.text or args.audio or args.strategy.lower() not in ("symbolic", "butler")
    if is_steered or args.gazebo or args.config or args.video or args.robots != 1:
        others = "TEXT, --audio, --strategy, --gazebo, --config, --video or --robots"
        raise CommandError(f"home_day plays a day of its own, so it takes no {others}")
    args.world, args.speed, stop = "house", args.speed or (WATCHED_SPEED if args.console else SPEED), stop_request()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="planbridge-")))
        _keep_apart(stack.enter_context(private_domain()), scratch)
        children = stack.enter_context(Children())
        arguments = ["planner", "--port", "0", "--data-dir", str(scratch)]
        planner = children.start("planner", "planbridge", arguments, stderr=subprocess.PIPE)

        from planbridge.day.story import play

        return play(args, children, _address_of(planner), scratch, stop)


def _keep_apart(domain: dict[str, str], scratch: Path) -> None:
    """From a real robot nearby, and from the settings and state of a real planner and bridge."""
    os.environ.pop("PLANBRIDGE_DATABASE_URL", None)
    os.environ.update(domain, PLANBRIDGE_TOKEN=secrets.token_urlsafe(), ROS_HOME=str(scratch))
    os.environ.update(simulation.QUICK_DISCOVERY)


def _address_of(planner: subprocess.Popen[str]) -> str:
    assert planner.stderr
    for line in planner.stderr:
        if found := re.search(r"ws://\S+", line):
            threading.Thread(target=_pass_on_faults, args=(planner.stderr,), daemon=True).start()
            return found[0]
        sys.stderr.write(line)
    raise CommandError("the planner did not start")


def _pass_on_faults(log: Any) -> None:
    """The narration tells the rest already."""
    is_fault = False
    for line in log:
        is_fault |= line.startswith("Traceback")
        if is_fault:
            sys.stderr.write(line)


def _save_pictures(folder: Path | None, **truths: Any) -> None:
    from planbridge_sim.picture import picture_png

    folder = folder or Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "planbridge")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, truth in truths.items():
            (folder / f"{name}.png").write_bytes(picture_png(truth))
            print(f"The home {name}: {folder / name}.png")
    except OSError as error:
        print(f"The pictures cannot be saved in {folder}: {error.strerror}", file=sys.stderr)


def _save_film(path: Path, truths: list[Any], captions: list[str]) -> None:
    from planbridge_sim.town.life.picture import Painter

    try:
        Painter(Path(truths[0]["files"]["world"]), captions).film(truths, path)
        print(f"The film: {path}")
    except OSError as error:
        print(f"The film cannot be saved: {error}", file=sys.stderr)
