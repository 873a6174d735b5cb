"""A ROS context that leaves Ctrl-C to us, so that a goal can still be cancelled after it."""

import contextlib
from collections.abc import Iterator
from typing import Any

import rclpy
from rclpy.signals import SignalHandlerOptions


@contextlib.contextmanager
def ros_context() -> Iterator[Any]:
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield context
    finally:
        context.shutdown()
