"""Run benchmarks and print their tables. docs/evaluation.md has the figures and the method.

./run bench                    the usual ones, in about eight minutes
./run bench NAME...            these
./run bench NAME --OPTION...   one, with options of its own; see ./run bench NAME --help
"""

from __future__ import annotations

import argparse
import ast
import os
import re
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

USUAL = ("bridge", "planning", "fleet")


def summaries() -> dict[str, str]:
    """By name. A benchmark is a module here, or a package with a `__main__`."""
    here = Path(__file__).parent
    files = {file.stem: file for file in here.glob("[!_]*.py")}
    files |= {file.parent.name: file for file in here.glob("*/__main__.py")}
    docstrings = {name: ast.get_docstring(ast.parse(files[name].read_text())) or "" for name in sorted(files)}
    return {name: docstring.partition("\n")[0] for name, docstring in docstrings.items()}


def machine() -> str:
    models = re.findall(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()) or [os.uname().machine]
    return f"{len(os.sched_getaffinity(0))} cores of {models[0]}, Python {sys.version.split()[0]}"


def main(arguments: list[str]) -> int:
    known = summaries()
    names = list(takewhile(known.__contains__, arguments))
    options = arguments[len(names) :]
    is_mistyped = len(names) == 1 and names[0] in USUAL and options and not options[0].startswith("-")
    if is_mistyped or (options and len(names) != 1):
        listing = "\n".join(f"  {name:14}{summary}" for name, summary in known.items())
        parser = argparse.ArgumentParser(
            prog="./run bench",
            description=__doc__,
            epilog=f"benchmarks:\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("names", nargs="*", metavar="NAME", choices=known)
        parser.parse_known_args(arguments)
        parser.error("options go with one NAME only")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as our commands do
    print(f"{machine()}; load {os.getloadavg()[0]:.1f} at the start")
    failed = []
    for name in names or USUAL:
        print(f"\n## {name}\n", flush=True)
        # Not `run`, which on Ctrl-C would kill a benchmark before it has ended its own processes.
        if subprocess.Popen([sys.executable, "-m", f"benchmarks.{name}", *options]).wait():
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
