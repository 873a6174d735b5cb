"""What action and service servers have in common: they count requests, fail on demand, die and come back."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future

from planbridge_sim.faults import Fault, Kind
from planbridge_sim.simulation import Simulation


class Server(ABC):
    """An endpoint that can vanish from the ROS graph and return. `fault_kinds` are the faults that it can suffer."""

    fault_kinds: tuple[Kind, ...]

    def __init__(self, node: Node, sim: Simulation, name: str) -> None:
        self.node, self.sim, self.name = node, sim, name
        self.received = 0
        self.held_back: list[Future] = []
        self._endpoint: Any = None
        self._dead_until = 0.0
        self._death_sec = 0.0  # of a death that is yet to come
        self.keep_alive()

    @property
    def alive(self) -> bool:
        return self._endpoint is not None

    def keep_alive(self) -> None:
        """Called between callbacks, which is when an endpoint can safely come and go."""
        if self._death_sec and self._get_ready_to_die():
            self._dead_until, self._death_sec = time.monotonic() + self._death_sec, 0.0
            if self.alive:
                self._close()
                self._endpoint = None
        elif not self.alive and time.monotonic() >= self._dead_until:
            self._endpoint = self._open(ReentrantCallbackGroup())

    def die(self, seconds: float) -> None:
        """Leaves the ROS graph for this many seconds of wall time."""
        self._death_sec = max(seconds, 0.1)

    def release(self) -> None:
        """Answer the requests that were held back."""
        for waiting in self.held_back:
            waiting.set_result(None)
        self.held_back = []

    def reset(self) -> None:
        """Answers what was held back, forgets the count of requests, and comes back if dead."""
        self.release()
        self.received, self._dead_until, self._death_sec = 0, 0.0, 0.0

    def _get_ready_to_die(self) -> bool:
        """Called until it says that it is."""
        return True

    async def _hold_back(self) -> None:
        self.held_back.append(waiting := Future())
        await waiting

    @abstractmethod
    def _open(self, group: Any) -> Any: ...

    @abstractmethod
    def _close(self) -> None: ...


class ServiceServer(Server):
    """A service that replies with `answer`, which is also handed any fault of `own_faults` to act out."""

    def __init__(
        self,
        node: Node,
        sim: Simulation,
        name: str,
        service_type: Any,
        answer: Callable[[Any, Fault | None], Any],
        own_faults: tuple[Kind, ...] = (),
    ) -> None:
        self._type, self._answer = service_type, answer
        self.fault_kinds = ("abort", "hang", "hold", "die", *own_faults)
        super().__init__(node, sim, name)

    def _open(self, group: Any) -> Any:
        return self.node.create_service(self._type, self.name, self._serve, callback_group=group)

    def _close(self) -> None:
        self.held_back = []
        self.node.destroy_service(self._endpoint)

    async def _serve(self, request: Any, failure: Any) -> Any:
        self.received += 1
        fault = self.sim.faults.draw(self.name, self.fault_kinds, by_chance=False)
        if fault and fault.kind == "abort":
            return failure
        if fault and fault.kind == "die":
            self.die(fault.seconds)
        if fault and fault.kind in ("hang", "hold", "die"):
            await self._hold_back()
        return self._answer(request, fault)
