"""Decide which robots may connect."""

from __future__ import annotations

import hmac
from typing import NamedTuple

from planbridge_planner.server.settings import TOKEN_VARIABLE, PlannerSettings, SettingsError
from planbridge_planner.store import tokens
from planbridge_planner.store.database import Database
from planbridge_protocol.handshake import Handshake


class Credential(NamedTuple):
    """A robot's id with the hash of the token that it has shown, kept to notice a revocation."""

    robot_id: str
    digest: str

    @classmethod
    def of(cls, handshake: Handshake) -> Credential:
        return cls(handshake.robot_id, tokens.digest_of(handshake.token))


class Admission:
    """The shared token admits any robot, and a robot's own token only that robot.

    With neither it `is_open`, and the server admits the programs of its own user.
    """

    def __init__(self, settings: PlannerSettings, database: Database) -> None:
        shared = settings.shared_token()
        self._shared_digest = tokens.digest_of(shared) if shared else None
        has_tokens = bool(shared) or tokens.any_issued(database)
        self.is_open = not has_tokens  # once shut it stays so, even if the database is lost
        if not (settings.is_loopback or has_tokens):
            raise SettingsError(
                f"listening on {settings.host or 'every address'} needs tokens: "
                f"set {TOKEN_VARIABLE}, or run `planbridge token issue ROBOT_ID`"
            )

    def refused(self, credentials: list[Credential], database: Database) -> list[Credential]:
        """Those of the credentials that are not valid now. It blocks on the database."""
        self.is_open = self.is_open and not tokens.any_issued(database)
        own = [] if self.is_open else [it for it in credentials if not _matches(it, self._shared_digest)]
        digests = tokens.digests(database, [credential.robot_id for credential in own])
        return [credential for credential in own if not _matches(credential, digests.get(credential.robot_id))]


def _matches(credential: Credential, digest: str | None) -> bool:
    return digest is not None and hmac.compare_digest(credential.digest, digest)
