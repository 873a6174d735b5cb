"""A recording, for the page to play."""

from __future__ import annotations

from planbridge_console.feed import Feed
from planbridge_protocol.journal import Entry, content_of


def recorded_feed(entries: list[Entry]) -> Feed:
    feed = Feed(depth=None)
    feed.tell("recording", Entry("recording", 0, {}).for_the_page())
    for entry in entries:
        feed.tell("log", entry.for_the_page())
        if images := content_of(entry).get("image"):
            feed.tell("log", Entry("picture", entry.time, {"jpeg": images}).for_the_page())
    return feed
