"""What the bridge needs of MoveIt, whichever of its interfaces is used, or of what takes its place."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any


class Backend(ABC):
    """The interface to motion planning and execution: move_group, moveit_py, or the built-in planner.

    Arguments and results are moveit_msgs messages. A server's trouble is a ServerError.
    """

    plans_while_moving = True  # and from a request's `start_state`

    @abstractmethod
    async def srdf(self) -> str:
        """The robot's semantic description."""

    @abstractmethod
    async def urdf(self) -> str:
        """The robot's description, or nothing if MoveIt does not have it as a parameter."""

    @abstractmethod
    async def plan(self, request: Any) -> tuple[int, Any]:
        """The error code and the RobotTrajectory for a MotionPlanRequest. Nothing moves."""

    @abstractmethod
    async def plan_straight(self, request: Any) -> Any:
        """The response to a GetCartesianPath request."""

    @abstractmethod
    async def execute(self, trajectory: Any) -> int:
        """Follow a RobotTrajectory, and give the error code. When cancelled, it ends only once the arm is still."""

    @abstractmethod
    async def scene(self) -> Any:
        """A PlanningScene with at least the joints' state, and the names of the world's and the attached objects."""

    async def joint_positions(self) -> dict[str, float]:
        """By name, as they are now."""
        state = (await self.scene()).robot_state.joint_state
        return dict(zip(state.name, state.position, strict=True))

    @abstractmethod
    async def apply(self, diff: Any) -> bool:
        """Apply a PlanningScene diff."""

    def close(self) -> None:  # noqa: B027 (most back ends own nothing)
        """Release what the node does not own."""
