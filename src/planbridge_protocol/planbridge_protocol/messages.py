"""The content of every request. We send exactly the documented form, and accept every reasonable one."""

from __future__ import annotations

import math
import time
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from planbridge_protocol.error_codes import ErrorCode

Json = dict[str, Any]

MAX_ACTIONS = 1000
MAX_TEXT = 100_000
MAX_NAMES = 100_000
NOT_BEGUN = "; it had not begun"  # ends the `error_message` of an interrupt that came before its `last_action` began


def _now() -> int:
    return int(time.time())


def _whole_seconds(value: Any) -> Any:
    return int(value) if isinstance(value, float) and math.isfinite(value) else value


def _listed(value: Any) -> Any:
    return ([value] if value else []) if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _upper(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


def _known_code(value: Any) -> Any:
    return value if value in list(ErrorCode) else None


Timestamp = Annotated[int, BeforeValidator(_whole_seconds)]
Names = Annotated[list[str], Field(max_length=MAX_NAMES), BeforeValidator(_listed)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]


class Part(BaseModel):
    """Unknown fields are ignored, `null` is a missing field, and a number may stand for a string."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given

    def as_json(self) -> Json:
        return self.model_dump(exclude_none=True)


class Content(Part):
    """The base of every request's `content`. `msg_type` is its name on the wire."""

    msg_type: ClassVar[str]


class Function(Part):
    """A skill. `conditions`, `effects` and `phrases` belong to the extension `skill_effects`."""

    name: str = Field(min_length=1)
    description: str = ""
    parameters: Json = Field(default_factory=lambda: {"type": "object", "properties": {}})
    conditions: Text | None = None
    effects: Text | None = None
    phrases: Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=50)] | None = None

    @property
    def properties(self) -> dict[str, Json]:
        """The schema of each parameter, in the order of the arguments."""
        declared = self.parameters.get("properties")
        if not isinstance(declared, dict):
            return {}
        return {name: schema if isinstance(schema, dict) else {} for name, schema in declared.items()}


class Tool(Part):
    """One entry of `robot_desc`: a skill in the form of an OpenAI tool. A bare function is accepted too."""

    type: str = "function"
    function: Function

    @model_validator(mode="before")
    @classmethod
    def _wrap_a_bare_function(cls, given: Any) -> Any:
        return {"function": given} if isinstance(given, dict) and "function" not in given else given


class Battery(Part):
    """The extension `battery`."""

    percentage: float = Field(ge=0, le=100)
    charging: bool = False


def _readable_battery(value: Any) -> Battery | None:
    """Another robot may have its own idea of this key, which must not cost it its scene."""
    try:
        return Battery.model_validate(value)
    except ValueError:
        return None


class AgentState(Part):
    """What the robot holds, faces and is near, and where it stands. None means that it has not said."""

    grasp: Names | None = None
    face: Names | None = None
    near: Names | None = None
    stand: str | None = None
    battery: Annotated[Battery | None, BeforeValidator(_readable_battery)] = None
    blind: bool | None = None  # the extension `blind`


class Environment(Part):
    """What a robot perceives: the scene as BDDL, as a graph or both, its own state, and pictures in Base64."""

    bddl: str | None = None
    graph: Json | list[Any] | str | None = None
    agent_state: AgentState | None = None
    image: Names = []


class TimedEnvironment(Environment):
    """The content of `get_env_reply`."""

    timestamp: Timestamp = Field(default_factory=_now)

    @model_validator(mode="after")
    def _shows_a_scene(self) -> TimedEnvironment:
        if self.bddl is None and self.graph is None:
            raise ValueError("one of bddl and graph is required")
        return self


class Init(Content):
    """From the robot: its skills and its mode of work. It needs `robot_desc` or `vla_desc`."""

    msg_type = "init"
    name: str = ""
    robot_desc: list[Tool] | None = Field(None, max_length=1000)
    vla_desc: Any = None
    scene: str | None = None
    preference: Text | None = None
    work_mode: Annotated[Literal["WITH_PERCEPTION", "STAND_ALONE"], BeforeValidator(_upper)] = "STAND_ALONE"

    @model_validator(mode="after")
    def _describes_the_robot(self) -> Init:
        if self.robot_desc is None and self.vla_desc is None:
            raise ValueError("one of robot_desc and vla_desc is required")
        return self

    @property
    def functions(self) -> list[Function]:
        return [tool.function for tool in self.robot_desc or []]

    def without_effects(self) -> Init:
        """As it is said to a planner that has not listed the extension `skill_effects`."""
        if not any(function.conditions or function.effects or function.phrases for function in self.functions):
            return self
        left_out = dict.fromkeys(("conditions", "effects", "phrases"))
        plain = [function.model_copy(update=left_out) for function in self.functions]
        return self.model_copy(update={"robot_desc": [Tool(function=function) for function in plain]})


class InitReply(Part):
    """What our planner adds to `init_reply`."""

    SKILL_EFFECTS: ClassVar[str] = "skill_effects"
    AFFORDANCES: ClassVar[str] = "affordances"
    HOME_EVENTS: ClassVar[str] = "home_events"
    ACTION_RESULTS: ClassVar[str] = "action_results"
    BATTERY: ClassVar[str] = "battery"
    BLIND: ClassVar[str] = "blind"
    SCENE_GRAPH: ClassVar[str] = "scene_graph"
    REQUESTS: ClassVar[str] = "requests"
    extensions: Names = []


class GetEnv(Content):
    """From the planner: asks for the robot's current environment."""

    msg_type = "get_env"
    condition: Json = {}


class SendEnv(TimedEnvironment, Content):
    """From the robot: its current environment, with the time."""

    msg_type = "send_env"


class Request(Part):
    """The extension `requests`: a program speaks, and no person. With a task `program` the text is only a title."""

    program: Json | None = None


class HumanInteract(Content):
    """In either direction: a person's words or the answer to them, or a system message."""

    msg_type = "human_interact"
    text: Text
    instruction_id: str = ""
    timestamp: Timestamp = Field(default_factory=_now)
    human_id: str | None = None
    image: Names | None = None
    request: Request | None = None


class Preview(Content):
    """What a request would lead to. It belongs to the extension `requests`."""

    msg_type = "preview"
    text: Text
    request: Request = Request()


class ActionEntry(Part):
    """One action of a list, as text, with the id by which reports refer to it."""

    action_id: int | str
    action: Text


class Actions(Content):
    """From the planner: actions to run in order. `interrupt` stops those that are running."""

    msg_type = "actions"
    actions: list[ActionEntry] = Field(max_length=MAX_ACTIONS)
    interrupt: bool = False
    instruction_id: str = ""

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        entries = given.get("actions")
        if entries is None and given.get("interrupt"):
            return {**given, "actions": []}
        if isinstance(entries, list) and len(entries) <= MAX_ACTIONS:
            return {**given, "actions": [_numbered(entry, n) for n, entry in enumerate(entries, 1)]}
        return given


def _numbered(entry: Any, number: int) -> Any:
    entry = {"action": entry} if isinstance(entry, str) else entry
    return {**entry, "action_id": number} if isinstance(entry, dict) and entry.get("action_id") is None else entry


class ActionFeedback(Environment, Content):
    """A robot that cannot see its scene may still report.

    `error_code`, `error_subject`, `result` and `remaining` belong to the extension `action_results`. `result` has what
    each action that succeeded returned, in the list's order, and `remaining` is an action that does the rest of an
    interrupted one. In another form they are taken as not given.
    """

    msg_type = "action_feedback"
    status: Annotated[Literal["success", "error", "interrupt"], BeforeValidator(_lower)]
    last_action: Annotated[Json, BeforeValidator(lambda it: {"action": it} if isinstance(it, str) else it)] = {}
    error_message: str = ""
    error_code: Annotated[ErrorCode | None, BeforeValidator(_known_code)] = None
    error_subject: Annotated[str | None, BeforeValidator(lambda it: it if isinstance(it, str) else None)] = None
    result: Annotated[list[Any] | None, BeforeValidator(lambda it: it if isinstance(it, list) else None)] = None
    remaining: Annotated[str | None, BeforeValidator(lambda it: it if isinstance(it, str) else None)] = None


class HomeEvent(Content):
    """What people do and say, or how the room is. It belongs to the extension `home_events`."""

    msg_type = "home_event"
    event: Json


class Heartbeat(Content):
    """Shows that the sender is still there."""

    msg_type = "heartbeat"
    message: Any = ""


class End(Content):
    """Closes the session, and says why."""

    msg_type = "end"
    SHUTDOWN: ClassVar[str] = "shutdown"  # from our planner: another one may go on with what it has not ended
    reason: str = "end"


SENT_BY_ROBOT: tuple[type[Content], ...] = (
    Init,
    SendEnv,
    HumanInteract,
    ActionFeedback,
    HomeEvent,
    Preview,
    Heartbeat,
    End,
)
SENT_BY_PLANNER: tuple[type[Content], ...] = (GetEnv, HumanInteract, Actions, End)
