"""Plays the robot's side of a recording to a planner, and finds where that answers differently."""

from __future__ import annotations

import asyncio
import contextlib
import json
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import ValidationError
from websockets.asyncio.client import ClientConnection

from planbridge_protocol import system_messages
from planbridge_protocol.dialing import Address, dial
from planbridge_protocol.journal import JournalEntry, content_of, frame_of
from planbridge_protocol.messages import Actions, Environment, HumanInteract, Json

ENDED = "ended the instruction"
_REPEATED = ("init", "send_env", "human_interact", "action_feedback")


@dataclass
class Comparison:
    """Of one instruction. Each difference is what was recorded, and what came now."""

    instruction: str
    alike: int = 0
    differences: list[tuple[str, str]] = field(default_factory=list)


async def rehearse(
    entries: list[JournalEntry], address: Callable[[], Address], patience_sec: float
) -> list[Comparison]:
    """Once the actions differ, the recorded reports no longer fit. It then goes on at the next instruction, anew."""
    script, comparisons = _Script(entries), list[Comparison]()
    while script.has_an_instruction_left():
        async with dial(address()) as socket:
            await _Rehearsal(socket, script, patience_sec).run(comparisons)
    return comparisons


class _Script:
    """The recorded requests, each once, and what the robot had last declared and seen."""

    def __init__(self, entries: list[JournalEntry]) -> None:
        once = {(entry.data.get("from"), str(frame_of(entry).get("msg_id")), _type(entry)): entry for entry in entries}
        self._left = [entry for entry in once.values() if _type(entry)][::-1]
        self.init: Json | None = None
        self.environment: Json = {}

    def has_an_instruction_left(self) -> bool:
        while self._left and not _is_instruction(self._left[-1]):
            self.next()
        return bool(self._left)

    def next(self) -> JournalEntry | None:
        if not self._left:
            return None
        content = content_of(entry := self._left.pop())
        if _type(entry) == "init":
            self.init = content
        elif entry.data.get("from") == "robot" and ("bddl" in content or "graph" in content):
            self.environment = {key: content[key] for key in Environment.model_fields if key in content}
        return entry


class _Rehearsal:
    def __init__(self, socket: ClientConnection, script: _Script, patience_sec: float) -> None:
        self._socket, self._script, self._patience_sec = socket, script, patience_sec
        self._entries: dict[str, Json] = {}  # the live list's, by their recorded ids

    async def run(self, comparisons: list[Comparison]) -> None:
        if self._script.init:
            await self._send("init", self._script.init)
        if self._script.environment:
            await self._send("send_env", self._script.environment | {"timestamp": int(time.time())})
        while entry := self._script.next():
            kind, content = _type(entry), content_of(entry)
            if entry.data.get("from") == "robot":
                if _is_instruction(entry):
                    comparisons.append(Comparison(str(content.get("text"))))
                if kind in _REPEATED:
                    await self._send(kind, content | self._live_last_action(content))
            elif (recorded := _in_words(kind, content)) and not await self._compare(recorded, content, comparisons[-1]):
                return

    async def _compare(self, recorded: str, content: Json, comparison: Comparison) -> bool:
        """Whether the recording still fits."""
        try:
            live, live_content = await asyncio.wait_for(self._next_answer(), self._patience_sec)
        except asyncio.TimeoutError:
            live, live_content = f"nothing for {self._patience_sec:g} s", {}
        if live != recorded:
            comparison.differences.append((recorded, live))
            return live.startswith("said") and recorded.startswith("said")
        comparison.alike += 1
        if content.get("actions"):
            pairs = zip(Actions(**content).actions, Actions(**live_content).actions, strict=True)
            self._entries = {str(then.action_id): now.as_json() for then, now in pairs}
        return True

    async def _next_answer(self) -> tuple[str, Json]:
        while True:
            frame = json.loads(await self._socket.recv())
            kind, content = str(frame.get("msg_type")), frame.get("content") or {}
            if kind.endswith("_reply"):
                if frame.get("code"):
                    return f"refused {kind.removesuffix('_reply')}: {frame.get('msg')}", {}
                continue
            reply = {"msg_type": f"{kind}_reply", "msg_id": frame.get("msg_id"), "code": 0, "msg": "success"}
            if kind == "get_env":
                reply["content"] = self._script.environment | {"timestamp": int(time.time())}
            await self._socket.send(json.dumps(reply))
            if words := _in_words(kind, content):
                return words, content

    def _live_last_action(self, content: Json) -> Json:
        last = content.get("last_action")
        live = self._entries.get(str(last.get("action_id"))) if isinstance(last, dict) else None
        return {"last_action": live} if live else {}

    async def _send(self, kind: str, content: Json) -> None:
        await self._socket.send(json.dumps({"msg_type": kind, "msg_id": str(uuid.uuid4()), "content": content}))


def _type(entry: JournalEntry) -> str:
    return str(frame_of(entry).get("msg_type") or "")


def _is_instruction(entry: JournalEntry) -> bool:
    is_said = entry.data.get("from") == "robot" and _type(entry) == "human_interact"
    return is_said and not str(content_of(entry).get("human_id")).startswith(system_messages.PREFIX)


def _in_words(kind: str, content: Json) -> str | None:
    """What the planner did, or None for what is not compared."""
    with contextlib.suppress(ValidationError):
        if kind == "actions":
            sent = Actions.model_validate(content)
            return f"sent {', '.join(entry.action for entry in sent.actions) or 'an interrupt'}"
        if kind == "human_interact":
            said = HumanInteract.model_validate(content)
            if not system_messages.is_system(said):
                return f"said {said.text}"
            return ENDED if system_messages.says(said, system_messages.PROCESSED) else None
    return None
