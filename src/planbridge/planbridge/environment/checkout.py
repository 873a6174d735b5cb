"""What `./run` does: set up what the command needs, then become that command."""

import os
import shutil
from pathlib import Path
from typing import NoReturn

from planbridge.environment.bootstrap import become, setting_up
from planbridge.environment.cache import SetupError
from planbridge.environment.entry_points import recorded_entry_points
from planbridge.environment.jobs import complete
from planbridge.environment.prefixes import PYTHON_NAME, extend, outer_environ, sourced_prefix
from planbridge.environment.python_packages import Venv
from planbridge.environment.ros import environ_with_ros, needs_ros, python_of

TOOL_COMMANDS = {"test", "bench", "exec"}
# Twice the cores, since an integration test waits for about half of its time.
IN_PARALLEL = [f"--numprocesses={min(2 * len(os.sched_getaffinity(0)), 4)}", "--dist=worksteal"]


def main(checkout: str, arguments: list[str]) -> NoReturn:
    """The entry point of `./run`. `checkout` is the repository's root."""
    with setting_up():
        _become(Path(checkout), arguments)


def _become(checkout: Path, arguments: list[str]) -> NoReturn:
    name = arguments[0] if arguments else ""
    if arguments == ["exec"]:
        raise SetupError("exec needs a command, as in: ./run exec python")
    ros = sourced_prefix("rclpy")
    if ros:
        _switch_to_python_of(ros, checkout, arguments)
    venv = Venv(beside_ros=ros is not None)

    steps = [venv.created, venv.runtime, *([venv.dev] if name in TOOL_COMMANDS else [])]
    if name in TOOL_COMMANDS or needs_ros(arguments):
        environ = environ_with_ros(venv, checkout / "msgs", steps)
    else:
        complete(steps)
        environ = outer_environ()
    packages = sorted(file.parent for file in checkout.glob("src/*/package.xml"))
    extend(environ, "PYTHONPATH", [*packages, recorded_entry_points(packages)])
    extend(environ, "PATH", [venv.path / "bin"])
    environ["VIRTUAL_ENV"] = str(venv.path)

    if name == "exec":
        command = arguments[1:]
    elif name == "test":
        os.chdir(checkout)
        command = ["python", "-m", "pytest", *IN_PARALLEL, *arguments[1:]]
    elif name == "bench":
        extend(environ, "PYTHONPATH", [checkout])
        command = ["python", "-m", "benchmarks", *arguments[1:]]
    else:
        command = ["planbridge", *arguments]
    become(command, environ)


def _switch_to_python_of(ros: Path, checkout: Path, arguments: list[str]) -> None:
    if (wanted := python_of(ros)) == PYTHON_NAME:
        return
    python = shutil.which(wanted, path=f"/usr/bin{os.pathsep}{os.environ.get('PATH', '')}")
    if python is None or os.environ.get("PLANBRIDGE_PYTHON"):
        raise SetupError(f"the ROS in {ros} needs {wanted}, not {PYTHON_NAME}. Name one in PLANBRIDGE_PYTHON.")
    os.execve(checkout / "run", ["run", *arguments], {**os.environ, "PLANBRIDGE_PYTHON": python})
