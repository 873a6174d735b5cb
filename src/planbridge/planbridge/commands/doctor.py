"""Check a robot's file against the live system, without moving anything. It exits with 1 if it finds a fault.

planbridge doctor --config my_robot.yaml
"""

from __future__ import annotations

import argparse
import asyncio
import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from planbridge.flags import live_robot
from planbridge.terminal import printable

if TYPE_CHECKING:
    from planbridge_bridge.bring_up.finding import Finding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The file to check, where to look for the robot, and the form of the report."""
    parser.add_argument("--config", required=True, type=Path, metavar="FILE", help="the robot's YAML file")
    parser.add_argument("--planner-url", default="", metavar="URL", help="in place of the file's planner.url")
    live_robot.add_looking(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    """Prints the findings, faults last. Returns 1 if there is a fault."""
    live_robot.join_the_simulation()
    findings = asyncio.run(_examine(args))
    faults = sum(finding.state == "fault" for finding in findings)
    if args.json:
        print(json.dumps({"ok": not faults, "findings": list(map(asdict, findings))}))
        return int(bool(faults))
    for finding in sorted(findings, key=lambda finding: ("ok", "warning", "fault").index(finding.state)):
        print(printable(f"{finding.state.upper() if finding.fix else 'ok':8}{finding.subject}: {finding.found}"))
        if finding.fix:
            print(printable(f"{'':8}fix: {finding.fix}"))
    print(f"\n{faults} {'fault' if faults == 1 else 'faults'} found.")
    return int(bool(faults))


async def _examine(args: argparse.Namespace) -> list[Finding]:
    from planbridge_bridge.bring_up.doctor import examine
    from planbridge_bridge.bring_up.finding import Finding
    from planbridge_bridge.bring_up.graph import live_graph
    from planbridge_bridge.config.robot_file import read_config
    from planbridge_bridge.errors import ConfigError
    from planbridge_scene.yaml_file import FileError, error_at

    try:
        config = read_config(args.config, args.planner_url)
        async with live_graph(args.namespace, args.use_sim_time, args.wait) as graph:
            return await examine(graph, config)
    except ConfigError as error:
        mistakes = error_at(args.config, error.location, str(error))
    except FileError as error:
        mistakes = error
    return [
        Finding("fault", "file", line, "see docs/reference/configuration.md") for line in str(mistakes).splitlines()
    ]
