"""A session driven over WebSocket connections, one after another."""

from __future__ import annotations

import asyncio
import contextlib
import inspect
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable

from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed

from planbridge_protocol.messages import Actions, Content, End, Json
from planbridge_protocol.session import Answered, Code, Dropped, IncomingRequest, ProtocolSession, Reply

MAX_QUEUED_BYTES = 64 * 2**20
MAX_QUEUED_FRAMES = 4096
END_WAIT_SEC = 1.0
_HEAD_START = 3  # turns of the event loop, in which a robot gets from a list to its first goal, or to a cancel

Handler = Callable[[Content], Json | Awaitable[Json | None] | None]
log = logging.getLogger(__name__)


class RequestError(Exception):
    """Raised by a handler to answer with an error code, and by `ask` for such an answer."""

    def __init__(self, code: int, msg: str) -> None:
        super().__init__(msg)
        self.code = code


class Link:
    """One end of a session.

    `handler` is called for each new request, in order, and returns the reply's content, if any. It must not block.
    If it returns an awaitable, the reply goes out when that is done, and other requests are served meanwhile.
    """

    def __init__(self, accepted: Iterable[type[Content]], handler: Handler, max_slow_answers: int = 8) -> None:
        self._max_slow_answers = max_slow_answers
        self._session = ProtocolSession(accepted)
        self._handler = handler
        self._socket: Connection | None = None
        self._outbox: deque[bytes] = deque()
        self._queued_bytes = self._frames_sent = 0
        self._wake_writer = asyncio.Event()
        self._waiting: dict[str, asyncio.Future[Reply]] = {}
        self._answering: set[asyncio.Task[None]] = set()
        self._ended = False
        self._head_start = 0
        self.handling: IncomingRequest | None = None  # the request that the handler is called for
        self.on_frame: Callable[[bool, str | bytes], None] = lambda is_sent, frame: None
        self.on_acknowledged: Callable[[str], None] = lambda msg_id: None  # for what nobody waits for
        self.on_error_reply: Callable[[Reply], None] = _log_error_reply

    @property
    def connected(self) -> bool:
        return self._socket is not None

    @property
    def backed_up(self) -> bool:
        return bool(self._outbox)

    def send(self, content: Content, *, repeat: bool = True, msg_id: str | None = None) -> str:
        """Queue a request and return its id. With `repeat` it is sent on each connection until it is acknowledged."""
        msg_id, frame = self._session.request(content, repeat=repeat, msg_id=msg_id)
        self._queue(frame)
        return msg_id

    def withdraw(self, msg_id: str) -> None:
        """Do not send this request again."""
        self._session.withdraw(msg_id)

    async def ask(self, content: Content, timeout_sec: float) -> Json:
        """The content of the reply. Raises RequestError, ConnectionError or asyncio.TimeoutError."""
        if not self.connected:
            raise ConnectionError("not connected")
        return await self.reply_to(self.send(content, repeat=False), timeout_sec)

    def reply_to(self, msg_id: str, timeout_sec: float) -> Awaitable[Json]:
        """Like `ask`, for a request that has only just been queued."""
        self._waiting[msg_id] = asyncio.get_running_loop().create_future()
        return self._reply(msg_id, timeout_sec)

    async def _reply(self, msg_id: str, timeout_sec: float) -> Json:
        try:
            reply = await asyncio.wait_for(self._waiting[msg_id], timeout_sec)
        finally:
            del self._waiting[msg_id]
        if reply.code != Code.SUCCESS:
            raise RequestError(reply.code, reply.msg)
        return reply.content

    async def end(self, reason: str = "end") -> None:
        """Say goodbye, wait a while for the reply, and leave either way."""
        if socket := self._socket:
            with contextlib.suppress(RequestError, ConnectionError, asyncio.TimeoutError):
                await self.ask(End(reason=reason), END_WAIT_SEC)
            await socket.close()

    async def serve(self, socket: Connection, greet: Callable[[], None] | None = None) -> None:
        """Drive the session until this connection ends. It replaces an earlier one.

        What `greet` sends goes out before the requests that are still unacknowledged.
        """
        self._drop_connection()
        self._socket, self._ended = socket, False
        repeats = self._session.unacknowledged()
        if greet:
            greet()
        for frame in repeats:
            self._queue(frame)
        writer, watch = asyncio.create_task(self._write(socket)), asyncio.create_task(self._watch(socket))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for received in socket:
                    if self._socket is not socket:
                        break
                    self._receive(received)
                    del received  # or each robot's last picture would stay in memory
                    await asyncio.sleep(0)  # a flood from one peer must not starve the loop
        finally:
            writer.cancel()
            watch.cancel()
            if self._socket is socket:
                self._drop_connection()

    def _receive(self, frame: str | bytes) -> None:
        self.on_frame(False, frame)
        match event := self._session.receive(frame):
            case Dropped():
                log.warning("dropped a frame: %s", event.why)
            case Answered():
                log.warning("%s", event.why)
                self._queue(event.frame)
            case Reply() if (waiter := self._waiting.get(event.msg_id)) and not waiter.done():
                waiter.set_result(event)
            case Reply() if event.code != Code.SUCCESS:
                self.on_error_reply(event)
            case Reply():
                self.on_acknowledged(event.msg_id)
            case IncomingRequest():
                self._handle(event)

    def _handle(self, request: IncomingRequest) -> None:
        place = len(self._outbox)  # the reply goes out before whatever the handler sends
        self.handling = request
        if isinstance(request.content, Actions | End):
            self._head_start = _HEAD_START
        try:
            result = self._handler(request.content)
            if inspect.isawaitable(result):
                self._answer_later(request, result)
                return
            frame = self._session.reply(request, content=result)
        except Exception as error:
            frame = self._failure(request, error)
        finally:
            self.handling = None
        self._ended |= isinstance(request.content, End)
        self._queue(frame, place)

    def _answer_later(self, request: IncomingRequest, result: Awaitable[Json | None]) -> None:
        async def answer() -> None:
            try:
                frame = self._session.reply(request, content=await work)
            except Exception as error:
                frame = self._failure(request, error)
            self._queue(frame)

        work = asyncio.ensure_future(result)
        if len(self._answering) >= self._max_slow_answers:
            work.cancel()
            raise RequestError(Code.PROCESSING_ERROR, f"more than {self._max_slow_answers} requests are in progress")
        task = asyncio.create_task(answer())
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    def _failure(self, request: IncomingRequest, error: Exception) -> bytes:
        if isinstance(error, RequestError):
            return self._session.reply(request, error.code, str(error))
        log.error("could not process %s", request.content.msg_type, exc_info=error)
        return self._session.reply(request, Code.PROCESSING_ERROR, f"error while processing: {type(error).__name__}")

    def _queue(self, frame: bytes, place: int | None = None) -> None:
        if not self._socket:
            return
        if self._queued_bytes + len(frame) > MAX_QUEUED_BYTES or len(self._outbox) >= MAX_QUEUED_FRAMES:
            log.warning("the peer does not take what is sent to it; dropping the connection")
            self._drop_connection()
            return
        self._outbox.insert(len(self._outbox) if place is None else place, frame)
        self._queued_bytes += len(frame)
        self._wake_writer.set()

    async def _write(self, socket: Connection) -> None:
        with contextlib.suppress(ConnectionClosed):
            while self._socket is socket:
                if self._outbox:
                    frame = self._outbox.popleft()
                    self._queued_bytes -= len(frame)
                    self.on_frame(True, frame)
                    await socket.send(frame.decode())
                    self._frames_sent += 1
                elif self._ended:
                    await socket.close()
                    return
                else:
                    self._wake_writer.clear()
                    await self._wake_writer.wait()
                    turns, self._head_start = self._head_start, 0
                    for _ in range(turns):  # what a request has set going is more urgent than its reply
                        await asyncio.sleep(0)

    async def _watch(self, socket: Connection) -> None:
        """A ping of websockets waits without limit for room in the buffer, and so misses a peer that takes nothing."""
        before = None
        while socket.ping_timeout:
            now = self._frames_sent, socket.transport.get_write_buffer_size()
            if before and now[0] == before[0] and now[1] >= before[1] > 0:
                log.warning("the peer does not take what is sent to it; dropping the connection")
                return socket.transport.abort()
            before = now
            await asyncio.sleep(socket.ping_timeout)
        return None

    def _drop_connection(self) -> None:
        if self._socket:
            self._socket.transport.abort()
        self._socket, self._queued_bytes = None, 0
        self._outbox.clear()
        for waiter in self._waiting.values():
            if not waiter.done():
                waiter.set_exception(ConnectionError("the link was lost"))


def _log_error_reply(reply: Reply) -> None:
    log.warning("the peer answered with code %d: %r", reply.code, reply.msg[:500])
