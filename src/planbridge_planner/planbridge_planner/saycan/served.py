"""Scores from an OpenAI-compatible server whose `completions` echo the prompt's log-probabilities."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from planbridge_models.hub import ModelError
from planbridge_planner.model import endpoint

BATCH = 8  # every answer repeats the whole prompt


async def score_at(server: endpoint.Endpoint, prompt: str, continuations: Sequence[str]) -> list[list[float]]:
    scores = []
    for start in range(0, len(continuations), BATCH):
        texts = [prompt + continuation for continuation in continuations[start : start + BATCH]]
        # Some servers take a limit of 0 tokens for none. The one token that comes is not looked at.
        request = {"prompt": texts, "echo": True, "logprobs": 1, "max_tokens": 1, "temperature": 0}
        try:
            choices = sorted((await server.ask("completions", request))["choices"], key=lambda choice: choice["index"])
            scores += [_own_tokens(it, len(prompt), len(text)) for it, text in zip(choices, texts, strict=True)]
        except endpoint.ModelError as error:
            raise ModelError(f"the model's server: {error}") from None
        except (LookupError, TypeError, ValueError):
            raise ModelError("the model's server does not echo the log-probabilities of a prompt") from None
    return scores


def _own_tokens(choice: Any, start: int, end: int) -> list[float]:
    tokens = zip(choice["logprobs"]["text_offset"], choice["logprobs"]["token_logprobs"], strict=True)
    offsets = choice["logprobs"]["text_offset"]
    own = [float(value) for offset, value in tokens if start <= offset < end]
    if not own or min(offsets) >= start or not all(map(math.isfinite, own)):
        raise ValueError
    return own
