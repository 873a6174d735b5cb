"""One correction by the owner, and the entry that comes of it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter, ValidationError

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.values import Name, RosName
from planbridge_scene import taxonomy
from planbridge_scene.furniture import Area, Furniture, Place, Room
from planbridge_scene.names import scene_name
from planbridge_scene.scene import category_in_name
from planbridge_scene.yaml_file import mistakes_in

Entry = Room | Place | Furniture | Area
Section = Literal["rooms", "places", "furniture", "zones"]
MODELS: dict[Section, type[Entry]] = {"rooms": Room, "places": Place, "furniture": Furniture, "zones": Area}
NOUNS = {"rooms": "room", "places": "place", "furniture": "piece of furniture", "zones": "forbidden zone"}
FIXED_KINDS = ("furniture", "appliance", "container", "counter", "shelf", "fixture", "rack", "stand")
MAX_NAME_LENGTH = 60
MAX_ENTRIES = 1000  # in a section
FARTHEST = 10_000  # metres from the map's origin
LARGEST_PIECE = 20
LARGEST_ROOM = 500


class EditError(ValueError):
    """A correction was refused, and nothing was changed. The message is for the owner."""


class Edit(BaseModel):
    """One change to a named entry of the home.

    Without a `name` it adds an entry. It holds only what changes, so that it undoes nobody else's change.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    section: Section
    name: str = Field("", max_length=200)
    new_name: str | None = Field(None, max_length=200)
    values: dict[str, JsonValue] = {}
    delete: bool = False
    is_undo: bool = False  # then whatever the entry has hidden comes back

    @property
    def final_name(self) -> str:
        return self.name if self.new_name is None else scene_name(self.new_name)

    def entries(self, plan: FloorPlan) -> Mapping[str, Entry]:
        entries: Mapping[str, Entry] = getattr(plan, self.section)
        return entries

    def check(self, plan: FloorPlan) -> None:
        """That the name is one, and is free."""
        if self.name and self.final_name == self.name:
            return
        try:
            name = TypeAdapter(Name).validate_python(self.final_name)
        except ValidationError:
            raise EditError("Give it a name of letters, digits, spaces and _ . - '") from None
        if len(name) > MAX_NAME_LENGTH:
            raise EditError(f"A name has at most {MAX_NAME_LENGTH} characters.")
        for section in ("zones",) if self.section == "zones" else ("rooms", "places", "furniture"):
            if name in getattr(plan, section):
                raise EditError(f"There is already a {NOUNS[section]} called {name.replace('_', ' ')}.")
        if not self.name and len(self.entries(plan)) >= MAX_ENTRIES:
            raise EditError(f"The home has the most that it can have of these, {MAX_ENTRIES}.")

    def applied_to(self, old: Entry | None) -> Entry:
        values: dict[str, Any] = (old.model_dump() if old else {}) | self.values
        if isinstance(old, Furniture) and self.final_name != self.name and "category" not in self.values:
            values["category"] = _category_after(old, self.name, self.final_name)
        try:
            entry = MODELS[self.section].model_validate(values)
        except ValidationError as invalid:
            lines = (f"{' '.join(map(str, at))}: {what}" if at else what for at, what in mistakes_in(invalid))
            raise EditError(f"That cannot be: {'; '.join(lines)}.") from None
        if self.values:
            _check_bounds(entry)
        return entry


def _category_after(piece: Furniture, was: str, name: str) -> str | None:
    """A table that is called "desk" is a desk. Called "Bob" it stays a table, and a stove stays one by any name."""
    old, new = piece.category or category_in_name(was) or was, category_in_name(name) or re.sub(r"_\d+$", "", name)
    said = sorted(taxonomy.synsets_of(new))
    if taxonomy.is_a(old, "appliance") or not any(taxonomy.is_a(new, kind) for kind in FIXED_KINDS):
        return old
    return old if any(taxonomy.is_a(old, kind) for kind in said) else said[0]


def _check_bounds(entry: Entry) -> None:
    points = entry.corners if isinstance(entry, Area) else [entry.at]
    if max(abs(value) for point in points for value in point) > FARTHEST:
        raise EditError(f"That is more than {FARTHEST:,} m from the map's origin. Lengths are in metres.")
    if isinstance(entry, Furniture) and max(entry.size) > LARGEST_PIECE:
        raise EditError(f"No piece of furniture measures {max(entry.size):g} m. Lengths are in metres.")
    if isinstance(entry, Room) and max(max(axis) - min(axis) for axis in zip(*points, strict=True)) > LARGEST_ROOM:
        raise EditError(f"A room measures at most {LARGEST_ROOM} m. Lengths are in metres.")
    if isinstance(entry, Furniture) and entry.switch and (topic := entry.switch.state_topic):
        try:
            TypeAdapter(RosName).validate_python(topic)
        except ValidationError:
            raise EditError("A topic's name is made of letters, digits and _, with / between its parts.") from None
