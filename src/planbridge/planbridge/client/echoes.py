"""A microphone also hears the robot, whose own words must be no instruction and no answer."""

from __future__ import annotations

import difflib
import re
import time
from collections import deque

SEC_PER_LETTER = 0.3  # slower than any voice, also in Chinese
HEARING_SEC = 10.0  # for the pause that ends an utterance, and for Whisper
ALIKE = 0.72
_MAX_SENTENCES = 40
_MAX_LETTERS = 300


class Echoes:
    """An utterance ends at a pause, so an echo is a run of whole sentences. "The blue one" is then no echo of
    "The red one or the blue one?"
    """

    def __init__(self) -> None:
        self._expected: deque[tuple[str, float]] = deque(maxlen=_MAX_SENTENCES)  # each with the time until which

    def expect(self, text: str) -> None:
        now = time.monotonic()
        for sentence in filter(None, map(_letters, re.split(r"[.!?;:]\s|[。！？；\n]", text))):
            begins_at = max([now, *(until - HEARING_SEC for _, until in self._expected)])
            self._expected.append((sentence, begins_at + SEC_PER_LETTER * len(sentence) + HEARING_SEC))

    def take(self, heard: str) -> bool:
        """Whether these are the robot's words. Each sentence comes back once."""
        left, letters = [it for it in self._expected if it[1] > time.monotonic()], _letters(heard)
        runs = [(first, end) for first in range(len(left)) for end in range(first + 1, len(left) + 1)]

        def likeness(run: tuple[int, int]) -> float:
            said = "".join(sentence for sentence, _ in left[run[0] : run[1]])[:_MAX_LETTERS]
            matcher = difflib.SequenceMatcher(None, said, letters, autojunk=False)
            return matcher.ratio() if matcher.real_quick_ratio() >= ALIKE else 0

        best = max(runs, key=likeness, default=None)
        if best is None or likeness(best) < ALIKE:
            return False
        self._expected = deque(left[best[1] :], _MAX_SENTENCES)
        return True


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())[:_MAX_LETTERS]
