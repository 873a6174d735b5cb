"""How a planner is set up. The command line and the ROS node both fill this in."""

from __future__ import annotations

import os
import ssl
from dataclasses import dataclass
from pathlib import Path

from planbridge_protocol.local_peer import is_loopback
from planbridge_scene.text_file import TextError, read_text

TOKEN_VARIABLE = "PLANBRIDGE_TOKEN"


class SettingsError(Exception):
    """The planner cannot start like this."""


@dataclass(frozen=True)
class PlannerSettings:
    """The server's settings. `check` raises SettingsError for a number that is out of range."""

    host: str = "127.0.0.1"
    port: int = 8765
    data_dir: Path | None = None
    token_file: Path | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    strategy: str = "symbolic"
    idle_timeout_sec: float = 600.0
    action_timeout_sec: float = 600.0
    max_robots: int = 10_000

    def check(self) -> None:
        if not 0 <= self.port <= 65535:
            raise SettingsError(f"the port must be from 0 to 65535, not {self.port}")
        for name in ("idle_timeout_sec", "action_timeout_sec", "max_robots"):
            if not 0 < getattr(self, name) < 1e9:
                raise SettingsError(f"{name} must be a number above 0, not {getattr(self, name)}")

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.host)

    def shared_token(self) -> str:
        if self.token_file is None:
            return os.environ.get(TOKEN_VARIABLE, "").strip()
        try:
            token = read_text(self.token_file, max_bytes=16_000).strip()
        except TextError as error:
            raise SettingsError(f"the token file {self.token_file}: {error}") from None
        if len(token.split()) != 1:
            raise SettingsError(f"the token file {self.token_file} must hold one token and nothing else")
        return token

    def tls(self) -> ssl.SSLContext | None:
        if self.tls_cert is None:
            if self.tls_key is not None:
                raise SettingsError("a TLS key needs its certificate too")
            return None
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            context.load_cert_chain(self.tls_cert, self.tls_key, password="")
        except OSError as error:
            key = self.tls_key or self.tls_cert
            raise SettingsError(
                f"expected a PEM certificate in {self.tls_cert} and its key in {key}: {error}"
            ) from None
        return context
