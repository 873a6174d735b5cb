"""Whether each hand's servers are there, and whether its joints and links are the robot's."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Iterator

from planbridge_bridge.bring_up.finding import Finding, is_not_offered
from planbridge_bridge.bring_up.graph import Graph, Offers
from planbridge_bridge.bring_up.robot_model import RobotModel
from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.config.end_effectors import GripperConfig, SuctionConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.motion.end_effectors.suction import switch_messages
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import SensorError
from planbridge_scene.yaml_file import suggest

WIDEST_HAND = 1.0


def end_effectors_offered(graph: Graph, config: Config, offers: Offers) -> Iterator[Finding]:
    """Raises ConfigError. A vacuum signal is checked with the other sensors."""
    for name, arm in config.arms.items():
        if arm.gripper:
            key, action = f"arms.{name}.gripper.action", graph.node.resolve_topic_name(arm.gripper.action)
            kind = f"control_msgs/action/{arm.gripper.type}"
            fault = is_not_offered(key, action, (kind,), offers.actions, "the gripper's controller")
            yield fault or Finding("ok", key, f"{action} is offered by {offers.actions[action].node}")
        if arm.suction:
            switch_messages(name, arm.suction)
            yield _switch_offered(graph, f"arms.{name}.suction", arm.suction, offers)


def end_effectors_felt(config: Config, senses: Senses) -> Iterator[Finding]:
    """What each hand's sensor says now. Only a person who looks at the hand can tell that it is read backwards."""
    for name, arm in config.arms.items():
        key = f"arms.{name}"
        if arm.gripper and arm.gripper.max_width > WIDEST_HAND:
            found = f"no hand opens {arm.gripper.max_width:g} m"
            yield Finding("fault", f"{key}.gripper.max_width", found, "give it in metres")
            continue
        with contextlib.suppress(SensorError):  # that is found with the other sensors
            touch = senses.touch(name)
            if arm.gripper:
                found = f"by `open`, `closed` and `max_width`, the fingers are now {touch.reading * 1000:.0f} mm apart"
                yield Finding("ok", f"{key}.gripper", found)
            elif touch.is_on_something:
                fix = "if the cup is empty, the signal is read backwards: see `below` and `above`"
                yield Finding("warning", f"{key}.suction.vacuum", "it says that the cup holds something", fix)


def end_effector_misfits(key: str, arm: ArmConfig, model: RobotModel) -> Iterator[Finding]:
    """Find where an end effector's links and joint positions disagree with the URDF."""
    key, links = f"{key}.{'gripper' if arm.gripper else 'suction'}", arm.end_effector.links
    for link in (link for link in links if link not in model.links):
        yield Finding("fault", f"{key}.links", f"the URDF has no link '{link}'", suggest(link, model.links))
    if not links and model.groups:
        part, parts = ("the fingers", "palm and fingers") if arm.gripper else ("the cup", "the tool")
        found = f"it is empty, so MoveIt will see a held thing collide with {part}"
        yield Finding("fault", f"{key}.links", found, f"list the links of {parts}")
    if arm.gripper:
        yield from _beyond_limits(key, arm.gripper, model)


async def finger_controllers_fit(graph: Graph, config: Config, offers: Offers) -> AsyncIterator[Finding]:
    """A trajectory controller rejects a goal with other joints than its own, and says why only in its log."""
    for name, arm in config.arms.items():
        if not (gripper := arm.gripper) or gripper.type != "FollowJointTrajectory":
            continue
        server = offers.actions.get(graph.node.resolve_topic_name(gripper.action))
        if not server or not (theirs := await graph.value(server.node, "joints")):
            continue
        key = f"arms.{name}.gripper"
        for joint in (joint for joint in gripper.joints if joint not in theirs):
            yield Finding("fault", f"{key}.joint", f"{server.node} has no joint '{joint}'", suggest(joint, theirs))
        others = [joint for joint in theirs if joint not in gripper.joints]
        if others and not await graph.value(server.node, "allow_partial_joints_goal"):
            found = f"{server.node} takes no goal without {', '.join(others)}"
            fix = "list the other fingers here, or set the controller's allow_partial_joints_goal"
            yield Finding("fault", f"{key}.coupled_joints", found, fix)


def _switch_offered(graph: Graph, key: str, suction: SuctionConfig, offers: Offers) -> Finding:
    package, *_, last = suction.switch_type.split("/")
    name = graph.node.resolve_topic_name(suction.service or suction.topic)
    if suction.service:
        fault = is_not_offered(f"{key}.service", name, (f"{package}/srv/{last}",), offers.services, "the cup's driver")
        return fault or Finding("ok", f"{key}.service", f"{name} is offered by {offers.services[name].node}")
    kind, heard = f"{package}/msg/{last}", {it.topic_type for it in graph.node.get_subscriptions_info_by_topic(name)}
    if kind in heard:
        return Finding("ok", f"{key}.topic", f"{name} is listened to")
    found = f"{name} takes a {min(heard)}, not a {kind}" if heard else f"nobody listens on {name}"
    return Finding("fault", f"{key}.topic", found, "start the cup's driver, or set `topic` and `type` to match it")


def _beyond_limits(key: str, gripper: GripperConfig, model: RobotModel) -> Iterator[Finding]:
    for name, multiple in gripper.joints.items():
        if (joint := model.joints.get(name)) and joint.kind != "continuous":
            least, most = joint.limits
            for end in ("open", "closed"):
                if not least - 1e-3 <= (position := multiple * getattr(gripper, end)) <= most + 1e-3:
                    found = f"{position:g} is beyond the limits of '{name}'"
                    subject = f"{key}.{end if name == gripper.joint else 'coupled_joints'}"
                    yield Finding("fault", subject, found, f"give a position from {least:g} to {most:g}")
