"""The `planbridge` command. Each module in `commands` is one subcommand."""

from __future__ import annotations

import argparse
import importlib
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence

from planbridge import __version__, commands
from planbridge.environment.installed import provide_ros
from planbridge.errors import CommandError


def make_parser() -> argparse.ArgumentParser:
    """A parser with one subcommand for each module in `commands`."""
    parser = argparse.ArgumentParser(
        prog="planbridge",
        description="Tell a ROS 2 robot what you want. Begin with `demo`; each command has its own --help.",
        epilog="In a checkout, ./run also has `test`, `bench` and `exec COMMAND`.",
    )
    parser.add_argument("--version", action="version", version=f"planbridge {__version__}")
    subcommands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        summary, _, example = (module.__doc__ or "").strip().partition("\n\n")
        subparser = subcommands.add_parser(
            found.name,
            help=summary.split(". ")[0].rstrip("."),
            description=summary,
            epilog=f"example:\n  {example.strip()}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a subcommand and returns its exit status. Without `arguments` it reads sys.argv, and may set up ROS
    first."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and idle workers spin
    args = make_parser().parse_args(arguments if arguments is not None else sys.argv[1:] or ["--help"])
    if arguments is None:
        provide_ros(sys.argv[1:])
    from planbridge_scene.escapes import make_output_inert  # only now is it sure to be found

    os.environ["PYTHON_COLORS"] = "0"  # a traceback's colours would be spelled out
    make_output_inert()
    try:
        return int(args.run(args))
    except CommandError as error:
        print(f"planbridge {args.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
