"""planbridge as pip, pipx and uv install it, run outside the checkout. ROS comes from the cache that is there."""

import json
import os
import shutil
import subprocess
import zipfile
from functools import cache
from pathlib import Path

import pytest
from websockets.sync.client import connect

from planbridge.environment.prefixes import PYTHON_NAME, outer_environ
from planbridge.environment.python_packages import BASE_PYTHON

pytestmark = [pytest.mark.ci, pytest.mark.timeout(1200)]
WAYS = ["a wheel by pip", "a git URL by uv", "a wheel by pipx"]


def output_of(command, environ, **options):
    ended = subprocess.run(command, env=environ, capture_output=True, text=True, **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("far from home")


@pytest.fixture(scope="module")
def shell(repository, folder):
    """The variables of a shell that knows nothing of this checkout. A ROS that the user has sourced stays."""
    environ = {name: value for name, value in outer_environ().items() if name not in ("VIRTUAL_ENV", "ROS_DOMAIN_ID")}
    paths = [path for path in environ.get("PYTHONPATH", "").split(":") if not Path(path).is_relative_to(repository)]
    places = {name: folder / name for name in ("XDG_STATE_HOME", "PIPX_HOME", "PIPX_BIN_DIR", "PIPX_MAN_DIR")}
    places |= {name: folder / name for name in ("UV_TOOL_DIR", "UV_TOOL_BIN_DIR")}
    return environ | {name: str(path) for name, path in places.items()} | {"PYTHONPATH": ":".join(paths)}


@pytest.fixture(scope="module")
def tools(folder, shell):
    output_of([BASE_PYTHON, "-m", "venv", folder / "tools"], shell)
    output_of([folder / "tools/bin/python", "-m", "pip", "install", "--no-compile", "pipx", "uv"], shell)
    return folder / "tools/bin"


@pytest.fixture(scope="module")
def clone(repository, folder, shell):
    """The files as they are now, committed or not, in a repository of their own."""
    names = output_of(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], shell, cwd=repository)
    for name in filter(lambda name: name and os.path.lexists(repository / name), names.split("\0")):
        (folder / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(repository / name, folder / "clone" / name, follow_symlinks=False)
    commit = ["-c", "user.name=test", "-c", "user.email=test@planbridge.invalid", "commit", "--message", "All"]
    for arguments in (["init"], ["add", "."], commit):
        output_of(["git", *arguments], shell, cwd=folder / "clone")
    return folder / "clone"


@pytest.fixture(scope="module")
def wheel(clone, tools, folder, shell):
    """Built by way of the source archive, as a release would be."""
    output_of([tools / "uv", "build", "--python", BASE_PYTHON, "--out-dir", folder / "dist", clone], shell)
    return next((folder / "dist").glob("*.whl"))


@pytest.fixture(scope="module")
def install(wheel, clone, tools, folder, shell):
    def by_pip():
        output_of([BASE_PYTHON, "-m", "venv", folder / "venv"], shell)
        output_of([folder / "venv/bin/pip", "install", "--no-compile", wheel], shell)
        return folder / "venv/bin/planbridge"

    def by_uv():
        output_of([tools / "uv", "tool", "install", "--python", BASE_PYTHON, f"git+{clone.as_uri()}"], shell)
        return folder / "UV_TOOL_BIN_DIR/planbridge"

    def by_pipx():
        output_of([tools / "pipx", "install", "--python", BASE_PYTHON, "--pip-args=--no-compile", wheel], shell)
        return folder / "PIPX_BIN_DIR/planbridge"

    return cache(lambda way: dict(zip(WAYS, (by_pip, by_uv, by_pipx), strict=True))[way]())


def test_the_wheel_holds_every_file_of_the_packages(wheel, clone):
    wanted = {
        str(file.relative_to(package.parent))
        for manifest in clone.glob("src/*/package.xml")
        for package in [manifest.parent / manifest.parent.name]
        for file in package.rglob("*")
        if file.is_file()
    }
    shared = [file for name in ("config", "launch", "msgs") for file in (clone / name).rglob("*") if file.is_file()]
    wanted |= {f"planbridge/share/{file.relative_to(clone)}" for file in shared}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted


@pytest.mark.parametrize("way", WAYS)
def test_the_planner_serves_with_no_ros_and_sets_nothing_up(install, way, shell, tmp_path):
    environ = {"PATH": "", "HOME": str(tmp_path), "PLANBRIDGE_CACHE": str(tmp_path / "cache")}
    command = [install(way), "planner", "--port", "0"]
    with subprocess.Popen(command, env=environ, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as planner:
        try:
            url = next(word for line in planner.stderr for word in line.split() if word.startswith("ws://"))
            with connect(url, additional_headers={"Robot-Id": "tester"}, open_timeout=None) as link:
                link.ping().wait()
        finally:
            planner.terminate()
            planner.communicate()
    assert planner.returncode == 0
    assert not (tmp_path / "cache").exists()


def assert_the_demo_works(planbridge, environ, folder):
    shown = output_of([planbridge, "demo", "Pick up the apple", "--json"], environ, cwd=folder)
    result = json.loads(shown.splitlines()[-1])
    assert (result["status"], result["actions"][-1]) == ("success", "pick(apple.n.01_1)")


@pytest.mark.parametrize("way", WAYS)
def test_the_demo_finds_its_ros(install, way, shell, tmp_path):
    assert_the_demo_works(install(way), shell, tmp_path)


def test_the_demo_uses_a_sourced_ros_and_builds_only_our_messages(install, shell, repository, tmp_path):
    """This process's ROS stands in for the user's, less planbridge_msgs. The cache is empty."""
    environ = shell | {"PLANBRIDGE_CACHE": str(tmp_path / "empty cache"), "ROS_DISTRO": os.environ["ROS_DISTRO"]}
    for name in ("AMENT_PREFIX_PATH", "CMAKE_PREFIX_PATH", "LD_LIBRARY_PATH", "PYTHONPATH"):
        paths = [path for path in os.environ.get(name, "").split(":") if "planbridge_msgs" not in path]
        environ[name] = ":".join(path for path in paths if not Path(path).is_relative_to(repository))
    assert_the_demo_works(install(WAYS[0]), environ, tmp_path)
    made = {stamp.parent.name.split("-")[0] for stamp in tmp_path.glob("empty cache/*/.ready")}
    assert made == {PYTHON_NAME, "planbridge_msgs"}
