"""Issue, revoke and list the tokens of single robots. A running planner follows at once.

planbridge token issue kitchen-1
"""

from __future__ import annotations

import argparse
import sys
import time
from pathlib import Path

from planbridge.errors import CommandError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """What to do, for which robot, and in which planner's database."""
    parser.add_argument("action", choices=["issue", "revoke", "list"], help="what to do")
    parser.add_argument("robot_id", nargs="?", metavar="ROBOT_ID", help="the robot's Robot-Id")
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="the planner's --data-dir")


def run(args: argparse.Namespace) -> int:
    """Works on the planner's database directly, so no planner has to be running."""
    from contextlib import closing

    from planbridge_planner.store import tokens
    from planbridge_planner.store.database import StoreError
    from planbridge_planner.store.location import open_database

    robot_id = (args.robot_id or "").strip()
    if args.action != "list" and not (0 < len(robot_id) <= 128 and robot_id.isprintable() and robot_id.isascii()):
        raise CommandError(f"{args.action} needs a ROBOT_ID of up to 128 printable ASCII characters")
    try:
        with closing(open_database(args.data_dir)) as database:
            if args.action == "issue":
                print(tokens.issue(database, robot_id))
                print(f"This is the token of {robot_id}. It is not shown again.", file=sys.stderr)
            elif args.action == "list":
                for name, digest, issued_at in tokens.listing(database):
                    day = time.strftime("%Y-%m-%d", time.gmtime(issued_at))
                    print(f"{name}\t{'valid' if digest else 'revoked'}\tissued {day}")
            elif not tokens.revoke(database, robot_id):
                raise CommandError(f"{robot_id} has no token; `planbridge token list` shows who has")
    except StoreError as error:
        raise CommandError(str(error)) from None
    return 0
