"""A robot that goes from stop to stop at once, and reports through the bridge's own perception."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from benchmarks.routes.homes import Home, in_front, middle
from benchmarks.routes.judge import RADIUS, Paths
from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.mapping.travel import TravelTable
from planbridge_bridge.perception.belief import Belief
from planbridge_bridge.perception.description import Description
from planbridge_bridge.perception.look import Look, Sighting
from planbridge_bridge.skills.look_at import LookAt
from planbridge_bridge.world import WorldState
from planbridge_planner.observation import Observation
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.planning.travel import MapDistances
from planbridge_planner.robot import ActionReport, ConnectedRobot, Result
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategies.symbolic import Symbolic
from planbridge_planner.strategy import Outcome
from planbridge_planner.usual_robot import usual_skills
from planbridge_protocol.messages import AgentState, Function, Init
from planbridge_protocol.system_messages import TaskStatus
from planbridge_scene.geometry import Pose
from planbridge_scene.scene import SUPPORTS

# Roughly as in the built-in simulator.
METRES_PER_SEC, DOOR_SEC, LOOK_SEC, FLOOR_SEC = 0.4, 25, 5, 40
_FRAMES = 8  # after which the tracker believes a sighting
_LOOK_AT = Function(name=LookAt.name, description=LookAt.description, parameters={"properties": LookAt.parameters})
_INIT = Init.model_validate({"robot_desc": [skill.as_json() for skill in (*usual_skills(), _LOOK_AT)]})


class Stage:
    """A home with things in it, as the bridge believes it, and the judge's stop for each name."""

    def __init__(self, home: Home, paths: Paths, things: Sequence[Sighting] = ()) -> None:
        given = {"robot": {"id": "routes"}, "base": {"radius": RADIUS}}
        config = Config.model_validate({**given, "rooms": home.rooms, "furniture": home.furniture})
        belief = Belief(config, FloorPlan.of(config))
        belief.home.floor_map = home.floor_map
        for frame in range(_FRAMES):
            belief.see(Look("eye", 100 + frame / 10, things))
        self.home, self.paths, self.description = home, paths, Description(config, belief, can_look=True)
        self.scene = self.description.scene({}).copy()
        self.scene.facts = {fact for fact in self.scene.facts if not fact[0].startswith(("remembered", "unexplored"))}
        self.floors = {room: belief.home.floors[room] for room in home.rooms}
        self.stops = {self.floors[name]: paths.stop_near(middle(room), room) for name, room in home.rooms.items()}
        for name, piece in home.furniture.items():
            self.stops[name] = paths.stop_near(in_front(piece, 0.4), home.room_of(name))
        for name, thing in self.description.things().items():
            self.stops[name] = paths.stop_near(thing.box.center, home.rooms[belief.home.room_at(thing.box.center)])
        self._table = TravelTable(RADIUS)

    def distances_from(self, stop: int) -> MapDistances | None:
        """As the bridge sends them."""
        home, things = self.home, self.description.things()
        known = things, home.furniture, {}, self.floors, home.floor_map, self.scene, frozenset(), home.rooms
        measured = self._table.measure(WorldState(self.pose(stop), {}, *known))
        return measured and MapDistances.of(measured)

    def pose(self, stop: int) -> Pose:
        return Pose.at(*self.paths.spots[stop], 0)


@dataclass(frozen=True)
class Effort:
    metres: float
    seconds: float


class TouringRobot(ConnectedRobot):
    """What is `unexplored` stays so until it is looked at from its own stop. `looks` has the effort up to each."""

    def __init__(self, stage: Stage, start: int, *, unexplored: Sequence[str] = (), has_map: bool = True) -> None:
        self.id, self.memory, self.scene = "routes", {}, stage.scene.copy()
        self.scene.facts |= {("unexplored", place) for place in unexplored}
        self.metres, self.metres_with_a_door_open, self.looks = 0.0, 0.0, dict[str, Effort]()
        self._stage, self._stop, self._held, self._stood_sec = stage, start, list[str](), 0
        self.distances = stage.distances_from(start) if has_map else None

    def obey(self, text: str) -> Outcome:
        return asyncio.run(Symbolic(self).carry_out(StoredInstruction(id="", text=text)))

    @property
    def init(self) -> Init:
        return _INIT

    async def look(self, *, fresh: bool = True) -> Observation:
        description, base = self._stage.description, self._stage.pose(self._stop)
        state = AgentState(grasp=list(self._held), near=sorted(description.near(base)), stand=description.stand(base))
        return Observation(self.scene.copy(), state)

    async def run(self, actions: Sequence[str], patience_sec: float = 0) -> ActionReport:
        self.distances = self.distances and self.distances.once_the_robot_has_moved()
        for action in actions:
            skill, *names = re.findall(r"[\w.]+", action)
            self._drive_to(names[-1])  # also where the planner takes it to be within reach
            self._do(skill, *names)
        return ActionReport("success", len(actions))

    def _drive_to(self, name: str) -> None:
        stage = self._stage
        stop = stage.stops[stage.floors.get(name, name)]
        metres, self._stop = stage.paths.metres(stop, self._stop), stop
        self.metres += metres
        self.metres_with_a_door_open += metres * any(fact[0] == "open" for fact in self.scene.facts)

    def _do(self, skill: str, name: str, target: str = "") -> None:
        scene = self.scene
        if skill == "pick":
            self._held = [name]
            scene.facts = {it for it in scene.facts if not (it[0] in (*SUPPORTS, "nextto", "under") and name in it)}
        elif skill in ("place_on", "place_inside"):
            self._held, scene.positions[name] = [], scene.positions[target]
            scene.facts.add(("ontop" if skill == "place_on" else "inside", name, target))
        elif skill in ("open", "close"):
            self._stood_sec += DOOR_SEC
            scene.facts ^= {("open", name)}
            scene.denied ^= {("open", name)}
        elif skill == "look_at":
            scene.facts.discard(("unexplored", name))
            self._stood_sec += FLOOR_SEC if name in self._stage.floors.values() else LOOK_SEC
            self.looks.setdefault(name, Effort(self.metres, self.metres / METRES_PER_SEC + self._stood_sec))
        elif skill != "navigate":
            raise AssertionError(f"{skill}({name}) has no part in these tasks")

    def say(self, text: str) -> None:
        """Nobody listens."""

    def show(self, status: TaskStatus) -> None:
        """Nobody watches."""

    async def think(self, work: Callable[[Budget], Result]) -> Result:
        with Budget() as budget:
            return work(budget)

    async def save(self) -> None:
        """Nothing is stored."""
