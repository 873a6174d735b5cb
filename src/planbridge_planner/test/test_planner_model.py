"""The optional language model, played by a server that gives scripted answers."""

import asyncio
import json
from contextlib import asynccontextmanager

import jsonschema
import pytest
from planner_client import Robot, in_a_loop, planner, served
from planner_process import planbridge

from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.model.prompt import MAX_THINGS_SHOWN, things_shown
from planbridge_planner.saycan.served import score_at
from planbridge_planner.server.settings import SetupError
from planbridge_scene.scene import Scene

ODD = "The bread has no business being anywhere but the fridge"
BREAD_IN = {"thing": "bread_1", "place": "inside", "target": "fridge_1"}


def http(body, status="200 OK", chunked=False):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    if chunked:
        return b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
    return f"HTTP/1.1 {status}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


def completion(content, finish="stop", **options):
    return http({"choices": [{"message": {"content": content}, "finish_reason": finish}]}, **options)


def results(*wanted, **options):
    return completion(json.dumps({"results": wanted}), **options)


@asynccontextmanager
async def model(monkeypatch, *answers):
    """Gives a queue of the requests. An answer of None never comes."""
    requests, waiting = asyncio.Queue(), list(answers)

    async def answer(reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        body = await reader.readexactly(int(head.partition("Content-Length: ")[2].split()[0]))
        requests.put_nowait((head, json.loads(body)))
        if (reply := waiting.pop(0)) is None:
            await reader.read()
        writer.write(reply or b"")
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        monkeypatch.setenv("PLANBRIDGE_MODEL_URL", f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1")
        yield requests


@in_a_loop
async def test_a_proposal_is_carried_out_only_after_a_yes(tmp_path, monkeypatch):
    monkeypatch.setenv("PLANBRIDGE_MODEL_KEY", "secret")
    async with model(monkeypatch, results(BREAD_IN, chunked=True)) as requests, served(tmp_path) as robot:
        await robot.instruct(ODD)
        assert (robot.said, robot.tried) == (["Do you want me to put the bread in the fridge?"], [])
        assert await robot.instruct("Yes, please.") == "success"
    assert robot.home.shows("(and (inside bread_1 fridge_1) (not (open fridge_1)))")
    head, request = requests.get_nowait()
    assert head.startswith("POST /v1/chat/completions ") and "Authorization: Bearer secret" in head
    jsonschema.validate({"results": [BREAD_IN]}, request["response_format"]["json_schema"]["schema"])


@pytest.mark.parametrize("between", ["No.", "Where is the bread?", "(visited sofa_1)"])
@in_a_loop
async def test_a_proposal_lapses_with_any_other_reply(tmp_path, monkeypatch, between):
    async with model(monkeypatch, results(BREAD_IN)), served(tmp_path) as robot:
        for text in (ODD, between, "Yes."):
            await robot.instruct(text)
    assert all(action.startswith("navigate") for action in robot.tried)


@in_a_loop
async def test_what_is_understood_or_absent_never_reaches_the_model(tmp_path, monkeypatch):
    async with model(monkeypatch) as requests, served(tmp_path) as robot:
        assert await robot.instruct("Put the bread in the fridge") == "success"
        await robot.instruct("Put the unicorn in the fridge")
        await robot.instruct("Do not open the fridge")
    assert requests.empty()


@pytest.mark.parametrize(
    ("first", "complaint"),
    [
        (completion("Sure, I would love to!"), "JSON object"),
        (results({**BREAD_IN, "thing": "unicorn_1"}), "no 'unicorn_1'"),
        (results({"thing": "bread_1", "state": "eaten"}), "known state"),
        (results({"thing": "fridge_1", "place": "on", "target": "sofa_1"}), "cannot be moved"),
        (results({"thing": "fridge_1", "state": "closed"}), "so already"),
    ],
)
@in_a_loop
async def test_a_faulty_answer_gets_one_repair(tmp_path, monkeypatch, first, complaint):
    async with model(monkeypatch, first, results(BREAD_IN), first, first) as requests, served(tmp_path) as robot:
        await robot.instruct(ODD)
        await robot.instruct(ODD)
    assert "put the bread in the fridge?" in robot.said[0] and "another way?" in robot.said[1] and not robot.tried
    assert requests.qsize() == 4
    repair = [requests.get_nowait() for _ in range(2)][1][1]
    assert complaint in repair["messages"][-1]["content"]


@pytest.mark.parametrize(
    "answer",
    [
        None,
        b"",
        b"not HTTP at all",
        http({"error": "slow down"}, "429 Too Many Requests"),
        http(b"", "302 Found"),
        http(b"<html>"),
        http({"choices": []}),
        http(b" " * 2**21),
        results(BREAD_IN)[:-20],
        completion(None),
        completion(json.dumps({"results": [BREAD_IN]}), finish="length"),
    ],
    ids=range(11),
)
@in_a_loop
async def test_a_failing_endpoint_leads_to_a_question(tmp_path, monkeypatch, answer):
    monkeypatch.setenv("PLANBRIDGE_MODEL_TIMEOUT_SEC", "0.2" if answer is None else "60")
    async with model(monkeypatch, answer), served(tmp_path) as robot:
        await robot.instruct(ODD)
        await robot.instruct("Yes.")
    assert robot.said[0].endswith("another way?") and not robot.tried


def rejection(message, parameter):
    return http({"error": {"message": message, "type": "invalid_request_error", "param": parameter}}, "400 Bad Request")


@in_a_loop
async def test_options_that_a_server_rejects_are_left_out(tmp_path, monkeypatch):
    answers = [
        rejection("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", "max_tokens"),
        rejection("Unsupported value: only the default (1) is supported.", "temperature"),
        rejection("This response_format type is unavailable now", None),
    ]
    async with model(monkeypatch, *answers, results(BREAD_IN)) as requests, served(tmp_path) as robot:
        await robot.instruct(ODD)
    assert robot.said == ["Do you want me to put the bread in the fridge?"]
    assert [*[requests.get_nowait() for _ in range(4)][-1][1]] == ["messages", "max_completion_tokens"]


@pytest.mark.parametrize(
    ("answer", "logged"),
    [
        (rejection("The model `x` does not exist, says sesame", "model"), "does not exist"),
        (http({"error": {"message": "Incorrect API key provided: ses***me"}}, "401 Unauthorized"), "MODEL_KEY"),
    ],
    ids=["400", "401"],
)
@in_a_loop
async def test_the_servers_reason_is_logged_without_the_key(tmp_path, monkeypatch, caplog, answer, logged):
    monkeypatch.setenv("PLANBRIDGE_MODEL_KEY", "sesame")
    async with model(monkeypatch, answer), served(tmp_path) as robot:
        await robot.instruct(ODD)
    assert logged in caplog.text and "sesame" not in caplog.text and "ses*" not in caplog.text


@pytest.mark.parametrize("begin", [[], ["<|begin_of_text|>"]])
@pytest.mark.parametrize(("generated", "finish"), [(["\n"], "length"), (["</s>"], "stop"), ([], "stop")])
@in_a_loop
async def test_a_continuation_is_scored_by_its_own_tokens_alone(monkeypatch, begin, generated, finish):
    def echo(index, *own):
        tokens = [*begin, "Steps:", " 1.", *own, *generated]
        offsets = [len("".join(tokens[:count])) for count in range(len(tokens))]
        values = [None, *(-len(token) for token in tokens[1:])]
        logprobs = {"tokens": tokens, "token_logprobs": values, "text_offset": offsets}
        return {"index": index, "finish_reason": finish, "logprobs": logprobs}

    async with model(monkeypatch, http({"choices": [echo(2, " go", "(x)"), echo(0), echo(1, " done", "()")]})):
        assert await score_at(Endpoint.from_environment(), "Steps: 1.", [" done()", " go(x)"]) == [[-5, -2], [-3, -3]]


@in_a_loop
async def test_the_planners_own_reason_stands_if_the_model_sees_nothing_to_do(tmp_path, monkeypatch):
    async with model(monkeypatch, results()), served(tmp_path) as robot:
        await robot.instruct("Mow the lawn")
    assert robot.said == ['I have no skill for "mow".']


@in_a_loop
async def test_a_model_cannot_override_the_preference(tmp_path, monkeypatch):
    async with model(monkeypatch, results(BREAD_IN), results(BREAD_IN)), planner(tmp_path) as url:
        robot = await Robot().connect(url, init=False)
        await robot.ask("init", {"robot_desc": robot.skills, "preference": "Never put bread in the fridge."})
        await robot.instruct(ODD)
        await robot.socket.close()
    assert robot.said[0].endswith("another way?")


@in_a_loop
async def test_a_new_instruction_does_not_wait_for_the_model(tmp_path, monkeypatch):
    monkeypatch.setenv("PLANBRIDGE_MODEL_TIMEOUT_SEC", "1000")
    async with model(monkeypatch, None) as requests, served(tmp_path) as robot:
        await robot.tell(ODD)
        await robot.request()
        await requests.get()
        assert await robot.instruct("(visited sofa_1)") == "success"


@in_a_loop
async def test_the_plan_command_shows_the_proposal(tmp_path, monkeypatch):
    scene = tmp_path / "scene.bddl"
    scene.write_text(Robot().environment()["bddl"])
    async with model(monkeypatch, results(BREAD_IN)):
        outcome = await planbridge("plan", "--scene", scene, ODD)
    assert outcome == (1, "Do you want me to put the bread in the fridge?\n", "")


@pytest.mark.parametrize(("name", "value"), [("URL", "127.0.0.1:8080"), ("KEY", "a\nb"), ("TIMEOUT_SEC", "soon")])
@in_a_loop
async def test_a_faulty_setting_is_named_at_the_start(tmp_path, monkeypatch, name, value):
    async with model(monkeypatch):
        monkeypatch.setenv(f"PLANBRIDGE_MODEL_{name}", value)
        with pytest.raises(SetupError, match=f"PLANBRIDGE_MODEL_{name}"):
            async with planner(tmp_path):
                pass


def test_a_large_scene_is_cut_down_to_what_the_text_may_name():
    scene = Scene({f"book_{number}": "book" for number in range(1000)} | {"vase_1": "vase"})
    shown = things_shown("Do something about the vases", scene)
    assert len(shown) == MAX_THINGS_SHOWN and "vase_1" in shown
