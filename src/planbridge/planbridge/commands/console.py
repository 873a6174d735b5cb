"""Serve the operator's web page for a running bridge.

planbridge console --open
"""

from __future__ import annotations

import argparse
import asyncio
import threading
from collections.abc import Callable

from planbridge.flags import hosting, live_robot, spoken
from planbridge.processes import stop_request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Where the page is served, for which robot, and whether it has a button to talk."""
    hosting.add_arguments(parser, port=8766)
    live_robot.add_namespace(parser)
    parser.add_argument(
        "--talk", action="store_true", help="add a button to talk, whose sound is heard on this computer"
    )
    spoken.add_model(parser)
    parser.set_defaults(audio=None)


def run(args: argparse.Namespace) -> int:
    """Serves the page until Ctrl-C."""
    hear = _hearing(args) if args.talk else None
    live_robot.join_the_simulation()
    asyncio.run(_serve(args, stop_request(), hear))
    return 0


def _hearing(args: argparse.Namespace) -> Callable[[bytes], str]:
    import numpy as np

    whisper, _ = spoken.prepare(args)
    return lambda sound: whisper.hear((np.frombuffer(sound, "<i2") / 2**15).astype(np.float32))


async def _serve(args: argparse.Namespace, stop: threading.Event, hear: Callable[[bytes], str] | None) -> None:
    from planbridge_console.bridge_client import bridge_client
    from planbridge_console.feed import Feed
    from planbridge_console.speech import Transcriber

    with bridge_client(args.namespace, feed := Feed()) as client:
        await hosting.host(args, feed, client.obey, stop, Transcriber(hear) if hear else None)
