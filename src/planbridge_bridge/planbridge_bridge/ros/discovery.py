"""What the middleware must be told before a node is made."""

from __future__ import annotations

import os


def enable_super_client() -> None:
    """A Fast DDS discovery server tells a plain client only of the topics that it uses, so none could be found."""
    if os.environ.get("ROS_DISCOVERY_SERVER"):
        os.environ.setdefault("ROS_SUPER_CLIENT", "TRUE")
