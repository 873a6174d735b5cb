"""Hand the planner's reasons and steps to the language's phrases."""

from __future__ import annotations

from dataclasses import dataclass

from planbridge_planner.planning.plan import Chore
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.skills.cues import words_of
from planbridge_planner.skills.way import CUSTOM, PLACINGS
from planbridge_scene.scene import Scene


@dataclass(frozen=True)
class Wording:
    scene: Scene
    language: str

    def say(self, key: str, **values: str) -> str:
        for name in values.keys() & {"thing", "target"}:
            values[name] = self.name(values[name])
        try:
            from planbridge_planner.language import phrases

            return phrases.say(key, self.language, **values)
        except (ImportError, KeyError):
            return " ".join([key.removeprefix("step_").replace("_", " "), *values.values()])

    def name(self, thing: str) -> str:
        try:
            from planbridge_planner.language import phrases

            return phrases.name(thing, self.scene, self.language)
        except (ImportError, AttributeError):
            return thing

    def reason(self, error: NoPlanError) -> str:
        text = self.say(error.reason, **error.values)
        return text if text.startswith("I ") or "action" in error.values else text[:1].lower() + text[1:]

    def title(self, chore: Chore) -> str:
        """A chore is named after the step that it is for."""
        aims = [step for step in chore if step.way.role != "navigate"] or list(chore)
        step = next((step for step in aims if step.way.role in (CUSTOM, "wash", "heat", "chill", "slice")), aims[-1])
        if step.way.role == "close" and len(aims) > 1:
            step = aims[-2]
        if step.way.role == CUSTOM:
            return " ".join([words_of(step.way.skill.name).capitalize(), ", ".join(map(self.name, step.names))]).strip()
        target = {"target": step.names[1]} if step.way.role in (*PLACINGS, "push") else {}
        return self.say(f"step_{step.way.role}", thing=step.names[0], **target)
