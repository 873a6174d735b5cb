"""The simulator's home with no arm and no ROS: `pick_place` sets a thing down at once, if a real arm could."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

from benchmarks.tabletop.tasks import supports_in
from planbridge_planner.observation import Observation
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.robot import ActionReport, ConnectedRobot, Result
from planbridge_protocol.action_strings import read_action
from planbridge_protocol.affordances import Affordance
from planbridge_protocol.messages import AgentState, Function, Init, Tool
from planbridge_protocol.scores import SCORES, ScoreTable
from planbridge_protocol.system_messages import TaskStatus
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.physics.facts import true_scene
from planbridge_sim.physics.home import SimHome

REACH, GRIP, ROOM, GRID = (0.42, 0.92), 0.1, 0.02, 0.02
PICK_PLACE = Function(
    name="pick_place",
    description="Pick up an object and place it on top of a target",
    parameters={"type": "object", "properties": {"object": {"type": "string"}, "target": {"type": "string"}}},
)


class TableRobot(ConnectedRobot):
    def __init__(self, world: Path) -> None:
        self.id, self.memory = "tabletop", {}
        self.home = SimHome(read_yaml(world, WorldFile))
        self.history = [supports_in(true_scene(self.home))]
        self.said: list[str] = []
        self.tables: list[ScoreTable] = []
        self._init = Init(robot_desc=[Tool(function=PICK_PLACE)])

    @property
    def init(self) -> Init:
        return self._init

    async def look(self, *, fresh: bool = True) -> Observation:
        return Observation(true_scene(self.home), AgentState(grasp=[]))

    async def rate(self, actions: Sequence[str]) -> dict[str, Affordance]:
        return {action: self._rating(action) for action in actions}

    async def run(self, actions: Sequence[str], patience_sec: float = 0) -> ActionReport:
        for done, action in enumerate(actions):
            if (rating := self._rating(action)).is_feasible:
                thing, target = _names(action)
                self.home.put(thing, self._spot(thing, target), 0.0, on=target)
            self.history.append(supports_in(true_scene(self.home)))
            if not rating.is_feasible:
                return ActionReport("error", done, rating.reason)
        return ActionReport("success", len(actions))

    def say(self, text: str) -> None:
        self.said.append(text)

    def show(self, status: TaskStatus) -> None:
        pass

    def explain(self, human_id: str, text: str) -> None:
        if human_id == SCORES:
            self.tables.append(ScoreTable.model_validate_json(text))

    async def think(self, work: Callable[[Budget], Result]) -> Result:
        with Budget() as budget:
            return work(budget)

    async def save(self) -> None:
        pass

    def _rating(self, action: str) -> Affordance:
        name, target = _names(action)
        things = self.home.things
        if far := [it for it in (name, target) if it in things and not _in_reach(things[it].box.center)]:
            return Affordance(score=0, reason=f"{far[0]} is out of reach", out_of_reach=far)
        if min(things[name].box.size[:2]) > GRIP:
            return Affordance(score=0, reason=f"{name} is too wide")
        if any(self.home.load_of(things[name])):
            return Affordance(score=0, reason=f"{name} is under something")
        if target.startswith("fish") or not self._spot(name, target):
            return Affordance(score=0, reason=f"{target} has no free spot")
        return Affordance(score=1)

    def _spot(self, name: str, target: str) -> tuple[float, float] | None:
        things = self.home.things
        base = things[target].box if target in things else self.home.world.furniture[target].box
        others = [it.box for key, it in things.items() if key not in (name, target) and it.box.top > base.top + 0.005]
        steps = range(-(count := int(min(base.size[:2]) / 2 / GRID) - 1), count + 1)
        offsets = sorted(
            (it for it in product(steps, steps) if math.hypot(*it) <= count), key=lambda it: math.hypot(*it)
        )
        spots = ((base.center[0] + GRID * x, base.center[1] + GRID * y) for x, y in offsets)
        room = things[name].box.size[1] / 2 + ROOM
        return next((it for it in spots if _in_reach(it) and all(o.floor_distance(it) > room for o in others)), None)


def _names(action: str) -> tuple[str, str]:
    arguments = read_action(action, [PICK_PLACE]).arguments
    return str(arguments["object"]), str(arguments["target"])


def _in_reach(spot: Sequence[float]) -> bool:
    return REACH[0] <= math.hypot(spot[0], spot[1]) <= REACH[1]
