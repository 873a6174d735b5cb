"""Whom a planner with no token admits."""

import asyncio
import os
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from planner_client import Robot, in_a_loop, planner
from planner_handshakes import no_ambient_settings, refusal  # noqa: F401 (a fixture)
from planner_nginx import nginx

CLIENT = """
import os, socket, sys
if len(sys.argv) > 2:
    import encodings.idna
    os.setuid(int(sys.argv[2]))
with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as line:
    line.sendall(
        f"GET /keepalive HTTP/1.1\\r\\nHost: localhost:{sys.argv[1]}\\r\\nRobot-Id: r1\\r\\nUpgrade: websocket\\r\\n"
        "Connection: Upgrade\\r\\nSec-WebSocket-Version: 13\\r\\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\\r\\n\\r\\n".encode()
    )
    print(line.recv(4096).decode())
"""


async def answer_to_a_program(url, *user):
    arguments = map(str, [urlsplit(url).port, *user])
    client = await asyncio.create_subprocess_exec(
        sys.executable, "-c", CLIENT, *arguments, stdout=asyncio.subprocess.PIPE
    )
    return (await client.communicate())[0].decode()


@in_a_loop
async def test_another_program_of_the_same_user_is_admitted(tmp_path):
    async with planner(tmp_path) as url:
        assert (await answer_to_a_program(url)).startswith("HTTP/1.1 101")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can start a program as another user")
@in_a_loop
async def test_another_user_is_refused(tmp_path):
    async with planner(tmp_path) as url:
        answer = await answer_to_a_program(url, 65534)
    assert answer.startswith("HTTP/1.1 401") and "another user" in answer


@in_a_loop
async def test_a_forwarded_request_is_refused(tmp_path):
    async with planner(tmp_path) as url:
        assert "X-Forwarded-For" in (await refusal(url, headers={"X-Forwarded-For": "127.0.0.1"}))[1]
        tunnelled = {"host": "127.0.0.1", "port": urlsplit(url).port}
        assert "another host or port" in (await refusal("ws://localhost:1/keepalive", **tunnelled))[1]


@pytest.mark.ci
@in_a_loop
async def test_whoever_comes_through_a_proxy_that_leaves_no_trace_needs_a_token(tmp_path, monkeypatch):
    async with planner(tmp_path) as url, nginx(tmp_path, [SimpleNamespace(url=url)], urlsplit(url).netloc) as proxied:
        assert await refusal(proxied) == (
            401,
            "the planner needs a token set, since the program that made the connection serves others itself, "
            "as a proxy does\n",
        )
    monkeypatch.setenv("PLANBRIDGE_TOKEN", "sesame")
    async with planner(tmp_path) as url, nginx(tmp_path, [SimpleNamespace(url=url)], urlsplit(url).netloc) as proxied:
        (await Robot().connect(proxied, token="sesame")).cut()
