"""The last few pictures of one topic, plain or compressed. Each is decoded only when it is wanted."""

from __future__ import annotations

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from sensor_msgs.msg import CompressedImage, Image

from planbridge_bridge.sensing.cdr import read_image, stamp_of
from planbridge_bridge.sensing.clock import Clock
from planbridge_bridge.sensing.inbox import DEPTH_FOR_LARGE, Inbox

SAME_MOMENT_NS = 50_000_000
MAX_BYTES = 100_000_000  # beyond which frames that are kept for their span are thinned out

Frame = tuple[int, bytes]  # a stamp, and the serialized message


class ImageBuffer:
    """Serialized images by stamp: the last `keep`, and more within `span_ns` as far as memory allows."""

    def __init__(self, topic: str, keep: int, clock: Clock, subscribe: Callable[..., Inbox], *or_types: Any) -> None:
        self.inbox = subscribe(Image, topic, max(keep, DEPTH_FOR_LARGE), or_types=(CompressedImage, *or_types))
        self.kept: deque[Frame] = deque()
        self.span_ns = 0  # frames that are less than this older than the newest are kept too, beyond `keep`
        self._keep = keep
        self.read_at = 0.0  # when a new one was last found
        self._received = 0
        self._clock, self._lock = clock, threading.Lock()

    @property
    def newest(self) -> Frame | None:
        return self.kept[-1] if self.kept else None

    def read(self, recent_sec: float = 0) -> None:
        """Take what has come, but nothing after a picture that was both taken and received within `recent_sec`.

        That may be one which is kept already.
        """

        def is_recent(data: bytes, received: int) -> bool:
            ages = self._clock.now() - self._stamp(data, received), time.time_ns() - received
            return max(ages) < recent_sec * 1e9

        with self._lock:
            if recent_sec and self.kept and is_recent(self.kept[-1][1], self._received):
                return
            for data, received in self.inbox.take_until(is_recent) if recent_sec else self.inbox.take_dated():
                self.kept.append((self._stamp(data, received), data))
                self.read_at, self._received = time.monotonic(), received
                self._make_room()

    def _stamp(self, data: bytes, received: int) -> int:
        """A picture without a stamp is dated by its arrival."""
        return stamp_of(data) or self._clock.now() - (time.time_ns() - received)

    def _make_room(self) -> None:
        kept = self.kept
        while len(kept) > self._keep and not 0 <= kept[-1][0] - kept[0][0] < self.span_ns:
            kept.popleft()
        if len(kept) > max(self._keep, MAX_BYTES // max(len(kept[-1][1]), 1), 2):
            stamps = [stamp for stamp, _ in kept]
            del kept[min(range(1, len(kept) - 1), key=lambda n: stamps[n + 1] - stamps[n - 1])]

    def nearest(self, stamp: int) -> tuple[float, bytes]:
        """How many nanoseconds the nearest one is from that time, and its data."""
        with self._lock:
            at, data = min(self.kept, key=lambda frame: abs(frame[0] - stamp), default=(math.inf, b""))
        return abs(at - stamp), data

    def size_of(self, data: bytes) -> tuple[int, int]:
        """Width and height, without decoding the pixels. Zeros if it does not tell."""
        message = self.decode(data)
        if self.inbox.kind is Image:
            return message.width, message.height
        from planbridge_bridge.sensing.images import compressed_size  # OpenCV takes long to load

        return compressed_size(message)

    def decode(self, data: bytes) -> Any:
        return read_image(data) if self.inbox.kind is Image else self.inbox.decode(data)
