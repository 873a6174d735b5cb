"""The settings of each arm, with MoveIt or without."""

from __future__ import annotations

import itertools
import math
import re

import numpy as np

from planbridge_bridge.bring_up.commented_yaml import Section, guess, plain, rounded
from planbridge_bridge.bring_up.draft.cup import cup_of
from planbridge_bridge.bring_up.draft.hand import LeftOutError, hand_of, likeliest
from planbridge_bridge.bring_up.draft.limbs import ALIGNED, Limb, axis_of
from planbridge_bridge.bring_up.draft.survey import GraphSnapshot
from planbridge_bridge.bring_up.robot_model import RobotModel
from planbridge_bridge.bring_up.server_checks import CONTROLLER, MOVEIT
from planbridge_bridge.motion.kinematics import Joint
from planbridge_scene.geometry import Pose

RESTING = ("stow|tuck|transport|retract|^go$", "home|rest|ready")  # the better for driving first
CAREFUL_SPEEDS = {"prismatic": 0.15, "revolute": 3.0, "continuous": 3.0}
SMALL_ARM = 0.5  # its length, in metres
PRESENT_POSE = "its present pose; it must be safe to drive with and to carry things in"


def arms_of(survey: GraphSnapshot, limbs: list[Limb], base: str, radius: float) -> dict[str, tuple[Limb, Section]]:
    """`radius` is that of the mobile base, or 0."""
    arms: dict[str, tuple[Limb, Section]] = {}
    for limb in limbs:
        try:
            hands = [arm.get("gripper") or arm["suction"] for _, arm in arms.values()]
            taken = {plain(hand.get(key)) for hand in hands for key in ("action", "service", "topic")}
            arm = _arm(survey, limb, base, radius, taken)
        except LeftOutError as error:
            survey.left_out.append(f"the arm from '{limb.names[0]}' to '{limb.names[-1]}': {error}")
            continue
        name = re.sub(r"\W+", "_", arm.get("group", "arm"))
        arms[f"{name}_{len(arms) + 1}" if name in arms else name] = limb, arm
    return arms


def _arm(survey: GraphSnapshot, limb: Limb, base: str, radius: float, taken: set[str]) -> Section:
    has_moveit = bool(survey.names(MOVEIT["move_action"]))
    group = _group(survey.model, limb) if has_moveit else ""
    tool, hand = hand_of(survey, limb, group, taken) if limb.fingers else cup_of(survey, limb, taken)
    motion = _with_moveit(survey, limb, group) if has_moveit else _without_moveit(survey, limb)
    point = Pose().shifted(
        [plain(tool.get("tool_offset", 0)) * (axis == tool.get("approach_axis", "z")) for axis in "xyz"]
    )
    space = _workspace(survey.model, limb, base, plain(tool["tool_frame"]), point, radius)
    return {
        **({"group": group} if group else {}),
        **tool,
        **motion,
        **space,
        "gripper" if limb.fingers else "suction": hand,
    }


def _group(model: RobotModel, limb: Limb) -> str:
    """Of those that end at the wrist and move nothing else: the one that the SRDF gives a hand, or else the longest."""
    if not model.groups:
        raise LeftOutError("move_group gives no robot_description_semantic that can be read")
    idle = {name for name, it in model.joints.items() if not it.moves or it.mimics or it.limits[0] == it.limits[1]}
    moved = {group: set(model.joints_of(group)) - idle - model.passive for group in model.groups}
    fitting = [group for group, joints in moved.items() if limb.names[-1] in joints and joints <= set(limb.names)]
    if not fitting:
        raise LeftOutError(
            f"none of the SRDF's groups ({', '.join(moved)}) is made of its joints alone, up to the last"
        )
    parents = [hand.get("parent_group") for hand in model.end_effectors]
    return max(fitting, key=lambda group: (group in parents, len(moved[group])))


def _with_moveit(survey: GraphSnapshot, limb: Limb, group: str) -> Section:
    states, joints = (
        survey.model.states_of(group),
        [it for it in limb.joints if it.name in survey.model.joints_of(group)],
    )
    resting = [name for words in RESTING for name in states if re.search(words, name, re.IGNORECASE)]
    if named := resting or list(states):
        others = "".join(f", or {name}" for name in states if name != named[0])
        home = guess(named[0], f"it must be safe to drive with{others}")
    else:
        home = guess({it.name: rounded(_position(survey, it)) for it in joints}, PRESENT_POSE)
    actions = survey.names(CONTROLLER)
    if known := [it for it in actions if any(joint.name in survey.controllers[it] for joint in joints)]:
        return {"home": home, "controllers": known}
    untold = [it for it in actions if not survey.controllers[it]]
    if len(untold) < 2:
        return {"home": home, "controllers": untold}
    best = likeliest(untold, group)
    others = ", ".join(it for it in untold if it != best)
    return {"home": home, "controllers": guess([best], f"all that move this arm; there is also {others}")}


def _without_moveit(survey: GraphSnapshot, limb: Limb) -> Section:
    actions = survey.names(CONTROLLER)
    options = [it for it in actions if limb.names[-1] in survey.controllers[it]]
    if not (options := options or [it for it in actions if not survey.controllers[it]]):
        raise LeftOutError("there is no MoveIt, and no FollowJointTrajectory action moves it; start its controller")
    action, telescopes = likeliest(options, "arm scaled"), _telescopes(survey, limb)
    motion: Section = {"controllers": guess([action], f"or one of {', '.join(options)}") if options[1:] else [action]}
    commanded: dict[str, list[Joint]] = {}
    for joint in limb.joints:
        name = next((name for name, parts in telescopes.items() if joint.name in parts), joint.name)
        commanded.setdefault(name, []).append(joint)
    for name in [name for name in commanded if name not in (survey.controllers[action] or commanded)]:
        lifts = [it for it in actions if survey.controllers[it] == [name]]
        if lifts and "lift" not in motion:
            motion["lift"] = {"joint": name, "action": lifts[0]}
        else:
            survey.left_out.append(f"the joint '{name}': {action} does not move it, so the arm works without it")
            del commanded[name]
    home = {name: rounded(sum(_position(survey, it) for it in parts)) for name, parts in commanded.items()}
    motion = {"home": guess(home, PRESENT_POSE), **motion}
    if telescopes := {name: parts for name, parts in telescopes.items() if name in commanded}:
        motion["telescopes"] = telescopes
    careful = {name: CAREFUL_SPEEDS[parts[0].kind] for name, parts in commanded.items()}
    if speeds := {name: speed for name, speed in careful.items() if commanded[name][0].speed > speed}:
        motion["max_speeds"] = guess(speeds, "the URDF's seem too high; give what the joints really do")
    return motion


def _position(survey: GraphSnapshot, joint: Joint) -> float:
    """The present one, within the limits."""
    return float(np.clip(survey.positions.get(joint.name, 0.0), *joint.limits))


def _telescopes(survey: GraphSnapshot, limb: Limb) -> dict[str, list[str]]:
    """Sliding joints in a row, whose sum the joint states give under a name that the URDF lacks."""
    found = {}
    for axis, run in itertools.groupby(
        limb.joints, lambda it: tuple(axis_of(survey.model, it).round(2) + 0.0) if it.kind == "prismatic" else None
    ):
        parts = [joint.name for joint in run]
        total = sum(survey.positions.get(name, math.nan) for name in parts)
        sums = [
            name for name, at in survey.positions.items() if name not in survey.model.joints and abs(at - total) < 0.002
        ]
        if axis and parts[1:] and sums:
            found[likeliest(sums, "arm extension telescope")] = parts
    return found


def _workspace(model: RobotModel, limb: Limb, base: str, tool: str, point: Pose, radius: float) -> Section:
    """From how far over the floor the grasp point gets."""
    in_base = model.pose_of(base).inverse()

    def distance(positions: dict[str, float]) -> float:
        return math.hypot(*(in_base @ model.pose_of(tool, positions) @ point).position[:2])

    stretched: dict[str, float] = {}
    for joint in limb.joints * 2:
        tried = np.linspace(max(joint.limits[0], -math.pi), min(joint.limits[1], math.pi), 9)
        stretched = max(({**stretched, joint.name: at} for at in tried), key=distance)
    farthest, why = distance(stretched), "over the floor, from the base frame to what is grasped"
    slides = list(itertools.takewhile(lambda it: it.kind == "prismatic", limb.joints))
    level = [it for it in slides if abs(axis_of(model, it)[2]) < 1 - ALIGNED]
    if level and all(axis_of(model, it) @ axis_of(model, level[0]) > ALIGNED for it in level):
        # It works along one line, and from above its hand has no way to either side of that.
        x, y, _ = in_base.rotation @ axis_of(model, level[0])
        nearest = farthest - sum(it.limits[1] - it.limits[0] for it in level)
        return {
            "reach": guess([round(max(nearest, radius) + 0.1, 2), round(farthest - 0.1, 2)], why),
            "facing_deg": round(math.degrees(math.atan2(y, x))),
            "arc_deg": 6,
            "grasp_pitches_deg": [30, 0],
        }
    mount = math.hypot(*(in_base @ model.pose_of(limb.joints[0].child)).position[:2])
    length = farthest - mount
    most = mount + 0.75 * length
    least = min(max(mount - 0.75 * length, length / 3, radius + 0.15 if radius else 0.05), 0.8 * most)
    space: Section = {"reach": guess([round(least, 2), round(most, 2)], why)}
    if not radius and abs(axis_of(model, first := limb.joints[0])[2]) > ALIGNED and first.kind != "prismatic":
        space["arc_deg"] = round(float(np.clip(math.degrees(min(map(abs, first.limits))), 10, 90)))  # no base turns it
    if length < SMALL_ARM:
        space |= {"approach_distance": round(length / 8, 2), "lift_distance": round(length / 10, 2)}
        if len(limb.joints) < 6:  # its tilt cannot give way, and a level hand would lie on the table
            space["grasp_pitches_deg"] = [90, 70, 45]
    return space
