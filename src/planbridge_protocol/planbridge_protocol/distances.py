"""How far the robot has to drive between places. It is part of the graph in a `send_env`, under `scene_graph`."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field, model_validator

from planbridge_protocol.messages import Part

GRAPH_KEY = "distances"
MAX_PLACES = 128
MAX_METRES = 1e6

Metres = Annotated[float, Field(ge=0, le=MAX_METRES)]


class Distances(Part):
    """`places` are names in the scene. `metres` has the way from each to every earlier one: 1-0, 2-0, 2-1, 3-0...

    `from_robot` has the way to each from where the robot stands.
    """

    places: list[str] = Field(max_length=MAX_PLACES)
    metres: list[Metres] = Field(max_length=MAX_PLACES * (MAX_PLACES - 1) // 2)
    from_robot: list[Metres] = Field(default_factory=list, max_length=MAX_PLACES)

    @model_validator(mode="after")
    def _is_complete(self) -> Distances:
        count = len(self.places)
        if len(self.metres) != (pairs := count * (count - 1) // 2):
            raise ValueError(f"{count} places need {pairs} metres, found {len(self.metres)}")
        if len(self.from_robot) not in (0, count):
            raise ValueError(f"{count} places need {count} metres in from_robot, found {len(self.from_robot)}")
        return self
