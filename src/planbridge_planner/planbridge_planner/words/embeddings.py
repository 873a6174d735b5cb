"""How near in meaning two phrases are, by the pretrained sentence encoder."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cache

import numpy as np

from planbridge_planner.words.encoder import MAX_PIECES, Array, Encoder

_BATCH = 48
_MAX_KEPT = 20_000
_kept: dict[str, Array] = {}
_lock = threading.Lock()


def similarities(phrases: Sequence[str], others: Sequence[str]) -> list[list[float]]:
    """The cosine of each phrase with each of the others."""
    if not (phrases and others):
        return [[] for _ in phrases]
    with _lock:
        vectors = _embedded([*phrases, *others])
    rows: list[list[float]] = (vectors[: len(phrases)] @ vectors[len(phrases) :].T).tolist()
    return rows


def _embedded(phrases: list[str]) -> Array:
    if len(_kept) > _MAX_KEPT:
        _kept.clear()
    new, encoder = [phrase for phrase in dict.fromkeys(phrases) if phrase not in _kept], _encoder()
    for batch in (new[at : at + _BATCH] for at in range(0, len(new), _BATCH)):
        states = encoder([encoder.pieces.encode(phrase.split())[0][:MAX_PIECES] for phrase in batch])
        means = (state.mean(0) for state in states)
        _kept.update((phrase, mean / np.linalg.norm(mean)) for phrase, mean in zip(batch, means, strict=True))
    return np.array([_kept[phrase] for phrase in phrases])


@cache
def _encoder() -> Encoder:
    return Encoder()
