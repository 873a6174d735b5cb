"""The Python client. All of it can be imported from `planbridge` itself."""

from planbridge.api.async_robot import AsyncRobot
from planbridge.api.results import (
    DeclinedError,
    FailedError,
    NoRobotError,
    QuestionError,
    Result,
    RobotError,
    TaskError,
    TaskInterruptedError,
)
from planbridge.api.robot import Robot
from planbridge.api.task import Task
from planbridge.api.views import Picture, Plan, Progress, Scene, Skill, Thing

__all__ = [
    "AsyncRobot",
    "DeclinedError",
    "FailedError",
    "NoRobotError",
    "Picture",
    "Plan",
    "Progress",
    "QuestionError",
    "Result",
    "Robot",
    "RobotError",
    "Scene",
    "Skill",
    "Task",
    "TaskError",
    "TaskInterruptedError",
    "Thing",
]
