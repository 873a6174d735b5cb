"""Serve the operator's web page for a running bridge.

planbridge console --open
"""

from __future__ import annotations

import argparse
import asyncio
import threading

from planbridge.flags import hosting, live_robot
from planbridge.processes import stop_request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    hosting.add_arguments(parser, port=8766)
    live_robot.add_namespace(parser)


def run(args: argparse.Namespace) -> int:
    live_robot.join_the_simulation()
    asyncio.run(_serve(args, stop_request()))
    return 0


async def _serve(args: argparse.Namespace, stop: threading.Event) -> None:
    from planbridge_console.bridge_client import bridge_client
    from planbridge_console.feed import Feed

    with bridge_client(args.namespace, feed := Feed()) as client:
        await hosting.host(args, feed, client.obey, stop)
