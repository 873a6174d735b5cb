"""Runs the steps of a set-up side by side, shows progress, and leaves no process behind when it is stopped."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from planbridge.environment.cache import CacheEntry, SetupError, cache_root, report, setup_lock
from planbridge.environment.pruning import hold, prune

PROGRESS_PERIOD_SEC = 15
GRACE_SEC = 3
LOG_LINES_SHOWN = 25


class Shell:
    """Starts commands, each in a process group of its own so that its children can be stopped with it."""

    def __init__(self, lock_descriptor: int) -> None:
        self._lock_descriptor = lock_descriptor
        self._guard = threading.Lock()
        self._running: set[subprocess.Popen[bytes]] = set()
        self._stopped = False

    def run(self, command: Sequence[str | Path], log: Path, environ: Mapping[str, str]) -> None:
        with self._guard, log.open("ab") as output:
            if self._stopped:
                raise SetupError("set-up was stopped")
            process = subprocess.Popen(
                command,
                env=environ,
                cwd=log.parent,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                pass_fds=[self._lock_descriptor],
            )
            self._running.add(process)
        failed = process.wait()
        with self._guard:
            self._running.discard(process)
        if failed:
            tail = "\n".join(log.read_text(errors="replace").splitlines()[-LOG_LINES_SHOWN:])
            raise SetupError(f"a step of the set-up failed. Run the command again to resume. {log} ends:\n{tail}")

    def stop(self) -> None:
        with self._guard:
            self._stopped = True
            running = list(self._running)
        # SIGTERM first: ninja keeps its compilers in other groups, and passes it on to them.
        for number in (signal.SIGTERM, signal.SIGKILL):
            for process in running:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, number)
            deadline = time.monotonic() + GRACE_SEC
            while any(map(_group_lives, running)) and time.monotonic() < deadline:
                time.sleep(0.02)


def _group_lives(process: "subprocess.Popen[bytes]") -> bool:
    try:
        os.killpg(process.pid, 0)
    except ProcessLookupError:
        return False
    return True


@dataclass(frozen=True)
class SetupStep:
    """Fills one cache entry by `make`, once the steps in `after` are done. `title` is shown meanwhile."""

    title: str
    entry: CacheEntry
    make: Callable[[Shell], None]
    after: Sequence["SetupStep"] = ()
    check: Callable[[], None] = lambda: None  # Raises if a tool is missing, before anything is downloaded.


def complete(steps: Sequence[SetupStep]) -> None:
    """Do the steps that are not done yet. Each stands after those that it waits for."""
    if all(hold(step.entry) for step in steps):
        return
    with setup_lock() as lock_descriptor:
        missing = [step for step in steps if not hold(step.entry)]
        for step in missing:
            step.check()
        if missing:
            _make_all(missing, Shell(lock_descriptor))
            for step in missing:
                hold(step.entry)
            prune()


def _make_all(steps: Sequence[SetupStep], shell: Shell) -> None:
    report(f"setting up in {cache_root()}, which can take a few minutes")
    started = time.monotonic()
    futures: dict[CacheEntry, Future[None]] = {}
    active: list[str] = []

    def make(step: SetupStep) -> None:
        for earlier in step.after:
            if earlier.entry in futures:
                futures[earlier.entry].result()
        report(step.title)
        active.append(step.title)
        with step.entry.making():
            step.make(shell)
        active.remove(step.title)

    with ThreadPoolExecutor(len(steps)) as pool:
        try:
            for step in steps:
                futures[step.entry] = pool.submit(make, step)
            while True:
                done, pending = wait(futures.values(), PROGRESS_PERIOD_SEC, FIRST_EXCEPTION)
                for future in done:
                    future.result()
                if not pending:
                    break
                report(
                    f"{len(done)} of {len(steps)} steps done in {time.monotonic() - started:.0f} s; {'; '.join(active)}"
                )
        finally:
            shell.stop()
    report(f"set-up took {time.monotonic() - started:.0f} s, and is kept for next time")
