"""The robot as MoveIt knows it: its URDF and SRDF."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from planbridge_bridge.bring_up.graph import Graph


@dataclass(frozen=True)
class Joint:
    name: str
    kind: str
    parent: str
    child: str
    axis: tuple[float, ...]
    limits: tuple[float, float]
    is_mimic: bool


class RobotModel:
    """Without a URDF, as when move_group takes it from a topic, it has no links and no joints."""

    def __init__(self, urdf: str, srdf: str) -> None:
        self.srdf = srdf
        self._semantic, self._body = ElementTree.fromstring(srdf), ElementTree.fromstring(urdf or "<robot/>")
        self.links = [link.get("name", "") for link in self._body.findall("link")]
        self.joints = {joint.name: joint for joint in map(_joint, self._body.findall("joint"))}
        self.groups = {group.get("name", ""): group for group in self._semantic.findall("group")}

    def hands(self) -> list[Element]:
        return self._semantic.findall("end_effector")

    def states_of(self, group: str) -> dict[str, dict[str, float]]:
        return {
            state.get("name", ""): {joint.get("name", ""): float(joint.get("value", "0")) for joint in state}
            for state in self._semantic.findall("group_state")
            if state.get("group") == group
        }

    def tip_of(self, group: str) -> str | None:
        """The last link of a group that is a chain, or a list of joints."""
        if (chain := self.groups[group].find("chain")) is not None:
            return chain.get("tip_link")
        joints = [self.joints.get(joint.get("name", "")) for joint in self.groups[group].findall("joint")]
        return next((joint.child for joint in reversed(joints) if joint), None)

    def joints_below(self, link: str) -> Iterator[Joint]:
        for joint in self.joints.values():
            if joint.parent == link:
                yield joint
                yield from self.joints_below(joint.child)


async def robot_model(graph: Graph, node: str) -> RobotModel | None:
    """From the parameters of this node. None if it has no SRDF that can be read."""
    if not (srdf := await graph.parameter(node, "robot_description_semantic")):
        return None
    urdf = await graph.parameter(node, "robot_description")
    try:
        return RobotModel(urdf.string_value if urdf else "", srdf.string_value)
    except (ElementTree.ParseError, ValueError):
        return None


def _joint(element: Element) -> Joint:
    def of(child: str, attribute: str, default: str = "") -> str:
        found = element.find(child)
        return default if found is None else found.get(attribute, default)

    return Joint(
        name=element.get("name", ""),
        kind=element.get("type", ""),
        parent=of("parent", "link"),
        child=of("child", "link"),
        axis=tuple(map(float, of("axis", "xyz", "1 0 0").split())),
        limits=(float(of("limit", "lower", "0")), float(of("limit", "upper", "0"))),
        is_mimic=element.find("mimic") is not None,
    )
