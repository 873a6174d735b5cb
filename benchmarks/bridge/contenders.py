"""The far end of each contender's WebSocket."""

from __future__ import annotations

import asyncio
import contextlib
import json
import time
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Any

from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed

from benchmarks.bridge.loads import NAMESPACE

PATIENCE_SEC = 10
PICTURE_EVERY_SEC = 10  # as often as the bridge sends its scene unasked

Json = dict[str, Any]


class Contender:
    """It reads whatever comes, and sorts it by kind."""

    def __init__(self, socket: Connection, pid: int) -> None:
        self.pid, self._socket = pid, socket
        self._inbox: dict[str, asyncio.Queue[tuple[float, Json]]] = defaultdict(asyncio.Queue)
        self._reading = asyncio.create_task(self._read())

    async def send(self, message: Json) -> float:
        """When it left."""
        frame, now = json.dumps(message), time.monotonic()
        await self._socket.send(frame)
        return now

    async def next(self, kind: str) -> tuple[float, Json]:
        """When the next message of a kind came, and its content."""
        return await asyncio.wait_for(self._inbox[kind].get(), PATIENCE_SEC)

    async def _read(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for frame in self._socket:
                await self._take(time.monotonic(), frame)

    async def _take(self, when: float, frame: str | bytes) -> None:
        raise NotImplementedError


class Robot(Contender):
    """The bridge or the floor, as its planner sees it."""

    async def request(self, kind: str, content: Json) -> float:
        return await self.send({"msg_type": kind, "msg_id": str(uuid.uuid4()), "content": content})

    async def ask(self, kind: str) -> tuple[float, Json]:
        """The seconds until the reply, and its content."""
        sent = await self.request(kind, {})
        came, content = await self.next(f"{kind}_reply")
        return came - sent, content

    async def _take(self, when: float, frame: str | bytes) -> None:
        message = json.loads(frame)
        if not (kind := message["msg_type"]).endswith("_reply"):
            await self.send({"msg_type": f"{kind}_reply", "msg_id": message["msg_id"], "code": 0, "msg": "success"})
        self._inbox[kind].put_nowait((when, message.get("content")))


class Skill:
    """One way of making a robot drive. `ending` is the kind of message that it sends once it has stopped."""

    def __init__(self, robot: Robot, action: str, list_length: int, ending: str | None) -> None:
        self._robot, self._ending = robot, ending
        self._entries = [{"action_id": number + 1, "action": action} for number in range(list_length)]

    async def start(self) -> float:
        return await self._robot.request("actions", {"actions": self._entries, "interrupt": False})

    async def interrupt(self) -> float:
        return await self._robot.request("actions", {"actions": [], "interrupt": True})

    async def stopped(self) -> None:
        if self._ending and (report := (await self._robot.next(self._ending))[1])["status"] != "interrupt":
            raise RuntimeError(f"the bridge reports: {report['error_message']}")


class Rosbridge(Contender):
    ACTION = f"{NAMESPACE}/navigate_to_pose"
    _goal_id = ""

    async def start(self) -> float:
        self._inbox.clear()  # of the result of a goal that was given up
        self._goal_id, goal = (
            str(uuid.uuid4()),
            {"pose": {"header": {"frame_id": "map"}, "pose": {"position": {"x": 3}}}},
        )
        which = {"id": self._goal_id, "action": self.ACTION, "action_type": "nav2_msgs/action/NavigateToPose"}
        return await self.send({"op": "send_action_goal", **which, "args": goal})

    async def interrupt(self) -> float:
        return await self.send({"op": "cancel_action_goal", "id": self._goal_id, "action": self.ACTION})

    async def stopped(self) -> None:
        await self.next("action_result")

    @contextlib.asynccontextmanager
    async def subscribed(self, has_camera: bool, picture_every_sec: float) -> AsyncIterator[None]:
        """In its cheapest encoding, which passes the serialized message on."""
        topics = [("tf", "tf2_msgs/msg/TFMessage", 0.0), ("image", "sensor_msgs/msg/Image", picture_every_sec)]
        for topic, kind, every_sec in topics[: 1 + has_camera]:
            how = {"type": kind, "compression": "cbor-raw", "throttle_rate": round(1000 * every_sec)}
            await self.send({"op": "subscribe", "topic": f"{NAMESPACE}/{topic}", **how})
        yield
        for topic, _, _ in topics[: 1 + has_camera]:
            await self.send({"op": "unsubscribe", "topic": f"{NAMESPACE}/{topic}"})

    async def _take(self, when: float, frame: str | bytes) -> None:
        if isinstance(frame, str):
            message = json.loads(frame)
            self._inbox[message["op"]].put_nowait((when, message))
