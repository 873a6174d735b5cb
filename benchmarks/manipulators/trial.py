"""One run: the real planner and bridge get a robot's file and a sentence, and the physics says what came of it."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from xml.etree import ElementTree

import yaml
from planbridge_msgs.action import Instruct

from benchmarks.manipulators.body import MujocoBody
from benchmarks.manipulators.rig import Rig
from benchmarks.manipulators.robots import Setup
from benchmarks.manipulators.scene import read_urdf
from planbridge.client.context import ros_context
from planbridge.client.instructing import Instructor
from planbridge.client.narration import Narration
from planbridge.demo.task import START_SEC
from planbridge.domain import private_domain
from planbridge.processes import ChildProcesses, ros_arguments
from planbridge_scene.furniture import Furniture

PATIENCE_SEC = 900
SETTLE_SEC = 3.0


def run(setup: Setup, seed: int, args: argparse.Namespace) -> tuple[bool, bool]:
    """Whether the robot reports success, and whether the physics shows it."""
    began = time.monotonic()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ.update(stack.enter_context(private_domain()), ROS_HOME=str(scratch))
        body, context = MujocoBody(args.folder, setup, seed, scratch), stack.enter_context(ros_context())
        urdf = ElementTree.tostring(read_urdf(args.folder, setup), "unicode")
        rig = stack.enter_context(Rig(context, body, urdf, seed, args.speed))
        children, stop = stack.enter_context(ChildProcesses()), threading.Event()
        _start_planner_and_bridge(children, _robot_file(args.config, setup, scratch), scratch)

        def check() -> None:
            children.check()
            if time.monotonic() - began > PATIENCE_SEC or not rig.is_alive():
                stop.set()

        sentence = setup.sentence.format(body.things[0].replace("_", " "))
        print(f"seed {seed}: {sentence} (beside it: {', '.join(body.things[1:])})", flush=True)
        instructor = Instructor(context, "", stop, check)
        instructor.find_bridge(START_SEC)
        claimed = instructor.instruct(sentence, "", Narration()).status == Instruct.Result.SUCCESS
    body.advance(SETTLE_SEC)
    wrongs = _wrongs(body, rig.carried)
    print(
        f"seed {seed}: reported {'success' if claimed else 'no success'}; physics: {'; '.join(wrongs) or 'done'}; "
        f"the robot touched {', '.join(sorted(body.bumped)) or 'no furniture'}; {time.monotonic() - began:.0f} s",
        flush=True,
    )
    if args.pictures:
        args.pictures.mkdir(parents=True, exist_ok=True)
        body.photograph(args.pictures / f"{args.robot}_{seed}.png")
    return claimed, not wrongs


def _robot_file(example: Path, setup: Setup, scratch: Path) -> Path:
    """The example, with this room in place of its own."""
    file = yaml.safe_load(example.read_text())
    file |= {"rooms": {"kitchen": {"corners": setup.room}}, "furniture": setup.furniture, "places": {}}
    if not setup.base:
        file["frames"] = {"map": "base_link", "base": "base_link", "floor_z": -setup.foot_height}
    (path := scratch / "robot.yaml").write_text(yaml.safe_dump(file, sort_keys=False))
    return path


def _start_planner_and_bridge(children: ChildProcesses, config: Path, scratch: Path) -> None:
    arguments = ["planner", "--port", "0", "--data-dir", str(scratch)]
    planner = children.start("planner", "planbridge", arguments, stderr=subprocess.PIPE)
    assert planner.stderr
    url = next(found[0] for line in planner.stderr if (found := re.search(r"ws://\S+", line)))
    parameters = {"config": str(config), "planner_url": url, "use_sim_time": True}
    children.start("bridge", "planbridge_bridge", ros_arguments(parameters, log_level="warn"))


def _wrongs(body: MujocoBody, carried: set[str]) -> list[str]:
    (name, *others), destination = body.things, body.setup.destination
    piece, box, touching = Furniture(**body.setup.furniture[destination]), body.box_of(name), body.touching(name)
    hollow = piece.hollow()
    is_there = hollow.floor_distance(box.center) == 0 if hollow else box.center[2] > piece.box.top
    wrongs = [f"{other} has left the table" for other in others if "table" not in body.touching(other)]
    if touching != {destination} or not is_there:
        wrongs.append(f"{name} is not in place, and touches {', '.join(sorted(touching)) or 'nothing'}")
    if name not in carried:
        wrongs.append(f"{name} was never lifted")
    return wrongs
