"""ROS for a command: a context that leaves Ctrl-C to us, and nodes that spin only while they are waited on."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

SPIN_SEC = 0.05


@contextlib.contextmanager
def ros_context() -> Iterator[Any]:
    """A private rclpy context with no signal handlers, shut down on leaving."""
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield context
    finally:
        context.shutdown()


class ClientNode(Node):
    """It has an executor of its own, so that each thread can have one. `check` is called in waits, and may raise."""

    def __init__(self, name: str, context: Any, namespace: str = "", check: Callable[[], None] = lambda: None) -> None:
        super().__init__(name, context=context, namespace=namespace, start_parameter_services=False)
        self._check = check
        self._spinner = SingleThreadedExecutor(context=context)
        self._spinner.add_node(self)

    def spin_once(self, timeout_sec: float = SPIN_SEC) -> None:
        self._spinner.spin_once(timeout_sec)

    def spin_until(self, done: Callable[[], object], timeout_sec: float) -> bool:
        deadline = time.monotonic() + timeout_sec
        while not done():
            self._check()
            if time.monotonic() > deadline:
                return False
            self.spin_once()
        return True
