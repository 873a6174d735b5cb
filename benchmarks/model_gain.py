"""What a language model adds, on model-written texts that the planner's own understanding cannot read.

PLANBRIDGE_MODEL_URL=http://127.0.0.1:8080/v1 ./run bench model_gain
"""

from __future__ import annotations

import sys
import time
from collections import Counter
from pathlib import Path

from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.preview import preview
from planbridge_planner.usual_robot import usual_skills
from planbridge_scene.bddl import read_bddl

SCENE = Path(__file__).parents[1] / "src/planbridge_planner/test/language_cases/cottage.bddl"
# Each text with the right proposal, or None if there should be none.
CASES = {
    "Could the carrot go into the sink?": "put the carrot in the sink",
    "Yeet the banana into the bin": "put the banana in the trash can",
    "Give the plate a wash": "wash the plate",
    "Silence the television": "switch off the tv",
    "Smuggle the yogurt into the fridge": "put the yogurt in the fridge",
    "Reunite the pillow with the sofa": "put the pillow on the sofa",
    "Crack the cabinet open": "open the cabinet",
    "Chauffeur the laptop to the bed": "put the laptop on the bed",
    "Zap the milk": "heat the milk",
    "Julienne the carrot": "slice the carrot",
    "Stell die Milch auf den Schreibtisch": "put the milk on the desk",
    "Cierra la ventana": "close the window",
    "Mow the lawn": None,
    "Fold the towel": None,
    "Peel the banana": None,
    "Sing a song": None,
    "Repair the laptop": None,
    "Vacuum the bedroom": None,
}


def main() -> None:
    if not Endpoint.from_environment():
        sys.exit(__doc__)
    scene = read_bddl(SCENE.read_text())
    verdicts: Counter[str] = Counter()
    began = time.monotonic()
    for text, wanted in CASES.items():
        said = preview(text, scene, usual_skills()).message
        proposal = said.removeprefix("Do you want me to ").rstrip("?") if said.startswith("Do you want") else None
        verdict = "no proposal" if proposal is None else "right proposal" if proposal == wanted else "wrong proposal"
        verdicts[f"{'doable' if wanted else 'not doable'}, {verdict}"] += 1
        print(f"{text} -> {said}", flush=True)
    print(*(f"{verdict}: {count}" for verdict, count in sorted(verdicts.items())), sep="\n")
    print(f"{(time.monotonic() - began) / len(CASES):.1f} s for each text")


if __name__ == "__main__":
    main()
