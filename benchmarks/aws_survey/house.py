"""The AWS small house, from its makers' files: its floor for our simulator, and its furniture as the truth."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import cv2
import numpy as np
import yaml

from planbridge_bridge.world import FloorMap
from planbridge_scene.geometry import Array, Box, Pose, point

WORLD, MAP = "worlds/small_house.world", "maps/turtlebot3_waffle_pi/map.yaml"
STARTS = {"hall": (3.5, 0.0), "bedroom": (-4.0, -0.5), "kitchen": (7.0, -3.0)}
# By the start of a model's name. WordNet counts a nightstand among the tables.
KINDS = {
    "table": ("KitchenTable_", "CoffeeTable_", "BalconyTable_", "ReadingDesk_", "NightStand_"),
    "seat": ("Chair", "Sofa"),
    "bed": ("Bed_",),
}
MAX_CORNERS = 50  # of one wall in a world file


@dataclass(frozen=True)
class TruePiece:
    name: str
    kind: str
    box: Box


def placed_models(folder: Path) -> Iterator[tuple[str, str, Element]]:
    """Each one's name, its pose as the world file writes it, and its link."""
    models = f"{folder}/models/"
    for placed in ElementTree.parse(folder / WORLD).findall("world/model"):
        file = Path(placed.findtext("include/uri", "").replace("model://", models), "model.sdf")
        (link,) = ElementTree.fromstring(file.read_text().replace("model://", models)).findall("model/link")
        yield placed.attrib["name"], placed.findtext("pose", ""), link


def true_pieces(folder: Path) -> list[TruePiece]:
    pieces = []
    for name, pose, link in placed_models(folder):
        if kind := next((kind for kind, starts in KINDS.items() if name.startswith(starts)), None):
            x, y, z, _, _, yaw = map(float, pose.split())
            vertices = _vertices(Path(link.findtext("visual/geometry/mesh/uri", "")))
            low, high = vertices.min(axis=0), vertices.max(axis=0)
            centre = Pose.at(x, y, z, yaw).apply((low + high) / 2)
            pieces.append(TruePiece(name, kind, Box(point(centre), point(high - low), yaw)))
    return pieces


def _vertices(mesh: Path) -> Array:
    """Of a COLLADA file as the house has them: z up, and a matrix for each node."""
    root = ElementTree.parse(mesh).getroot()
    by_id = {f"#{it.get('id')}": it for it in root.iter()}

    def below(node: Element, outer: Array) -> Iterator[Array]:
        matrix = outer @ np.array(node.findtext("{*}matrix", "").split() or np.eye(4), float).reshape(4, 4)
        for instance in node.findall("{*}instance_geometry"):
            source = by_id[instance.attrib["url"]].findall(".//{*}vertices/{*}input[@semantic='POSITION']")[0]
            own = np.array(by_id[source.attrib["source"]].findtext("{*}float_array", "").split(), float)
            yield own.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3]
        for child in node.findall("{*}node"):
            yield from below(child, matrix)

    metres = float(root.findall("{*}asset/{*}unit")[0].attrib["meter"])
    return np.concatenate(list(below(root.findall(".//{*}visual_scene")[0], np.eye(4)))) * metres


def shipped_map(folder: Path) -> FloorMap:
    """A TurtleBot's lidar made it, so it shows a table only by its legs."""
    settings = yaml.safe_load((folder / MAP).read_text())
    image: Any = cv2.imread(str((folder / MAP).with_name(settings["image"])), cv2.IMREAD_GRAYSCALE)
    darkness = 1 - image[::-1] / 255
    cells = np.select([darkness < settings["free_thresh"], darkness > settings["occupied_thresh"]], [0, 100], -1)
    return FloorMap(
        cells=cells.astype(np.int8), resolution=settings["resolution"], origin=Pose.at(*settings["origin"][:2])
    )


def simulator_world(floor: FloorMap, start: tuple[float, float]) -> dict[str, Any]:
    """For the stand-in Nav2: a wall round everything that bounds the map's free floor."""
    cell, origin = floor.resolution, floor.origin.position[:2]
    _, parts = cv2.connectedComponents((floor.cells == 0).astype(np.uint8), None, 4)
    column, row = ((start - origin) / cell).astype(int)
    edges, nesting = cv2.findContours((parts != parts[row, column]).astype(np.uint8), cv2.RETR_TREE, 2)
    walls, outline = [], []
    for edge, (*_, parent) in zip(edges, nesting[0], strict=True):
        ring = ((cv2.approxPolyDP(edge, 1.2, True)[:, 0] + 0.5) * cell + origin).round(3).tolist()
        if parent >= 0:  # and so not the picture's own edge
            outline = max(outline, ring, key=len)
            walls += [[*ring, ring[0]][at : at + MAX_CORNERS] for at in range(0, len(ring), MAX_CORNERS - 1)]
    return {"version": 1, "start": {"at": start}, "rooms": {"house": {"corners": outline}}, "walls": walls}
