"""The client for asyncio."""

from __future__ import annotations

import asyncio
import contextlib
import inspect
from typing import TYPE_CHECKING

from planbridge.api.opening import FIND_SEC, LEASE_SEC, open_connection
from planbridge.api.results import Result, RobotError
from planbridge.api.task import Json, OnProgress, Task, check_waiting, fields_of, ros_strings
from planbridge.api.views import Picture, Plan, Progress, Scene, Skill

if TYPE_CHECKING:
    from planbridge.api.connection import Connection


class AsyncRobot:
    """As `Robot`, for `async with`. Cancelling a call cancels its task, and `on_progress` may be a coroutine."""

    def __init__(self, namespace: str = "", *, find_sec: float = FIND_SEC, lease_sec: float = LEASE_SEC) -> None:
        self._settings = namespace, find_sec, lease_sec
        self._opened: Connection | None = None

    async def __aenter__(self) -> AsyncRobot:
        return await self.open()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> AsyncRobot:
        """Connects, unless it has already. Raises NoRobotError if no bridge is found within `find_sec`."""
        self._opened = self._opened or await asyncio.to_thread(open_connection, *self._settings)
        return self

    async def close(self) -> None:
        """Cancels this client's tasks, and leaves ROS. It can be opened again."""
        if connection := self._opened:
            self._opened = None
            await asyncio.to_thread(connection.close)

    async def instruct(self, text: str, *, on_progress: OnProgress | None = None) -> Result:
        """An instruction, a question or a formal goal, awaited to its end."""
        return await self._follow(fields_of(text, None, "", None), on_progress)

    async def run(self, program: Json, *, on_progress: OnProgress | None = None) -> Result:
        """A task program, awaited to its end."""
        return await self._follow(fields_of("", program, "", None), on_progress)

    async def call(self, skill: str, arguments: Json | None = None, *, on_progress: OnProgress | None = None) -> Result:
        """One skill, from where the robot stands. The result's `data` is what it returned."""
        return await self._follow(fields_of("", None, skill, arguments), on_progress)

    async def preview(
        self, text: str = "", *, program: Json | None = None, skill: str = "", arguments: Json | None = None
    ) -> Plan:
        """What the robot would do for an instruction, a program or a skill. Nothing moves."""
        fields = fields_of(text, program, skill, arguments)
        return await asyncio.wrap_future(self._connection.ask("preview", Plan.of, **fields))

    async def scene(self) -> Scene:
        """The things and facts that the robot knows now. Nothing moves."""
        return await asyncio.wrap_future(self._connection.ask("get_scene", Scene.of))

    async def skills(self) -> list[Skill]:
        """What `call` accepts, each with its parameters."""
        return await asyncio.wrap_future(self._connection.ask("get_skills", lambda it: list(map(Skill.of, it.skills))))

    async def picture(self, camera: str = "") -> Picture:
        """A camera's latest image. Raises RobotError if there is none."""
        return await asyncio.wrap_future(self._connection.ask("get_picture", Picture.of, **ros_strings(camera=camera)))

    async def stop(self) -> None:
        """Ends every task, whoever gave it."""
        await asyncio.wrap_future(self._connection.ask("cancel", lambda _: None))

    @property
    def _connection(self) -> Connection:
        if not self._opened:
            raise RobotError("the client is not open; use `async with AsyncRobot() as robot`")
        return self._opened

    async def _follow(self, fields: dict[str, str], on_progress: OnProgress | None) -> Result:
        check_waiting(on_progress)
        loop, events = asyncio.get_running_loop(), asyncio.Queue[Progress | None]()

        def hand_over(event: Progress | None) -> None:
            with contextlib.suppress(RuntimeError):  # a cancelled task can outlast the loop
                loop.call_soon_threadsafe(events.put_nowait, event)

        task = self._connection.start(Task(hand_over), fields)
        task.future.add_done_callback(lambda _: hand_over(None))
        try:
            while event := await events.get():
                if on_progress and inspect.isawaitable(told := on_progress(event)):
                    await told
            return task.future.result()
        finally:
            task.cancel()
