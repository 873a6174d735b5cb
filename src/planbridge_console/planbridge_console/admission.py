"""Who may see the page, which can move a robot."""

from __future__ import annotations

import ipaddress
import secrets
import socket
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from planbridge_protocol.local_peer import Endpoint, is_loopback, why_not_local


@dataclass(frozen=True)
class PageAccess:
    """`host` is the address that is listened on."""

    host: str
    token: str = field(default="", repr=False)

    def refusal(self, headers: Headers, is_socket: bool) -> str | None:
        hosts, origins = headers.get_all("Host"), headers.get_all("Origin")
        if len(hosts) != 1 or not self._is_ours(hosts[0]):
            return "open the console by this computer's own address or name"
        if (is_socket or origins) and origins not in ([f"http://{hosts[0]}"], [f"https://{hosts[0]}"]):
            return "only the console's own page may connect"
        return None

    def stranger(self, headers: Headers, peer: Endpoint, own: Endpoint) -> str | None:
        """Without a token only the console's own user is admitted, be it through a tunnel. It blocks."""
        why = None if self.token else why_not_local(headers, peer, own, may_be_tunnelled=True)
        return why and f"the console needs PLANBRIDGE_CONSOLE_TOKEN set, since {why}"

    def admits(self, token: str) -> bool:
        return not self.token or secrets.compare_digest(token.encode(), self.token.encode())

    def _is_ours(self, authority: str) -> bool:
        """A stranger's name may have been pointed at this computer."""
        try:
            name = urlsplit(f"//{authority}").hostname or ""
        except ValueError:
            return False
        if is_loopback(self.host) or is_loopback(name):
            return is_loopback(name)
        own = socket.gethostname().lower()
        return name in (self.host.lower(), own, f"{own}.local") or _address(name) is not None


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
