"""The Model Context Protocol's SDK, installed the first time that it is needed."""

import importlib
import importlib.metadata
import sys
from pathlib import Path

from planbridge.environment.cache import SetupError, cache_root
from planbridge.environment.jobs import complete
from planbridge.environment.prefixes import PYTHON_NAME
from planbridge.environment.python_packages import locked_extra


def provide_mcp() -> None:
    """Make it importable here. An environment that is not `./run`'s own is left as it is."""
    if sys.version_info < (3, 11):
        raise SetupError(
            f"the MCP SDK needs Python 3.11 or later, and this is {PYTHON_NAME}. See docs/how-to/programs.md."
        )
    if not Path(sys.prefix).is_relative_to(cache_root()):
        if not any(it.version.startswith("2.") for it in importlib.metadata.distributions(name="mcp")):
            raise SetupError("version 2 of the MCP SDK is missing. Install planbridge with its extra `mcp`.")
        return
    complete([sdk := locked_extra("mcp", "installing the MCP SDK")])
    sys.path.insert(0, str(sdk.entry.path / "packages"))  # a system's own cryptography may be too old
    importlib.invalidate_caches()
