"""Something that the planner can tell the robot to do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydantic import JsonValue

from planbridge_bridge.config.robot_file import Config
from planbridge_protocol.affordances import Affordance
from planbridge_protocol.messages import Function, Json

if TYPE_CHECKING:
    from planbridge_bridge.robot import RobotInterface


def string(description: str) -> Json:
    """The schema of a parameter that is a name or a text."""
    return {"type": "string", "description": description}


def number(description: str, minimum: float, maximum: float) -> Json:
    """The schema of a parameter that is an amount."""
    return {"type": "number", "description": description, "minimum": minimum, "maximum": maximum}


class Skill(ABC):
    """Derive from this, and list the class in the entry-point group `planbridge.skills`.

    `__init__` runs on the ROS thread, and makes its clients with `robot.clients`. `run` is a coroutine that an
    interrupt cancels. It returns once the sensors show that it succeeded, and otherwise raises SkillError.
    What it returns, None or any other JSON, goes to the planner.
    """

    name: str
    description: str
    parameters: Mapping[str, Json] = {}  # the JSON Schema of each, in order; one without a `default` is required
    handles: tuple[str, ...] = ()  # the parameters that name things it touches; they reach `run` as the scene's names
    conditions: str | None = None
    effects: str | None = None
    phrases: tuple[str, ...] = ()  # how people ask for it, such as "wipe {surface}"
    moves = True

    def __init__(self, robot: RobotInterface, options: Json) -> None:
        self.robot = robot
        self.options = options

    @classmethod
    def suits(cls, config: Config) -> bool:
        """Whether a robot has the parts for this skill."""
        return True

    def is_offered(self) -> bool:
        """False until a server that the robot may lack has been seen. Once true, it stays so."""
        return True

    def function(self) -> Function:
        """The skill's signature, as it is advertised to the planner."""
        required = [name for name, schema in self.parameters.items() if "default" not in schema]
        schema = {"type": "object", "properties": dict(self.parameters), "required": required}
        return Function(
            name=self.name,
            description=self.description,
            parameters=schema,
            conditions=self.conditions,
            effects=self.effects,
            phrases=list(self.phrases) or None,
        )

    async def rate(self, arguments: Mapping[str, Any]) -> Affordance | None:
        """How likely `run` is to succeed now, or None if the skill cannot tell. Nothing moves."""
        return None

    @abstractmethod
    async def run(self, arguments: Mapping[str, Any]) -> JsonValue:
        """Carry out the action, and return any JSON for the planner. Raises SkillError if it fails."""
