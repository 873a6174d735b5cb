"""Runs the simulator until SIGINT or SIGTERM."""

from __future__ import annotations

import os
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from typing import Any

from planbridge_scene.escapes import make_output_inert
from planbridge_sim.fast_dds import own_profile


def main(args: list[str] | None = None) -> int:
    """`args` are ROS arguments."""
    make_output_inert()
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small, and idle workers spin
    os.environ.update(own_profile(os.environ))

    # Imported only now, so that a signal during the imports ends the process cleanly too.
    import rclpy
    from rclpy.exceptions import InvalidHandle
    from rclpy.executors import SingleThreadedExecutor
    from rclpy.signals import SignalHandlerOptions

    from planbridge_sim.gazebo.link import GazeboError

    context, cleanup = rclpy.Context(), ExitStack()
    rclpy.init(args=args, context=context, signal_handler_options=SignalHandlerOptions.NO)
    try:
        try:
            node = _make_node(context, cleanup)
        except ValueError as error:
            print(f"The simulator cannot start: {error}", file=sys.stderr)
            return 2
        executor, nodes = SingleThreadedExecutor(context=context), [node, *node.spun]
        for each in nodes:
            executor.add_node(each)
        while not stop.is_set():
            with suppress(InvalidHandle):  # a server died between a request's arrival and its turn
                executor.spin_once()
        for each in (*nodes, *node.unspun):
            each.destroy_node()
        return 0
    except GazeboError as error:
        print(error, file=sys.stderr)
        return 1
    finally:
        cleanup.close()
        context.try_shutdown()


def _make_node(context: Any, cleanup: ExitStack) -> Any:
    """A town has other parameters than a home, so the world is looked up first."""
    from rclpy.node import Node

    from planbridge_sim.files.built_in import find_town

    probe = Node(
        "sim",
        context=context,
        start_parameter_services=False,
        enable_rosout=False,
        automatically_declare_parameters_from_overrides=True,
    )
    world = probe.get_parameter("world").value if probe.has_parameter("world") else ""
    probe.destroy_node()
    if folder := find_town(str(world)):
        from planbridge_sim.town.ros.node import TownNode

        return TownNode(context, folder)
    from planbridge_sim.nodes.sim_node import SimNode

    return SimNode(context, cleanup)
