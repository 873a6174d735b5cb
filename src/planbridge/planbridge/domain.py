"""A ROS domain of one's own, on loopback alone, so that a demo or a test can never reach a real robot."""

import os
import random
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# 0 is everybody's default, and the ports of domains above 101 are ones that Linux hands out to other programs.
DOMAINS = range(1, 102)
FIRST_DDS_PORT = 7400
PORTS_PER_DOMAIN = 250


@contextmanager
def private_domain() -> Iterator[dict[str, str]]:
    """Hold a domain that nothing else on this machine uses, and give the environment variables that select it."""
    in_use = _domains_with_open_ports()
    # In random order: the domain just given up may still have nodes that are shutting down.
    for domain in random.SystemRandom().sample(DOMAINS, len(DOMAINS)):
        if domain in in_use:
            continue
        # An abstract socket is a lock that all users share, and that ends with its process however that ends.
        with socket.socket(socket.AF_UNIX) as lock:
            try:
                lock.bind(f"\0planbridge-domain-{domain}")
            except OSError:
                continue
            yield {"ROS_DOMAIN_ID": str(domain), **loopback_only()}
            return
    raise RuntimeError(f"every ROS domain from {DOMAINS[0]} to {DOMAINS[-1]} is in use on this machine")


def loopback_only() -> dict[str, str]:
    """The environment variables that keep ROS and Gazebo to this machine."""
    variables = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "GZ_IP": "127.0.0.1"}
    if os.environ.get("ROS_DISTRO") == "humble":
        variables["ROS_LOCALHOST_ONLY"] = "1"  # Its only such switch. Later distributions warn about it.
    # Each of these can name other machines, whatever the discovery range.
    ways_out = (
        "ROS_STATIC_PEERS",
        "ROS_DISCOVERY_SERVER",
        "CYCLONEDDS_URI",
        "FASTDDS_DEFAULT_PROFILES_FILE",
        "FASTRTPS_DEFAULT_PROFILES_FILE",
    )
    variables.update({name: "" for name in ways_out if name in os.environ})
    # Zenoh ignores the discovery range and would join the robot's router.
    if "zenoh" in os.environ.get("RMW_IMPLEMENTATION", ""):
        variables["RMW_IMPLEMENTATION"] = "rmw_fastrtps_cpp"
    return variables


def _domains_with_open_ports() -> set[int]:
    ports = []
    for table in ("udp", "udp6"):
        with suppress(OSError):
            rows = Path("/proc/net", table).read_text().splitlines()[1:]
            ports += [int(row.split()[1].rpartition(":")[2], 16) for row in rows]
    return {(port - FIRST_DDS_PORT) // PORTS_PER_DOMAIN for port in ports}
