"""ROS install prefixes, and the variables that make programs find them."""

import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from planbridge.environment.cache import cache_root

PYTHON_NAME = f"python{sys.version_info.major}.{sys.version_info.minor}"
SITE_PACKAGES = f"lib/{PYTHON_NAME}/site-packages"
PACKAGE_INDEX = "share/ament_index/resource_index/packages"
SEARCH_PATHS = ("AMENT_PREFIX_PATH", "CMAKE_PREFIX_PATH", "LD_LIBRARY_PATH", "PATH", "PYTHONPATH")


def outer_environ() -> dict[str, str]:
    """The caller's variables, less what an enclosing `./run` added."""
    environ = dict(os.environ)
    for name in SEARCH_PATHS:
        kept = [part for part in _split(environ, name) if not Path(part).is_relative_to(cache_root())]
        environ.pop(name, None)
        extend(environ, name, kept)
    # Compiling NumPy and ROS afresh costs seconds at every start. Keep the bytecode, but out of the user's folders.
    if environ.pop("PYTHONDONTWRITEBYTECODE", ""):
        environ.setdefault("PYTHONPYCACHEPREFIX", str(cache_root() / "bytecode"))
    return environ


def sourced_prefix(package: str) -> Path | None:
    """Where the ROS that the user has sourced keeps this package."""
    prefixes = map(Path, _split(outer_environ(), "AMENT_PREFIX_PATH"))
    return next((prefix for prefix in prefixes if (prefix / PACKAGE_INDEX / package).exists()), None)


def add_prefix(
    environ: dict[str, str], prefix: Path, *, last: bool = False, site_packages: str = SITE_PACKAGES
) -> None:
    """Do what sourcing the prefix's setup.sh would."""
    bundled_libraries = sorted((prefix / site_packages).glob("ros_*.libs"))
    extend(environ, "AMENT_PREFIX_PATH", [prefix], last=last)
    extend(environ, "CMAKE_PREFIX_PATH", [prefix], last=last)
    extend(environ, "LD_LIBRARY_PATH", [prefix / "lib", *bundled_libraries], last=last)
    extend(environ, "PYTHONPATH", [prefix / site_packages], last=last)


def extend(environ: dict[str, str], name: str, folders: Iterable[Path | str], *, last: bool = False) -> None:
    """Puts folders first, or last, in a variable such as PATH, without repeating any."""
    new, old = [str(folder) for folder in folders], _split(environ, name)
    if new:
        environ[name] = os.pathsep.join(dict.fromkeys(old + new if last else new + old))


def _split(environ: Mapping[str, str], name: str) -> list[str]:
    return [part for part in environ.get(name, "").split(os.pathsep) if part]
