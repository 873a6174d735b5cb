"""A microphone also hears the robot, whose own words must be no instruction and no answer."""

from __future__ import annotations

import re
from collections import deque
from dataclasses import dataclass

from rapidfuzz import fuzz

SEC_PER_LETTER, SEC_PER_HANZI, SEC_PER_SENTENCE = 0.085, 0.3, 0.3  # of a usual voice
SLOWEST, FASTEST = 2.0, 0.6  # other voices' times, as multiples of those
LAG_SEC = 2.0  # until a voice begins to speak
ALIKE, PART_ALIKE = 72, 85  # in percent
SHORTEST_PART = 8  # letters, so that a "no" is not found in "do not"
_MAX_SENTENCES = 40
_MAX_LETTERS = 300


@dataclass(frozen=True)
class _Sentence:
    text: str
    begins_at: float
    sec: float
    over_by: float  # even in the slowest voice


class EchoFilter:
    """The sentences that the robot has said and that have not come back yet. Each comes back once.

    An utterance ends at a pause, so an echo is a run of whole sentences. "The blue one" is then no echo of
    "The red one or the blue one?"
    """

    def __init__(self) -> None:
        self._expected: deque[_Sentence] = deque(maxlen=_MAX_SENTENCES)
        self._said: deque[_Sentence] = deque(maxlen=_MAX_SENTENCES)  # also those that have come back

    def expect(self, text: str, now: float) -> float:
        """Returns when a usual voice will have said it."""
        ends_at, over_by = now, now + LAG_SEC
        if self._expected:
            last = self._expected[-1]
            ends_at, over_by = max(ends_at, last.begins_at + last.sec), max(over_by, last.over_by)
        for sentence in _sentences(text):
            letters = _letters(sentence)
            sec = SEC_PER_SENTENCE + sum(SEC_PER_HANZI if "一" <= it <= "鿿" else SEC_PER_LETTER for it in letters)
            over_by += SLOWEST * sec
            self._expected.append(_Sentence(sentence, ends_at, sec, over_by))
            self._said.append(self._expected[-1])
            ends_at += sec
        return ends_at

    def said_since(self, began_at: float) -> str:
        """What the robot may have been saying during talk that began then."""
        return " ".join(it.text for it in self._left(began_at))

    def take_by_words(self, heard: str, began_at: float) -> str | None:
        """None if it does not begin with the robot's words. Else the rest: a quick answer leaves no pause."""
        left, parts = self._left(began_at), _sentences(heard)
        runs = [(first, end) for first in range(len(left)) for end in range(first + 1, len(left) + 1)]
        said = {run: _letters("".join(it.text for it in left[run[0] : run[1]])) for run in runs}
        beginnings = {count: _letters("".join(parts[:count])) for count in range(1, len(parts) + 1)}
        fits = (
            (fuzz.ratio(letters, beginning), count, end)
            for (_, end), letters in said.items()
            for count, beginning in beginnings.items()
        )
        likeness, count, end = max(fits, default=(0.0, 0, 0))
        if likeness < ALIKE:
            return None
        self._expected = deque(left[end:], _MAX_SENTENCES)
        return " ".join(parts[count:])

    def is_part(self, heard: str, began_at: float) -> bool:
        """Whether it is a piece of a sentence that was still being said. Noise or a long comma can split one."""
        letters = _letters(heard)
        unfinished = (_letters(it.text) for it in self._said if began_at < it.begins_at + it.sec)
        return any(
            SHORTEST_PART <= len(letters) < len(said) and fuzz.partial_ratio(letters, said) >= PART_ALIKE
            for said in unfinished
        )

    def take_by_time(self, began_at: float, sec: float) -> bool:
        """Whether talk began when the robot's next sentence was due, and lasted about as long as its words.

        This knows an echo that is badly misheard or translated.
        """
        left = self._left(began_at)
        if not left or not (began_at <= left[0].begins_at + LAG_SEC and began_at + sec >= left[0].begins_at):
            return False
        lengths = {end: sum(it.sec for it in left[:end]) for end in range(1, len(left) + 1)}
        end = min(lengths, key=lambda end: abs(lengths[end] - sec))
        if not FASTEST * (lengths[end] - SEC_PER_SENTENCE) <= sec <= SLOWEST * lengths[end]:
            return False
        self._expected = deque(left[end:], _MAX_SENTENCES)
        return True

    def _left(self, began_at: float) -> list[_Sentence]:
        return [it for it in self._expected if it.over_by > began_at]


def _sentences(text: str) -> list[str]:
    return [it.strip() for it in re.split(r"(?<=[.!?;:])\s|(?<=[。！？；\n])", text) if _letters(it)]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())[:_MAX_LETTERS]
