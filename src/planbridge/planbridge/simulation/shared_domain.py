"""How `say` finds a `sim` that runs in a private ROS domain."""

from __future__ import annotations

import os
import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from planbridge.domain import loopback_only, private_domain

_SIGN = f"planbridge-sim-{os.getuid()}-"


@contextmanager
def simulation_domain() -> Iterator[dict[str, str]]:
    """The domain that ROS_DOMAIN_ID names, or else a private one that is signposted for as long as it is held."""
    with ExitStack() as held:
        if chosen := _chosen():
            yield {"ROS_DOMAIN_ID": chosen, **loopback_only()}
            return
        variables = held.enter_context(private_domain())
        held.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0{_SIGN}{variables['ROS_DOMAIN_ID']}")
        yield variables


def running_simulations() -> list[int]:
    """The domains of this user's simulations, unless the user has chosen a domain."""
    with suppress(OSError):
        if not _chosen():
            return sorted(map(int, re.findall(rf"@{_SIGN}(\d+)", Path("/proc/net/unix").read_text(errors="replace"))))
    return []


def _chosen() -> str:
    return os.environ.get("ROS_DOMAIN_ID", "").strip()
