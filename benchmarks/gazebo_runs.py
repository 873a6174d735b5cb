"""The fruit task in Gazebo, with the things shuffled anew for each run, judged by where Gazebo has them at the end.

./run bench gazebo_runs [--runs 10] [--first-seed 1]
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time

from planbridge_scene.bddl import read_bddl

TASK = "Put all the fruits in the fridge, then throw the bread into the trash bin."
FRUITS = ("apple.n.01_1", "banana.n.02_1", "orange.n.01_1", "pear.n.01_1")
GOAL = {("inside", fruit, "fridge.n.01_1") for fruit in FRUITS} | {("inside", "bread.n.01_1", "garbagecan.n.01_1")}
NEEDED_SHARE = 0.9


def run(seed: int) -> tuple[bool, bool]:
    """Whether the robot reports success, and whether Gazebo's poses show it."""
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as pictures:
        options = ["--gazebo", "--shuffle", "--seed", str(seed), "--json", "--pictures", pictures]
        command = [sys.executable, "-m", "planbridge", "demo", TASK, *options]
        lines = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    if not (lines and lines[-1].startswith("{")):
        print(f"seed {seed}: the demo ended without a result", flush=True)
        return False, False
    outcome = json.loads(lines[-1])
    facts = read_bddl(outcome["final_bddl"]).facts
    unmet = sorted(fact[1] for fact in GOAL - facts)
    dropped = sorted(fact[1] for fact in facts if fact[0] == "ontop" and fact[2].startswith("floor"))
    print(
        f"seed {seed}: reported {outcome['status']}; not in place: {', '.join(unmet) or 'nothing'}; "
        f"on the floor: {', '.join(dropped) or 'nothing'}; {len(outcome['actions'])} actions; "
        f"{time.monotonic() - began:.0f} s",
        *(line for line in lines if re.search(r"\) failed: ", line)),
        sep="\n",
        flush=True,
    )
    return outcome["status"] == "success", not unmet


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    args = parser.parse_args()
    verdicts = [run(args.first_seed + number) for number in range(args.runs)]
    succeeded, denied = verdicts.count((True, True)), verdicts.count((True, False))
    print(f"{succeeded} of {args.runs} runs succeeded; {denied} reported a success that Gazebo's poses deny")
    return int(succeeded < NEEDED_SHARE * args.runs or denied > 0)


if __name__ == "__main__":
    sys.exit(main())
