"""An OpenAI-compatible HTTP server that gives scripted answers, and the parts of the programs that it gives."""

import asyncio
import json
from contextlib import asynccontextmanager

ODD = "The bread has no business being anywhere but the fridge"


def named(*names):
    return {"names": list(names)}


def do(verb, thing=None, **places):
    parts = {**({"": thing} if thing else {}), **{prep.rstrip("_"): it for prep, it in places.items()}}
    given = [{"prep": prep, "noun": named(it) if isinstance(it, str) else it} for prep, it in parts.items()]
    return {"node": "achieve", "request": [{"verb": verb, "parts": given}]}


def node(kind, **fields):
    return {"node": kind, **fields}


def call(skill, **arguments):
    return node("call", skill=skill, arguments=arguments)


BREAD_IN = do("put", "bread_1", in_="fridge_1")


def http(body, status="200 OK", chunked=False):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    if chunked:
        return b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
    return f"HTTP/1.1 {status}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


def completion(content, finish="stop", chunked=False, **more):
    return http({"choices": [{"message": {"content": content, **more}, "finish_reason": finish}]}, chunked=chunked)


def program(*steps, chunked=False, **more):
    return completion(json.dumps({"steps": steps, **more}), chunked=chunked)


@asynccontextmanager
async def model(monkeypatch, *answers):
    """Gives a queue of the requests. An answer of None never comes, and a function is given the request."""
    requests, waiting = asyncio.Queue(), list(answers)

    async def answer(reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        request = json.loads(await reader.readexactly(int(head.partition("Content-Length: ")[2].split()[0])))
        requests.put_nowait((head, request))
        if (reply := waiting.pop(0) if waiting else b"") is None:
            await reader.read()
        writer.write(reply(request) if callable(reply) else reply or b"")
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        monkeypatch.setenv("PLANBRIDGE_MODEL_URL", f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1")
        yield requests
