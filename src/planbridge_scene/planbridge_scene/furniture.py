"""The fixed parts of a home, as a robot's configuration and a simulator's world both describe them.

A piece's own frame stands on the floor under its centre, with x out of its front and y to its own left.
An `opening` runs from 0 (shut) to 1 (as far open as it goes).
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from pydantic import Field, PositiveFloat, field_validator, model_validator

from planbridge_scene.geometry import Array, Box, Point, Pose, in_polygon
from planbridge_scene.polygons import outline
from planbridge_scene.yaml_file import Settings, mistake

PANEL = 0.02  # thickness of walls, doors and drawer sides
OPEN_ABOVE = 0.15  # the opening from which a door or drawer counts as open


class Area(Settings):
    """A part of the floor."""

    corners: list[tuple[float, float]] = Field(
        min_length=2,
        max_length=1000,
        description="Two opposite corners of a rectangle, or the corners of a polygon, as `[x, y]`. "
        "An outline that crosses itself is taken for the whole area between its corners.",
    )

    @field_validator("corners")
    @classmethod
    def _enclose_an_area(cls, corners: list[tuple[float, float]]) -> list[tuple[float, float]]:
        if not (meant := outline(_as_polygon(corners))):
            raise mistake("these corners enclose no area: they lie on one line")
        return corners if len(corners) == 2 else meant

    @property
    def polygon(self) -> list[tuple[float, float]]:
        return _as_polygon(self.corners)

    def contains(self, where: Sequence[float] | Array) -> bool:
        return in_polygon(where, self.polygon)

    def distance(self, where: Sequence[float] | Array) -> float:
        """From a point on the floor; 0 within the area."""
        if self.contains(where):
            return 0.0
        starts = np.array(self.polygon)
        edges, offsets = np.roll(starts, -1, axis=0) - starts, np.asarray(where)[:2] - starts
        along = np.clip((offsets * edges).sum(axis=1) / np.maximum((edges**2).sum(axis=1), 1e-12), 0, 1)
        return float(np.linalg.norm(offsets - along[:, None] * edges, axis=1).min())


def _as_polygon(corners: list[tuple[float, float]]) -> list[tuple[float, float]]:
    if len(corners) > 2:
        return corners
    (x1, y1), (x2, y2) = corners
    return [(x1, y1), (x2, y1), (x2, y2), (x1, y2)]


class Room(Area):
    """A named part of the home."""


class Place(Settings):
    """A pose at which the robot can stand."""

    at: tuple[float, float] = Field(description="Its position on the map, as `[x, y]`.")
    facing_deg: float = Field(0, description="The direction in which the robot faces there.")

    @property
    def pose(self) -> Pose:
        return Pose.at(*self.at, 0.0, math.radians(self.facing_deg))


class Inside(Settings):
    """The hollow of a container."""

    opens: Literal["front", "top"] = Field("front", description="The side through which things go in.")
    floor: float = Field(PANEL, ge=0, description="Height of the hollow's floor above the room's floor, in metres.")
    ceiling: float | None = Field(None, description="Height of the hollow's ceiling. Default: just under the top.")


class Handled(Settings):
    """The base of the parts that are opened by a handle. Lengths are in metres."""

    handle_height: PositiveFloat = Field(description="Height of the handle, an upright bar, above the room's floor.")
    handle_gap: PositiveFloat = Field(0.06, description="Distance from the front panel to the bar's axis.")


class Door(Handled):
    """A hinged door across the whole front."""

    hinge: Literal["left", "right"] = Field(description="The side of the hinge, for someone who faces the door.")
    opens_deg: float = Field(90, gt=0, le=180, description="How far the door is opened.")
    handle_inset: PositiveFloat = Field(0.05, description="Distance from the door's free edge to the handle.")


class Drawer(Handled):
    """The hollow slides out of the front, and is open at its top."""

    travel: PositiveFloat = Field(description="How far the drawer is pulled out, in metres.")


class Switch(Settings):
    """A push button that turns the piece on and off."""

    at: Point = Field(description="The button's face: ahead of the centre, to the piece's left, above the floor.")
    side: Literal["front", "top"] = Field("front", description="The side from which it is pressed.")
    state_topic: str | None = Field(None, description="A `std_msgs/Bool` topic that says whether the piece is on.")
    inverted: bool = Field(False, description="Whether that topic says `false` while the piece is on.")


class Furniture(Settings):
    """Something that stays where it is."""

    category: str | None = Field(None, description="What it is, as a word or a synset. Default: taken from its name.")
    at: tuple[float, float] = Field(description="Its centre on the map, as `[x, y]`.")
    facing_deg: float = Field(0, description="The direction in which its front faces.")
    size: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = Field(
        description="Depth, width and the height of its top above the floor, without door and handle."
    )
    underside: float = Field(0, ge=0, description="Height of the free space under it, as for a table or a shelf.")
    inside: Inside | None = Field(None, description="Makes it a container.")
    door: Door | None = Field(None, description="A door in front of the hollow.")
    drawer: Drawer | None = Field(None, description="Makes the hollow a drawer.")
    switch: Switch | None = Field(None, description="A button that turns it on and off.")

    @model_validator(mode="after")
    def _fits_together(self) -> Furniture:
        if self.underside >= self.size[2]:
            raise ValueError(f"the underside at {self.underside} m is not below the top at {self.size[2]} m")
        if self.door and self.drawer:
            raise ValueError("a piece has a door or a drawer, not both; describe it as two pieces")
        if self.handled and not (self.inside and self.inside.opens == "front"):
            raise ValueError("a door or drawer needs an `inside` that opens to the front")
        if self.inside and not self.inside.floor < self._ceiling <= self.size[2]:
            raise ValueError("the hollow's floor must lie below its ceiling, and its ceiling not above the top")
        return self

    @property
    def frame(self) -> Pose:
        return Pose.at(*self.at, 0.0, math.radians(self.facing_deg))

    @property
    def box(self) -> Box:
        """Its outline, without door or drawer."""
        return self._part(self.underside, self.size[2])

    @property
    def handled(self) -> Handled | None:
        return self.door or self.drawer

    @property
    def has_top(self) -> bool:
        return not (self.inside and self.inside.opens == "top")

    def hollow(self, opening: float = 0.0) -> Box | None:
        if not self.inside:
            return None
        depth, width, _ = self.size
        if self.drawer:
            return self._part(
                self.inside.floor, self._ceiling, self._slide(opening), 0, depth - 2 * PANEL, width - 4 * PANEL
            )
        return self._part(self.inside.floor, self._ceiling, 0, 0, depth - 2 * PANEL, width - 2 * PANEL)

    def fixed_solids(self) -> list[Box]:
        """The solid parts that never move."""
        if not self.inside:
            return [self.box]
        depth, width, height = self.size
        floor, ceiling = self.inside.floor - (PANEL if self.drawer else 0), self._ceiling
        solids = self._walls(floor, ceiling, 0, depth, width, front=not self.has_top)
        if floor > self.underside:
            solids.append(self._part(self.underside, floor))
        if self.has_top and ceiling < height:
            solids.append(self._part(ceiling, height))
        return solids

    def moving_solids(self, opening: float) -> list[Box]:
        """The door, or the parts of the drawer, without the handle."""
        depth, width, height = self.size
        if self.door:
            bottom = self.underside + PANEL
            leaf = Box(
                (PANEL / 2, self._hinge_side * -width / 2, (bottom + height) / 2), (PANEL, width, height - bottom)
            )
            return [leaf.seen_from_parent_of(self._hinge(opening))]
        if self.drawer and self.inside:
            slide, floor, narrow = self._slide(opening), self.inside.floor, width - 2 * PANEL
            tray = self._part(floor - PANEL, floor, slide, 0, depth, narrow)
            return [tray, *self._walls(floor, self._ceiling, slide, depth, narrow, front=True)]
        return []

    def solids(self, opening: float = 0.0) -> list[Box]:
        return self.fixed_solids() + self.moving_solids(opening)

    def handle(self, opening: float) -> Pose:
        """The middle of the bar, with x pointing away from the panel."""
        if self.door:
            reach = self._hinge_side * (self.door.handle_inset - self.size[1])
            return self._hinge(opening) @ Pose.at(PANEL + self.door.handle_gap, reach, self.door.handle_height)
        if self.drawer:
            ahead = self.size[0] / 2 + self._slide(opening) + self.drawer.handle_gap
            return self.frame @ Pose.at(ahead, 0, self.drawer.handle_height)
        raise ValueError("this piece has no door or drawer")

    def opening_nearest(self, where: Sequence[float] | Array) -> tuple[float, float]:
        """The opening that brings the handle closest to a point, and the distance that remains."""
        if self.door:
            shut = self._hinge(0).inverse()
            (x, y, _), (x0, y0, _) = shut.apply(where), shut.apply(self.handle(0).position)
            swing = self._hinge_side * math.atan2(x0 * y - y0 * x, x0 * x + y0 * y)
            opening = (swing % math.tau if swing < -math.pi / 2 else swing) / math.radians(self.door.opens_deg)
        else:
            opening = self.handle(0).inverse().apply(where)[0] / self._slide(1)
        opening = min(max(float(opening), 0.0), 1.0)
        return opening, float(np.linalg.norm(self.handle(opening).position - where))

    def button(self) -> tuple[Array, Array]:
        """The switch's face, and the direction in which it is pressed."""
        if not self.switch:
            raise ValueError("this piece has no switch")
        direction = [0.0, 0.0, -1.0] if self.switch.side == "top" else [-1.0, 0.0, 0.0]
        return self.frame.apply(self.switch.at), self.frame.rotation @ direction

    @property
    def _ceiling(self) -> float:
        if self.inside and self.inside.ceiling is not None:
            return self.inside.ceiling
        return self.size[2] - (PANEL if self.has_top else 0)

    @property
    def _hinge_side(self) -> int:
        """The sign of the hinge's y. The right of someone who faces the piece is its own left."""
        return 1 if self.door and self.door.hinge == "right" else -1

    def _hinge(self, opening: float) -> Pose:
        swing = self._hinge_side * opening * math.radians(self.door.opens_deg if self.door else 0)
        return self.frame @ Pose.at(self.size[0] / 2, self._hinge_side * self.size[1] / 2, 0, swing)

    def _slide(self, opening: float) -> float:
        return opening * self.drawer.travel if self.drawer else 0.0

    def _part(self, bottom: float, top: float, x: float = 0, y: float = 0, depth: float = 0, width: float = 0) -> Box:
        size = (depth or self.size[0], width or self.size[1], top - bottom)
        return Box((x, y, (bottom + top) / 2), size).seen_from_parent_of(self.frame)

    def _walls(self, bottom: float, top: float, x: float, depth: float, width: float, front: bool) -> list[Box]:
        sides = [self._part(bottom, top, x, sign * (width - PANEL) / 2, depth, PANEL) for sign in (1, -1)]
        ends = (-1, 1) if front else (-1,)
        return sides + [self._part(bottom, top, x + sign * (depth - PANEL) / 2, 0, PANEL, width) for sign in ends]
