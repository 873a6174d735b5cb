import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planbridge_protocol import system_messages
from planbridge_protocol.error_codes import ErrorCode
from planbridge_protocol.messages import (
    MAX_ACTIONS,
    SENT_BY_PLANNER,
    SENT_BY_ROBOT,
    ActionFeedback,
    Heartbeat,
    HumanInteract,
    Init,
    SendEnv,
    Tool,
)
from planbridge_protocol.session import (
    REMEMBERED_REQUESTS,
    Answered,
    Dropped,
    Encoded,
    IncomingRequest,
    ProtocolSession,
    Reply,
)
from planbridge_protocol.system_messages import TaskStatus


def frame(msg_type, content=None, msg_id="1", **more):
    return json.dumps({"msg_type": msg_type, "msg_id": msg_id, "content": content, **more})


def sent(content):
    return json.loads(ProtocolSession([]).request(content, repeat=False)[1])


@pytest.fixture
def session():
    return ProtocolSession({*SENT_BY_PLANNER, *SENT_BY_ROBOT})


@pytest.mark.parametrize("content", [{}, {"graph": {"nodes": ['%b "ü"']}}, {"a": 1.5, "graph": {}, "image": [None]}])
def test_a_reply_reads_the_same_with_a_field_that_was_encoded_ahead(session, content):
    request = session.receive(frame("get_env"))
    ahead = {key: Encoded(value) if key == "graph" else value for key, value in content.items()}
    expected = {"msg_type": "get_env_reply", "msg_id": "1", "code": 0, "msg": "success", "content": content}
    assert json.loads(session.reply(request, content=ahead)) == expected


def test_requests_have_exactly_the_documented_fields():
    init = sent(Init(name="r", robot_desc=[Tool(function={"name": "rest"})]))
    assert set(init) == {"msg_type", "msg_id", "content"}
    function = {"name": "rest", "description": "", "parameters": {"type": "object", "properties": {}}}
    assert init["content"] == {
        "name": "r",
        "robot_desc": [{"type": "function", "function": function}],
        "work_mode": "STAND_ALONE",
    }
    feedback = sent(ActionFeedback(status="interrupt", bddl="(:objects) (:init)"))["content"]
    assert set(feedback) == {"status", "last_action", "error_message", "bddl", "image"}
    assert isinstance(sent(HumanInteract(text="hi", instruction_id="1"))["content"]["timestamp"], int)


def test_nan_is_never_sent():
    _, text = ProtocolSession([]).request(SendEnv(graph={"nodes": [{"position": [float("nan")]}]}), repeat=False)
    assert b"NaN" not in text
    assert json.loads(text)["content"]["graph"]["nodes"][0]["position"] == [None]


def test_loose_forms_are_accepted(session):
    content = {"text": "hi", "instruction_id": 7, "timestamp": 1.5e9 + 0.5, "human_id": None, "image": "abc", "x": 1}
    request = session.receive(frame("human_interact", content, msg_id=12, extra=True))
    assert request.content == HumanInteract(text="hi", instruction_id="7", timestamp=1_500_000_000, image=["abc"])
    assert json.loads(session.reply(request)) == {
        "msg_type": "human_interact_reply",
        "msg_id": 12,
        "code": 0,
        "msg": "success",
    }
    assert session.receive(frame("actions", {"interrupt": True})).content.actions == []
    assert session.receive(frame("actions", {"actions": ["a()", "b()"]}, "2")).content.actions[1].action_id == 2
    assert isinstance(session.receive(frame("heartbeat")), IncomingRequest)
    assert isinstance(session.receive(frame("send_env", {"graph": [{"position": [float("nan")]}]})), IncomingRequest)


@pytest.mark.parametrize(
    ("msg_type", "content", "code", "names"),
    [
        ("dance", {}, -1, "dance"),
        ("actions", {"actions": 7}, -2, "content.actions"),
        ("actions", {"actions": [{"action_id": 1}]}, -2, "content.actions.0.action"),
        ("actions", {"actions": ["a()"] * (MAX_ACTIONS + 1)}, -2, str(MAX_ACTIONS)),
        ("actions", [], -2, "content"),
        ("init", {"name": "r"}, -2, "robot_desc"),
        ("send_env", {"timestamp": 1}, -2, "bddl"),
        ("action_feedback", {"status": "fine"}, -2, "content.status"),
    ],
)
def test_a_wrong_request_gets_a_code_and_the_name_of_the_field(session, msg_type, content, code, names):
    reply = json.loads(session.receive(frame(msg_type, content)).frame)
    assert (reply["msg_type"], reply["msg_id"], reply["code"]) == (f"{msg_type}_reply", "1", code)
    assert names in reply["msg"]


def test_a_robot_does_not_take_what_only_robots_send():
    assert json.loads(ProtocolSession(SENT_BY_PLANNER).receive(frame("heartbeat")).frame)["code"] == -1


@pytest.mark.parametrize("text", ["{not json", "[]", b"\x00\xff", "{}", "[" * 100_000, frame("end", msg_id="x" * 999)])
def test_what_is_no_message_is_dropped(session, text):
    assert isinstance(session.receive(text), Dropped)


def test_nobody_answers_a_reply(session):
    assert session.receive(frame("dance_reply", code=3, msg="no")) == Reply("1", 3, "no", {})


def test_a_repeat_gets_the_same_reply_and_is_not_acted_on(session):
    reply = session.reply(session.receive(frame("end")), 2, "busy")
    assert session.receive(frame("end")).frame == reply
    assert all(isinstance(session.receive(frame("get_env")), IncomingRequest) for _ in range(2))


def test_an_id_that_comes_again_with_new_content_is_acted_on(session):
    first, second = ({"actions": [action], "instruction_id": "1"} for action in ("pick(a)", "pick(b)"))
    assert isinstance(session.receive(frame("actions", first)), IncomingRequest)
    assert isinstance(session.receive(frame("actions", second)), IncomingRequest)
    assert isinstance(session.receive(frame("actions", dict(reversed(second.items())))), Answered)


def test_a_feedback_has_a_code_and_results_and_survives_foreign_fields_of_those_names(session):
    ours = sent(ActionFeedback(status="error", error_code="shut", error_subject="fridge_1", result=[None, {"n": 2}]))
    read = session.receive(json.dumps(ours)).content
    assert (read.error_code, read.error_subject, read.result) == (ErrorCode.SHUT, "fridge_1", [None, {"n": 2}])
    read = session.receive(frame("action_feedback", {"status": "error", "error_code": 17, "result": "bad"})).content
    assert (read.error_code, read.result) == (None, None)


def test_the_memory_of_ids_is_bounded(session):
    for number in range(REMEMBERED_REQUESTS + 1):
        session.receive(frame("heartbeat", msg_id=number))
    assert isinstance(session.receive(frame("heartbeat", msg_id=1)), Answered)
    assert isinstance(session.receive(frame("heartbeat", msg_id=0)), IncomingRequest)


def test_only_unacknowledged_requests_are_repeated(session):
    (first, _), (_, second) = (session.request(Heartbeat(), repeat=True) for _ in range(2))
    session.request(Heartbeat(), repeat=False)
    session.receive(frame("heartbeat_reply", msg_id=first, code=0))
    assert session.unacknowledged() == [second]


KINDS = {*SENT_BY_PLANNER, *SENT_BY_ROBOT}
FIELDS = {name for kind in KINDS for name in kind.model_fields} | {"action", "function"}
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(sorted(FIELDS)), inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(sorted(kind.msg_type for kind in KINDS)), values)
def test_any_content_is_taken_or_refused_with_a_reply(msg_type, content):
    event = ProtocolSession(KINDS).receive(frame(msg_type, content))
    assert isinstance(event, IncomingRequest) or json.loads(event.frame)["code"] == -2


def test_a_task_status_is_a_python_literal_that_reads_back():
    status = TaskStatus('Bo\'s "tea"', "running", (("倒水", "success"), ("b", "pending")))
    message = status.message("7")
    assert message.text.startswith("{'plan_task': [") and system_messages.is_system(message)
    assert TaskStatus.read(message.text) == status


@pytest.mark.parametrize("text", ["__import__('os').getpid()", "[]", "{'plan_task': 1}", "(" * 5000, "\0"])
def test_any_other_status_is_refused_and_not_evaluated(text):
    with pytest.raises(ValueError, match="not a task status"):
        TaskStatus.read(text)
