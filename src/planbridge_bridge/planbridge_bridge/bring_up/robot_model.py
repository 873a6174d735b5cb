"""The robot as its URDF and MoveIt's SRDF describe it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from xml.etree import ElementTree

import numpy as np
from std_msgs.msg import String

from planbridge_bridge.bring_up.graph import Graph, named
from planbridge_bridge.motion.direct.shapes import CORNERS, link_shapes
from planbridge_bridge.motion.kinematics import Joint, Kinematics
from planbridge_scene.geometry import Array, Pose


class RobotModel:
    """The links, joints and planning groups of a robot.

    Without a URDF that can be read it has no links and no joints, and without such an SRDF no groups.
    """

    def __init__(self, urdf: str, srdf: str) -> None:
        tree = Kinematics(urdf)
        self.links, self.joints, self.above = tree.links, tree.joints, tree.above
        try:
            self._semantic = ElementTree.fromstring(srdf)
            self._states = [
                (
                    it.get("group"),
                    it.get("name", ""),
                    {j.get("name", ""): float(j.get("value", "0").split()[0]) for j in it},
                )
                for it in self._semantic.findall("group_state")
            ]
        except (ElementTree.ParseError, ValueError, IndexError):
            self._semantic, self._states = ElementTree.Element("robot"), []
        links = ElementTree.fromstring(urdf).findall("link") if self.joints else []
        self.solid_links = {link.get("name", ""): link for link in links if link.find("collision") is not None}
        self.groups = {group.get("name", ""): group for group in self._semantic.findall("group")}
        self.end_effectors = [hand.attrib for hand in self._semantic.findall("end_effector")]
        self.passive = {joint.get("name") for joint in self._semantic.iter("passive_joint")}

    def states_of(self, group: str) -> dict[str, dict[str, float]]:
        return {name: positions for owner, name, positions in self._states if owner == group}

    def joints_of(self, group: str, seen: tuple[str, ...] = ()) -> list[str]:
        """Also the fixed ones, and those that the URDF lacks."""
        names = []
        for part in self.groups[group] if group in self.groups and group not in seen else ():
            if part.tag == "joint":
                names.append(part.get("name", ""))
            elif part.tag == "link":
                names += [joint.name for joint in self.above(part.get("name", ""))[-1:]]
            elif part.tag == "chain":
                before = self.above(part.get("base_link", ""))
                names += [joint.name for joint in self.above(part.get("tip_link", "")) if joint not in before]
            elif part.tag == "group":
                names += self.joints_of(part.get("name", ""), (*seen, group))
        return names

    def below(self, link: str) -> list[Joint]:
        """All that hang from a link, in the URDF's order."""
        return [joint for joint in self.joints.values() if any(it.parent == link for it in self.above(joint.child))]

    def pose_of(self, link: str, positions: Mapping[str, float] | None = None) -> Pose:
        """In the frame of the URDF's root. A joint that is not given is at 0."""
        pose = Pose()
        for joint in self.above(link):
            pose = pose @ joint.at(joint.position_in(positions or {}))
        return pose

    def outline(self, links: Iterable[str], positions: Mapping[str, float]) -> Array:
        """Points round their collision shapes, in the root's frame. Raises ModelError."""
        part = ElementTree.Element("robot")
        part.extend(self.solid_links[link] for link in links if link in self.solid_links)
        points: list[Array] = [np.zeros((0, 3))]
        for link, boxes in link_shapes(ElementTree.tostring(part, "unicode"), None).items():
            corners = (CORNERS * boxes.halves[:, None]) @ boxes.poses[:, :3, :3].transpose(0, 2, 1)
            points.append(self.pose_of(link, positions).apply((corners + boxes.poses[:, None, :3, 3]).reshape(-1, 3)))
        return np.concatenate(points)


async def robot_model(graph: Graph, move_group: str | None, namespace: str) -> RobotModel:
    """The URDF is move_group's parameter, or else the latched topic from which move_group then takes it."""
    srdf = await graph.value(move_group, "robot_description_semantic") if move_group else None
    urdf = await graph.value(move_group, "robot_description") if move_group else None
    topics = named(graph.offers().topics, "std_msgs/msg/String")
    ours = [name for name in topics if name.startswith(f"{namespace}/") and name.endswith("/robot_description")]
    if not urdf and ours:
        message = await graph.until((await graph.listen(String, ours[0])).newest)
        urdf = message and message.data
    return RobotModel(str(urdf or ""), str(srdf or ""))
