"""The rules of a session, for either end, without any I/O. One session outlives its connections."""

from __future__ import annotations

import hashlib
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from planbridge_protocol.messages import Content, GetEnv, Json

MAX_FRAME_BYTES = 16 * 2**20
MAX_VALUES = 2_000_000  # each takes far more memory than its text
MAX_ID_LENGTH = 256
REMEMBERED_REQUESTS = 2000
MAX_UNACKNOWLEDGED = 256


class Code(IntEnum):
    """The `code` of a reply."""

    SUCCESS = 0
    NOT_INITIALISED = 1
    PROCESSING_ERROR = 2
    UNKNOWN_TYPE = -1
    INVALID_CONTENT = -2


@dataclass(frozen=True)
class IncomingRequest:
    """A new, valid request. It must be answered with `ProtocolSession.reply`.

    A repeat of it has the same `fingerprint`, which is None if it may be acted on any number of times.
    """

    msg_id: Any
    content: Content
    fingerprint: str | None


@dataclass(frozen=True)
class Reply:
    """The peer's answer to our request `msg_id`. Any `code` but 0 is an error, which `msg` explains."""

    msg_id: str
    code: int
    msg: str
    content: Json


@dataclass(frozen=True)
class Answered:
    """A request that the session answers itself, as it is repeated, unknown or invalid."""

    frame: bytes
    why: str


@dataclass(frozen=True)
class Dropped:
    """A frame that is ignored and gets no reply. `why` is for the log."""

    why: str


class Encoded(dict[str, Any]):
    """A large field of a reply's content, turned into JSON before it is asked for. It must not be changed."""

    def __init__(self, value: Json) -> None:
        super().__init__(value)
        self.json = _frame(value)


class ProtocolSession:
    """The state machine: it frames requests, keeps them until they are answered, and detects duplicates."""

    def __init__(self, accepted: Iterable[type[Content]]) -> None:
        self._accepted = {kind.msg_type: kind for kind in accepted}
        self._replies: dict[str, bytes] = {}  # empty for a plain success, since a planner keeps millions
        self._unacknowledged: dict[str, bytes] = {}

    def request(self, content: Content, *, repeat: bool, msg_id: str | None = None) -> tuple[str, bytes]:
        """The id, new unless given, and the frame to send. With `repeat` the frame is kept until its reply comes."""
        msg_id = msg_id or str(uuid.uuid4())
        frame = _frame({"msg_type": content.msg_type, "msg_id": msg_id, "content": content.as_json()})
        if repeat:
            _keep(self._unacknowledged, msg_id, frame, MAX_UNACKNOWLEDGED)
        return msg_id, frame

    def withdraw(self, msg_id: str) -> None:
        """Do not send this request again on a new connection."""
        self._unacknowledged.pop(msg_id, None)

    def unacknowledged(self) -> list[bytes]:
        """The frames to send again on a new connection, oldest first."""
        return list(self._unacknowledged.values())

    def reply(
        self, request: IncomingRequest, code: int = 0, msg: str = "success", content: Json | None = None
    ) -> bytes:
        """The frame that answers a request. It is remembered, so that a duplicate gets the same answer."""
        frame = _reply(request.content.msg_type, request.msg_id, code, msg, content)
        if key := request.fingerprint:
            _keep(self._replies, key, frame if code or content or msg != "success" else b"", REMEMBERED_REQUESTS)
        return frame

    def receive(self, frame: str | bytes) -> IncomingRequest | Reply | Answered | Dropped:
        """Classify a frame from the peer. A malformed one is answered or dropped, and raises nothing."""
        if len(frame) > MAX_VALUES and _values_in(frame) > MAX_VALUES:
            return Dropped(f"the frame has more than {MAX_VALUES:,} values")
        try:
            message = from_json(frame, cache_strings="keys")  # ids would slowly fill the cache of strings
        except (ValueError, TypeError) as error:
            return Dropped(f"the frame is not JSON: {error}")
        if not isinstance(message, dict) or not isinstance(msg_type := message.get("msg_type"), str):
            return Dropped("the frame is not a JSON object with a msg_type")
        msg_id = message.get("msg_id")
        if len(msg_type) > MAX_ID_LENGTH or isinstance(msg_id, list | dict) or len(str(msg_id)) > MAX_ID_LENGTH:
            return Dropped(f"msg_type and msg_id must each be one value of at most {MAX_ID_LENGTH} characters")
        if msg_type.endswith("_reply"):
            return self._receive_reply(str(msg_id), message)
        if msg_type not in self._accepted:
            why = f"unknown message type {msg_type!r}"
            return Answered(_reply(msg_type, msg_id, Code.UNKNOWN_TYPE, why), why)
        try:
            given = message.get("content")
            content = self._accepted[msg_type].model_validate({} if given is None else given)
        except ValidationError as error:
            why = f"invalid {msg_type}: {explain(error)}"
            return Answered(_reply(msg_type, msg_id, Code.INVALID_CONTENT, why), why)
        if (key := _fingerprint(msg_id, content)) and key in self._replies:
            reply = self._replies[key] or _reply(msg_type, msg_id, Code.SUCCESS, "success")
            return Answered(reply, f"{msg_type} {msg_id!r} is repeated")
        if key:  # a repeat that overtakes the real reply must not be acted on either
            _keep(self._replies, key, b"", REMEMBERED_REQUESTS)
        return IncomingRequest(msg_id, content, key)

    def _receive_reply(self, msg_id: str, message: Json) -> Reply:
        self.withdraw(msg_id)
        try:
            code = int(message.get("code") or 0)
        except (TypeError, ValueError, OverflowError):
            code = Code.PROCESSING_ERROR
        content = message.get("content")
        return Reply(msg_id, code, str(message.get("msg") or ""), content if isinstance(content, dict) else {})


def explain(error: ValidationError) -> str:
    """The first few faults, each with its field."""
    return "; ".join(
        f"{'.'.join(['content', *map(str, fault['loc'])])}: {fault['msg'].removeprefix('Value error, ')}"
        for fault in error.errors(include_input=False)[:3]
    )


def _values_in(frame: str | bytes) -> int:
    """At most, since marks inside of strings count too."""
    return sum(map(frame.count, ",[{")) if isinstance(frame, str) else sum(map(frame.count, b",[{"))


def _fingerprint(msg_id: Any, content: Content) -> str | None:
    """The id alone makes no repeat, since a peer that counts its messages starts again at 1 when it is restarted.

    Asking for the scene changes nothing, so it is answered afresh.
    """
    if msg_id in (None, "") or isinstance(content, GetEnv):
        return None
    said = content.model_dump_json(exclude_unset=True, exclude={"image"})
    return hashlib.sha256(f"{content.msg_type} {msg_id!r} {said}".encode()).hexdigest()[:32]


def _keep(kept: dict[Any, bytes], key: Any, frame: bytes, limit: int) -> None:
    kept[key] = frame
    if len(kept) > limit:
        del kept[next(iter(kept))]


def _reply(msg_type: str, msg_id: Any, code: int, msg: str, content: Json | None = None) -> bytes:
    reply = {"msg_type": f"{msg_type}_reply", "msg_id": msg_id, "code": int(code), "msg": msg}
    if content is None:
        return _frame(reply)
    fields = (
        b"%b:%b" % (_frame(key), it.json if isinstance(it, Encoded) else _frame(it)) for key, it in content.items()
    )
    return b'%b,"content":{%b}}' % (_frame(reply)[:-1], b",".join(fields))


def _frame(message: object) -> bytes:
    return to_json(message, inf_nan_mode="null")
