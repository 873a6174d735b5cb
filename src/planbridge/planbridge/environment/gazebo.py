"""Gazebo Harmonic, from conda-forge unless it is there already, with the simulator's plug-in built for it."""

import importlib.util
import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from planbridge.environment.cache import CacheEntry, SetupError, digest
from planbridge.environment.jobs import SetupStep, Shell, complete
from planbridge.environment.prefixes import outer_environ

PACKAGES = ("gz-sim8=8.10", "python=3.11", "mesalib")
INSTALLERS = ("micromamba", "mamba", "conda")
HARMONIC = "8."
PLUGIN_PATH = "GZ_SIM_SYSTEM_PLUGIN_PATH"


def gazebo_command() -> Path:
    """Install what is missing. Gives a script that runs `gz` with all that it needs to find."""
    steps = gazebo_steps()
    complete(steps)
    return steps[-1].entry.path / "gz"


def gazebo_steps() -> list[SetupStep]:
    """The steps that install Gazebo, unless the user has their own, and build the plug-in for it."""
    if own := _users_own():
        return [_plugin_step(*own, variables={}, after=[])]
    entry = CacheEntry(f"gazebo-{digest(PACKAGES)}")
    prefix = entry.path / "env"

    def install(shell: Shell) -> None:
        options = ["--yes", "--override-channels", "--channel", "conda-forge", "--prefix", str(prefix)]
        shell.run([_installer(), "create", *options, *PACKAGES], entry.log, outer_environ())

    def check() -> None:
        _installer()
        _check_compiler()

    installed = SetupStep("installing Gazebo Harmonic (0.8 GB to fetch, 3.2 GB on disk)", entry, install, check=check)
    variables = {
        "PATH": f"{prefix}/bin:/usr/bin:/bin",
        "CONDA_PREFIX": str(prefix),
        "GEM_HOME": f"{prefix}/share/rubygems",
        "GZ_CONFIG_PATH": f"{prefix}/share/gz",
        "LD_LIBRARY_PATH": "",  # ROS's libraries have the same names as some of these.
        # The system's Mesa would shorten a shared cache's index while this one has it mapped, and so crash Gazebo.
        "MESA_SHADER_CACHE_DIR": f"{prefix}/var/cache",
        "OGRE2_RESOURCE_PATH": f"{prefix}/lib/OGRE-Next",
        "__EGL_VENDOR_LIBRARY_DIRS": f"/usr/share/glvnd/egl_vendor.d:{prefix}/share/glvnd/egl_vendor.d",
    }
    return [installed, _plugin_step(prefix / "bin/gz", "", variables, [installed])]


def _users_own() -> tuple[Path, str] | None:
    """A `gz` on PATH that has Harmonic, and that version."""
    if not (gz := shutil.which("gz")):
        return None
    try:
        listed = subprocess.run([gz, "sim", "--versions"], capture_output=True, text=True, timeout=60).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    return next(((Path(gz), version) for version in listed.split() if version.startswith(HARMONIC)), None)


def _plugin_step(gz: Path, version: str, variables: Mapping[str, str], after: list[SetupStep]) -> SetupStep:
    simulator = importlib.util.find_spec("planbridge_sim")
    if not simulator or not simulator.origin:
        raise SetupError("Gazebo needs the package planbridge_sim, which is not installed")
    source = Path(simulator.origin).parent / "gazebo/plugin"
    texts = [file.read_text() for file in sorted(source.iterdir())]
    entry = CacheEntry(f"gazebo-plugin-{digest(gz, version, dict(variables), texts)}")

    def build(shell: Shell) -> None:
        work, environ = entry.path / "work", outer_environ()
        places = [f"-DCMAKE_PREFIX_PATH={gz.parents[1]}", f"-DCMAKE_INSTALL_PREFIX={entry.path}"]
        shell.run(["cmake", "-S", source, "-B", work, *places], entry.log, environ)
        shell.run(["cmake", "--build", work, "--target", "install"], entry.log, environ)
        shutil.rmtree(work)
        lines = [f"export {name}={shlex.quote(value)}" for name, value in variables.items()]
        plugins = shlex.quote(str(entry.path / "lib"))
        lines.append(f'export {PLUGIN_PATH}={plugins}"${{{PLUGIN_PATH}:+:${PLUGIN_PATH}}}"')
        chosen = f" --force-version {shlex.quote(version)}" if version else ""
        script = entry.path / "gz"
        script.write_text("\n".join(["#!/bin/sh", *lines, f'exec {shlex.quote(str(gz))} "$@"{chosen}\n']))
        script.chmod(0o755)

    return SetupStep("building the Gazebo plug-in", entry, build, after, _check_compiler)


def _installer() -> str:
    named = (os.environ.get(name, "") for name in ("MAMBA_EXE", "CONDA_EXE"))  # where they are shell functions
    if found := next(filter(None, map(shutil.which, (*INSTALLERS, *named))), None):
        return found
    raise SetupError(
        "Gazebo Harmonic is not installed, and there is no micromamba, mamba or conda to install it with. "
        "Put one of those on PATH, or Harmonic's own `gz`."
    )


def _check_compiler() -> None:
    if not (shutil.which("cmake") and shutil.which("make") and (os.environ.get("CXX") or shutil.which("c++"))):
        raise SetupError(
            "the Gazebo plug-in needs cmake, make and a C++ compiler. "
            "On Debian and Ubuntu: sudo apt install build-essential cmake"
        )
