"""Asks a running simulator for the truth, and gives it commands."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from typing import Any

from rcl_interfaces.srv import SetParametersAtomically
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.parameter import Parameter
from std_srvs.srv import Trigger

Truth = dict[str, Any]
RETRY_SEC = 2.0


class Remote:
    """Blocking, for use from one thread at a time. It has a node and an executor of its own."""

    def __init__(self, context: Any, namespace: str = "", timeout_sec: float = 60.0) -> None:
        self._timeout_sec = timeout_sec
        self._node = Node(
            "sim_remote",
            context=context,
            namespace=namespace,
            use_global_arguments=False,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self._node)
        self._truth = self._node.create_client(Trigger, "sim/truth")
        self._commands = self._node.create_client(SetParametersAtomically, "sim/set_parameters_atomically")
        self._answered: set[Any] = set()

    def is_up(self) -> bool:
        return bool(self._truth.service_is_ready())

    def truth(self) -> Truth:
        return dict(json.loads(self._call(self._truth, Trigger.Request(), repeatable=True).message))

    def do(self, command: str, **arguments: Any) -> None:
        """Returns once the command has been applied and its effect published."""
        if self._commands not in self._answered:
            self._call(self._commands, SetParametersAtomically.Request(), repeatable=True)
        parameter = Parameter("command", value=json.dumps({"do": command, **arguments})).to_parameter_msg()
        result = self._call(self._commands, SetParametersAtomically.Request(parameters=[parameter])).result
        if not result.successful:
            raise ValueError(result.reason)

    def wait_until(self, condition: Callable[[Truth], object]) -> Truth:
        deadline = time.monotonic() + self._timeout_sec
        while not condition(truth := self.truth()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"the simulator did not reach the expected state within {self._timeout_sec:g} s")
            time.sleep(0.02)
        return truth

    def close(self) -> None:
        self._executor.shutdown()
        self._node.destroy_node()

    def _call(self, client: Any, request: Any, repeatable: bool = False) -> Any:
        """DDS can lose a server's first answer to a new client, so a request without an effect is repeated."""
        deadline = time.monotonic() + self._timeout_sec
        while (left := deadline - time.monotonic()) > 0:
            if not client.service_is_ready():
                time.sleep(0.02)
                continue
            future = client.call_async(request)
            self._executor.spin_until_future_complete(future, min(left, RETRY_SEC) if repeatable else left)
            if future.done():
                self._answered.add(client)
                return future.result()
            client.remove_pending_request(future)
        raise TimeoutError(f"the simulator did not answer on {client.srv_name} within {self._timeout_sec:g} s")
