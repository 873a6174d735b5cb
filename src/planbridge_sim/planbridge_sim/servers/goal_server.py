"""An action server whose goals are generators, stepped once before each step of the body."""

from __future__ import annotations

from abc import abstractmethod
from collections import deque
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, Literal

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.node import Node
from rclpy.task import Future

from planbridge_scene.escapes import inert
from planbridge_sim.faults import Fault, Kind
from planbridge_sim.servers.server import Server
from planbridge_sim.simulation import Simulation

Outcome = tuple[Literal["succeed", "abort", "canceled"], Any]
Steps = Generator[None, None, Outcome]
STEPS_BEFORE_DEATH = 5
KEEP_RESULTS_SEC = 10


@dataclass(eq=False)
class Goal:
    """An accepted goal, with the fault that was drawn for it, if any."""

    handle: Any
    fault: Fault | None
    ended: Future = field(default_factory=Future)
    begun: bool = False
    stopped: bool = False  # by other means than a cancel request

    @property
    def request(self) -> Any:
        return self.handle.request

    def suffers(self, kind: Kind) -> bool:
        """Whether the fault drawn for this goal is of that kind."""
        return self.fault is not None and self.fault.kind == kind


class SteppedActionServer(Server):
    """Serves one goal at a time; a new one pre-empts the old."""

    fault_kinds: tuple[Kind, ...] = ("reject", "abort", "hang", "deaf", "hold", "die")
    heeds_cancel = True
    single_minded = False  # answers no other goal and no cancel request until the running goal has ended

    def __init__(self, node: Node, sim: Simulation, name: str, action_type: Any) -> None:
        self.type = action_type
        self.goal: Goal | None = None
        self._steps: Steps | None = None
        self._faults: deque[Fault | None] = deque()  # of goals between acceptance and start
        self._goals: dict[bytes, Goal] = {}
        self.finished: list[tuple[Goal, Outcome]] = []
        super().__init__(node, sim, name)

    @abstractmethod
    def run(self, goal: Goal) -> Steps:
        """Yields whenever time should pass. It may be closed at any yield, and must then leave the body still."""

    def accepts(self, request: Any) -> bool:
        """Whether to accept this goal. If not, it is rejected."""
        return True

    def failure(self, code: int | None) -> Any:
        """The result of a goal that is aborted on demand."""
        return self.type.Result()

    def interruption(self) -> Any:
        """The result of a goal that is cancelled, stopped or pre-empted."""
        return self.type.Result()

    def faults_for(self, request: Any) -> tuple[Kind, ...]:
        """The kinds of fault that make sense for this request."""
        return self.fault_kinds

    def give_feedback(self, goal: Goal) -> None:
        """Called about a hundred times a second."""

    def step(self) -> None:
        """Runs the present goal to its next yield, or ends it."""
        if not (self.goal and self._steps):
            return
        if not self.goal.suffers("deaf"):
            if self.heeds_cancel and self.goal.handle.is_cancel_requested:
                return self._end(("canceled", self.interruption()))
            if self.goal.stopped:
                return self._end(("abort", self.interruption()))
        self.goal.begun = True
        try:
            next(self._steps)
        except StopIteration as stop:
            self._end(stop.value)
        except ValueError as error:
            self.node.get_logger().error(inert(f"{self.name}: {error}"))
            self._end(("abort", self.failure(None)))

    def report(self) -> None:
        """Send the results of finished goals."""
        for goal, outcome in self.finished:
            goal.ended.set_result(outcome)
        self.finished = []

    def reset(self) -> None:
        super().reset()
        self._end(("abort", self.interruption()))

    def _end(self, outcome: Outcome) -> None:
        if self.goal and self._steps:
            self._steps.close()
            self.finished.append((self.goal, outcome))
        self.goal = self._steps = None

    def _end_in_silence(self) -> None:
        self._end(("abort", None))
        self.finished = []  # the dead tell nobody

    def _open(self, group: Any) -> Any:
        return ActionServer(
            self.node,
            self.type,
            self.name,
            self._await_outcome,
            callback_group=group,
            goal_callback=self._consider,
            handle_accepted_callback=self._start,
            cancel_callback=self._consider_cancel,
            result_timeout=KEEP_RESULTS_SEC,
        )

    def _close(self) -> None:
        self._end_in_silence()
        self.held_back, self._goals = [], {}
        self._endpoint.destroy()

    async def _consider(self, request: Any) -> Any:
        self.received += 1
        while self.single_minded and self.goal:
            await self.goal.ended
        if not self.accepts(request):
            return GoalResponse.REJECT
        fault = self.sim.faults.draw(self.name, self.faults_for(request))
        if fault and fault.kind == "reject":
            return GoalResponse.REJECT
        if fault and fault.kind == "hold":
            await self._hold_back()
        self._faults.append(fault)
        return GoalResponse.ACCEPT

    async def _consider_cancel(self, _: Any) -> Any:
        if self.single_minded and self.goal:
            await self.goal.ended
            return CancelResponse.REJECT
        return CancelResponse.ACCEPT

    def _start(self, handle: Any) -> None:
        self.sim.wake()
        self._end(("abort", self.interruption()))
        self.goal = self._goals[bytes(handle.goal_id.uuid)] = Goal(handle, self._faults.pop())
        self._steps = self._run_with_fault(self.goal)
        handle.execute()

    async def _await_outcome(self, handle: Any) -> Any:
        goal = self._goals.pop(bytes(handle.goal_id.uuid), None)
        status, result = await (goal.ended if goal else Future())
        getattr(handle, status)()
        return result

    def _run_with_fault(self, goal: Goal) -> Steps:
        if goal.fault and goal.suffers("abort"):
            return "abort", self.failure(goal.fault.code)
        if goal.fault and goal.suffers("die"):
            steps = self.run(goal)
            for _ in range(STEPS_BEFORE_DEATH):
                yield next(steps, None)
            steps.close()
            self.die(goal.fault.seconds)
        while goal.suffers("hang") or goal.suffers("deaf") or goal.suffers("die"):
            yield
        return (yield from self.run(goal))
