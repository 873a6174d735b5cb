"""What the town can be told and asked. The names, `TITLE` for "tile" included, are those of MetaGPT."""

from __future__ import annotations

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

MAX_TEXT = 256

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Event = tuple[Text, Text | None, Text | None, Text | None]  # subject, predicate, object, description
Coord = Annotated[Any, BeforeValidator(np.array), Field(default_factory=lambda: np.zeros(2, dtype=np.int64))]


class EnvActionType(IntEnum):
    """The ways in which an action can change a tile's events."""

    NONE = 0
    ADD_TILE_EVENT = 1
    RM_TILE_EVENT = 2
    TURN_TILE_EVENT_IDLE = 3
    RM_TITLE_SUB_EVENT = 4


class EnvObsType(IntEnum):
    """What can be observed: everything (`NONE`), one tile, its address, or the tiles around it."""

    NONE = 0
    GET_TITLE = 1
    TILE_PATH = 2
    TILE_NBR = 3


class EnvAction(BaseModel):
    """A change to the events of the tile at `coord`."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    action_type: int = EnvActionType.NONE
    coord: Coord
    subject: Text = ""
    # A list, as in MetaGPT, so that an action without an event matches none and adds none.
    event: Event = Field(default=["", None, None, None])  # type: ignore[assignment]


class EnvObsParams(BaseModel):
    """A question about the tile at `coord`. `level` is for an address, and `vision_radius` is in tiles."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    obs_type: int = EnvObsType.NONE
    coord: Coord
    level: str = ""
    vision_radius: int = 0
