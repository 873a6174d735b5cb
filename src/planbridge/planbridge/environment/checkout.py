"""What `./run` does: set up what the command needs, then become that command. Uses the standard library alone."""

import os
import shutil
import signal
import sys
from pathlib import Path
from types import FrameType
from typing import NoReturn

from planbridge.environment.cache import SetupError, cache_root, report
from planbridge.environment.jobs import Step, complete
from planbridge.environment.prefixes import PYTHON_NAME, extend, outer_environ, sourced_prefix
from planbridge.environment.python_packages import Venv
from planbridge.environment.ros import add_ros

TOOL_COMMANDS = {"test", "bench", "exec"}
COMMANDS_WITHOUT_ROS = {"butler", "plan", "planner", "replay", "token"}
# One more than the cores, since many tests wait for other processes.
IN_PARALLEL = [f"--numprocesses={min(len(os.sched_getaffinity(0)) + 1, 4)}", "--dist=worksteal"]


def main(checkout: str, arguments: list[str]) -> NoReturn:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        _become(Path(checkout), arguments)
    except SetupError as error:
        report(str(error))
    except OSError as error:
        report(f"{error}. Set-up writes to {cache_root()}; PLANBRIDGE_CACHE names another folder.")
    sys.exit(1)


def _stop(number: int, _frame: FrameType | None) -> NoReturn:
    for other in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(other, lambda *_: None)  # A second Ctrl-C must not cut the clean-up short.
    report("stopped. Run the command again to resume the set-up")
    sys.exit(128 + number)


def _become(checkout: Path, arguments: list[str]) -> NoReturn:
    name = arguments[0] if arguments else ""
    if arguments == ["exec"]:
        raise SetupError("exec needs a command, as in: ./run exec python")
    ros = sourced_prefix("rclpy")
    if ros:
        _switch_to_python_of(ros, checkout, arguments)
    venv = Venv(beside_ros=ros is not None)

    def prepare(environ: dict[str, str]) -> list[Step]:
        steps = [venv.created, venv.runtime, *([venv.dev] if name in TOOL_COMMANDS else [])]
        if needs_ros(arguments):
            steps += add_ros(environ, checkout / "msgs", venv.python, has_pip=[venv.created], has_numpy=[venv.runtime])
        return steps

    complete(prepare({}))
    environ = outer_environ()
    prepare(environ)  # Again, now that the folders exist and can be searched for libraries.
    extend(environ, "PYTHONPATH", sorted(file.parent for file in checkout.glob("src/*/package.xml")))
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
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)  # Python ignores these, and exec would pass that on.
    try:
        os.execvpe(command[0], command, environ)
    except OSError as error:
        report(f"cannot run {command[0]}: {error.strerror}")
        sys.exit(127)


def needs_ros(arguments: list[str]) -> bool:
    """Neither asking for help nor mistyping a command starts a build."""
    if TOOL_COMMANDS.intersection(arguments[:1]):
        return True
    commands = {file.stem for file in Path(__file__).parents[1].glob("commands/*.py")} - COMMANDS_WITHOUT_ROS
    return bool(commands.intersection(arguments[:1])) and not {"-h", "--help"}.intersection(arguments)


def _switch_to_python_of(ros: Path, checkout: Path, arguments: list[str]) -> None:
    """rclpy loads only in the version of Python that it was built for."""
    folders = [*ros.glob("lib/python3.*/*-packages/rclpy"), *ros.glob("local/lib/python3.*/*-packages/rclpy")]
    names = [folder.parent.parent.name for folder in folders]
    if not names or PYTHON_NAME in names:
        return
    python = shutil.which(names[0], path=f"/usr/bin{os.pathsep}{os.environ.get('PATH', '')}")
    if python is None or os.environ.get("PLANBRIDGE_PYTHON"):
        raise SetupError(f"the ROS in {ros} needs {names[0]}, not {PYTHON_NAME}. Name one in PLANBRIDGE_PYTHON.")
    os.execve(checkout / "run", ["run", *arguments], {**os.environ, "PLANBRIDGE_PYTHON": python})
