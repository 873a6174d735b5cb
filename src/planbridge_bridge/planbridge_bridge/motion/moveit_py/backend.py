"""The bridge's end. moveit_py holds the GIL while it plans, so inside the bridge it would delay every stop."""

from __future__ import annotations

import asyncio
import contextlib
import importlib.util
import logging
import os
import socket
import subprocess
import sys
import time
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ConfigError, ServerError
from planbridge_bridge.motion.backend import Backend
from planbridge_bridge.motion.moveit_py import channel
from planbridge_bridge.ros.clients import Clients

CHILD = "planbridge_bridge.motion.moveit_py.child"
REPEAT_STOP_SEC = 0.05

log = logging.getLogger(__name__)


class MoveItPyBackend(Backend):
    """Forwards each request to a child process that hosts moveit_py.

    One request is under way at a time. A process that has died is replaced at the next request.
    """

    plans_while_moving = False

    def __init__(self, clients: Clients, config: Config) -> None:
        if importlib.util.find_spec("moveit") is None:
            raise ConfigError("moveit_py is not installed; install it, or use move_group", "moveit", "backend")
        self._timeout_sec, self._stop_sec = config.moveit.timeout_sec, config.servers.stop_sec
        clock = "simulated" if clients.node.get_parameter("use_sim_time").value else "wall"
        self._arguments = [str(config.moveit.params_file), clients.node.get_namespace(), clock]
        self._environ = os.environ | {"ROS_DOMAIN_ID": str(clients.node.context.get_domain_id())}
        self._turn = asyncio.Lock()
        self._start()

    async def srdf(self) -> str:
        return str(await self._call("srdf"))

    async def urdf(self) -> str:
        return str(await self._call("urdf"))

    async def plan(self, request: Any) -> tuple[int, Any]:
        code, trajectory = await self._call("plan", request)
        return code, trajectory

    async def plan_straight(self, request: Any) -> Any:
        return await self._call("plan_straight", request)

    async def execute(self, trajectory: Any) -> int:
        return int(await self._call("execute", trajectory, moves=True))

    async def scene(self) -> Any:
        return await self._call("scene")

    async def apply(self, diff: Any) -> bool:
        return bool(await self._call("apply", diff))

    def close(self) -> None:
        # The process stops the arm and leaves when its socket closes, which is also what a crash of the bridge does.
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        try:
            self._process.wait(self._stop_sec if self._moving else 0)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._socket.close()
        if self._streams:
            with contextlib.suppress(RuntimeError):  # the event loop may have ended already
                self._loop.call_soon_threadsafe(self._streams[1].close)

    def _start(self) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", CHILD, str(theirs.fileno()), *self._arguments],
                env=self._environ,
                stdin=subprocess.DEVNULL,
                stdout=2,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C must not end it before it has stopped the arm
            )
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._answer: asyncio.Task[tuple[Any, str | None]] | None = None
        self._moving = False

    async def _call(self, method: str, *arguments: Any, moves: bool = False) -> Any:
        async with self._turn:
            # Planning cannot be interrupted. What was abandoned is awaited here, so that no motion queues behind it.
            if self._answer and not self._answer.done():
                await self._await_answer(self._answer)
            reader, writer = await self._connect()
            writer.write(channel.pack((method, arguments)))
            self._answer = answer = asyncio.create_task(self._receive(reader))
            self._moving = moves
            try:
                await self._await_answer(answer)
            finally:
                if moves:
                    await self._stop(answer, writer)
        value, error = answer.result()
        if error:
            raise ServerError(f"moveit_py: {error}")
        return value

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if self._streams and self._streams[0].at_eof():
            self.close()
            self._start()
        if self._streams is None:
            self._loop = asyncio.get_running_loop()
            # A duplicate, because a connection that is cancelled while it opens closes its socket.
            self._streams = await asyncio.open_connection(sock=self._socket.dup())
        return self._streams

    async def _receive(self, reader: asyncio.StreamReader) -> tuple[Any, str | None]:
        try:
            value, error = await channel.receive(reader)
        except (EOFError, OSError):
            reader.feed_eof()
            return None, "its process died; its own output in the bridge's log says why"
        self._moving = False
        return value, error

    async def _await_answer(self, answer: asyncio.Task[Any]) -> None:
        await asyncio.wait([answer], timeout=self._timeout_sec)
        if not answer.done():
            if not self._moving:
                self._process.kill()
            raise ServerError(f"moveit_py timed out after {self._timeout_sec:g} s")

    async def _stop(self, answer: asyncio.Task[Any], writer: asyncio.StreamWriter) -> None:
        """A stop that comes before the trajectory has begun is lost, so it is repeated."""
        deadline, interrupted = time.monotonic() + self._stop_sec, False
        while not answer.done() and time.monotonic() < deadline:
            writer.write(channel.pack((channel.STOP, ())))
            try:
                await asyncio.wait([answer], timeout=REPEAT_STOP_SEC)
            except asyncio.CancelledError:
                interrupted = True  # stopping itself is never cut short
        if not answer.done():
            log.error("moveit_py has not confirmed within %g s that its trajectory ended", self._stop_sec)
        if interrupted:
            raise asyncio.CancelledError
