"""Starts and steers Nav2 and MoveIt, whether they are real or the simulator's stand-ins."""

import importlib.util
from pathlib import Path

import pytest
import yaml
from ament_index_python import PackageNotFoundError, get_package_prefix
from contract_rig import CONFIG

import planbridge_sim

ROBOTS = Path(planbridge_sim.__file__).with_name("robots")
NAV2_SERVERS = {
    "controller_server": "nav2_controller",
    "planner_server": "nav2_planner",
    "behavior_server": "nav2_behaviors",
    "bt_navigator": "nav2_bt_navigator",
}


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
    def __init__(self, rig):
        from nav2_msgs import srv

        self._rig, self._services = rig, srv
        parameters = "--params-file", CONFIG / "nav2.yaml"
        for name, package in NAV2_SERVERS.items():
            rig.start(name, [installed(package, name)], *parameters)
        rig.sim.truth()
        manager = installed("nav2_lifecycle_manager", "lifecycle_manager")
        rig.start("manager", [manager], *parameters, "-r", "__node:=lifecycle_manager_navigation")
        rig.wait_until(lambda: "Managed nodes are active" in rig.log("manager"), "Nav2 to start")

    def set_active(self, active):
        kind = self._services.ManageLifecycleNodes
        command = kind.Request.RESUME if active else kind.Request.PAUSE
        assert self._rig.call(kind, "lifecycle_manager_navigation/manage_nodes", command=command).success

    def forget_obstacles(self):
        for costmap in ("global_costmap", "local_costmap"):
            self._rig.call(self._services.ClearEntireCostmap, f"{costmap}/clear_entirely_{costmap}")

    def rejections(self):
        return self._rig.log("bt_navigator").count("Rejecting the goal")


def start_nav2(rig):
    return RealNav2(rig) if rig.real else StandInNav2(rig)


def skip_unless_available(backend, real):
    if backend == "moveit_py" and not real:
        pytest.skip("moveit_py has no stand-in; it is tested with --real")
    if backend == "moveit_py" and not importlib.util.find_spec("moveit"):
        pytest.skip("this ROS has no moveit_py")


def start_moveit(rig, backend):
    """Gives the `moveit` section for the bridge."""
    parameters = yaml.safe_load((CONFIG / "moveit/moveit.yaml").read_text())
    parameters["/**"]["ros__parameters"] |= {
        "robot_description": (ROBOTS / "butler.urdf").read_text(),
        "robot_description_semantic": (ROBOTS / "butler.srdf").read_text(),
    }
    file = rig.write("moveit.yaml", parameters)
    if rig.real and backend == "move_group":
        rig.start("move_group", [installed("moveit_ros_move_group", "move_group")], "--params-file", file)
    return {"backend": backend, "params_file": str(file)}


def installed(package, executable):
    """With --real, a missing server fails the run: a skip would read as a pass."""
    try:
        return Path(get_package_prefix(package), "lib", package, executable)
    except PackageNotFoundError:
        pytest.fail(f"--real needs {package}; source a ROS install that has it", pytrace=False)
