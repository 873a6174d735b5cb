"""Surfaces and the things on them in real depth images, against people's labels.

    ./run bench rgbd ../shared

The frames are those of the modified Object Segmentation Database. docs/evaluation.md has the method.
"""

from __future__ import annotations

import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.measuring.tables import print_table
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.organised_cloud import OrganisedCloud, thinned
from planbridge_bridge.mapping.segments import find_segments
from planbridge_bridge.mapping.surfaces import find_surfaces, fit_plane
from planbridge_bridge.perception.view import Lens, View
from planbridge_scene.geometry import Array, Pose, rotation_about

OVERLAP, PLANE_WITHIN = 0.7, 0.01
TILT = np.radians(3)  # by which "up" is put wrong, as a robot's TF may have it
FIRST_THING = 2  # a label's tens count the things; below 10 is the table


@dataclass(frozen=True)
class Score:
    plane_error: float  # the farthest that the found plane is from the labelled table's, anywhere on that table
    overlaps: list[float]  # of each labelled thing
    segments: int  # that lie mostly on what is labelled
    surfaces_sec: float
    segments_sec: float


def read_frame(stem: Path) -> DepthFrame:
    optics = json.loads(Path(f"{stem}.json").read_text())
    raw = np.asarray(cv2.imread(f"{stem}.depth.png", cv2.IMREAD_UNCHANGED))
    depth = np.where(raw > 0, raw * optics["depth_unit_m"], np.nan).astype(np.float32)
    lens = Lens((raw.shape[1], raw.shape[0]), (optics["fx"], optics["fy"]), (optics["cx"], optics["cy"]), (0.1, 10))
    return stood_up(DepthFrame(depth, View(Pose(), lens)))


def stood_up(frame: DepthFrame) -> DepthFrame:
    """The frames have no pose. Up is taken to be the commonest of the normals that point up in the image."""
    normals = OrganisedCloud.of(thinned(frame, 4)).normals.reshape(-1, 3)
    normals = normals[normals[:, 1] < -0.3]
    tried = normals[:: len(normals) // 200 + 1]
    up = normals[normals @ tried[(normals @ tried.T > 0.99).sum(axis=0).argmax()] > 0.98].mean(axis=0).astype(float)
    up /= np.linalg.norm(up)
    left = np.cross(up, (0, 0, 1)) / np.linalg.norm(np.cross(up, (0, 0, 1)))
    rotation = rotation_about((0.6, 0.8, 0), TILT) @ np.array([np.cross(left, up), left, up])
    return DepthFrame(frame.depth, View(Pose(np.array([0, 0, 1.3]), rotation), frame.view.lens))


def score(stem: Path) -> Score:
    frame, labels = read_frame(stem), np.asarray(cv2.imread(f"{stem}.label.png", cv2.IMREAD_UNCHANGED))
    start = time.process_time()
    surfaces = find_surfaces(frame)
    between = time.process_time()
    masks = [segment.mask for segment in find_segments(frame, surfaces)]
    end = time.process_time()
    table = _on_their_plane(frame.points()[(labels > 0) & (labels < 10) & np.isfinite(frame.depth)])
    under = [it for it in surfaces if it.beyond(table.mean(axis=0)) < 0]
    error = min((float(np.abs(it.above(table)).max()) for it in under), default=np.inf)
    things = [labels // 10 == number for number in np.unique(labels // 10) if number >= FIRST_THING]
    overlaps = np.zeros((len(things), len(things) + len(masks)))
    for row, thing in enumerate(things):
        overlaps[row, : len(masks)] = [np.count_nonzero(thing & it) / np.count_nonzero(thing | it) for it in masks]
    matched = overlaps[linear_sum_assignment(overlaps, maximize=True)].tolist()
    return Score(
        error, matched, sum(bool((labels[it] > 0).mean() > 0.5) for it in masks), between - start, end - between
    )


def _on_their_plane(points: Array) -> Array:
    centre, normal = fit_plane(points)
    return np.asarray(points - np.outer((points - centre) @ normal, normal))


def frames_in(shared: Path) -> tuple[list[Path], list[Path]]:
    """Those on which the method was tuned, and every third one, which was set aside."""
    files = (shared / "data/rgbd/mosd").glob("*.json")
    stems = sorted((file.with_suffix("") for file in files), key=lambda stem: (len(stem.name), stem.name))
    return [stem for index, stem in enumerate(stems) if index % 3 != 2], stems[2::3]


def row(name: str, scores: list[Score]) -> list[object]:
    overlaps = [overlap for it in scores for overlap in it.overlaps]
    found = sum(overlap >= OVERLAP for overlap in overlaps)
    return [
        name,
        f"{sum(it.plane_error <= PLANE_WITHIN for it in scores)} of {len(scores)}",
        1000 * max(it.plane_error for it in scores),
        f"{found} of {len(overlaps)} ({found / len(overlaps):.0%})",
        sum(it.segments for it in scores),
        1000 * median(it.surfaces_sec for it in scores),
        1000 * median(it.segments_sec for it in scores),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench rgbd", description=__doc__)
    beside = Path(__file__).resolve().parents[2] / "shared"
    parser.add_argument("shared", type=Path, nargs="?", default=beside, help="the folder with data/")
    tuned, aside = frames_in(folder := parser.parse_args().shared)
    if not aside:
        parser.error(f"{folder}/data/rgbd/mosd has fewer than three frames")
    cv2.setNumThreads(1)
    first, second = list(map(score, tuned)), list(map(score, aside))
    heads = ["Frames", "Plane within 1 cm", "Worst, mm", "Things at IoU 0.7", "Segments", "Surfaces, ms", "Things, ms"]
    print_table(heads, [row("Tuned on", first), row("Set aside", second), row("All", first + second)])


if __name__ == "__main__":
    main()
