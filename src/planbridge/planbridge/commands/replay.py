"""Show a recorded run in the console, or play its robot to a planner. That exits with 1 if the answers differ.

planbridge replay runs/robot-20300101T120000.000000Z.mcap --planner-url ws://127.0.0.1:8765/keepalive
"""

from __future__ import annotations

import argparse
import asyncio
import os
import secrets
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from planbridge.errors import CommandError
from planbridge.flags import hosting
from planbridge.processes import stop_request
from planbridge.terminal import printable

if TYPE_CHECKING:
    from planbridge_protocol.journal import JournalEntry

PATIENCE_SEC = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The recording, and either where to show it or the planner to compare it with."""
    parser.add_argument("file", type=Path, metavar="FILE", help="a recording")
    hosting.add_arguments(parser, port=0)
    parser.add_argument("--planner-url", metavar="URL", help="compare with this planner's answers; no robot moves")
    parser.add_argument("--robot-id", metavar="ID", help="with --planner-url: the Robot-Id (a new one)")
    parser.add_argument("--model-id", metavar="ID", help="with --planner-url: the Model-Id")


def run(args: argparse.Namespace) -> int:
    """Shows or compares the recording. One that is cut off is used as far as it goes."""
    from planbridge_protocol.recording import RecordingError, read_recording

    try:
        entries, is_whole = read_recording(args.file)
    except RecordingError as error:
        raise CommandError(str(error)) from None
    if not is_whole:
        print(f"{args.file} is cut off or still being written; its {len(entries)} entries are used.", file=sys.stderr)
    if args.planner_url:
        return _compare(entries, args)
    asyncio.run(_show(entries, args))
    return 0


async def _show(entries: list[JournalEntry], args: argparse.Namespace) -> None:
    from planbridge_console.playback import recorded_feed

    await hosting.host(args, recorded_feed(entries), lambda _: None, stop_request())


def _compare(entries: list[JournalEntry], args: argparse.Namespace) -> int:
    from websockets.exceptions import WebSocketException

    from planbridge_console.planner_replay import rehearse
    from planbridge_protocol.dialing import Address, why_hopeless
    from planbridge_protocol.handshake import Handshake

    def address() -> Address:
        robot_id, token = args.robot_id or f"replay-{secrets.token_hex(4)}", os.environ.get("PLANBRIDGE_TOKEN", "")
        return Address(args.planner_url, Handshake(robot_id, token.strip(), args.model_id))

    try:
        comparisons = asyncio.run(rehearse(entries, address, PATIENCE_SEC))
    except (OSError, ValueError, asyncio.TimeoutError, WebSocketException) as error:
        raise CommandError(f"{args.planner_url}: {why_hopeless(error) or error}") from None
    if not comparisons:
        raise CommandError(f"{args.file} has no instruction")
    for comparison in comparisons:
        print(printable(f"{'DIFFERS' if comparison.differences else 'same':9}{comparison.instruction}"))
        for recorded, live in comparison.differences:
            print(printable(f"{'':9}recorded: {recorded}"), printable(f"{'':9}now:      {live}"), sep="\n")
    return int(any(comparison.differences for comparison in comparisons))
