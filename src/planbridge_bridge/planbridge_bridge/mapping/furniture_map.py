"""Depth frames, fused over views into pieces of furniture."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.fusion import naming, storage
from planbridge_bridge.mapping.fusion.arrangement import furniture_among
from planbridge_bridge.mapping.fusion.chairs import named_chairs
from planbridge_bridge.mapping.fusion.evidence import Evidence
from planbridge_bridge.mapping.fusion.locating import located
from planbridge_bridge.mapping.fusion.naming import Corners, Vote
from planbridge_bridge.mapping.fusion.scan import DepthScan
from planbridge_bridge.mapping.fusion.solids import Solid, solids_in
from planbridge_bridge.mapping.fusion.surroundings import facing_the_room, unseen_rim
from planbridge_bridge.mapping.fusion.tall_pieces import named_only, standing_out
from planbridge_bridge.mapping.fusion.voxels import FARTHEST
from planbridge_bridge.perception.view import View, is_same_pose
from planbridge_bridge.world import FloorMap
from planbridge_scene.furniture import Furniture, Inside
from planbridge_scene.geometry import Array

__all__ = ["Corners", "FurnitureMap", "SeenPiece"]

RECENT = 8  # views whose depth is kept for names that come later
SAME_VIEW = 0.05


@dataclass(frozen=True, eq=False)
class SeenPiece:
    """A piece of furniture as the views so far show it."""

    furniture: Furniture
    is_named: bool  # by a detector; if not, its category is a guess from its shape
    unseen: Array  # rows of x, y, z on its rim, where no view has shown whether it goes on


class FurnitureMap:
    """What has been seen of a home. One thread may add to it while others read."""

    def __init__(self) -> None:
        self._evidence = Evidence()
        self._votes: tuple[Vote, ...] = ()
        self._recent: deque[DepthScan] = deque(maxlen=RECENT)

    def add(self, frame: DepthFrame) -> None:
        """Pixels without depth say nothing. What the frame sees through is forgotten."""
        pose, lens = frame.view.pose, frame.view.lens
        if frame.depth.shape != lens.size[::-1]:
            raise ValueError(f"a depth image of {frame.depth.shape[::-1]} pixels has a lens for {lens.size}")
        if not (np.abs(pose.position).max() < FARTHEST and np.isfinite(pose.rotation).all()):
            raise ValueError(f"a depth image was taken at {pose.position.tolist()}, which is no place on a map")
        scan = DepthScan(frame)
        self._evidence = self._evidence.fused_with(scan)
        self._recent.append(scan)

    def add_names(self, view: View, named: Sequence[tuple[str, float, Corners]]) -> None:
        """A detector's synsets, scores and boxes. They count only if this view was among the last few added."""
        for scan in reversed(self._recent):
            if is_same_pose(scan.view.pose, view.pose, SAME_VIEW):
                self._votes = naming.newest([*self._votes, *naming.votes_from(scan, view, named)])
                return

    def pieces(self, floor_map: FloorMap | None) -> list[SeenPiece]:
        """The largest first. A shelf gives one for each level."""
        evidence = self._evidence
        votes = naming.still_standing(evidence, self._votes)
        solids = furniture_among(solids_in(evidence) + standing_out(evidence))
        names, left_over = naming.voted_names(solids, votes)
        tall, chairs = named_only(evidence, left_over), named_chairs(evidence, votes, solids)
        if tall or chairs:
            solids = furniture_among(solids + tall) + chairs
            names, _ = naming.voted_names(solids, votes)
        return [
            SeenPiece(
                _furniture(evidence, solid, name or naming.guessed_name(solid, solids), floor_map),
                name is not None,
                unseen_rim(evidence, solid, floor_map),
            )
            for solid, name in zip(solids, names, strict=True)
        ]

    def locate(self, piece: Furniture, floor_map: FloorMap | None) -> Furniture | None:
        """The piece moved as little as the evidence demands: itself if it fits or is unseen, None if it is gone."""
        return located(self._evidence, piece, floor_map)

    def as_bytes(self) -> bytes:
        return storage.serialize(self._evidence, self._votes)

    @classmethod
    def from_bytes(cls, data: bytes) -> FurnitureMap:
        """Raises ValueError, with the reason, for anything that `as_bytes` did not make."""
        restored = cls()
        restored._evidence, restored._votes = storage.deserialize(data)
        return restored


def _furniture(evidence: Evidence, solid: Solid, category: str, floor_map: FloorMap | None) -> Furniture:
    footprint = facing_the_room(evidence, solid, floor_map)
    (x, y), (depth, width) = footprint.centre.round(3).tolist(), footprint.size.round(3).tolist()
    is_hollow = solid.is_hollow or (naming.is_bin(category) and not solid.is_top_seen and not solid.underside)
    return Furniture.model_validate(
        {
            "category": category,
            "at": (x, y),
            "facing_deg": round(math.degrees(footprint.yaw), 1),
            "size": (depth, width, round(solid.top, 3)),
            "underside": round(solid.underside, 3),
            "inside": Inside.model_validate({"opens": "top"}) if is_hollow else None,
        }
    )
