"""The packages as colcon installs them on a robot, beside the system's old libraries, under the real `ros2 launch`."""

import importlib.util
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from planbridge.environment.cache import cache_root
from planbridge.environment.gazebo import gazebo_command
from planbridge.environment.prefixes import PYTHON_NAME, add_prefix

pytestmark = [pytest.mark.ci, pytest.mark.timeout(600)]
needs_ros2_launch = pytest.mark.skipif(
    not (shutil.which("ros2") and importlib.util.find_spec("ros2launch")),
    reason="ros2 launch is not installed; the ROS wheels do not have it",
)
SYSTEM_PYTHON = f"/usr/bin/{PYTHON_NAME}"  # The ROS in use loads only in this version.
TASK = "Put the bread in the fridge"
SENSORS = [
    ("scan", "LaserScan", "laser_link"),
    ("camera/color/image_raw", "Image", "camera_optical_frame"),
    ("camera/depth/image_raw", "Image", "camera_optical_frame"),
    ("camera/color/camera_info", "CameraInfo", "camera_optical_frame"),
]


def output_of(command, environ=None, **options):
    result = subprocess.run(command, env=environ, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


def system_versions(environ):
    probe = "import cv2, numpy, pydantic, websockets as w; print(pydantic.VERSION, w.__version__, numpy, cv2)"
    return output_of([SYSTEM_PYTHON, "-c", probe], environ)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory, repository):
    """Our Python packages, built by colcon. planbridge_msgs stays the one that is already built."""
    probe = [SYSTEM_PYTHON, "-I", "-c", "import cv2, pip, pydantic, websockets, yaml; assert pydantic.VERSION < '2'"]
    if not shutil.which(SYSTEM_PYTHON) or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip(f"needs {SYSTEM_PYTHON} with the system's pip, OpenCV, PyYAML, websockets and pydantic 1")
    folder = tmp_path_factory.mktemp("workspace")
    output_of(["colcon", "build", "--merge-install", "--base-paths", repository / "src"], cwd=folder)
    # The one command of docs/how-to/install.md.
    pip = [SYSTEM_PYTHON, "-m", "pip", "install", "--upgrade", "--target", folder / ".local/share/planbridge/packages"]
    output_of([*pip, "--no-deps", "-r", "requirements-robot.txt"], {**os.environ, "PYTHONPATH": ""}, cwd=repository)
    return folder


@pytest.fixture
def robot(workspace, repository, fresh_domain):
    """The variables of a shell in which that workspace is sourced, and the live sources are out of sight."""
    environ = {**os.environ, "HOME": str(workspace), "PATH": f"/usr/bin:{os.environ['PATH']}"}
    paths = [path for path in environ["PYTHONPATH"].split(":") if not Path(path).is_relative_to(repository)]
    environ["PYTHONPATH"] = ":".join(paths)
    environ.pop("PLANBRIDGE_PACKAGES", None)
    add_prefix(environ, workspace / "install")
    return environ


class Launch:
    def __init__(self, arguments, environ):
        self.process = subprocess.Popen(
            ["ros2", "launch", "--noninteractive", "planbridge", *arguments],
            env=environ,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def wait_for(self, pattern):
        for line in self.process.stdout:
            sys.stdout.write(line)
            if match := re.search(pattern, line):
                return match
        pytest.fail(f"the launch ended without {pattern!r}")

    def stop(self):
        """Interrupt it, and return how many of its nodes exit with status 0."""
        self.process.send_signal(signal.SIGINT)
        rest = self.process.communicate()[0]
        sys.stdout.write(rest)
        return rest.count("process has finished cleanly")

    def kill(self):
        with suppress(ProcessLookupError), self.process:
            os.killpg(self.process.pid, signal.SIGKILL)


@pytest.fixture
def launch(robot):
    with ExitStack() as running:

        def start(*arguments):
            started = Launch(arguments, robot)
            running.callback(started.kill)
            return started

        yield start


def test_without_the_one_command_an_executable_says_to_run_it(workspace, robot, tmp_path):
    bridge = workspace / "install/lib/planbridge_bridge/bridge"
    result = subprocess.run([bridge], env={**robot, "HOME": str(tmp_path)}, capture_output=True, text=True)
    assert result.returncode == 1
    assert re.search(r"pydantic 2.7 or later \(found 1\..*\n.*pip install --no-deps --upgrade --target", result.stderr)


def test_the_demo_runs_on_the_system_python_whose_other_programs_keep_their_libraries(workspace, robot, tmp_path):
    output_of([workspace / "install/lib/planbridge/planbridge", "demo", TASK], robot, cwd=tmp_path)
    assert system_versions(robot) == system_versions({})
    assert not {"numpy", "cv2"} & set(os.listdir(workspace / ".local/share/planbridge/packages"))


@needs_ros2_launch
def test_launched_planner_and_simulator_do_a_task_and_stop_cleanly(launch, robot, tmp_path):
    planner = launch("planner.launch.py", "port:=0", f"data_dir:={tmp_path}")
    url = planner.wait_for(r"ws://\S+/keepalive")[0]
    sim = launch("sim.launch.py", f"planner_url:={url}", "speed:=10", "use_sim_time:=true")
    planner.wait_for("connected")
    output_of(["ros2", "run", "planbridge", "planbridge", "say", TASK], robot)
    assert (sim.stop(), planner.stop()) == (2, 1)


@needs_ros2_launch
def test_another_world_is_launched_with_its_own_file_and_namespace(launch, robot, repository, tmp_path):
    launch("sim.launch.py", "world:=flat").wait_for("the world flat needs a file")
    planner = launch("planner.launch.py", "port:=0", f"data_dir:={tmp_path}")
    url = planner.wait_for(r"ws://\S+/keepalive")[0]
    flat = ["world:=flat", f"config:={repository / 'config/sim_flat.yaml'}", "robot_namespace:=porter"]
    launch("sim.launch.py", f"planner_url:={url}", "speed:=10", "namespace:=lab", *flat)
    planner.wait_for("connected")
    say = ["ros2", "run", "planbridge", "planbridge", "say", "--namespace", "lab/porter", "Go to the kitchen"]
    output_of(say, robot)


@needs_ros2_launch
def test_robot_launch_takes_the_arguments_that_nav2_users_know(launch, robot, repository, tmp_path):
    params = tmp_path / "params.yaml"
    params.write_text("/**:\n  ros__parameters:\n    planner_url: ws://127.0.0.1:1/from_file\n    autostart: true\n")
    arguments = [
        "namespace:=left",
        f"params_file:={params}",
        "autostart:=false",
        "use_respawn:=true",
        "log_level:=warn",
    ]
    bridge = launch("robot.launch.py", f"config:={repository / 'config/sim.yaml'}", *arguments)
    started = r"process started with pid \[(\d+)\]"
    os.kill(int(bridge.wait_for(started)[1]), signal.SIGKILL)
    bridge.wait_for(started)

    def call(service, kind, request="{}"):
        return output_of(["ros2", "service", "call", f"/left/planbridge/{service}", kind, request], robot)

    assert "unconfigured" in call("get_state", "lifecycle_msgs/srv/GetState")
    assert "from_file" in call("get_parameters", "rcl_interfaces/srv/GetParameters", "{names: [planner_url]}")
    assert bridge.stop() == 1


@needs_ros2_launch
@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [("port:=http", "port: expected a whole number"), ("params_file:=absent.yaml", "there is no file absent.yaml")],
)
def test_a_wrong_launch_argument_is_named_and_nothing_starts(launch, mistake, complaint):
    planner = launch("planner.launch.py", mistake)
    assert planner.wait_for(f"{complaint}|process started")[0] == complaint
    assert planner.process.wait() != 0


@needs_ros2_launch
def test_gazebo_is_launched_with_the_stacks_that_are_installed_and_does_a_task(launch, robot, tmp_path):
    gazebo_command()
    robot["PLANBRIDGE_CACHE"] = str(cache_root())  # or the other HOME would get a Gazebo of its own
    launch("gazebo.launch.py", "namespace:=left").wait_for("namespace: the parameter files")
    planner = launch("planner.launch.py", "port:=0", f"data_dir:={tmp_path}")
    url = planner.wait_for(r"ws://\S+/keepalive")[0]
    gazebo = launch("gazebo.launch.py", f"planner_url:={url}")
    planner.wait_for("connected")
    with ThreadPoolExecutor() as pool:
        log = pool.submit(gazebo.process.stdout.read)  # Nav2 says more than a pipe holds
        try:
            output_of(["ros2", "run", "planbridge", "planbridge", "say", "Pick up the apple"], robot)
            for topic, kind, frame in SENSORS:
                echo = ["ros2", "topic", "echo", "--once", "--no-daemon", "--field", "header.frame_id"]
                assert frame in output_of([*echo, topic, f"sensor_msgs/msg/{kind}"], robot, timeout=120)
        finally:
            gazebo.process.send_signal(signal.SIGINT)
    assert len(re.findall(r"\[(sim|bridge)-\d\]: process has finished cleanly", log.result())) == 2
