"""What a `planbridge` from pip does when its command needs ROS: set that up, and start again with it."""

import importlib.util
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from planbridge.environment.bootstrap import become, setting_up
from planbridge.environment.cache import SetupError
from planbridge.environment.prefixes import PYTHON_NAME, sourced_prefix
from planbridge.environment.python_packages import Venv
from planbridge.environment.ros import environ_with_ros, needs_ros, python_of

MSGS = Path(__file__).parents[1] / "share" / "msgs"


def provide_ros(arguments: Sequence[str]) -> None:
    """Returns only if there is nothing to do, as under `./run` and in a sourced colcon workspace."""
    if not needs_ros(arguments) or all(map(_is_importable, ("rclpy", "planbridge_msgs"))):
        return
    with setting_up():
        ros = sourced_prefix("rclpy")
        if ros and (wanted := python_of(ros)) != PYTHON_NAME:
            raise SetupError(f"the ROS in {ros} needs {wanted}, not {PYTHON_NAME}. Install planbridge with {wanted}.")
        # The user's environment is left as it is, and may have no pip. The one of `./run` installs and builds.
        builder = Venv(beside_ros=ros is not None)
        environ = environ_with_ros(builder, MSGS, [builder.created, builder.runtime])
        if environ == dict(os.environ) and not sys.flags.ignore_environment:
            raise SetupError(f"the ROS in {ros or 'the cache'} cannot be imported. Is its folder on PYTHONPATH?")
        # The loader reads the library path only when a process starts.
        become([sys.executable, "-m", "planbridge", *arguments], environ)


def _is_importable(package: str) -> bool:
    found = importlib.util.find_spec(package)
    return bool(found and found.origin)  # any folder of that name is found, but without an origin
