"""A planner that does what its script says, however wrong."""

import json
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from evaluation import wire


class CannedPlanner:
    """Each connection gets the next script, at its first instruction. `heard` has each robot's requests.

    A script's lines are `do ACTION`, `say TEXT`, `status STATUS`, `frame TEXT`, `fall silent` and `hang up`.
    """

    def __init__(self, scripts):
        self._scripts, self.heard = iter(scripts), []

    @asynccontextmanager
    async def listening(self):
        async with serve(self._serve, "127.0.0.1", 0, max_size=None, compression=None) as server:
            yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/keepalive"

    async def _serve(self, socket):
        lines, heard = iter(next(self._scripts)), []
        self.heard.append(heard)

        async def receive(kind):
            while True:
                message = json.loads(await socket.recv())
                if not message["msg_type"].endswith("_reply"):
                    heard.append(message)
                if message["msg_type"] == kind:
                    return message["content"]

        async def write(text, **more):
            await socket.send(wire.request("human_interact", {"text": text, "instruction_id": instruction, **more}))

        with suppress(ConnectionClosed):
            while instruction := (await receive("human_interact"))["instruction_id"]:
                for line in lines:
                    match line.split(" ", 1):
                        case "do", action:
                            actions = {"actions": [{"action": action}], "interrupt": False}
                            await socket.send(wire.request("actions", actions))
                            await receive("action_feedback")
                        case "say", text:
                            await write(text)
                        case "status", status:
                            await write(repr({"plan_task": ["task", status]}), human_id="SYSTEM_TASK_STATUS")
                        case "frame", text:
                            await socket.send(text)
                        case "fall", "silent":
                            await socket.wait_closed()
                        case _:
                            assert line == "hang up", line
                            return
                await write("Instruction Processed", human_id="SYSTEM_INSTRUCTION")
