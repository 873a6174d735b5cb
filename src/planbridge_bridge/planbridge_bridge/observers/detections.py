"""Things from a detector's topic: read by an adapter, and located by depth where they come as boxes in pixels."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from planbridge_bridge.config.perception import DetectorConfig
from planbridge_bridge.observer import Detection, Observer, Report
from planbridge_bridge.observers.adapter import Adapter, Batch, DetectionCandidate
from planbridge_bridge.observers.image_boxes import ImageBoxes
from planbridge_bridge.perception.view import is_same_pose
from planbridge_bridge.sensing.image_buffer import SAME_MOMENT_NS
from planbridge_bridge.sensing.inbox import DEPTH_FOR_LARGE
from planbridge_bridge.sensing.pace import LONGEST_SEC, MARGIN, RECENT
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import SensorError

if TYPE_CHECKING:
    from planbridge_bridge.sensing.depth import Depth

DEPTH_FRAMES = 30  # kept, since detections come later than the frame that they are about
STILL_NS = 500_000_000  # while the camera is at rest, a depth frame that far from the detections will do


class DetectionObserver(Observer):
    """The observer of one entry in `perception.detections`."""

    Options = DetectorConfig
    steady = True

    def __init__(self, sensors: Sensors, options: DetectorConfig, adapter: Adapter) -> None:
        super().__init__(sensors, options)
        self._adapter = adapter
        self._inbox = sensors.subscribe(adapter.kind, options.topic, depth=DEPTH_FOR_LARGE)
        camera = sensors.cameras[options.camera] if options.camera else None
        self._boxes = ImageBoxes(camera, options, self._inbox) if camera else None
        self._depth: Depth | None = None
        if options.camera and camera and camera.settings.depth and options.may_need_depth:
            from planbridge_bridge.sensing import depth  # OpenCV takes long to load

            self._depth = depth.Depth(sensors, options.camera, DEPTH_FRAMES)
            self._depth.frames.span_ns = int(LONGEST_SEC * 1e9)  # until it is known how late the detections come
        self._latencies: deque[int] = deque(maxlen=RECENT)
        self._needs_depth = options.needs_depth
        self._waiting: deque[Batch] = deque(maxlen=5)
        self._lacks: str | None = None

    def problem(self) -> str | None:
        of_depth = self._depth.frames.inbox.problem() if self._depth and self._needs_depth else None
        return self._inbox.problem() or of_depth or self._lacks

    def reports(self) -> Iterator[Report]:
        if taken := self._inbox.take():
            batch = self._adapter.read(taken[-1])
            batch = batch._replace(stamp=batch.stamp or self.sensors.clock.now())
            if batch.candidates:
                self._needs_depth = any(it.pose is None for it in batch.candidates)
            if self._needs_depth:
                self._waiting.append(batch)
                self._keep_depth_for(self.sensors.clock.now() - batch.stamp)
            else:
                yield self._without_depth(batch)
        if self._waiting:
            yield from self._with_depth()
        elif self._depth and self._needs_depth and self._inbox.publishing_nodes:
            self._depth.frames.read()  # the middleware holds only the last few

    def _keep_depth_for(self, latency_ns: int) -> None:
        self._latencies.append(latency_ns)
        if self._depth:  # twice as long, for a frame that takes longer than the others
            self._depth.frames.span_ns = int(min(2 * max(self._latencies), MARGIN * LONGEST_SEC * 1e9))

    def _without_depth(self, batch: Batch) -> Report:
        if any(it.pixels for it in batch.candidates):
            if not self._boxes:
                raise SensorError(f"{self._inbox.topic} has boxes in pixels, so it needs a `camera`")
            return self._boxes.at_their_distances(batch)
        frame = batch.frame or (self._boxes.frame() if self._boxes and self.options.fields else "")
        return Report(frame, batch.stamp, list(map(_as_published, batch.candidates)), self.options.camera)

    def _with_depth(self) -> Iterator[Report]:
        if not (self._depth and self._boxes):
            self._waiting.clear()
            self._needs_depth = False
            raise SensorError(
                f"{self._inbox.topic} has no boxes in 3D; name the topic that use_3d adds, or a `camera` with `depth`"
            )
        frames = self._depth.frames
        frames.read()
        while self._waiting:
            batch = self._waiting[0]
            apart, data = frames.nearest(batch.stamp)
            if apart and not (frames.newest and frames.newest[0] > batch.stamp):
                if len(self._waiting) == self._waiting.maxlen:
                    self._lacks = f"{frames.inbox.topic} has no frame as recent as the detections"
                return  # its frame may still come
            self._waiting.popleft()
            if apart > SAME_MOMENT_NS and not (apart <= STILL_NS and self._was_still(batch.stamp, int(apart))):
                self._lacks = f"the nearest frame of {frames.inbox.topic} is {apart / 1e9:.2f} s from the detections"
            else:
                self._lacks = None
                yield self._boxes.by_depth(batch, self._depth.reader(data))

    def _was_still(self, stamp: int, within_ns: int) -> bool:
        assert self.options.camera
        try:
            before, after = (self.sensors.view(self.options.camera, stamp + it).pose for it in (-within_ns, within_ns))
        except SensorError:
            return False
        return is_same_pose(before, after, within=0.005)


def _as_published(found: DetectionCandidate) -> Detection:
    assert found.pose
    size = found.size or Detection.size
    return Detection(
        found.label, found.pose, size, None, found.colour, found.identity, found.keypoints, score=found.score
    )
