"""A request that is under way."""

from __future__ import annotations

import json
import math
import queue
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from typing import Any, SupportsFloat

from planbridge.api.results import Result
from planbridge.api.views import Progress

Json = Mapping[str, Any]
OnProgress = Callable[[Progress], object]
HALT_SEC = 30.0


def fields_of(text: str, program: Json | None, skill: str, arguments: Json | None) -> dict[str, str]:
    """Of a goal or a preview."""
    return ros_strings(
        text=text, skill=skill, program=_json_of("program", program), arguments=_json_of("arguments", arguments)
    )


def ros_strings(**fields: str) -> dict[str, str]:
    """A ROS string ends at a NUL, and cannot carry half a surrogate pair."""
    for name, value in fields.items():
        _require(isinstance(value, str), name, "a string", value)
    return {name: value.replace("\0", " ").encode(errors="replace").decode() for name, value in fields.items()}


def check_waiting(on_progress: OnProgress | None, timeout_sec: float | None = None) -> None:
    """Before a task is begun, so that a slip moves nothing."""
    _require(on_progress is None or callable(on_progress), "on_progress", "a function", on_progress)
    _require(timeout_sec is None or isinstance(timeout_sec, SupportsFloat), "timeout_sec", "a number", timeout_sec)


def _require(is_right: bool, name: str, wanted: str, value: object) -> None:
    if not is_right:
        raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def _json_of(name: str, given: Json | None) -> str:
    _require(given is None or isinstance(given, Mapping), name, "a dictionary", given)
    return "" if given is None else json.dumps(dict(given), default=_plain)


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays are taken as Python's."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
    return value.tolist()


class Task:
    """Any thread may use it. `progress` is its latest event."""

    def __init__(self, listener: OnProgress | None = None) -> None:
        self.progress: Progress | None = None
        self.is_cancelled = False
        self.future: Future[Result] = Future()
        self.future.set_running_or_notify_cancel()  # only the bridge ends it
        self._events: queue.Queue[Progress | None] = queue.Queue()
        self._listener = listener or self._events.put
        self.future.add_done_callback(lambda _: self._events.put(None))

    def done(self) -> bool:
        """Whether it has ended, in any way. It does not wait."""
        return self.future.done()

    def cancel(self) -> None:
        """Returns at once. The result comes when the robot stands still."""
        self.is_cancelled = True

    def result(self, on_progress: OnProgress | None = None, timeout_sec: float | None = None) -> Result:
        """Waits. The time-out, Ctrl-C and an exception in `on_progress` each cancel the task."""
        check_waiting(on_progress, timeout_sec)
        deadline = time.monotonic() + (math.inf if timeout_sec is None else timeout_sec)
        try:
            while not (self.done() and self._events.empty()):
                if time.monotonic() > deadline:
                    self.cancel()
                try:
                    event = self._events.get(timeout=0.05)
                except queue.Empty:
                    continue
                if event and on_progress:
                    on_progress(event)
        except BaseException:
            self.cancel()
            wait([self.future], HALT_SEC)
            raise
        return self.future.result()

    def tell(self, progress: Progress) -> None:
        """For the connection."""
        self.progress = progress
        self._listener(progress)
