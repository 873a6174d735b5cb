"""From sound to instructions. One thread cuts the sound as it comes, and another runs Whisper."""

from __future__ import annotations

import contextlib
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from planbridge.client.attention import FOLLOW_UP_SEC, Attention, Meaning
from planbridge.client.audio_input import AudioInput, Sound
from planbridge.client.cancelling import Canceller
from planbridge.client.context import SPIN_SEC, ClientNode
from planbridge.errors import CommandError
from planbridge_models.speech.voice_activity import Cut, Silero, Utterance, UtteranceSegmenter
from planbridge_models.speech.whisper import Whisper

GAP_SEC = 1.5  # without sound, after which an utterance has ended
MAX_UNHEARD = 4  # utterances that wait for Whisper, and that a stop may have to wait behind
MAX_WAITING = 8  # instructions that wait for the bridge


@dataclass(frozen=True)
class ListenerSettings:
    """Where the sound comes from, and by which names the robot is called."""

    namespace: str
    audio_topic: str | None  # None for the microphone
    wake_words: tuple[str, ...] = ()
    follow_up_sec: float = FOLLOW_UP_SEC


class UtteranceQueue:
    """Utterances, each with its time. An excerpt gives way to whatever follows, and the oldest to the newest."""

    def __init__(self) -> None:
        self._items: deque[tuple[Utterance, float]] = deque(maxlen=MAX_UNHEARD)
        self._changed = threading.Condition()

    def put(self, utterance: Utterance, now: float) -> bool:
        """False if the oldest was lost."""
        with self._changed:
            if self._items and self._items[-1][0].cut is Cut.EXCERPT:
                self._items.pop()
            has_room = len(self._items) < MAX_UNHEARD
            self._items.append((utterance, now))
            self._changed.notify()
            return has_room

    def take(self, timeout_sec: float) -> tuple[Utterance, float] | None:
        with self._changed:
            return self._items.popleft() if self._changed.wait_for(lambda: self._items, timeout_sec) else None


class Listener:
    """Fills `waiting`, and stops the robot by itself. A stop drops what waits. `show` gets the lines for people."""

    def __init__(self, context: Any, settings: ListenerSettings, whisper: Whisper, show: Callable[[str], None]) -> None:
        self._settings, self._whisper, self._show = settings, whisper, show
        self._attention = Attention(settings.wake_words, settings.follow_up_sec)
        self._lock = threading.Lock()  # for the attention
        self._audio = AudioInput(context, settings.namespace, self._robot_says)
        self._canceller = Canceller(ClientNode("planbridge_spoken_stop", context, settings.namespace))
        self._utterances, self._backlog = UtteranceSegmenter(Silero()), UtteranceQueue()
        self._closing, self._sound_ended, self.ended = threading.Event(), threading.Event(), threading.Event()
        self.waiting: deque[str] = deque(maxlen=MAX_WAITING)

    @contextlib.contextmanager
    def running(self, stop: threading.Event) -> Iterator[None]:
        """A fault sets `stop`, and is raised at the end: a robot that can no longer hear "stop" does not go on."""
        faults: list[Exception] = []

        def run(work: Callable[[], None], ended: threading.Event) -> None:
            try:
                work()
            except Exception as error:
                faults.append(error)
                stop.set()
            ended.set()

        jobs = ((self._cut, self._sound_ended), (self._recognise, self.ended))
        threads = [threading.Thread(target=run, args=job) for job in jobs]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._closing.set()
            for thread in threads:
                thread.join()
        for fault in faults:
            raise fault

    def await_answer(self) -> None:
        with self._lock:
            self._attention.await_answer(time.monotonic())

    def _robot_says(self, text: str) -> None:
        with self._lock:
            self._attention.robot_says(text, time.monotonic())

    def _cut(self) -> None:
        topic = self._settings.audio_topic
        for utterance in self._utterances_in(self._audio.topic(topic) if topic else self._audio.microphone()):
            if not self._backlog.put(utterance, time.monotonic()):
                print("Whisper cannot keep up with the talk, so some of it is lost.", file=sys.stderr)

    def _utterances_in(self, sound: Sound) -> Iterator[Utterance]:
        heard_at = time.monotonic()
        with contextlib.closing(sound):
            for data in sound:
                if self._closing.is_set():
                    return
                if data:
                    with self._lock:
                        is_speaking = self._attention.may_be_speaking(time.monotonic())
                    yield from self._utterances.feed(data, over_the_robot=is_speaking)
                    heard_at = time.monotonic()
                elif time.monotonic() - heard_at > GAP_SEC:
                    yield from self._utterances.finish()
        yield from self._utterances.finish()

    def _recognise(self) -> None:
        while not self._closing.is_set():
            is_last_look = self._sound_ended.is_set()
            if item := self._backlog.take(SPIN_SEC):
                self._obey(*item)
            elif is_last_look:
                return

    def _obey(self, utterance: Utterance, cut_at: float) -> None:
        heard = self._whisper.transcribe(utterance.samples, [*self._settings.wake_words, *self._audio.names])
        with self._lock:
            meaning, text = self._attention.judge(utterance, heard, cut_at)
        if meaning is Meaning.UNCLEAR:
            self._show("I did not catch that.")
        elif meaning is not Meaning.NOTHING:
            self._show(f"You: {text}" if utterance.is_whole else "You: Stop!")
        if meaning is Meaning.STOP:
            self.waiting.clear()
            try:
                self._canceller.cancel_all()
            except CommandError as error:  # the next stop may find a bridge
                self._show(f"Error: {error}")
        elif meaning is Meaning.INSTRUCTION:
            if len(self.waiting) == MAX_WAITING:
                self._show("The bridge takes no instructions, so the oldest is dropped.")
            self.waiting.append(text)
