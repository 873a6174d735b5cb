"""The settings of each arm, as far as MoveIt's model and TF tell them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

import numpy as np

from planbridge_bridge.bring_up.commented import Noted, Section, guess
from planbridge_bridge.bring_up.robot_model import Joint, RobotModel
from planbridge_scene.geometry import Pose

RESTING = re.compile(r"stow|tuck|home|rest|ready|retract|transport", re.IGNORECASE)
USUAL_FINGER = 0.045

PoseOf = Callable[[str], Pose]  # of a link


def arms_of(
    model: RobotModel, grippers: dict[str, str], controllers: list[str], pose_of: PoseOf
) -> Iterator[tuple[str, Section]]:
    """`grippers` has the type of each gripper action, by name."""
    for hand in model.hands():
        palm = hand.get("parent_link", "")
        group = hand.get("parent_group") or next((name for name in model.groups if model.tip_of(name) == palm), "")
        fingers = [joint for joint in model.joints_below(palm) if joint.kind != "fixed"]
        driven = next((joint for joint in fingers if not joint.is_mimic), None)
        if group not in model.groups or not driven or not grippers:
            continue
        tip, on_palm = model.tip_of(group), [j.child for j in model.joints_below(driven.parent) if j.kind == "fixed"]
        tool = tip if tip in on_palm else driven.parent
        assert tool
        states = model.states_of(group)
        home = next((name for name in states if RESTING.search(name)), next(iter(states), "home"))
        action = max(grippers, key=lambda name: _shared_words(name, f"{group} {hand.get('group')} {driven.name}"))
        gripper: Section = {"action": action, "type": grippers[action], "joint": driven.name}
        gripper |= _travel(driven, model.states_of(hand.get("group", "")))
        gripper["links"] = [driven.parent, *(joint.child for joint in model.joints_below(driven.parent))]
        axes, knuckles = _axes(tool, driven, fingers, pose_of)
        if knuckles < 0:
            gripper["finger_length"] = round(-knuckles, 3)
        else:
            axes["tool_offset"] = guess(round(knuckles + USUAL_FINGER, 3), "from that link to between the pads")
        yield (
            group,
            {
                "group": group,
                "tool_frame": tool,
                **axes,
                "home": guess(home, "it must be safe to drive with"),
                "reach": guess([0.45, 0.9], "over the floor, from the base frame to what is grasped"),
                "controllers": _likeliest(controllers, group),
                "gripper": gripper,
            },
        )


def _likeliest(controllers: list[str], group: str) -> Noted | list[str]:
    if len(controllers) < 2:
        return controllers
    best, *others = sorted(controllers, key=lambda name: -_shared_words(name, group))
    return guess([best], f"all that move this arm; there is also {', '.join(others)}")


def _shared_words(one: str, other: str) -> int:
    return len(set(re.findall(r"[a-z]+|\d+", one)) & set(re.findall(r"[a-z]+|\d+", other)))


def _travel(joint: Joint, states: dict[str, dict[str, float]]) -> Section:
    """A sliding finger is open at its upper limit, and a turning one usually at its lower."""
    closed, opened = joint.limits if joint.kind == "prismatic" else joint.limits[::-1]
    for name, positions in states.items():
        if joint.name in positions and name.lower().startswith("open"):
            opened = positions[joint.name]
        elif joint.name in positions and name.lower().startswith("clos"):
            closed = positions[joint.name]
    width = 2 * abs(opened - closed) if joint.kind == "prismatic" else guess(0.085, "between the open fingers")
    return {"open": opened, "closed": closed, "max_width": width}


def _axes(tool: str, driven: Joint, fingers: list[Joint], pose_of: PoseOf) -> tuple[Section, float]:
    """The tool frame's axes, and how far along the fingers' direction from it they begin."""
    in_tool = pose_of(tool).inverse()
    roots = np.array([(in_tool @ pose_of(j.child)).position for j in fingers if j.parent == driven.parent])
    middle = roots.mean(axis=0)
    if driven.kind == "prismatic":
        across = np.abs((in_tool @ pose_of(driven.child)).rotation @ driven.axis)
    else:
        across = np.ptp(roots, axis=0)
    closing = int(np.argmax(across))
    approach = max((axis for axis in (2, 0, 1) if axis != closing), key=lambda axis: round(abs(middle[axis]), 3))
    return {"approach_axis": "xyz"[approach], "closing_axis": "xyz"[closing]}, float(middle[approach])
