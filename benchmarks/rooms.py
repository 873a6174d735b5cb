"""Splits maps into rooms, in processor time, and draws them.

./run bench rooms [MAP.yaml | FOLDER]... [--pictures FOLDER]

The simulator's worlds are always among them. Their rooms are known, so the overlap with those is given.
"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import yaml

from benchmarks.measuring.tables import print_table
from planbridge_bridge.mapping.rooms import rooms_of
from planbridge_bridge.world import FloorMap
from planbridge_scene.geometry import Pose
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.sensors.floor_sensing import CELL, occupancy

PICTURE_SIZE = 1100


def read_map(path):
    """As Nav2's map server does."""
    about = yaml.safe_load(path.read_text())
    shade = cv2.imread(str(path.parent / about["image"]), cv2.IMREAD_GRAYSCALE)[::-1] / 255
    chance = shade if about["negate"] else 1 - shade
    cells = np.select([chance > about["occupied_thresh"], chance < about["free_thresh"]], [100, 0], -1)
    x, y, yaw = about["origin"]
    return FloorMap(Pose.at(x, y, 0, yaw), about["resolution"], cells.astype(np.int8))


def maps(paths):
    """Each with its name, and its true rooms if they are known."""
    folders = find_file("world", "house").parent, Path(__file__).parent / "unmeasured" / "worlds"
    for path in (path for folder in folders for path in sorted(folder.glob("*.yaml"))):
        if len((world := read_yaml(path, WorldFile)).rooms) > 1:
            corner, cells = occupancy(world)
            yield path.stem, FloorMap(Pose.at(*corner, 0), CELL, cells), list(world.rooms.values())
    for path in paths:
        for file in sorted(path.rglob("*.yaml")) if path.is_dir() else [path]:
            yield file.parent.name if file.stem == "map" else file.stem, read_map(file), []


def in_cells(room, floor_map):
    local = (np.array(room.polygon) - floor_map.origin.position[:2]) @ floor_map.origin.rotation[:2, :2]
    return local / floor_map.resolution


def least_overlap(truth, rooms, floor_map):
    """Intersection over union, for the true room that was found worst."""

    def filled(room):
        corners = np.rint(in_cells(room, floor_map)).astype(np.int32)
        return cv2.fillPoly(np.zeros(floor_map.cells.shape, np.uint8), [corners], 1) > 0

    found = list(map(filled, rooms))
    return min(max((it & true).sum() / (it | true).sum() for it in found) for true in map(filled, truth))


def draw(floor_map, rooms):
    x, y, width, height = cv2.boundingRect(cv2.dilate((floor_map.cells >= 0).astype(np.uint8), np.ones((21, 21))))
    cells, scale = floor_map.cells[y : y + height, x : x + width], PICTURE_SIZE / max(width, height)
    grey = np.select([cells < 0, cells < 50], [170, 255], 0).astype(np.uint8)
    picture = cv2.cvtColor(cv2.resize(grey, None, fx=scale, fy=scale, interpolation=0), cv2.COLOR_GRAY2BGR)
    outlines = [np.rint((in_cells(room, floor_map) - (x, y)) * scale).astype(np.int32) for room in rooms]
    tinted = picture.copy()
    for index, outline in enumerate(outlines):
        hue = np.array([[[index * 47 % 180, 200, 255]]], np.uint8)
        cv2.fillPoly(tinted, [outline], cv2.cvtColor(hue, cv2.COLOR_HSV2BGR)[0, 0].tolist())
    picture = cv2.addWeighted(picture, 0.6, tinted, 0.4, 0)
    return cv2.polylines(picture, outlines, True, (160, 0, 0), 1, cv2.LINE_AA)[::-1]


def rows(paths, pictures):
    for name, floor_map, truth in maps(paths):
        began = time.process_time()
        rooms = rooms_of(floor_map)
        seconds = time.process_time() - began
        cv2.imwrite(str(pictures / f"{name}.png"), draw(floor_map, rooms))
        corners = int(np.median([len(room.corners) for room in rooms] or [0]))
        overlap = float(least_overlap(truth, rooms, floor_map)) if truth and rooms else None
        yield name, len(rooms), len(truth) or None, overlap, corners, seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./run bench rooms", description=__doc__.partition("\n")[0])
    parser.add_argument("maps", nargs="*", type=Path, help="maps' YAML files, or folders that hold some")
    parser.add_argument("--pictures", type=Path, default=Path("build/rooms"), help="where the pictures go")
    args = parser.parse_args()
    args.pictures.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    heads = ("Map", "Rooms found", "True rooms", "Least overlap", "Corners, median", "Seconds")
    print_table(heads, rows(args.maps, args.pictures))
    print(f"The pictures are in {args.pictures}")
