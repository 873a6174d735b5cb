"""One observer's reports, brought into the map frame at their own stamps."""

from __future__ import annotations

import logging
import math
import time
from collections import deque
from functools import partial
from typing import Literal

import numpy as np

from planbridge_bridge.config.perception import DetectorConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.observer import Detection, Observer, Report
from planbridge_bridge.perception.furniture_state import FurnitureState
from planbridge_bridge.perception.labels import MAX_LABEL_CHARS, Labels
from planbridge_bridge.perception.look import Look, Sighting
from planbridge_bridge.perception.pixel_boxes import Corners, box_behind, part_seen, placement
from planbridge_bridge.perception.plausibility import why_impossible
from planbridge_bridge.perception.point_boxes import box_around
from planbridge_bridge.perception.view import View
from planbridge_bridge.sensing.pace import Pace
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.sensing.transforms import NotYetError
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Array, Box, Pose
from planbridge_scene.scene import Fact
from planbridge_scene.taxonomy import is_living

MAX_WAITING = 100
FARTHEST = 1e6  # metres; anything beyond is a detector's way of saying that it does not know
THINNEST = 0.005
ON_ITS_SIDE = 0.5  # how steeply the rows of a camera run that is mounted upright
REMEMBER_IMPOSSIBLE_SEC = 10

log = logging.getLogger(__name__)


class Source:
    """Polls one observer, turns its reports into looks once TF covers them, and tracks its health."""

    def __init__(
        self, name: str, observer: Observer, config: Config, sensors: Sensors, labels: Labels, home: FurnitureState
    ) -> None:
        self.name, self.observer = name, observer
        self.states: dict[Fact, bool] = {}
        self.camera: str | None = None  # through which it has last seen
        self._config, self._sensors, self._labels, self._home = config, sensors, labels, home
        self.pace = Pace(config.perception.stale_sec)
        self._waiting: deque[Report] = deque(maxlen=MAX_WAITING)
        self._received: int | None = None  # the stamp of the last report, as the next is of the last usable one
        self._used: int | None = None
        self._own_problem: str | None = None
        self._failure: str | None = None
        self._unplaced: str | None = None
        self._impossible = ("", -math.inf)  # what it last showed that cannot be, and when
        self._detector = observer.options if isinstance(observer.options, DetectorConfig) else None

    def poll(self) -> list[Look]:
        """An observer that raises is reported as failing, and the others go on."""
        try:
            reports = list(self.observer.reports())
            self.states = {fact: bool(true) for fact, true in self.observer.states().items()}
            self._own_problem = self.observer.problem()
            if reports or not self.observer.steady:
                self._failure = None
            received = self._received
            for report in reports:
                # The same frame again is no further evidence.
                if not (self.observer.steady and report.stamp_ns == self._received):
                    self._received = report.stamp_ns
                    self._waiting.append(report)
            if self.observer.steady and self._received is not None and self._received != received:
                self.pace.note(time.monotonic(), self._sensors.clock.age_sec(self._received))
            return self._looks()
        except Exception as error:
            if str(error) != self._failure and not isinstance(error, SensorError | ValueError):
                log.exception("%s failed", self.name)
            self._failure, self.states = str(error) or repr(error), {}
            self._waiting.clear()
            return []

    def is_silent(self) -> bool:
        return self._used is None or self._fault(self._used) is not None

    def impossible(self) -> str | None:
        """What it has lately shown that cannot be so."""
        what, when = self._impossible
        return what if time.monotonic() - when < REMEMBER_IMPOSSIBLE_SEC else None

    def view(self, stamp: int | None = None) -> View:
        """What it has in view through its camera: less than the camera, if its network is given a crop."""
        assert self.camera
        view, detector = self._sensors.view(self.camera, stamp), self._detector
        if not (detector and detector.input_size and detector.resize):
            return view
        return View(view.pose, part_seen(view.lens, *placement(view.lens.size, detector.input_size, detector.resize)))

    def problem(self) -> str | None:
        if self._failure or not self.observer.steady:
            return self._failure or self._own_problem or self.impossible()
        if not self.is_silent():
            return self.impossible()
        if self._received is None:
            return self._own_problem or "nothing has come"
        if fault := self._fault(self._received):
            return f"the last message {fault}" + (f": {self._own_problem}" if self._own_problem else "")
        return self._unplaced

    def forget_times(self) -> None:
        self._waiting.clear()
        self._received = self._used = None

    def _fault(self, stamp: int) -> str | None:
        return self._sensors.clock.fault(stamp, self.pace.stale_sec)

    def _looks(self) -> list[Look]:
        looks = []
        while self._waiting:
            report = self._waiting[0]
            try:
                if not self._fault(report.stamp_ns):
                    looks.append(self._look(report))
                    self._used = report.stamp_ns
            except SensorError as error:
                self._unplaced = f"its detections cannot be placed: {error}"
                if isinstance(error, NotYetError):
                    break
            self._waiting.popleft()
        return looks

    def _look(self, report: Report) -> Look:
        transforms, stamp = self._sensors.transforms, report.stamp_ns
        if report.detections and not report.frame:
            raise SensorError("their header has no frame_id")
        frame = transforms.at(report.frame, stamp) if report.detections else Pose()
        tools = {
            name: transforms.at(arm.tool_frame, stamp) @ arm.grasp_point for name, arm in self._config.arms.items()
        }
        covers: View | Literal["everywhere", "nowhere"] = "everywhere" if report.complete else "nowhere"
        base = Pose()
        if report.complete and report.camera:
            self.camera = report.camera
            covers, base = self.view(stamp), transforms.at(self._config.frames.base, stamp)
        sightings, handles = [], []
        boxes = [(detection, box) for detection in report.detections if (box := self._box(detection, frame, stamp))]
        possible = [it for it in boxes if self._is_possible(*it, covers)]
        if boxes and not possible:
            covers = "nowhere"  # what was put in the wrong place is not absent from the right one
        for detection, box in possible:
            if self._labels.is_handle(detection.label):
                handles.append(box)
            elif category := self._labels.category(detection.label):
                keypoints = detection.keypoints and {name: frame.apply(it) for name, it in detection.keypoints.items()}
                colour = self._labels.colour(detection.colour)
                corners = self._in_view(detection.corners, covers)
                sightings.append(
                    Sighting(category, box, colour, detection.identity, keypoints, corners, detection.score)
                )
        odom = transforms.odom_above(report.frame, self._config.frames.base, stamp)
        return Look(self.name, stamp / 1e9, sightings, handles, covers, base, tools, odom, partial(self._limbs, stamp))

    def _in_view(self, corners: Corners | None, covers: object) -> Corners | None:
        """From the camera's pixels to those of a view, which may be a crop of its image."""
        if not (corners and self.camera and isinstance(covers, View)):
            return None
        x, y = np.subtract(covers.lens.centre, self._sensors.cameras[self.camera].optics()[2].centre).tolist()
        return corners[0] + x, corners[1] + y, corners[2] + x, corners[3] + y

    def _box(self, detection: Detection, frame: Pose, stamp: int) -> Box | None:
        if not detection.in_depth:
            return _box_of(detection, frame)
        # OpenCV takes long to load.
        from planbridge_bridge.mapping.person_boxes import person_in
        from planbridge_bridge.mapping.thing_boxes import thing_in

        image, box = detection.in_depth
        placed = DepthFrame(image.depth, View(frame @ image.view.pose, image.view.lens))
        category = self._labels.category(detection.label)
        if category and is_living(category):
            return person_in(placed, box, self._limbs(stamp), self._home.on_walls)
        return thing_in(placed, box)

    def _limbs(self, stamp: int) -> list[Array]:
        origins, base = self._sensors.transforms.origins_between, self._config.frames.base
        return [np.array(origins(arm.tool_frame, base, stamp)) for arm in self._config.arms.values()]

    def _is_possible(self, detection: Detection, box: Box, covers: object) -> bool:
        if not (self._labels.category(detection.label) or self._labels.is_handle(detection.label)):
            return True  # it is left out anyway
        if why := why_impossible(box, self._home, covers.pose.position if isinstance(covers, View) else None):
            advice = "check its frame and units, the camera's calibration, and frames.floor_z"
            self._impossible = f"it shows '{detection.label[:MAX_LABEL_CHARS]}' {why}; {advice}", time.monotonic()
        return not why


def _box_of(detection: Detection, frame: Pose) -> Box | None:
    """None for a detection without usable numbers."""
    if detection.points is not None:
        points = detection.points[(np.abs(detection.points) < FARTHEST).all(axis=1)]
        return box_around(frame.apply(points), frame.position) if len(points) else None
    numbers = (*detection.pose.position.tolist(), *detection.size, *detection.pose.rotation.ravel().tolist())
    if not math.hypot(*numbers) < FARTHEST:
        return None
    if detection.outline:
        width, height = detection.outline
        if abs((frame @ detection.pose).rotation[2, 0]) > ON_ITS_SIDE:
            width, height = height, width
        return box_behind(frame.apply(detection.pose.position), frame.position, width, height)
    return Box.around(frame @ detection.pose, [max(abs(side), THINNEST) for side in detection.size])
