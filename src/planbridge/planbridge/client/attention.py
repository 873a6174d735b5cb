"""Decides which of the talk in a room is for the robot. It has no clock and does no I/O."""

from __future__ import annotations

import enum
import math
import re
from collections.abc import Sequence

from planbridge.client.echoes import EchoFilter
from planbridge.client.wake_word import WakeWord
from planbridge_models.speech.voice_activity import Cut, Utterance
from planbridge_models.speech.whisper import STOP_WORD, Transcript, means_stop
from planbridge_protocol.phrases import is_question, is_stop

FOLLOW_UP_SEC = 8.0
SHOUTED_STOP = 0.01  # the least probability. Over another voice "stop" is seldom Whisper's first choice


class Meaning(enum.Enum):
    """What an utterance is to the robot."""

    STOP = enum.auto()
    INSTRUCTION = enum.auto()
    CALL = enum.auto()  # the name alone
    UNCLEAR = enum.auto()  # for the robot, but not made out
    NOTHING = enum.auto()


class Attention:
    """Without `wake_words`, all that people say is for the robot."""

    def __init__(self, wake_words: Sequence[str] = (), follow_up_sec: float = FOLLOW_UP_SEC) -> None:
        self._wake_word, self._needs_name = WakeWord(wake_words), bool(wake_words)
        self._follow_up_sec = follow_up_sec
        self._echoes = EchoFilter()
        self._attends_from = self._attends_until = self._stopped_at = -math.inf

    def robot_says(self, text: str, now: float) -> None:
        said_at = self._echoes.expect(text, now)
        if is_question(text):
            self.await_answer(now, said_at)

    def may_be_speaking(self, now: float) -> bool:
        return bool(self._echoes.said_since(now))

    def await_answer(self, now: float, asked_at: float | None = None) -> None:
        """The next utterance needs no name, if it begins soon after the question has been said."""
        if now > self._attends_until:
            self._attends_from = now
        self._attends_until = max(self._attends_until, (asked_at or now) + self._follow_up_sec)

    def judge(self, utterance: Utterance, heard: Transcript, cut_at: float) -> tuple[Meaning, str]:
        """With the words to pass on. `cut_at` is the time of the utterance's last sample."""
        ended_at = cut_at - utterance.pause_sec
        began_at = ended_at - utterance.speech_sec
        has_foreign_stop = self._has_foreign_stop(utterance, heard, began_at)
        text = self._without_echo(heard.text, began_at, ended_at) if utterance.is_whole else ""
        request = self._wake_word.request_in(text)
        if has_foreign_stop or means_stop(text) or means_stop(request or ""):
            self._attends_until = -math.inf
            self._stopped_at = -math.inf if utterance.is_whole else ended_at
            return Meaning.STOP, heard.text
        if not text or began_at < self._stopped_at:  # the same talk had a stop in an excerpt
            return Meaning.NOTHING, ""
        if request is None and self._needs_name and not self._attends(began_at, ended_at):
            return Meaning.NOTHING, ""
        if not heard.is_sure:
            return Meaning.UNCLEAR, ""
        if request == "":
            self.await_answer(ended_at)
            return Meaning.CALL, text
        self._attends_until = -math.inf
        return Meaning.INSTRUCTION, request or text

    def _attends(self, began_at: float, ended_at: float) -> bool:
        return self._attends_from <= ended_at and began_at <= self._attends_until

    def _has_foreign_stop(self, utterance: Utterance, heard: Transcript, began_at: float) -> bool:
        """A stop in the midst of other talk: a sentence of its own or, while the robot speaks, a word not its own."""
        if any(map(is_stop, re.split(r"[.!?。！？]", heard.text))):
            return True
        said, words = self._echoes.said_since(began_at).lower(), STOP_WORD.findall(heard.text.lower())
        if utterance.cut is Cut.SHOUT and heard.stop_probability >= SHOUTED_STOP:
            words = words or ["stop"]
        return bool(said) and any(words.count(word) > said.count(word) for word in words)

    def _without_echo(self, text: str, began_at: float, ended_at: float) -> str:
        if (rest := self._echoes.take_by_words(text, began_at)) is not None:
            if self._attends(began_at, ended_at):
                self.await_answer(began_at, ended_at)  # the voice may be slower than was reckoned
            # With sentences still to come, the rest is those, misheard.
            return "" if self._echoes.said_since(began_at) else rest
        if self._echoes.is_part(text, began_at):
            return ""
        is_called = self._wake_word.request_in(text) is not None
        if is_called and not self._wake_word.is_in(self._echoes.said_since(began_at)):
            return text
        return "" if self._echoes.take_by_time(began_at, ended_at - began_at) else text
