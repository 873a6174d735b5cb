"""A BERT encoder's forward pass. With NumPy alone it needs nothing that a robot does not have already."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from planbridge_planner.words.lexicon import BUILT_IN

PRETRAINED = BUILT_IN / "encoder.npz"
LAYERS, HEADS, MAX_PIECES = 6, 12, 128
_WORDS = "embeddings.word_embeddings.weight"
_LONGEST_PIECE = 20

Array = NDArray[np.float32]


class WordPieces:
    """BERT's WordPiece tokeniser: it cuts each word into the longest pieces that the vocabulary has."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {piece: number for number, piece in enumerate(vocabulary)}

    def encode(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The pieces' ids, and where each word begins among them."""
        ids, starts = [self._ids["[CLS]"]], []
        for word in words:
            starts.append(len(ids))
            ids += self._pieces(word)
        return [*ids, self._ids["[SEP]"]], starts

    def _pieces(self, word: str) -> list[int]:
        ids, at = list[int](), 0
        while at < len(word):
            prefix = "##" if at and word[at].isalnum() and word[at - 1].isalnum() else ""
            ends = range(min(len(word), at + _LONGEST_PIECE), at, -1)
            if not (end := next((end for end in ends if prefix + word[at:end] in self._ids), 0)):
                return [self._ids["[UNK]"]]
            ids, at = [*ids, self._ids[prefix + word[at:end]]], end
        return ids


class Encoder:
    """all-MiniLM-L6-v2, plus the `changes` that fine-tuning has made to it."""

    def __init__(self, changes: Mapping[str, Array] | None = None) -> None:
        stored, self.pieces = _pretrained()
        self._words, self._word_scales = stored[_WORDS], stored[f"{_WORDS}.scale"]
        self._weights = unpacked({name: it for name, it in stored.items() if not name.startswith(_WORDS)})
        for name, change in (changes or {}).items():
            self._weights[name] = self._weights.get(name, 0) + change

    def __call__(self, texts: Sequence[Sequence[int]]) -> list[Array]:
        """The state of each piece of each text. Texts go through together, since the weights are slow to read."""
        weights, ids = self._weights, [piece for text in texts for piece in text]
        owners = np.array([number for number, text in enumerate(texts) for _ in text])
        apart = np.where(owners[:, None] == owners, 0, -1e4).astype(np.float32)
        x = self._words[ids].astype(np.float32) * self._word_scales[ids]
        x += weights["embeddings.position_embeddings.weight"][[at for text in texts for at in range(len(text))]]
        x = self._norm(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            attended = self.linear(self._attend(x, layer, apart), f"{layer}.attention.output.dense")
            x = self._norm(x + attended, f"{layer}.attention.output")
            inner = self.linear(x, f"{layer}.intermediate.dense")
            inner *= 0.5 + 0.5 * np.tanh(inner * (0.7978846 + 0.0356774 * inner * inner))  # GELU
            x = self._norm(x + self.linear(inner, f"{layer}.output.dense"), f"{layer}.output")
        return [x[owners == number] for number in range(len(texts))]

    def linear(self, x: Array, name: str) -> Array:
        return x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _attend(self, x: Array, layer: str, apart: Array) -> Array:
        query, key, value = (
            self.linear(x, f"{layer}.attention.self.{name}").reshape(len(x), HEADS, -1).swapaxes(0, 1)
            for name in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(1, 2) * query.shape[-1] ** -0.5 + apart)
        return (attention @ value).swapaxes(0, 1).reshape(x.shape)

    def _norm(self, x: Array, name: str) -> Array:
        scaled: Array = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-12)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def softmax(x: Array) -> Array:
    """Scores as probabilities along the last axis, computed so that it cannot overflow."""
    powers = np.exp(x - x.max(-1, keepdims=True))
    shares: Array = powers / powers.sum(-1, keepdims=True)
    return shares


def unpacked(stored: Mapping[str, Any]) -> dict[str, Array]:
    """A matrix is stored in bytes, with a `.scale` for each row."""
    names = (name for name in stored if not name.endswith(".scale"))
    return {name: stored[name].astype(np.float32) * stored.get(f"{name}.scale", 1) for name in names}


@cache
def _pretrained() -> tuple[dict[str, Any], WordPieces]:
    with np.load(PRETRAINED) as file:
        stored = dict(file)
    return stored, WordPieces(bytes(stored.pop("pieces")).decode().split())
