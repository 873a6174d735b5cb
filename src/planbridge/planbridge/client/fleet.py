"""Instructs several robots at once, and follows them all."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from planbridge.client.context import ClientNode
from planbridge.client.instructing import EXIT_STATUS, Instructor
from planbridge.client.narration import Narration
from planbridge.errors import CommandError

WATCH_SEC = 0.15
HEALTH_SEC = 120


def await_health(context: Any, robots: int, stop: Event, check: Callable[[], None]) -> None:
    """A bridge takes instructions before it has heard every topic, and then knows only part of its surroundings."""
    faults: dict[str, list[str]] = {}

    def hear(message: Any) -> None:
        for first in message.status[:1]:
            faults[first.hardware_id] = [s.message for s in message.status if s.level != DiagnosticStatus.OK]

    node = ClientNode("planbridge_health", context, check=check)
    node.create_subscription(DiagnosticArray, "/diagnostics", hear, robots)
    try:
        if not node.spin_until(
            lambda: stop.is_set() or (len(faults) >= robots and not any(faults.values())), HEALTH_SEC
        ):
            found = [f"{robot}: {messages[0]}" for robot, messages in faults.items() if messages]
            raise CommandError(f"the robots are not ready: {'; '.join(found) or 'a bridge is silent'}")
    finally:
        node.destroy_node()


def instruct_all(
    instructors: Mapping[str, Instructor], texts: Sequence[str], watch: Callable[[], object]
) -> dict[str, Any]:
    """The result of each robot, by its namespace. `watch` is called again and again until the last has ended."""

    def follow(robot: str, text: str) -> Any:
        narration = Narration(robot if len(instructors) > 1 else "")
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
        "status": max(
            (result.status for result in results.values()), key=EXIT_STATUS.__getitem__, default="interrupted"
        ),
        "actions": [action for result in results.values() for action in result.actions],
        **({"robots": robots} if len(robots) > 1 else {}),
    }
