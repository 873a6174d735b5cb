"""The planner as its users start it."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager

PLANBRIDGE = (sys.executable, "-m", "planbridge")


@asynccontextmanager
async def planner_process(*arguments, command=(*PLANBRIDGE, "planner", "--port", "0"), **variables):
    """Gives the process, with its address as `url`. It is killed at the end if it still runs."""
    process = await asyncio.create_subprocess_exec(
        *command, *map(str, arguments), stderr=asyncio.subprocess.PIPE, env=os.environ | variables
    )
    try:
        lines = b""
        while not (url := re.search(rb"wss?://\S+/keepalive", lines)):
            line = await process.stderr.readline()
            assert line, lines.decode()
            lines += line
        process.url = url[0].decode()
        process.log = asyncio.create_task(process.stderr.read())
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def planbridge(*arguments, **variables):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        *PLANBRIDGE, *map(str, arguments), env=os.environ | variables, **pipes
    )
    output, errors = await process.communicate()
    return process.returncode, output.decode(), errors.decode()
