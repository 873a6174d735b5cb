"""The state of understanding one text: what has been mentioned, answered and asked for so far."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.conversation import Conversation
from planbridge_planner.task.grounding.meaning import Answer, Refusal, Situation, Unseen
from planbridge_planner.task.grounding.naming import Namer
from planbridge_planner.task.grounding.qualities import TREATMENTS
from planbridge_planner.task.grounding.world import World
from planbridge_planner.words.phrases import say
from planbridge_scene.formula import Goal, atoms
from planbridge_scene.scene import Fact

Literal = tuple[Fact, bool]
Answers = dict[str, tuple[str, ...]]

# The ability that makes a fact true, and the one that makes it false. The planner sees to the moving of things.
_ABILITIES = {
    **{state: (ability, ability) for state, ability in TREATMENTS.items()},
    "open": ("open", "close"),
    "toggled_on": ("toggle_on", "toggle_off"),
    "has": ("give", "pick"),
}


class CannotError(Exception):
    """Ends the turn with an explanation."""

    def __init__(self, meaning: Refusal | Unseen | Answer) -> None:
        super().__init__(meaning.text)
        self.meaning = meaning


class DoubtError(Exception):
    """Ends the turn with a question. The answer is filed under `topic`, and is one of `options` if there are any."""

    def __init__(self, text: str, topic: str, options: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.text = text
        self.topic = topic
        self.options = tuple(options)


@dataclass
class Step:
    """What will become a stage. A `passing` step is only a means: "pick up the apple" before "put it there"."""

    literals: list[Literal]
    passing: bool = False
    effects: tuple[Goal, ...] = ()  # of a custom skill
    label: str = ""


@dataclass
class Wishes:
    """What the person's standing preference and their remarks ask, in noun phrases."""

    liked: list[Noun] = field(default_factory=list)
    disliked: list[Noun] = field(default_factory=list)
    untouched: list[Noun] = field(default_factory=list)
    early: list[Noun] = field(default_factory=list)
    late: list[Noun] = field(default_factory=list)
    homes: list[tuple[Noun, Noun]] = field(default_factory=list)
    barred: list[tuple[Noun, Noun]] = field(default_factory=list)  # "never put bread in the fridge"


class Turn:
    def __init__(
        self, situation: Situation, conversation: Conversation, world: World, answers: Answers | None = None
    ) -> None:
        self.situation = situation
        self.world = world
        self.language = conversation.language
        self.names = Namer(world, self.language)
        self.answers = answers or {}
        self.wishes = Wishes()
        self.mentions = _still_meant(conversation, world)
        self.origins = dict(conversation.origins)
        self.target = conversation.target
        self.steps: list[Step] = []
        self.equals: list[tuple[list[str], list[str]]] = []  # things chosen, and all that would have done as well
        self.spared: set[str] = set()  # not to be chosen, and not to be touched unless named outright
        self.forbidden: set[str] = set()  # not to be touched at all
        self.remarked: set[str] = set()  # something was said of these that was not understood
        self.remarks: list[str] = []
        self.unplaced: list[tuple[Noun, list[str]]] = []  # to be moved, if a later clause says where
        self.exhaustive = False
        self.stand_ins: list[str] = []
        self.more_to_come = False  # whether another command follows the present one

    def is_able(self, predicate: str, true: bool = True) -> bool:
        if predicate not in _ABILITIES or _ABILITIES[predicate][not true] in self.situation.abilities:
            return True
        return any(fact[0] == predicate for skill in self.situation.custom_skills for fact in atoms(skill.effects))

    def say(self, key: str, **values: object) -> str:
        return say(key, self.language, **values)

    def refuse(self, key: str, **values: object) -> CannotError:
        return CannotError(Refusal(self.say(key, **values)))

    def remark(self, key: str, **values: object) -> None:
        if (text := self.say(key, **values)) not in self.remarks:
            self.remarks.append(text)

    def handled(self) -> set[str]:
        """Every thing that the steps so far name."""
        return {name for step in self.steps for fact, _ in step.literals for name in fact[1:]}

    def mention(self, names: Iterable[str]) -> None:
        if group := list(names):
            self.mentions = [group, *(earlier for earlier in self.mentions if earlier != group)]

    def add(self, literals: list[Literal], passing: bool = False) -> None:
        """Ask for some facts, and go on as if they held."""
        self.steps.append(Step(list(dict.fromkeys(literals)), passing))
        for fact, true in literals:
            moved = fact[2] if fact[0] == "has" else fact[1]
            if (len(fact) == 3 or fact[0] == "grasped") and moved in self.world.support and not self._moved(moved):
                self.origins.pop(moved, None)
                self.origins[moved] = self.world.support[moved]
            self.world.apply(fact, true)

    def _moved(self, name: str) -> bool:
        relation, base = self.world.support[name]
        return (
            (relation, base, name) if relation == "has" else (relation, name, base)
        ) not in self.situation.scene.facts


def _still_meant(conversation: Conversation, world: World) -> list[list[str]]:
    """Earlier mentions that are still in the scene. Of "an apple", the one that the robot really took."""
    groups = [[name for name in group if name in world.category] for group in conversation.mentions]
    known = [name for name in conversation.stand_ins if name in world.category and name in conversation.origins]
    if groups and (taken := [name for name in known if world.support.get(name) != conversation.origins[name]]):
        groups[0] = taken
    if world.held and not (groups and set(world.held) <= set(groups[0])):
        groups.insert(0, list(world.held))
    return [group for group in groups if group]
