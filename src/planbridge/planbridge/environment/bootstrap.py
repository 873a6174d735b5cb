"""A process that sets things up, and then becomes the command that was asked for."""

import os
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from planbridge.environment.cache import SetupError, cache_root, report

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@contextmanager
def setting_up() -> Iterator[None]:
    """A signal or a failure ends the process, with a message and no traceback."""
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        yield
    except SetupError as error:
        report(str(error))
        sys.exit(2)
    except OSError as error:
        report(f"{error}. Set-up writes to {cache_root()}; PLANBRIDGE_CACHE names another folder.")
        sys.exit(2)


def become(command: Sequence[str], environ: Mapping[str, str]) -> NoReturn:
    """Replaces this process by the command. Exits with 127 if that cannot be run."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)  # Python ignores these, and exec would pass that on.
    try:
        os.execvpe(command[0], list(command), environ)
    except OSError as error:
        report(f"cannot run {command[0]}: {error.strerror}")
        sys.exit(127)


def _stop(number: int, _frame: FrameType | None) -> NoReturn:
    for other in STOP_SIGNALS:
        signal.signal(other, lambda *_: None)  # A second Ctrl-C must not cut the clean-up short.
    report("stopped. Run the command again to resume the set-up")
    sys.exit(128 + number)
