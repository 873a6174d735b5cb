"""What the robot may not do, whatever the planner says."""

from __future__ import annotations

import re
from pathlib import Path

from pydantic import Field, PositiveFloat, field_validator

from planbridge_bridge.config.values import FilePath, Name
from planbridge_scene import taxonomy
from planbridge_scene.furniture import Area
from planbridge_scene.hazards.rules import HazardRules
from planbridge_scene.scene import category_in_name
from planbridge_scene.yaml_file import FileError, Settings

_SENSE = re.compile(r"\.n\.\d+(?=_\d+$)")


class SafetyConfig(Settings):
    """Limits that the bridge enforces itself."""

    forbidden_things: list[Name] = Field(
        [], description="Things, or whole categories such as `knife`, that the robot never handles."
    )
    forbidden_zones: dict[Name, Area] = Field({}, description="Areas that the robot neither enters nor reaches into.")
    hazard_rules: list[FilePath] = Field([], description="Files of your own hazard rules, added to the built-in ones.")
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

    @field_validator("hazard_rules")
    @classmethod
    def _are_rules(cls, paths: list[Path]) -> list[Path]:
        try:
            if paths:
                HazardRules(paths)
        except FileError as error:
            raise ValueError(str(error)) from None
        return paths

    def rule_against(self, name: str, category: str) -> str | None:
        """The entry of `forbidden_things` that forbids this thing."""
        for forbidden in self.forbidden_things:
            is_of_kind = taxonomy.name_of(category) == taxonomy.name_of(forbidden) or taxonomy.is_a(category, forbidden)
            if _is_same_name(forbidden, name) or (is_of_kind and not category_in_name(forbidden)):
                return forbidden
        return None


def _is_same_name(forbidden: str, name: str) -> bool:
    """Whatever the sense's number, which a correction of the taxonomy may change: `bottle.n.03_1`."""
    return _SENSE.sub(".n", forbidden) == _SENSE.sub(".n", name)
