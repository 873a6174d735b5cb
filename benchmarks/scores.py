"""The checker's verdicts on each set of cases, with the third that is set aside reported apart.

    ./run bench scores ../shared

A case is set aside if the SHA-256 of its id is divisible by three. Its failures are not shown.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring.planner import planner_process

SETS = ("instructions", "behavior", "behavior --slip 0.2", "alfred", "huric", "saycan")
SETS += ("rearrangement", "knowno", "tidybot", "home_assistant")
ERRANDS = ("base", "league", "crowd")


def is_set_aside(case: dict[str, str]) -> bool:
    return int(hashlib.sha256(case["id"].encode()).hexdigest(), 16) % 3 == 0


def read_cases(file: Path) -> list[dict[str, str]]:
    folder, cases = file.parent, [json.loads(line) for line in file.read_text().splitlines()]
    return [case if "(" in case["scene"] else {**case, "scene": (folder / case["scene"]).read_text()} for case in cases]


def play(command: list[str], cases: list[dict[str, str]], file: Path) -> tuple[int, int, int]:
    """How many passed, how many acted wrongly, and how many there were."""
    file.write_text("".join(f"{json.dumps(case)}\n" for case in cases))
    output = subprocess.run([*command, file], capture_output=True, text=True).stdout
    passed, wrong = re.findall(r": (\d+)/\d+ passed \S+ (\d+) acted wrongly", output)[-1]
    return int(passed), int(wrong), len(cases)


def cell(passed: int, wrong: int, count: int) -> str:
    return f"{passed}/{count} ({passed / count:.1%}), {wrong} wrong ({wrong / count:.1%})"


def table(shared: Path, url: str, scratch: Path) -> None:
    print("| Set | All | Worked with | Set aside |\n| --- | --- | --- | --- |")
    for name in (*SETS, *(f"errands/{name}" for name in ERRANDS)):
        path, *options = name.split()
        file, checker = (f"{path}.jsonl", "errands") if "/" in path else (f"{path}/cases.jsonl", "planner")
        cases = read_cases(shared / "data" / file)
        command = [sys.executable, str(shared / f"check/drive_{checker}.py"), "--url", url, *options]
        parts = [[case for case in cases if is_set_aside(case) == aside] for aside in (False, True)]
        seen, aside = (play(command, part, scratch / "cases.jsonl") for part in parts)
        print(f"| `{name}` | {cell(*map(sum, zip(seen, aside, strict=True)))} | {cell(*seen)} | {cell(*aside)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder with check/ and data/")
    folder = parser.parse_args().shared
    with tempfile.TemporaryDirectory() as scratch, planner_process() as (_, url):
        table(folder, url, Path(scratch))
