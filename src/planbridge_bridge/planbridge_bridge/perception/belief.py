"""All that the robot believes about its surroundings, kept up from looks and what the hands feel."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.coverage import Coverage
from planbridge_bridge.perception.doors import DoorTracker
from planbridge_bridge.perception.furniture_kinds import is_fixture
from planbridge_bridge.perception.furniture_state import FurnitureState
from planbridge_bridge.perception.grip import Grip
from planbridge_bridge.perception.look import Look, Sighting
from planbridge_bridge.perception.relations import Relations
from planbridge_bridge.perception.relocalisation import Relocalisation
from planbridge_bridge.perception.sight import Sight
from planbridge_bridge.perception.sweep import ViewSweep
from planbridge_bridge.perception.tracker import Tracker
from planbridge_bridge.perception.tracks import Track, Tracks
from planbridge_scene.geometry import Pose
from planbridge_scene.taxonomy import is_living

RECENT_LOOKS = 4


class Belief:
    """The world model: tracked things, furniture, their relations, sensor coverage and what each hand holds."""

    def __init__(self, config: Config, plan: FloorPlan) -> None:
        self.revision = 0  # grows whenever a track or an opening may have changed
        self.home = FurnitureState(plan)
        self.tracks = Tracks(self.home.names)
        self.relations = Relations(self.home, self.tracks)
        self.coverage = Coverage(self.home, self.tracks, is_fixed=config.base is None)
        self.sweep: ViewSweep | None = None
        self.doors = DoorTracker(self.home, self.tracks)
        self.grips = {name: Grip(name, arm, self.home, self.tracks, self.doors) for name, arm in config.arms.items()}
        self._relocalisation = Relocalisation(self.tracks)
        self._trackers: dict[str, Tracker] = {}
        self._changed_at = -math.inf
        self._measures_furniture = bool(config.perception.depth_cameras)
        self.recent_looks: deque[Look] = deque(maxlen=RECENT_LOOKS)

    def rearrange(self, plan: FloorPlan, renamed: Mapping[str, str]) -> None:
        """What was taken for a thing may turn out to be one of the new pieces."""
        self.revision += 1
        self.home.rearrange(plan, renamed)
        for track in self.tracks:
            is_piece = not track.carried and self._is_furniture(Sighting(track.category, track.box))
            if is_piece or track.name in self.home.names:
                self.tracks.drop(track)
        rows = self.coverage.rearrange(renamed)
        if self.sweep:
            self.sweep.rearrange(rows)
        self.relations.rearrange()

    def see(self, look: Look) -> None:
        if look.stamp < self._changed_at:
            return  # detections lag: this one shows the scene before the hand changed it
        self.revision += 1
        self.recent_looks.append(look)
        if any(map(self._is_furniture, look.sightings)):
            look = replace(look, sightings=[s for s in look.sightings if not self._is_furniture(s)])
        self._relocalisation.see(look)
        tracker = self.tracker(look.source)
        gripped = {grip.handle for grip in self.grips.values() if grip.handle}
        unsure_doors = self.doors.see(look, tracker.reliability, gripped)
        restless_arms = {arm for arm, grip in self.grips.items() if not grip.touch.at_rest}
        tracker.see(look, Sight(look, self.home, self.tracks), restless_arms, unsure_doors)
        for arm, tool in look.tools.items():
            self.grips[arm].recognise(tool)
        self.coverage.see(look, tracker.reliability.frames_to_notice, tracker.unsettled())
        self.relations.update()
        if self.sweep and not self.sweep.see(self.tracks.in_view(), self.doors.observed()):
            self.sweep = None

    def observed(self) -> tuple[set[str], set[str]]:
        """The things and surfaces that are being observed, and the pieces whose doors are."""
        observed = self.coverage.covered | {track.name for track in self.tracks if track.seen or track.carried}
        if self.sweep and self.sweep.has_ended:
            return observed | self.sweep.shown, self.doors.observed() | self.sweep.doors
        return observed, self.doors.observed()

    def begin_sweep(self, surface: str) -> ViewSweep:
        self.sweep = ViewSweep(self.coverage, surface, self.tracks.in_view(), self.doors.observed())
        return self.sweep

    def feel(self, arm: str, stamp: float, reading: float, tool: Pose) -> None:
        grip = self.grips[arm]
        held = grip.held
        has_changed_the_scene = grip.feel(stamp, reading, tool)
        self.doors.follow_hand(tool)
        if has_changed_the_scene or grip.held or grip.handle:
            self.revision += 1
        if has_changed_the_scene:
            self._changed_at = max(self._changed_at, stamp)
            self.sweep = None
            self.relations.update()
            for track in (held, *self.tracks.riders(held.name)) if held else ():
                track.last_seen = time.time()

    def carry(self, arm: str, tool: Pose) -> Track | None:
        """Bring what a hand holds to where the hand is now, and return it."""
        if held := self.grips[arm].held:
            self.grips[arm].carry(tool)
            self.revision += 1
        return held

    def tracker(self, source: str) -> Tracker:
        if source not in self._trackers:
            self._trackers[source] = Tracker(self.tracks)
        return self._trackers[source]

    def has_seen_the_last_change(self, source: str) -> bool:
        """Until then, what a hand has let go is only guessed to be where it would fall."""
        return self.tracker(source).has_settled(self._changed_at)

    def lose_sight(self, source: str) -> None:
        """A source has fallen silent, so what it saw is only remembered."""
        self.doors.lose_sight(source)
        if self.coverage.lose_sight(source):
            self.revision += 1
            self.sweep = None
        for track in self.tracks:
            if track.seen.pop(source, None) is not None:
                self.revision += 1

    def forget_times(self) -> None:
        """The clock has jumped back."""
        self._changed_at = -math.inf
        for source, tracker in self._trackers.items():
            tracker.forget_times()
            self.lose_sight(source)
        for grip in self.grips.values():
            grip.forget_times()

    def _is_furniture(self, sighting: Sighting) -> bool:
        """Somebody who sits on a chair or leans into a cupboard has much the same box."""
        pieces, box = self.home.pieces.values(), sighting.box
        if self._measures_furniture and pieces and is_fixture(sighting.category):
            return True  # a box in a picture says too little of where a large piece ends
        if self._measures_furniture and any(it.is_called(sighting.category) and it.box.overlaps(box) for it in pieces):
            return True
        return self.home.is_furniture(sighting.box) and not is_living(sighting.category)
