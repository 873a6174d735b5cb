"""Scores from an OpenAI-compatible server whose `completions` echo the prompt's log-probabilities."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from planbridge_models.hub import ModelError
from planbridge_planner.model.endpoint import Endpoint

BATCH = 8  # every answer repeats the whole prompt

_Token = tuple[str, float | None]  # with its log-probability


async def score_at(server: Endpoint, prompt: str, continuations: Sequence[str]) -> list[list[float]]:
    """The prompt is sent alone too, to count its tokens: vLLM's `text_offset` is off by its begin-of-text token."""
    texts, echoes = [prompt, *(prompt + continuation for continuation in continuations)], list[list[_Token]]()
    try:
        for start in range(0, len(texts), BATCH):
            batch = texts[start : start + BATCH]
            # Some servers take a limit of 0 tokens for none.
            request = {"prompt": batch, "echo": True, "logprobs": 1, "max_tokens": 1, "temperature": 0}
            choices = sorted((await server.ask("completions", request))["choices"], key=lambda choice: choice["index"])
            echoes += [_echo(choice, text) for choice, text in zip(choices, batch, strict=True)]
        return [_after(echoes[0], echo) for echo in echoes[1:]]
    except ModelError as error:
        raise ModelError(f"the model's server: {error}") from None
    except (LookupError, TypeError, ValueError):
        raise ModelError("the model's server does not echo the log-probabilities of a prompt") from None


def _echo(choice: Any, text: str) -> list[_Token]:
    """Without the token that was generated. An end of text may or may not be listed as one."""
    tokens = list(zip(choice["logprobs"]["tokens"], choice["logprobs"]["token_logprobs"], strict=True))
    last = tokens[-1][0].strip()
    return tokens if choice.get("finish_reason") == "stop" and last and text.endswith(last) else tokens[:-1]


def _after(prompt: list[_Token], whole: list[_Token]) -> list[float]:
    own = [math.nan if value is None else float(value) for _, value in whole[len(prompt) :]]
    if not prompt or not own or not all(map(math.isfinite, own)):
        raise ValueError
    return own
