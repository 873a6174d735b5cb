"""A recording, for the page to play."""

from __future__ import annotations

from collections.abc import Iterator

from planbridge_console.feed import RECORDING, Feed
from planbridge_protocol import system_messages
from planbridge_protocol.journal import JournalEntry, content_of, frame_of


def recorded_feed(entries: list[JournalEntry]) -> Feed:
    """A feed that holds a whole recording, with its pictures."""
    feed = Feed()
    feed.tell("recording", JournalEntry("recording", 0, {}).for_the_page())
    for entry in _completed(entries):
        feed.tell(RECORDING, entry.for_the_page())
        if images := content_of(entry).get("image"):
            feed.tell(RECORDING, JournalEntry("picture", entry.time, {"jpeg": images}).for_the_page())
    return feed


def _completed(entries: list[JournalEntry]) -> Iterator[JournalEntry]:
    """Version 0.1.0 has what people said, and which instruction a task belongs to, only in the frames."""
    said, task = set[str](), ""
    for entry in entries:
        content = content_of(entry) if frame_of(entry).get("msg_type") == "human_interact" else {}
        about, sender = str(content.get("instruction_id")), str(content.get("human_id"))
        if entry.channel == "event" and entry.data.get("kind") == "said":
            said.add(str(entry.data.get("instruction_id")))
        elif system_messages.kind_of(sender, str(content.get("text"))) == system_messages.TASK_STATUS:
            task = about
        elif content and entry.data.get("from") == "robot" and not sender.startswith(system_messages.PREFIX):
            if about not in said:
                yield JournalEntry(
                    "event", entry.time, {"kind": "said", "instruction_id": about, "text": content.get("text")}
                )
            said.add(about)
        yield entry._replace(data={"instruction_id": task, **entry.data}) if entry.channel == "task" else entry
