"""The hazard rules that the planner keeps, and the error for a step that would break one."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path

from planbridge_planner.planning.stuck import StuckError
from planbridge_scene.hazards.judge import Hazard
from planbridge_scene.hazards.rules import HazardRules

RULES_VARIABLE = "PLANBRIDGE_HAZARDS"


class HarmError(StuckError):
    """A step would do harm. `Wording.reason` names the danger in the person's language."""

    def __init__(self, hazard: Hazard) -> None:
        super().__init__("harm", danger=hazard.worded())
        self.hazard = hazard


@cache
def rules() -> HazardRules:
    """The built-in rules and those of PLANBRIDGE_HAZARDS. Raises FileError if one of its files is faulty."""
    named = [Path(part) for part in os.environ.get(RULES_VARIABLE, "").split(os.pathsep) if part]
    return HazardRules([file for path in named for file in (sorted(path.glob("*.y*ml")) if path.is_dir() else [path])])
