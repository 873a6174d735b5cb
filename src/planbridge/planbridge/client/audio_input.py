"""Sound from a microphone or a ROS topic, and what helps to make sense of it."""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import shutil
import subprocess
from collections.abc import Callable, Generator
from typing import Any

import numpy as np
from rclpy.exceptions import NameValidationException
from rclpy.qos import QoSProfile, ReliabilityPolicy
from std_msgs.msg import String
from visualization_msgs.msg import MarkerArray

from planbridge.client.context import SPIN_SEC, ClientNode
from planbridge.errors import CommandError
from planbridge_bridge.ros.interfaces import interface
from planbridge_models.speech.audio import RATE
from planbridge_protocol.journal import EARS_NODE, SPOKEN_TOPIC
from planbridge_scene.scene import category_in_name
from planbridge_scene.taxonomy import name_of

HINTS_SEC = 3
KEPT_MESSAGES = 2000  # of sound, on a machine that is busy
RECORDERS = {
    "arecord": ["-q", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE)],
    "parec": ["--raw", "--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=50"],
}

Sound = Generator[bytes, None, None]  # 16-bit mono samples; empty whenever none came for a moment


class AudioInput:
    """A node of its own, which spins while its sound is read. `on_spoken` gets the robot's own words."""

    def __init__(self, context: Any, namespace: str, on_spoken: Callable[[str], None] = lambda _: None) -> None:
        self._node = ClientNode(EARS_NODE, context, namespace)
        self.names: list[str] = []  # of the things in the scene
        self._node.create_subscription(MarkerArray, "planbridge/markers", self._note_names, 1)
        self._node.create_subscription(String, SPOKEN_TOPIC, lambda spoken: on_spoken(spoken.data), 100)

    def wait_for_names(self) -> list[str]:
        self._node.spin_until(lambda: self.names, HINTS_SEC)
        return self.names

    def microphone(self) -> Sound:
        if not (program := next(filter(shutil.which, RECORDERS), None)):
            raise CommandError("a microphone needs arecord or parec. On Debian and Ubuntu: sudo apt install alsa-utils")
        command = [program, *RECORDERS[program]]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, start_new_session=True) as it:
            assert it.stdout
            with contextlib.suppress(OSError):
                fcntl.fcntl(it.stdout, fcntl.F_SETPIPE_SZ, 2**20)  # half a minute, on a machine that is busy
            try:
                while True:
                    self._node.spin_once(0)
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
            self._node.spin_once()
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
            self._node.spin_once()
            yield np.asarray(heard.pop().data).tobytes() if heard else b""

    def _note_names(self, message: Any) -> None:
        self.names = sorted({name_of(category_in_name(it.text) or it.text) for it in message.markers if it.text})
