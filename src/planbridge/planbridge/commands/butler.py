"""Run the home assistant on events from standard input, one a line.

planbridge butler --dir home < events.jsonl
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from planbridge.errors import CommandError

if TYPE_CHECKING:
    from planbridge_butler.documents.folder import Folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The folder and role, and at most one operation on people's records."""
    parser.add_argument("--dir", type=Path, required=True, metavar="DIR", help="folder of the documents")
    parser.add_argument("--role", metavar="ROLE", help="butler, coach or a file (DIR/role.yaml, or else butler)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--list", action="store_true", help="list the people who have a record, and end")
    add("--export", metavar="NAME", help="print all that is kept about a person, and end")
    add("--erase", metavar="NAME", help="erase all that is kept about a person, and end")


def run(args: argparse.Namespace) -> int:
    """Decides on events until the input ends, or does the one operation on records."""
    import asyncio
    import logging

    from planbridge_butler.documents.folder import Folder
    from planbridge_butler.lines import EventLineReader
    from planbridge_butler.role import read_role
    from planbridge_planner.model.endpoint import Endpoint

    logging.basicConfig(format="planbridge butler: %(message)s")
    folder = Folder(args.dir.expanduser(), args.role)
    try:
        if args.role:
            read_role(args.role)
        if args.erase is not None or args.list or args.export is not None:
            _manage_records(folder, args)
            return 0
        with folder.open() as home:
            if not (home.faults or home.room.devices()):
                logging.warning("%s names no devices yet", folder.path / "static_environment.json")
        faults = asyncio.run(
            EventLineReader(folder, Endpoint.from_environment()).answer(sys.stdin.fileno(), sys.stdout.fileno())
        )
        with folder.open() as home:
            return 2 if home.faults else 1 if faults else 0
    except BrokenPipeError:
        return 0
    except ValueError as error:
        raise CommandError(str(error)) from None


def _manage_records(folder: Folder, args: argparse.Namespace) -> None:
    from planbridge_butler import records

    with folder.open() as home:
        if home.faults:
            raise CommandError(home.fault)
        if args.erase is not None:
            records.erase(home, args.erase, still_here=False)
        else:
            shown = records.listed(home) if args.list else records.exported(home, args.export)
            print(json.dumps(shown, ensure_ascii=False, indent=2))
    if home.faults:  # it could not be written
        raise CommandError(home.fault)
