"""The one thread that spins rclpy, and the hand-over between it and asyncio."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from rclpy.executors import ExternalShutdownException, SingleThreadedExecutor

Result = TypeVar("Result")
log = logging.getLogger(__name__)


class RosThread:
    """The executor's thread.

    Entities are made and destroyed on it, and the action server is used on it: rclpy does not lock those.
    """

    def __init__(self, context: Any) -> None:
        self._loop = asyncio.get_running_loop()
        self._executor = SingleThreadedExecutor(context=context)
        self._running = True
        self._posted: deque[Callable[[], object]] = deque()
        self._thread = threading.Thread(target=self._spin, name="ros", daemon=True)

    def start(self, node: Any) -> None:
        self._executor.add_node(node)
        self._thread.start()

    def stop(self) -> None:
        self._running = False
        self.post(lambda: None)  # a bare wake-up does not make spin_once return
        self._thread.join(5)
        self._executor.shutdown(timeout_sec=1)

    def post(self, function: Callable[..., object], *arguments: Any) -> None:
        """Run a function on the ROS thread, after those posted before."""
        self._posted.append(partial(function, *arguments))
        self._executor.create_task(lambda: self._posted.popleft()())  # the executor takes its tasks in any order

    def to_asyncio(self, function: Callable[..., object], *arguments: Any) -> None:
        """From the ROS thread: run a function on the event loop."""
        self._loop.call_soon_threadsafe(function, *arguments)

    def settle(self, future: asyncio.Future[Any], value: Any = None, error: Exception | None = None) -> None:
        """From the ROS thread: complete a future, unless nobody waits for it any more."""

        def complete() -> None:
            if not future.done():
                future.set_exception(error) if error else future.set_result(value)

        self.to_asyncio(complete)

    async def call(self, function: Callable[[], Result]) -> Result:
        """Run a function on the ROS thread, and wait for its result."""
        future: asyncio.Future[Result] = self._loop.create_future()

        def run() -> None:
            try:
                self.settle(future, function())
            except Exception as error:
                self.settle(future, error=error)

        self.post(run)
        return await future

    def _spin(self) -> None:
        while self._running:
            try:
                self._executor.spin_once()
            except ExternalShutdownException:
                return
            except Exception:
                # One faulty callback must not take away the thread that cancels goals.
                log.exception("a ROS callback failed")
