"""Opens a connection. ROS is imported only now, so that its absence can be explained."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from planbridge.api.results import RobotError

if TYPE_CHECKING:
    from planbridge.api.connection import Connection

FIND_SEC = 20.0
LEASE_SEC = 10.0


def open_connection(namespace: str, find_sec: float, lease_sec: float) -> Connection:
    """Returns once a bridge has answered."""
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/[A-Za-z_]\w*)*)?", namespace, re.ASCII):
        raise ValueError(f"{namespace!r} is not a ROS namespace")
    if not (find_sec > 0 and lease_sec >= 0):
        raise ValueError("find_sec must be above 0, and lease_sec not below")
    try:
        from planbridge.api.connection import Connection
    except ImportError as error:
        hint = "Start the program with `./run exec python`, or source a workspace with this release's planbridge_msgs"
        raise RobotError(f"the client needs ROS 2 ({error}). {hint}.") from None
    connection = Connection(namespace, find_sec, lease_sec)
    try:
        connection.find().result()
    except BaseException:
        connection.close()
        raise
    return connection
