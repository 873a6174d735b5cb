"""Pretrained models, from a folder or by their name on the Hugging Face hub."""

from __future__ import annotations

import contextlib
import hashlib
import importlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

# Weights as safetensors alone, which run no code when they are loaded.
_WANTED = ["*.json", "*.txt", "*.model", "model.safetensors", "model-*.safetensors"]


class ModelError(Exception):
    """A model cannot be had or used. The message says what to do."""


def optional(module: str, extra: str = "models") -> Any:
    """Imports a module of an optional extra. Raises ModelError, which says how to install it, if it is missing."""
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ModelError(f'this needs the extra `{extra}`: use ./run, or pip install ".[{extra}]" ({error})') from None


def folder_of(name: str, extra: str = "models") -> str:
    """Downloads what is missing, with a progress bar on standard error. A model that is here needs no network."""
    if Path(name).expanduser().is_dir():
        return str(Path(name).expanduser())
    hub = optional("huggingface_hub", extra)
    files = {"allow_patterns": _WANTED, "ignore_patterns": ["*/*"]}
    with contextlib.suppress(OSError, ValueError):
        kept = Path(hub.snapshot_download(name, local_files_only=True, **files))
        if (kept / "model.safetensors").exists() and (kept / "config.json").exists():
            return str(kept)
    try:
        return str(hub.snapshot_download(name, **files))
    except Exception as error:  # the hub's client passes on those of its HTTP library
        raise ModelError(f"'{name}' is no folder, and cannot be downloaded: {_first_line(error)}") from None


def converted(weights: Path, form: str, convert: Callable[[Path], None]) -> Path:
    """A file that is made from a model's weights once, and kept in the user's cache."""
    status = weights.stat()
    key = hashlib.sha256(f"{weights.resolve()} {status.st_size} {status.st_mtime_ns}".encode()).hexdigest()[:12]
    file = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "planbridge-models", f"{key}-{form}")
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f"{file.name}.{os.getpid()}")
        try:
            convert(draft)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    return file


@contextlib.contextmanager
def loading(name: str, kind: str) -> Iterator[tuple[Any, str]]:
    """Gives transformers and the model's folder, and puts a failure to load into words."""
    optional("torch")
    transformers, folder = optional("transformers"), folder_of(name)
    transformers.utils.logging.disable_progress_bar()  # that for reading the weights
    optional("huggingface_hub.utils").enable_progress_bars()
    try:
        yield transformers, folder
    except (OSError, ValueError, KeyError, ImportError, RuntimeError) as error:
        raise ModelError(f"'{name}' cannot be loaded as {kind}: {_first_line(error)}") from None


def _first_line(error: Exception) -> str:
    return (str(error).strip() or repr(error)).splitlines()[0][:300]
