"""The evidence and the votes as a NumPy archive, which holds arrays and nothing that runs."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from planbridge_bridge.mapping.fusion.evidence import Evidence
from planbridge_bridge.mapping.fusion.free_space import SHAPE, FreeSpace
from planbridge_bridge.mapping.fusion.naming import SAMPLES, Vote
from planbridge_bridge.mapping.fusion.surfels import FIELDS, Surfels
from planbridge_bridge.perception.view import Lens, View
from planbridge_scene.geometry import Array, Pose

VERSION = 1
LARGEST = 1 << 30  # bytes, unpacked
_VOTE = 25  # numbers


def serialize(evidence: Evidence, votes: Sequence[Vote]) -> bytes:
    """Serialize a furniture map as a compressed, versioned `.npz` archive."""
    file = io.BytesIO()
    np.savez_compressed(
        file,
        version=VERSION,
        surfel_keys=evidence.surfels.keys,
        surfels=evidence.surfels.rows,
        tile_keys=evidence.free.keys,
        tiles=np.packbits(np.array(evidence.free.tiles, dtype=bool)),
        categories=np.array([vote.category for vote in votes], dtype=str),
        votes=np.array([_numbers(vote) for vote in votes]),
        vote_points=np.array([vote.points for vote in votes]),
    )
    return file.getvalue()


def deserialize(data: bytes) -> tuple[Evidence, tuple[Vote, ...]]:
    """Read such an archive. Raises ValueError if it is damaged, too large or of another version."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST:
                raise ValueError("it is too large")
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            if (version := int(arrays["version"])) != VERSION:
                raise ValueError(f"it has version {version}, and this release reads version {VERSION}")
            return _evidence(arrays), _votes(arrays)
    except (ValueError, KeyError, TypeError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"this furniture map cannot be read: {error}") from None


def _evidence(arrays: Mapping[str, Any]) -> Evidence:
    keys, tile_keys = (arrays[name].astype(np.int64).ravel() for name in ("surfel_keys", "tile_keys"))
    rows = arrays["surfels"].astype(float).reshape(len(keys), FIELDS)
    if not (np.isfinite(rows).all() and (np.diff(keys) > 0).all() and (np.diff(tile_keys) > 0).all()):
        raise ValueError("it is damaged")
    tiles = np.unpackbits(arrays["tiles"]).astype(bool).reshape(len(tile_keys), *SHAPE)
    return Evidence(Surfels(keys, rows), FreeSpace(tile_keys, tuple(tile.copy() for tile in tiles)))


def _votes(arrays: Mapping[str, Any]) -> tuple[Vote, ...]:
    categories = arrays["categories"].tolist()
    numbers = arrays["votes"].reshape(len(categories), _VOTE)
    points = arrays["vote_points"].reshape(len(categories), SAMPLES**2, 3)
    return tuple(map(_vote, categories, numbers, points))


def _numbers(vote: Vote) -> list[float]:
    pose, lens = vote.view.pose, vote.view.lens
    optics = (*lens.size, *lens.focal, *lens.centre, *lens.range)
    return [vote.score, *vote.corners, *optics, *pose.position, *pose.rotation.ravel()]


def _vote(category: str, numbers: Array, points: Array) -> Vote:
    score, left, top, right, bottom, width, height, fx, fy, cx, cy, near, far = numbers[:13].tolist()
    lens = Lens((int(width), int(height)), (fx, fy), (cx, cy), (near, far))
    view = View(Pose(numbers[13:16], numbers[16:].reshape(3, 3)), lens)
    return Vote(category, score, view, (left, top, right, bottom), points)
