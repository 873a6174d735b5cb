"""Looking without moving the base: with the head, or else with a camera on a wrist. A robot may have neither."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.motion.aiming.aimer import Aim, Aimer
from planbridge_bridge.motion.aiming.head import Head
from planbridge_bridge.perception.view import Lens, Mask, View
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Array

MOST_SPOTS = 16  # that are tried as the middle of one view
MOST_PLANS = 4
WELL_INSIDE = 1.4  # times the focal length
NEAREST = 0.05
# What it could see from somewhere else is sampled at these bearings, and at these distances and heights.
BEARINGS = tuple(map(math.radians, (0, -60, 60)))
SAMPLES = ((0.7, 0.75), (1.0, 0.05), (2.0, 0.9))


class Gaze:
    """Chooses between the head and the wrist cameras to bring points on the map into view."""

    def __init__(self, config: Config, senses: Senses, head: Head | None, wrists: Sequence[Aimer]) -> None:
        self._config, self._senses, self._head, self._wrists = config, senses, head, wrists
        self._aimers: list[Aimer] = [*([head] if head else []), *wrists]

    @property
    def can_aim(self) -> bool:
        return bool(self._aimers)

    @property
    def uses_an_arm(self) -> bool:
        return bool(self._wrists)

    async def rest(self) -> None:
        """Ahead, for a drive. A robot whose camera is dead may drive all the same."""
        if self._head:
            with contextlib.suppress(SensorError):
                await self._head.rest()

    async def turn_head(self, spot: ArrayLike) -> bool:
        """Whether there is a head that could bring a spot well into its picture, and has."""
        return bool(self._head and await self._centre(self._head, np.asarray(spot, dtype=float)))

    async def bring_into_view(self, spot: ArrayLike, by_arm: bool = True) -> bool:
        """Returns whether a camera may have moved. An arm moves only if no camera has the spot in its picture."""
        spot, cameras = np.asarray(spot, dtype=float), self._config.perception.cameras
        if self._head and not _shows_well(self._view(self._head.camera), spot) and await self.turn_head(spot):
            return True
        if not (by_arm and self._wrists):
            return False
        # A camera through which no detector sees does not count, unless there are only such.
        views = self._senses.views() or {name: self._view(name) for name in cameras if cameras[name].info}
        if any(view.frames(spot).all() for view in views.values()):
            return False
        for wrist in self._wrists:
            if wrist.camera in views and await self._centre(wrist, spot):
                return True
        return False

    async def show(self, points: Array, views: Mapping[str, View]) -> Mask:
        """Turn one of these cameras to as many of these as fit into its picture, and say which. If none, it stays."""
        spots = [points.mean(axis=0), *points[:: math.ceil(len(points) / MOST_SPOTS)]]
        for aimer in (aimer for aimer in self._aimers if aimer.camera in views):
            aims = [aim for spot in spots for aim in await aimer.aims_at(spot)]
            options = [(aim, self._shown_by(aim, views[aimer.camera].lens, points)) for aim in aims]
            for aim, shown in sorted(options, key=lambda option: -option[1].sum())[:MOST_PLANS]:
                if shown.any() and await aimer.take(aim):
                    return shown
        return np.zeros(len(points), dtype=bool)

    async def mounts(self, views: Mapping[str, View]) -> list[View]:
        """The views that these cameras have or can take, in the base's frame, with heights above the floor."""
        base = self._senses.pose_of(self._config.frames.base)
        footprint = base.shifted((0, 0, -base.position[2]))  # the base's frame may lie above the floor
        aimed = [aimer for aimer in self._aimers if aimer.camera in views]
        mounts = [view for camera, view in views.items() if all(camera != aimer.camera for aimer in aimed)]
        for aimer, bearing, (distance, height) in product(aimed, BEARINGS, SAMPLES):
            spot = footprint.apply((distance * math.cos(bearing), distance * math.sin(bearing), height))
            mounts += [View(aim.optical, views[aimer.camera].lens) for aim in (await aimer.aims_at(spot))[:1]]
        return [View(footprint.inverse() @ view.pose, view.lens) for view in mounts]

    async def _centre(self, aimer: Aimer, spot: Array) -> bool:
        lens = self._view(aimer.camera).lens
        for aim in (await aimer.aims_at(spot))[:MOST_PLANS]:
            if _shows_well(View(aim.optical, lens), spot) and await aimer.take(aim):
                return True
        return False

    def _view(self, camera: str) -> View:
        return self._senses.views().get(camera) or self._senses.sensors.view(camera)

    def _shown_by(self, aim: Aim, lens: Lens, points: Array) -> Mask:
        shown = View(aim.optical, lens).frames(points)
        shown[shown] = self._senses.unobstructed(aim.optical.position, points[shown])
        return shown


def _shows_well(view: View, spot: Array) -> bool:
    """At whatever distance."""
    focal = view.lens.focal[0] * WELL_INSIDE, view.lens.focal[1] * WELL_INSIDE
    return bool(View(view.pose, replace(view.lens, focal=focal, range=(NEAREST, math.inf))).frames(spot).all())
