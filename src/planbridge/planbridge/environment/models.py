"""onnxruntime, or PyTorch and transformers, installed the first time that a command needs a model."""

import importlib.util
import os
import platform
import sys
from pathlib import Path

from planbridge.environment.cache import CacheEntry, SetupError, cache_root, digest
from planbridge.environment.jobs import SetupStep, Shell, complete
from planbridge.environment.prefixes import PYTHON_NAME, extend, outer_environ
from planbridge.environment.python_packages import PYTHON_IDENTITY, locked_extra

# PyPI has only the CUDA build, of several GB.
TORCH = "torch==2.13.0+cpu"
TORCH_INDEX = "https://download.pytorch.org/whl/cpu"
TORCH_SHA256 = {
    ("python3.11", "x86_64"): "6746dbcbeb526eb61330b76b41ff1b4eb848951103a892eeb080dfa2b264667b",
    ("python3.12", "x86_64"): "4ca4a9394b0c771238a4f73590fdbbc4debad85ed0fa63d026ae1b085da7d6e2",
}


def provide_models() -> None:
    """Make them importable here and in child processes. An environment that is not `./run`'s own is left as it is."""
    is_ours = Path(sys.prefix).is_relative_to(cache_root())
    if not is_ours or all(map(importlib.util.find_spec, ("torch", "transformers", "silero_vad", "soundfile", "PIL"))):
        return
    entry = CacheEntry(f"torch-{digest(*PYTHON_IDENTITY, TORCH)}")
    torch = SetupStep("installing PyTorch for the CPU (190 MB)", entry, lambda shell: _install_torch(shell, entry))
    _provide(torch, locked_extra("models", "installing transformers"))


def provide_detector() -> None:
    """The same for what the built-in detector needs."""
    modules = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
    if not Path(sys.prefix).is_relative_to(cache_root()) or all(map(importlib.util.find_spec, modules)):
        return
    _provide(locked_extra("detector", "installing onnxruntime"))


def _provide(*steps: SetupStep) -> None:
    complete(steps)
    folders = [str(step.entry.path / "packages") for step in steps]
    sys.path += folders
    extend(environ := dict(os.environ), "PYTHONPATH", folders, last=True)
    os.environ["PYTHONPATH"] = environ["PYTHONPATH"]
    importlib.invalidate_caches()


def _install_torch(shell: Shell, entry: CacheEntry) -> None:
    """From where pip is set up to look, which may be a mirror, and else from PyTorch's own index."""
    known = TORCH_SHA256.get((PYTHON_NAME, platform.machine()))
    listing = entry.path / "requirements.txt"
    listing.write_text(f"{TORCH} --hash=sha256:{known}" if known else TORCH)
    command: list[str | Path] = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--no-user"]
    command += ["--target", entry.path / "packages", "-r", listing]
    try:
        shell.run(command, entry.log, outer_environ())
    except SetupError:
        shell.run([*command, "--index-url", TORCH_INDEX], entry.log, outer_environ())
