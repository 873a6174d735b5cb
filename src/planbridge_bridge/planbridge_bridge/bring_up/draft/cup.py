"""The settings of a suction cup, for an arm that has no fingers."""

from __future__ import annotations

import re

from planbridge_bridge.bring_up.commented_yaml import Section, guess, rounded
from planbridge_bridge.bring_up.draft.hand import LeftOutError
from planbridge_bridge.bring_up.draft.limbs import Limb
from planbridge_bridge.bring_up.draft.survey import GraphSnapshot
from planbridge_bridge.bring_up.graph import named

CUP = re.compile(r"suction|vacuum|cup|pump", re.IGNORECASE)
BOOL = "std_msgs/msg/Bool"
UR_TOOL_PIN = 16  # the first output, and the first input, of the tool connector
USUAL_TOOL = 0.1


def cup_of(survey: GraphSnapshot, limb: Limb, taken: set[str]) -> tuple[Section, Section]:
    """The arm's keys about its tool frame, and its cup. `taken` switch other arms' cups. Raises LeftOutError."""
    model, wrist = survey.model, limb.joints[-1].child
    links = [wrist, *(joint.child for joint in model.below(wrist))]
    frame = max(links, key=lambda link: (bool(CUP.search(link)), len(model.above(link))))
    lip, why = 0.0 if CUP.search(frame) else USUAL_TOOL, "along that link's z to the cup's lip"
    tool = {"tool_frame": frame, "tool_offset": guess(rounded(lip), why)}
    solid = [link for link in links if link in model.solid_links or link == frame]
    return tool, {**_switch(survey, taken), "diameter": guess(0.03, "of the cup"), "links": solid}


def _switch(survey: GraphSnapshot, taken: set[str]) -> Section:
    signals = [it for it in survey.names(BOOL) if CUP.search(it)]
    services = [it for it in survey.names("std_srvs/srv/SetBool") if CUP.search(it) and it not in taken]
    topics = [it for it in named(survey.heard, BOOL) if CUP.search(it) and it not in {*signals, *taken}]
    if switch := next(iter(services or topics), None):
        if not signals:
            raise LeftOutError(f"{switch} may switch a suction cup, but no std_msgs/Bool tells of its vacuum")
        vacuum = guess({"topic": signals[0]}, "it must be true while the cup has sealed")
        return {"service" if services else "topic": guess(switch, "it must switch the cup"), "vacuum": vacuum}
    outputs, inputs = survey.names("ur_msgs/srv/SetIO"), survey.names("ur_msgs/msg/IOStates")
    if outputs and inputs and outputs[0] not in taken:
        return {
            "service": guess(outputs[0], "the URDF shows no fingers, so this takes the tool for a suction cup"),
            "pin": guess(UR_TOOL_PIN, "the digital output that switches it"),
            "vacuum": {"topic": inputs[0], "pin": guess(UR_TOOL_PIN, "the input of its vacuum switch")},
        }
    raise LeftOutError("the URDF shows no fingers on it, and nothing on the graph switches a suction cup")
