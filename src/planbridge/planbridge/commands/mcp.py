"""Offer a running bridge to a language-model agent. It is an MCP server on standard input and output.

planbridge mcp --read-only
"""

from __future__ import annotations

import argparse
import asyncio

from planbridge.flags import live_robot
from planbridge.installing import prepare_mcp


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Which robot is offered, and whether an agent may move it."""
    live_robot.add_namespace(parser)
    parser.add_argument("--read-only", action="store_true", help="offer only the tools that look and preview")


def run(args: argparse.Namespace) -> int:
    """Installs the SDK if it is missing, and serves on standard input and output."""
    prepare_mcp()

    from planbridge.mcp_server import serve

    asyncio.run(serve(args.namespace, is_read_only=args.read_only))
    return 0
