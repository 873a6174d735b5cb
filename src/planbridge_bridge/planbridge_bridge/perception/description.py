"""A belief, put into the scene's words."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Mapping, Sequence

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.belief import Belief
from planbridge_bridge.perception.doors import FELT_SEC
from planbridge_bridge.perception.furniture_state import FLOOR, TrackedFurniture
from planbridge_bridge.perception.marks import MARKS, marks_of
from planbridge_bridge.perception.track_index import TrackIndex
from planbridge_bridge.perception.view import View
from planbridge_bridge.world import KnownThing
from planbridge_scene.geometry import Pose, wrap_angle
from planbridge_scene.scene import Fact, Position, Scene

PLACE = "place.n.01"
MAX_ASSUMED = 10_000
ALWAYS_SENSED = frozenset({"ontop", "inside", "nextto", "under", "inroom", "has", "grasped", "visited", *MARKS})


class Description:
    """Builds the planner's scene from the belief, observers' states and skills' assumed effects, and caches it."""

    def __init__(self, config: Config, belief: Belief, can_look: bool) -> None:
        self._config, self._belief, self._can_look = config, belief, can_look
        self.assumed: dict[Fact, bool] = {}
        self._switched_at: dict[Fact, float] = {}  # by a skill's word, of which a person can undo the effect unseen
        # The floor outside the rooms joins them once something lies on it, and stays, so that a goal may name it.
        self._floors_in_use: set[str] = set()
        self._scene, self._scene_key = Scene(), object()
        self._layout: tuple[int, TrackIndex] | None = None

    def assume(self, facts: Iterable[Fact], true: bool, just_now: bool = True) -> None:
        """Take facts as true or false without sensing them. Predicates that are always sensed are ignored."""
        for fact in facts:
            if fact[0] not in ALWAYS_SENSED:
                self.assumed.pop(fact, None)
                self.assumed[fact] = true
                if just_now and fact[0] == "toggled_on" and fact[1] in self._belief.home.pieces:
                    self._switched_at[fact] = time.monotonic()
        for oldest in list(self.assumed)[:-MAX_ASSUMED]:
            del self.assumed[oldest]
        self._scene_key = object()

    def rename(self, renamed: Mapping[str, str]) -> None:
        facts = self.assumed.items()
        self.assumed = {(fact[0], *(renamed.get(name, name) for name in fact[1:])): true for fact, true in facts}

    def scene(self, states: Mapping[Fact, bool]) -> Scene:
        """`states` are what observers say. While nothing changes, the very same object is returned: leave it be."""
        belief, qualities = self._belief, self._laid_out().qualities
        just_switched = [fact for fact, when in self._switched_at.items() if time.monotonic() - when < FELT_SEC]
        marks = marks_of(belief, states, just_switched, self._can_look)
        key = (belief.relations.revision, marks, dict(states), qualities)
        if key != self._scene_key:
            self._scene, self._scene_key = self._build({**dict.fromkeys(qualities, True), **states}), key
            self._scene.facts.update(mark for mark in marks if mark[1] in self._scene.things)
            self._scene.last_seen = {t.name: int(t.last_seen) for t in belief.tracks if ("remembered", t.name) in marks}
        return self._scene

    def things(self) -> Mapping[str, KnownThing]:
        return self._laid_out().things

    def near(self, base: Pose) -> frozenset[str]:
        layout, reach = self._laid_out(), self._config.base.near if self._config.base else math.inf
        here = base.position.tolist()
        subjects: list[TrackedFurniture | KnownThing] = [
            *self._belief.home.pieces.values(),
            *layout.perhaps_within(reach, here),
        ]
        near = {subject.name for subject in subjects if self._is_near(subject, here)}
        # A place is a spot to stand on. From further off than this, the robot has yet to go there.
        arrived = self._config.base.arrival_tolerance if self._config.base else math.inf
        near.update(
            name for name, place in self._belief.home.plan.places.items() if math.dist(place.at, here[:2]) <= arrived
        )
        return frozenset(layout.with_riders(near))

    def stand(self, base: Pose) -> str | None:
        """The place at which the robot stands, else the near furniture that it best faces, else the room."""
        here, home = base.position.tolist(), self._belief.home
        tolerance = self._config.base.arrival_tolerance if self._config.base else 0.0
        places = [(math.dist(place.at, here[:2]), name) for name, place in home.plan.places.items()]
        if places and min(places)[0] <= tolerance:
            return min(places)[1]

        def remoteness(piece: TrackedFurniture) -> float:
            bearing = math.atan2(piece.box.center[1] - here[1], piece.box.center[0] - here[0])
            return piece.box.floor_distance(here) + 0.5 * abs(wrap_angle(bearing - base.yaw))

        if pieces := [piece for piece in home.pieces.values() if self._is_near(piece, here)]:
            return min(pieces, key=remoteness).name
        return room if (room := home.room_at(here)) in home.rooms else None

    def face(self, views: Sequence[View] | None) -> set[str]:
        """What is in the cameras' views, or all that is being detected if no camera's view is known."""
        layout = self._laid_out()
        return set(layout.in_view) if views is None else set().union(*map(layout.framed_by, views))

    def _laid_out(self) -> TrackIndex:
        belief = self._belief
        if self._layout is None or self._layout[0] != belief.revision:
            belief.relations.update()
            self._layout = belief.revision, TrackIndex(belief.home, belief.tracks)
        return self._layout[1]

    def _is_near(self, subject: TrackedFurniture | KnownThing, here: list[float]) -> bool:
        if self._config.base is None:
            return True
        if subject.box.floor_distance(here) > self._config.base.near:
            return False
        home, there = self._belief.home, subject.box.center
        return home.floor_map is None or home.room_at(here) == home.room_at(there) or not home.wall_between(here, there)

    def _build(self, sensed: dict[Fact, bool]) -> Scene:
        belief, home, scene = self._belief, self._belief.home, Scene(facts=set(self._belief.relations.facts))

        def add_fixed(name: str, category: str, room: str, position: Position | None) -> None:
            scene.things[name] = category
            scene.facts.add(("inroom", name, room))
            if position:
                scene.positions[name] = _rounded(position)

        defaults: dict[Fact, bool] = {}
        unheard = set()
        for name, piece in home.pieces.items():
            add_fixed(name, piece.category, piece.room, piece.box.center)
            scene.sizes[name] = _rounded(piece.box.size)
            if piece.furniture.handled:
                sensed["open", name] = piece.is_open
                if piece.is_open and not piece.is_wide_open:
                    scene.facts.add(("ajar", name))
            if (switch := piece.furniture.switch) and switch.state_topic:
                unheard.add(("toggled_on", name))
            elif switch:
                defaults["toggled_on", name] = False
        for name, place in home.plan.places.items():
            add_fixed(name, PLACE, home.room_at(place.at), (*place.at, 0.0))
        self._floors_in_use.update(
            {track.support[1] for track in belief.tracks if track.support} & {*home.floors.values()}
        )
        for room, floor in home.floors.items():
            if room in home.rooms or floor in self._floors_in_use:
                add_fixed(floor, FLOOR, room, None)
        for track in belief.tracks:
            scene.things[track.name], scene.positions[track.name] = track.category, _rounded(track.box.center)
            scene.sizes[track.name] = _rounded(track.box.size)
        assumed = {fact: true for fact, true in self.assumed.items() if fact not in unheard}
        for fact, true in {**defaults, **assumed, **sensed}.items():
            if all(name in scene.things for name in fact[1:]):
                (scene.facts if true else scene.denied).add(fact)
        scene.denied -= scene.facts
        return scene


def _rounded(position: Position) -> Position:
    return round(position[0], 3), round(position[1], 3), round(position[2], 3)
