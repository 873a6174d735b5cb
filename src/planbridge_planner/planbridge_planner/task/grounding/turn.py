"""The state of grounding one node: what has been mentioned, answered and asked for so far."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.conversation import MAX_REMEMBERED, DiscourseState
from planbridge_planner.task.grounding.meaning import CannotError, Prohibition, Situation
from planbridge_planner.task.grounding.naming import Namer
from planbridge_planner.task.grounding.qualities import TREATMENTS
from planbridge_planner.task.grounding.view import WorldView
from planbridge_planner.words.phrases import say
from planbridge_scene.formula import Goal, atoms
from planbridge_scene.scene import Fact

Literal = tuple[Fact, bool]
Answers = dict[str, tuple[str, ...]]

_MAX_MENTIONS = 4

# The ability that makes a fact true, and the one that makes it false. The planner sees to the moving of things.
_ABILITIES = {
    **{state: (ability, ability) for state, ability in TREATMENTS.items()},
    "open": ("open", "close"),
    "toggled_on": ("toggle_on", "toggle_off"),
    "has": ("give", "pick"),
}


@dataclass
class RequestedStep:
    """What will become a stage. A `passing` step is only a means: "pick up the apple" before "put it there"."""

    literals: list[Literal]
    passing: bool = False
    effects: tuple[Goal, ...] = ()  # of a custom skill
    label: str = ""


class GroundingTurn:
    """The working state that every grounding function is passed. It copies what it changes, so it can be dropped."""

    def __init__(self, situation: Situation, conversation: DiscourseState, answers: Answers | None = None) -> None:
        self.situation = situation
        self.world = world = WorldView(situation)
        self._conversation = conversation
        self.language = conversation.language
        self.names = Namer(world, self.language, situation.names)
        self.answers = answers or {}
        wishes = situation.wishes
        self.wishes = replace(wishes, liked=list(wishes.liked), prohibitions=list(wishes.prohibitions))
        self.promises: list[Prohibition] = []
        self.mentions = _still_meant(conversation, world)
        self.origins = dict(conversation.origins)
        self.target = conversation.target
        self.sent = conversation.sent
        self.destinations: set[str] = set()  # looking there is pointless: what is wanted is to go there
        self.unchecked: list[str] = []  # places that the outcome depends on, and that have not been seen
        self.recalled: list[str] = []  # things of which the outcome speaks from memory
        self.steps: list[RequestedStep] = []
        self.equals: list[tuple[list[str], list[str]]] = []  # things chosen, and all that would have done as well
        self.spared: set[str] = set()  # not to be chosen, and not to be touched unless named outright
        self.forbidden: set[str] = set()  # not to be touched at all
        self.remarked: set[str] = set()  # something was said of these that was not understood
        self.remarks: list[str] = []
        self.unseen_topic: Noun | None = None  # a thing that was spoken of, and has not been seen
        self.unplaced: list[tuple[Noun, list[str]]] = []  # to be moved, if a later clause says where
        self.exhaustive = False
        self.stand_ins: list[str] = []
        self.more_to_come = False  # whether another command follows the present one

    def is_able(self, predicate: str, true: bool = True) -> bool:
        """Whether the robot may be able to make a predicate `true`. False only if it plainly lacks the skill."""
        if predicate not in _ABILITIES or _ABILITIES[predicate][not true] in self.situation.abilities:
            return True
        return any(fact[0] == predicate for skill in self.situation.custom_skills for fact in atoms(skill.effects))

    def say(self, key: str, **values: object) -> str:
        return say(key, self.language, **values)

    def refuse(self, key: str, **values: object) -> CannotError:
        """The error to raise, worded by the phrase `key`."""
        return CannotError(self.say(key, **values), phrase=key)

    def remark(self, key: str, **values: object) -> None:
        """Note a phrase for the person to be told, once."""
        if (text := self.say(key, **values)) not in self.remarks:
            self.remarks.append(text)

    def handled(self) -> set[str]:
        """Every thing that the steps so far name."""
        return {name for step in self.steps for fact, _ in step.literals for name in fact[1:]}

    def mention(self, names: Iterable[str]) -> None:
        """Make these things the most recent referent of "it" and "them"."""
        if group := list(names):
            self.mentions = [group, *(earlier for earlier in self.mentions if earlier != group)]

    def add(self, literals: list[Literal], passing: bool = False) -> None:
        """Ask for some facts, and go on as if they held."""
        self.steps.append(RequestedStep(list(dict.fromkeys(literals)), passing))
        for fact, true in literals:
            moved = fact[2] if fact[0] == "has" else fact[1]
            is_first_move = (len(fact) == 3 or fact[0] == "grasped") and moved not in self.world.origin
            if is_first_move and (carrier := self.world.carrier(moved)):
                self.origins.pop(moved, None)
                self.origins[moved] = carrier
            self.world.apply(fact, true)
            self.sent = fact[1] if fact[0] == "visited" else None

    def conversation(self) -> DiscourseState:
        """What the next node, or the next text, may refer to."""
        began = {name: self.world.origin.get(name, self.world.carrier(name)) for name in self.stand_ins}
        origins = {**self.origins, **{name: carrier for name, carrier in began.items() if carrier}}
        mentions = tuple(tuple(group) for group in self.mentions[:_MAX_MENTIONS] if len(group) <= MAX_REMEMBERED)
        too_many = self.mentions and len(self.mentions[0]) > MAX_REMEMBERED  # an older one must not pass for "them"
        known = {
            "mentions": () if too_many else mentions,
            "stand_ins": tuple(self.stand_ins[:MAX_REMEMBERED]),
            "origins": dict(list(origins.items())[-MAX_REMEMBERED:]),
            "target": self.target,
            "sent": self.sent,
        }
        return self._conversation.model_copy(update=known)

    def where_it_came_from(self) -> str | None:
        """A task that has sent the robot off may have led it back already."""
        trail = self._conversation.trail
        elsewhere = next((place for place in reversed(trail) if place != self.world.at), None)
        return elsewhere or (trail[-1] if trail and self.sent else None)


def _still_meant(conversation: DiscourseState, world: WorldView) -> list[list[str]]:
    """Earlier mentions that are still in the scene. Of "an apple", the one that the robot really took."""
    groups = [[name for name in group if name in world.category] for group in conversation.mentions]
    known = [name for name in conversation.stand_ins if name in world.category and name in conversation.origins]
    if groups and (taken := [name for name in known if world.carrier(name) != conversation.origins[name]]):
        groups[0] = taken
    if world.held and not (groups and set(world.held) <= set(groups[0])):
        groups.insert(0, list(world.held))
    return [group for group in groups if group]
