"""The way in: one turn of a conversation."""

from __future__ import annotations

from planbridge_scene.goals import read_goal
from planbridge_scene.scene import SceneError

from .conversation import Conversation
from .meaning import Meaning, Refusal, Situation, Stage, Task


def understand(text: str, situation: Situation, conversation: Conversation) -> tuple[Meaning, Conversation]:
    """What the person means, and the conversation to pass with their next text."""
    if not text.lstrip().startswith("("):
        return Refusal("I understand only formal goals.", not_understood=True), conversation
    try:
        return Task((Stage(read_goal(text), text.strip()),)), conversation
    except SceneError as error:
        return Refusal(str(error)), conversation
