"""Run the planner, which robots reach over a WebSocket.

planbridge planner --port 8765
"""

from __future__ import annotations

import argparse
from dataclasses import fields
from pathlib import Path

from planbridge.errors import CommandError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Where the planner listens, where it keeps its data, and how robots are admitted."""
    add = parser.add_argument
    add("--host", help="address to listen on (127.0.0.1); any but loopback needs tokens")
    add("--port", type=int, help="port to listen on (8765); 0 takes a free one")
    add("--data-dir", type=Path, metavar="DIR", help="folder of the SQLite database (~/.local/state/planbridge)")
    add("--token-file", type=Path, metavar="FILE", help="holds the token for any robot, in place of PLANBRIDGE_TOKEN")
    add("--tls-cert", type=Path, metavar="FILE", help="PEM certificate chain; with it the planner serves wss://")
    add("--tls-key", type=Path, metavar="FILE", help="the certificate's key, if it is in a file of its own")
    add("--strategy", metavar="NAME", help="strategy for robots that send no Model-Id (symbolic)")
    add("--idle-timeout-sec", type=float, metavar="S", help="end the session of a robot that is silent so long (600)")
    add("--action-timeout-sec", type=float, metavar="S", help="how long one action may take (600)")
    add("--max-robots", type=int, metavar="N", help="how many robots may be connected at once (10000)")


def run(args: argparse.Namespace) -> int:
    """Serves robots until it is signalled. Bad settings and an unusable database raise CommandError."""
    import asyncio
    import logging

    from planbridge.installing import prepare_planner_models
    from planbridge_planner.server.process import serve_until_signalled
    from planbridge_planner.server.settings import PlannerSettings, SettingsError
    from planbridge_planner.store.database import StoreError

    prepare_planner_models()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    given = {setting.name: getattr(args, setting.name) for setting in fields(PlannerSettings)}
    try:
        asyncio.run(
            serve_until_signalled(PlannerSettings(**{name: it for name, it in given.items() if it is not None}))
        )
    except (SettingsError, StoreError) as error:
        raise CommandError(str(error)) from None
    return 0
