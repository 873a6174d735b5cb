"""What a bridge tells of a run, as the console shows it and a recording keeps it."""

from __future__ import annotations

from typing import NamedTuple

from pydantic_core import to_json

from planbridge_protocol.messages import Json

LOG_DEPTH = 300
LOGS = {"protocol": LOG_DEPTH, "event": LOG_DEPTH, "photo": 12}  # every entry counts, and so many are kept
STATES = ("home", "map", "things", "robot", "task", "schedule", "picture")  # only the last one does
TOPICS = "planbridge/_console"  # hidden, since they are no public interface
SPOKEN_TOPIC = f"{TOPICS}/spoken"  # by which `say` knows the robot's own voice
EARS_NODE = "planbridge_ears"  # by which the bridge knows that the robot listens
BEAT_SEC = 0.5  # between a bridge's signs of life


class JournalEntry(NamedTuple):
    """One event of a run. `channel` says what kind of `data` it has."""

    channel: str
    time: float  # in seconds since 1970
    data: Json

    def for_the_page(self) -> str:
        """A frame's pictures would swamp the list of messages."""
        data, content = self.data, content_of(self)
        if isinstance(images := content.get("image"), list) and images:
            sizes = [f"({len(str(image))} characters of Base64)" for image in images]
            data = data | {"frame": data["frame"] | {"content": content | {"image": sizes}}}
        return to_json({"channel": self.channel, "time": self.time, "data": data}, inf_nan_mode="null").decode()


def content_of(entry: JournalEntry) -> Json:
    """Of the frame in a `protocol` entry; else nothing."""
    content = frame_of(entry).get("content")
    return content if isinstance(content, dict) else {}


def frame_of(entry: JournalEntry) -> Json:
    """The protocol frame that an entry holds. Empty for any other entry."""
    frame = entry.data.get("frame") if entry.channel == "protocol" else None
    return frame if isinstance(frame, dict) else {}
