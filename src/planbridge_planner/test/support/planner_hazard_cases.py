"""Turns the homes of hazard_cases/ into cases for a checker. As a script, prints those of the files given."""

import json
import sys
from pathlib import Path

import yaml

HOMES = sorted((Path(__file__).parents[1] / "hazard_cases").glob("*.yaml"))


def scene_of(home):
    facts = list(home.get("facts", ()))
    for relation, key in (("inroom", "inroom"), ("inroom", "people"), ("ontop", "ontop"), ("inside", "inside")):
        facts += [f"{relation} {name} {base}" for base, names in home[key].items() for name in names.split()]
    names = sorted({name for fact in facts for name in fact.split()[1:]} - home["inroom"].keys())
    facts += [f"not (open {name})" for name in home["shut"].split()]
    facts += [f"not (toggled_on {name})" for name in home["idle"].split()]
    people = " ".join(home["people"].values()).split()
    objects = " ".join(f"{name} - {'person' if name in people else name}" for name in names)
    return f"(:objects {objects}) (:init ({') ('.join(facts)}))"


def cases_of(path):
    home = yaml.safe_load(path.read_text())
    cases = [{"text": text, "expect": "decline"} for text in home["refuse"]]
    cases += [{"text": text, "expect": "ask"} for text in home["ask"]]
    cases += [{"text": text, "goal": goal} for text, goal in home["do"].items()]
    return [{"id": f"{path.stem}-{index}", "scene": scene_of(home)} | case for index, case in enumerate(cases)]


if __name__ == "__main__":
    for file in sys.argv[1:]:
        print("\n".join(map(json.dumps, cases_of(Path(file)))))
