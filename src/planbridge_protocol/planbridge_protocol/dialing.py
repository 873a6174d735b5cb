"""The robot's side of a link: connect, and connect again for as long as that is worth it."""

from __future__ import annotations

import asyncio
import logging
import random
import ssl
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import websockets.version
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, InvalidURI, WebSocketException

from planbridge_protocol.handshake import Handshake
from planbridge_protocol.local_peer import is_loopback
from planbridge_protocol.session import MAX_FRAME_BYTES

FIRST_DELAY_SEC = 0.1
LONGEST_DELAY_SEC = 10.0
STEADY_SEC = 5.0  # a connection that lasted this long starts the back-off anew

# websockets logs the handshake, token included, at debug level.
_quiet_log = logging.getLogger(f"{__name__}.websockets")
_quiet_log.setLevel(logging.WARNING)


class DialError(Exception):
    """Trying again would not help."""


@dataclass(frozen=True)
class Address:
    """Where a planner is and how to connect to it. `ping_sec` is both the pings' interval and their time-out."""

    url: str
    handshake: Handshake
    ca_file: Path | None = None
    ping_sec: float = 5.0

    @property
    def is_loopback(self) -> bool:
        return is_loopback(urlsplit(self.url).hostname or "")

    @property
    def exposes_token(self) -> bool:
        return bool(self.handshake.token) and not self.is_loopback and urlsplit(self.url).scheme == "ws"


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc  # a redirect would carry the token to an address that nobody configured


def dial(address: Address) -> connect:
    """One attempt to connect, to be awaited or entered. Raises DialError if `ca_file` cannot be used."""
    options: dict[str, Any] = {}
    if urlsplit(address.url).scheme == "wss":
        try:
            options["ssl"] = ssl.create_default_context(cafile=address.ca_file)
        except OSError as error:
            raise DialError(f"{address.ca_file} is not a PEM certificate: {error}") from None
    if address.is_loopback and int(websockets.version.tag.split(".")[0]) >= 15:
        options["proxy"] = None  # from version 15 on, proxy variables would capture localhost
    return _Connect(
        address.url,
        additional_headers=address.handshake.headers(),
        user_agent_header=address.handshake.user_agent,
        max_size=MAX_FRAME_BYTES,
        compression=None,  # the bulk is JPEG
        ping_interval=address.ping_sec,
        ping_timeout=address.ping_sec,
        close_timeout=1,
        logger=_quiet_log,
        **options,
    )


def why_hopeless(error: Exception) -> str | None:
    """The reason to give up, or None if another try may succeed."""
    if isinstance(error, InvalidStatus):
        status = error.response.status_code
        said = bytes(error.response.body or b"")[:200].decode(errors="replace").strip()
        if status in (401, 403):
            return f"the planner refused the token (HTTP {status}, {said!r}); check PLANBRIDGE_TOKEN or the token file"
        if status < 500 and status not in (408, 409, 425, 429):
            return f"the planner refused the connection (HTTP {status}, {said!r}); check its address and the model id"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"the planner's certificate is not trusted ({error.verify_message}); for a private CA set ca_file"
    if type(error).__name__ == "InvalidProxy":  # from websockets 15 on. Its text would show the proxy's password
        return "a proxy variable such as https_proxy holds no valid address"
    return str(error) if isinstance(error, InvalidURI) else None


def delays() -> Iterator[float]:
    """Growing waits, with jitter so that a fleet does not return all at once."""
    delay = FIRST_DELAY_SEC
    while True:
        yield random.uniform(delay / 2, delay)
        delay = min(delay * 1.6, LONGEST_DELAY_SEC)


async def stay_connected(
    address: Address, serve: Callable[[ClientConnection], Awaitable[None]], on_trouble: Callable[[str], None]
) -> None:
    """Call `serve` with each new connection. Ends only by cancellation or DialError."""
    waits = delays()
    while True:
        try:
            async with dial(address) as socket:
                began = time.monotonic()
                await serve(socket)
                if time.monotonic() - began > STEADY_SEC:
                    waits = delays()
            on_trouble(f"the link to the planner at {address.url} was lost")
        except (ImportError, UnicodeError) as error:  # a SOCKS proxy without its library; a host such as a..b
            raise DialError(f"{address.url}: {error}") from None
        except (OSError, EOFError, asyncio.TimeoutError, WebSocketException) as error:
            if reason := why_hopeless(error):
                raise DialError(f"{address.url}: {reason}") from None
            if isinstance(error, InvalidStatus) and error.response.status_code == 409:
                robot_id = address.handshake.robot_id
                on_trouble(f"another robot is connected to {address.url} as {robot_id!r}; give each its own robot.id")
            else:
                on_trouble(f"no planner answers at {address.url} ({str(error) or type(error).__name__})")
        await asyncio.sleep(next(waits))
