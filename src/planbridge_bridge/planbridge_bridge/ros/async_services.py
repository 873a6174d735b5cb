"""ROS services whose answers are found on the event loop."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future

from planbridge_bridge.ros.thread import RosThread

log = logging.getLogger(__name__)


class AsyncServices:
    """Service servers with coroutine handlers. For the ROS thread. `fill` gets a request and its response."""

    def __init__(self, node: Any, ros: RosThread) -> None:
        self._node, self._ros = node, ros
        self._answering: set[asyncio.Task[None]] = set()

    def serve(self, kind: Any, name: str, fill: Callable[[Any, Any], Coroutine[Any, Any, None]]) -> None:
        async def answer(request: Any, response: Any, filled: Any) -> None:
            try:
                await fill(request, response)
            except Exception:
                log.exception("%s has a fault", name)  # and no answer is better than an empty one
            else:
                self._ros.post(filled.set_result, response)

        def begin(*arguments: Any) -> None:
            self._answering.add(task := asyncio.create_task(answer(*arguments)))
            task.add_done_callback(self._answering.discard)

        async def on_request(request: Any, response: Any) -> Any:
            self._ros.to_asyncio(begin, request, response, filled := Future(executor=self._node.executor))
            await filled
            return response

        # In the node's own group, a callback that waits would hold up the stop.
        self._node.create_service(kind, name, on_request, callback_group=ReentrantCallbackGroup())
