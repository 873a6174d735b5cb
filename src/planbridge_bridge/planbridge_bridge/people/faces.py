"""Gives each face a lasting id. The embeddings stay in one file on the robot."""

from __future__ import annotations

import json
import os
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

MAX_FACES = 500  # the one that was seen longest ago gives way
MAX_DIMENSIONS = 4096
MARGIN = 0.05


class Faces:
    """Matches face embeddings to stored ones by cosine similarity, and enrols those that are new."""

    def __init__(self, file: Path, least_similarity: float) -> None:
        """Raises ValueError for a file that cannot be used."""
        self._file, self._least = file, least_similarity
        try:
            stored: Any = json.loads(file.read_text()) if file.exists() else {"version": 1, "faces": {}}
            if stored["version"] != 1:
                raise ValueError
            self._faces: dict[str, Any] = {name: np.array(face, dtype=float) for name, face in stored["faces"].items()}
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise ValueError(f"{file} is damaged, or from a newer planbridge") from None

    def identify(self, embedding: Sequence[float]) -> str | None:
        """None for a face that is like two known ones, or nearly like one, or for no usable embedding."""
        face = np.array(embedding, dtype=float)
        length = float(np.linalg.norm(face))
        if not (2 <= len(face) <= MAX_DIMENSIONS and 0 < length < np.inf):
            return None
        face /= length
        alike = [(float(known @ face), name) for name, known in self._faces.items() if known.shape == face.shape]
        (best, name), (second, _), *_ = [*sorted(alike, reverse=True), (-1.0, ""), (-1.0, "")]
        if best >= self._least and best - second >= MARGIN:
            self._faces[name] = self._faces.pop(name)
            return name
        if best >= self._least - 2 * MARGIN:
            return None
        name = f"face-{uuid.uuid4().hex[:12]}"
        self._faces = dict([*self._faces.items(), (name, face)][-MAX_FACES:])
        self._save()
        return name

    def forget(self, name: str) -> None:
        if self._faces.pop(name, None) is not None:
            self._save()

    def _save(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        new = self._file.with_name(f".{self._file.name}.new")
        with open(new, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            json.dump({"version": 1, "faces": {name: face.tolist() for name, face in self._faces.items()}}, file)
        new.replace(self._file)
