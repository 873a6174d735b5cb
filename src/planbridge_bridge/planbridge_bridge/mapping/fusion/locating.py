"""Where the evidence has a piece that is believed to stand about there."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from planbridge_bridge.mapping.fusion.evidence import Evidence
from planbridge_bridge.mapping.fusion.footprint import Footprint
from planbridge_bridge.mapping.fusion.matching import REACH, FootprintMatch, search, walls_at
from planbridge_bridge.mapping.fusion.outline import faces_of, moved_onto, own_faces
from planbridge_bridge.mapping.fusion.patches import Patch, clusters, patches_of
from planbridge_bridge.mapping.fusion.scan import SIDE
from planbridge_bridge.mapping.fusion.surroundings import FREE, on_floor_map
from planbridge_bridge.mapping.fusion.voxels import CELL
from planbridge_bridge.mapping.fusion.walls import on_long_lines
from planbridge_bridge.world import FloorMap
from planbridge_scene.furniture import PANEL, Furniture
from planbridge_scene.geometry import Array

RISE = 0.17  # by how much a top may be off
SAME_PLACE, SAME_HEIGHT = 0.02, 0.007
FEWEST = 10  # surfels
TALL = 1.1  # a piece that is taller may be found by its faces
SECTIONS = (1.15, 0.65)  # at these heights: above the counter beside it, or where a low camera sees it


@dataclass(frozen=True)
class _Sighting:
    """Points that may all belong to the piece."""

    xy: Array
    height: float
    is_top: bool = True


def located(evidence: Evidence, piece: Furniture, floor_map: FloorMap | None) -> Furniture | None:
    """The piece where depth shows it: unchanged if the evidence does not tell, and None if it is gone."""
    front = PANEL if piece.door else 0.0
    believed = Footprint(np.array(piece.at), np.array(piece.size[:2]), math.radians(piece.facing_deg)).pushed(0, front)
    evidence = evidence.around(believed.centre, believed.radius + REACH + 0.5)
    is_gone = _is_gone(evidence, piece, believed)
    is_doubted = is_gone or _is_doubted(evidence, piece, believed, floor_map)
    tops = _tops(evidence, piece, believed)
    best = _best(evidence, piece, believed, tops, is_doubted)
    for height in SECTIONS:
        if not best and not piece.underside and piece.size[2] > max(TALL, height + 0.1 + RISE):
            best = _best(evidence, piece, believed, _sections(evidence, believed, height), is_doubted)
    if not best:
        return None if is_gone and not any(_may_be_its_edge(sighting, believed) for sighting in tops) else piece
    sighting, footprint = best
    top = sighting.height if sighting.is_top else piece.size[2]
    if sighting.is_top:
        faces = own_faces(evidence, footprint, top, 0.08)
    else:
        faces = faces_of(evidence, footprint, sighting.height - 0.1, sighting.height + 0.1, 0.08)
        faces = faces[np.isin(faces.xy[:, 0], sighting.xy[:, 0])]
    footprint = moved_onto(footprint, faces, 0.0 if piece.has_top else PANEL / 2)
    if _leaves_the_home(floor_map, believed, footprint):
        return None if is_gone else piece
    is_in_place = np.linalg.norm(footprint.rim() - believed.rim(), axis=1).mean() <= SAME_PLACE
    return _changed(piece, None if is_in_place else footprint.pushed(0, -front), top)


def _tops(evidence: Evidence, piece: Furniture, believed: Footprint) -> list[_Sighting]:
    top, level = piece.size[2], evidence.tops()
    level = level[np.abs(level.z - top) < RISE + 0.03]
    patches = patches_of(evidence, level, evidence.crests(top - RISE - 0.03, top + RISE + 0.03))
    found = [_Sighting(patch.xy, patch.height) for patch in patches]
    if piece.underside:
        found += [
            _from_below(patch, top - piece.underside, found) for patch in patches_of(evidence, evidence.undersides())
        ]
    return [it for it in found if abs(it.height - top) < RISE and believed.contains(it.xy, REACH).sum() >= FEWEST]


def _from_below(underside: Patch, thickness: float, edges: list[_Sighting]) -> _Sighting:
    """With the upper edge that belongs to it, if that has been seen."""
    for edge in sorted(edges, key=lambda edge: -len(edge.xy)):
        if 0 < edge.height - underside.height < thickness + 0.05 and underside.footprint.contains(edge.xy, 0.15).any():
            return _Sighting(np.concatenate([underside.xy, edge.xy]), edge.height)
    return _Sighting(underside.xy, underside.height + thickness)


def _sections(evidence: Evidence, believed: Footprint, height: float) -> list[_Sighting]:
    faces = evidence.facing(SIDE)
    xy = faces.xy[np.abs(faces.z - height) < 0.1]
    xy = xy[~on_long_lines(xy, believed.size.max() + 0.4)]
    return [_Sighting(xy[group], height, is_top=False) for group in clusters(xy, 0.1) if len(group) >= 2 * FEWEST]


def _best(
    evidence: Evidence, piece: Furniture, believed: Footprint, sightings: list[_Sighting], is_doubted: bool
) -> tuple[_Sighting, Footprint] | None:
    # What is seen elsewhere may be a neighbour, unless the piece is not in its own place.
    sightings = [sighting for sighting in sightings if is_doubted or believed.contains(sighting.xy, CELL).sum() >= 3]
    found = []
    for sighting in sorted(sightings, key=lambda sighting: -believed.contains(sighting.xy, 0.3).sum())[:3]:
        match = search(evidence, believed, sighting.xy, sighting.height, piece.has_top, sighting.is_top)
        # Free space says nothing against a bin's hollow, but it does against its sides.
        lacks_sides = not piece.has_top and _empty_share(evidence, piece, match.footprint) > 0.4
        if not lacks_sides and _is_credible(evidence, believed, sighting, match):
            rise = abs(sighting.height - piece.size[2]) * sighting.is_top
            found.append((match.covered * (1 - 2.5 * rise) * (1 - match.moved), sighting, match.footprint))
    return max(found, key=lambda entry: entry[0])[1:] if found else None


def _is_credible(evidence: Evidence, believed: Footprint, sighting: _Sighting, match: FootprintMatch) -> bool:
    footprint = match.footprint
    if match.contradicted > min(0.22, 0.03 + 0.6 * match.covered) or match.covered * footprint.area < 0.015:
        return False
    if footprint.contains(sighting.xy, 0.1).mean() < 0.8:  # a part of something larger, as in a row of cupboards
        return sighting.is_top and footprint.share_in(believed) > 0.45 and match.covered > 0.3
    if sighting.is_top:
        return True
    # A piece's face ends, where a wall's goes on.
    flanks = [evidence.is_empty(footprint.beside(side, 0.1, 0.08), sighting.height).mean() for side in range(4)]
    return sum(share > 0.4 for share in flanks) >= 2


def _may_be_its_edge(sighting: _Sighting, believed: Footprint) -> bool:
    """One edge does not say where the piece is, but it is too early to call it gone."""
    narrow, long = sorted(Footprint.around(sighting.xy, sighting.xy).size)
    return bool(narrow < 0.1 and 0.7 * believed.size.min() < long < believed.size.max() + 0.1)


def _is_gone(evidence: Evidence, piece: Furniture, believed: Footprint) -> bool:
    """Whether most of its place has been seen to be free, at every height that its top could have."""
    return _empty_share(evidence, piece, believed) > 0.6


def _is_doubted(evidence: Evidence, piece: Furniture, believed: Footprint, floor_map: FloorMap | None) -> bool:
    """Whether it would stand partly in free space, or in a wall, or beyond one."""
    places = believed.grid(0.04)
    is_outside = floor_map is not None and not np.any(on_floor_map(floor_map, believed.rim(0.15)) == FREE)
    is_in_a_wall = walls_at(evidence, places, min(piece.size[2] + RISE, TALL)).mean() > 0.12
    return bool(is_outside or is_in_a_wall or _empty_share(evidence, piece, believed) > 0.25)


def _empty_share(evidence: Evidence, piece: Furniture, believed: Footprint) -> float:
    top = min(piece.size[2], TALL + RISE)
    heights = np.arange(max(top - RISE, 0.125), top + 0.03, CELL)
    places = believed.grid(0.04) if piece.has_top else believed.rim(-0.01)
    return float(evidence.is_empty(places, heights).all(axis=1).mean()) if len(heights) else 0.0


def _leaves_the_home(floor_map: FloorMap | None, believed: Footprint, found: Footprint) -> bool:
    """Whether it would move to where the map has no floor anywhere near it."""
    before, after = (np.any(on_floor_map(floor_map, where.rim(0.2)) == FREE) for where in (believed, found))
    return bool(before and not after)


def _changed(piece: Furniture, footprint: Footprint | None, top: float) -> Furniture:
    changes: dict[str, object] = {}
    if footprint:
        turn = math.remainder(math.degrees(footprint.yaw) - piece.facing_deg, 360)
        x, y = footprint.centre.round(3).tolist()
        changes = {"at": (x, y), "facing_deg": round(piece.facing_deg + turn, 1)}
    if abs(top - piece.size[2]) > SAME_HEIGHT:
        changes |= _with_top(piece, round(top, 3))
    return piece.model_copy(update=changes) if changes else piece


def _with_top(piece: Furniture, top: float) -> dict[str, object]:
    """All heights move with the top, but what is near the floor stays there."""
    old = piece.size[2]

    def moved(height: float) -> float:
        knee = min(0.4, 0.9 * min(old, top)) + max(old - top, 0)
        low = min(0.05, knee / 4, top / 4)
        return round(float(np.interp(height, [0, low, knee, old + 9], [0, low, knee + top - old, top + 9])), 4)

    changes: dict[str, object] = {"size": (*piece.size[:2], top), "underside": moved(piece.underside)}
    if inside := piece.inside:
        ceiling = None if inside.ceiling is None else min(moved(inside.ceiling), top)
        changes["inside"] = inside.model_copy(update={"floor": moved(inside.floor), "ceiling": ceiling})
    if handled := piece.handled:
        handle = {"handle_height": moved(handled.handle_height)}
        changes["door" if piece.door else "drawer"] = handled.model_copy(update=handle)
    if switch := piece.switch:
        changes["switch"] = switch.model_copy(update={"at": (*switch.at[:2], moved(switch.at[2]))})
    return changes
