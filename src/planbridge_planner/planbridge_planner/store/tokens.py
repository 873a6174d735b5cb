"""A token for each robot. Only its hash is stored."""

from __future__ import annotations

import hashlib
import secrets
import time
from collections.abc import Sequence

from planbridge_planner.store.database import Database

_ASKED_AT_ONCE = 500


def digest_of(token: str) -> str:
    """The SHA-256 of a token in hex, which is the form that is stored and compared."""
    # A token is 256 random bits, so a fast hash without salt gives nothing away.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue(database: Database, robot_id: str) -> str:
    """A new token, which replaces the robot's earlier one."""
    token = f"pb1_{secrets.token_urlsafe(32)}"
    database.execute(
        "INSERT INTO tokens VALUES (?, ?, ?) "
        "ON CONFLICT (robot_id) DO UPDATE SET digest = excluded.digest, issued_at = excluded.issued_at",
        [robot_id, digest_of(token), int(time.time())],
    )
    return token


def revoke(database: Database, robot_id: str) -> bool:
    """The row stays, so that revoking the last token does not leave the planner open to all."""
    return bool(database.execute("UPDATE tokens SET digest = NULL WHERE robot_id = ? RETURNING robot_id", [robot_id]))


def digests(database: Database, robot_ids: Sequence[str]) -> dict[str, str | None]:
    """The stored token hashes of these robots, by id. A revoked one is None, and one never issued is left out."""
    found: dict[str, str | None] = {}
    for start in range(0, len(robot_ids), _ASKED_AT_ONCE):
        some = robot_ids[start : start + _ASKED_AT_ONCE]
        marks = ", ".join("?" * len(some))
        found.update(database.execute(f"SELECT robot_id, digest FROM tokens WHERE robot_id IN ({marks})", some))
    return found


def any_issued(database: Database) -> bool:
    """Whether any robot has ever been given a token of its own."""
    return bool(database.execute("SELECT 1 FROM tokens LIMIT 1"))


def listing(database: Database) -> list[tuple[str, str | None, int]]:
    """Each robot's id, its digest unless revoked, and when its token was issued."""
    return database.execute("SELECT robot_id, digest, issued_at FROM tokens ORDER BY robot_id")
