"""Where each TF frame is and was, in the map frame, and whether that is known for the present."""

from __future__ import annotations

import math
import threading
from contextlib import suppress
from itertools import takewhile

from planbridge_bridge.sensing.cdr import Transform
from planbridge_bridge.sensing.clock import Clock
from planbridge_bridge.sensing.transform_buffer import TransformBuffer
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Array, Pose
from planbridge_scene.yaml_file import suggest

MAX_FRAMES = 2000
MAX_DEPTH = 200
RESTART_NS = 10**9  # a transform this much older than its predecessor comes from a publisher that started again


class NotYetError(SensorError):
    """TF has not reached that time."""


class Transforms:
    """TF lookups into the map frame. Heights are above the floor, which lies at `floor_z` in that frame."""

    def __init__(self, map_frame: str, clock: Clock, floor_z: float = 0) -> None:
        self._map, self._clock, self._floor_z = map_frame, clock, floor_z
        self._lock = threading.RLock()
        self._buffer = TransformBuffer()
        self._fixed: dict[str, Transform] = {}  # by child, as is the next
        self._newest: dict[str, Transform] = {}

    def add(self, transform: Transform, is_static: bool) -> None:
        parent, child, stamp, values = transform
        norm = math.hypot(*values[3:])
        if not parent or not child or parent == child or not math.isfinite(sum(values)) or abs(norm - 1) > 0.1:
            return
        if abs(norm - 1) > 1e-9:
            transform = transform._replace(values=(*values[:3], *(part / norm for part in values[3:])))
        with self._lock:
            last = self._newest.get(child)
            if not last and child not in self._fixed and len(self._newest) + len(self._fixed) >= MAX_FRAMES:
                return
            if is_static:
                self._newest.pop(child, None)
                self._fixed[child] = transform
            elif stamp < 0 or (last and last.stamp - RESTART_NS < stamp <= last.stamp):
                return
            else:
                if last and (stamp < last.stamp or parent != last.parent):
                    del self._newest[child]
                    self._refill()
                self._fixed.pop(child, None)
                self._newest[child] = transform
            self._buffer.add(transform, is_static)

    def forget_times(self) -> None:
        with self._lock:
            self._newest.clear()
            self._refill()

    def present(self, frame: str) -> Pose:
        """A frame's latest pose. Raises SensorError unless it is of the present."""
        with self._lock:
            return self.at(frame, self.stamp_of(frame) or 0)

    def stamp_of(self, frame: str) -> int | None:
        """The time of that pose, or None if the frame is fixed in the map. It raises the same."""
        with self._lock:
            links = self._moving_links(frame)
            for link in sorted(links, key=lambda link: link.stamp):
                if fault := self._clock.fault(link.stamp):
                    raise SensorError(f"the transform from '{link.parent}' to '{link.child}' {fault}")
            return min((link.stamp for link in links), default=None)

    def at(self, frame: str, stamp: int) -> Pose:
        """A frame's pose at a time. Raises NotYetError if waiting may help, and else SensorError."""
        with self._lock:
            for link in self._moving_links(frame):
                if link.stamp < stamp:
                    lag = (stamp - link.stamp) / 1e9
                    raise NotYetError(f"the transform from '{link.parent}' to '{link.child}' lags by {lag:.1f} s")
            up, down = self._paths(frame)
            try:
                pose = self._buffer.lookup(up, stamp) if up[1:] else Pose()
                pose = self._buffer.lookup(down, stamp).inverse() @ pose if down[1:] else pose
            except LookupError:
                raise SensorError(f"TF's history of frame '{up[0]}' does not reach back to that time") from None
            return pose.shifted((0, 0, -self._floor_z)) if self._floor_z else pose

    def between(self, frame: str, other: str) -> Pose:
        """The latest pose of `other` in `frame`, which needs no localisation."""
        with self._lock:
            up, down = self._paths(other, frame)
            stamp = min((self._newest[it].stamp for it in (*up[:-1], *down[:-1]) if it in self._newest), default=0)
            try:
                near, far = (self._buffer.lookup(path, stamp) if path[1:] else Pose() for path in (down, up))
            except LookupError:
                raise SensorError(f"TF has no transform from '{frame}' to '{other}' for one time") from None
            return near.inverse() @ far

    def is_rigid(self, frame: str, other: str) -> bool:
        """Whether only fixed transforms lie between two frames."""
        with self._lock:
            up, down = self._paths(other, frame)
            return not any(child in self._newest for child in (*up[:-1], *down[:-1]))

    def odom_above(self, frame: str, base: str, stamp: int) -> Pose | None:
        """The pose that the localisation gives the base's odometry frame, if there is one and `frame` hangs from it."""
        with self._lock:
            path = self._ancestry(base)
            below_map = path[: path.index(self._map)] if self._map in path else []
            if not any(child in self._newest for child in below_map[:-1]):
                return None
            return self.at(below_map[-1], stamp) if below_map[-1] in self._ancestry(frame.lstrip("/")) else None

    def origins_between(self, frame: str, base: str, stamp: int) -> list[Array]:
        """Of a frame and its ancestors, up to the first that the base hangs from too. None that is not known then."""
        origins = []
        with self._lock, suppress(SensorError):
            shared = self._ancestry(base)
            for link in takewhile(lambda link: link not in shared, self._ancestry(frame)):
                origins.append(self.at(link, stamp).position)
        return origins

    def last_moved(self, frame: str, if_fixed: int) -> int | None:
        """The stamp of the nearest moving transform above a frame. None for a frame that is unknown."""
        with self._lock:
            path = self._ancestry(frame)
            return next((self._newest[f].stamp for f in path if f in self._newest), if_fixed) if path[1:] else None

    def _moving_links(self, frame: str) -> list[Transform]:
        up, down = self._paths(frame)
        return [self._newest[child] for child in (*up[:-1], *down[:-1]) if child in self._newest]

    def _paths(self, frame: str, other: str | None = None) -> tuple[list[str], list[str]]:
        """From the frame and from the map, or another frame, each up to their common ancestor."""
        up, down = self._ancestry(frame.lstrip("/")), self._ancestry(other or self._map)
        for index, ancestor in enumerate(up):
            if ancestor in down:
                return up[: index + 1], down[: down.index(ancestor) + 1]
        known = {name for link in (*self._fixed.values(), *self._newest.values()) for name in link[:2]}
        if not known:
            raise NotYetError(f"TF has no frame '{up[0]}': no transform has come at all")
        for name in (up[0], down[0]):
            if name not in known:
                raise NotYetError(f"TF has no frame '{name}'; {suggest(name, known)}")
        raise NotYetError(f"TF does not connect '{up[0]}' to '{down[0]}': nothing leads up from '{up[-1]}'")

    def _ancestry(self, frame: str) -> list[str]:
        path = [frame]
        while len(path) < MAX_DEPTH and (link := self._newest.get(path[-1]) or self._fixed.get(path[-1])):
            path.append(link.parent)
        return path

    def _refill(self) -> None:
        self._buffer = TransformBuffer()
        for transforms, is_static in ((self._fixed, True), (self._newest, False)):
            for transform in transforms.values():
                self._buffer.add(transform, is_static)
