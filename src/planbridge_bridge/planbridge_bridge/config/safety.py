"""What the robot may not do, whatever the planner says."""

from __future__ import annotations

from pydantic import Field, PositiveFloat

from planbridge_bridge.config.values import Name
from planbridge_scene.furniture import Area
from planbridge_scene.yaml_file import Settings


class Safety(Settings):
    """Limits that the bridge enforces itself."""

    forbidden_things: list[Name] = Field(
        [], description="Things, or whole categories such as `knife`, that the robot never handles."
    )
    forbidden_zones: dict[Name, Area] = Field({}, description="Areas that the robot neither enters nor reaches into.")
    base_speed: PositiveFloat | None = Field(None, description="Highest driving speed, in m/s. Default: Nav2's own.")
    arm_speed: float = Field(0.3, gt=0, le=1, description="Share of the joints' highest speed and acceleration.")
    person_clearance: PositiveFloat = Field(
        0.25,
        description="The arm halts rather than come this close to a person or an animal, in metres.",
    )
    person_wait_sec: PositiveFloat = Field(30, description="A motion fails if they stay in its way for this long.")
    confirm: list[Name] = Field([], description="Skills that wait for a person's confirmation each time.")
    confirm_timeout_sec: PositiveFloat = Field(60, description="An action that nobody confirms in time is refused.")
    dry_run: bool = Field(False, description="Check and show each list of actions, and move nothing.")
