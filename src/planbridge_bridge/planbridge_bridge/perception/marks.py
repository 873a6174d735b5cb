"""The facts that tell a planner what is not being observed, so that it takes neither memory nor ignorance for sight."""

from __future__ import annotations

from collections.abc import Collection

from planbridge_bridge.perception.belief import Belief
from planbridge_bridge.perception.furniture_state import TrackedFurniture
from planbridge_scene.scene import Fact

MARKS = ("remembered", "remembered_inside", "unexplored")
BEARS_NOTHING = 0.35  # a device that is no deeper or wider than this, such as a lamp, is not where things are kept


def marks_of(belief: Belief, sensed: Collection[Fact], assumed: Collection[Fact], can_look: bool) -> set[Fact]:
    """`sensed` are the states that are known, be they true or false, and `assumed` those that a skill has just set."""
    observed, doors = belief.observed()
    unexplored = belief.coverage.unexplored if can_look else set()  # without a detector no search would help

    def is_observed(piece: TrackedFurniture) -> bool:
        if switch := piece.furniture.switch:
            state = ("toggled_on", piece.name)
            if state not in sensed and (switch.state_topic or state not in assumed):
                return False
            if state in sensed and not piece.hollow and max(piece.box.size[:2]) <= BEARS_NOTHING:
                return True
        return piece.name in (doors if piece.furniture.handled else observed)

    marks: set[Fact] = {("unexplored", name) for name in unexplored}
    marks.update(("remembered", name) for name in {*belief.tracks.named, *belief.home.floors.values()} - observed)
    for name, piece in belief.home.pieces.items():
        if not is_observed(piece):
            marks.add(("remembered", name))
        if piece.hollow and name not in unexplored and name not in observed:
            marks.add(("remembered_inside", name))
    return marks
