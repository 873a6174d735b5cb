"""`./run` and the set-up behind it."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import pytest

from planbridge.environment.cache import STAMP, CacheEntry, SetupError, setup_lock
from planbridge.environment.jobs import SetupStep, complete
from planbridge.environment.prefixes import PACKAGE_INDEX, outer_environ
from planbridge.environment.python_packages import LOCKS, Venv, read_lock
from planbridge.environment.ros import needs_ros, ros_steps


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """A machine with no ROS sourced and nothing set up."""
    for name, value in outer_environ().items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("AMENT_PREFIX_PATH", raising=False)
    monkeypatch.setenv("PLANBRIDGE_CACHE", str(tmp_path / "empty cache"))
    return tmp_path / "empty cache"


def shell_step(name, script, after=()):
    entry = CacheEntry(name)
    return SetupStep(name, entry, lambda shell: shell.run(["sh", "-c", script], entry.log, os.environ), after)


def processes_naming(text):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if text.encode() in file.read_bytes():
                found.append(file.parent.name)
        except OSError:
            continue
    return found


def test_a_failed_set_up_says_why_and_resumes_where_it_stopped(empty_cache):
    first = shell_step("first", "echo once >> ../count")
    second = shell_step("second", "test -e ../mended || { echo no space left; touch ../second/half; exit 1; }", [first])
    with pytest.raises(SetupError, match="no space left"):
        complete([first, second])
    (empty_cache / "mended").touch()
    complete([first, second])
    assert second.entry.ready
    assert not (second.entry.path / "half").exists()
    assert (empty_cache / "count").read_text() == "once\n"


def test_a_failed_step_stops_the_others_and_their_children(empty_cache):
    endless = shell_step("endless", f"touch ../started; tail -f '{empty_cache}/started' & wait")
    failing = shell_step("failing", "until test -e ../started; do sleep 0.01; done; exit 1")
    with pytest.raises(SetupError, match=r"failing\.log"):
        complete([endless, failing])
    assert not endless.entry.ready
    assert not processes_naming(str(empty_cache))


def test_set_ups_at_the_same_time_do_each_step_once(empty_cache):
    step = shell_step("step", "echo once >> ../count")
    with ThreadPoolExecutor() as pool:
        with setup_lock():
            runs = [pool.submit(complete, [step]) for _ in range(3)]
        for run in runs:
            run.result()
    assert (empty_cache / "count").read_text() == "once\n"


def test_a_finished_set_up_does_not_wait_for_another(empty_cache):
    step = shell_step("step", "true")
    complete([step])
    with setup_lock():
        complete([step])
    assert step.entry.ready


def left_behind(cache, name, days):
    (cache / name).mkdir(parents=True)
    (cache / name / STAMP).touch()
    os.utime(cache / name / STAMP, (time.time() - days * 86400,) * 2)


def test_a_set_up_removes_only_what_has_a_successor_and_was_long_unused(empty_cache):
    kept = {"ros-000000000001": 29, "gazebo-000000000001": 400, "my-photos": 400, "my-films": 500}
    for name, days in {**kept, "ros-000000000002": 31, "gazebo-000000000002": 401}.items():
        left_behind(empty_cache, name, days)
    (empty_cache / "ros-000000000003").mkdir()  # not ours: it has no stamp
    complete([shell_step("ros-00000000000f", "true")])
    folders = {path.name for path in empty_cache.iterdir()} - {"lock", "logs"}
    assert folders == {*kept, "ros-000000000003", "ros-00000000000f"}


def test_a_folder_stays_for_as_long_as_a_program_runs_from_it(empty_cache):
    old = CacheEntry("ros-000000000001")
    left_behind(empty_cache, old.name, 100)
    program = f"""
import os
from planbridge.environment.cache import CacheEntry
from planbridge.environment.jobs import SetupStep, complete
complete([SetupStep("", CacheEntry("{old.name}"), print)])
os.execvp("sh", ["sh", "-c", "echo running; cat"])
"""
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as running:
        assert running.stdout.readline() == b"running\n"
        assert time.time() - (old.path / STAMP).stat().st_mtime < 86400
        os.utime(old.path / STAMP, (0, 0))  # it has run for years
        complete([shell_step("ros-000000000002", "true")])
        assert old.ready
    complete([shell_step("ros-000000000003", "true")])
    assert not old.path.exists()


def test_an_installed_command_names_the_python_that_a_sourced_ros_needs(empty_cache, repository, tmp_path):
    (tmp_path / "lib/python3.9/site-packages/rclpy").mkdir(parents=True)
    (tmp_path / PACKAGE_INDEX).mkdir(parents=True)
    (tmp_path / PACKAGE_INDEX / "rclpy").touch()
    environ = {**os.environ, "AMENT_PREFIX_PATH": str(tmp_path), "PYTHONPATH": str(repository / "src/planbridge")}
    ended = subprocess.run(
        [sys.executable, "-S", "-m", "planbridge", "demo"], env=environ, capture_output=True, text=True
    )
    assert ended.returncode == 2
    assert "Install planbridge with python3.9" in ended.stderr
    assert not empty_cache.exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_during_set_up_leaves_no_process(empty_cache, repository, number):
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [repository / "run", "--help"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as run:
        while not processes_naming(str(empty_cache)):
            assert run.poll() is None
            time.sleep(0.01)
        run.send_signal(number)
        assert run.wait() == 128 + number
        assert "Traceback" not in run.stderr.read()
    assert not processes_naming(str(empty_cache))


def test_missing_tools_are_named_before_anything_is_downloaded(empty_cache, repository, tmp_path):
    for tool in ("dirname", "readlink"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    environ = {"PATH": str(tmp_path), "PLANBRIDGE_CACHE": str(empty_cache)}

    def complaint():
        result = subprocess.run([repository / "run", "test"], env=environ, capture_output=True, text=True)
        assert result.returncode == 2
        return result.stderr

    assert "python3 was not found" in complaint()
    (tmp_path / "python3").symlink_to(os.path.realpath(sys.executable))
    assert re.search("a C compiler.*cmake.*apt install", complaint())
    assert [file.name for file in empty_cache.iterdir()] == ["lock"]


@pytest.mark.parametrize("line", ["", "--help", "plan x", "planner", "token", "demo --help", "dmeo"])
def test_commands_that_need_no_ros_build_none(line):
    assert not needs_ros(line.split())


@pytest.mark.parametrize("line", ["demo", "sim", "say hello"])
def test_other_commands_get_ros(line):
    assert needs_ros(line.split())


def test_a_changed_message_rebuilds_only_its_own_package(empty_cache, repository, tmp_path):
    msgs = shutil.copytree(repository / "msgs", tmp_path / "moved")

    def entries(folder):
        return {step.entry.name for step in chain(*ros_steps(Venv(beside_ros=False), folder))}

    before = entries(repository / "msgs")
    assert entries(msgs) == before
    (msgs / "msg/New.msg").write_text("bool flag\n")
    assert [name.split("-")[0] for name in entries(msgs) - before] == ["planbridge_msgs"]


def test_a_sourced_ros_is_used_and_only_what_it_lacks_is_built(empty_cache, repository, tmp_path, monkeypatch):
    (tmp_path / PACKAGE_INDEX).mkdir(parents=True)
    for package in ("rclpy", "nav2_msgs"):
        (tmp_path / PACKAGE_INDEX / package).touch()
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path))
    built = {step.entry.name.split("-")[0] for step in chain(*ros_steps(Venv(beside_ros=True), repository / "msgs"))}
    assert {"moveit_msgs", "planbridge_msgs"} <= built
    assert not {"ros", "nav2_msgs"} & built
    assert Venv(beside_ros=True).path != Venv(beside_ros=False).path


def test_exec_passes_on_arguments_and_exit_status(repository):
    result = subprocess.run([repository / "run", "exec", "sh", "-c", 'echo "$0"; exit 7', "a  $b"], capture_output=True)
    assert (result.returncode, result.stdout) == (7, b"a  $b\n")


def test_every_locked_package_is_pinned_by_hash_and_names_no_host(repository):
    for file in [*LOCKS.glob("*.txt"), repository / "requirements-robot.txt"]:
        for requirement in re.split(r"\n(?=\S)", file.read_text()):
            assert re.fullmatch(r"[\w.-]+==[^/\n]+(\n +--hash=sha256:\w{64}( \\)?)+\n?", requirement), file


def test_the_locks_hold_what_the_project_asks_for(repository):
    toml = pytest.importorskip("tomllib" if sys.version_info >= (3, 11) else "tomli")
    project = toml.loads((repository / "pyproject.toml").read_text())
    for lock, wanted in {"runtime": project["project"]["dependencies"], **project["dependency-groups"]}.items():
        locked = re.findall(r"^[\w.-]+", read_lock("runtime") + read_lock(lock), re.MULTILINE)
        assert {re.match(r"[\w.-]+", line)[0].lower() for line in wanted} <= set(locked), "run .ci/lock"
    on_a_robot = read_lock("runtime", without=["lark", "numpy", "opencv-python-headless", "pyyaml", "scipy"])
    assert (repository / "requirements-robot.txt").read_text().strip() == on_a_robot.strip()
