"""A first configuration, from what the live graph offers in one namespace."""

from __future__ import annotations

import secrets
import textwrap
from typing import NamedTuple

from planbridge_bridge.bring_up.commented_yaml import Noted, Section, as_yaml, guess, plain, values_in
from planbridge_bridge.bring_up.draft.arms import arms_of
from planbridge_bridge.bring_up.draft.base import base_of, frames_of
from planbridge_bridge.bring_up.draft.cameras import cameras_of, detectors_of, head_of, note_unused_images, sight_of
from planbridge_bridge.bring_up.draft.limbs import limbs_of
from planbridge_bridge.bring_up.draft.survey import GRIPPERS, GraphSnapshot, first_of, joint_state_topics, survey_of
from planbridge_bridge.bring_up.graph import Graph, Offers, named
from planbridge_bridge.bring_up.server_checks import CONTROLLER, MOVEIT, NAVIGATE
from planbridge_bridge.config.sight import DEFAULT_TOPIC

PREFACE = """\
# Written by `planbridge init` from the live ROS graph{where}. Look at each line that says CHECK,
# and then run `planbridge doctor`. docs/how-to/connect.md has the steps.
"""
CLOSING = """
# With a depth camera, `planbridge survey` finds the rooms and furniture. Without one, enter them here.
# Positions are on the map. `planbridge place NAME` adds the robot's present pose as a place.
# rooms:
#   kitchen: {corners: [[0, 0], [4, 3.8]]}
# furniture:
#   table: {at: [1.5, 2], facing_deg: 90, size: [0.8, 1.4, 0.75], underside: 0.7}
"""


class EmptyGraphError(Exception):
    """The graph shows nothing to write a file for."""


class FirstFile(NamedTuple):
    """A draft configuration as YAML text, with notes on the parts of the robot that it leaves out."""

    text: str
    namespace: str
    left_out: list[str]


async def first_file(graph: Graph) -> FirstFile:
    """Wait for discovery, choose the robot's namespace, and draft its configuration."""
    offers = await graph.settled(_motion_servers)
    namespace = _namespace(graph.node.get_namespace(), offers)
    return draft_from_snapshot(await survey_of(graph, offers, namespace), namespace)


def draft_from_snapshot(survey: GraphSnapshot, namespace: str) -> FirstFile:
    """Draft the configuration from a snapshot of the graph, as commented YAML."""
    settings = _settings(survey, namespace)
    blocks = [as_yaml({key: value}) for key, value in settings.items() if value]
    notes = [
        textwrap.fill(f"LEFT OUT: {it}", 118, initial_indent="# ", subsequent_indent="#   ") for it in survey.left_out
    ]
    preface = PREFACE.format(where=f", for the namespace {namespace}" if namespace else "")
    text = preface + "".join(f"{note}\n" for note in notes) + "\n".join(blocks) + CLOSING
    return FirstFile(text, namespace, survey.left_out)


def _motion_servers(offers: Offers) -> list[str]:
    return named(offers.actions, NAVIGATE, MOVEIT["move_action"]) or named(offers.actions, CONTROLLER)


def _namespace(given: str, offers: Offers) -> str:
    robots = sorted({offers.actions[name].node.rpartition("/")[0] for name in _motion_servers(offers)})
    if given != "/":
        servers = named(offers.actions, NAVIGATE, MOVEIT["move_action"], CONTROLLER)
        robots = [given] if any(name.startswith(f"{given}/") for name in servers) else []
    if not robots:
        seen = f"neither Nav2 nor MoveIt nor a trajectory controller is in {given} (nodes seen: {len(offers.nodes)})"
        raise EmptyGraphError(f"{seen}; start them in this ROS_DOMAIN_ID, or give a longer --wait")
    if len(robots) > 1:
        raise EmptyGraphError(
            f"there are robots in {', '.join(name or '/' for name in robots)}; choose with --namespace"
        )
    return robots[0]


def _settings(survey: GraphSnapshot, namespace: str) -> Section:
    frames, base, limbs = frames_of(survey), base_of(survey), limbs_of(survey)
    arms = arms_of(survey, limbs.arms, frames["base"], plain(base.get("radius", 0)))
    cameras = cameras_of(survey, {name: limb for name, (limb, _) in arms.items()}, limbs.heads)
    detectors = detectors_of(survey, cameras)
    note = "without `camera` it must see all that is not shut away; boxes in a network's pixels need `input_size`"
    with_depth = sight_of(survey, cameras)
    note_unused_images(survey, cameras)
    if sight := {} if detectors else with_depth:
        detectors = [{"topic": DEFAULT_TOPIC, "type": "Detection2DArray", **sight}]
    elif not detectors:
        note = "to handle things the robot needs a detector, or for the built-in one a camera with depth"
    settings = {
        "version": 1,
        "robot": {"id": f"{namespace.strip('/').replace('/', '-') or 'robot'}-{secrets.token_hex(4)}"},
        "planner": {"url": Noted("ws://127.0.0.1:8765/keepalive", "the token goes in PLANBRIDGE_TOKEN")},
        "frames": frames,
        "base": base,
        "moveit": _moveit(survey, namespace) or ({"backend": "none"} if arms else {}),
        "arms": {name: arm for name, (_, arm) in arms.items()},
        "head": head_of(survey, limbs.heads, cameras, detectors),
        "perception": {
            **dict(zip(("tf", "tf_static"), survey.tf, strict=True)),
            **first_of("joint_states", joint_state_topics(survey)),
            "cameras": {name: camera.settings for name, camera in cameras.items()},
            "detections": detectors if sight else guess(detectors, note),
        },
        "sight": sight and {"camera": Noted(sight["camera"], "the built-in detector, which starts with the bridge")},
        "safety": {"arm_speed": Noted(0.3, "a share of the joints' highest speed")} if arms else {},
    }
    _note_the_rest(survey, settings, limbs.others, has_arms=bool(limbs.arms))
    return settings


def _moveit(survey: GraphSnapshot, namespace: str) -> Section:
    if not (moves := survey.names(MOVEIT["move_action"])):
        return {}
    found: Section = {"node": survey.offers[moves[0]].node.removeprefix(f"{namespace}/")}
    for key, kind in MOVEIT.items():
        found |= first_of(key, survey.names(kind))
    return found | first_of("event_topic", [it for it in named(survey.heard, "std_msgs/msg/String") if "event" in it])


def _note_the_rest(survey: GraphSnapshot, settings: Section, joints: list[str], has_arms: bool) -> None:
    """Whatever moves and is not in the file."""
    used = set(values_in(settings))
    unused = [it for it in survey.names(CONTROLLER, *GRIPPERS) if it not in used]
    if not survey.model.joints and (unused or survey.names(MOVEIT["move_action"])):
        why = "no URDF that can be read came on robot_description; start robot_state_publisher"
        survey.left_out.append(f"any arm or head: {why}")
    elif not has_arms and survey.names(MOVEIT["move_action"]):
        survey.left_out.append("MoveIt's groups: the URDF has no chain of three joints, and none with fingers")
    if joints:
        survey.left_out.append(f"the joints {', '.join(joints)}: they are part of no arm and no pan-tilt head")
    if unused:
        survey.left_out.append(f"{', '.join(unused)}: no part in this file is moved by that")
