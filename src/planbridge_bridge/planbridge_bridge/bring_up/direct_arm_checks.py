"""Whether arms without MoveIt fit their URDF, their controllers and the joint states."""

from __future__ import annotations

from collections.abc import AsyncIterator

from sensor_msgs.msg import JointState
from std_msgs.msg import String

from planbridge_bridge.bring_up.end_effector_checks import end_effector_misfits
from planbridge_bridge.bring_up.finding import Finding, is_not_offered
from planbridge_bridge.bring_up.graph import Graph, Offers
from planbridge_bridge.bring_up.robot_model import RobotModel
from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.motion.arm_model import ArmModel, ArmModelError
from planbridge_bridge.motion.direct.backend import read_robot
from planbridge_bridge.motion.direct.execution import joints_by_action
from planbridge_bridge.motion.direct.planner import ArmPlanner
from planbridge_bridge.motion.inverse_kinematics import least_squares
from planbridge_bridge.motion.robot_description import TOPIC, urdf_file_of
from planbridge_bridge.sensing.inbox import Inbox

CONTROLLER = "control_msgs/action/FollowJointTrajectory"


async def direct_arms_fit(graph: Graph, config: Config, offers: Offers) -> AsyncIterator[Finding]:
    """Check each arm against the URDF, its controllers and the joint states. Only for `moveit.backend: none`."""
    if not config.arms or config.moveit.backend != "none":
        return
    if not (urdf := urdf_file_of(config) or await _published(graph)):
        found = f"no URDF has come on {graph.node.resolve_topic_name(TOPIC)}"
        yield Finding("fault", "urdf", found, "start robot_state_publisher, or give the URDF's file as `urdf`")
        return
    try:
        least_squares()
        tree, shapes = read_robot(config, urdf)
    except ArmModelError as error:
        yield _fault("urdf", error)
        return
    for name, arm in config.arms.items():
        key = f"arms.{name}"
        try:
            model = ArmPlanner(config, name, tree, shapes).model
        except ArmModelError as error:
            yield _fault(key, error)
            continue
        faults = [fault async for fault in _controllers(graph, key, arm, offers)]
        faults += end_effector_misfits(key, arm, RobotModel(urdf, "<robot/>"))
        for finding in [*faults, *await _unheard(graph, config, key, model)] or [Finding("ok", key, "fits the URDF")]:
            yield finding


def _fault(key: str, error: ArmModelError) -> Finding:
    found, _, fix = str(error).partition("; ")
    return Finding("fault", key, found, fix or "mend the file or the URDF")


async def _published(graph: Graph) -> str:
    inbox = await graph.ros.call(lambda: Inbox(graph.node, [String], TOPIC, 1, latched=True, follows=False))
    message = await graph.until(inbox.newest)
    return str(message.data) if message else ""


async def _controllers(graph: Graph, key: str, arm: ArmConfig, offers: Offers) -> AsyncIterator[Finding]:
    """A controller of ros2_control lists its joints, and by default rejects a goal that lacks one."""
    for action, joints in joints_by_action(arm).items():
        name = graph.node.resolve_topic_name(action)
        if fault := is_not_offered(f"{key}.lift.action", name, (CONTROLLER,), offers.actions, "the lift's controller"):
            if action not in arm.controllers:  # those are checked with the other servers
                yield fault
        elif f"{(node := offers.actions[name].node)}/get_parameters" in offers.services:
            theirs = list(listed.string_array_value) if (listed := await graph.parameter(node, "joints")) else joints
            partial = await graph.parameter(node, "allow_partial_joints_goal")
            if set(joints) - set(theirs) or (set(theirs) - set(joints) and not (partial and partial.bool_value)):
                found = f"{name} moves {', '.join(theirs)}, but would be sent {', '.join(joints)}"
                fix = "name just its joints in `home`, and give a joint of another controller as `lift`"
                yield Finding("fault", f"{key}.home", found, fix)


async def _unheard(graph: Graph, config: Config, key: str, model: ArmModel) -> list[Finding]:
    inbox, silent = await graph.listen(JointState, config.perception.joint_states, 50), set(model.placed_by)

    def all_are_heard() -> bool:
        silent.difference_update(name for data in inbox.take() for name in inbox.decode(data).name)
        return not silent

    if await graph.until(all_are_heard):
        return []
    found = f"{inbox.topic} does not say where {', '.join(sorted(silent))} is"
    return [Finding("fault", key, found, "set `perception.joint_states` to a topic that has every joint of the arm")]
