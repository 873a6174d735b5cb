"""A footprint's sides, put on the upright faces that were seen there."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.mapping.fusion.evidence import Evidence
from planbridge_bridge.mapping.fusion.footprint import OUTWARDS, Footprint
from planbridge_bridge.mapping.fusion.scan import SIDE
from planbridge_bridge.mapping.fusion.surfels import Surfels
from planbridge_bridge.mapping.fusion.voxels import CELL
from planbridge_scene.geometry import Array

STRAY = 0.06  # a face that is farther from a side counts for less


def faces_of(evidence: Evidence, footprint: Footprint, bottom: float, top: float, within: float) -> Surfels:
    """The upright surfaces along a footprint's sides, between two heights."""
    near = evidence.surfels.around(footprint.centre, footprint.radius + 2 * within)
    near = near[(near.facing == SIDE) & (near.z > bottom) & (near.z < top)]
    return near[np.abs(footprint.beyond(near.xy).max(axis=1)) < within]


def own_faces(evidence: Evidence, footprint: Footprint, top: float, within: float) -> Surfels:
    """Those just under a top that end with it, unlike the wall behind it."""
    faces = faces_of(evidence, footprint, top - 0.15, top - 0.005, within)
    return faces[evidence.surfels.highest_beside(faces, 4) < top + 0.04]


def snug(footprint: Footprint, faces: Surfels, margin: float = 0.0) -> Footprint:
    """Turned and resized. Views that disagree smear a top outwards, but on average they have its faces right."""
    sides = footprint.beyond(faces.xy).argmax(axis=1)
    is_seen = np.bincount(sides, minlength=4) >= np.maximum(3, 0.3 * np.tile(footprint.size[::-1], 2) / CELL)
    faces = faces[is_seen[sides]]
    for _ in range(3 if len(faces) else 0):
        sides, errors, levers = _misfit(footprint, faces)
        slopes = np.column_stack([np.eye(4)[sides], levers])
        *pushes, turn = _step(slopes, errors + margin, faces.weight, [0.1, 0.1, 0.1, 0.1, 5])
        footprint = replace(footprint, yaw=footprint.yaw + turn / footprint.radius)
        for side, push in enumerate(pushes):
            footprint = footprint.pushed(side, push)
    for side in np.flatnonzero(~is_seen).tolist():
        footprint = footprint.pushed(side, CELL / 3)  # a surfel is the middle of what was seen in its cell
    return footprint


def moved_onto(footprint: Footprint, faces: Surfels, margin: float = 0.0) -> Footprint:
    """Turned and shifted a little, at the same size."""
    for _ in range(3 if len(faces) >= 5 else 0):
        sides, errors, levers = _misfit(footprint, faces)
        step = _step(np.column_stack([OUTWARDS[sides], levers]), errors + margin, faces.weight, [3, 3, 5])
        footprint = Footprint(footprint.on_map(step[:2]), footprint.size, footprint.yaw + step[2] / footprint.radius)
    return footprint


def _misfit(footprint: Footprint, faces: Surfels) -> tuple[NDArray[np.intp], Array, Array]:
    """For each face: its side, how far outside that it lies, and how much a turn moves the side towards it."""
    beyond, local = footprint.beyond(faces.xy), footprint.local(faces.xy)
    sides = beyond.argmax(axis=1)
    levers = local[:, 0] * OUTWARDS[sides, 1] - local[:, 1] * OUTWARDS[sides, 0]
    return sides, beyond.max(axis=1), levers / footprint.radius


def _step(slopes: Array, errors: Array, weights: Array, damping: list[float]) -> Array:
    weighted = slopes.T * (weights / weights.mean() / (1 + (errors / STRAY) ** 2))
    return np.asarray(np.linalg.solve(weighted @ slopes + np.diag(damping), weighted @ errors))
