"""The scorer that asks a language model how likely each step is to come next."""

from __future__ import annotations

import asyncio
import math
import os
import threading
from collections.abc import Awaitable, Callable, Sequence
from functools import cache, partial

from planbridge_models.hub import ModelError
from planbridge_models.language_model import LanguageModel
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.saycan.candidates import CandidateStep, plain_names
from planbridge_planner.saycan.choosing import SayScore
from planbridge_planner.saycan.served import score_at
from planbridge_scene.scene import SUPPORTS, Scene

VARIABLE = "PLANBRIDGE_SCORER"
BY_GOAL, SERVER = "goal", "server"

# From a prompt and its continuations to the log-probabilities of each one's tokens.
Model = Callable[[str, Sequence[str]], Awaitable[list[list[float]]]]

EXAMPLES = """A robot moves one thing at a time, and says done() as soon as its task is complete.

Scene: black block on table, white block on table, white plate on table, duck on table
Task: Put the black block on the white plate.
1. pick_place(black block, white plate)
2. done()

Scene: brown block on table, white block on table, brown bowl on table, white bowl on table
Task: Sort the blocks into the bowls by colour.
1. pick_place(brown block, brown bowl)
2. pick_place(white block, white bowl)
3. done()

Scene: black block on table, brown block on table, white block on table
Task: Stack three blocks, with the white one at the bottom.
1. pick_place(black block, white block)
2. pick_place(brown block, black block)
3. done()

Scene: black block on brown block, brown block on table, white plate on table, duck on table
Task: Move the duck to the plate, then put the brown block there too.
1. pick_place(duck, white plate)
2. pick_place(black block, table)
3. pick_place(brown block, white plate)
4. done()
"""
_LOADING = threading.Lock()


def local_model_name() -> str | None:
    """The model that PLANBRIDGE_SCORER asks to run in this process. None if the goal or a server is to score."""
    name = os.environ.get(VARIABLE, "").strip()
    return None if name.lower() in ("", BY_GOAL, SERVER) else name


def model_from_environment() -> Model | None:
    """None for the scorer that goes by the goal. It may load a model, which takes long. Raises ModelError."""
    if name := local_model_name():
        with _LOADING:
            model = _loaded(name)
        return lambda prompt, continuations: asyncio.to_thread(model.score, prompt, continuations)
    if os.environ.get(VARIABLE, "").strip().lower() != SERVER:
        return None
    if not (endpoint := Endpoint.from_environment()):
        raise ModelError(f"{VARIABLE}={SERVER} needs PLANBRIDGE_MODEL_URL")
    return partial(score_at, endpoint)


@cache
def _loaded(name: str) -> LanguageModel:
    return LanguageModel(name)


class Script:
    """The prompt of one task: examples, the scene in which the task was given, the task, and the steps so far."""

    def __init__(self, model: Model, scene: Scene, task: str) -> None:
        self._model = model
        names = plain_names(scene)
        placed = {
            fact[1]: f" {'on' if fact[0] == 'ontop' else 'in'} {names.get(fact[2], fact[2])}"
            for fact in sorted(scene.facts)
            if fact[0] in SUPPORTS and len(fact) == 3
        }
        things = sorted(names[thing] + placed.get(thing, "") for thing in placed or names if thing in names)
        self._head = f"{EXAMPLES}\nScene: {', '.join(things)}\nTask: {' '.join(task.split())}\n"
        self.steps: list[SayScore] = []

    @property
    def prompt(self) -> str:
        done = "".join(f"{number}. {said.candidate.label}\n" for number, said in enumerate(self.steps, 1))
        return f"{self._head}{done}{len(self.steps) + 1}."

    async def say(self, candidates: Sequence[CandidateStep]) -> list[SayScore]:
        scores = await self._model(self.prompt, [f" {candidate.label}" for candidate in candidates])
        return [
            SayScore(candidate, sum(tokens), math.exp(min(-sum(tokens) / len(tokens), 100)))
            for candidate, tokens in zip(candidates, scores, strict=True)
        ]
