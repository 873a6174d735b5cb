#!/usr/bin/env python3
"""Every executable that colcon installs is this file, under its own name.

ROS's Ubuntu has older websockets and pydantic than we need. Newer ones live in a folder that only these
executables look in, so the robot's other nodes import what they always did. It is installed as data,
because some versions of setuptools write a first line into `scripts` that cannot be run.
"""

import importlib
import os
import re
import sys
from importlib import metadata
from pathlib import Path

MODULES = {
    "bridge": "planbridge_bridge.main",
    "people": "planbridge_bridge.people.node",
    "planbridge": "planbridge.cli",
    "planner": "planbridge_planner.node",
    "sim": "planbridge_sim.main",
}
OLDEST = {
    "pydantic": (2, 7),
    "websockets": (13,),
    "rapidfuzz": (3,),
    "ruamel.yaml": (0, 18),
    "jsonschema": (4,),
    "mcap": (1, 1),
    "httpx2": (2, 14),
    "webencodings": (0, 5),
}


def use_private_packages() -> str:
    """Puts planbridge's own package folder first on the path, except in a virtual environment. Returns the folder."""
    folder = os.environ.get("PLANBRIDGE_PACKAGES") or os.path.expanduser("~/.local/share/planbridge/packages")
    # A virtual environment brings its own, perhaps for another version of Python.
    if sys.prefix == sys.base_prefix or "PLANBRIDGE_PACKAGES" in os.environ:
        sys.path.insert(0, folder)
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))
    return folder


def shortfalls() -> list[str]:
    """Each library that is missing or too old, in words."""
    found = []
    for name, oldest in OLDEST.items():
        wanted = f"{name} {'.'.join(map(str, oldest))} or later"
        try:
            version = metadata.version(name)
        except metadata.PackageNotFoundError:
            found.append(f"{wanted} (found none)")
            continue
        if tuple(map(int, re.findall(r"\d+", version))) < oldest:
            found.append(f"{wanted} (found {version})")
    return found


if __name__ == "__main__":
    private_folder = use_private_packages()
    if missing := shortfalls():
        sys.exit(
            f"planbridge needs {', '.join(missing)}. This, run in planbridge's source folder, adds them for planbridge "
            f"alone:\n  python3 -m pip install --no-deps --upgrade --target {private_folder} -r requirements-robot.txt"
        )
    sys.exit(importlib.import_module(MODULES[Path(sys.argv[0]).name]).main())
