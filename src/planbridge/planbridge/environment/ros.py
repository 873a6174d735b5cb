"""Which ROS to use, what it lacks, and the variables that put it to work."""

from collections.abc import Sequence
from pathlib import Path

from planbridge.environment.interface_build import interface_steps
from planbridge.environment.jobs import SetupStep, complete
from planbridge.environment.prefixes import PYTHON_NAME, add_prefix, outer_environ, sourced_prefix
from planbridge.environment.python_packages import Venv
from planbridge.environment.ros_wheels import ros_wheels_step

COMMANDS_WITHOUT_ROS = {"butler", "plan", "planner", "replay", "token"}


def needs_ros(arguments: Sequence[str]) -> bool:
    """Neither asking for help nor mistyping a command starts a build."""
    commands = {file.stem for file in Path(__file__).parents[1].glob("commands/*.py")} - COMMANDS_WITHOUT_ROS
    return bool(commands.intersection(arguments[:1])) and not {"-h", "--help"}.intersection(arguments)


def python_of(ros: Path) -> str:
    """rclpy loads only in the version of Python that it was built for."""
    folders = [*ros.glob("lib/python3.*/*-packages/rclpy"), *ros.glob("local/lib/python3.*/*-packages/rclpy")]
    names = [folder.parent.parent.name for folder in folders]
    return names[0] if names and PYTHON_NAME not in names else PYTHON_NAME


def ros_steps(venv: Venv, msgs: Path) -> tuple[list[SetupStep], list[SetupStep]]:
    """The step that installs ROS, unless one is sourced, and those that build interfaces on it."""
    sourced = sourced_prefix("rclpy")
    wheels = [] if sourced else [ros_wheels_step(venv.python, [venv.created])]
    return wheels, interface_steps(msgs, venv.python, sourced or wheels[0].entry.path, [venv.runtime, *wheels])


def environ_with_ros(venv: Venv, msgs: Path, venv_steps: Sequence[SetupStep]) -> dict[str, str]:
    """Sets up what is missing, and gives the caller's variables with ROS and our interfaces added."""
    wheels, interfaces = ros_steps(venv, msgs)
    complete([*venv_steps, *wheels, *interfaces])
    environ = outer_environ()
    for step in wheels:
        add_prefix(environ, step.entry.path, last=True)
        environ.update(ROS_DISTRO="jazzy", ROS_VERSION="2", ROS_PYTHON_VERSION="3")
    for step in interfaces:
        add_prefix(environ, step.entry.path)
    return environ
