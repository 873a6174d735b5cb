"""Pretrained models, from a folder or by their name on the Hugging Face hub."""

from __future__ import annotations

import contextlib
import importlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Weights as safetensors alone, which run no code when they are loaded.
_WANTED = ["*.json", "*.txt", "*.model", "model.safetensors", "model-*.safetensors"]


class ModelError(Exception):
    """A model cannot be had or used. The message says what to do."""


def optional(module: str) -> Any:
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ModelError(f'this needs the extra `models`: use ./run, or pip install ".[models]" ({error})') from None


def folder_of(name: str) -> str:
    """Downloads what is missing, with a progress bar on standard error. A model that is here needs no network."""
    if Path(name).expanduser().is_dir():
        return str(Path(name).expanduser())
    hub = optional("huggingface_hub")
    files = {"allow_patterns": _WANTED, "ignore_patterns": ["*/*"]}
    with contextlib.suppress(OSError, ValueError):
        kept = Path(hub.snapshot_download(name, local_files_only=True, **files))
        if (kept / "model.safetensors").exists() and (kept / "config.json").exists():
            return str(kept)
    try:
        return str(hub.snapshot_download(name, **files))
    except Exception as error:  # the hub's client passes on those of its HTTP library
        raise ModelError(f"'{name}' is no folder, and cannot be downloaded: {_first_line(error)}") from None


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
