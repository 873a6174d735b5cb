"""The extension `affordances`: the planner asks how feasible some actions are, in the `condition` of a `get_env`."""

from __future__ import annotations

from pydantic import Field, field_validator

from planbridge_protocol.messages import Names, Part, Text

MAX_ASKED = 64
WORTH_TRYING = 0.5


class Affordance(Part):
    """Below WORTH_TRYING, `reason` says what is in the way. `out_of_reach` names things that no action can get at."""

    score: float = Field(ge=0, le=1)
    reason: Text = ""
    out_of_reach: Names = Field(default_factory=list)

    @property
    def is_feasible(self) -> bool:
        return self.score >= WORTH_TRYING


class Query(Part):
    """The actions that the robot is to rate without carrying them out."""

    affordances: list[Text] = Field(max_length=MAX_ASKED)


class Ratings(Part):
    """What the reply has besides the environment, by action. One that the robot cannot rate is left out."""

    affordances: dict[str, Affordance] = Field(default_factory=dict)

    @field_validator("affordances", mode="before")
    @classmethod
    def _no_more_than_can_be_asked(cls, given: object) -> object:
        """Pydantic would first collect an error for each entry."""
        if isinstance(given, dict) and len(given) > MAX_ASKED:
            raise ValueError(f"there are more than {MAX_ASKED}")
        return given
