"""How the butler gets a word in while a task has the robot."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence

from planbridge_planner.observation import Observation
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.robot import ActionReport, ConnectedRobot, Result
from planbridge_protocol.messages import Init
from planbridge_protocol.system_messages import TaskStatus


class WithErrands(ConnectedRobot):
    """The robot as a task sees it. Between two of its steps, the butler may speak and switch."""

    def __init__(self, robot: ConnectedRobot, run_errands: Callable[[], Awaitable[None]]) -> None:
        self.id, self.memory, self.distances = robot.id, robot.memory, robot.distances
        self._robot, self._run_errands = robot, run_errands

    @property
    def init(self) -> Init:
        return self._robot.init

    async def look(self, *, fresh: bool = True) -> Observation:
        observation = await self._robot.look(fresh=fresh)
        self.distances = self._robot.distances
        return observation

    async def run(self, actions: Sequence[str], patience_sec: float = 0) -> ActionReport:
        await self._run_errands()
        report = await self._robot.run(actions, patience_sec)
        self.distances = self._robot.distances
        return report

    def take_finished(self) -> str:
        return self._robot.take_finished()

    def take_not_begun(self) -> str:
        return self._robot.take_not_begun()

    def say(self, text: str) -> None:
        self._robot.say(text)

    def explain(self, human_id: str, text: str) -> None:
        self._robot.explain(human_id, text)

    def show(self, status: TaskStatus) -> None:
        self._robot.show(status)

    async def think(self, work: Callable[[Budget], Result]) -> Result:
        return await self._robot.think(work)

    async def save(self) -> None:
        await self._robot.save()
