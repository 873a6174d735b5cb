"""Writes docs/reference/commands.md from the command line's own parser.

./run exec python src/planbridge/tools/write_commands.py
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from planbridge.cli import make_parser
from planbridge.environment.ros import COMMANDS_WITHOUT_ROS

PAGE = Path(__file__).resolve().parents[3] / "docs/reference/commands.md"
PREFACE = """# Commands

<!-- Written by src/planbridge/tools/write_commands.py. Change the commands, and run that. -->

`planbridge` stands for `./run` in a checkout, and for `ros2 run planbridge planbridge` in a colcon workspace. `./run`
also has [`test`, `bench` and `exec`](../../CONTRIBUTING.md). A flag's default is in brackets.

Every command exits with 2 on a mistake in the command or the set-up. `demo` and `say` exit with 0 on success, 1 if the
task failed, 3 if the robot only answered, asked or declined, and 130 if the task was broken off: by Ctrl-C, by
somebody else, or by a question that arose halfway.
"""
VARIABLES = """## Environment variables

| Variable | |
| --- | --- |
| `PLANBRIDGE_TOKEN` | The secret that bridge and planner [share](../how-to/fleet.md#tokens) |
| `PLANBRIDGE_CONSOLE_TOKEN` | The [console's](../how-to/console.md#from-another-computer) |
| `PLANBRIDGE_DATABASE_URL` | PostgreSQL, for [several planners](../how-to/fleet.md) |
| `PLANBRIDGE_WORDS` | [Words](file-formats.md#word-files) of your own |
| `PLANBRIDGE_HAZARDS` | [Hazard rules](file-formats.md#hazard-rules) of your own, for the planner |
| `PLANBRIDGE_MODEL_URL`, `PLANBRIDGE_MODEL_NAME`, `PLANBRIDGE_MODEL_KEY`, `PLANBRIDGE_MODEL_TIMEOUT_SEC`, `PLANBRIDGE_MODEL_PICTURES` | An optional [language model](../how-to/language-model.md) |
| `PLANBRIDGE_SCORER` | What scores the steps of [SayCan](../explanation/saycan.md) |
| `PLANBRIDGE_DETECTOR`, `PLANBRIDGE_DETECTOR_MIN_SCORE` | The [planner's detector](../how-to/speech-and-sight.md#in-the-planner) |
| `PLANBRIDGE_PYTHON`, `PLANBRIDGE_CACHE`, `PLANBRIDGE_PACKAGES` | Where things are [installed](../how-to/install.md) |
"""  # noqa: E501


def page() -> str:
    (commands,) = (action for action in make_parser()._actions if isinstance(action, argparse._SubParsersAction))
    links: dict[bool, list[str]] = {True: [], False: []}
    for name in commands.choices:
        links[name not in COMMANDS_WITHOUT_ROS].append(f"[`{name}`](#{name})")
    index = [f"- **With ROS:** {', '.join(links[True])}", f"- **Without:** {', '.join(links[False])}"]
    described: dict[str, str] = {}
    sections = ["\n".join(_section(name, parser, described)) for name, parser in commands.choices.items()]
    return "\n".join([PREFACE, *index, "", *sections, VARIABLES])


def _section(name: str, parser: argparse.ArgumentParser, described: dict[str, str]) -> Iterator[str]:
    """`described` has the command under which each row first stood, so that a shared group is explained once."""
    example = (parser.epilog or "").partition("\n")[2].strip()
    yield from (f"## {name}", "", parser.description or "", "", "```sh", example, "```", "")
    shared: dict[str, dict[str, str]] = {}
    for action in parser._actions:
        if not isinstance(action, argparse._HelpAction):
            required = "required: " if action.required and action.option_strings else ""
            row = f"- `{_usage(action)}`: {required}{action.help}"
            if (first := described.setdefault(row, name)) == name or required or not action.option_strings:
                yield row
            else:
                shared.setdefault(first, {})[f"`{action.option_strings[0]}`"] = row
    for first, rows in shared.items():
        yield from [f"- {', '.join(rows)}: as for [`{first}`](#{first})"] if len(rows) > 1 else rows.values()
    yield ""


def _usage(action: argparse.Action) -> str:
    value = "|".join(action.choices) if action.choices else str(action.metavar or action.dest.upper())
    value = {0: "", "?": f"[{value}]", "*": f"[{value} ...]", argparse.REMAINDER: "..."}.get(action.nargs, value)
    return " ".join([*action.option_strings, value]).strip()


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
