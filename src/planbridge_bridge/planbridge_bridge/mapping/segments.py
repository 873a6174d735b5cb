"""The things that stand on the surfaces in one depth image, whatever they are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from planbridge_bridge.mapping.box_fitting import fitted_box
from planbridge_bridge.mapping.convex_parts import convex_parts
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.organised_cloud import OrganisedCloud, thinned
from planbridge_bridge.mapping.part_merging import rejoined
from planbridge_bridge.mapping.surfaces import SupportSurface
from planbridge_bridge.perception.view import Mask
from planbridge_scene.geometry import Box

COLUMNS = 320  # of the image that is worked on
SKIN = 0.005  # what is no higher over a surface, beyond the noise, is that surface
TALLEST, CUT_OFF = 0.6, 0.03
OVERHANG = 0.1
MAX_SEGMENTS = 64


@dataclass(frozen=True, eq=False)
class Segment:
    """One thing, as far as shape tells."""

    mask: Mask  # of the frame's size
    box: Box
    surface: SupportSurface  # under it, perhaps with other things between


def find_segments(frame: DepthFrame, surfaces: Sequence[SupportSurface]) -> list[Segment]:
    """The largest in the image first."""
    step = max(frame.depth.shape[1] // COLUMNS, 1)
    cloud = OrganisedCloud.of(thinned(frame, step))
    under = _surface_under(cloud, surfaces)
    labels = rejoined(convex_parts(cloud, under >= 0), cloud)
    sizes, segments = np.bincount(labels.ravel()), []
    rows, columns = frame.depth.shape
    for label in [it for it in np.argsort(-sizes) if it and sizes[it]][:MAX_SEGMENTS]:
        own = labels == label
        surface = surfaces[int(np.bincount(under[own]).argmax())]
        if surface.above(cloud.points[own]).max() > TALLEST - CUT_OFF:
            continue  # the foot of a wall, a piece of furniture or a person
        mask = own.repeat(step, axis=0).repeat(step, axis=1)[:rows, :columns] & np.isfinite(frame.depth)
        points, pixel = cloud.points[own], float(cloud.frame.depth[own].mean()) / min(cloud.frame.view.lens.focal)
        ground = surface.height_at(*points[:, :2].mean(axis=0))
        segments.append(Segment(mask, fitted_box(points, frame.view.pose.position, pixel, ground), surface))
    return segments


def _surface_under(cloud: OrganisedCloud, surfaces: Sequence[SupportSurface]) -> NDArray[np.intp]:
    """For each pixel the index of the nearest surface below it, or -1 if it has none or is part of one."""
    under, lowest = np.full(cloud.steps.shape, -1), np.full(cloud.steps.shape, TALLEST)
    skin = SKIN + cloud.scatter
    for index, surface in enumerate(surfaces):
        height = surface.above(cloud.points)
        over = (height > -3 * skin) & (height < lowest)
        over[over] = surface.beyond(cloud.points[over]) < OVERHANG
        under[over], lowest[over] = index, height[over]
    under[lowest < skin] = -1
    return under
