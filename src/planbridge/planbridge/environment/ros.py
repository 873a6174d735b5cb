"""Which ROS to use, what it lacks, and the variables that put it to work."""

from collections.abc import Sequence
from pathlib import Path

from planbridge.environment.interface_build import interface_steps
from planbridge.environment.jobs import Step
from planbridge.environment.prefixes import add_prefix, sourced_prefix
from planbridge.environment.ros_wheels import ros_wheels_step


def add_ros(
    environ: dict[str, str], msgs: Path, python: Path, *, has_pip: Sequence[Step] = (), has_numpy: Sequence[Step] = ()
) -> list[Step]:
    """Point `environ` at ROS and our interfaces, and return the steps to `complete` before it is used.

    `has_pip` and `has_numpy` are the steps, if any, after which `python` has those packages.
    """
    steps = []
    ros = sourced_prefix("rclpy")
    if ros is None:
        steps.append(ros_wheels_step(python, has_pip))
        ros = steps[0].entry.path
        add_prefix(environ, ros, last=True)
        environ.update(ROS_DISTRO="jazzy", ROS_VERSION="2", ROS_PYTHON_VERSION="3")
    interfaces = interface_steps(msgs, python, ros, [*has_numpy, *steps])
    for step in interfaces:
        add_prefix(environ, step.entry.path)
    return steps + interfaces
