"""A detector's labels, in the scene's words."""

from __future__ import annotations

from functools import lru_cache

from planbridge_bridge.config.perception import PerceptionConfig
from planbridge_scene.taxonomy import name_of, synset_for_detection

_COLOURS = "beige black blue brown cyan gold gray green grey orange pink purple red silver white yellow"
COLOURS = frozenset(_COLOURS.split())
MAX_LABEL_CHARS = 100


class Labels:
    """Maps labels to categories. Letter case, and spaces against underscores, make no difference."""

    def __init__(self, settings: PerceptionConfig) -> None:
        self._renamed = {name_of(label): meaning for label, meaning in settings.labels.items()}
        self._ignored = {name_of(label) for label in settings.ignored_labels}
        self._handle = name_of(settings.handle_label)
        self.is_handle = lru_cache(maxsize=4096)(self._is_handle)
        self.category = lru_cache(maxsize=4096)(self._category)

    def _is_handle(self, label: str) -> bool:
        return name_of(self._renamed.get(name_of(label), label)) == self._handle

    def _category(self, label: str) -> str | None:
        """None for a label that is left out of the scene."""
        words = name_of(label[:MAX_LABEL_CHARS])
        if not words or words in self._ignored:
            return None
        return synset_for_detection(self._renamed.get(words, label[:MAX_LABEL_CHARS])).lower()

    def colour(self, word: str | None) -> str | None:
        plain = (word or "").strip().lower()
        return plain.replace("grey", "gray") if plain in COLOURS else None
