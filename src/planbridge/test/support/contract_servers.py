"""The rig with Nav2 and MoveIt, whether they are real or the simulator's stand-ins."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from ament_index_python import PackageNotFoundError, get_package_prefix
from rig import merged, running

import planbridge_sim
from planbridge.processes import ros_arguments
from planbridge.simulation import CONFIGS

WORLD = Path(__file__).with_name("contract_world.yaml")
STAND_IN_SPEED = 30.0
SIM_TIME = {"use_sim_time": True}  # so that a busy computer does not look like late transforms
# These run by the wall clock.
PATIENT = {"arms": {"arm": {"gripper": {"timeout_sec": 60}}}, "moveit": {"planning_time_sec": 5}}
ROBOTS = Path(planbridge_sim.__file__).with_name("robots")
NAV2_SERVERS = {
    "controller_server": "nav2_controller",
    "planner_server": "nav2_planner",
    "behavior_server": "nav2_behaviors",
    "bt_navigator": "nav2_bt_navigator",
}


@contextmanager
def rig_in(folder, real, world=WORLD):
    """The bridge's settings name neither a base nor an arm, unless the world is a built-in one."""
    settings = merged(yaml.safe_load((CONFIGS / "sim.yaml").read_text()), PATIENT)
    if world == "office":
        settings = yaml.safe_load((CONFIGS / "sim_office.yaml").read_text())
    if world == WORLD:
        known = yaml.safe_load(WORLD.read_text())
        settings = {"robot": {"id": "contract"}, "perception": {"detections": [{"topic": "detections"}]}}
        settings |= {"rooms": known["rooms"], "furniture": known["furniture"]}
    speed = 1.0 if real else STAND_IN_SPEED  # Nav2's controller keeps its rate by the wall clock
    options = {"world": str(world), "speed": speed, "nav2": not real, "moveit": not real}
    with running(folder, settings, **options, **SIM_TIME) as rig:
        rig.real, rig.hurry = real, lambda: rig.sim.do("set_speed", speed=speed)
        yield rig


def at_rest(rig):
    """The truth, once the robot stands still. A real server's last command may outlive its result for a moment."""
    rig.sim.wait_until(lambda truth: not any(truth["running"].values()) and not truth["moving"])
    rig.assert_still()
    return rig.sim.truth()


class StandInNav2:
    def __init__(self, rig):
        self._rig = rig

    def set_active(self, active):
        self._rig.sim.do("set_nav2", active=active)

    def forget_obstacles(self):
        """It remembers none."""

    def rejections(self):
        """Counts up while it is inactive."""
        return self._rig.sim.truth()["received"]["navigate_to_pose"]


class RealNav2:
    def __init__(self, rig, docks):
        from nav2_msgs import srv

        self._rig, self._services = rig, srv
        settings = yaml.safe_load((CONFIGS / "nav2.yaml").read_text())
        settings["lifecycle_manager_navigation"]["ros__parameters"]["node_names"] += ["docking_server"] * docks
        (file := rig.folder / "nav2.yaml").write_text(yaml.safe_dump(settings))
        parameters = "--params-file", file
        servers = [start_installed(rig, package, name, *parameters) for name, package in NAV2_SERVERS.items()]
        if docks:
            servers.append(start_installed(rig, "opennav_docking", "opennav_docking", *parameters))
        rig.sim.truth()
        named = "-r", "__node:=lifecycle_manager_navigation"
        servers.append(start_installed(rig, "nav2_lifecycle_manager", "lifecycle_manager", *parameters, *named))
        verdict = re.compile("Managed nodes are active|Aborting bringup")
        wait_while_alive(rig, servers, lambda: verdict.search(rig.log("lifecycle_manager")))
        assert "Aborting" not in rig.log("lifecycle_manager"), f"Nav2 did not come up; the logs are in {rig.folder}"

    def set_active(self, active):
        kind = self._services.ManageLifecycleNodes
        command = kind.Request.RESUME if active else kind.Request.PAUSE
        # The manager reads with best effort, so it drops what a client sends before it has discovered that client.
        unknown = kind.Request(command=255)
        assert self._rig.call(kind, "lifecycle_manager_navigation/manage_nodes", unknown, command=command).success

    def forget_obstacles(self):
        for costmap in ("global_costmap", "local_costmap"):
            self._rig.call(self._services.ClearEntireCostmap, f"{costmap}/clear_entirely_{costmap}")

    def rejections(self):
        return self._rig.log("bt_navigator").count("Rejecting the goal")


def start_nav2(rig, docks=False):
    return RealNav2(rig, docks) if rig.real else StandInNav2(rig)


def start_moveit(rig, backend):
    """Gives the `moveit` section for the bridge."""
    parameters = yaml.safe_load((CONFIGS / "moveit/moveit.yaml").read_text())
    parameters["/**"]["ros__parameters"] |= {
        "robot_description": (ROBOTS / "butler.urdf").read_text(),
        "robot_description_semantic": (ROBOTS / "butler.srdf").read_text(),
    }
    (file := rig.folder / "moveit.yaml").write_text(yaml.safe_dump(parameters))
    if rig.real and backend == "move_group":
        server = start_installed(rig, "moveit_ros_move_group", "move_group", "--params-file", file)
        rig.move_group = server
        wait_while_alive(rig, [server], lambda: rig.node.count_publishers("move_action/_action/status"))
    return {"backend": backend, "params_file": str(file)}


def start_installed(rig, package, executable, *arguments):
    """With --real, a missing server fails the run: a skip would read as a pass."""
    try:
        path = Path(get_package_prefix(package), "lib", package, executable)
    except PackageNotFoundError:
        pytest.fail(f"--real needs {package}; source a ROS install that has it", pytrace=False)
    return rig.start(executable, [path, *ros_arguments(SIM_TIME), *arguments])


def wait_while_alive(rig, servers, is_ready):
    def dead():
        return [server.args[0].name for server in servers if server.poll() is not None]

    rig.wait_until(lambda: dead() or is_ready())
    assert not dead(), "\n".join(rig.log(name) for name in dead())
