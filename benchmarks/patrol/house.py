"""The AWS small house with a TurtleBot 3 in it, from their makers' files."""

from __future__ import annotations

import math
import random
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import cv2
import numpy as np
import yaml

from planbridge_scene.geometry import Pose

HOUSE = "aws-robomaker-small-house-world"
TURTLEBOT = "nav2_minimal_turtlebot_simulation/nav2_minimal_tb3_sim"
MAP = f"{HOUSE}/maps/turtlebot3_waffle_pi/map.yaml"
DESCRIPTION = f"{TURTLEBOT}/urdf/gz_waffle.sdf.xacro"
URDF = f"{TURTLEBOT}/urdf/turtlebot3_waffle.urdf"
STEP_SEC = 0.006  # twice that of the TurtleBot's own worlds, for half the CPU
DOORWAY = Pose.at(3.5, 0.0)  # free floor, from which all the rest must be reachable
WHOLE_HOUSE_M = 30
PASSAGE_M, STAND_M = 0.3, 0.45  # from the nearest obstacle


def description(folder: Path) -> Element:
    text = (folder / DESCRIPTION).read_text().replace("$(arg namespace)", "")
    text = text.replace("package://nav2_minimal_tb3_sim", str(folder / TURTLEBOT))
    return ElementTree.fromstring(text).findall("model")[0]


def world_sdf(folder: Path) -> str:
    """Harmonic refuses the house's own world file, so its models are placed in a new one."""
    sdf = Element("sdf", version="1.6")
    world = SubElement(sdf, "world", name="house")
    _fill(SubElement(world, "physics", name="steps", type="dart"), max_step_size=STEP_SEC, real_time_factor=0)
    SubElement(world, "plugin", name="planbridge::Lockstep", filename="planbridge_lockstep")
    for name, file in {"Physics": "physics", "UserCommands": "user-commands", "Sensors": "sensors"}.items():
        SubElement(world, "plugin", name=f"gz::sim::systems::{name}", filename=f"gz-sim-{file}-system")
    # One body, because the physics would otherwise look for contacts between the pieces in every step.
    house = _fill(SubElement(world, "model", name="house"), static=True)
    for placed in ElementTree.parse(folder / HOUSE / "worlds/small_house.world").findall("world/model"):
        models = f"{folder / HOUSE}/models/"
        file = Path(placed.findtext("include/uri", "").replace("model://", models), "model.sdf")
        piece = ElementTree.fromstring(file.read_text().replace("model://", models))
        link = _fill(SubElement(house, "link", name=placed.attrib["name"]), pose=placed.findtext("pose"))
        link.extend([*piece.findall("model/link/collision"), *piece.findall("model/link/visual")])
    robot = description(folder)
    for parent in (robot, *robot.findall("link")):
        for part in [*parent.findall("plugin"), *parent.findall("sensor")]:
            if part.get("type") != "gpu_lidar":
                parent.remove(part)
    robot.findall("pose")[0].text = f"{DOORWAY.position[0]} {DOORWAY.position[1]} 0.02 0 0 0"
    world.append(robot)
    return ElementTree.tostring(sdf, "unicode")


def _fill(element: Element, **children: object) -> Element:
    for tag, value in children.items():
        SubElement(element, tag).text = str(value).lower()
    return element


class Floor:
    """The map that comes with the house."""

    def __init__(self, folder: Path) -> None:
        settings = yaml.safe_load((folder / MAP).read_text())
        self._image: Any = cv2.imread(str((folder / MAP).with_name(settings["image"])), cv2.IMREAD_GRAYSCALE)
        self._image = self._image[::-1].copy()
        self._cell_m, self._origin = settings["resolution"], np.array(settings["origin"][:2])
        is_free = 1 - self._image / 255 < settings["free_thresh"]
        room = cv2.distanceTransform(is_free.astype(np.uint8), cv2.DIST_L2, 5) * self._cell_m
        self._passable, self._roomy = (room > PASSAGE_M).astype(np.uint8), room > STAND_M

    def route(self, chance: random.Random, stops: int, apart_m: float, leg_m: float) -> list[Pose]:
        """A start anywhere in the house, and stops that lie apart, each within a leg's drive of the last."""
        points = [chance.choice(self._stands(DOORWAY.position[:2], WHOLE_HOUSE_M))]
        for _ in range(stops):
            near = self._stands(points[-1], leg_m)
            points.append(chance.choice([it for it in near if all(math.dist(it, other) > apart_m for other in points)]))
        return [Pose.at(x, y, 0, chance.uniform(-math.pi, math.pi)) for x, y in points]

    def _stands(self, start: Any, within_m: float) -> list[Any]:
        """Where the robot fits, no further than this along the map's axes and round the obstacles."""
        reached, step = np.zeros_like(self._passable), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
        column, row = self._cell(Pose.at(*start)).astype(int)
        reached[row, column] = 1
        for _ in range(round(within_m / self._cell_m)):
            reached = cv2.dilate(reached, step) & self._passable
        return list((np.argwhere(reached & self._roomy)[:, ::-1] + 0.5) * self._cell_m + self._origin)

    def draw(self, file: Path, drives: list[tuple[list[Pose], list[Pose]]], scale: int = 3) -> None:
        """Each route's stops and the path that was driven, in a colour of their own."""
        picture = cv2.cvtColor(self._image.repeat(scale, 0).repeat(scale, 1), cv2.COLOR_GRAY2BGR)
        for number, (route, path) in enumerate(drives):
            hue = np.array([[[180 * number // len(drives), 255, 190]]], np.uint8)
            colour = cv2.cvtColor(hue, cv2.COLOR_HSV2BGR)[0, 0].tolist()
            line = np.array([self._cell(pose) * scale for pose in path], np.int32)
            cv2.polylines(picture, [line], False, colour, 1, cv2.LINE_AA)
            for stop in route[1:]:
                cv2.circle(picture, (self._cell(stop) * scale).astype(int).tolist(), 2 * scale, colour, -1)
        x, y, width, height = (scale * size for size in cv2.boundingRect((self._image == 0).astype(np.uint8)))
        cv2.imwrite(str(file), picture[y : y + height, x : x + width][::-1])

    def _cell(self, pose: Pose) -> Any:
        return (pose.position[:2] - self._origin) / self._cell_m
