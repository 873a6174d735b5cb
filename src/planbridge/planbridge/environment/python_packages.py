"""The private virtual environment, filled from the hashed lock files."""

import importlib.util
import os
import re
import site
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from planbridge import __version__
from planbridge.environment.cache import CacheEntry, SetupError, digest
from planbridge.environment.jobs import SetupStep, Shell
from planbridge.environment.prefixes import PYTHON_NAME, SITE_PACKAGES, outer_environ

LOCKS = Path(__file__).with_name("locks")
# The same interpreter whether or not it was reached through a virtual environment.
BASE_PYTHON = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
PYTHON_IDENTITY = (BASE_PYTHON, PYTHON_NAME)
# A sourced ROS was made for the system's versions of these, so they are not replaced.
SHARED_WITH_ROS = {"numpy": "numpy", "opencv-python-headless": "cv2", "empy": "em.py", "setuptools": "setuptools"}
SHARED_WITH_ROS["lark"] = "lark"  # ROS parses its interface files with it
SHARED_WITH_ROS["scipy"] = "numpy"  # a SciPy of ours would not fit the system's NumPy


def read_lock(name: str, without: Collection[str] = ()) -> str:
    """A lock file's requirements with their hashes, less the packages in `without`."""
    requirements = re.split(r"\n(?=\S)", (LOCKS / f"{name}.txt").read_text())
    return "\n".join(text for text in requirements if text.partition("==")[0] not in without)


def pip_install(
    shell: Shell, python: Path, entry: CacheEntry, requirements: str, options: Sequence[str | Path] = ()
) -> None:
    """Installs exactly these hashed requirements, with no dependencies, and logs to the entry's log."""
    listing = entry.path / "requirements.txt"
    listing.write_text(requirements)
    # Without PYTHONPATH, or pip would take what a sourced workspace has for installed.
    environ = {name: value for name, value in outer_environ().items() if name != "PYTHONPATH"}
    flags = ["--no-deps", "--require-hashes", "--no-compile", "--no-user", "--disable-pip-version-check"]
    shell.run([python, "-m", "pip", "install", *flags, *options, "-r", listing], entry.log, environ)


def locked_extra(name: str, title: str) -> SetupStep:
    """Installs a lock file into the folder `packages` of an entry of its own."""
    lock = read_lock(name)
    entry = CacheEntry(f"{name}-{digest(*PYTHON_IDENTITY, lock)}")
    options: list[str | Path] = ["--target", entry.path / "packages"]
    return SetupStep(title, entry, lambda shell: pip_install(shell, Path(sys.executable), entry, lock, options))


class Venv:
    """The steps that make the environment. Its packages are added in groups, and none is ever replaced."""

    def __init__(self, *, beside_ros: bool) -> None:
        self._beside_ros = beside_ros
        shared = [name for name, module in SHARED_WITH_ROS.items() if beside_ros and _system_has(module)]
        runtime, dev = read_lock("runtime", without=shared), read_lock("dev", without=shared)
        entry = CacheEntry(f"{PYTHON_NAME}-{digest(*PYTHON_IDENTITY, beside_ros, runtime, dev)}")
        self.path = entry.path
        self.python = entry.path / "bin/python"
        self.created = SetupStep("creating a Python environment", entry, self._create, check=_check_venv_module)
        self.runtime = self._group("installing Python packages", "runtime", runtime, self.created)
        self.dev = self._group("installing the test tools", "dev", dev, self.runtime)

    def _group(self, title: str, name: str, requirements: str, after: SetupStep) -> SetupStep:
        entry = CacheEntry(f"{self.path.name}/groups/{name}")
        # --ignore-installed also mends a package that an interrupted pip left half written.
        options = ["--ignore-installed"]
        return SetupStep(
            title, entry, lambda shell: pip_install(shell, self.python, entry, requirements, options), [after]
        )

    def _create(self, shell: Shell) -> None:
        options = ["--system-site-packages"] if self._beside_ros else []
        shell.run([BASE_PYTHON, "-I", "-m", "venv", *options, self.path], self.created.entry.log, outer_environ())
        # The sources come from PYTHONPATH. This record lets a plug-in that requires planbridge be installed.
        record = self.path / SITE_PACKAGES / f"planbridge-{__version__}.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: planbridge\nVersion: {__version__}\n")
        command = self.path / "bin/planbridge"
        command.write_text('#!/bin/sh\nexec "${0%/*}/python" "${0%/*}/planbridge-main" "$@"\n')
        command.chmod(0o755)
        main = 'import sys\nfrom planbridge.cli import main\nif __name__ == "__main__":\n    sys.exit(main())\n'
        command.with_name("planbridge-main").write_text(main)


def _system_has(module: str) -> bool:
    folders = [*site.getsitepackages([sys.base_prefix]), site.getusersitepackages()]
    return any(next(Path(folder).glob(f"{module}*"), None) for folder in folders)


def _check_venv_module() -> None:
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        raise SetupError(
            f"{BASE_PYTHON} cannot make virtual environments. On Debian and Ubuntu: sudo apt install {PYTHON_NAME}-venv"
        )
