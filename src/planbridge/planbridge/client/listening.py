"""Spoken instructions for a running bridge, from a recording, a microphone or a ROS topic."""

from __future__ import annotations

import argparse
import contextlib
import fcntl
import os
import queue
import select
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from typing import Any

import numpy as np
from action_msgs.srv import CancelGoal
from rclpy.exceptions import NameValidationException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from visualization_msgs.msg import MarkerArray

from planbridge.client.instructing import ANSWER_SEC, EXIT_STATUS, SPIN_SEC, Instructor
from planbridge.client.narration import Narration
from planbridge.errors import CommandError
from planbridge_bridge.ros.interfaces import interface
from planbridge_models.speech.audio import RATE, Samples, Utterances
from planbridge_models.speech.whisper import Whisper, means_stop
from planbridge_scene.scene import category_in_name
from planbridge_scene.taxonomy import name_of

HINTS_SEC = 3
GAP_SEC = 1.5  # without sound, after which an utterance has ended
MAX_WAITING = 8
KEPT_MESSAGES = 2000  # of sound, while Whisper is at work
RECORDERS = {
    "arecord": ["-q", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE)],
    "parec": ["--raw", "--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=50"],
}

Sound = Generator[bytes, None, None]  # 16-bit mono samples; empty whenever none came for a moment


class Ears:
    """A node of its own, so that it hears and stops the robot while a task is followed."""

    def __init__(self, context: Any, namespace: str, whisper: Whisper) -> None:
        self._whisper = whisper
        self._node = Node("planbridge_ears", context=context, namespace=namespace, start_parameter_services=False)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self._node)
        self._cancel = self._node.create_client(CancelGoal, "planbridge/instruct/_action/cancel_goal")
        self._node.create_subscription(MarkerArray, "planbridge/markers", self._note_names, 1)
        self._names: list[str] = []

    def hear_recording(self, samples: Samples) -> str:
        self._spin_until(lambda: self._names, HINTS_SEC)
        return self.hear(samples)

    def hear(self, samples: Samples) -> str:
        return self._whisper.hear(samples, self._names)

    def stop_the_robot(self) -> None:
        """Cancel every instruction, whoever gave it. The bridge halts at once, with or without its planner."""
        self._spin_until(self._cancel.service_is_ready, ANSWER_SEC)
        if not self._spin_until(self._cancel.call_async(CancelGoal.Request()).done, ANSWER_SEC):
            raise CommandError("the bridge has not confirmed the stop")

    def microphone(self) -> Sound:
        if not (program := next(filter(shutil.which, RECORDERS), None)):
            raise CommandError("a microphone needs arecord or parec. On Debian and Ubuntu: sudo apt install alsa-utils")
        command = [program, *RECORDERS[program]]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, start_new_session=True) as it:
            assert it.stdout
            with contextlib.suppress(OSError):
                fcntl.fcntl(it.stdout, fcntl.F_SETPIPE_SZ, 2**20)  # half a minute, while Whisper is at work
            try:
                while True:
                    self._executor.spin_once(0)
                    if not select.select([it.stdout], [], [], SPIN_SEC)[0]:
                        yield b""
                    elif data := os.read(it.stdout.fileno(), 2**16):
                        yield data
                    elif it.wait():
                        raise CommandError(f"{program} has ended with status {it.returncode}")
                    else:
                        return
            finally:
                it.kill()

    def topic(self, name: str) -> Sound:
        """Any type whose `data` is an array of bytes or of 16-bit samples, such as audio_common's AudioData."""
        try:
            name = self._node.resolve_topic_name(name)
        except (NameValidationException, RuntimeError):
            raise CommandError(f"'{name}' is not a ROS topic") from None
        while not (publishers := self._node.get_publishers_info_by_topic(name)):
            self._executor.spin_once(SPIN_SEC)
            yield b""
        try:
            kind = interface(publishers[0].topic_type, "msg")
        except ValueError as error:
            raise CommandError(f"{name}: {error}") from None
        if kind.get_fields_and_field_types().get("data") not in ("sequence<uint8>", "sequence<int16>"):
            raise CommandError(f"{name} is a {publishers[0].topic_type}; expected a field `data` of uint8[] or int16[]")
        reliable = all(it.qos_profile.reliability == ReliabilityPolicy.RELIABLE for it in publishers)
        reliability = ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT
        heard: list[Any] = []
        self._node.create_subscription(
            kind, name, heard.append, QoSProfile(depth=KEPT_MESSAGES, reliability=reliability)
        )
        while True:
            self._executor.spin_once(SPIN_SEC)
            yield np.asarray(heard.pop().data).tobytes() if heard else b""

    def _note_names(self, message: Any) -> None:
        self._names = sorted({name_of(category_in_name(it.text) or it.text) for it in message.markers if it.text})

    def _spin_until(self, done: Callable[[], object], timeout_sec: float) -> bool:
        deadline = time.monotonic() + timeout_sec
        while not done() and time.monotonic() < deadline:
            self._executor.spin_once(SPIN_SEC)
        return bool(done())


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
    """Until Ctrl-C or the sound's end. Instructions wait their turn, and a stop drops those that wait."""
    waiting: queue.Queue[str] = queue.Queue(MAX_WAITING)
    narration, faults, over = Narration(), list[Exception](), threading.Event()

    def listen() -> None:
        try:
            for text in filter(None, map(ears.hear, _utterances(sound, over))):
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
    status = 0
    try:
        while not stop.is_set() and (listener.is_alive() or not waiting.empty()):
            with contextlib.suppress(queue.Empty):
                status = EXIT_STATUS[instructor.instruct(waiting.get(timeout=SPIN_SEC), human_id, narration).status]
    finally:
        over.set()
        listener.join()
    for fault in faults:
        raise fault
    return status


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
