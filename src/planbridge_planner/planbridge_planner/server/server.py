"""Listen, decide on each handshake, and answer health and metrics requests."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from functools import partial
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from planbridge_planner import strategies
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.server import metrics
from planbridge_planner.server.admission import Admission, Credential
from planbridge_planner.server.connection import PacedConnection
from planbridge_planner.server.fleet import NO_DATABASE, Fleet
from planbridge_planner.server.identity import Identity
from planbridge_planner.server.settings import TOKEN_VARIABLE, PlannerSettings, SettingsError
from planbridge_planner.store.database import StoreError
from planbridge_planner.store.location import open_database
from planbridge_planner.store.store import Store
from planbridge_planner.words.lexicon import user_files
from planbridge_protocol.handshake import PATH, Handshake
from planbridge_protocol.local_peer import why_not_local
from planbridge_protocol.session import MAX_FRAME_BYTES

UPKEEP_SEC = 2.0
_DRAINING = HTTPStatus.SERVICE_UNAVAILABLE, "the planner is shutting down"

log = logging.getLogger(__name__)
# At debug level websockets would log tokens, and at error level a traceback for every port scan.
_websockets_log = logging.getLogger(f"{__name__}.websockets")
_websockets_log.setLevel(logging.CRITICAL)


class Planner:
    """The WebSocket server. Making one raises SettingsError or StoreError if it could not work as set up."""

    def __init__(self, settings: PlannerSettings) -> None:
        settings.check()
        self._settings = settings
        self._tls = settings.tls()
        try:
            Endpoint.from_environment()
            user_files()
        except ValueError as error:
            raise SettingsError(str(error)) from None
        if settings.strategy.lower() != strategies.DEFAULT:
            try:
                strategies.load(settings.strategy)
            except LookupError as error:
                raise SettingsError(str(error)) from None
        database = open_database(settings.data_dir)
        try:
            database.check()
            self._admission = Admission(settings, database)
        except (SettingsError, StoreError):
            database.close()
            raise
        self._store = Store(database)
        self._metrics = metrics.Metrics()
        self._fleet = Fleet(settings, self._store, self._metrics)

    @contextlib.asynccontextmanager
    async def listening(self) -> AsyncIterator[str]:
        """Gives the URL. Leaving the context drains the planner."""
        host, port = self._settings.host, self._settings.port
        try:
            server = await serve(
                self._fleet.serve,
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
            raise SettingsError(f"cannot listen on {host} port {port}: {error.strerror or error}") from None
        if not self._tls and not self._settings.is_loopback:
            log.warning("without TLS, here or in a proxy, tokens cross the network in the clear")
        upkeep = [asyncio.create_task(job) for job in (self._warm_up(), self._keep_up())]
        try:
            address, free_port, *_ = next(iter(server.sockets)).getsockname()
            if not port:  # each address of a name such as localhost gets a port of its own
                host, port = address, free_port
            yield f"{'wss' if self._tls else 'ws'}://{f'[{host}]' if ':' in host else host}:{port}{PATH}"
        finally:
            for job in upkeep:
                job.cancel()
            await self._fleet.drain()
            server.close()
            with contextlib.suppress(asyncio.TimeoutError):  # a peer that never finishes its handshake
                await asyncio.wait_for(server.wait_closed(), 1)
            self._store.close()

    def count_robots(self) -> int:
        """How many are connected."""
        return len(self._fleet)

    async def _warm_up(self) -> None:
        await asyncio.to_thread(lambda: strategies.load(self._settings.strategy).warm_up())

    async def _keep_up(self) -> None:
        with contextlib.suppress(StoreError):
            await self._store.forget_the_oldest()
        while True:
            await asyncio.sleep(UPKEEP_SEC)
            with contextlib.suppress(StoreError):
                await self._fleet.dismiss_the_revoked(self._admission)
                await self._store.catch_up()

    async def _screen(self, socket: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0].rstrip("/")
        if path == "/metrics":
            response = socket.respond(HTTPStatus.OK, self._metrics.text(len(self._fleet)))
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = metrics.CONTENT_TYPE
            return response
        try:
            if path == "/healthz":
                await self._store.check()
                answer = _DRAINING if self._fleet.is_draining else (HTTPStatus.OK, "ok")
            elif path != PATH:
                answer = HTTPStatus.NOT_FOUND, f"the planner is at {PATH}"
            elif objection := await self._objection(socket, request):
                self._metrics.count("connections", objection[0].name.lower())
                answer = objection
            else:
                self._metrics.count("connections", "accepted")
                return None
        except StoreError as error:
            self._store.note(error)
            answer = HTTPStatus.SERVICE_UNAVAILABLE, NO_DATABASE
        except Exception:  # websockets would report it to the logger that is silenced
            log.exception("a handshake failed")
            answer = HTTPStatus.INTERNAL_SERVER_ERROR, "the planner failed; see its log"
        return socket.respond(answer[0], f"{answer[1]}\n")

    async def _objection(self, socket: ServerConnection, request: Request) -> tuple[HTTPStatus, str] | None:
        try:
            handshake = Handshake.read(request.headers)
        except ValueError as error:
            return HTTPStatus.BAD_REQUEST, str(error)
        if await self._store.batches.read(partial(self._admission.refused, [Credential.of(handshake)])):
            log.warning("robot %r is refused: its token is missing, wrong or revoked", handshake.robot_id)
            return HTTPStatus.UNAUTHORIZED, "the token is missing, wrong, revoked or another robot's"
        if self._admission.is_open and (
            why := await asyncio.to_thread(why_not_local, request.headers, socket.remote_address, socket.local_address)
        ):
            log.warning("robot %r is refused: %s. Set %s here and there", handshake.robot_id, why, TOKEN_VARIABLE)
            return HTTPStatus.UNAUTHORIZED, f"the planner needs a token set, since {why}"
        if self._fleet.is_draining:
            return _DRAINING
        if not self._fleet.has_room_for(handshake.robot_id):
            return HTTPStatus.SERVICE_UNAVAILABLE, "the planner is full"
        try:
            await asyncio.to_thread(strategies.load, handshake.model_id or self._settings.strategy)
        except LookupError as error:
            return HTTPStatus.BAD_REQUEST, f"Model-Id: {error}"
        if await self._fleet.has_another(handshake.robot_id, Identity.of(socket)):
            log.warning("robot %r is refused: another robot is connected with that id", handshake.robot_id)
            return HTTPStatus.CONFLICT, "another robot is connected with this Robot-Id"
        return None
