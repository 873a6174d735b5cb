"""Both ends of a link over real sockets."""

import asyncio
import contextlib
import functools
import http
import itertools
import json
import logging
import shutil
import ssl
import subprocess

import pytest
from websockets.asyncio.server import serve

from planbridge_protocol import dialing, link
from planbridge_protocol.dialing import Address, DialError, stay_connected
from planbridge_protocol.handshake import Handshake
from planbridge_protocol.link import Link, RequestError
from planbridge_protocol.messages import SENT_BY_PLANNER, SENT_BY_ROBOT, End, GetEnv, Heartbeat, HumanInteract, SendEnv
from planbridge_protocol.session import MAX_FRAME_BYTES

HANDSHAKE = Handshake("robot-1", "s3cret", "fast")


def asynchronous(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), 60))

    return run


@contextlib.asynccontextmanager
async def listening(handler, host="127.0.0.1", **options):
    async with serve(handler, "127.0.0.1", 0, max_size=MAX_FRAME_BYTES, close_timeout=0.1, **options) as server:
        yield f"ws{'s' * ('ssl' in options)}://{host}:{server.sockets[0].getsockname()[1]}/keepalive"


@contextlib.asynccontextmanager
async def dialled(url, handler=lambda _: None, **options):
    robot, troubles = Link(SENT_BY_PLANNER, handler), asyncio.Queue()
    task = asyncio.create_task(stay_connected(Address(url, HANDSHAKE, **options), robot.serve, troubles.put_nowait))
    try:
        while not robot.connected:
            await asyncio.wait([task], timeout=0.005)
            assert not task.done(), task.exception()
        yield robot, troubles
    finally:
        task.cancel()
        await asyncio.wait([task])


async def refusal(url, **options):
    with pytest.raises(DialError) as error:
        await stay_connected(Address(url, HANDSHAKE, **options), None, pytest.fail)
    return str(error.value)


@asynchronous
async def test_the_documented_headers_are_sent_and_the_token_is_never_logged(caplog):
    caplog.set_level(logging.DEBUG)
    headers = asyncio.Queue()

    async def planner(socket):
        headers.put_nowait(socket.request.headers)
        await socket.wait_closed()

    async with listening(planner, logger=logging.Logger("unheard", logging.ERROR)) as url, dialled(url):
        got = await headers.get()
    assert (got["Authorization"], got["Module"], got["Content-Type"]) == (
        "Bearer s3cret",
        "planning",
        "application/json",
    )
    assert Handshake.read(got) == HANDSHAKE
    assert "s3cret" not in caplog.text + repr(Address(url, HANDSHAKE))


@asynchronous
async def test_proxy_variables_do_not_capture_localhost(monkeypatch):
    async with listening(lambda socket: socket.wait_closed()) as no_proxy:
        for name in ("ws_proxy", "http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, no_proxy.replace("ws:", "http:").removesuffix("/keepalive"))
        monkeypatch.setenv("no_proxy", "")
        async with listening(Link(SENT_BY_ROBOT, lambda _: None).serve, "localhost") as url, dialled(url) as (robot, _):
            assert await robot.ask(Heartbeat(), 30) == {}


@asynchronous
async def test_a_slow_answer_holds_up_no_other_request_and_a_large_frame_passes():
    go_on, planner = asyncio.Event(), Link(SENT_BY_ROBOT, lambda _: None)

    async def scene():
        await go_on.wait()
        return {"bddl": "x" * 3_000_000}

    async with (
        listening(planner.serve) as url,
        dialled(url, lambda it: scene() if isinstance(it, GetEnv) else None) as (robot, _),
    ):
        await robot.ask(Heartbeat(), 30)
        slow = asyncio.create_task(planner.ask(GetEnv(), 30))
        await planner.ask(HumanInteract(text="hi"), 30)
        assert not slow.done()
        go_on.set()
        assert len((await slow)["bddl"]) == 3_000_000


@asynchronous
async def test_a_handlers_errors_become_codes_and_the_session_goes_on():
    def handler(message):
        raise RequestError(1, "client not initialised") if isinstance(message, Heartbeat) else KeyError("private")

    async with listening(Link(SENT_BY_ROBOT, handler).serve) as url, dialled(url) as (robot, _):
        for message, code in ((HumanInteract(text="hi"), 2), (Heartbeat(), 1)):
            with pytest.raises(RequestError) as error:
                await robot.ask(message, 30)
            assert error.value.code == code and "private" not in str(error.value)


@asynchronous
async def test_a_request_whose_reply_was_lost_is_sent_again_and_acted_on_once():
    heard, sockets = [], []

    def cut_before_replying(message):
        heard.append(message)
        if len(heard) == 1:
            sockets[0].transport.abort()

    planner = Link(SENT_BY_ROBOT, cut_before_replying)
    async with (
        listening(lambda socket: sockets.append(socket) or planner.serve(socket)) as url,
        dialled(url) as (robot, lost),
    ):
        robot.send(HumanInteract(text="once"))
        assert "was lost" in await lost.get()
        while not robot.connected:
            await asyncio.sleep(0.005)
        await robot.ask(Heartbeat(), 30)
    assert [message.msg_type for message in heard] == ["human_interact", "heartbeat"]


@asynchronous
async def test_end_is_acknowledged_and_its_sender_leaves_even_if_it_is_not():
    heard = []
    async with listening(Link(SENT_BY_ROBOT, heard.append).serve) as url, dialled(url) as (robot, troubles):
        await robot.end("error")
        await troubles.get()
    assert heard == [End(reason="error")]

    async def deaf(socket):
        heard.extend([json.loads(frame)["msg_type"] async for frame in socket])

    async with listening(deaf) as url, dialled(url) as (robot, troubles):
        await robot.end()
        await troubles.get()
    assert heard[1] == "end"


@asynchronous
async def test_a_peer_that_stops_reading_is_noticed_by_pings_and_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(link, "MAX_QUEUED_BYTES", 1_000_000)
    done = asyncio.Event()

    async def stalled(socket):
        socket.transport.pause_reading()
        await done.wait()

    async with listening(stalled) as url:
        async with dialled(url, ping_sec=0.05) as (_, troubles):
            assert "was lost" in await troubles.get()
        async with dialled(url, ping_sec=600) as (robot, _):
            for _ in range(1000):
                robot.send(HumanInteract(text="x" * 90_000), repeat=False)
                await asyncio.sleep(0)
                if not robot.connected:
                    break
            assert not robot.connected
        done.set()


@asynchronous
async def test_a_peer_that_stops_reading_is_noticed_although_the_buffer_has_no_room_for_a_ping():
    done, robot = asyncio.Event(), Link(SENT_BY_PLANNER, lambda _: None)

    async def stalled(socket):
        socket.transport.pause_reading()
        await done.wait()

    async with listening(stalled) as url:
        try:
            async with dialing.dial(Address(url, HANDSHAKE, ping_sec=0.2)) as socket:
                await robot.serve(socket, lambda: robot.send(SendEnv(bddl="x" * 15_000_000)))
            assert socket.close_code == 1006
        finally:
            done.set()


@pytest.mark.parametrize(("status", "reason"), [(401, "refused the token"), (404, "HTTP 404"), (302, "HTTP 302")])
@asynchronous
async def test_a_refusal_is_not_tried_again_nor_a_redirect_followed(status, reason):
    tries = []

    def refuse(socket, request):
        tries.append(request)
        response = socket.respond(http.HTTPStatus(status), "no")
        response.headers["Location"] = "/elsewhere"
        return response

    async with listening(None, process_request=refuse) as url:
        assert reason in await refusal(url)
    assert len(tries) == 1


@asynchronous
async def test_a_planner_that_is_not_ready_is_tried_again():
    tries = itertools.count()

    def busy_at_first(socket, _):
        return socket.respond(http.HTTPStatus.SERVICE_UNAVAILABLE, "later") if next(tries) < 2 else None

    async with (
        listening(lambda it: it.wait_closed(), process_request=busy_at_first) as url,
        dialled(url) as (_, troubles),
    ):
        assert troubles.qsize() == 2


def test_the_waits_grow_to_a_bound_and_differ_between_robots():
    first, second = (list(itertools.islice(dialing.delays(), 30)) for _ in range(2))
    assert first[0] <= dialing.FIRST_DELAY_SEC and first != second
    assert all(dialing.LONGEST_DELAY_SEC / 2 <= wait <= dialing.LONGEST_DELAY_SEC for wait in first[20:])


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
@asynchronous
async def test_a_certificate_must_come_from_a_trusted_authority_and_name_the_host(tmp_path):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out ca.pem"
    names = ["-subj", "/CN=planner", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command.split(), *names], cwd=tmp_path, check=True, capture_output=True)
    context, authority = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), tmp_path / "ca.pem"
    context.load_cert_chain(authority, tmp_path / "key.pem")
    async with listening(Link(SENT_BY_ROBOT, lambda _: None).serve, ssl=context) as url:
        assert "set ca_file" in await refusal(url)
        assert "mismatch" in await refusal(url.replace("127.0.0.1", "localhost"), ca_file=authority)
        assert "not a PEM certificate" in await refusal(url, ca_file=tmp_path / "key.pem")
        async with dialled(url, ca_file=authority) as (robot, _):
            assert await robot.ask(Heartbeat(), 30) == {}
