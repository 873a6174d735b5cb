"""Time from an instruction to the planner's first action list, and the planner's memory, as the scene grows.

    ./run bench first_action

The floor is a bare websockets server that fetches the same scene and answers without reading it. Every trial has a
scene that the planner has not seen, so reading it is part of the time. CPU is the server's own, per trial.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import os
import re
import statistics
import sys
import tempfile
import time
import uuid
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, serve

from planbridge_planner.usual_robot import usual_skills

KINDS = "apple.n.01 book.n.02 mug.n.04 sock.n.01 pencil.n.01 plate.n.04 towel.n.01 battery.n.02 fork.n.01 candle.n.01"
TASKS = {
    "one thing, in words": "Put the bread in the fridge.",
    "a tenth of all things, in words": "Put all the apples in the fridge.",
    "a tenth of all things, formal": "(forall (?a - apple.n.01) (inside ?a fridge.n.01_1))",
}


def house(size: int, trial: int) -> str:
    """One table for every ten things, five tables to a room."""
    kinds, tables = KINDS.split(), [f"table.n.02_{number}" for number in range(size // 10)]
    things = [f"{kinds[number % 10]}_{number}" for number in range(size - len(tables) - 2)] + ["bread.n.01_1"]
    facts = [f"(inroom {table} room_{number // 5})" for number, table in enumerate(tables)]
    facts += [f"(ontop {thing} {tables[(number // 3 + trial) % len(tables)]})" for number, thing in enumerate(things)]
    names = "\n".join(f"{name} - {name.rpartition('_')[0]}" for name in [*tables, *things, "fridge.n.01_1"])
    fridge = f"(inroom fridge.n.01_1 kitchen_{trial}) (not (open fridge.n.01_1))"
    return "(:objects {})\n(:init {}\n{})".format(names, fridge, "\n".join(facts))


def request(kind: str, content: dict[str, Any]) -> str:
    return json.dumps({"msg_type": kind, "msg_id": str(uuid.uuid4()), "content": content})


async def first_list_sec(socket: ClientConnection, text: str, scene: str) -> float:
    began = time.perf_counter()
    await socket.send(request("human_interact", {"text": text, "instruction_id": "1"}))
    async for frame in socket:
        message = json.loads(frame)
        if message["msg_type"] == "get_env":
            await socket.send(
                json.dumps({**message, "msg_type": "get_env_reply", "code": 0, "content": {"bddl": scene}})
            )
        elif message["msg_type"] == "actions":
            return time.perf_counter() - began
        elif "Instruction Processed" in str(frame):
            break
    raise RuntimeError(f"no actions came for {text!r}")


async def measure(command: list[str], size: int, text: str, trials: int) -> tuple[float, float, float]:
    """The median wait and CPU time in milliseconds, and the peak memory in megabytes."""
    server = await asyncio.create_subprocess_exec(sys.executable, *command, stderr=asyncio.subprocess.PIPE)
    try:
        assert server.stderr
        url = re.findall(r"ws://\S+", (await server.stderr.readline()).decode())[0]
        waits, spent = [], []
        for trial in range(trials + 1):  # the first one warms up
            scene = house(size, trial)
            async with connect(url, additional_headers={"Robot-Id": f"r{trial}"}, compression=None) as socket:
                await socket.send(request("init", {"robot_desc": [skill.as_json() for skill in usual_skills()]}))
                await socket.recv()
                before = cpu_sec(server.pid)
                waits.append(await first_list_sec(socket, text, scene))
                spent.append(cpu_sec(server.pid) - before)
        peak_kb = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
        return 1000 * statistics.median(waits[1:]), 1000 * statistics.median(spent[1:]), int(peak_kb) / 1024
    finally:
        server.terminate()
        await server.wait()


def cpu_sec(pid: int) -> float:
    return time.clock_gettime(~pid << 3 | 2)  # Linux's id of a process's CPU clock


async def floor() -> None:
    async def answer(socket: ServerConnection) -> None:
        async for frame in socket:
            kind = json.loads(frame)["msg_type"]
            await socket.send(request({"human_interact": "get_env", "get_env_reply": "actions"}.get(kind, "end"), {}))

    async with serve(answer, "127.0.0.1", 0, max_size=None, compression=None) as server:
        print(f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}", file=sys.stderr, flush=True)
        await server.serve_forever()


async def table(trials: int) -> None:
    print("| Task | Things | First list, ms | Planner CPU, ms | Floor, ms | Ratio | Peak memory, MB |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for size in (100, 1000, 10_000):
        least, _, _ = await measure([__file__, "--floor"], size, "", trials)
        for name, text in TASKS.items():
            with tempfile.TemporaryDirectory() as folder:
                planner = ["-m", "planbridge", "planner", "--port", "0", "--data-dir", folder]
                wait, cpu, memory = await measure(planner, size, text, trials)
            print(f"| {name} | {size:,} | {wait:.1f} | {cpu:.1f} | {least:.1f} | {wait / least:.0f} | {memory:.0f} |")


if __name__ == "__main__":
    os.environ.update(no_proxy="127.0.0.1", PLANBRIDGE_TOKEN="", PLANBRIDGE_DATABASE_URL="")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=9)
    parser.add_argument("--floor", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    asyncio.run(floor() if options.floor else table(options.trials))
