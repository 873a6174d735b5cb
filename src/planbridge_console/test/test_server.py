"""Who gets into the console, and what a page can do to it."""

import asyncio
import json
import os
import socket
import subprocess
import threading
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.client import connect
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed, InvalidStatus

from planbridge_console.admission import PageAccess
from planbridge_console.feed import Feed
from planbridge_console.server import WRONG_TOKEN, serving
from planbridge_console.speech import MAX_SOUND_BYTES, Transcriber
from planbridge_protocol.journal import LOG_DEPTH


@asynccontextmanager
async def console(token="", speech=None):
    feed, obeyed = Feed(), asyncio.Queue()
    async with serving(feed, obeyed.put_nowait, PageAccess("127.0.0.1", token), 0, speech=speech) as port:

        def page(origin=f"http://127.0.0.1:{port}"):
            return connect(f"ws://127.0.0.1:{port}/socket", origin=origin, sock=socket.create_connection(address))

        address = ("127.0.0.1", port)
        yield feed, obeyed, page, port


async def status_of(port, path, host):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
    answer = await reader.read()
    writer.close()
    return int(answer.split()[1]), answer


def test_only_the_pages_files_are_served_and_only_under_our_own_name():
    async def check():
        async with console() as (_, _, _, port):
            status, answer = await status_of(port, "/", f"localhost:{port}")
            assert (status, b"default-src 'self'" in answer) == (200, True)
            assert (await status_of(port, "/../server.py", f"localhost:{port}"))[0] == 404
            assert (await status_of(port, "/", f"rebound.example:{port}"))[0] == 403

    asyncio.run(check())


@pytest.mark.parametrize(
    ("listens_on", "host", "is_ours"),
    [
        ("::1", "[::1]:1", True),
        ("127.0.0.1", "192.0.2.7:1", False),
        ("127.0.0.1", "localhost.example", False),
        ("0.0.0.0", "192.0.2.7:1", True),
        ("0.0.0.0", f"{socket.gethostname()}.local:1", True),
        ("0.0.0.0", "rebound.example:1", False),
        ("0.0.0.0", "[broken", False),
    ],
)
def test_which_names_are_our_own(listens_on, host, is_ours):
    assert (PageAccess(listens_on).refusal(Headers(Host=host), is_socket=False) is None) == is_ours


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null", None])
def test_another_sites_page_cannot_connect(origin):
    async def check():
        async with console() as (_, _, page, _):
            with pytest.raises(InvalidStatus, match="403"):
                await page(origin)

    asyncio.run(check())


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can start a program as another user")
@pytest.mark.parametrize(("user", "status"), [(0, b"200"), (65534, b"403")])
def test_with_no_token_set_only_the_consoles_own_user_is_admitted(user, status):
    async def check():
        async with console() as (_, _, _, port):
            request = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
            script = f"exec 3<>/dev/tcp/127.0.0.1/{port}; printf '{request}' >&3; cat <&3"
            answer = await asyncio.to_thread(subprocess.check_output, ["bash", "-c", script], user=user)
            assert answer.split()[1] == status

    asyncio.run(check())


def test_without_the_token_nothing_is_shown_or_obeyed():
    async def check():
        async with console("sesame") as (feed, obeyed, page, _):
            feed.tell("task", "private")
            async with page() as stranger:
                await stranger.send(json.dumps({"do": "release"}))
                with pytest.raises(ConnectionClosed, match=str(WRONG_TOKEN)):
                    await stranger.recv()
            async with page() as owner:
                await owner.send("sesame")
                assert await owner.recv() == "private"
                await owner.send(json.dumps({"do": "stop"}))
                assert (await obeyed.get()).do == "stop"
                await owner.send(json.dumps({"do": "dance"}))
                with pytest.raises(ConnectionClosed, match="no command"):
                    await owner.recv()
            assert obeyed.empty()

    asyncio.run(check())


def test_a_page_that_does_not_read_misses_old_news_holds_up_nobody_and_can_still_stop():
    async def check():
        async with console() as (feed, obeyed, page, _), page() as slow, page() as quick:
            for each in (slow, quick):
                await each.send("")
                await each.send(json.dumps({"do": "cancel"}))
                await obeyed.get()
            for number in range(count := 4 * LOG_DEPTH):
                feed.tell("event", text := f"{number} {'x' * 50_000}")
                assert await quick.recv() == text
            await slow.send(json.dumps({"do": "stop"}))
            assert (await obeyed.get()).do == "stop"
            heard = 1
            while await slow.recv() != text:
                heard += 1
            assert heard < count

    asyncio.run(check())


def test_a_stop_does_not_wait_for_a_recording_to_be_heard():
    may_end = threading.Event()

    async def check():
        speech = Transcriber(lambda sound: may_end.wait(60) and f"{len(sound)} bytes")
        async with console(speech=speech) as (_, obeyed, open_page, _), open_page() as page:
            await page.send("")
            assert json.loads(await page.recv()) == {"channel": "speech"}
            await page.send(bytes(MAX_SOUND_BYTES - 1))
            await page.send('{"do": "stop"}')
            assert (await obeyed.get()).do == "stop"
            may_end.set()
            assert json.loads(await page.recv())["data"] == {"text": f"{MAX_SOUND_BYTES - 2} bytes"}

    asyncio.run(check())
