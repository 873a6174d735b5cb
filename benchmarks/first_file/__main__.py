"""How much of each example file `planbridge init` writes, from a live graph that serves the maker's own description.

./run bench first_file FOLDER [ROBOT ...]

FOLDER holds ROBOT.urdf, and ROBOT.srdf for a robot with MoveIt. What `init` writes is kept there as ROBOT.yaml.
"""

from __future__ import annotations

import argparse
import math
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from benchmarks.first_file.robots import ROBOTS
from benchmarks.first_file.stand_in import serving
from planbridge.domain import private_domain
from planbridge_bridge.config.robot_file import Config, read_config
from planbridge_scene.yaml_file import FileError

EXAMPLES = Path(__file__).parents[2] / "config/examples"
NOT_THE_BODY = ("robot", "rooms", "places", "furniture")
WHOLE = ("home", "max_speeds", "telescopes", "coupled_joints")  # mappings that are one setting
NAMED = ("arms", "cameras")  # their names are a free choice, so they are paired in order


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("robots", nargs="*", default=list(ROBOTS))
    args = parser.parse_args()
    for name in args.robots:
        urdf, srdf, written = (args.folder / f"{name}.{kind}" for kind in ("urdf", "srdf", "yaml"))
        with private_domain() as variables:
            os.environ.update(variables)
            with serving(ROBOTS[name], urdf.read_text(), srdf.read_text() if srdf.exists() else ""):
                command = [sys.executable, "-m", "planbridge", "init", "--wait", "60"]
                written.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        try:
            read_config(written)
        except FileError as error:
            print(f"{name}: {error}", flush=True)
            continue
        if (example := EXAMPLES / f"{name}.yaml").exists():
            print(f"{name}: {score(example, written)}", flush=True)


def score(example: Path, written: Path) -> str:
    """Each setting of the example is a line. A default counts as written, since `init` need not repeat it."""
    given, offered = (yaml.safe_load(path.read_text()) for path in (example, written))
    wanted, found = (_by_number(read_config(path)) for path in (example, written))
    paths = [path for path in _paths(given) if path[0] not in NOT_THE_BODY]
    wrong = [path for path in paths if not _agree(_at(wanted, path), _at(found, path))]
    absent = [path for path in wrong if path not in list(_paths(offered))]
    share = f"of {len(paths)} lines, {len(paths) - len(absent)} are written, {len(paths) - len(wrong)} with that value"
    misses = (f"\n  {'.'.join(map(str, path))}: {_at(found, path)}, not {_at(wanted, path)}" for path in wrong)
    return share + "".join(misses)


def _by_number(config: Config) -> Any:
    """With the names of arms and cameras replaced, also where they are referred to."""
    settings = config.model_dump(mode="json")
    senses = settings["perception"]
    arms, cameras = list(settings["arms"]), list(senses["cameras"])
    for part in [settings["head"] or {}, *senses["detections"], *senses["cameras"].values()]:
        for key, names in (("camera", cameras), ("arm", arms)):
            part |= {key: names.index(part[key])} if part.get(key) else {}
    settings["arms"], senses["cameras"] = list(settings["arms"].values()), list(senses["cameras"].values())
    return settings


def _paths(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    last = path[-1] if path else None
    if last in (*NAMED, "detections"):
        for number, part in enumerate(value.values() if last in NAMED else value):
            yield from _paths(part, (*path, number))
    elif isinstance(value, dict) and last not in WHOLE:
        for key, part in value.items():
            yield from _paths(part, (*path, key))
    else:
        yield path


def _at(settings: Any, path: tuple[Any, ...]) -> Any:
    try:
        return _at(settings[path[0]], path[1:]) if path else settings
    except (KeyError, IndexError, TypeError):
        return None


def _agree(wanted: Any, found: Any) -> bool:
    """Numbers within a tenth or 0.005, and a list of names if it has all that are wanted."""
    if isinstance(wanted, int | float) and isinstance(found, int | float):
        return math.isclose(wanted, found, rel_tol=0.1, abs_tol=0.005)
    if isinstance(wanted, dict) and isinstance(found, dict):
        return wanted.keys() == found.keys() and all(_agree(wanted[key], found[key]) for key in wanted)
    if isinstance(wanted, list) and isinstance(found, list):
        if all(isinstance(it, str) for it in wanted):
            return set(wanted) <= set(found)
        return len(wanted) == len(found) and all(map(_agree, wanted, found))
    return bool(wanted == found)


if __name__ == "__main__":
    main()
