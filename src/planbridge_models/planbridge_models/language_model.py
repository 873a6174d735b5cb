"""How likely a local language model finds each of several continuations. It generates nothing."""

from __future__ import annotations

import inspect
import math
import threading
from collections.abc import Sequence
from typing import Any

from planbridge_models.hub import ModelError, loading, optional

MAX_BATCH_TOKENS = 1024
Tokens = tuple[int, ...]


class LanguageModel:
    """Scores are the log-probabilities of a continuation's own tokens. Continuations should begin with a space."""

    def __init__(self, name: str) -> None:
        with loading(name, "a causal language model") as (transformers, folder):
            self._torch = optional("torch")
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            self._model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=self._torch.float32).eval()
        self._new_cache = transformers.DynamicCache
        self._cache, self._cached = self._new_cache(), Tokens()
        arguments = inspect.signature(self._model.forward).parameters  # transformers has renamed it
        self._cache_argument = "cache" if "cache" in arguments else "past_key_values"
        self._lock = threading.Lock()
        self._window = getattr(self._model.config, "sliding_window", None) or math.inf
        self._takes_trees = self._agrees_with_itself()

    def score(self, prompt: str, continuations: Sequence[str]) -> list[list[float]]:
        """The log-probability of each token of each continuation.

        What the prompt shares with the last one is not computed again. The continuations go through the model together
        as one tree, in which those that begin alike share their first tokens.
        """
        prefix, endings = self._tokens(prompt, continuations)
        if not self._takes_trees or len(prefix) + max(map(len, endings), default=0) > self._window:
            return self.score_plainly(prompt, continuations)
        return self._score_trees(prefix, endings)

    def score_plainly(self, prompt: str, continuations: Sequence[str]) -> list[list[float]]:
        """The same, by one whole pass for each continuation."""
        prefix, endings = self._tokens(prompt, continuations)
        scores = []
        with self._lock, self._torch.inference_mode():
            for ending in endings:
                tokens = self._torch.tensor([prefix + ending[:-1]])
                logits = self._model(tokens, use_cache=False, logits_to_keep=len(ending)).logits[0, -len(ending) :]
                scores.append(logits.log_softmax(-1)[range(len(ending)), list(ending)].tolist())
        return scores

    def forget(self) -> None:
        """Drop the last prompt."""
        self._cache, self._cached = self._new_cache(), ()

    def _tokens(self, prompt: str, continuations: Sequence[str]) -> tuple[Tokens, list[Tokens]]:
        prefix = tuple(self._tokenizer.encode(prompt))
        # SentencePiece splits a text differently at its start, so each is split where it will stand.
        tail = prompt[-40:]
        before = self._tokenizer.encode(tail, add_special_tokens=False)
        endings = []
        for text in continuations:
            joined = self._tokenizer.encode(tail + text, add_special_tokens=False)
            is_apart = joined[: len(before)] == before
            endings.append(
                tuple(joined[len(before) :] if is_apart else self._tokenizer.encode(text, add_special_tokens=False))
            )
        if not prefix or not all(endings):
            raise ModelError("the prompt and each continuation need some text")
        longest = len(prefix) + max(map(len, endings), default=0)
        if longest > (limit := getattr(self._model.config, "max_position_embeddings", math.inf)):
            raise ModelError(f"the prompt has {longest} tokens, and the model takes {limit}")
        return prefix, endings

    def _score_trees(self, prefix: Tokens, endings: list[Tokens]) -> list[list[float]]:
        size = max(MAX_BATCH_TOKENS // max(map(len, endings), default=1), 1)
        with self._lock, self._torch.inference_mode():
            try:
                return [
                    s for at in range(0, len(endings), size) for s in self._score_tree(prefix, endings[at : at + size])
                ]
            except BaseException:
                self.forget()
                raise

    def _score_tree(self, prefix: Tokens, endings: list[Tokens]) -> list[list[float]]:
        torch = self._torch
        known = min(
            next((n for n, (a, b) in enumerate(zip(self._cached, prefix, strict=False)) if a != b), len(self._cached)),
            len(prefix) - 1,
        )
        self._keep(known)
        branches = list(dict.fromkeys(ending[:length] for ending in endings for length in range(1, len(ending))))
        row = {branch: number for number, branch in enumerate([(), *branches])}
        fresh = len(prefix) - known
        # Each token sees the prompt and its own branch, and stands where it would stand without the others.
        sees = torch.ones(fresh + len(branches), len(prefix) + len(branches), dtype=torch.bool).tril(known)
        sees[fresh:, len(prefix) :] = False
        links = [(row[branch], row[branch[:length]]) for branch in branches for length in range(1, len(branch) + 1)]
        sees[[fresh - 1 + one for one, _ in links], [len(prefix) - 1 + earlier for _, earlier in links]] = True
        positions = [*range(known, len(prefix)), *(len(prefix) - 1 + len(branch) for branch in branches)]
        output: Any = self._model(
            torch.tensor([[*prefix[known:], *(branch[-1] for branch in branches)]]),
            attention_mask=torch.zeros(sees.shape).masked_fill(~sees, torch.finfo(torch.float32).min)[None, None],
            position_ids=torch.tensor([positions]),
            use_cache=True,
            logits_to_keep=len(row),
            **{self._cache_argument: self._cache},
        )
        self._cached = prefix
        table = output.logits[0, -len(row) :].log_softmax(-1)
        return [table[[row[ending[:n]] for n in range(len(ending))], list(ending)].tolist() for ending in endings]

    def _keep(self, tokens: int) -> None:
        if not tokens:
            self.forget()
        elif surplus := self._cache.get_seq_length() - tokens:
            self._cache.crop(-surplus)

    def _agrees_with_itself(self) -> bool:
        """Some architectures ignore the mask or the positions that a tree needs."""
        sample = ("She put the", [" red cup down", " blue cup away"])
        try:
            fast = self._score_trees(*self._tokens(*sample))
        except (RuntimeError, ValueError, TypeError, AttributeError, IndexError):
            return False
        return all(abs(sum(a) - sum(b)) < 0.01 for a, b in zip(fast, self.score_plainly(*sample), strict=True))
