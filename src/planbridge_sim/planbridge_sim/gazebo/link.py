"""Gazebo's processes, and the socket through which plugin/lockstep.cc is stepped.

Commands are lines, and take effect with the next `run`:

    position JOINT TARGET TOP_SPEED       velocity JOINT TARGET ACCELERATION      start JOINT POSITION
    attach LINK HOLDER    detach LINK     feel LINK                               aim MODEL X Y Z ROLL PITCH YAW
    images TOPIC          scans TOPIC     ignore TOPIC                            run STEPS

Gazebo reports at the start and after each run: `joint`, `pose`, `touch` and `frame` lines, then `time`.
"""

from __future__ import annotations

import ctypes
import os
import re
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from planbridge_scene.geometry import Pose

PATIENCE_SEC = 180
PR_SET_PDEATHSIG = 1
LOG_LINES_SHOWN = 15
NOISE = re.compile(r"^#\d|gz_frame_id")  # stack frames, and a warning that every start gives


class GazeboError(RuntimeError):
    """Gazebo did not start, or has gone."""


@dataclass(frozen=True)
class GazeboFrame:
    """One sensor reading as raw bytes, stamped in simulated seconds."""

    topic: str
    time: float
    data: bytes


@dataclass
class GazeboReport:
    """What Gazebo answers to a step."""

    time: float = 0.0
    joints: dict[str, float] = field(default_factory=dict)  # by MODEL::JOINT
    poses: dict[str, Pose] = field(default_factory=dict)  # of the models that have moved
    touches: set[tuple[str, str]] = field(default_factory=set)  # a link that feels, and the link that it meets
    frames: list[GazeboFrame] = field(default_factory=list)


class GazeboLink:
    """Starts Gazebo, sends it commands with each step, and ends its processes on closing."""

    def __init__(self, world: Path, partition: str) -> None:
        self._world, self._log = str(world), world.with_name("gazebo.log")
        self._commands: list[str] = []
        self._later: list[str] = []
        self._processes: list[subprocess.Popen[bytes]] = []
        self._window: subprocess.Popen[bytes] | None = None
        self._socket, self._their_end = socket.socketpair()
        self._socket.settimeout(PATIENCE_SEC)
        self._reader = self._socket.makefile("rb")
        self._environ = {**os.environ, "GZ_IP": "127.0.0.1", "GZ_PARTITION": partition}

    def start(self, gz: str, gui: bool) -> None:
        with self._their_end as theirs:
            self._environ["PLANBRIDGE_GAZEBO_FD"] = str(theirs.fileno())
            self._start([gz, "sim", "-s", "-r", "--headless-rendering", "-v", "2", self._world], [theirs.fileno()])
        if gui:
            self._window = self._start([gz, "sim", "-g"])

    def tell(self, *words: object) -> None:
        self._commands.append(" ".join(map(str, words)))

    def tell_afterwards(self, *words: object) -> None:
        """For the run after the next."""
        self._later.append(" ".join(map(str, words)))

    def run(self, steps: int) -> GazeboReport:
        if self._window and self._window.poll():
            self._window = None
            print(self.failure("Gazebo's window has failed, and the run goes on without it"), file=sys.stderr)
        text = "\n".join([*self._commands, f"run {steps}\n"])
        self._commands, self._later = self._later, []
        with suppress(OSError):  # reading finds out why
            self._socket.sendall(text.encode())
        return self.read()

    def read(self) -> GazeboReport:
        report = GazeboReport()
        with suppress(OSError):
            while (line := self._reader.readline()).endswith(b"\n"):
                kind, name, *rest = line.decode().split()
                if kind == "joint":
                    report.joints[name] = float(rest[0])
                elif kind == "pose":
                    numbers = [float(word) for word in rest]
                    report.poses[name] = Pose.from_quaternion(numbers[:3], numbers[3:])
                elif kind == "touch":
                    report.touches.add((name, rest[0]))
                elif kind == "frame":
                    report.frames.append(GazeboFrame(name, int(rest[0]) / 1e9, self._reader.read(int(rest[1]))))
                else:
                    report.time = int(name) / 1e9
                    return report
        raise self.failure("Gazebo has ended or does not answer")

    def failure(self, what: str) -> GazeboError:
        lines = [line for line in self._log.read_text(errors="replace").splitlines() if not NOISE.search(line)]
        tail = "\n".join(lines[-LOG_LINES_SHOWN:])
        return GazeboError(f"{what}. Its log ends:\n{tail}")

    def close(self) -> None:
        for process in self._processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # it has nothing to save, and takes seconds to leave by itself
            process.wait()
        self._processes = []
        self._reader.close()
        self._socket.close()
        self._their_end.close()

    def _start(self, command: Sequence[str], descriptors: Sequence[int] = ()) -> subprocess.Popen[bytes]:
        """In a session of its own, so that Ctrl-C does not take it away while goals are still being cancelled."""
        prctl: Any = ctypes.CDLL(None).prctl
        with self._log.open("ab") as log:
            try:
                process = subprocess.Popen(
                    command,
                    env=self._environ,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    pass_fds=descriptors,
                    start_new_session=True,
                    preexec_fn=lambda: prctl(PR_SET_PDEATHSIG, signal.SIGKILL),
                )
            except OSError as error:
                raise GazeboError(f"cannot run {command[0]}: {error.strerror}") from None
        self._processes.append(process)
        return process
