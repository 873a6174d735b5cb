"""Named poses, which exist only in the SRDF and not on MoveIt's wire."""

from __future__ import annotations

from xml.etree import ElementTree

from planbridge_bridge.errors import SkillError
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.yaml_file import suggest


def group_state(srdf: str, group: str, name: str) -> dict[str, float]:
    """The joint positions of a group's named state. Raises SkillError if the SRDF lacks it or is unreadable."""
    try:
        states = [state for state in ElementTree.fromstring(srdf).iter("group_state") if state.get("group") == group]
        for state in states:
            if state.get("name") == name:
                return {joint.attrib["name"]: float(joint.attrib["value"]) for joint in state.iter("joint")}
    except (ElementTree.ParseError, KeyError, ValueError) as error:
        raise SkillError(f"the SRDF cannot be read: {error}", code=ErrorCode.PERMANENT) from None
    known = [state.get("name", "") for state in states]
    raise SkillError(
        f"the SRDF has no state '{name}' for the group '{group}'; {suggest(name, known)}", code=ErrorCode.PERMANENT
    )
