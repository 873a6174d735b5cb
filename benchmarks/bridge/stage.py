"""The processes of one measurement: sensors, an action server, the bridge as it is shipped, and the floor."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import random
import sys
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from websockets.asyncio.server import ServerConnection, serve

from benchmarks.bridge.contenders import Json, Robot
from benchmarks.bridge.loads import LOADS, NAMESPACE, Load
from planbridge_bridge.config.perception import PerceptionConfig

READY_SEC = 60


@dataclass(frozen=True)
class Stage:
    load: Load
    bridge: Robot
    floor: Robot
    server_output: asyncio.StreamReader

    async def arrival(self, what: str, after: float) -> float:
        """When the next goal or cancel came to the server. A cancel may come twice."""
        while True:
            kind, when = (await self.server_output.readline()).decode().split()
            if kind == what and float(when) > after:
                return float(when)


async def pause() -> None:
    """Of random length, so that no contender keeps step with TF or the camera."""
    await asyncio.sleep(random.uniform(0.004, 0.009))


def robot_file(load: Load, image_size: int | None) -> Json:
    """Only what says which parts the robot has. Every setting keeps its default."""
    perception: Json = {"tf": "tf", **({"image_size": image_size} if image_size else {})}
    if load.camera:
        perception["cameras"] = {"head": {"image": "image", "info": "info", "axes": "body"}}
    if load.things:
        perception["detections"] = [{"topic": "detections"}]
    drive = {
        "description": "Drive along the map's x axis",
        "parameters": {"x": {"type": "number"}},
        "action": "navigate_to_pose",
        "type": "nav2_msgs/action/NavigateToPose",
        "message": {"pose": {"header": {"frame_id": "map"}, "pose": {"position": {"x": "${x}"}}}},
    }
    body = {"version": 1, "robot": {"id": "bench"}, "base": {}, "places": {"door": {"at": [3, 0]}}}
    return body | {"planner": {"send_graph": True}, "perception": perception, "skills": {"custom": {"drive": drive}}}


@contextlib.asynccontextmanager
async def staged(load_name: str, image_size: int | None = None) -> AsyncIterator[Stage]:
    load, sockets = LOADS[load_name], {name: asyncio.Future[ServerConnection]() for name in ("/bridge", "/floor")}

    async def hold(socket: ServerConnection) -> None:
        assert socket.request
        sockets[socket.request.path].set_result(socket)
        await socket.wait_closed()

    async with contextlib.AsyncExitStack() as parts:
        planner = await parts.enter_async_context(serve(hold, "127.0.0.1", 0, max_size=None, compression=None))
        url = f"ws://127.0.0.1:{next(iter(planner.sockets)).getsockname()[1]}"
        config = Path(parts.enter_context(tempfile.TemporaryDirectory()), "robot.yaml")
        config.write_text(json.dumps(robot_file(load, image_size)))

        async def start(*command: object, **options: Any) -> asyncio.subprocess.Process:
            child = await asyncio.create_subprocess_exec(sys.executable, "-m", *map(str, command), **options)
            parts.push_async_callback(_end, child)
            return child

        server = await start("benchmarks.bridge.server", stdout=asyncio.subprocess.PIPE)
        for topic in ["tf", *["image", "info"] * bool(load.camera), *["detections"] * bool(load.things)]:
            await start("benchmarks.bridge.sensors", load_name, topic)
        floor = await start(
            "benchmarks.bridge.floor", f"{url}/floor", load_name, image_size or PerceptionConfig().image_size
        )
        bridge = await start(
            *("planbridge", "bridge", "--config", config, "--planner-url", f"{url}/bridge"),
            *("--ros-args", "-r", f"__ns:={NAMESPACE}", "--log-level", "warn"),
            env=os.environ | {"ROS_HOME": str(config.parent)},  # or it would remember the things of another load
        )
        robots = [
            Robot(await asyncio.wait_for(sockets[path], READY_SEC), child.pid)
            for path, child in (("/bridge", bridge), ("/floor", floor))
        ]
        assert server.stdout
        stage = Stage(load, robots[0], robots[1], server.stdout)
        await asyncio.wait_for(_senses_everything(stage), READY_SEC)
        yield stage


def shows_everything(scene: Json, load: Load) -> bool:
    things = sum(node["category"] not in ("place.n.01", "floor.n.01") for node in scene["graph"]["nodes"])
    return things == load.things and len(scene["image"]) == bool(load.camera)


async def _senses_everything(stage: Stage) -> None:
    await stage.bridge.next("send_env")
    while not shows_everything((await stage.bridge.ask("get_env"))[1], stage.load):
        await asyncio.sleep(0.2)
    while stage.load.camera and not (await stage.floor.ask("get_env"))[1]["image"]:
        await asyncio.sleep(0.2)


async def _end(child: asyncio.subprocess.Process) -> None:
    if child.returncode is None:
        child.terminate()
    await child.wait()
