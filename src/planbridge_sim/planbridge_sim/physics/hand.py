"""A parallel gripper's or a suction cup's effect on the home: it holds, pulls, pushes and presses by contact alone."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from planbridge_scene.geometry import Array, Point, Pose, rotation_about
from planbridge_sim.physics.home import HANDLE_SIZE, SimHome
from planbridge_sim.physics.thing import SimThing
from planbridge_sim.solids import Solids

FINGERTIP, PALM, PAD_WIDTH = 0.01, -0.07, 0.02  # along the tool frame's z, and across its x
CLOSED = 0.015  # the finger position below which the hand is a fist
HANDLE_PLAY = 0.04
LATCH = 0.04  # a door that is let go at a smaller opening falls shut
SLIP_AFTER = 0.03  # metres of travel
BUTTON_RADIUS = 0.025
LIP, BELLOWS = 0.002, 0.012  # a cup seals from this far above a top to this far below it
SQUARE_ON = math.cos(math.radians(15))


@dataclass
class SimGrip:
    """What a hand holds, and how it sat in the hand when that closed."""

    name: str  # of a thing, or of the furniture whose handle it is
    finger_position: float
    offset: Pose  # of the thing or the handle, in the tool frame
    origin: Array  # where the hand closed


class SimHand:
    """Follows one end effector's pose, and moves what it grips or presses."""

    def __init__(self, home: SimHome, tool: Pose) -> None:
        self._home, self.tool = home, tool
        self.grip: SimGrip | None = None
        self.slippery = False  # the next thing that it lifts slips out
        self.sucks = False
        self.pressing: str | None = None
        self.lost: str | None = None  # what slipped out, and cannot be caught again until the fingers have opened

    @property
    def held(self) -> SimThing | None:
        return self._home.things.get(self.grip.name) if self.grip else None

    def move_fingers(self, position: float, wanted: float) -> float:
        """Where the fingers get to on their way from one position to another."""
        if self.grip and wanted > self.grip.finger_position + 1e-6:
            self.release()
        if self.grip:
            return self.grip.finger_position
        if wanted > position:
            self.lost = None
        if wanted >= position or not (between := self._between_fingers(position)):
            return wanted
        half, name, pose = max(between, key=lambda found: found[0])
        if thing := self._home.things.get(name):
            # The finger that arrives first pushes the thing towards the middle.
            aside, room = float(self.tool.inverse().apply(pose.position)[1]), max(wanted - half, 0)
            if abs(aside) > room:
                shift = self.tool.rotation[:, 1] * (math.copysign(room, aside) - aside)
                self._home.move(thing, thing.pose.shifted(shift))
            to_corner = float(np.abs(self.tool.rotation[:, 1] @ thing.pose.rotation) @ thing.entry.size) / 2
            if wanted <= to_corner:
                self._square_up(thing)
        if wanted > half:
            return wanted
        if thing:
            thing.taken_from, thing.support, thing.rests_on = thing.rests_on, None, None
        self.grip = SimGrip(name, half, self.tool.inverse() @ (thing.pose if thing else pose), self.tool.position)
        return half

    def switch_suction(self, on: bool) -> None:
        self.sucks, self.lost = on, None
        if on:
            self._seal()
        else:
            self.release()

    def _seal(self) -> None:
        """On the closed top of a thing, if the cup points down at it."""
        for name, thing in self._home.things.items() if not self.grip and -self.tool.rotation[2, 2] > SQUARE_ON else ():
            if thing.support and name != self.lost and len(thing.parts()) == 1:
                beyond = np.abs(thing.pose.inverse().apply(self.tool.position)) - np.array(thing.entry.size) / 2
                up = int(np.argmax(np.abs(thing.pose.rotation[2])))
                is_above = self.tool.position[2] > thing.pose.position[2]
                if is_above and -BELLOWS <= beyond[up] <= LIP and (np.delete(beyond, up) < 0).all():
                    thing.taken_from, thing.support, thing.rests_on = thing.rests_on, None, None
                    self.grip = SimGrip(name, 0.0, self.tool.inverse() @ thing.pose, self.tool.position)
                    return

    def release(self, gently: bool = True) -> None:
        grip, thing, self.grip = self.grip, self.held, None
        if grip and not gently:
            self.lost = grip.name
        if thing:
            (self._home.let_go if gently else self._home.settle)(thing)
        elif grip and self._home.openings[grip.name] < LATCH:
            self._home.set_opening(grip.name, 0.0)

    def follow(self, tool: Pose) -> Array:
        """Take what is gripped along to a new pose. Gives the way that the hand went."""
        travel: Array = tool.position - self.tool.position
        self.tool = tool
        if self.sucks:
            self._seal()
        if self.grip and (thing := self.held):
            self._carry(thing, self.grip)
        elif self.grip:
            piece = self._home.world.furniture[self.grip.name]
            opening, off_track = piece.opening_nearest(tool.apply(self.grip.offset.position))
            if off_track > HANDLE_PLAY:
                self.release(gently=False)
            else:
                self._home.set_opening(self.grip.name, opening)
        return travel

    def touch(self, solids: Solids, finger_position: float, travel: Array) -> None:
        """A fist, whose links are `solids`, pushes things and presses buttons."""
        if not self.grip and finger_position < CLOSED:
            self._push(solids, travel)
            self.press()

    def _carry(self, thing: SimThing, grip: SimGrip) -> None:
        self._home.move(thing, self.tool @ grip.offset)
        for rider in list(self._home.load_of(thing)):
            if rider.rests_on == thing.name and np.abs(rider.pose.rotation[2]).max() < 0.75:  # tilted by 40 degrees
                rider.rests_on = None
                self._home.settle(rider)
        if self.slippery and np.linalg.norm(self.tool.position - grip.origin) > SLIP_AFTER:
            self.slippery = False
            self.release(gently=False)

    def _between_fingers(self, position: float) -> list[tuple[float, str, Pose]]:
        """Half the width, the owner and the pose of each thing, rim or handle that the pads would close on."""
        home, back = self._home, self.tool.inverse()
        candidates: list[tuple[str, Pose, Point]] = [(n, home.handle(n).pose, HANDLE_SIZE) for n in home.openings]
        for name, thing in home.things.items():
            if thing.support and math.dist(thing.pose.position, self.tool.position) < max(thing.entry.size) + 0.1:
                walls = thing.parts()[1:]
                candidates += [(name, pose, size) for pose, size in [(thing.pose, thing.entry.size), *walls]]
        centre = self.tool @ Pose.at(0, 0, (FINGERTIP + PALM) / 2)
        gap = Solids.of([("", centre, (PAD_WIDTH, 2 * position, FINGERTIP - PALM))])
        found = []
        for name, pose, size in candidates:
            local = back @ pose
            half = size[int(np.argmax(np.abs(local.rotation[1])))] / 2
            fits = half <= position + 1e-3 and abs(local.position[1]) < position
            if fits and name != self.lost and gap.touching(Solids.of([(name, pose, size)])):
                found.append((half, name, pose))
        return found

    def _square_up(self, thing: SimThing) -> None:
        """Flat pads turn a thing about the vertical until its sides lie against them."""
        x, y, _ = thing.entry.size
        closing = self.tool.rotation[:, 1]
        if (x == y and thing.entry.shape != "box") or abs(closing[2]) > 0.5:
            return
        side = thing.pose.rotation[:, int(np.argmax(np.abs(closing @ thing.pose.rotation)))]
        turn = math.remainder(math.atan2(closing[1], closing[0]) - math.atan2(side[1], side[0]), math.pi)
        self._home.move(thing, Pose(thing.pose.position, rotation_about((0, 0, 1), turn) @ thing.pose.rotation))

    def _push(self, solids: Solids, travel: Array) -> None:
        along = math.hypot(travel[0], travel[1])
        if along <= abs(travel[2]):
            return
        nudge = np.array([travel[0], travel[1], 0]) * 0.002 / along
        for name in {name for _, name in solids.touching(self._home.solids())} & self._home.things.keys():
            thing = self._home.things[name]
            if name == self.lost or not thing.support or thing.support[0] == "has":
                continue
            for _ in range(math.ceil(along / 0.002) + 1):
                self._home.move(thing, thing.pose.shifted(nudge))
                if not solids.touching(Solids.of((name, pose, size) for pose, size in thing.parts())):
                    break
            self._home.settle(thing)

    def press(self) -> None:
        tip, pressing = self.tool.apply((0, 0, FINGERTIP)), None
        for name in self._home.switched_on:
            face, inwards = self._home.world.furniture[name].button()
            depth = float((tip - face) @ inwards)
            threshold = -0.015 if name == self.pressing else -0.005  # so that a trembling finger presses once
            if threshold <= depth < 0.05 and np.linalg.norm(tip - face - depth * inwards) < BUTTON_RADIUS:
                pressing = name
        if pressing and pressing != self.pressing:
            self._home.switched_on[pressing] ^= True
            self._home.note_change(pressing)
        self.pressing = pressing
