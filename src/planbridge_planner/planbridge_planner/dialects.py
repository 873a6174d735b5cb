"""Robots word the same scene differently. This brings each to the one form that the planner reads."""

from __future__ import annotations

from planbridge_planner.planning import kinds
from planbridge_scene.graph import RELATIONS
from planbridge_scene.scene import SUPPORTS, Fact, Scene

_DENIALS = {
    **dict.fromkeys(("closed", "shut", "not_open"), "open"),
    **dict.fromkeys(("off", "toggled_off", "not_toggled_on"), "toggled_on"),
}
_ROOMS = frozenset({"room", "kitchen", "bedroom", "bathroom", "lounge", "office", "corridor", "hallway", "garage"})


def in_plain_form(scene: Scene) -> Scene:
    """Changes the scene, and returns it."""
    _rename_predicates(scene)
    _rooms_from_things(scene)
    _free_loose_things(scene)
    return scene


def _rename_predicates(scene: Scene) -> None:
    for stated, opposite in ((scene.facts, scene.denied), (scene.denied, scene.facts)):
        for fact in [fact for fact in stated if fact[0] in RELATIONS or fact[0] in _DENIALS]:
            if len(fact) == 3 and fact[0] in RELATIONS:
                _replace(stated, fact, (RELATIONS[fact[0]], *fact[1:]))
            elif fact[0] == "on" and len(fact) == 2:
                _replace(stated, fact, ("toggled_on", fact[1]))
            elif len(fact) == 2 and fact[0] in _DENIALS and (_DENIALS[fact[0]], fact[1]) not in stated:
                opposite.add((_DENIALS[fact[0]], fact[1]))


def _rooms_from_things(scene: Scene) -> None:
    """Furniture that is "inside" a room is in that room. A loose thing there stays one that can be picked up."""
    mapped = {fact[1] for fact in scene.facts if fact[0] == "inroom"}
    for fact in [fact for fact in scene.facts if fact[0] == "inside" and len(fact) == 3 and fact[2] not in mapped]:
        _, thing, place = fact
        category = scene.things.get(place, place).partition(".")[0]
        if kinds.head_word(category) in _ROOMS and kinds.stays_put(scene.things.get(thing, "")):
            room = place if category == "room" else category
            _replace(scene.facts, fact, ("inroom", thing, room))
            if place in scene.things:
                scene.facts.add(("inroom", place, room))


def _free_loose_things(scene: Scene) -> None:
    """Having a room marks furniture, except in a scene that gives one to every cup on every table as well."""
    rooms = {fact[1]: fact for fact in scene.facts if fact[0] == "inroom" and len(fact) == 3}
    supports = (fact for fact in scene.facts if fact[0] in SUPPORTS and len(fact) == 3)
    if not all(fact[1] in rooms for fact in supports):
        return
    for _, thing, base in [fact for fact in scene.facts if fact[0] in SUPPORTS and len(fact) == 3]:
        if base in rooms and not kinds.stays_put(scene.things.get(thing, "")):
            scene.facts.discard(rooms[thing])


def _replace(facts: set[Fact], old: Fact, new: Fact) -> None:
    facts.remove(old)
    facts.add(new)
