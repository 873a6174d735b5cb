"""The home as a scene: what a perfect observer would report."""

from __future__ import annotations

from itertools import permutations

from planbridge_scene.furniture import OPEN_ABOVE
from planbridge_scene.geometry import point
from planbridge_scene.scene import Scene
from planbridge_sim.files.world_file import category_of
from planbridge_sim.physics.falling import FLOOR
from planbridge_sim.physics.home import SimHome

NEXT_TO = 0.15  # the widest gap between two things on one support
NEXT_TO_FURNITURE = 0.3  # the same for a thing on the floor and a piece of furniture


def true_scene(home: SimHome) -> Scene:
    """Every thing, piece of furniture and person, with the facts that follow from their true poses and states."""
    world, scene = home.world, Scene()
    spots = {name: piece.at for name, piece in world.furniture.items()}
    for name, spot in (spots | {name: person.at for name, person in home.people.items()}).items():
        scene.things[name] = category_of(name)
        scene.facts |= {("inroom", name, room) for room, area in world.rooms.items() if area.contains(spot)}
    for name, person in home.people.items():
        scene.facts |= {(state, name) for state in (person.posture, person.gesture) if state}
    states = [("open", name, opening > OPEN_ABOVE) for name, opening in home.openings.items()]
    for predicate, name, true in states + [("toggled_on", name, on) for name, on in home.switched_on.items()]:
        (scene.facts if true else scene.denied).add((predicate, name))
    for name, thing in home.things.items():
        scene.things[name], scene.positions[name] = category_of(name), point(thing.pose.position)
        scene.facts.add((thing.entry.colour, name))
        if thing.support:
            relation, other = thing.support
            scene.facts.add((relation, other, name) if relation == "has" else (relation, name, other))
            if relation == "has":
                scene.facts |= {("has", other, rider.name) for rider in home.load_of(thing)}
        if thing.rests_on == FLOOR:
            scene.things[FLOOR] = category_of(FLOOR)
            over = (
                other for other, piece in world.furniture.items() if not piece.box.floor_distance(thing.pose.position)
            )
            scene.facts |= {("under", name, other) for other in over}
            scene.facts |= {
                ("nextto", name, other)
                for other, piece in world.furniture.items()
                if 0 <= piece.box.floor_gap(thing.box) < NEXT_TO_FURNITURE
            }
    boxes = {thing: thing.box for thing in home.things.values() if thing.support}
    for a, b in permutations(boxes, 2):
        if a.support == b.support and boxes[a].floor_gap(boxes[b]) < NEXT_TO:
            scene.facts.add(("nextto", a.name, b.name))
    return scene
