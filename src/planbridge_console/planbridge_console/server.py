"""Serves the page's files, and its one WebSocket."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import ssl
import time
from collections.abc import AsyncIterator, Callable
from http import HTTPStatus
from pathlib import Path

from pydantic import ValidationError
from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from planbridge_console.admission import PageAccess
from planbridge_console.commands import PageCommand
from planbridge_console.feed import Feed, PageQueue
from planbridge_console.speech import MAX_SOUND_BYTES, Transcriber

PAGE = Path(__file__).with_name("page")
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
MAX_PAGES = 32
MAX_COMMAND_BYTES = 2**17
MIN_COMMAND_SEC = 0.02
GREETING_SEC = 10
WRONG_TOKEN = 4401
TAKES_SPEECH = '{"channel": "speech"}'

# Port scans and closed tabs are no faults of ours.
_quiet_log = logging.getLogger(f"{__name__}.websockets")
_quiet_log.setLevel(logging.CRITICAL)


@contextlib.asynccontextmanager
async def serving(
    feed: Feed,
    obey: Callable[[PageCommand], None],
    admission: PageAccess,
    port: int,
    tls: ssl.SSLContext | None = None,
    speech: Transcriber | None = None,
) -> AsyncIterator[int]:
    """Gives the port."""
    files = {f"/{path.name}": path for path in PAGE.iterdir() if path.suffix in TYPES} | {"/": PAGE / "index.html"}
    pages: set[ServerConnection] = set()

    async def answer(connection: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        refusal = admission.refusal(request.headers, is_socket=path == "/socket")
        if not refusal and path in ("/", "/socket"):  # the other files are the same for everybody
            ends = connection.remote_address, connection.local_address
            refusal = await asyncio.to_thread(admission.stranger, request.headers, *ends)
        if refusal:
            return connection.respond(HTTPStatus.FORBIDDEN, refusal)
        if path == "/socket":
            return None
        return _file(files[path]) if path in files else connection.respond(HTTPStatus.NOT_FOUND, "not found")

    async def attend(page: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed, asyncio.TimeoutError):
            if not admission.admits(str(await asyncio.wait_for(page.recv(), GREETING_SEC))):
                return await page.close(WRONG_TOKEN)
            if len(pages) >= MAX_PAGES:
                return await page.close(CloseCode.TRY_AGAIN_LATER, f"{MAX_PAGES} pages are open")
            pages.add(page)
            sending = asyncio.create_task(_send(page, backlog := feed.join()))
            try:
                if speech:
                    await page.send(TAKES_SPEECH)
                await _hear(page, obey, speech)
            finally:
                sending.cancel()
                feed.leave(backlog)
                pages.remove(page)

    max_size = MAX_SOUND_BYTES if speech else MAX_COMMAND_BYTES
    options = {"max_size": max_size, "ssl": tls, "close_timeout": 1, "logger": _quiet_log, "server_header": None}
    async with serve(attend, admission.host, port, process_request=answer, compression=None, **options) as server:  # type: ignore[arg-type]
        yield next(iter(server.sockets)).getsockname()[1]


def _file(path: Path) -> Response:
    body = path.read_bytes()
    headers = {
        "Content-Type": f"{TYPES[path.suffix]}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers), body)


async def _send(page: ServerConnection, backlog: PageQueue) -> None:
    with contextlib.suppress(ConnectionClosed):
        while True:
            await page.send(await backlog.take())


async def _transcribe(page: ServerConnection, speech: Transcriber, sound: bytes) -> None:
    with contextlib.suppress(ConnectionClosed):
        await page.send(await speech.answer_to(sound))


async def _hear(page: ServerConnection, obey: Callable[[PageCommand], None], speech: Transcriber | None) -> None:
    next_at, hearing = 0.0, None
    async for message in page:
        if speech and isinstance(message, bytes):
            if hearing and not hearing.done():
                return await page.close(CloseCode.POLICY_VIOLATION, "one recording at a time")
            hearing = asyncio.create_task(_transcribe(page, speech, message))  # STOP must not wait for it
            continue
        try:
            command = PageCommand.model_validate_json(message)
        except ValidationError:
            return await page.close(CloseCode.POLICY_VIOLATION, "that is no command")
        if command.do != "stop":
            await asyncio.sleep(next_at - time.monotonic())
        next_at = time.monotonic() + MIN_COMMAND_SEC
        obey(command)
