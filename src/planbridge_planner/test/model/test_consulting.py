"""The optional language model, played by a server that gives scripted answers."""

import base64
import json

import jsonschema
import pytest
from planner_client import Robot, in_a_loop, planner, served
from planner_model_server import BREAD_IN, ODD, completion, http, model, program
from planner_process import planbridge

from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.model.prompt import MAX_THINGS_SHOWN, things_shown
from planbridge_planner.saycan.served import score_at
from planbridge_planner.server.settings import SettingsError
from planbridge_scene.scene import Scene


@in_a_loop
async def test_a_proposal_is_carried_out_only_after_a_yes(tmp_path, monkeypatch):
    monkeypatch.setenv("PLANBRIDGE_MODEL_KEY", "secret")
    async with model(monkeypatch, program(BREAD_IN, chunked=True)) as requests, served(tmp_path) as robot:
        await robot.instruct(ODD)
        assert (robot.said, robot.tried) == (["Do you want me to put the bread in the fridge?"], [])
        assert await robot.instruct("Yes, please.") == "success"
    assert robot.home.shows("(and (inside bread_1 fridge_1) (not (open fridge_1)))")
    head, request = requests.get_nowait()
    assert head.startswith("POST /v1/chat/completions ") and "Authorization: Bearer secret" in head
    jsonschema.validate({"steps": [BREAD_IN]}, request["response_format"]["json_schema"]["schema"])


@pytest.mark.parametrize("between", ["No.", "Where is the bread?", "(visited sofa_1)"])
@in_a_loop
async def test_a_proposal_lapses_with_any_other_reply(tmp_path, monkeypatch, between):
    async with model(monkeypatch, program(BREAD_IN)), served(tmp_path) as robot:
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
    "answer",
    [
        None,
        b"",
        b"not HTTP at all",
        http({"error": "slow down"}, "429 Too Many Requests"),
        http(b"", "302 Found"),
        http(b"<html>"),
        http({"choices": []}),
        completion(json.dumps({"steps": [BREAD_IN]}) + " " * 2**20),
        program(BREAD_IN)[:-20],
        completion(None),
        completion(json.dumps({"steps": [BREAD_IN]}), finish="length"),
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
    async with model(monkeypatch, *answers, program(BREAD_IN)) as requests, served(tmp_path) as robot:
        await robot.instruct(ODD)
    assert robot.said == ["Do you want me to put the bread in the fridge?"]
    last = [requests.get_nowait() for _ in range(4)][-1][1]
    assert "max_completion_tokens" in last and not last.keys() & {"max_tokens", "temperature", "response_format"}


def thinking_unless_told(request):
    """As Ollama does, it thinks by default, and that counts against the limit."""
    thinks = request.get("reasoning_effort") != "none"
    return completion("", "length", reasoning="Let me see.") if thinks else program(BREAD_IN)


def thinking_anyway(request):
    has_room = request["max_tokens"] > 3000
    return completion(PROGRAM * has_room, "stop" if has_room else "length", reasoning="Let me see.")


PROGRAM = json.dumps({"steps": [BREAD_IN]})


@pytest.mark.parametrize(
    "answers",
    [
        [thinking_unless_told],
        [thinking_anyway],
        [completion("", reasoning_content=PROGRAM)],
        [completion(f'<think>Not {{"steps": []}}.</think>\n```json\n{PROGRAM}\n```')],
        [rejection('invalid think value: "none"', None), program(BREAD_IN)],
    ],
    ids=["can be told not to", "cannot", "answers in its thoughts", "thinks in its answer", "rejects being told"],
)
@in_a_loop
async def test_a_reasoning_model_gets_to_answer(tmp_path, monkeypatch, answers):
    async with model(monkeypatch, *answers), served(tmp_path) as robot:
        await robot.instruct(ODD)
    assert robot.said == ["Do you want me to put the bread in the fridge?"]


@in_a_loop
async def test_no_proxy_is_used_and_no_redirect_followed(tmp_path, monkeypatch):
    async with model(monkeypatch, program(BREAD_IN)) as elsewhere, served(tmp_path) as robot:
        url = Endpoint.from_environment().url
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", url.removesuffix("/v1"))
        async with model(monkeypatch, http(b"", f"307 Temporary Redirect\r\nLocation: {url}")) as requests:
            await robot.instruct(ODD)
    assert (requests.qsize(), elsewhere.qsize()) == (1, 0)


JPEG = base64.b64encode(b"\xff\xd8\xff\xe0 a picture").decode()
HEARSAY = 'A language model looked at my camera\'s picture. I have not checked what it says: "It is green."'


@pytest.mark.parametrize(
    ("question", "first", "before"),
    [
        ("Does the sofa seem cosy to you?", [program(picture=True)], ""),
        ("What colour is the bowl?", [], "I cannot tell. "),
    ],
    ids=["not read", "not in the scene"],
)
@in_a_loop
async def test_an_answer_from_the_picture_is_only_hearsay(tmp_path, monkeypatch, question, first, before):
    monkeypatch.setenv("PLANBRIDGE_MODEL_PICTURES", "1")
    async with model(monkeypatch, *first, completion("It is green.")) as requests, served(tmp_path) as robot:
        robot.environment = lambda: {**robot.home.environment(), "image": [JPEG]}
        assert await robot.instruct(question) is None
        monkeypatch.delenv("PLANBRIDGE_MODEL_PICTURES")
        await robot.instruct("What colour is the bowl?")
    assert robot.said == [before + HEARSAY, "I cannot tell."]
    *_, (_, request) = [requests.get_nowait() for _ in range(len(first) + 1)]
    assert request["messages"][-1]["content"][0]["image_url"]["url"] == f"data:image/jpeg;base64,{JPEG}"
    assert requests.empty()


@pytest.mark.parametrize(("allowed", "images"), [("", [JPEG]), ("1", []), ("1", ["file:picture.jpg"])])
@in_a_loop
async def test_only_a_picture_is_sent_and_only_if_that_is_allowed(tmp_path, monkeypatch, allowed, images):
    monkeypatch.setenv("PLANBRIDGE_MODEL_PICTURES", allowed)
    async with model(monkeypatch, *[program(picture=True)] * 2) as requests, served(tmp_path) as robot:
        robot.environment = lambda: {**robot.home.environment(), "image": images}
        await robot.instruct("Does the sofa seem cosy to you?")
    sent = [requests.get_nowait() for _ in range(requests.qsize())]
    assert sent and "image_url" not in str(sent) and "picture" not in robot.said[0]


@pytest.mark.parametrize(
    ("answer", "logged"),
    [
        (rejection("The model `x` does not exist, says sesame", "model"), "does not exist"),
        (http({"error": {"message": "Incorrect API key provided: ses***me"}}, "401 Unauthorized"), "MODEL_KEY"),
        (completion("", "length", reasoning=PROGRAM), "tokens on thinking"),
    ],
    ids=["400", "401", "thinking"],
)
@in_a_loop
async def test_the_servers_reason_is_logged_without_the_key(tmp_path, monkeypatch, caplog, answer, logged):
    monkeypatch.setenv("PLANBRIDGE_MODEL_KEY", "sesame")
    async with model(monkeypatch, answer, answer), served(tmp_path) as robot:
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
    async with model(monkeypatch, program()), served(tmp_path) as robot:
        await robot.instruct("Mow the lawn")
    assert robot.said == ['I have no skill for "mow".']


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
    async with model(monkeypatch, program(BREAD_IN)):
        outcome = await planbridge("plan", "--scene", scene, ODD)
    assert outcome == (1, "Do you want me to put the bread in the fridge?\n", "")


@pytest.mark.parametrize(
    ("name", "value"), [("URL", "127.0.0.1:8080"), ("PICTURES", "maybe"), ("KEY", "a\nb"), ("TIMEOUT_SEC", "soon")]
)
@in_a_loop
async def test_a_faulty_setting_is_named_at_the_start(tmp_path, monkeypatch, name, value):
    async with model(monkeypatch):
        monkeypatch.setenv(f"PLANBRIDGE_MODEL_{name}", value)
        with pytest.raises(SettingsError, match=f"PLANBRIDGE_MODEL_{name}"):
            async with planner(tmp_path):
                pass


def test_a_large_scene_is_cut_down_to_what_the_text_may_name():
    scene = Scene({f"book_{number}": "book" for number in range(1000)} | {"vase_1": "vase"})
    shown = things_shown("Do something about the vases", scene)
    assert len(shown) == MAX_THINGS_SHOWN and "vase_1" in shown
