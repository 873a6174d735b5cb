"""A robot that reports scenes, takes an instruction, and stops at its first list."""

from __future__ import annotations

import asyncio
import json
import os
import time
import uuid
from collections.abc import Iterator
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from planbridge_planner.usual_robot import usual_skills

REPORT_EVERY_SEC = 10.0
_INSTRUCTION = "Put all the apples in the fridge."
_INIT = json.dumps({"robot_desc": [{"type": "function", "function": skill.as_json()} for skill in usual_skills()]})


class Robot:
    """`scenes` are environments as JSON. Each differs from the one before, so the planner has to read them all."""

    def __init__(self, socket: ClientConnection, scenes: Iterator[str]) -> None:
        self._socket = socket
        self._scenes = scenes
        self._replies: dict[str, asyncio.Future[None]] = {}
        self._first_list_at = 0.0
        self._processed = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def connect(cls, url: str, scenes: Iterator[str]) -> Robot:
        headers = {"Robot-Id": uuid.uuid4().hex, "Authorization": f"Bearer {os.environ['PLANBRIDGE_TOKEN']}"}
        robot = cls(await connect(url, additional_headers=headers, compression=None, ping_interval=None), scenes)
        await robot.ask("init", _INIT)
        return robot

    def leave(self) -> None:
        self._listening.cancel()
        self._socket.transport.abort()

    async def ask(self, kind: str, content: str) -> None:
        """Returns when the planner has acknowledged it."""
        reply = self._replies[msg_id := str(uuid.uuid4())] = asyncio.get_running_loop().create_future()
        await self._socket.send(f'{{"msg_type": "{kind}", "msg_id": "{msg_id}", "content": {content}}}')
        await reply

    async def report(self) -> None:
        await self.ask("send_env", next(self._scenes))

    async def first_action_sec(self) -> float:
        self._processed.clear()
        began = time.perf_counter()
        await self.ask("human_interact", json.dumps({"text": _INSTRUCTION, "instruction_id": str(uuid.uuid4())}))
        await self._processed.wait()
        if self._first_list_at < began:
            raise RuntimeError("the planner ended an instruction without sending actions")
        return self._first_list_at - began

    async def _listen(self) -> None:
        async for frame in self._socket:
            message = json.loads(frame)
            if not message["msg_type"].endswith("_reply"):
                await self._answer(message)
            elif reply := self._replies.pop(message["msg_id"], None):
                reply.set_exception(RuntimeError(message["msg"])) if message["code"] else reply.set_result(None)

    async def _answer(self, message: dict[str, Any]) -> None:
        kind, arrived = message["msg_type"], time.perf_counter()
        content = f', "content": {next(self._scenes)}' if kind == "get_env" else ""
        await self._socket.send(f'{{"msg_type": "{kind}_reply", "msg_id": "{message["msg_id"]}", "code": 0{content}}}')
        if kind == "actions":
            self._first_list_at = arrived
            stopped = {"status": "interrupt", "last_action": message["content"]["actions"][0]}
            await self._socket.send(
                json.dumps({"msg_type": "action_feedback", "msg_id": message["msg_id"], "content": stopped})
            )
        elif message["content"].get("text") == "Instruction Processed":
            self._processed.set()
