"""What one hand holds: a thing, a handle or nothing."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.perception.doors import DoorTracker
from planbridge_bridge.perception.furniture_state import FurnitureState, TrackedFurniture
from planbridge_bridge.perception.reidentification import FALLS_WITHIN
from planbridge_bridge.perception.reliability import Average
from planbridge_bridge.perception.supports import landing_height
from planbridge_bridge.perception.touch import SIZE_ERROR
from planbridge_bridge.perception.touches.kinds import touch_of
from planbridge_bridge.perception.tracks import UNKNOWN, Carried, Track, Tracks, shift
from planbridge_scene.geometry import Box, Pose, point

AT_THE_TOOL = 0.03  # how far from the tool frame a thing in the hand may seem to be
AIMED_AT = 0.06  # the same for the thing that a skill aims at, and for a handle
ROLLS_WITHIN = 0.5  # how far from the hand a thing that was put down may turn up


@dataclass(frozen=True)
class _Aim:
    name: str | None
    since: float


class Grip:
    """Infers grasps, releases and slips from one hand's sensor, and moves the held track with the hand."""

    def __init__(self, arm: str, settings: ArmConfig, home: FurnitureState, tracks: Tracks, doors: DoorTracker) -> None:
        self.touch = touch_of(settings)
        self._takes_handles = settings.end_effector.holds_handles
        self.handle: TrackedFurniture | None = None
        self._arm, self._home, self._tracks, self._doors = arm, home, tracks, doors
        self._aim: _Aim | None = None
        self._known_at_grasp: set[Track] = set()
        self.reading_at_grasp = 0.0

    @property
    def held(self) -> Track | None:
        return self._tracks.held_by(self._arm)

    def aim(self, name: str | None, now: float) -> None:
        self._aim = _Aim(name, now)

    def forget_times(self) -> None:
        self.touch.forget_times()
        if self._aim:
            self._aim = _Aim(self._aim.name, -math.inf)

    def feel(self, stamp: float, reading: float, tool: Pose) -> bool:
        """Take one sample. Returns whether the hand has changed the scene."""
        touch = self.touch
        earlier, was_at_rest = touch.stamp, touch.at_rest
        touch.measure(stamp, reading)
        if self._aim and earlier > self._aim.since and touch.moved_at == stamp and touch.direction > 0:
            self._aim = None
        self.carry(tool)
        if self.handle:
            return self._follow_handle(self.handle, tool)
        if held := self.held:
            if touch.has_let_go(self.reading_at_grasp) or touch.has_lost(self.reading_at_grasp):
                self._let_go(held, slipped=touch.has_lost(self.reading_at_grasp))
                return True
            return False
        return touch.at_rest and touch.is_on_something and self._close_on_something(tool, just_now=not was_at_rest)

    def carry(self, tool: Pose) -> None:
        for track in self._tracks.named.values():
            if track.carried and track.carried.arm == self._arm:
                track.box = track.carried.box(tool)

    def recognise(self, tool: Pose) -> None:
        """A grip may be felt before what is in it is seen: after a restart, or a late swap."""
        touch, held = self.touch, self.held
        if held and not held.seen and (other := self._seen_instead(tool)):
            for track in [held, *self._tracks.riders(held.name)]:
                self._tracks.drop(track)
            self._take(other, tool)
            return
        is_unexplained = held.category == UNKNOWN if held else touch.direction == 0 and not self.handle
        if is_unexplained and touch.at_rest and touch.is_on_something and (thing := self._in_the_hand(tool)):
            if held:
                self._tracks.drop(held)
            self._take(thing, tool)

    def _seen_instead(self, tool: Pose) -> Track | None:
        """A thing that has come into view since the grasp, and fits what the hand feels."""
        for track in self._tracks:
            is_new = track.seen and track not in self._known_at_grasp and not track.carried
            if (
                is_new
                and self._fits(track, tool, within=SIZE_ERROR)
                and self.touch.misfit(track.box, tool) < SIZE_ERROR
            ):
                return track
        return None

    def _close_on_something(self, tool: Pose, just_now: bool) -> bool:
        touch = self.touch
        if self._aim and self._aim.name == UNKNOWN:
            return self._take(self._in_the_hand(tool) or self._unseen(touch.reading, tool), tool)
        if self._aim:
            if touch.moved_at <= self._aim.since:
                return False
            if self._aim.name is None:
                return self._takes_handles and self._take_handle(tool)
            aimed = self._tracks.named.get(self._aim.name)
            thing = self._in_the_hand(tool, aimed)
            return thing is not None and self._take(thing, tool)
        if not just_now or touch.direction > 0:
            return False
        if thing := self._in_the_hand(tool):
            return self._take(thing, tool)
        if touch.could_hold_a_handle and self._take_handle(tool):
            return True
        if size := touch.size_of_unseen():
            return self._take(self._unseen(size, tool), tool)
        return False

    def _unseen(self, size: float, tool: Pose) -> Track:
        unknown = Track(UNKNOWN, Box(point(tool.position), (size,) * 3, tool.yaw))
        self._tracks.add(unknown)
        return unknown

    def _take_handle(self, tool: Pose) -> bool:
        if fit := self._home.handle_near(tool.position, AIMED_AT):
            self.handle, self._aim, self.reading_at_grasp = fit[0], None, self.touch.reading
            self._doors.pull(*fit)
        return fit is not None

    def _in_the_hand(self, tool: Pose, aimed: Track | None = None) -> Track | None:
        """The thing that was aimed at, or else the nearest, unless what is felt speaks for another."""
        fitting = [track for track in self._tracks if self._fits(track, tool, AT_THE_TOOL)]
        if aimed and self._fits(aimed, tool, AIMED_AT):
            likeliest = aimed
        elif fitting:
            likeliest = min(fitting, key=lambda track: math.dist(track.box.center, tool.position))
        else:
            return None
        if (misfit := self.touch.misfit(likeliest.box, tool)) <= SIZE_ERROR:
            return likeliest
        if better := [it for it in fitting if self.touch.misfit(it.box, tool) < misfit / 2]:
            return min(better, key=lambda it: self.touch.misfit(it.box, tool))
        if self.touch.could_hold_a_rim:  # it has pinched the rim of what it lies in
            return next((it for it in fitting if likeliest.support == ("inside", it.name)), likeliest)
        return likeliest

    def _fits(self, track: Track, tool: Pose, within: float) -> bool:
        if track.is_person or track.is_held or track.box.distance(tool.position) > within:
            return False
        return self.touch.could_hold(track.box, within / 2)

    def _take(self, thing: Track, tool: Pose) -> bool:
        into_tool = tool.inverse()
        for track in [thing, *self._tracks.riders(thing.name)]:
            track.carried = Carried(self._arm, into_tool @ track.box.pose, track.box.size, is_held=track is thing)
            track.guessed_within, track.misses = 0.0, dict.fromkeys(track.misses, 0)
        thing.seen.clear()
        self._known_at_grasp = set(self._tracks)
        self._aim, self.reading_at_grasp = None, self.touch.reading
        return True

    def _let_go(self, thing: Track, slipped: bool) -> None:
        load = [track for track in self._tracks if track.carried and track.carried.arm == self._arm]
        height = landing_height(thing.box, [t for t in self._tracks if not t.carried], self._home)
        shift(load, np.array([0, 0, height - thing.box.bottom]))
        for track in load:
            track.carried, track.average, track.misses = None, Average(), dict.fromkeys(track.misses, 0)
            track.guessed_within = FALLS_WITHIN if slipped else ROLLS_WITHIN
            track.seen.clear()
        if thing.category == UNKNOWN and slipped:
            self._tracks.drop(thing)

    def _follow_handle(self, piece: TrackedFurniture, tool: Pose) -> bool:
        opening, off_track = piece.furniture.opening_nearest(tool.position)
        if self.touch.has_lost(self.reading_at_grasp) or off_track > AIMED_AT:
            self.handle = None
            return False
        if self.touch.has_let_go(self.reading_at_grasp):  # here: the sample before may be from the midst of the pull
            self.handle = None
        return self._doors.pull(piece, opening)
