from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from std_msgs.msg import String

from planbridge_bridge.robot import Robot
from planbridge_bridge.skill import Skill, string
from planbridge_protocol.messages import Json


class Speak(Skill):
    """A robot without a voice must not fail its task for that: the words also reach the person as an event."""

    name = "speak"
    description = "Say something to the people nearby"
    parameters = {"text": string("What to say")}
    moves = False

    def __init__(self, robot: Robot, options: Json) -> None:
        super().__init__(robot, options)
        self._speech = robot.clients.topic(String, robot.config.skills.speech_topic)

    async def run(self, arguments: Mapping[str, Any]) -> None:
        self._speech.publish(String(data=arguments["text"]))
