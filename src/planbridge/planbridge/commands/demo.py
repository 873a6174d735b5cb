"""Carry out an instruction with a simulated robot. Simulator, bridge and planner run on loopback alone.

planbridge demo "Put the bread in the fridge"
"""

from __future__ import annotations

import argparse
from pathlib import Path

from planbridge import simulation
from planbridge.demo.examples import examples
from planbridge.demo.task import carry_out
from planbridge.errors import CommandError
from planbridge.flags import spoken
from planbridge.installing import prepare_planner_models

SPEED, WATCHED_SPEED = 20.0, 4.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The instructions, the simulation's flags, and what to keep of the run."""
    parser.add_argument("text", nargs="*", metavar="TEXT", help="the instruction, or one for each robot (an example)")
    spoken.add_arguments(parser, parser.add_mutually_exclusive_group())
    parser.add_argument("--strategy", default="symbolic", metavar="NAME", help="the planner's strategy (symbolic)")
    simulation.add_arguments(parser, speed=SPEED)
    parser.set_defaults(speed=None)
    parser.add_argument(
        "--pictures",
        type=Path,
        metavar="DIR",
        help="for pictures of the home before and after (~/.local/state/planbridge)",
    )
    parser.add_argument("--json", action="store_true", help="end with the status, the actions and the true scene")


def run(args: argparse.Namespace) -> int:
    """Carries out the instructions, or plays the day if the world is `home_day`. Returns the exit status."""
    args.speed = args.speed or (WATCHED_SPEED if args.console else SPEED)
    if args.world.lower() == "home_day":
        return _play_the_day(args)
    simulation.check_arguments(args)
    texts = _instructions(args)
    prepare_planner_models()
    return carry_out(args, texts)


def _instructions(args: argparse.Namespace) -> list[str]:
    """One for each robot, or none if they are to come from the console."""
    if args.audio and args.text:
        raise CommandError("give either TEXT or --audio")
    texts = [_heard(args)] if args.audio else list(args.text)
    if len(texts) not in (0, 1, args.robots):
        raise CommandError(f"{len(texts)} instructions for {args.robots} robot(s); put each instruction in quotes")
    if not texts:
        return [] if args.console else examples(args)
    return texts if texts[1:] else [texts[0]] * args.robots


def _heard(args: argparse.Namespace) -> str:
    names = _names_in(args.world)
    whisper, samples = spoken.prepare(args)
    if samples is None or not (text := whisper.hear(samples, names)):
        raise CommandError(f"there is no speech in {args.audio}")
    return text


def _names_in(world: str) -> list[str]:
    """What its furniture and things are called."""
    from planbridge_scene.yaml_file import read_yaml
    from planbridge_sim.files.built_in import find_file
    from planbridge_sim.files.world_file import WorldFile, label_of

    try:
        read = read_yaml(find_file("world", world), WorldFile)
    except ValueError:
        return []  # a town, or a mistake that the simulator will name
    return sorted({label_of(name) for name in (*read.furniture, *read.things)})


def _play_the_day(args: argparse.Namespace) -> int:
    is_steered = args.text or args.audio or args.strategy.lower() not in ("symbolic", "butler")
    if is_steered or args.gazebo or args.config or args.video or args.robots != 1:
        others = "TEXT, --audio, --strategy, --gazebo, --config, --video or --robots"
        raise CommandError(f"home_day plays a day of its own, so it takes no {others}")
    from planbridge.demo.day.story import play

    return play(args)
