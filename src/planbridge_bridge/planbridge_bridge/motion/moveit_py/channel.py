"""Messages between the bridge and its moveit_py process: pickles, on a socket pair that only those two hold."""

from __future__ import annotations

import asyncio
import pickle
import struct
from typing import Any, BinaryIO

STOP = "stop"  # the one request that has no answer, and does not wait its turn
_LENGTH = struct.Struct("!I")


def pack(message: Any) -> bytes:
    """A message as a pickle, prefixed with its length."""
    data = pickle.dumps(message)
    return _LENGTH.pack(len(data)) + data


def read(stream: BinaryIO) -> Any:
    """Raises EOFError once the other end has gone, as `receive` does."""
    header = stream.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        raise EOFError
    return pickle.loads(stream.read(*_LENGTH.unpack(header)))


async def receive(stream: asyncio.StreamReader) -> Any:
    """Read one message. Raises IncompleteReadError if the other end has closed."""
    header = await stream.readexactly(_LENGTH.size)
    return pickle.loads(await stream.readexactly(*_LENGTH.unpack(header)))
