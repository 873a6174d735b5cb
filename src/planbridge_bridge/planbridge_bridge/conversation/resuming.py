"""A robot that goes on after a crash or a lost link warns the people round it first."""

from __future__ import annotations

import asyncio
import time

from planbridge_msgs.msg import Event

from planbridge_bridge.ros.events import Events
from planbridge_bridge.ros.speech import Speech
from planbridge_bridge.store.ledger import Ledger
from planbridge_protocol import phrases

RESUMING = "resuming"  # the event's `detail`
PAUSE_SEC = 3.0  # to be heard, and to step back or say stop
_DISCOVERY_SEC = 3.5  # a new bridge reaches no listener that it has not found, and Fast DDS announces each every 3 s


class ResumeWarning:
    """Announces that an interrupted instruction goes on, and pauses before the robot moves."""

    def __init__(self, speech: Speech, ledger: Ledger, events: Events) -> None:
        self._speech, self._ledger, self._events = speech, ledger, events
        self._discovered_at = time.monotonic() + _DISCOVERY_SEC

    async def give(self, instruction_id: str) -> None:
        """Returns when the robot may move, which is at once unless this instruction was interrupted."""
        if not self._ledger.is_resumed(instruction_id):
            return
        words = phrases.resuming(self._ledger.language)
        await asyncio.sleep(self._discovered_at - time.monotonic())
        self._events.tell(Event.ANSWER, instruction_id, words, RESUMING)
        self._speech.say(words)
        await asyncio.sleep(PAUSE_SEC)
        self._ledger.announced(instruction_id)
