"""The network between bridge and planner: a TCP relay that fails on demand, and notes what the planner has said."""

from __future__ import annotations

import asyncio
import contextlib
import json
import threading
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any

from websockets.frames import Frame, Opcode
from websockets.streams import StreamReader

ROBOT, PLANNER = "robot", "planner"


@dataclass(eq=False)
class _Connection:
    ends: dict[str, asyncio.StreamWriter]
    deaf: set[str] = field(default_factory=set)  # the ends that get no more bytes, and are not told
    has_answered: bool = False  # the planner


class Relay:
    """It has a thread of its own. `on_request` gets each request of the planner as it is passed on."""

    def __init__(self, on_request: Callable[[dict[str, Any]], None]) -> None:
        self.planner_port = 0
        self._on_request = on_request
        self._connections: set[_Connection] = set()
        self._down_until = self._stalled_until = 0.0
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/keepalive"
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    @property
    def is_linked(self) -> bool:
        return any(connection.has_answered and not connection.deaf for connection in list(self._connections))

    def cut(self, seconds: float) -> None:
        """Both ends are told, and no connection comes about for so long."""
        self._down_until = time.monotonic() + seconds
        self.lose(deaf={ROBOT, PLANNER}, told={ROBOT, PLANNER})

    def stall(self, seconds: float) -> None:
        """Nothing is lost, and everything is late."""
        self._stalled_until = time.monotonic() + seconds

    def lose(self, deaf: set[str], told: set[str]) -> None:
        """The present connections carry nothing more to the `deaf` ends, and only those that are `told` learn of it."""

        def strike() -> None:
            for connection in self._connections:
                connection.deaf |= deaf
                for end in told:
                    connection.ends[end].transport.abort()

        self._loop.call_soon_threadsafe(strike)

    async def _serve(self, from_robot: asyncio.StreamReader, to_robot: asyncio.StreamWriter) -> None:
        with contextlib.closing(to_robot), contextlib.suppress(OSError):
            if time.monotonic() < self._down_until:
                return
            from_planner, to_planner = await asyncio.open_connection("127.0.0.1", self.planner_port)
            self._connections.add(connection := _Connection({ROBOT: to_robot, PLANNER: to_planner}))
            await asyncio.gather(
                self._carry(from_robot, connection, PLANNER, lambda _: None),
                self._carry(from_planner, connection, ROBOT, _Tap(self._on_request).feed),
            )
            self._connections.remove(connection)
            to_planner.close()

    async def _carry(
        self, source: asyncio.StreamReader, connection: _Connection, end: str, note: Callable[[bytes], None]
    ) -> None:
        with contextlib.suppress(OSError):
            while data := await source.read(2**18):
                await asyncio.sleep(self._stalled_until - time.monotonic())
                if end not in connection.deaf and not connection.ends[end].is_closing():
                    connection.ends[end].write(data)
                    connection.has_answered |= end == ROBOT
                    note(data)
        if end not in connection.deaf:
            connection.ends[end].close()


class _Tap:
    """Reads the server's side of a WebSocket."""

    def __init__(self, on_request: Callable[[dict[str, Any]], None]) -> None:
        self._on_request, self._stream = on_request, StreamReader()
        self._reading = self._read()

    def feed(self, data: bytes) -> None:
        self._stream.feed_data(data)
        next(self._reading, None)

    def _read(self) -> Generator[None, None, None]:
        is_accepted = b" 101 " in (yield from self._stream.read_line(8192))
        while is_accepted and (yield from self._stream.read_line(8192)) != b"\r\n":
            pass
        while is_accepted:
            frame = yield from Frame.parse(self._stream.read_exact, mask=False)
            if frame.opcode is Opcode.TEXT and "code" not in (message := json.loads(bytes(frame.data))):
                self._on_request(message)
