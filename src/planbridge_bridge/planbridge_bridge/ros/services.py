"""ROS services, called from asyncio."""

from __future__ import annotations

import asyncio
import time
from typing import Any

from planbridge_bridge.errors import NoAnswerError, ServerError
from planbridge_bridge.ros.thread import RosThread

POLL_SEC = 0.02


class Service:
    """A service client that is awaited. Made on the ROS thread, used on the event loop."""

    def __init__(self, node: Any, ros: RosThread, kind: Any, name: str, wait_sec: float) -> None:
        self.name: str = node.resolve_service_name(name)
        self._ros = ros
        self._client = node.create_client(kind, name)
        self._wait_sec = wait_sec

    @property
    def is_ready(self) -> bool:
        return bool(self._client.service_is_ready())

    def send(self, request: Any) -> asyncio.Future[Any]:
        """The response to come. Cancel the future to stop waiting for it."""
        response: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        try:
            call = self._client.call_async(request)  # unlike an ActionClient, a Client is safe on any thread
        except Exception as error:
            response.set_exception(ServerError(f"{self.name} could not be called: {error}"))
        else:
            call.add_done_callback(lambda _: self._ros.settle(response, call.result()))
            response.add_done_callback(lambda _: self._client.remove_pending_request(call))
        return response

    async def until_ready(self) -> None:
        deadline = time.monotonic() + self._wait_sec
        while not self.is_ready:
            if time.monotonic() > deadline:
                raise ServerError(f"no server offers the service {self.name}; is it running, under that name?")
            await asyncio.sleep(POLL_SEC)

    async def call(self, request: Any, timeout_sec: float) -> Any:
        await self.until_ready()
        return await self.answer(self.send(request), timeout_sec)

    async def answer(self, response: asyncio.Future[Any], timeout_sec: float) -> Any:
        deadline = time.monotonic() + timeout_sec
        try:
            while not (await asyncio.wait([response], timeout=min(0.25, timeout_sec)))[0]:
                if not self.is_ready:
                    raise NoAnswerError(f"the server of {self.name} died before it answered")
                if time.monotonic() > deadline:
                    raise NoAnswerError(f"{self.name} timed out after {timeout_sec:g} s")
            return response.result()
        finally:
            response.cancel()
