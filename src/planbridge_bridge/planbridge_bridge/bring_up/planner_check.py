"""Whether the planner can be reached, is trusted, and takes the token."""

from __future__ import annotations

import asyncio
import socket
import ssl
from http import HTTPStatus

from websockets.exceptions import InvalidStatus, WebSocketException

from planbridge_bridge.bring_up.finding import Finding
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.link.planner_link import planner_of
from planbridge_protocol.dialing import DialError, dial, why_hopeless


async def planner_admits(config: Config) -> Finding:
    """Open and close one connection to the planner, and report how the handshake went."""
    url = config.planner.url
    try:
        async with dial(address := planner_of(config)):
            pass
    except DialError as error:
        return Finding("fault", "planner", str(error), "mend the token or the certificate file")
    except (OSError, EOFError, asyncio.TimeoutError, WebSocketException) as error:
        if isinstance(error, InvalidStatus) and error.response.status_code == HTTPStatus.CONFLICT:
            found = f"{url} admits the robot, and one is connected as {config.robot.id} now"
            return Finding("warning", "planner", found, "unless that is this robot's bridge, change robot.id")
        if reason := why_hopeless(error):
            found, _, fix = reason.rpartition("; ")
            return Finding("fault", "planner", f"{url}: {found or fix}", fix if found else "mend planner.url")
        return Finding("fault", "planner", f"no planner answers at {url} ({error or repr(error)})", _fix_for(error))
    if address.exposes_token:
        return Finding("warning", "planner", f"{url} admits the robot, but gets its token unencrypted", "use wss://")
    return Finding("ok", "planner", f"{url} admits the robot")


def _fix_for(error: Exception) -> str:
    if isinstance(error, socket.gaierror):
        return "check the host's name in planner.url"
    if isinstance(error, ssl.SSLError):
        return "it does not speak TLS there: use ws://, or give the planner a certificate"
    if isinstance(error, ConnectionRefusedError):
        return "start the planner, or check the port; beyond loopback it needs --host"
    return "check that this is the planner's port, whether it wants wss://, and the firewall"
