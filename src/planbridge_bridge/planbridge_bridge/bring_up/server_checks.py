"""Whether Nav2, MoveIt and the custom skills' servers are there, active, and know the file's names."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterable, Iterator

from planbridge_bridge.bring_up.end_effector_checks import end_effector_misfits
from planbridge_bridge.bring_up.finding import Finding, is_not_offered
from planbridge_bridge.bring_up.graph import Graph, Offers, named
from planbridge_bridge.bring_up.robot_model import RobotModel, robot_model
from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_scene.yaml_file import suggest

NAVIGATE = "nav2_msgs/action/NavigateToPose"
CONTROLLER = "control_msgs/action/FollowJointTrajectory"
MOVEIT = {
    "move_action": "moveit_msgs/action/MoveGroup",
    "execute_action": "moveit_msgs/action/ExecuteTrajectory",
    "cartesian_service": "moveit_msgs/srv/GetCartesianPath",
    "apply_scene_service": "moveit_msgs/srv/ApplyPlanningScene",
    "get_scene_service": "moveit_msgs/srv/GetPlanningScene",
}


def servers_offered(graph: Graph, config: Config, offers: Offers) -> Iterator[Finding]:
    """Check that each configured action and service is on the graph, with the right type."""
    for key, given, kind, start in _servers(config):
        name, listed = graph.node.resolve_topic_name(given), offers.actions if "/action/" in kind else offers.services
        fault = is_not_offered(key, name, (kind,), listed, start)
        yield fault or Finding("ok", key, f"{name} is offered by {listed[name].node}")
    for name, arm in config.arms.items():
        if not arm.controllers and not named(offers.actions, CONTROLLER):
            found = "no FollowJointTrajectory action is offered, so the arm cannot be stopped if MoveIt dies"
            yield Finding("warning", f"arms.{name}.controllers", found, "start the arm's controller")


async def servers_fit(graph: Graph, config: Config, offers: Offers) -> AsyncIterator[Finding]:
    """Check that Nav2 is active, and that each arm's settings match move_group's SRDF."""
    navigator = config.base and offers.actions.get(graph.node.resolve_topic_name(config.base.action))
    if navigator and (state := await graph.lifecycle_state(navigator.node)):
        fix = "set the initial pose, and read the log of Nav2's lifecycle manager"
        found = f"{navigator.node} is {state}"
        yield Finding("ok", "base", found) if state == "active" else Finding("fault", "base", found, fix)
    if not config.arms or config.moveit.backend != "move_group":
        return
    node = graph.node.resolve_topic_name(config.moveit.node)
    if node not in offers.nodes:
        fix = f"start move_group, or name its node; {suggest(node, offers.nodes)}"
        yield Finding("fault", "moveit.node", f"there is no node {node}", fix)
    elif (model := await robot_model(graph, node, graph.node.get_namespace().rstrip("/"))).groups:
        for name, arm in config.arms.items():
            for finding in list(_misfits(f"arms.{name}", arm, model)) or [
                Finding("ok", f"arms.{name}", "fits the SRDF")
            ]:
                yield finding
    else:
        found = f"{node} gives no robot_description_semantic, so the groups were not checked"
        yield Finding("warning", "moveit.node", found, "name move_group's own node, or give `home` as joints")


def _servers(config: Config) -> Iterator[tuple[str, str, str, str]]:
    """The key, the name, the type, and what to start for it."""
    if config.base:
        yield "base.action", config.base.action, NAVIGATE, "Nav2"
    if config.arms and config.moveit.backend == "move_group":
        for key, kind in MOVEIT.items():
            yield f"moveit.{key}", getattr(config.moveit, key), kind, "move_group"
    for name, arm in config.arms.items():
        for action in arm.controllers:
            yield f"arms.{name}.controllers", action, CONTROLLER, "the arm's controller"
    for name, skill in config.skills.custom.items():
        package, *_, last = skill.type.split("/")
        for key, folder in (("action", "action"), ("service", "srv")):
            if server := getattr(skill, key):
                yield f"skills.custom.{name}.{key}", server, f"{package}/{folder}/{last}", "its server"


def _misfits(key: str, arm: ArmConfig, model: RobotModel) -> Iterator[Finding]:
    def unknown(part: str, names: Iterable[str], known: Iterable[str], what: str) -> Iterator[Finding]:
        for name in [name for name in names if name not in known]:
            yield Finding("fault", f"{key}.{part}", f"MoveIt has no {what} '{name}'", suggest(name, known))

    yield from unknown("group", [arm.group], model.groups, "planning group")
    if arm.group in model.groups and isinstance(arm.home, str):
        yield from unknown("home", [arm.home], model.states_of(arm.group), "group state")
    if not model.links:
        return
    yield from unknown("home", [] if isinstance(arm.home, str) else arm.home, model.joints, "joint")
    yield from unknown("tool_frame", [arm.tool_frame], model.links, "link")
    yield from end_effector_misfits(key, arm, model)
