"""The robots that are connected, each with one session."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from functools import partial
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode

from planbridge_planner import strategies
from planbridge_planner.server.admission import Admission, Credential
from planbridge_planner.server.connection import PacedConnection
from planbridge_planner.server.identity import Identity
from planbridge_planner.server.metrics import Metrics
from planbridge_planner.server.session import Session
from planbridge_planner.server.settings import PlannerSettings
from planbridge_planner.store.database import StoreError
from planbridge_planner.store.store import Store
from planbridge_protocol.handshake import Handshake
from planbridge_protocol.messages import End

NO_DATABASE = "the planner cannot use its database"
PING_SEC = 2.0
_DRAIN_SEC = 10.0
_CHECKED_AT_ONCE, _BETWEEN_CHECKS_SEC = 500, 0.02

log = logging.getLogger(__name__)


class _Connected(NamedTuple):
    credential: Credential
    identity: Identity
    socket: PacedConnection
    session: Session


class Fleet:
    """Opens and ends the sessions of one planner process. A robot that reconnects replaces its earlier session."""

    def __init__(self, settings: PlannerSettings, store: Store, metrics: Metrics) -> None:
        self.is_draining = False
        self._settings = settings
        self._store = store
        self._metrics = metrics
        self._sessions: dict[str, _Connected] = {}

    def __len__(self) -> int:
        return len(self._sessions)

    def has_room_for(self, robot_id: str) -> bool:
        return len(self._sessions) < self._settings.max_robots or robot_id in self._sessions

    async def has_another(self, robot_id: str, identity: Identity) -> bool:
        """Whether another robot is connected with this id. A connection that a robot has left answers no ping."""
        if not (earlier := self._sessions.get(robot_id)) or identity.succeeds(earlier.identity):
            return False
        return await earlier.socket.answers_within(PING_SEC)

    async def dismiss_the_revoked(self, admission: Admission) -> None:
        """End the session of each robot whose token is no longer valid."""
        connected = list(self._sessions.values())
        for first in range(0, len(connected), _CHECKED_AT_ONCE):
            if first:
                await asyncio.sleep(_BETWEEN_CHECKS_SEC)  # instructions need the database too
            sessions = {it.credential: it.session for it in connected[first : first + _CHECKED_AT_ONCE]}
            for revoked in await self._store.batches.read(partial(admission.refused, [*sessions])):
                log.warning("robot %r is dismissed: its token is no longer valid", revoked.robot_id)
                sessions[revoked].dismiss("token revoked")

    async def drain(self) -> None:
        """For a shutdown: end every session, wait a bounded time for them, and write what is unsaved."""
        self.is_draining = True
        sessions = [it.session for it in self._sessions.values()]
        for session in sessions:
            session.dismiss(End.SHUTDOWN, hand_over=self._store.is_shared)
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(session.finished.wait() for session in sessions)), _DRAIN_SEC)
        with contextlib.suppress(StoreError):
            await self._store.catch_up()

    async def serve(self, socket: ServerConnection) -> None:
        """Run the session of an admitted connection until it ends."""
        assert socket.request is not None and isinstance(socket, PacedConnection)
        handshake = Handshake.read(socket.request.headers)
        robot_id, identity = handshake.robot_id, Identity.of(socket)
        try:
            await self._drop_earlier_session(robot_id)
            claim = await self._store.claim(robot_id)
            await self._drop_earlier_session(robot_id)
            strategy = strategies.load(handshake.model_id or self._settings.strategy)
            session = Session(robot_id, identity, claim, strategy, self._settings, self._metrics)
        except StoreError as error:
            self._store.note(error)
            await socket.close(CloseCode.TRY_AGAIN_LATER, NO_DATABASE)
            return
        except Exception:
            log.exception("robot %r cannot be served", robot_id)
            await socket.close(CloseCode.INTERNAL_ERROR, "the planner cannot serve this robot; see its log")
            return
        self._sessions[robot_id] = _Connected(Credential.of(handshake), identity, socket, session)
        log.info("robot %r connected", robot_id)
        if self.is_draining:
            session.dismiss(End.SHUTDOWN, hand_over=self._store.is_shared)
        try:
            await session.serve(socket)
        except Exception:
            log.exception("robot %r: the session failed", robot_id)
        finally:
            del self._sessions[robot_id]
            log.info("robot %r left", robot_id)

    async def _drop_earlier_session(self, robot_id: str) -> None:
        while robot_id in self._sessions:
            earlier = self._sessions[robot_id].session
            earlier.drop()
            await earlier.finished.wait()
