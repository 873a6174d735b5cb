"""Text to speech, by espeak-ng."""

from __future__ import annotations

import re
import shutil
import subprocess
from pathlib import Path

from planbridge_models.hub import ModelError

MAX_CHARS = 1000
LONGEST_SEC = 120
_SCRIPTS = {"ru": re.compile("[\u0400-\u04ff]"), "cmn": re.compile("[\u4e00-\u9fff]")}


class Voice:
    """Without a `name`, the voice is English, Russian or Mandarin, by the text's script."""

    def __init__(self, name: str = "") -> None:
        if not shutil.which("espeak-ng"):
            raise ModelError("espeak-ng was not found. On Debian and Ubuntu: sudo apt install espeak-ng")
        self._name = name

    def speak(self, text: str, file: Path | None = None) -> None:
        """Aloud, or into a WAV file."""
        name = self._name or next((name for name, script in _SCRIPTS.items() if script.search(text)), "en-us")
        command = ["espeak-ng", "--stdin", "-s", "150", "-v", name, *(["-w", str(file)] if file else [])]
        try:
            done = subprocess.run(
                command, input=text[:MAX_CHARS].encode(errors="replace"), capture_output=True, timeout=LONGEST_SEC
            )
        except subprocess.TimeoutExpired:
            raise ModelError(f"espeak-ng did not end within {LONGEST_SEC} s") from None
        if done.returncode or (file and not file.exists()):
            raise ModelError(f"espeak-ng failed: {done.stderr.decode(errors='replace').strip()[:300]}")
