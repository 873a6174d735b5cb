"""The faults, and the moments of a task at which they strike."""

from __future__ import annotations

import math
import random
import time
from collections import Counter

from benchmarks.faults.relay import PLANNER, ROBOT
from benchmarks.faults.system import PING_SEC, System
from benchmarks.faults.tasks import DRAWER, FRIDGE, Task, in_the_open
from benchmarks.faults.witness import Story
from planbridge_scene.bddl import read_bddl

SERVERS = (
    "navigate_to_pose",
    "move_action",
    "execute_trajectory",
    "compute_cartesian_path",
    "apply_planning_scene",
    "gripper_controller/gripper_cmd",
)
FREE_SPOTS = {
    "countertop.n.01_1": [(0.48, y) for y in (1.05, 1.35, 1.7, 2.0, 2.3)],
    "dining_table.n.01_1": [(x, 0.98) for x in (5.45, 5.8, 6.12, 6.44)],
    "desk.n.01_1": [(0.5, y) for y in (4.75, 5.13, 5.5)],
    "sofa.n.01_1": [(7.1, y) for y in (3.5, 4.0, 4.5)],
}
CLEAR_OF_THINGS, CLEAR_OF_THE_ROBOT = 0.22, 1.4
STARTED = "action_started"


class Mishaps:
    """Those of one task. Each strikes a seeded time after a seeded number of actions have begun."""

    def __init__(self, dice: random.Random, system: System, task: Task, story: Story, kinds: list[str]) -> None:
        self.struck: Counter[str] = Counter()
        self._dice, self._system, self._task, self._story = dice, system, task, story
        actions = 2 * (len(task.wanted) + len(task.things) + task.sprays)
        drawn = dice.choices(kinds, [KINDS[kind][0] for kind in kinds], k=dice.choice((1, 1, 2, 3))) if kinds else []
        # Before its first action, a killed bridge takes the instruction with it, and the person is told so.
        self._coming = [(dice.randint(kind == "bridge killed", actions), dice.expovariate(4), kind) for kind in drawn]

    def strike(self) -> None:
        starts = [0.0, *self._story.times(STARTED)]
        for mishap in list(self._coming):
            after, delay_sec, kind = mishap
            is_overtaken = len(starts) > after + 1
            if is_overtaken or (
                len(starts) > after and time.monotonic() - self._story.began > starts[after] + delay_sec
            ):
                self._coming.remove(mishap)
                if not self._story.times("processed") and (how := KINDS[kind][1](self)):
                    self._story.note(kind, how)
                    self.struck[kind] += 1

    def link_cut(self) -> str:
        self._system.relay.cut(seconds := self._dice.choice((0, 0, 0.5, 1.5)))
        return f"for {seconds} s"

    def link_stalled(self) -> str:
        self._system.relay.stall(seconds := self._dice.uniform(0.2, 2.5 * PING_SEC))
        return f"for {seconds:.1f} s"

    def link_half_open(self) -> str:
        both = {ROBOT, PLANNER}
        ways = [(both, {ROBOT}), (both, {PLANNER}), (both, set()), ({ROBOT}, set()), ({PLANNER}, set())]
        deaf, told = self._dice.choice(ways)
        self._system.relay.lose(deaf, told)
        return f"deaf: {sorted(deaf)}, told: {sorted(told)}"

    def planner_killed(self) -> str:
        return self._killed("planner")

    def bridge_killed(self) -> str:
        return self._killed("bridge")

    def _killed(self, name: str) -> str:
        self._system.kill(name, seconds := self._dice.choice((0, 0.5)))
        return f"started again after {seconds} s"

    def server_restarted(self) -> str:
        running = [name for name, count in self._system.sim.truth()["running"].items() if count and name in SERVERS]
        server, seconds = self._dice.choice(running or SERVERS), self._dice.choice((0.1, 0.5, 1.5))
        self._system.sim.do("kill", server=server, seconds=seconds)
        return f"{server}, after {seconds} s"

    def grasp_slips(self) -> str:
        if self._system.sim.truth()["held"]:
            self._system.sim.do("drop")
            return "now"
        if self._task.things:
            self._system.sim.do("fault", server=SERVERS[-1], kind="slip")
            return "the next one"
        return ""

    def person_moves_a_thing(self) -> str:
        """One of the task's, to a free spot, or else a door. The person keeps out of the robot's reach."""
        truth = self._system.sim.truth()
        robot, things = (truth["robot"]["x"], truth["robot"]["y"]), in_the_open(read_bddl(truth["bddl"]))
        doors = {FRIDGE: (2.4, 0.31), DRAWER: (2.4, 6.1)}
        for door, at in doors.items():
            if truth["openings"][door] > 0.5 and math.dist(at, robot) > 1.3 * CLEAR_OF_THE_ROBOT:
                self._system.sim.do("set_door", name=door, opening=(opening := self._dice.choice((0, 0, 0.45))))
                return f"{door} to an opening of {opening}"
        spots = [
            (surface, spot)
            for surface, spots in FREE_SPOTS.items()
            for spot in spots
            if math.dist(spot, robot) > CLEAR_OF_THE_ROBOT
            and all(math.dist(spot, thing["position"][:2]) > CLEAR_OF_THINGS for thing in truth["things"].values())
        ]
        if not spots:
            return ""
        thing = self._dice.choice([name for name in self._task.things if name in things] or sorted(things))
        surface, spot = self._dice.choice(spots)
        self._system.sim.do("put", name=thing, on=surface, at=spot)
        return f"{thing} to {surface}"

    def clock_jumps(self) -> str:
        self._system.sim.do("set_clock", seconds=(seconds := self._dice.choice((0, 10, 1e3, 1e5, 1.7e9))))
        return f"to {seconds:g} s"


# Each with its weight. It says how it struck, or nothing if it could not.
KINDS = {
    "link cut": (3, Mishaps.link_cut),
    "link stalled": (2, Mishaps.link_stalled),
    "link half open": (2, Mishaps.link_half_open),
    "planner killed": (2, Mishaps.planner_killed),
    "bridge killed": (2, Mishaps.bridge_killed),
    "server restarted": (3, Mishaps.server_restarted),
    "grasp slips": (3, Mishaps.grasp_slips),
    "person moves a thing": (3, Mishaps.person_moves_a_thing),
    "clock jumps": (3, Mishaps.clock_jumps),
}
