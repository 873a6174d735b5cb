"""The home file: what the survey found, and what the owner made of it."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from planbridge_bridge.config.values import Name
from planbridge_scene.furniture import Area, Furniture, Place, Room
from planbridge_scene.yaml_file import Settings


class PicturedFurniture(Furniture):
    """A piece, with the picture in which it was seen."""

    picture: str | None = Field(None, pattern=r"^\w[\w.-]*\.jpg$", description="A file in the folder of pictures.")

    def without_picture(self) -> Furniture:
        return Furniture.model_validate(self.model_dump(exclude={"picture"}))


class Surveyed(Settings):
    """What the last survey found."""

    rooms: dict[Name, Room] = Field({}, description="Rooms, by name.")
    furniture: dict[Name, PicturedFurniture] = Field({}, description="Furniture, by name.")


class Deleted(Settings):
    """What a survey is not to bring back. It is known by its place and size, as its name may change."""

    rooms: list[Room] = Field([], description="Rooms.")
    furniture: list[Furniture] = Field([], description="Furniture.")


class HomeFile(Settings):
    """The owner's sections win over the survey's."""

    version: Literal[1] = Field(1, description="The version of this file's format.")
    rooms: dict[Name, Room] = Field({}, description="Rooms, by name.")
    places: dict[Name, Place] = Field({}, description="Poses that the robot can be sent to, by name.")
    furniture: dict[Name, PicturedFurniture] = Field({}, description="Furniture, by name.")
    forbidden_zones: dict[Name, Area] = Field({}, description="Areas that the robot neither enters nor reaches into.")
    deleted: Deleted = Field(Deleted(), description="What the owner deleted.")
    surveyed: Surveyed = Field(Surveyed(), description="Each survey rewrites this.")
