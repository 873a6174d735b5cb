"""A task about "all the ..." grows when more things come into view."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.interpreting import interpret
from planbridge_planner.supervision.course import Course
from planbridge_planner.task.grounding.meaning import Situation, Task
from planbridge_scene.goals import Goal, write_goal


class Growth:
    """Understands the text again, as if the new things had been in the scene from the start."""

    def __init__(self, text: str, situation: Situation, course: Course) -> None:
        self._text = text
        self._situation = situation
        self._course = course

    def goals(self) -> list[Goal] | None:
        """None if nothing is new."""
        before, now, progress = self._situation.scene, self._course.scene, self._course.progress
        if not (new := now.things.keys() - before.things.keys()):
            return None
        scene = before.copy()
        scene.things.update({name: now.things[name] for name in sorted(new)})
        scene.facts.update(fact for fact in now.facts if not new.isdisjoint(fact))
        scene.denied.update(fact for fact in now.denied if not new.isdisjoint(fact))
        self._situation = replace(self._situation, scene=scene)
        meaning, _ = interpret(self._text, self._situation, progress.conversation)
        if not isinstance(meaning, Task) or len(meaning.stages) != len(progress.goals):
            return None
        progress.goals = [write_goal(stage.goal) for stage in meaning.stages]
        return [stage.goal for stage in meaning.stages]
