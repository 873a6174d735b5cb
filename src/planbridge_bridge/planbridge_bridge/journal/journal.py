"""Passes frames, events and views on to the console and the recorder, in a thread that nobody waits for."""

from __future__ import annotations

import base64
import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from planbridge_msgs.msg import Event
from pydantic_core import from_json
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.journal import views
from planbridge_bridge.journal.recorder import Recorder
from planbridge_bridge.ros.diagnostics import Health
from planbridge_bridge.ros.events import Events
from planbridge_bridge.sensing.images import jpeg_of
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import SensorError
from planbridge_protocol.journal import LOGS, STATES, JournalEntry
from planbridge_protocol.messages import Json
from planbridge_protocol.system_messages import SCHEDULE

BATCH_SEC = 0.05  # woken for each entry, the thread would compete with the goal that a frame asks for
VIEW_SEC = 0.2
PICTURE_SEC = 0.5
EVENT_FIELDS = tuple(Event.get_fields_and_field_types())
MIN_SECRET_CHARS = 8
MAX_WAITING = 2000
MAX_WAITING_BYTES = 64 * 2**20
MAX_SHOWN_CHARS = 300_000  # of a message; the middleware keeps the last LOG_DEPTH of them

log = logging.getLogger(__name__)


class Journal:
    """The feed for the console and the recorder. `status` gives what the console shows of the bridge itself."""

    def __init__(self, node: Any, config: Config, senses: Senses, events: Events, status: Callable[[], Json]) -> None:
        def publisher(name: str, depth: int) -> Any:
            qos = QoSProfile(depth=depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)
            return node.create_publisher(String, f"~/_console/{name}", qos)

        self._secret = ""
        self._recorder = Recorder(config.record, config.robot.id) if config.record else None
        self._config, self._senses, self._events, self._status = config, senses, events, status
        self._publishers = {name: publisher(name, LOGS.get(name, 1)) for name in (*LOGS, *STATES)}
        self._waiting: deque[tuple[str, float, Any]] = deque()
        self._closing = threading.Event()
        self._bytes_in = self._bytes_out = self._dropped = 0
        self._told: dict[str, Json] = {}
        self._plan: FloorPlan | None = None
        self._view_at = self._picture_at = self._home_at = 0.0
        events.listeners.append(self._on_event)
        events.on_note = partial(self._put, "event")
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        if self._thread.is_alive():
            self._closing.set()
            self._thread.join(10)

    def keep_secret(self, token: str) -> None:
        """It is not written even if somebody says it. A very short one would match all over."""
        self._secret = token if len(token) >= MIN_SECRET_CHARS else ""

    def health(self) -> Health:
        lost = f"{self._dropped} entries came too fast to be written" if self._dropped else None
        return {"recording": self._recorder.trouble or lost} if self._recorder else {}

    def on_frame(self, is_sent: bool, frame: str | bytes) -> None:
        if self._bytes_in - self._bytes_out > MAX_WAITING_BYTES:
            self._dropped += 1
        elif self._put("protocol", (is_sent, frame)):
            self._bytes_in += len(frame)

    def on_photo(self, subject: str, path: Path, image: Any) -> None:
        """It is shown and recorded at the size of the planner's pictures."""
        settings = self._config.perception
        jpeg = base64.b64encode(jpeg_of(image, settings.image_size, settings.image_quality)).decode()
        self._put("photo", {"subject": subject, "path": str(path), "jpeg": jpeg})

    def _on_event(self, event: Any) -> None:
        if event.kind == Event.TASK:
            self._put("task", self._events.overview())
        elif event.kind == Event.SYSTEM and event.detail == SCHEDULE:
            self._put("schedule", {"text": event.text})
        else:
            self._put("event", {key: getattr(event, key) for key in EVENT_FIELDS})

    def _put(self, channel: str, data: Any) -> bool:
        if is_full := len(self._waiting) >= MAX_WAITING:
            self._dropped += 1
        else:
            self._waiting.append((channel, time.time(), data))
        return not is_full

    def _run(self) -> None:
        self._follow_the_home()
        while self._waiting or not self._closing.is_set():
            if not self._waiting:
                self._closing.wait(BATCH_SEC)
            try:
                if self._waiting:
                    channel, when, data = self._waiting.popleft()
                    self._tell(JournalEntry(channel, when, self._read(*data) if channel == "protocol" else data))
                self._follow_the_home()
                self._look()
            except Exception:
                log.exception("the journal lost an entry")
        if self._recorder:
            self._recorder.close()

    def _follow_the_home(self) -> None:
        if self._senses.floor_plan is not self._plan and time.monotonic() >= self._home_at:
            now, self._plan, self._home_at = time.time(), self._senses.floor_plan, time.monotonic() + VIEW_SEC
            editing = views.editing_view(self._plan, self._senses.home_files.latest) | {"as_of": now}
            self._tell(JournalEntry("home", now, views.home_view(self._config, self._plan) | editing))

    def _read(self, is_sent: bool, frame: str | bytes) -> Json:
        self._bytes_out += len(frame)
        text = frame if isinstance(frame, str) else frame.decode(errors="replace")
        try:
            parsed = from_json(text, cache_strings="keys")
        except ValueError:
            parsed = text[:2000]
        return {"from": "robot" if is_sent else "planner", "frame": parsed}

    def _look(self) -> None:
        now, is_watched = time.monotonic(), self._publishers["robot"].get_subscription_count() > 0
        if now < self._view_at or not (is_watched or self._recorder):
            return
        states: dict[str, Json] = {"robot": self._status()}
        with contextlib.suppress(SensorError):
            world = self._senses.world()
            states |= {"robot": states["robot"] | views.body_view(world), "things": views.things_view(world)}
            if world.floor_map:
                states["map"] = views.map_view(world.floor_map)
        for channel, data in states.items():
            if data != self._told.get(channel):
                self._told[channel] = data
                self._tell(JournalEntry(channel, time.time(), data))
        if is_watched and now >= self._picture_at:  # a recording has the pictures that the planner got
            self._picture_at = now + PICTURE_SEC
            self._show(JournalEntry("robot", time.time(), states["robot"]))  # also unchanged, so that a loss is noticed
            self._show(JournalEntry("picture", time.time(), {"jpeg": self._senses.pictures()}))
        # Rest for several times as long as this took, so that a huge scene cannot take over a core.
        self._view_at = now + max(VIEW_SEC, 10 * (time.monotonic() - now))

    def _tell(self, entry: JournalEntry) -> None:
        if self._secret:
            entry = entry._replace(data=_without(self._secret, entry.data))
        if self._recorder:
            self._recorder.write(entry)
        self._show(entry)

    def _show(self, entry: JournalEntry) -> None:
        text = entry.for_the_page()
        if entry.channel not in STATES and len(text) > MAX_SHOWN_CHARS:
            text = entry._replace(data=_shortened(entry.data)).for_the_page()
        self._publishers[entry.channel].publish(String(data=text))


def _without(secret: str, value: Any) -> Any:
    return _map_texts(value, lambda text: text.replace(secret, "(the token)"), None)


def _shortened(value: Any) -> Any:
    return _map_texts(value, lambda text: text if len(text) < 50_000 else f"{text[:50_000]}…", 100)


def _map_texts(value: Any, change: Callable[[str], str], most: int | None) -> Any:
    if isinstance(value, dict):
        return {key: _map_texts(item, change, most) for key, item in list(value.items())[:most]}
    if isinstance(value, list):
        return [_map_texts(item, change, most) for item in value[:most]]
    return change(value) if isinstance(value, str) else value
