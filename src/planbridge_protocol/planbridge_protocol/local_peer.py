"""Tell a program of a server's own user from whoever else arrives on loopback.

A proxy need leave no trace in a request, so the kernel is asked who holds the other end of the connection.
"""

from __future__ import annotations

import contextlib
import ipaddress
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.datastructures import Headers

_FORWARDING = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")
_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
_LISTEN = "0A"
_CLOSED = "socket:[0]"  # which the tables give to root, whoever had it
_READS = 3  # a table that changes while it is read can leave a row out

Endpoint = tuple[str, int]


class _Socket(NamedTuple):
    local: str
    remote: str
    is_listening: bool
    uid: int
    link: str  # what /proc/PID/fd shows for it

    @property
    def port(self) -> str:
        return self.local.rpartition(":")[2]


def is_loopback(host: str) -> bool:
    """Whether a name or an address means this computer alone."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def why_not_local(headers: Headers, peer: Endpoint, own: Endpoint, *, may_be_tunnelled: bool = False) -> str | None:
    """What speaks against a direct connection from a program of this user, if anything. It blocks.

    With `may_be_tunnelled` that program may pass on another's connection, as an SSH server does.
    """
    if header := next((name for name in _FORWARDING if name in headers), None):
        return f"the request has come through a proxy ({header})"
    if not (may_be_tunnelled or _names_this_server(headers.get_all("Host"), own[1])):
        return "the request was addressed to another host or port, so it has come through a proxy or a tunnel"
    if not _TABLES[0].exists():
        return None
    near, far = _spellings(peer), _spellings(own)
    for _ in range(_READS):
        sockets = list(_sockets())
        if other_end := next((it for it in sockets if it.local in near and it.remote in far), None):
            break
    else:
        return "the connection was not made on this computer"
    if other_end.link == _CLOSED or other_end.uid != os.geteuid():
        return "the connection belongs to another user of this computer"
    return None if may_be_tunnelled else _why_not_a_client(other_end, sockets)


def _names_this_server(hosts: list[str], port: int) -> bool:
    try:
        (named,) = (urlsplit(f"//{host}") for host in hosts)
        return is_loopback(named.hostname or "") and named.port in (port, None if port in (80, 443) else port)
    except ValueError:
        return False


def _why_not_a_client(other_end: _Socket, sockets: list[_Socket]) -> str | None:
    if other_end.link in _open_files("self"):
        return None
    programs = (_open_files(pid) for pid in sorted(filter(str.isdigit, os.listdir("/proc")), key=int, reverse=True))
    if not (files := next((files for files in programs if other_end.link in files), None)):
        return "the program that made the connection cannot be inspected"
    served = {it.port for it in sockets if it.is_listening}
    if any(it.link in files and it.port in served and not it.is_listening for it in sockets):
        return "the program that made the connection serves others itself, as a proxy does"
    return None


def _spellings(endpoint: Endpoint) -> set[str]:
    """As the tables write it: each 32 bits of the address in the processor's byte order."""
    address = ipaddress.ip_address(endpoint[0])
    forms = [address.packed, *([bytes(10) + b"\xff\xff" + address.packed] if address.version == 4 else [])]
    return {"".join(f"{word:08X}" for word in memoryview(form).cast("I")) + f":{endpoint[1]:04X}" for form in forms}


def _sockets() -> Iterator[_Socket]:
    for table in filter(Path.exists, _TABLES):
        for row in map(str.split, table.read_text().splitlines()[1:]):
            yield _Socket(row[1], row[2], row[3] == _LISTEN, int(row[7]), f"socket:[{row[9]}]")


def _open_files(pid: str) -> set[str]:
    files = set()
    with contextlib.suppress(OSError):  # it has ended, or is not ours to see
        for number in os.listdir(f"/proc/{pid}/fd"):
            with contextlib.suppress(FileNotFoundError):
                files.add(os.readlink(f"/proc/{pid}/fd/{number}"))
    return files
