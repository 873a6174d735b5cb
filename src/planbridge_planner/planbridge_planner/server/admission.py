"""Decide which robots may connect."""

from __future__ import annotations

import hmac

from planbridge_planner.server.settings import TOKEN_VARIABLE, Settings, SetupError
from planbridge_planner.store import tokens
from planbridge_planner.store.database import Database
from planbridge_protocol.handshake import Handshake


class Admission:
    """The shared token admits any robot, and a robot's own token only that robot. With neither, loopback is open."""

    def __init__(self, settings: Settings, database: Database) -> None:
        shared = settings.shared_token()
        self._shared_digest = tokens.digest_of(shared) if shared else None
        self._may_be_open = settings.is_loopback and not shared
        if not (settings.is_loopback or shared or tokens.any_issued(database)):
            raise SetupError(
                f"listening on {settings.host or 'every address'} needs tokens: "
                f"set {TOKEN_VARIABLE}, or run `planbridge token issue ROBOT_ID`"
            )

    def admits(self, handshake: Handshake, database: Database) -> bool:
        if self._matches(handshake, self._shared_digest):
            return True
        own = tokens.digest_for(database, handshake.robot_id)
        return self._matches(handshake, own) or (self._may_be_open and not tokens.any_issued(database))

    def no_longer_admitted(self, handshakes: list[Handshake], database: Database) -> list[Handshake]:
        digests = {robot_id: digest for robot_id, digest, _ in tokens.listing(database)}
        return [
            handshake
            for handshake in handshakes
            if (digests or not self._may_be_open)
            and not self._matches(handshake, self._shared_digest)
            and not self._matches(handshake, digests.get(handshake.robot_id))
        ]

    @staticmethod
    def _matches(handshake: Handshake, digest: str | None) -> bool:
        return digest is not None and hmac.compare_digest(tokens.digest_of(handshake.token), digest)
