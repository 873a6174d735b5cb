"""Serving the console's page from a command."""

from __future__ import annotations

import argparse
import asyncio
import os
import secrets
import ssl
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from planbridge.errors import CommandError

if TYPE_CHECKING:
    from planbridge_console.commands import PageCommand
    from planbridge_console.feed import Feed
    from planbridge_console.speech import Transcriber

TOKEN_VARIABLE = "PLANBRIDGE_CONSOLE_TOKEN"


def add_arguments(parser: argparse.ArgumentParser, port: int) -> None:
    """The address, TLS and `--open`. `port` is the default one."""
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (127.0.0.1); any other needs a token")
    parser.add_argument("--port", type=_port, default=port, help=f"port to listen on ({port}); 0 takes a free one")
    parser.add_argument(
        "--tls-cert", type=Path, metavar="FILE", help="PEM certificate chain; with it the page is https://"
    )
    parser.add_argument(
        "--tls-key", type=Path, metavar="FILE", help="the certificate's key, if it is in a file of its own"
    )
    parser.add_argument("--open", action="store_true", help="open the page in a browser")


async def host(
    args: argparse.Namespace,
    feed: Feed,
    obey: Callable[[PageCommand], None],
    stop: threading.Event,
    speech: Transcriber | None = None,
) -> None:
    """Serves the page until `stop` is set. Raises CommandError if it cannot listen."""
    from planbridge_console.admission import PageAccess
    from planbridge_console.server import serving
    from planbridge_protocol.local_peer import is_loopback

    tls = _tls(args.tls_cert, args.tls_key)
    chosen = os.environ.get(TOKEN_VARIABLE, "").strip()
    made_up = "" if chosen or is_loopback(args.host) else secrets.token_urlsafe()
    try:
        async with serving(feed, obey, PageAccess(args.host, chosen or made_up), args.port, tls, speech) as port:
            name = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(args.host, args.host)
            url = f"{'https' if tls else 'http'}://{f'[{name}]' if ':' in name else name}:{port}/"
            print(f"The console: {url}{f'#{made_up}' if made_up else ''}", file=sys.stderr, flush=True)
            if args.open and (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
                threading.Thread(
                    target=webbrowser.open, args=[f"{url}#{quote(chosen or made_up)}"], daemon=True
                ).start()
            while not stop.is_set():
                await asyncio.sleep(0.1)
    except OSError as error:
        raise CommandError(f"cannot listen on {args.host}, port {args.port}: {error.strerror}") from None


def _tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if not certificate:
        if key:
            raise CommandError("--tls-key needs --tls-cert")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise CommandError(
            f"expected a PEM certificate in {certificate} and its key in {key or certificate}: {error}"
        ) from None
    return context


def _port(text: str) -> int:
    if not 0 <= (port := int(text)) < 2**16:
        raise argparse.ArgumentTypeError("must be from 0 to 65535")
    return port
