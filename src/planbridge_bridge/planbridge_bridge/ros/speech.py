"""Everything that the robot says aloud goes through here."""

from __future__ import annotations

import re
import time
from collections import deque
from collections.abc import Callable

from std_msgs.msg import String

from planbridge_bridge.config.skills import SkillsConfig
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.interfaces import ros_text
from planbridge_protocol.journal import EARS_NODE, SPOKEN_TOPIC

SAME_WORDS_SEC = 30.0
_MAX_UNPAIRED = 32


class Speech:
    """The robot's speech output.

    A planner may send the same words as a text and in a `speak` action, in either order. They are said once.
    """

    def __init__(self, clients: Clients, settings: SkillsConfig) -> None:
        self._topic = clients.topic(String, settings.speech_topic)
        self._for_the_ears = clients.topic(String, SPOKEN_TOPIC)
        self._speaks_answers = settings.speak_answers
        self._unpaired: deque[tuple[bool, str, float]] = deque(maxlen=_MAX_UNPAIRED)
        self.on_spoken: Callable[[str], None] = lambda _: None  # the words of a `speak` action, if they are new

    @property
    def is_overheard(self) -> bool:
        """Whether the robot listens too, and so might take its own words for a person's."""
        return any(name.endswith(f"/{EARS_NODE}") for name in self._for_the_ears.other_listeners())

    def say(self, text: str) -> None:
        """Always, as a warning must be."""
        for topic in (self._for_the_ears, self._topic):
            topic.publish(String(data=ros_text(text)))

    def answer(self, text: str) -> None:
        """Words that people also get as an event."""
        if self._speaks_answers and text.strip() and self._is_new(text, is_action=False):
            self.say(text)

    def speak(self, text: str) -> None:
        """For the skill."""
        if self._is_new(text, is_action=True):
            self.say(text)
            self.on_spoken(text)

    def begin_anew(self) -> None:
        """The robot has done something else, or was spoken to. The same words may now be for another listener."""
        self._unpaired.clear()

    def _is_new(self, text: str, *, is_action: bool) -> bool:
        words, now = " ".join(re.findall(r"\w+", text.casefold())), time.monotonic()
        for earlier in self._unpaired:
            if earlier[:2] == (not is_action, words) and now - earlier[2] < SAME_WORDS_SEC:
                self._unpaired.remove(earlier)
                return False
        self._unpaired.append((is_action, words, now))
        return True
