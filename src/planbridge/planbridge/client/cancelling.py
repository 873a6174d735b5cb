"""Ends every instruction of a robot, even if its bridge is being restarted just now."""

from __future__ import annotations

from std_srvs.srv import Trigger

from planbridge.client.context import ClientNode
from planbridge.errors import CommandError

ASK_FOR_SEC = 30


class Canceller:
    """Made early, so that the bridge knows of it by the time that it is needed."""

    def __init__(self, node: ClientNode) -> None:
        self._node, self._client = node, node.create_client(Trigger, "planbridge/cancel")

    def cancel_all(self) -> None:
        """Returns once a bridge has confirmed it. DDS never says that a request was lost, so it is repeated."""
        answers = []
        for _ in range(ASK_FOR_SEC):
            answers.append(self._client.call_async(Trigger.Request()))
            if self._node.spin_until(lambda: any(answer.done() for answer in answers), 1):
                return
        raise CommandError("no bridge has confirmed the stop; use the robot's own")
