"""Who the robot is, and how it reaches its planner."""

from __future__ import annotations

from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, PositiveFloat

from planbridge_bridge.config.values import FilePath
from planbridge_scene.yaml_file import Settings

HEADER_TEXT = r"^[!-~]+$"


def planner_address(url: str) -> str:
    """Return the URL if it is a WebSocket address without credentials, and else raise ValueError."""
    parts = urlsplit(url)
    if parts.scheme not in ("ws", "wss") or not parts.hostname or parts.port == 0:
        raise ValueError("a planner's address looks like ws://127.0.0.1:8765/keepalive or wss://host/keepalive")
    if parts.username is not None:
        raise ValueError("a planner's address carries no credentials; use PLANBRIDGE_TOKEN or `token_file`")
    return url


class IdentityConfig(Settings):
    """How the robot introduces itself."""

    id: str = Field(pattern=HEADER_TEXT, max_length=128, description="The `Robot-Id` header. Unique in a fleet.")
    name: str | None = Field(None, description="The name sent in `init`. Default: the id.")
    scene: str | None = Field(None, description="The name of a scene that the planner knows.")
    preference: str | None = Field(None, description="Free text for the planner, such as a wish about order.")
    work_mode: Literal["STAND_ALONE", "WITH_PERCEPTION"] = Field(
        "STAND_ALONE", description="Whether the planner should also look for things in the images."
    )


class PlannerConfig(Settings):
    """The link to the planner. The token comes from `PLANBRIDGE_TOKEN` or from `token_file`."""

    url: Annotated[str, AfterValidator(planner_address)] = Field(
        "ws://127.0.0.1:8765/keepalive", description="The planner's address."
    )
    token_file: FilePath | None = Field(None, description="A file that holds the token.")
    ca_file: FilePath | None = Field(None, description="A private certificate authority to trust for `wss://`.")
    model_id: str | None = Field(None, pattern=HEADER_TEXT, description="The `Model-Id` header.")
    send_env_sec: PositiveFloat = Field(10, description="Time between scenes sent unasked.")
    send_graph: bool = Field(
        False, description="Whether our scene graph is sent also to a planner that does not list `scene_graph`."
    )
    heartbeat_sec: PositiveFloat = Field(180, description="Time between heartbeats.")
    ping_sec: PositiveFloat = Field(5, description="A link that is silent for twice this long counts as lost.")
    on_lost_link: Literal["stop", "finish"] = Field(
        "stop", description="Whether the robot stops, or finishes its list, when the link is lost."
    )
    silence_sec: PositiveFloat = Field(
        120, description="An instruction fails if the robot is idle and the planner says nothing for this long."
    )
