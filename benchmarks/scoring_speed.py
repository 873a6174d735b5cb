"""Cached, batched scoring against one plain pass for each of 50 candidates, in processor time.

./run bench scoring_speed [MODEL]
"""

import sys
import time
from itertools import permutations

from planbridge.installing import prepare_models
from planbridge_models.language_model import LanguageModel
from planbridge_planner.saycan.by_model import EXAMPLES

THINGS = [f"{colour} {kind}" for colour in ("red", "green", "blue", "yellow") for kind in ("block", "plate")]


def main(name: str = "HuggingFaceTB/SmolLM2-135M-Instruct") -> None:
    prepare_models(name)
    model = LanguageModel(name)
    prompt = f"{EXAMPLES}\nScene: {', '.join(f'{it} on table' for it in THINGS)}\nTask: Build a tower.\n1."
    candidates = [" done()", *(f" pick_place({a}, {b})" for a, b in permutations(THINGS, 2))][:50]
    model.forget()
    seconds, scores = {}, {}
    for way, score in {"first step": model.score, "prompt cached": model.score, "plain": model.score_plainly}.items():
        began = time.process_time()
        scores[way] = list(map(sum, score(prompt, candidates)))
        seconds[way] = time.process_time() - began
    for way in seconds:
        apart = max(abs(a - b) for a, b in zip(scores[way], scores["plain"], strict=True))
        print(f"{way}: {seconds[way]:.2f} s, {seconds['plain'] / seconds[way]:.0f} times as fast, off by {apart:.1e}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
