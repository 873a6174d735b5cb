"""Builds planbridge_msgs, and whichever interface packages the ROS in use lacks, each into a prefix of its own."""

import os
import shutil
import sysconfig
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from planbridge.environment.cache import CacheEntry, SetupError, digest
from planbridge.environment.interface_table import SourcePackage, table_packages
from planbridge.environment.jobs import SetupStep, Shell
from planbridge.environment.prefixes import PYTHON_NAME, SITE_PACKAGES, add_prefix, outer_environ, sourced_prefix

PYTHON_ONLY = Path(__file__).with_name("python_only.cmake")


def interface_steps(msgs: Path, python: Path, ros: Path, after: Sequence[SetupStep]) -> list[SetupStep]:
    """`ros` is the prefix that holds rclpy, and `msgs` the source of planbridge_msgs."""
    # An upgrade of a system's ROS changes its generators, but not its path.
    generator = sourced_prefix("rosidl_generator_py")
    version = (generator / "share/rosidl_generator_py/package.xml").read_text() if generator else ""
    common = digest(ros, version, PYTHON_NAME, PYTHON_ONLY.read_text())
    absent = [package for package in table_packages() if not sourced_prefix(package.name)]
    steps: dict[str, SetupStep] = {}
    for package in [*absent, _read_package("planbridge_msgs", msgs)]:
        needed = [steps[name] for name in package.dependencies if name in steps]
        entry = CacheEntry(f"{package.name}-{digest(common, package.files, [step.entry for step in needed])}")
        build = partial(_build, package, entry, python, ros, [step.entry.path for step in needed])
        steps[package.name] = SetupStep(f"building {package.name}", entry, build, [*after, *needed], _check_tools)
    return list(steps.values())


def _read_package(name: str, folder: Path) -> SourcePackage:
    patterns = ["CMakeLists.txt", "package.xml", "action/*.action", "msg/*.msg", "srv/*.srv"]
    files = [file for pattern in patterns for file in sorted(folder.glob(pattern))]
    return SourcePackage(name, {str(file.relative_to(folder)): file.read_text("utf-8") for file in files}, [])


def _build(
    package: SourcePackage, entry: CacheEntry, python: Path, ros: Path, needed: list[Path], shell: Shell
) -> None:
    work = entry.path / "work"
    for name, text in package.files.items():
        (work / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        (work / "source" / name).write_text(text, "utf-8")
    environ = outer_environ()
    for prefix in [ros, *needed]:
        add_prefix(environ, prefix, last=True)
    settings = {
        "BUILD_TESTING": "OFF",
        "CMAKE_INSTALL_PREFIX": entry.path,
        "CMAKE_PROJECT_INCLUDE": PYTHON_ONLY,
        "PYTHON_EXECUTABLE": python,
        "PYTHON_INSTALL_DIR": SITE_PACKAGES,
        "Python3_EXECUTABLE": python,
    }
    generator = "Ninja" if shutil.which("ninja") else "Unix Makefiles"
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    shell.run(["cmake", "-S", work / "source", "-B", work / "build", "-G", generator, *definitions], entry.log, environ)
    jobs = str(len(os.sched_getaffinity(0)))
    shell.run(["cmake", "--build", work / "build", "--target", "install", "--parallel", jobs], entry.log, environ)
    shutil.rmtree(work)


def _check_tools() -> None:
    found = {
        "a C compiler": os.environ.get("CC") or shutil.which("cc"),
        "a C++ compiler": os.environ.get("CXX") or shutil.which("c++"),
        "cmake": shutil.which("cmake"),
        "make": shutil.which("make") or shutil.which("ninja"),
        "Python's headers (Python.h)": Path(sysconfig.get_path("include"), "Python.h").exists(),
    }
    if missing := [name for name, present in found.items() if not present]:
        raise SetupError(
            f"building the ROS interfaces needs {', '.join(missing)}. "
            f"On Debian and Ubuntu: sudo apt install build-essential cmake {PYTHON_NAME}-dev"
        )
