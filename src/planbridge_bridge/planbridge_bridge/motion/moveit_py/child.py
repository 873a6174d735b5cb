"""The process that hosts moveit_py. One thread works on requests, and the main thread stays free to stop the arm."""

from __future__ import annotations

import contextlib
import os
import signal
import socket
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from planbridge_bridge.motion.moveit_py import channel

REPEAT_STOP_SEC = 0.05
STUCK_STOP_SEC = 30


def serve(bridge: socket.socket, params_file: str, namespace: str, use_sim_time: bool) -> None:
    """Until the bridge has gone and the arm is still."""
    worker = ThreadPoolExecutor(1)
    session = worker.submit(_open, params_file, namespace, use_sim_time)

    def answer(method: str, arguments: tuple[Any, ...]) -> None:
        try:
            reply: tuple[Any, str | None] = getattr(session.result(), method)(*arguments), None
        except Exception as error:
            reply = None, str(error) or repr(error)
        bridge.sendall(channel.pack(reply))

    def stop() -> None:
        if session.done() and not session.exception():
            signal.alarm(STUCK_STOP_SEC)  # ends the process: MoveIt waits for ever on a controller that has died
            session.result().stop()
            signal.alarm(0)

    motion: Future[None] | None = None
    with contextlib.suppress(EOFError, OSError), bridge.makefile("rb") as requests:
        while True:
            method, arguments = channel.read(requests)
            if method == channel.STOP:
                stop()
            else:
                work = worker.submit(answer, method, arguments)
                motion = work if method == "execute" else None
    while motion and not motion.cancel() and not motion.done():
        stop()
        wait([motion], REPEAT_STOP_SEC)


def _open(params_file: str, namespace: str, use_sim_time: bool) -> Any:
    from planbridge_bridge.motion.moveit_py.session import MoveItPySession

    try:
        return MoveItPySession(params_file, namespace, use_sim_time)
    except RuntimeError as error:
        raise RuntimeError(f"it could not start from {params_file}: {error}") from None


if __name__ == "__main__":
    try:
        serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2], sys.argv[3], sys.argv[4] == "simulated")
    finally:
        os._exit(0)  # moveit_py's destructors can crash or hang, and a plan under way cannot be interrupted
