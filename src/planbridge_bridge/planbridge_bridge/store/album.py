"""The pictures that the robot has been asked to take."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from sensor_msgs.msg import CompressedImage

from planbridge_bridge.config.skills import PicturesConfig
from planbridge_bridge.ros.events import LATCHED
from planbridge_bridge.store.state_files import state_path

OURS = re.compile(r"\d{8}T\d{6}\.\d{6}Z_[\w.-]*\.jpg")  # nothing else in the folder is ever deleted
MAX_NAME_LENGTH = 40


class Album:
    """Keeps them where only the bridge's user can read them, and shows each on `~/pictures` and to the listeners."""

    def __init__(self, node: Any, settings: PicturesConfig) -> None:
        self._node, self._settings = node, settings
        self._folder = (settings.folder or state_path(node, "pictures")).absolute()
        self._publisher = node.create_publisher(CompressedImage, "~/pictures", LATCHED)
        self.listeners: list[Callable[[str, Path, Any], None]] = []  # each gets the subject, the file and the message

    def add(self, subject: str, jpeg: bytes) -> Path:
        """It blocks, and raises OSError."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        words = re.sub(r"[^\w.-]", "_", subject)[:MAX_NAME_LENGTH]
        path = self._folder / f"{datetime.now(timezone.utc):%Y%m%dT%H%M%S.%fZ}_{words}.jpg"
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(jpeg)
        self._make_room(path)
        message = CompressedImage(format="jpeg", data=jpeg)
        message.header.stamp = self._node.get_clock().now().to_msg()
        self._publisher.publish(message)
        for listener in self.listeners:
            listener(subject, path, message)
        return path

    def _make_room(self, newest: Path) -> None:
        older = sorted((it for it in self._folder.iterdir() if OURS.fullmatch(it.name) and it != newest), reverse=True)
        room = self._settings.max_mb * 1e6 - newest.stat().st_size
        for path in older:
            if (room := room - path.stat().st_size) < 0:
                path.unlink()
