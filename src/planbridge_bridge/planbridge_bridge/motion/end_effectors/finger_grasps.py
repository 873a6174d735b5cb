"""Hand poses at which fingers take hold of a box."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from planbridge_bridge.config.end_effectors import GripperConfig
from planbridge_bridge.motion.end_effector import GraspSite
from planbridge_bridge.motion.grasps import HALF_TURN, backed_off, hand_at, nearer_way_up
from planbridge_scene.geometry import Box, Pose, wrap_angle

FINGER_PLAY = 0.008  # between the open fingers and the thing, in all
PAD_PLAY = 0.004  # what is this close beside a thing cannot be told from it
PALM_PLAY = 0.025
FINGER_HALF_WIDTH = 0.012
LEVEL_HAND_HEIGHT = 0.05  # a level hand needs this much room above the table
HAND_ROOM = 0.01
SKEW = math.radians(20)  # a grasp this far from square gets at things beside a wall
SIDES = {"both": 0, "positive": 1, "negative": -1}


def finger_grasps(
    site: GraspSite, gripper: GripperConfig, pitches_deg: Sequence[float], arc: float = math.pi
) -> list[Pose]:
    """The likeliest first. MoveIt sees no harm in fingers that stand round two things, so those are left out here."""
    box, ranked = site.box, []
    nearby = [other for other in site.obstacles if other.distance(box.center) < 2 * gripper.max_width]
    for rank, pitch in enumerate(map(math.radians, sorted(pitches_deg) if site.flat_first else pitches_deg)):
        from_above = math.cos(pitch) < 0.2
        sides, present = [box.yaw + quarter * math.pi / 2 for quarter in range(4)], site.present
        if arc < SKEW and not from_above:  # the arm cannot swing, so it comes from where it is
            sides, present = [site.heading], _swung_to(present, site.heading)
        for side, skew in product(sides, (0, SKEW, -SKEW)):
            direction = side + skew
            width = 2 * box.half_width(direction + math.pi / 2)
            aside = abs(wrap_angle(direction - site.heading))
            if width + FINGER_PLAY <= gripper.max_width and aside <= math.radians(91 if from_above else 75):
                hand = nearer_way_up(_centred(box, gripper, direction, pitch), present)
                cramped = max(1 - _room_for(hand, gripper, box, nearby) / HAND_ROOM, 0)
                ranked.append((rank + aside / 2 + 10 * width + 2.5 * bool(skew) + 8 * cramped, hand))
    best = [hand for _, hand in sorted(ranked, key=lambda entry: entry[0])]
    return [
        hand.shifted(_to_fixed_finger(hand, gripper, box) * hand.rotation[:, 1])
        for hand in best[:3] + [hand @ HALF_TURN for hand in best[:1]] + best[3:]
        if not any(_closes_on(hand, gripper, box, rival) for rival in site.rivals)
    ]


def _swung_to(hand: Pose, heading: float) -> Pose:
    """A hand that is tucked in backwards would else seem nearer to a grasp upside down."""
    return Pose.at(0, 0, 0, heading - math.atan2(hand.rotation[1, 2], hand.rotation[0, 2])) @ hand


def _centred(box: Box, gripper: GripperConfig, heading: float, pitch: float) -> Pose:
    hand = hand_at(box.center, heading, pitch)
    level, down = abs(math.cos(pitch)), abs(math.sin(pitch))
    to_surface = min(box.half_width(heading) / max(level, 1e-6), box.size[2] / 2 / max(down, 1e-6))
    hand = backed_off(hand, max(to_surface + PALM_PLAY - gripper.finger_length, 0))
    lowest = box.bottom + max(gripper.fingertip + FINGER_HALF_WIDTH, LEVEL_HAND_HEIGHT * level**4)
    return hand.shifted((0, 0, max(min(lowest, box.top) - hand.position[2], 0)))


def _half_width(hand: Pose, box: Box) -> float:
    return box.half_width(math.atan2(hand.rotation[1, 1], hand.rotation[0, 1]))


def _to_fixed_finger(hand: Pose, gripper: GripperConfig, box: Box) -> float:
    """From the thing's middle, along y. A finger that does not move must come down close beside the thing."""
    room = gripper.max_width - 2 * _half_width(hand, box)
    return -SIDES[gripper.moving_finger] * (_half_width(hand, box) + min(room / 2, FINGER_PLAY))


def _pads(hand: Pose, gripper: GripperConfig, box: Box) -> tuple[float, float]:
    """Where along y, from the thing's middle, the open fingers stand."""
    middle = _to_fixed_finger(hand, gripper, box) + SIDES[gripper.moving_finger] * gripper.max_width / 2
    return middle - gripper.max_width / 2, middle + gripper.max_width / 2


def _closes_on(hand: Pose, gripper: GripperConfig, box: Box, other: Box) -> bool:
    """Whether the fingers would meet something else on their way to a box."""
    (low, high), side = _pads(hand, gripper, box), _half_width(hand, box) + PAD_PLAY
    ys = [*np.arange(side, high, PAD_PLAY / 2), *-np.arange(side, -low, PAD_PLAY / 2)]
    zs = np.linspace(-gripper.finger_length, gripper.fingertip, 8)
    pads = np.stack(np.meshgrid([-FINGER_HALF_WIDTH, 0, FINGER_HALF_WIDTH], ys, zs), axis=-1).reshape(-1, 3)
    return bool((np.abs((other.pose.inverse() @ hand).apply(pads)) < np.array(other.size) / 2).all(axis=1).any())


def _room_for(hand: Pose, gripper: GripperConfig, box: Box, obstacles: Sequence[Box]) -> float:
    """Beside the open fingers and the palm. Only a guess, by which to choose what MoveIt is asked first."""
    low, high = _pads(hand, gripper, box)
    sides = high + FINGER_HALF_WIDTH, low - FINGER_HALF_WIDTH
    corners = hand.apply([(0, y, z) for y in sides for z in (0, -gripper.finger_length)])
    return min((other.distance(corner) for other in obstacles for corner in corners), default=math.inf)
