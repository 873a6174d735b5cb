"""How far a task has come. This is stored, so that any planner can go on with it."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel

from planbridge_planner.task.grounding.conversation import Conversation


class Progress(BaseModel):
    """`conversation` is as it was before the instruction. `goals` are the stages, as text, and `stage` the present one.

    `lasting` are the earlier stages that no later one is meant to undo, and so must still hold at the end.
    `risked` are the steps that may have been done though no scene shows it, each as its key and its action.
    """

    version: Literal[1] = 1
    conversation: Conversation
    searched: list[str] = []
    goals: list[str] = []
    untouched: list[str] = []
    stage: int = 0
    lasting: list[int] | None = None
    done: list[tuple[str, str]] = []
    owed: list[str] = []
    risked: list[tuple[tuple[str, ...], str]] = []
