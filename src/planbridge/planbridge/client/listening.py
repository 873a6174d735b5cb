"""Passes spoken instructions on to a running bridge, and stops the robot at a word."""

from __future__ import annotations

import argparse
import contextlib
import queue
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any

from planbridge.client.conversation import Conversation
from planbridge.client.ears import Ears, Sound
from planbridge.client.instructing import EXIT_STATUS, Instructor
from planbridge.client.narration import Narration
from planbridge_models.speech.audio import Samples, Utterances
from planbridge_models.speech.whisper import Whisper, means_stop

GAP_SEC = 1.5  # without sound, after which an utterance has ended
MAX_WAITING = 8


def obey(
    args: argparse.Namespace,
    heard: tuple[Whisper, Samples | None],
    context: Any,
    instructor: Instructor,
    stop: threading.Event,
) -> int:
    """What `say` does with its flags for sound."""
    whisper, samples = heard
    ears = Ears(context, args.namespace, whisper)
    if samples is not None:
        return _obey_recording(ears, samples, instructor, args.human_id)
    sound = ears.microphone() if args.microphone else ears.topic(args.audio_topic)
    return _obey_sound(ears, sound, instructor, args.human_id, stop)


def _obey_recording(ears: Ears, samples: Samples, instructor: Instructor, human_id: str) -> int:
    text, narration = ears.hear_recording(samples), Narration()
    narration.line(f"You: {text}" if text else "I heard no speech.")
    if not text:
        return EXIT_STATUS["no_task"]
    if means_stop(text):
        ears.stop_the_robot()
        narration.line("Stopped.")
        return 0
    return EXIT_STATUS[instructor.instruct(text, human_id, narration).status]


def _obey_sound(ears: Ears, sound: Sound, instructor: Instructor, human_id: str, stop: threading.Event) -> int:
    """Until Ctrl-C or the sound's end. A stop drops what has been heard and not yet passed on."""
    waiting: queue.Queue[str] = queue.Queue(MAX_WAITING)
    conversation = Conversation(instructor, human_id)
    narration, faults, over = conversation.narration, list[Exception](), threading.Event()

    def listen() -> None:
        try:
            for text in filter(None, map(ears.hear, _utterances(sound, over))):
                if not means_stop(text) and ears.is_own_voice(text):
                    continue
                narration.line(f"You: {text}")
                if means_stop(text):
                    with contextlib.suppress(queue.Empty):
                        while True:
                            waiting.get_nowait()
                    ears.stop_the_robot()
                else:
                    with contextlib.suppress(queue.Full):
                        waiting.put_nowait(text)
        except Exception as error:
            faults.append(error)
            stop.set()  # a robot that can no longer hear "stop" does not go on

    listener = threading.Thread(target=listen)
    listener.start()
    print("Listening. Ctrl-C ends it.", file=sys.stderr)
    try:
        while instructor.open or (not stop.is_set() and (listener.is_alive() or not waiting.empty())):
            with contextlib.suppress(queue.Empty):
                conversation.say(waiting.get_nowait())
            instructor.follow()
    finally:
        over.set()
        listener.join()
    for fault in faults:
        raise fault
    return conversation.exit_status


def _utterances(sound: Sound, over: threading.Event) -> Iterator[Samples]:
    utterances, heard_at = Utterances(), time.monotonic()
    with contextlib.closing(sound):
        for data in sound:
            if over.is_set():
                return
            if data:
                yield from utterances.feed(data)
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > GAP_SEC:
                yield from utterances.finish()
    yield from utterances.finish()
