"""Listen for robots, answer health and metrics requests, and drain when told to stop."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from functools import partial
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from planbridge_planner import strategies
from planbridge_planner.language.lexicon import user_files
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.server import metrics
from planbridge_planner.server.admission import Admission, Credential
from planbridge_planner.server.connection import PacedConnection
from planbridge_planner.server.session import Session
from planbridge_planner.server.settings import Settings, SetupError
from planbridge_planner.store.database import StoreError
from planbridge_planner.store.location import open_database
from planbridge_planner.store.store import Store
from planbridge_protocol.handshake import PATH, Handshake
from planbridge_protocol.session import MAX_FRAME_BYTES

UPKEEP_SEC = 2.0
_DRAIN_SEC = 10.0
_NO_DATABASE = "the planner cannot use its database"

log = logging.getLogger(__name__)
# At debug level websockets would log tokens, and at error level a traceback for every port scan.
_websockets_log = logging.getLogger(f"{__name__}.websockets")
_websockets_log.setLevel(logging.CRITICAL)


class Planner:
    def __init__(self, settings: Settings) -> None:
        settings.check()
        self._settings = settings
        self._tls = settings.tls()
        try:
            Endpoint.from_environment()
            user_files()
        except ValueError as error:
            raise SetupError(str(error)) from None
        if settings.strategy.lower() != strategies.DEFAULT:
            try:
                strategies.load(settings.strategy)
            except LookupError as error:
                raise SetupError(str(error)) from None
        database = open_database(settings.data_dir)
        try:
            database.check()
            self._admission = Admission(settings, database)
        except (SetupError, StoreError):
            database.close()
            raise
        self._store = Store(database)
        self._metrics = metrics.Metrics()
        self._sessions: dict[str, tuple[Credential, Session]] = {}
        self._draining = False

    @contextlib.asynccontextmanager
    async def listening(self) -> AsyncIterator[str]:
        """Gives the URL. Leaving the context drains the planner."""
        host, port = self._settings.host, self._settings.port
        try:
            server = await serve(
                self._serve,
                host,
                port,
                ssl=self._tls,
                process_request=self._screen,
                create_connection=PacedConnection,
                max_size=MAX_FRAME_BYTES,
                max_queue=4,
                compression=None,
                ping_timeout=60,
                close_timeout=1,
                server_header=None,
                backlog=1024,
                logger=_websockets_log,
            )
        except OSError as error:
            self._store.close()
            raise SetupError(f"cannot listen on {host} port {port}: {error.strerror or error}") from None
        if not self._tls and not self._settings.is_loopback:
            log.warning("without TLS, here or in a proxy, tokens cross the network in the clear")
        upkeep = [asyncio.create_task(chore) for chore in (self._warm_up(), self._keep_up())]
        try:
            address, free_port, *_ = next(iter(server.sockets)).getsockname()
            if not port:  # each address of a name such as localhost gets a port of its own
                host, port = address, free_port
            yield f"{'wss' if self._tls else 'ws'}://{f'[{host}]' if ':' in host else host}:{port}{PATH}"
        finally:
            for chore in upkeep:
                chore.cancel()
            await self._drain()
            server.close()
            with contextlib.suppress(asyncio.TimeoutError):  # a peer that never finishes its handshake
                await asyncio.wait_for(server.wait_closed(), 1)
            self._store.close()

    async def _drain(self) -> None:
        self._draining = True
        sessions = [session for _, session in self._sessions.values()]
        for session in sessions:
            session.dismiss("shutdown", hand_over=self._store.is_shared)
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(session.finished.wait() for session in sessions)), _DRAIN_SEC)
        with contextlib.suppress(StoreError):
            await self._store.catch_up()

    async def _warm_up(self) -> None:
        await asyncio.to_thread(lambda: strategies.load(self._settings.strategy).warm_up())

    async def _keep_up(self) -> None:
        with contextlib.suppress(StoreError):
            await self._store.forget_the_oldest()
        while True:
            await asyncio.sleep(UPKEEP_SEC)
            for chore in (self._dismiss_the_revoked, self._store.catch_up):
                with contextlib.suppress(StoreError):
                    await chore()

    async def _dismiss_the_revoked(self) -> None:
        if sessions := dict(self._sessions.values()):
            for revoked in await self._store.batches.read(partial(self._admission.no_longer_admitted, [*sessions])):
                log.warning("robot %r is dismissed: its token is no longer valid", revoked.robot_id)
                sessions[revoked].dismiss("token revoked")

    async def _screen(self, socket: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0].rstrip("/")
        if path == "/metrics":
            response = socket.respond(HTTPStatus.OK, self._metrics.text(len(self._sessions)))
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = metrics.CONTENT_TYPE
            return response
        try:
            if path == "/healthz":
                await self._store.check()
                refusal = (HTTPStatus.SERVICE_UNAVAILABLE, "draining") if self._draining else (HTTPStatus.OK, "ok")
            elif path != PATH:
                refusal = HTTPStatus.NOT_FOUND, f"the planner is at {PATH}"
            elif objection := await self._objection(request):
                self._metrics.count("connections", objection[0].name.lower())
                refusal = objection
            else:
                self._metrics.count("connections", "accepted")
                return None
        except StoreError as error:
            self._store.note(error)
            refusal = HTTPStatus.SERVICE_UNAVAILABLE, _NO_DATABASE
        except Exception:  # websockets would report it to the logger that is silenced
            log.exception("a handshake failed")
            refusal = HTTPStatus.INTERNAL_SERVER_ERROR, "the planner failed; see its log"
        return socket.respond(refusal[0], f"{refusal[1]}\n")

    async def _objection(self, request: Request) -> tuple[HTTPStatus, str] | None:
        try:
            handshake = Handshake.read(request.headers)
        except ValueError as error:
            return HTTPStatus.BAD_REQUEST, str(error)
        if not await self._store.batches.read(partial(self._admission.admits, Credential.of(handshake))):
            log.warning("robot %r is refused: its token is missing, wrong or revoked", handshake.robot_id)
            return HTTPStatus.UNAUTHORIZED, "the token is missing, wrong, revoked or another robot's"
        full = len(self._sessions) >= self._settings.max_robots and handshake.robot_id not in self._sessions
        if self._draining or full:
            return HTTPStatus.SERVICE_UNAVAILABLE, "the planner is full" if full else "the planner is shutting down"
        try:
            await asyncio.to_thread(strategies.load, handshake.model_id or self._settings.strategy)
        except LookupError as error:
            return HTTPStatus.BAD_REQUEST, f"Model-Id: {error}"
        return None

    async def _serve(self, socket: ServerConnection) -> None:
        assert socket.request is not None and isinstance(socket, PacedConnection)
        handshake = Handshake.read(socket.request.headers)
        robot_id = handshake.robot_id
        try:
            await self._drop_earlier_session(robot_id)
            claim = await self._store.claim(robot_id)
            await self._drop_earlier_session(robot_id)
            strategy = strategies.load(handshake.model_id or self._settings.strategy)
            session = Session(robot_id, claim, strategy, self._settings, self._metrics)
        except StoreError as error:
            self._store.note(error)
            await socket.close(CloseCode.TRY_AGAIN_LATER, _NO_DATABASE)
            return
        except Exception:
            log.exception("robot %r cannot be served", robot_id)
            await socket.close(CloseCode.INTERNAL_ERROR, "the planner cannot serve this robot; see its log")
            return
        self._sessions[robot_id] = Credential.of(handshake), session
        log.info("robot %r connected", robot_id)
        if self._draining:
            session.dismiss("shutdown", hand_over=self._store.is_shared)
        try:
            await session.serve(socket)
        except Exception:
            log.exception("robot %r: the session failed", robot_id)
        finally:
            del self._sessions[robot_id]
            log.info("robot %r left", robot_id)

    async def _drop_earlier_session(self, robot_id: str) -> None:
        while robot_id in self._sessions:
            earlier = self._sessions[robot_id][1]
            earlier.drop()
            await earlier.finished.wait()
