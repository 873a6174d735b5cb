"""The butler without a robot: one event a line in, one task list a line out."""

from __future__ import annotations

import asyncio
import json
import logging
import os
import threading

from planbridge_butler import model
from planbridge_butler.documents.action_table import TaskEntry
from planbridge_butler.documents.event import Event
from planbridge_butler.documents.event_file import read_events
from planbridge_butler.documents.folder import Folder, Household
from planbridge_butler.documents.loose import DocumentError
from planbridge_butler.mind import decide, is_urgent, wait_in_silence
from planbridge_butler.turn import Decision
from planbridge_butler.webhook import Webhook
from planbridge_planner.model.endpoint import Endpoint
from planbridge_scene.escapes import inert

MAX_READ_AHEAD = 10_000
TICK_SEC = 1.0
_Line = Event | DocumentError | None  # None is the end

log = logging.getLogger(__name__)


class EventLineReader:
    """Reads ahead, so that a fall cuts short the wait for a model that is busy with an earlier line."""

    def __init__(self, folder: Folder, endpoint: Endpoint | None) -> None:
        self._folder, self._endpoint = folder, endpoint
        self._webhook = Webhook(folder)
        self._lines: asyncio.Queue[tuple[_Line, bool]] = asyncio.Queue()
        self._room = threading.Semaphore(MAX_READ_AHEAD)
        self._urgent_lines = 0
        self._hurry = asyncio.Event()
        self._unconfirmed: list[TaskEntry] = []
        self._unasked: list[TaskEntry] = []  # decided while no line came
        self._fault = ""

    async def answer(self, source: int, sink: int) -> int:
        """Between two file descriptors. Returns the number of lines that were no events."""
        with self._folder.open() as home:
            self._unconfirmed = home.state.unprinted
        self._complain(home)
        self._webhook.wake()
        threading.Thread(target=self._read, args=(source, asyncio.get_running_loop()), daemon=True).start()
        faults = 0
        try:
            while (line := await self._next()) is not None:
                if isinstance(line, DocumentError):
                    faults += 1
                    log.error("%s", line)
                    _write(sink, {"task_list": [], "error": str(line)})
                else:
                    self._print(sink, await self._tasks_for(line))
        finally:
            await self._webhook.finish()
        return faults

    def _print(self, sink: int, tasks: list[TaskEntry]) -> None:
        """A kill can come between storing and printing, and nothing tells afterwards on which side of it."""
        unconfirmed, self._unconfirmed = self._unconfirmed, []
        notes = {"unconfirmed": [task.model_dump() for task in unconfirmed], "error": self._fault}
        answer = {"task_list": [task.model_dump() for task in tasks]}
        _write(sink, answer | {key: note for key, note in notes.items() if note})
        if tasks or unconfirmed:
            with self._folder.open() as home:
                home.state.unprinted = []

    def _complain(self, home: Household) -> None:
        if home.fault and home.fault != self._fault:
            log.error("%s. Until this is mended, only falls are seen to", home.fault)
        self._fault = home.fault

    async def _next(self) -> _Line:
        await asyncio.sleep(0)  # a long file must not keep an alert from being posted
        coming = asyncio.ensure_future(self._lines.get())
        while not (await asyncio.wait([coming], timeout=TICK_SEC))[0]:
            self._see_to_falls()
        line, urgent = coming.result()
        self._room.release()
        self._urgent_lines -= urgent
        if not self._urgent_lines:
            self._hurry.clear()
        return line

    def _see_to_falls(self) -> None:
        """The camera may fall silent too. The alert goes out now, and its tasks with the next answer."""
        with self._folder.open() as home:
            decision = wait_in_silence(home)
            self._unasked += decision.tasks
            home.state.unprinted = self._unconfirmed + self._unasked
        self._raise_alerts(decision)

    def _raise_alerts(self, decision: Decision) -> None:
        for alert in decision.alerts:
            log.warning("ALERT %s", alert.model_dump_json())
            self._webhook.wake()

    async def _tasks_for(self, event: Event) -> list[TaskEntry]:
        with self._folder.open() as home:
            decision = decide(home, event)
            decision.tasks[:0], self._unasked = self._unasked, []
            home.state.unprinted = self._unconfirmed + decision.tasks
            # A reminder that has fired is printed at once, so that it cannot be lost during the wait.
            asks = self._endpoint and decision.unread and not (decision.reminds or self._hurry.is_set())
            question = model.question(home, decision.unread) if asks else None
        self._complain(home)
        self._raise_alerts(decision)
        if not (question and self._endpoint):
            return decision.tasks
        asking = asyncio.create_task(model.ask(self._endpoint, question))
        hurried = asyncio.create_task(self._hurry.wait())
        await asyncio.wait([asking, hurried], return_when="FIRST_COMPLETED")
        hurried.cancel()
        if asking.cancel():
            return decision.tasks
        with self._folder.open() as home:
            tasks = decision.tasks + ([] if home.faults else model.follow(home, decision.unread, asking.result()))
            home.state.unprinted = self._unconfirmed + tasks
        return tasks

    def _read(self, source: int, loop: asyncio.AbstractEventLoop) -> None:
        try:
            for line in read_events(source):
                self._room.acquire()
                urgent = bool(self._endpoint) and isinstance(line, Event) and is_urgent(line)
                loop.call_soon_threadsafe(self._take, line, urgent)
        finally:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self._take, None, False)

    def _take(self, line: _Line, urgent: bool) -> None:
        self._lines.put_nowait((line, urgent))
        self._urgent_lines += urgent
        if urgent:
            self._hurry.set()


def _write(sink: int, answer: object) -> None:
    data = f"{inert(json.dumps(answer, ensure_ascii=False))}\n".encode()
    while data:
        data = data[os.write(sink, data) :]
