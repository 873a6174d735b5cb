"""A request that is under way."""

from __future__ import annotations

import json
import math
import queue
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from typing import Any

from planbridge.api.results import Result
from planbridge.api.views import Progress

Json = Mapping[str, Any]
OnProgress = Callable[[Progress], object]
HALT_SEC = 30.0


def fields_of(text: str, program: Json | None, skill: str, arguments: Json | None) -> dict[str, str]:
    """Of a goal or a preview. A ROS string ends at a NUL, and cannot carry half a surrogate pair."""
    written = ["" if it is None else json.dumps(dict(it)) for it in (program, arguments)]
    fields = zip(("text", "skill", "program", "arguments"), (text, skill, *written), strict=True)
    return {name: value.replace("\0", " ").encode(errors="replace").decode() for name, value in fields}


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
        return self.future.done()

    def cancel(self) -> None:
        """Returns at once. The result comes when the robot stands still."""
        self.is_cancelled = True

    def result(self, on_progress: OnProgress | None = None, timeout_sec: float | None = None) -> Result:
        """Waits. The time-out, Ctrl-C and an exception in `on_progress` each cancel the task."""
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
