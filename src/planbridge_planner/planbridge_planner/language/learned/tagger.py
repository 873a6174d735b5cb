"""Cuts an English text into segments, each with an intent and slots. tools/train_tagger.py trains it."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise

import numpy as np

from planbridge_planner.language.errands.templates import TemplateWord
from planbridge_planner.words.encoder import MAX_PIECES, Array, Encoder, softmax, unpacked
from planbridge_planner.words.lexicon import BUILT_IN

WEIGHTS = BUILT_IN / "tagger.npz"
# Whether these end one segment or begin the next is not learned.
JOINTS = frozenset((*".,;:!?", "and", "then", "but", "so"))
_LOADING = threading.Lock()


@dataclass
class TaggedSegment:
    """The words from `start` to `end`. Each slot is its kind, and where it starts and ends.

    The network is as sure of "hit Bob with the hammer" as of "hand Bob the hammer". So `unfamiliar` has the
    words outside its slots that training never had with this intent.
    """

    intent: str
    start: int
    end: int
    confidence: float
    slots: list[tuple[str, int, int]]
    unfamiliar: list[int]


def spellings_of(words: Sequence[TemplateWord]) -> list[str]:
    """What is between quotation marks is only passed on, so it does not matter what it says."""
    return ['"words"' if word.is_quoted else word.text for word in words]


class Tagger:
    """The trained intent and slot model: a BERT encoder with linear heads, loaded from the packaged weights."""

    def __init__(self) -> None:
        with np.load(WEIGHTS) as file:
            stored = dict(file)
        self._intents, self._slots = (str(stored.pop(name)).split() for name in ("intents", "slots"))
        wordings = bytes(stored.pop("wordings")).decode().splitlines()
        self._wordings = {intent: set(line.split()) for intent, line in zip(self._intents, wordings, strict=True)}
        self._encoder = Encoder(unpacked(stored))

    def segments(self, words: Sequence[TemplateWord]) -> list[TaggedSegment]:
        """Nothing for a text that is too long."""
        ids, starts = self._encoder.pieces.encode(spellings_of(words))
        if len(ids) > MAX_PIECES:
            return []
        states = self._encoder([ids])[0][starts]
        begins, intents, slots, opens = (
            softmax(self._encoder.linear(states, head)) for head in ("begins", "intent", "slot", "opens")
        )
        telling = [at for at, word in enumerate(words) if word.text not in JOINTS]
        cuts = [at for at in telling if at == telling[0] or begins[at, 1] > 0.5]
        segments = []
        for start, end in zip(cuts, [*cuts[1:], len(words)], strict=False):
            own = [at for at in telling if start <= at < end]
            votes = intents[own].mean(0)
            sure = min(votes.max(), slots[own].max(1).min(), begins[own[start == cuts[0] :]].max(1).min(initial=1))
            spans = self._spans(slots, opens, start, own[-1] + 1)
            intent, outside = self._intents[votes.argmax()], (at for at in own if not slots[at].argmax())
            unfamiliar = [at for at in outside if words[at].text not in self._wordings[intent]]
            segments.append(TaggedSegment(intent, start, end, float(sure), spans, unfamiliar))
        return segments

    def _spans(self, slots: Array, opens: Array, start: int, end: int) -> list[tuple[str, int, int]]:
        spans: list[tuple[str, int, int]] = []
        for kind, run in groupby(range(start, end), lambda at: int(slots[at].argmax())):
            first, *rest = run
            cuts = [first, *(at for at in rest if opens[at, 1] > 0.5), first + 1 + len(rest)]
            spans += [(self._slots[kind], one, other) for one, other in pairwise(cuts) if kind]
        return spans


def tagger() -> Tagger:
    """One for all robots."""
    with _LOADING:
        return _loaded()


@cache
def _loaded() -> Tagger:
    return Tagger()
