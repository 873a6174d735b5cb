from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from planbridge_bridge.skill import Skill, string


class Speak(Skill):
    """A robot without a voice must not fail its task for that: the words also reach the person as an event."""

    name = "speak"
    description = "Say something to the people nearby"
    parameters = {"text": string("What to say")}
    moves = False

    async def run(self, arguments: Mapping[str, Any]) -> None:
        self.robot.speech.speak(arguments["text"])
