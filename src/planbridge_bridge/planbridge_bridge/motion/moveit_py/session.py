"""What the bridge asks of MoveIt, in moveit_py's own calls. Only the child process imports this."""

from __future__ import annotations

import contextlib
import copy
import json
import tempfile
import time
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from moveit.planning import MoveItPy, PlanRequestParameters
from moveit_msgs.msg import MoveItErrorCodes, RobotTrajectory
from moveit_msgs.srv import GetCartesianPath
from rclpy.clock import ClockType
from rclpy.time import Time

from planbridge_bridge.motion.moveit_py.params_file import urdf_in
from planbridge_bridge.motion.moveit_py.straight_path import straight_path

FIRST_JOINTS_SEC = 5
_ANY_STAMP = Time(nanoseconds=1, clock_type=ClockType.ROS_TIME)
_CODES = {
    "SUCCEEDED": MoveItErrorCodes.SUCCESS,
    "PREEMPTED": MoveItErrorCodes.PREEMPTED,
    "TIMED_OUT": MoveItErrorCodes.TIMED_OUT,
}


class MoveItPySession:
    """Owns the `MoveItPy` instance, and offers the methods of `Backend` as blocking calls."""

    def __init__(self, params_file: str, namespace: str, use_sim_time: bool) -> None:
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as clock:
            json.dump({"/**": {"ros__parameters": {"use_sim_time": use_sim_time}}}, clock)
            clock.flush()
            self._moveit = MoveItPy(
                node_name="moveit_py",
                launch_params_filepaths=[params_file, clock.name],
                provide_planning_service=False,
                **({} if namespace == "/" else {"name_space": namespace}),  # early Jazzy releases take no namespace
            )
        self._urdf = urdf_in(Path(params_file))
        self._model = self._moveit.get_robot_model()
        self._monitor = self._moveit.get_planning_scene_monitor()
        self._execution = self._moveit.get_trajectory_execution_manager()
        self._parameters = PlanRequestParameters(self._moveit, "")
        self._default_pipeline = self._parameters.planning_pipeline

    def srdf(self) -> str:
        """Only the group states: moveit_py does not hand out the text that it was given."""
        robot = ElementTree.Element("robot")
        for group in self._model.joint_model_group_names:
            component = self._moveit.get_planning_component(group)
            for name in component.named_target_states:
                state = ElementTree.SubElement(robot, "group_state", name=name, group=group)
                for joint, position in component.get_named_target_state_values(name).items():
                    ElementTree.SubElement(state, "joint", name=joint, value=repr(position))
        return ElementTree.tostring(robot, "unicode")

    def urdf(self) -> str:
        return self._urdf

    def plan(self, request: Any) -> tuple[int, Any]:
        if not self._model.has_joint_model_group(request.group_name):
            return MoveItErrorCodes.INVALID_GROUP_NAME, RobotTrajectory()
        parameters = self._parameters
        parameters.planning_pipeline = request.pipeline_id or self._default_pipeline
        if not parameters.planning_pipeline:
            raise ValueError("no planning pipeline is named; set `pipeline`, or plan_request_params.planning_pipeline")
        parameters.planning_attempts = request.num_planning_attempts
        parameters.planning_time = request.allowed_planning_time
        parameters.max_velocity_scaling_factor = request.max_velocity_scaling_factor
        parameters.max_acceleration_scaling_factor = request.max_acceleration_scaling_factor
        component = self._moveit.get_planning_component(request.group_name)
        component.set_start_state(robot_state=self._present_state(request.group_name))
        component.set_goal_state(motion_plan_constraints=list(request.goal_constraints))
        plan = component.plan(single_plan_parameters=parameters)
        if plan:
            return MoveItErrorCodes.SUCCESS, plan.trajectory.get_robot_trajectory_msg()
        # A pose out of reach shows as a time-out, since the planner looks for a goal state until its time is up.
        code = plan.error_code.val
        return MoveItErrorCodes.FAILURE if code == MoveItErrorCodes.TIMED_OUT else code, RobotTrajectory()

    def plan_straight(self, request: Any) -> Any:
        if not self._model.has_joint_model_group(request.group_name):
            return GetCartesianPath.Response(error_code=MoveItErrorCodes(val=MoveItErrorCodes.INVALID_GROUP_NAME))
        state = self._present_state(request.group_name)
        self._monitor.update_frame_transforms()
        with self._monitor.read_only() as scene:
            return straight_path(scene, state, request)

    def execute(self, trajectory: Any) -> int:
        if not self._execution.push(trajectory):
            return int(MoveItErrorCodes.CONTROL_FAILED)
        return int(_CODES.get(self._execution.execute_and_wait().status, MoveItErrorCodes.CONTROL_FAILED))

    def stop(self) -> None:
        """The one method that is called from another thread."""
        self._execution.stop_execution()

    def scene(self) -> Any:
        with self._monitor.read_only() as scene:
            return scene.planning_scene_message

    def apply(self, diff: Any) -> bool:
        self._monitor.update_frame_transforms()
        return bool(self._monitor.new_planning_scene_message(diff))

    def _present_state(self, group: str) -> Any:
        """Asking a component waits for fresh joint states. Without them, moveit_py would plan from all zeros."""
        self._await_first_joints()
        component = self._moveit.get_planning_component(group)
        state = component.get_start_state()
        if state is None:
            raise TimeoutError("it hears no current joint_states")
        return copy.copy(state)

    def _await_first_joints(self) -> None:
        """A simulated clock reads zero until it is first heard, and at zero no joint states at all count as fresh."""
        deadline = time.monotonic() + FIRST_JOINTS_SEC
        with contextlib.suppress(TypeError):  # before 2.12.4, moveit_py cannot be given a time
            while not self._monitor.wait_for_current_robot_state(_ANY_STAMP, 0.1) and time.monotonic() < deadline:
                pass
