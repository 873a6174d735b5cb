"""Instructs several robots at once, and follows them all."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Lock
from typing import Any

from planbridge.instructing import EXIT_STATUS, Instructor
from planbridge.narration import Narration

WATCH_SEC = 0.15
_printing = Lock()


class _NarrationOf(Narration):
    def __init__(self, robot: str) -> None:
        super().__init__()
        self._prefix = f"{robot}  " if robot else ""

    def line(self, text: str) -> None:
        with _printing:
            super().line(self._prefix + text)


def instruct_all(
    instructors: Mapping[str, Instructor], texts: Sequence[str], watch: Callable[[], object]
) -> dict[str, Any]:
    """The result of each robot, by its namespace. `watch` is called again and again until the last has ended."""

    def follow(robot: str, text: str) -> Any:
        narration = _NarrationOf(robot)
        narration.line(f"You: {text}")
        return instructors[robot].instruct(text, "", narration)

    with ThreadPoolExecutor(len(instructors)) as threads:
        tasks = {robot: threads.submit(follow, robot, text) for robot, text in zip(instructors, texts, strict=True)}
        while wait(tasks.values(), WATCH_SEC).not_done:
            watch()
    return {robot: task.result() for robot, task in tasks.items()}


def summary(results: Mapping[str, Any]) -> dict[str, Any]:
    """A fleet has succeeded if every robot has."""
    robots = {robot: {"status": result.status, "actions": list(result.actions)} for robot, result in results.items()}
    return {
        "status": max((result.status for result in results.values()), key=EXIT_STATUS.__getitem__, default="interrupted"),
        "actions": [action for result in results.values() for action in result.actions],
        **({"robots": robots} if len(robots) > 1 else {}),
    }
