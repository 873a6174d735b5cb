"""The robot's end of the documented protocol, without any extension."""

from __future__ import annotations

import json
import uuid
from collections.abc import Iterable, Mapping
from typing import Any

from websockets.asyncio.client import connect
from websockets.version import tag

Json = dict[str, Any]

_NO_PROXY: Json = {"proxy": None} if int(tag.split(".")[0]) >= 15 else {}  # earlier versions know no proxies


def dial(url: str, robot_id: str, token: str, headers: Mapping[str, str] | None = None, **options: Any) -> connect:
    """Await it, or enter it, for a connection to a planner."""
    identity = {"Robot-Id": robot_id, "Module": "planning", "Authorization": f"Bearer {token}"}
    return connect(url, additional_headers={**identity, **(headers or {})}, max_size=None, **_NO_PROXY, **options)


def introduction(name: str, functions: Iterable[Json]) -> Json:
    """The content of `init`."""
    return {"name": name, "robot_desc": [{"type": "function", "function": it} for it in functions]}


def request(kind: str, content: Json, msg_id: str | None = None) -> str:
    """A frame that asks for a reply."""
    return json.dumps({"msg_type": kind, "msg_id": msg_id or str(uuid.uuid4()), "content": content})


def acknowledgement(message: Json, content: Json | None = None) -> str:
    """The frame that accepts a request."""
    reply = {"msg_type": f"{message['msg_type']}_reply", "msg_id": message["msg_id"], "code": 0, "msg": "success"}
    return json.dumps(reply if content is None else reply | {"content": content})
