"""What the hazard rules need to know of a scene."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol

from planbridge_scene.scene import SUPPORTS, Fact, Scene

Support = tuple[str, str]  # ("ontop" or "inside", the thing below)

LINKS = (*SUPPORTS, "nextto", "under", "has")


class HazardScene(Protocol):
    """Where things are at one moment of a plan. `scene` has their categories and the states that they began with."""

    scene: Scene

    def relations(self, thing: str) -> Iterable[Fact]:
        """The true facts of LINKS that name a thing, on either side."""

    def supports(self, thing: str) -> Iterable[Support]:
        """What a thing rests in or on directly."""

    def room(self, thing: str) -> str | None:
        """The room that the thing is in. None if that is not known."""

    def is_true(self, fact: Fact) -> bool:
        """Whether a ground fact holds in the scene."""


class SceneLayout:
    """The layout of a scene as it stands."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._relations: defaultdict[str, list[Fact]] = defaultdict(list)
        self._rooms: dict[str, str] = {}
        for fact in sorted(fact for fact in scene.facts if len(fact) == 3):
            if fact[0] == "inroom":
                self._rooms.setdefault(fact[1], fact[2])
            for name in fact[1:] if fact[0] in LINKS else ():
                self._relations[name].append(fact)

    def relations(self, thing: str) -> Iterable[Fact]:
        return self._relations.get(thing, ())

    def supports(self, thing: str) -> Iterable[Support]:
        return [(fact[0], fact[2]) for fact in self.relations(thing) if fact[0] in SUPPORTS and fact[1] == thing]

    def room(self, thing: str) -> str | None:
        return self._rooms.get(thing)

    def is_true(self, fact: Fact) -> bool:
        return fact in self.scene.facts
