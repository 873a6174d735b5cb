"""Hands-free speech."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from planbridge_bridge.config.values import RosName
from planbridge_scene.yaml_file import Settings


def _pronounceable(word: str) -> str:
    if len(re.findall(r"[^\W\d_]", word)) < 2:
        raise ValueError("a wake word needs at least two letters")
    return word


class HearingConfig(Settings):
    """How `planbridge listen` listens."""

    wake_words: list[Annotated[str, AfterValidator(_pronounceable)]] | None = Field(
        None,
        max_length=10,
        description="The names that the robot answers to. With `[]` it obeys all talk. "
        "Default: `robot.name`, or else Robot.",
    )
    follow_up_sec: float = Field(
        8, ge=0, le=120, description="How long no wake word is needed after the robot's question, or its name alone."
    )
    audio_topic: RosName | None = Field(
        None, description="A topic with 16-bit mono sound at 16 kHz. Default: the microphone."
    )
    whisper: str = Field("openai/whisper-base", min_length=1, description="A Whisper model, by name or folder.")
    translate: bool = Field(False, description="Whether what is heard is turned into English.")

    def names(self, robot_name: str | None) -> tuple[str, ...]:
        return (robot_name or "Robot",) if self.wake_words is None else tuple(self.wake_words)
