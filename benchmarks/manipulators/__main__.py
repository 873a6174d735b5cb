"""Other makers' manipulators move YCB things in MuJoCo, held by contact alone. docs/evaluation.md has the method.

./run bench manipulators FOLDER --robot so101|stretch3 [--runs 10] [--first-seed 1]
"""

from __future__ import annotations

import argparse
import importlib.util
import sys
from pathlib import Path

from benchmarks.manipulators.robots import SETUPS

NEEDED_SHARE = 0.9


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with SO-ARM100, stretch_urdf and YCB_Dataset in it")
    parser.add_argument("--robot", choices=SETUPS, required=True)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--config", type=Path, help="the robot's file; default: config/examples/ROBOT.yaml")
    parser.add_argument("--speed", type=float, default=4, help="simulated seconds per second, at most")
    parser.add_argument("--pictures", type=Path, help="a folder for a picture of the end of each run")
    args = parser.parse_args()
    setup = SETUPS[args.robot]
    args.config = args.config or Path(__file__).parents[2] / f"config/examples/{args.robot}.yaml"
    for needed in (args.folder / setup.urdf, args.folder / "YCB_Dataset/ycb", args.config):
        if not needed.exists():
            parser.error(f"{needed} is missing; see docs/evaluation.md")
    if not importlib.util.find_spec("mujoco"):
        parser.error("MuJoCo is not on PYTHONPATH; see docs/evaluation.md")
    from benchmarks.manipulators.trial import run

    verdicts = [run(setup, args.first_seed + number, args) for number in range(args.runs)]
    succeeded, denied = verdicts.count((True, True)), verdicts.count((True, False))
    print(f"{succeeded} of {args.runs} runs succeeded; {denied} reported a success that the physics denies")
    return int(succeeded < NEEDED_SHARE * args.runs or denied > 0)


if __name__ == "__main__":
    sys.exit(main())
