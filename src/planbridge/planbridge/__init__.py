"""`from planbridge import Robot` gives the client for programs. See docs/how-to/programs.md."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from planbridge.api import *  # noqa: F403

__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """The client is imported when it is asked for, so that no command waits for it."""
    if name[0].isupper():
        from planbridge import api

        if name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
