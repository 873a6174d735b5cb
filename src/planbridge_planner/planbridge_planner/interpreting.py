"""From an instruction's text to what it means, whether it is a formal goal or words."""

from __future__ import annotations

from planbridge_planner.language.understand import understand
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.skills.way import CUSTOM, Repertoire
from planbridge_planner.task.grounding.conversation import Conversation
from planbridge_planner.task.grounding.meaning import CustomSkill, Meaning, Refusal, Situation, Stage, Task, Unseen
from planbridge_planner.wording import Wording
from planbridge_scene.formula import atoms
from planbridge_scene.goals import read_goal
from planbridge_scene.grounding import UnknownThingError, empty_categories, ground
from planbridge_scene.scene import SUPPORTS, RobotState, Scene, SceneError, category_in_name


def situation_of(
    scene: Scene, state: RobotState, repertoire: Repertoire, human_id: str | None = None, preference: str = ""
) -> Situation:
    custom = tuple(
        CustomSkill(way.skill.name, way.skill.description, tuple(name[1:] for name in way.variables), way.effects)
        for way in repertoire.for_role(CUSTOM)
        if way.effects
    )
    return Situation(scene, state.grasp, state.stand, repertoire.abilities(), custom, human_id, preference)


def interpret(text: str, situation: Situation, conversation: Conversation) -> tuple[Meaning, Conversation]:
    if not _is_formal(text):
        return understand(text, situation, conversation)
    conversation = conversation.model_copy(update={"pending": None, "proposal": ()})
    wording = Wording(situation.scene, conversation.language)
    try:
        goal = read_goal(text)
        try:
            ground(goal, situation.scene)
        except UnknownThingError as error:
            missing = error.name
        else:
            # "All of none" is true, but only once there is nowhere left to look.
            searchable = any(fact[0] == "unexplored" for fact in situation.scene.facts)
            missing = next(iter(empty_categories(goal, situation.scene)), "") if searchable else ""
    except SceneError as error:
        return Refusal(wording.say("bad_goal", error=str(error))), conversation
    if not missing:
        return Task((Stage(goal, " ".join(text.split())),), exhaustive="(forall" in text.lower()), conversation
    category = category_in_name(missing) or missing
    reason = wording.say("no_plan", reason=wording.reason(NoPlanError("missing", thing=missing)))
    destinations = frozenset(fact[2].lstrip("?") for fact in atoms(goal) if fact[0] in SUPPORTS)
    return Unseen(reason, missing, True, category, destinations=destinations), conversation


def _is_formal(text: str) -> bool:
    lines = (line.strip() for line in text.lstrip("\ufeff").splitlines())
    return next((line for line in lines if line and not line.startswith(";")), "").startswith("(")
