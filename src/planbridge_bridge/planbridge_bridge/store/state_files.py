"""The small files in which the bridge's state persists across restarts."""

from __future__ import annotations

import contextlib
import logging
import os
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

State = TypeVar("State", bound=BaseModel)
log = logging.getLogger(__name__)


def state_path(node: Any, what: str) -> Path:
    """The path of a node's state file called `what`. Each node of each ROS domain has its own."""
    name = f"{node.context.get_domain_id()}{node.get_fully_qualified_name()}".replace("/", ".")
    return state_folder() / f"{what}.{name}"


def state_folder() -> Path:
    """`$ROS_HOME/planbridge`, by default `~/.ros/planbridge`."""
    return Path(os.environ.get("ROS_HOME") or Path.home() / ".ros", "planbridge")


def read_state(path: Path, model: type[State]) -> State | None:
    """Load a state file. None if it is missing, or unreadable, which is logged."""
    try:
        return model.model_validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValidationError) as error:
        log.warning("%s cannot be read (%s), so the bridge starts without it", path, type(error).__name__)
        return None


def write_state(path: Path, content: BaseModel) -> None:
    """Replace a state file atomically, readable by its owner alone. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    (draft := path.with_name(f"{path.name}.new")).touch()
    draft.chmod(0o600)  # it may say who and what is in the home
    draft.write_text(content.model_dump_json(), encoding="utf-8")
    draft.replace(path)


def flush_state(path: Path) -> None:
    """Wait until a file, or its absence, would outlast a power cut."""
    for each in (path, path.parent):
        with contextlib.suppress(OSError):
            descriptor = os.open(each, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
