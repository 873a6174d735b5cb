"""The butler without a robot: one event a line in, one task list a line out."""

from __future__ import annotations

import asyncio
import io
import json
import logging
import os
import threading
from collections.abc import Iterator

from planbridge_planner.butler import model
from planbridge_planner.butler.documents.action_table import Task
from planbridge_planner.butler.documents.event import MAX_EVENT_BYTES, Event, read_event
from planbridge_planner.butler.documents.folder import Folder, Home
from planbridge_planner.butler.documents.loose import DocumentError, parse
from planbridge_planner.butler.mind import decide, is_urgent
from planbridge_planner.butler.webhook import Webhook
from planbridge_planner.model.endpoint import Endpoint
from planbridge_scene.escapes import inert
from planbridge_scene.text_file import TextError, decode, is_wide

MAX_READ_AHEAD = 10_000
_Line = Event | DocumentError | None  # None is the end

log = logging.getLogger(__name__)


class Lines:
    """Reads ahead, so that a fall cuts short the wait for a model that is busy with an earlier line."""

    def __init__(self, folder: Folder, endpoint: Endpoint | None) -> None:
        self._folder, self._endpoint = folder, endpoint
        self._webhook = Webhook(folder)
        self._lines: asyncio.Queue[tuple[_Line, bool]] = asyncio.Queue()
        self._room = threading.Semaphore(MAX_READ_AHEAD)
        self._urgent_lines = 0
        self._hurry = asyncio.Event()
        self._unconfirmed: list[Task] = []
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

    def _print(self, sink: int, tasks: list[Task]) -> None:
        """A kill can come between storing and printing, and nothing tells afterwards on which side of it."""
        unconfirmed, self._unconfirmed = self._unconfirmed, []
        notes = {"unconfirmed": [task.model_dump() for task in unconfirmed], "error": self._fault}
        answer = {"task_list": [task.model_dump() for task in tasks]}
        _write(sink, answer | {key: note for key, note in notes.items() if note})
        if tasks or unconfirmed:
            with self._folder.open() as home:
                home.state.unprinted = []

    def _complain(self, home: Home) -> None:
        if home.fault and home.fault != self._fault:
            log.error("%s. Until this is mended, only falls are seen to", home.fault)
        self._fault = home.fault

    async def _next(self) -> _Line:
        await asyncio.sleep(0)  # a long file must not keep an alert from being posted
        line, urgent = await self._lines.get()
        self._room.release()
        self._urgent_lines -= urgent
        if not self._urgent_lines:
            self._hurry.clear()
        return line

    async def _tasks_for(self, event: Event) -> list[Task]:
        with self._folder.open() as home:
            decision = decide(home, event)
            home.state.unprinted = self._unconfirmed + decision.tasks
            # A reminder that has fired is printed at once, so that it cannot be lost during the wait.
            asks = self._endpoint and decision.unread and not (decision.reminds or self._hurry.is_set())
            question = model.question(home, decision.unread) if asks else None
        self._complain(home)
        for alert in decision.alerts:
            log.warning("ALERT %s", alert.model_dump_json())
            self._webhook.wake()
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
            for line in _events(source):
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


def _events(source: int) -> Iterator[Event | DocumentError]:
    with open(source, "rb", closefd=False) as file:
        wide = is_wide(file.peek(2))
        text = io.TextIOWrapper(file, "utf-16" if wide else "utf-8", "replace" if wide else "surrogateescape")
        for number, line in enumerate(iter(lambda: text.readline(MAX_EVENT_BYTES + 1), ""), 1):
            try:
                if len(data := line.encode(errors="surrogateescape")) > MAX_EVENT_BYTES:
                    while not line.endswith("\n") and (line := text.readline(MAX_EVENT_BYTES)):
                        pass
                    raise DocumentError(f"longer than the limit of {MAX_EVENT_BYTES:,} bytes")
                if (document := parse(decode(data))) is not None:
                    yield read_event(document)
            except (DocumentError, TextError) as error:
                yield DocumentError(f"line {number}: {error}")


def _write(sink: int, answer: object) -> None:
    data = f"{inert(json.dumps(answer, ensure_ascii=False))}\n".encode()
    while data:
        data = data[os.write(sink, data) :]
