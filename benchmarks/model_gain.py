"""What a language model adds, on model-written texts that the planner's own understanding cannot read.

PLANBRIDGE_MODEL_URL=http://127.0.0.1:8080/v1 ./run bench model_gain [EVERY]

With EVERY, only every so many texts are tried. A proposal is right if a yes leads to just the model-labelled actions.
"""

from __future__ import annotations

import os
import sys
import time
from collections import Counter
from pathlib import Path
from unittest import mock

from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.usual_robot import usual_skills
from planbridge_protocol.messages import Function
from planbridge_scene.bddl import read_bddl

SCENE = Path(__file__).parents[1] / "src/planbridge_planner/test/language_cases/cottage.bddl"
LEVEL = {"type": "object", "properties": {"level": {"type": "integer", "maximum": 10}}, "required": ["level"]}
MORE_SKILLS = [
    Function(name="honk", description="Sound the horn"),
    Function(name="set_volume", description="Set the loudspeaker's volume", parameters=LEVEL),
]
MEANS = ("navigate", "pick", "look_at", "wait")  # these do not count, nor does opening a door and shutting it again
# Each text with what should be done, or None if nothing should be proposed.
CASES: dict[str, list[str] | None] = {
    "Yeet the banana into the bin": ["place_inside(banana_1, bin_1)"],
    "Silence the television": ["toggle_off(tv_1)"],
    "Toot three times": ["honk()"] * 3,
    "Mow the lawn": None,
    "Reunite the pillow with the sofa": ["place_on(pillow_1, sofa_1)"],
    "Chauffeur the laptop to the bed": ["place_on(laptop_1, bed_1)"],
    "Crank yourself up to seven": ["set_volume(7)"],
    "Fold the towel": None,
    "Cierra la ventana": ["close(window_1)"],
    "Stell die Milch auf den Schreibtisch": ["place_on(milk_1, desk_1)"],
    "Should the window be gaping, toot, else illuminate the lamp": ["honk()"],
    "Peel the banana": None,
    "Smuggle the yogurt into the fridge": ["place_inside(yogurt_1, fridge_1)"],
    "Banish both books to the bookcase": ["place_inside(book_1, bookcase_1)", "place_inside(book_2, bookcase_1)"],
    "Illuminate the lamp for five seconds": ["toggle_on(lamp_1)", "toggle_off(lamp_1)"],
    "Repair the laptop": None,
    "Crack the cabinet open": ["open(cabinet_1)"],
    "Hush yourself down to 2, then toot": ["set_volume(2)", "honk()"],
    "Crank yourself up to fifty": None,
    "Vacuum the bedroom": None,
}


def main() -> None:
    if not Endpoint.from_environment():
        sys.exit(__doc__)
    verdicts: Counter[str] = Counter()
    cases, began = list(CASES.items())[:: int(sys.argv[1]) if sys.argv[1:] else 1], time.monotonic()
    for text, wanted in cases:
        verdict, said = judged(text, wanted)
        verdicts[f"{'doable' if wanted else 'not doable'}, {verdict}"] += 1
        print(f"{verdict}: {text} -> {said}", flush=True)
    print(*(f"{verdict}: {count}" for verdict, count in sorted(verdicts.items())), sep="\n")
    print(f"{(time.monotonic() - began) / len(cases):.1f} s for each text")


def judged(text: str, wanted: list[str] | None) -> tuple[str, str]:
    """The verdict, and what the robot said."""
    with mock.patch.dict(os.environ, PLANBRIDGE_MODEL_URL=""):
        if (alone := robot().preview(text)).status != "declined":
            return "read without the model", alone.message
    asking = robot()
    if (asked := asking.preview(text)).status != "question":
        return "no proposal", asked.message
    done = [action for _, actions in asking.preview("Yes").steps for action in actions]
    return "right proposal" if deeds(done) == wanted else "wrong proposal", asked.message


def robot() -> ImaginedRobot:
    return ImaginedRobot(read_bddl(SCENE.read_text()), [*usual_skills(), *MORE_SKILLS])


def deeds(actions: list[str]) -> list[str]:
    doors = {it.removeprefix("open") for it in actions} & {it.removeprefix("close") for it in actions}
    passing = {f"{verb}{door}" for verb in ("open", "close") for door in doors}
    return [it for it in actions if it not in passing and it.partition("(")[0] not in MEANS]


if __name__ == "__main__":
    main()
