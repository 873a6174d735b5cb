"""Passes spoken instructions on to a running bridge, and stops the robot at a word."""

from __future__ import annotations

import contextlib
import sys
import threading
from typing import Any

from planbridge.client.audio_input import AudioInput
from planbridge.client.conversation import TerminalConversation
from planbridge.client.instructing import EXIT_STATUS, Instructor
from planbridge.client.listener import Listener, ListenerSettings
from planbridge.client.narration import Narration
from planbridge.errors import CommandError
from planbridge_models.speech.audio import Samples
from planbridge_models.speech.whisper import Whisper, means_stop


def obey_recording(audio: AudioInput, whisper: Whisper, samples: Samples, instructor: Instructor, human_id: str) -> int:
    """Transcribes one recording, and carries it out as an instruction or a stop. Returns the exit status."""
    text, narration = whisper.hear(samples, audio.wait_for_names()), Narration()
    narration.line(f"You: {text}" if text else "I heard no speech.")
    if not text:
        return EXIT_STATUS["no_task"]
    if means_stop(text):
        instructor.stop_the_robot()
        narration.line("Stopped.")
        return 0
    return EXIT_STATUS[instructor.instruct(text, human_id, narration).status]


def obey_sound(
    context: Any,
    settings: ListenerSettings,
    whisper: Whisper,
    instructor: Instructor,
    stop: threading.Event,
    *,
    human_id: str = "",
    outlives_the_bridge: bool = False,
) -> int:
    """Until Ctrl-C or the sound's end."""
    conversation, was_asked = TerminalConversation(instructor, human_id), False
    listener = Listener(context, settings, whisper, conversation.narration.line)
    with listener.running(stop):
        call = f" for {' or '.join(settings.wake_words)}" if settings.wake_words else ""
        print(f"Listening{call}. Ctrl-C ends it.", file=sys.stderr)
        while instructor.open or (not stop.is_set() and (not listener.ended.is_set() or listener.waiting)):
            try:
                if text := _next_instruction(listener):
                    conversation.say(text)
                    was_asked = False
                instructor.follow()
            except CommandError as error:
                if stop.is_set() or not outlives_the_bridge:
                    raise
                conversation.narration.line(f"Error: {error}")
                listener.waiting.clear()
            if instructor.is_asked and not was_asked:  # the question may have been shown and not said
                listener.await_answer()
            was_asked = instructor.is_asked
    return conversation.exit_status


def _next_instruction(listener: Listener) -> str | None:
    with contextlib.suppress(IndexError):  # a stop may empty it at any time
        return listener.waiting.popleft()
    return None
