"""The settings of a two-finger hand: what commands it, its tool frame, and how far it opens."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable

import numpy as np

from planbridge_bridge.bring_up.commented_yaml import Section, guess, rounded
from planbridge_bridge.bring_up.draft.limbs import ALIGNED, Limb
from planbridge_bridge.bring_up.draft.survey import GRIPPERS, GraphSnapshot
from planbridge_bridge.bring_up.robot_model import RobotModel
from planbridge_bridge.bring_up.server_checks import CONTROLLER
from planbridge_bridge.motion.arm_model import ArmModelError
from planbridge_bridge.motion.kinematics import Joint
from planbridge_scene.geometry import Array

GRASP_FRAME = re.compile(r"grasp|tcp|tool_?cent|gripper_frame|pinch", re.IGNORECASE)
USUAL_FINGER = 0.045  # from its joint to the middle of its pad
PAD = 0.02  # from the middle of a long finger's pad to its end
USUAL_SWING = 0.6  # of each of two turning fingers, in radians
APART = 0.003


class LeftOutError(Exception):
    """Why an arm cannot be written."""


def likeliest(names: Iterable[str], words: str) -> str:
    """The one that shares most words, and else the first."""
    wanted = set(re.findall(r"[a-z]+|\d+", words))
    return max(names, key=lambda name: len(wanted.intersection(re.findall(r"[a-z]+|\d+", name))))


def hand_of(survey: GraphSnapshot, limb: Limb, group: str, taken: set[str]) -> tuple[Section, Section]:
    """The arm's keys about its tool frame, and its gripper. `taken` are other arms' actions. Raises LeftOutError."""
    model = survey.model
    action, commanded = _command(survey, limb, group, taken)
    driven, *coupled = commanded
    if len(coupled) > 1:
        raise LeftOutError(f"{action} moves {len(commanded)} fingers' joints, and only two-finger hands are supported")
    hand = _Hand(model, limb, commanded)
    gripper: Section = {"action": action, "type": survey.offers[action].type.split("/")[-1], "joint": driven.name}
    if not survey.controllers[action] and gripper["type"] == "FollowJointTrajectory":
        gripper["action"] = guess(action, "it does not tell whether it moves this joint")
    elif coupled:
        gripper["coupled_joints"] = {it.name: hand.opening(it) * hand.opening(driven) for it in coupled}
    tool, fingers = hand.tool(group)
    links = [hand.palm, *(joint.child for joint in model.below(hand.palm))]
    links = [link for link in links if link in model.solid_links] or links
    return tool, gripper | hand.travel() | fingers | {"links": links}


def _command(survey: GraphSnapshot, limb: Limb, group: str, taken: set[str]) -> tuple[str, list[Joint]]:
    """The action, and the joints that it is sent."""
    fingers = sorted(limb.fingers, key=lambda it: (len(survey.model.above(it.child)), "right" in it.name))
    grippers, trajectories = survey.names(*GRIPPERS), survey.names(CONTROLLER)
    for action in (*grippers, *trajectories):
        if commanded := [joint for joint in fingers if joint.name in survey.controllers[action]]:
            return action, commanded if action in trajectories else commanded[:1]
    untold = [action for action in trajectories if not survey.controllers[action]]
    named_so = [action for action in untold if re.search("grip|hand|claw", action)]
    free = [it for it in grippers if not survey.controllers[it] and it not in taken]
    for_all_joints = untold if len(trajectories) == 1 and not grippers else []
    if options := free or [it for it in named_so if it not in taken] or for_all_joints:
        return likeliest(options, f"{group} {fingers[0].name}"), fingers[:1]
    raise LeftOutError(f"no gripper or trajectory action moves its finger '{fingers[0].name}'; start that controller")


def _along(direction: Array) -> Array:
    """The nearest axis, with its sign."""
    index = int(np.argmax(np.abs(direction)))
    return np.asarray(np.eye(3)[index] * math.copysign(1, direction[index]))


class _Hand:
    """Its geometry, in the frame of the palm."""

    def __init__(self, model: RobotModel, limb: Limb, commanded: list[Joint]) -> None:
        self._model, self._driven, self.palm = model, commanded[0], commanded[0].parent
        self._commanded, self._in_palm = commanded, model.pose_of(self.palm).inverse()
        wrist = limb.joints[-1]
        loose = [it for it in model.below(wrist.child) if it.moves and (it in limb.fingers or it.mimics)]
        rigid = [it.child for it in model.below(wrist.child) if not set(loose) & set(model.above(it.child))]
        self._rigid = [wrist.child, *rigid]
        roots = [joint for joint in loose if joint.parent in self._rigid]
        # A motor that the fingers only mimic has nothing below it.
        self._roots = [
            joint for joint in roots if model.below(joint.child) or joint.child in model.solid_links
        ] or roots
        self._marker = next((link for link in reversed(rigid) if GRASP_FRAME.search(link)), None)
        self._tips = [it.child for it in model.below(self.palm) if "tip" in it.child and it.child not in self._rigid]
        self._knuckles: Array = np.mean([self._at(joint.child) for joint in self._roots], axis=0)
        ends = [self._marker] if self._marker else self._tips
        ahead = np.mean([self._at(link) for link in ends], axis=0) if ends else self._knuckles
        if np.linalg.norm(ahead) < APART:
            ahead = -self._at(wrist.parent)
        axis = self._axis(self._driven)
        self._approach = _along(ahead - axis * (ahead @ axis))
        self._closing = _along(axis if self._driven.kind == "prismatic" else np.cross(axis, self._approach))
        # Along the fingers: where the palm ends, where they end if that is known, and where they grasp.
        self._face, self._end = self._measured()
        if self._end:
            self._depth = self._end - min(PAD, (self._end - self._face) / 4)
        else:
            self._depth = float(ahead @ self._approach) if ends else self._face + USUAL_FINGER

    def tool(self, group: str) -> tuple[Section, Section]:
        """The keys of the arm, and those of the gripper that follow from them."""
        in_group = [
            self._model.joints[name].child for name in self._model.joints_of(group) if name in self._model.joints
        ]
        tips = [link for link in in_group[-1:] if link in self._rigid and self._at(link) @ self._approach > 0]
        for link in dict.fromkeys([*([self._marker] if self._marker else []), *tips, self.palm, *self._rigid]):
            turned = (self._in_palm @ self._model.pose_of(link)).rotation.T
            approach, closing = turned @ self._approach, turned @ self._closing
            if approach.max() > ALIGNED and np.abs(closing).max() > ALIGNED:
                break
        else:
            raise LeftOutError(f"no link at '{self.palm}' has an axis along the fingers; add a fixed one to the URDF")
        tool: Section = {"tool_frame": link, "approach_axis": "xyz"[int(np.argmax(approach))]}
        tool["closing_axis"] = "xyz"[int(np.argmax(np.abs(closing)))]
        offset = rounded(self._depth - float(self._at(link) @ self._approach))
        tool |= {"tool_offset": guess(offset, "from that link to between the pads")} if abs(offset) > APART else {}
        fingers: Section = {
            "finger_length": guess(rounded(self._depth - self._face), "from between the pads to the palm")
        }
        fingers |= {"fingertip": rounded(self._end - self._depth)} if self._end else {}
        if len(self._roots) == 1:
            side = self._side(self._roots[0]) * closing[np.argmax(np.abs(closing))]
            fingers["moving_finger"] = "positive" if side > 0 else "negative"
        return tool, fingers

    def opening(self, joint: Joint) -> int:
        """The sign of the motion by which a commanded joint opens the hand."""
        if joint.kind == "prismatic":
            return 1 if sum(joint.limits) >= 0 else -1
        for finger in self._roots:
            leader, factor, _ = finger.mimics or (finger.name, 1.0, 0.0)
            swing = np.cross(self._axis(finger), self._approach) @ self._closing
            if leader == joint.name and (outward := self._side(finger) * factor * swing):
                return 1 if outward > 0 else -1
        return -1

    def travel(self) -> Section:
        joint, sign = self._driven, self.opening(self._driven)
        closed, opened = joint.limits[::sign]
        if joint.kind == "prismatic":
            opened, closed = self._stated("open", opened), self._stated("clos", closed)
            return {
                "open": opened,
                "closed": closed,
                "max_width": rounded(min(len(self._roots), 2) * abs(opened - closed)),
            }
        swing = USUAL_SWING * (2 if len(self._roots) == 1 else 1)
        if opened == closed or math.isinf(opened):
            closed, opened = 0.0, sign * swing
        if len(self._tips) == 2:  # the limits may let the fingers cross
            closed = min(np.linspace(closed, opened, 101), key=self._gap)
        elif len(self._roots) == 1:
            opened = closed + sign * min(abs(opened - closed), swing)
        opened, closed = self._stated("open", opened), self._stated("clos", closed)
        if len(self._tips) == 2:
            width = self._gap(opened) - self._gap(closed)
        else:
            length = self._depth - float(self._knuckles @ self._approach)
            width = min(len(self._roots), 2) * length * abs(opened - closed)
        return {
            "open": guess(rounded(opened), "as wide as is of use"),
            "closed": guess(rounded(closed), "where the pads touch"),
            "max_width": guess(rounded(width), "between the open fingers"),
        }

    def _measured(self) -> tuple[float, float | None]:
        """By the collision shapes, if they can be read. The palm of a hand with one finger includes the other."""
        knuckles = float(self._knuckles @ self._approach)
        moving = [it.child for root in self._roots for it in (root, *self._model.below(root.child))]
        try:
            palm, fingers = (
                self._in_palm.apply(self._model.outline(links, {})) @ self._approach for links in ([self.palm], moving)
            )
        except ArmModelError:
            return knuckles, None
        if not len(fingers) or (end := float(fingers.max())) < knuckles + PAD:
            return knuckles, None
        face = float(palm.max(initial=knuckles))
        return face if self._roots[1:] and face < end - PAD else knuckles, end

    def _stated(self, word: str, otherwise: float) -> float:
        """What the SRDF calls so, within the joint's limits."""
        name, (lower, upper) = self._driven.name, self._driven.limits
        states = (state for group in self._model.groups for state in self._model.states_of(group).items())
        stated = next((at[name] for state, at in states if name in at and state.lower().startswith(word)), None)
        return otherwise if stated is None else min(max(stated, lower), upper) if lower < upper else stated

    def _gap(self, position: float) -> float:
        """A finger that mimics none and is not commanded is taken to move as the other does."""
        outward = self.opening(self._driven) * position
        positions = {it.name: self.opening(it) * outward for it in (*self._roots, *self._commanded) if not it.mimics}
        one, other = (self._in_palm @ self._model.pose_of(tip, positions) for tip in self._tips)
        return abs(float(np.subtract(one.position, other.position) @ self._closing))

    def _side(self, finger: Joint) -> float:
        """Where along the closing axis it is, or else to where it slides."""
        middle = self._knuckles if self._roots[1:] else self._at(self._marker or self.palm)
        if finger.kind == "prismatic":
            return float(self.opening(finger) * self._axis(finger) @ self._closing)
        return float((self._at(finger.child) - middle) @ self._closing)

    def _at(self, link: str) -> Array:
        return np.asarray((self._in_palm @ self._model.pose_of(link)).position)

    def _axis(self, joint: Joint) -> Array:
        return (self._in_palm @ self._model.pose_of(joint.child)).rotation @ joint.axis
