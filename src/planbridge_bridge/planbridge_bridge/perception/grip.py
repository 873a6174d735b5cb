"""What one hand holds: a thing, a handle or nothing."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from planbridge_bridge.config.body import Arm
from planbridge_bridge.perception.doors import Doors
from planbridge_bridge.perception.fingers import Fingers
from planbridge_bridge.perception.home import Home, Piece
from planbridge_bridge.perception.namesakes import FALLS_WITHIN
from planbridge_bridge.perception.reliability import Average
from planbridge_bridge.perception.supports import landing_height
from planbridge_bridge.perception.tracks import UNKNOWN, Carried, Track, Tracks, shift
from planbridge_scene.geometry import Box, Pose, point

AT_THE_TOOL = 0.03  # how far from the tool frame a thing between the fingers may seem to be
AIMED_AT = 0.06  # the same for the thing that a skill aims at, and for a handle
ROLLS_WITHIN = 0.5  # how far from the hand a thing that was put down may turn up
WELL_SHORT_OF_OPEN = 0.8
THICKEST_HANDLE = 0.04
WIDTH_ERROR = 0.01  # of a thing as it is detected


@dataclass(frozen=True)
class _Aim:
    name: str | None
    since: float


class Grip:
    def __init__(self, arm: str, settings: Arm, home: Home, tracks: Tracks, doors: Doors) -> None:
        self.fingers = Fingers(settings.gripper.max_width)
        self._closing_axis = "xyz".index(settings.closing_axis)
        self.handle: Piece | None = None
        self._arm, self._home, self._tracks, self._doors = arm, home, tracks, doors
        self._aim: _Aim | None = None
        self._known_at_grasp: set[Track] = set()
        self.width_at_grasp = 0.0

    @property
    def held(self) -> Track | None:
        return self._tracks.held_by(self._arm)

    def aim(self, name: str | None, now: float) -> None:
        self._aim = _Aim(name, now)

    def forget_times(self) -> None:
        self.fingers.forget_times()
        if self._aim:
            self._aim = _Aim(self._aim.name, -math.inf)

    def feel(self, stamp: float, width: float, tool: Pose) -> bool:
        """Take one sample. Returns whether the hand has changed the scene."""
        fingers = self.fingers
        earlier, was_at_rest = fingers.stamp, fingers.at_rest
        fingers.measure(stamp, width)
        if self._aim and earlier > self._aim.since and fingers.moved_at == stamp and fingers.direction > 0:
            self._aim = None
        self.carry(tool)
        if self.handle:
            return self._follow_handle(self.handle, tool)
        if held := self.held:
            if fingers.have_opened(self.width_at_grasp) or fingers.have_lost(self.width_at_grasp):
                self._let_go(held, slipped=fingers.have_lost(self.width_at_grasp))
                return True
            return False
        return fingers.at_rest and fingers.are_apart and self._close_on_something(tool, just_now=not was_at_rest)

    def carry(self, tool: Pose) -> None:
        for track in self._tracks.named.values():
            if track.carried and track.carried.arm == self._arm:
                track.box = track.carried.box(tool)

    def recognise(self, tool: Pose) -> None:
        """The fingers may be felt before what is between them is seen: after a restart, or a late swap."""
        fingers, held = self.fingers, self.held
        if held and not held.seen and (other := self._seen_instead(tool)):
            for track in [held, *self._tracks.riders(held.name)]:
                self._tracks.drop(track)
            self._take(other, tool)
            return
        as_found = fingers.direction == 0 and fingers.at_rest and fingers.are_apart and not self.handle
        if as_found and (not held or held.category == UNKNOWN) and (thing := self._between_the_fingers(tool)):
            if held:
                self._tracks.drop(held)
            self._take(thing, tool)

    def _seen_instead(self, tool: Pose) -> Track | None:
        """A thing that has come into view since the grasp, and fills the gap between the fingers."""
        for track in self._tracks:
            is_new = track.seen and track not in self._known_at_grasp and not track.carried
            if is_new and self._fits(track, tool, within=WIDTH_ERROR) and self._misfit(track, tool) < WIDTH_ERROR:
                return track
        return None

    def _close_on_something(self, tool: Pose, just_now: bool) -> bool:
        fingers = self.fingers
        if self._aim:
            if fingers.moved_at <= self._aim.since:
                return False
            if self._aim.name is None:
                return self._take_handle(tool)
            aimed = self._tracks.named.get(self._aim.name)
            thing = self._between_the_fingers(tool, aimed)
            return thing is not None and self._take(thing, tool)
        if not just_now or fingers.direction > 0:
            return False
        if thing := self._between_the_fingers(tool):
            return self._take(thing, tool)
        if fingers.width <= THICKEST_HANDLE and self._take_handle(tool):
            return True
        if fingers.direction == 0 and fingers.width < WELL_SHORT_OF_OPEN * fingers.max_width:
            unknown = Track(UNKNOWN, Box(point(tool.position), (fingers.width,) * 3, tool.yaw))
            self._tracks.add(unknown)
            return self._take(unknown, tool)
        return False

    def _take_handle(self, tool: Pose) -> bool:
        if fit := self._home.handle_near(tool.position, AIMED_AT):
            self.handle, self._aim, self.width_at_grasp = fit[0], None, self.fingers.width
            self._doors.pull(*fit)
        return fit is not None

    def _between_the_fingers(self, tool: Pose, aimed: Track | None = None) -> Track | None:
        """The thing that was aimed at, or else the nearest, unless the fingers' width speaks for another."""
        fitting = [track for track in self._tracks if self._fits(track, tool, AT_THE_TOOL)]
        if aimed and self._fits(aimed, tool, AIMED_AT):
            likeliest = aimed
        elif fitting:
            likeliest = min(fitting, key=lambda track: math.dist(track.box.center, tool.position))
        else:
            return None
        if (misfit := self._misfit(likeliest, tool)) <= WIDTH_ERROR:
            return likeliest
        if better := [it for it in fitting if self._misfit(it, tool) < misfit / 2]:
            return min(better, key=lambda it: self._misfit(it, tool))
        if self.fingers.width < WIDTH_ERROR:  # they have pinched the rim of what it lies in
            return next((it for it in fitting if likeliest.support == ("inside", it.name)), likeliest)
        return likeliest

    def _misfit(self, track: Track, tool: Pose) -> float:
        """How much wider or narrower than the fingers' gap. Flat pads turn a thing until its sides lie against them."""
        alignment = np.abs(tool.rotation[:, self._closing_axis] @ track.box.pose.rotation)
        return abs(track.box.size[int(np.argmax(alignment))] - self.fingers.width)

    def _fits(self, track: Track, tool: Pose, within: float) -> bool:
        if track.is_person or track.is_held or track.box.distance(tool.position) > within:
            return False
        # Fingers that stand wider apart than the thing is across merely surround it.
        return self.fingers.width <= max(track.box.size[:2]) + within / 2

    def _take(self, thing: Track, tool: Pose) -> bool:
        into_tool = tool.inverse()
        for track in [thing, *self._tracks.riders(thing.name)]:
            track.carried = Carried(self._arm, into_tool @ track.box.pose, track.box.size, is_held=track is thing)
            track.guessed_within, track.misses = 0.0, dict.fromkeys(track.misses, 0)
        thing.seen.clear()
        self._known_at_grasp = set(self._tracks)
        self._aim, self.width_at_grasp = None, self.fingers.width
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

    def _follow_handle(self, piece: Piece, tool: Pose) -> bool:
        opening, off_track = piece.furniture.opening_nearest(tool.position)
        if (
            self.fingers.have_opened(self.width_at_grasp)
            or self.fingers.have_lost(self.width_at_grasp)
            or off_track > AIMED_AT
        ):
            self.handle = None
            return False
        return self._doors.pull(piece, opening)
