"""Which joints of the URDF are an arm, its fingers, or a head."""

from __future__ import annotations

import re
from dataclasses import dataclass

from planbridge_bridge.bring_up.draft.survey import GRIPPERS, GraphSnapshot
from planbridge_bridge.bring_up.robot_model import RobotModel
from planbridge_bridge.motion.kinematics import Joint
from planbridge_scene.geometry import Array

RUNNING_GEAR = re.compile(r"wheel|caster|suspension|rocker|bogie", re.IGNORECASE)
FINGER = re.compile(r"finger|thumb|knuckle|jaw|claw|grip", re.IGNORECASE)
LEAST_JOINTS = 3  # of an arm that is not known by its fingers
ALIGNED = 0.98  # the cosine between two axes that count as parallel


@dataclass(frozen=True)
class Limb:
    """The driven joints from the root out, and those of the hand beyond them."""

    joints: list[Joint]
    fingers: list[Joint]

    @property
    def names(self) -> list[str]:
        return [joint.name for joint in self.joints]


@dataclass(frozen=True)
class Limbs:
    """The URDF's driven joints, grouped by what they move."""

    arms: list[Limb]
    heads: list[Limb]  # each with its pan and its tilt
    others: list[str]  # the driven joints that are in neither


def limbs_of(survey: GraphSnapshot) -> Limbs:
    """Group the URDF's joints into arms and heads, leaving out wheels, mimic joints and passive ones."""
    model = survey.model
    wheels = [joint for joint in model.joints.values() if joint.moves and RUNNING_GEAR.search(joint.name)]
    gear = {it for wheel in wheels for it in (*model.above(wheel.child), *model.below(wheel.child))}
    movable = [it for it in model.joints.values() if it.moves and not it.mimics and it not in gear]
    movable = [it for it in movable if it.name not in model.passive]
    fingers = _fingers(survey, movable)
    driven = [it for it in movable if it not in fingers and it.limits[0] < it.limits[1]]
    paths = [[it for it in model.above(joint.child) if it in driven] for joint in driven]
    arms, heads = [], []
    for path in (path for path in paths if not any(path[-1] in other[:-1] for other in paths)):
        hand = [it for it in fingers if path[-1] in model.above(it.child)]
        if not hand and _pans_and_tilts(model, path):
            heads.append(Limb(path[-2:], []))
        elif hand or len(path) >= LEAST_JOINTS:
            arms.append(Limb(path, hand))
    placed = {joint for limb in (*arms, *heads) for joint in (*limb.joints, *limb.fingers)}
    others = [it.name for it in (*driven, *fingers) if it not in placed and it.kind != "continuous"]  # no wheels
    return Limbs(arms, heads, others)


def axis_of(model: RobotModel, joint: Joint) -> Array:
    """In the frame of the URDF's root, with all joints at 0."""
    return model.pose_of(joint.child).rotation @ joint.axis


def _fingers(survey: GraphSnapshot, movable: list[Joint]) -> list[Joint]:
    """Those that a gripper's controller, the SRDF, their name or their place shows to be one, and all beyond them."""
    model = survey.model
    known = {name for action in survey.names(*GRIPPERS) for name in survey.controllers.get(action, [])}
    for hand in model.end_effectors:
        beyond = {joint.name for joint in model.below(hand.get("parent_link", ""))}
        known |= beyond.intersection(model.joints_of(hand.get("group", "")))
    known |= {it.name for it in movable if FINGER.search(it.name) and not re.search("roll|pitch|yaw|wrist", it.name)}
    known |= {it.name for it in movable if _is_one_of_a_pair(model, it)}
    return [joint for joint in movable if any(it.name in known for it in model.above(joint.child))]


def _is_one_of_a_pair(model: RobotModel, joint: Joint) -> bool:
    """Two short branches on one link, at the end of an arm."""
    branches = [it for it in model.joints.values() if it.parent == joint.parent and it.moves]
    lengths = [sum(it.moves and not it.mimics for it in model.below(branch.child)) for branch in branches]
    return len(branches) > 1 and max(lengths) < 2 and sum(it.moves for it in model.above(joint.parent)) >= LEAST_JOINTS


def _pans_and_tilts(model: RobotModel, path: list[Joint]) -> bool:
    turning = [joint for joint in path if joint.kind != "prismatic"]
    if (
        turning[-2:] != path[-2:]
        or len(turning) < 2
        or (turning[2:] and not re.search("head|neck|tilt", path[-1].name))
    ):
        return False
    pan, tilt = (abs(axis_of(model, joint)[2]) for joint in path[-2:])
    return bool(pan > ALIGNED and tilt < 0.2)
