"""The bridge as a process."""

from __future__ import annotations

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Sequence
from typing import Any

import jsonschema  # noqa: F401  (slow to load, and else loaded when the first list comes)
import rclpy
from rclpy.exceptions import ParameterException
from rclpy.signals import SignalHandlerOptions

from planbridge_bridge.node import SUCCESS, BridgeNode
from planbridge_bridge.ros.dead_ports import DeadPorts
from planbridge_bridge.ros.discovery import enable_super_client
from planbridge_bridge.ros.interfaces import ros_text
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.store.state_files import state_folder
from planbridge_scene.escapes import inert, make_output_inert

BAD_CONFIGURATION = 2
# A busy thread holds the GIL for this long, each time that the one with a cancel to send asks for it.
SWITCH_THREADS_SEC = 0.0002
log = logging.getLogger(__name__)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the bridge node until it is shut down, and return the exit status."""
    make_output_inert()
    enable_super_client()
    sys.setswitchinterval(SWITCH_THREADS_SEC)
    return asyncio.run(_run(list(sys.argv if arguments is None else arguments)))


async def _run(arguments: list[str]) -> int:
    # rclpy's own handlers would shut the context down before a goal could be cancelled.
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    context, dead_ports = rclpy.Context(), DeadPorts(state_folder() / "ports")
    try:
        rclpy.init(args=arguments, context=context, signal_handler_options=SignalHandlerOptions.NO)
        with dead_ports.held():
            ros = RosThread(context)
            node = BridgeNode(ros, context=context)
    except (RuntimeError, ParameterException) as error:  # what rcl cannot parse comes as a RuntimeError
        print(f"planbridge: the ROS arguments are not usable: {error}", file=sys.stderr)
        context.try_shutdown()
        return BAD_CONFIGURATION
    _log_through(node.get_logger())
    ros.start(node)
    changing = asyncio.create_task(_work_off(node))
    try:
        if node.get_parameter("autostart").value:
            if await ros.call(node.trigger_configure) != SUCCESS:
                return BAD_CONFIGURATION
            await ros.call(node.trigger_activate)
        gc.freeze()  # else each full collection stops all threads while it walks the libraries' objects
        await stopping.wait()
        return 0
    finally:
        await ros.call(lambda: node.on_shutdown(None))
        await node.changes.join()
        changing.cancel()
        ros.stop()
        node.destroy_node()
        context.shutdown()
        dead_ports.forget()


async def _work_off(node: BridgeNode) -> None:
    while True:
        change = await node.changes.get()
        try:
            if pending := change():
                await pending
        except Exception:
            log.exception("a lifecycle transition failed")
        node.changes.task_done()


def _log_through(ros_logger: Any) -> None:
    """Send Python's logging to ROS's, so that it reaches /rosout and follows `--log-level`."""

    class ToRos(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            # rclpy ties a severity to the line from which it is called.
            text = ros_text(inert(self.format(record)))
            if record.levelno >= logging.ERROR:
                ros_logger.error(text)
            elif record.levelno >= logging.WARNING:
                ros_logger.warning(text)
            elif record.levelno >= logging.INFO:
                ros_logger.info(text)
            else:
                ros_logger.debug(text)

    logging.getLogger().addHandler(ToRos())
    for package in ("planbridge_bridge", "planbridge_protocol"):
        logging.getLogger(package).setLevel(int(ros_logger.get_effective_level()))
