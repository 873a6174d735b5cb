"""A robot file read together with its URDF and SRDF."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from planbridge_scene.yaml_file import FileError, read_yaml, suggest
from planbridge_sim.files.robot_file import RobotFile
from planbridge_sim.files.urdf import Urdf


class SimRobot:
    """A robot's description, checked: the links, joints and groups that its file names are in its URDF and SRDF."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = read_yaml(path, RobotFile)
        with _reading(path.parent / self.file.urdf) as urdf_path:
            self.urdf_text = urdf_path.read_text("utf-8-sig")
            self.urdf = Urdf(ElementTree.fromstring(self.urdf_text))
        self.srdf_text = ""
        self.groups: dict[str, list[str]] = {}  # the driven joints of each, from the root outwards
        self.tips: dict[str, str] = {}
        self.states: dict[tuple[str, str], dict[str, float]] = {}  # by group and name
        self.may_touch: set[frozenset[str]] = set()
        if self.file.srdf:
            with _reading(path.parent / self.file.srdf) as srdf_path:
                self.srdf_text = srdf_path.read_text("utf-8-sig")
                self._read_srdf(ElementTree.fromstring(self.srdf_text))
        with _reading(path):
            self._check_names()

    def start_positions(self) -> dict[str, float]:
        positions = {name: min(max(0.0, joint.lower), joint.upper) for name, joint in self.urdf.driven.items()}
        for arm in self.file.arms:
            positions |= self.states[arm.group, arm.home]
        return positions

    def _read_srdf(self, srdf: ElementTree.Element) -> None:
        for group in srdf.findall("group"):
            name, members = group.attrib["name"], {joint.attrib["name"] for joint in group.findall("joint")}
            for chain in group.findall("chain"):
                base, tip = (_known(chain.attrib[end], "link", self.urdf.links) for end in ("base_link", "tip_link"))
                members |= {joint.name for joint in self.urdf.joints_above(tip)[len(self.urdf.joints_above(base)) :]}
                self.tips[name] = tip
            self.groups[name] = [joint for joint in self.urdf.driven if joint in members]
        for state in srdf.findall("group_state"):
            self.states[state.attrib["group"], state.attrib["name"]] = {
                _known(joint.attrib["name"], "joint", self.urdf.joints): float(joint.attrib["value"]) for joint in state
            }
        pairs = srdf.findall("disable_collisions")
        self.may_touch = {frozenset((pair.attrib["link1"], pair.attrib["link2"])) for pair in pairs}

    def _check_names(self) -> None:
        _known(self.file.frames.camera, "link", self.urdf.links)
        for joint in (self.file.head.pan_joint, self.file.head.tilt_joint) if self.file.head else ():
            _known(joint, "driven joint", self.urdf.driven)
        if raw_depth := self.file.camera.raw_depth:
            _known(raw_depth.frame, "link", self.urdf.links)
        if self.file.base:
            _known(self.file.frames.laser, "link", self.urdf.links)
        for arm in self.file.arms:
            _known(arm.group, "SRDF group", self.groups)
            _known(arm.home, "SRDF state", [name for group, name in self.states if group == arm.group])
            _known(arm.tool_frame, "link", self.urdf.links)
            for joint in () if arm.suction else (arm.finger_joint, *arm.coupled_joints):
                _known(joint, "driven joint", self.urdf.driven)


def _known(name: str, kind: str, names: Collection[str]) -> str:
    if name not in names:
        raise ValueError(f"there is no {kind} '{name}'; {suggest(name, names)}")
    return name


@contextmanager
def _reading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {error.strerror}") from None
    except KeyError as error:
        raise FileError(f"{path}: an element lacks the attribute {error}") from None
    except (ValueError, ElementTree.ParseError) as error:
        raise FileError(f"{path}: {error}") from None
