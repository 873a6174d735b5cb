"""Hand the planner's reasons and steps to the language's phrases."""

from __future__ import annotations

from dataclasses import dataclass

from planbridge_planner.planning.hazards import HarmError
from planbridge_planner.planning.plan import Subtask
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.skills.cues import words_of
from planbridge_planner.skills.operator import CUSTOM, PLACINGS
from planbridge_planner.words import phrases
from planbridge_scene.hazards.judge import Hazard
from planbridge_scene.scene import Scene


@dataclass(frozen=True)
class Wording:
    """Words steps, things and reasons for a person, for one scene and one language."""

    scene: Scene
    language: str

    def say(self, key: str, **values: str) -> str:
        return phrases.say(key, self.language, **self._named(values))

    def reason(self, error: NoPlanError) -> str:
        if isinstance(error, HarmError):
            return error.hazard.worded(self.language, self.name)
        if error.reason == "avoided" and (names := error.values["names"].split()) and error.values["role"] != CUSTOM:
            named = self._named({"thing": names[0], "target": names[-1]})
            action = phrases.fragment(f"step_{error.values['role']}", self.language, **named)
            return phrases.fragment("avoided", self.language, action=action)
        return phrases.fragment(error.reason, self.language, **self._named(error.values))

    def question(self, doubt: Hazard) -> str:
        """What to ask before a step that the hazard rules leave to a person."""
        text = doubt.worded(self.language, self.name)
        return text[:1].upper() + text[1:]

    def name(self, thing: str) -> str:
        return phrases.name(thing, self.scene, self.language)

    def _named(self, values: dict[str, str]) -> dict[str, str]:
        return {key: self.name(value) if key in ("thing", "target") else value for key, value in values.items()}

    def title(self, subtask: Subtask) -> str:
        """A subtask is named after the step that it is for."""
        aims = [step for step in subtask if step.operator.role != "navigate"] or list(subtask)
        step = next(
            (step for step in aims if step.operator.role in (CUSTOM, "wash", "heat", "chill", "slice")), aims[-1]
        )
        if step.operator.role == "close" and len(aims) > 1:
            step = aims[-2]
        if step.operator.role == CUSTOM:
            return " ".join(
                [words_of(step.operator.skill.name).capitalize(), ", ".join(map(self.name, step.names))]
            ).strip()
        target = {"target": step.names[1]} if step.operator.role in (*PLACINGS, "push") else {}
        return self.say(f"step_{step.operator.role}", thing=step.names[0], **target)
