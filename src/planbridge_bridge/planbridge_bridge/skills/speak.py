"""The skill by which the robot says something."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from planbridge_bridge.skill import Skill, string


class Speak(Skill):
    """Says a text aloud. It succeeds without a voice too, since the words also reach the person as an event."""

    name = "speak"
    description = "Say something to the people nearby"
    parameters = {"text": string("What to say")}
    moves = False

    async def run(self, arguments: Mapping[str, Any]) -> None:
        self.robot.speech.speak(arguments["text"])
