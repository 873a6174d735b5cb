"""Child processes that end in order, and never outlive their parent."""

from __future__ import annotations

import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from planbridge.errors import CommandError

END_SEC = 15
PR_SET_PDEATHSIG = 1


def stop_request() -> threading.Event:
    """Set by Ctrl-C and its kin, in place of an exception that could strike anywhere."""
    requested = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: requested.set())
    return requested


def ros_arguments(parameters: Mapping[str, object], namespace: str = "", log_level: str = "info") -> list[str]:
    """The `--ros-args` that give a node these parameters, this namespace and this log level."""
    words = ["--ros-args", "--log-level", log_level, *(["-r", f"__ns:=/{namespace.strip('/')}"] if namespace else [])]
    for name, value in parameters.items():
        # A value is read as YAML, so text is quoted to stay text.
        written = "'{}'".format(value.replace("'", "''")) if isinstance(value, str) else str(value).lower()
        words += ["-p", f"{name}:={written}"]
    return words


class ChildProcesses:
    """Each has a session of its own, so that Ctrl-C reaches only the parent, which ends the youngest first.

    That way the bridge cancels its goals while the simulator is still there to hear it.
    """

    def __init__(self) -> None:
        self._children: dict[str, subprocess.Popen[str]] = {}
        self._prctl = ctypes.CDLL(None).prctl

    def __enter__(self) -> ChildProcesses:
        return self

    def __exit__(self, *_: object) -> None:
        for name in reversed(self._children):
            self.end(name)

    def start(self, name: str, module: str, arguments: Sequence[str], **options: Any) -> subprocess.Popen[str]:
        parent = os.getpid()

        def tie_to_parent() -> None:
            self._prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
            if os.getppid() != parent:
                os._exit(1)

        self._children[name] = subprocess.Popen(
            [sys.executable, "-m", module, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            text=True,
            start_new_session=True,
            preexec_fn=tie_to_parent,
            **options,
        )
        return self._children[name]

    def end(self, name: str) -> None:
        child = self._children[name]
        child.terminate()
        try:
            child.wait(END_SEC)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            child.wait()

    def check(self) -> None:
        for name, child in self._children.items():
            if child.poll() is not None:
                raise CommandError(f"the {name} has ended with status {child.returncode}")
