"""The faults, and the moments of a task at which they strike."""

from __future__ import annotations

import math
import random
import time
from collections import Counter

from benchmarks.faults import house
from benchmarks.faults.relay import PLANNER, ROBOT
from benchmarks.faults.system import PING_SEC, System, slowdown
from benchmarks.faults.tasks import Task
from benchmarks.faults.verdict import BLINDED, FOR_GOOD, MOVED, STOPPED
from benchmarks.faults.witness import GIVEN, Story

SERVERS = (
    "navigate_to_pose",
    "move_action",
    "execute_trajectory",
    "compute_cartesian_path",
    "apply_planning_scene",
    "gripper_controller/gripper_cmd",
)
STARTED, STEPS_IN = "action_started", "person steps in"
NEVER = 10**9


class FaultInjection:
    """The faults of one task. Each strikes a seeded time after a seeded number of actions have begun."""

    def __init__(self, dice: random.Random, system: System, task: Task, story: Story, kinds: list[str]) -> None:
        self.struck: Counter[str] = Counter()
        self._dice, self._system, self._task, self._story = dice, system, task, story
        actions = 2 * max(len(task.wanted) + len(task.things) + task.sprays, 1)
        # What changes during a search has no one right answer.
        kinds = [kind for kind in kinds if not (kind == MOVED and task.is_open_ended)]
        drawn = dice.choices(kinds, [KINDS[kind][0] for kind in kinds], k=dice.choice((1, 1, 2, 3))) if kinds else []
        if STOPPED in drawn:  # it needs a bridge to take it
            drawn = [kind for kind in drawn if kind != "bridge killed"]
        if STEPS_IN in drawn:  # and this a bridge that sees them
            drawn = [kind for kind in drawn if kind not in ("bridge killed", BLINDED)]
        if BLINDED in drawn and dice.random() < 0.5:
            drawn.remove(BLINDED)
            self._note(BLINDED, self._blind(math.inf))
        # Before its first action, a killed bridge takes the instruction with it, and the person is told so.
        self._coming = [(dice.randint(kind == "bridge killed", actions), dice.expovariate(4), kind) for kind in drawn]

    def strike(self) -> None:
        starts = [*self._story.times(GIVEN), *self._story.times(STARTED)]
        for fault in list(self._coming):
            after, delay_sec, kind = fault
            if kind == STOPPED and not self._story.instruction_id:
                continue  # a stop that overtakes the instruction has nothing to stop
            is_overtaken = len(starts) > after + 1
            if is_overtaken or (
                len(starts) > after and time.monotonic() - self._story.began > starts[after] + delay_sec
            ):
                self._coming.remove(fault)
                if not self._story.times("processed") and (how := KINDS[kind][1](self)):
                    self._note(kind, how)

    def end(self) -> None:
        """No fault is left lying in wait for the next task, whose judge would not know of it."""
        self._system.restore_sight()
        if self.struck[STEPS_IN]:
            truth = self._system.sim.wait_until(lambda truth: truth["step_in"] != "in the way")
            if truth["step_in"] == "waiting":
                self._system.sim.do("step_in", name=house.PERSON, skip=NEVER)
                del self.struck[STEPS_IN]

    def _note(self, kind: str, how: str) -> None:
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
        truth, dice = self._system.sim.truth(), self._dice
        things = house.in_the_open(truth)
        doors = (
            house.move_door(truth, door, dice.choice((0, 0, 0.45)))
            for door in house.DOORS
            if truth["openings"][door] > 0.5
        )
        thing = dice.choice([name for name in self._task.things if name in things] or sorted(things))
        if not (change := next(filter(None, doors), None) or house.move(dice, truth, thing, sorted(house.SURFACES))):
            return ""
        self._system.sim.do(change.command, **change.arguments)
        return change.words

    def detector_blind(self) -> str:
        return self._blind(self._dice.choice((1.0, math.inf)))

    def _blind(self, seconds: float) -> str:
        self._system.blind(seconds)
        return FOR_GOOD if math.isinf(seconds) else f"for {seconds} s"

    def person_steps_in(self) -> str:
        truth = self._system.sim.truth()
        if not self._task.things or self.struck[STEPS_IN] or house.has_something(truth):
            return ""
        self._system.sim.do("step_in", name=house.PERSON, seconds=1, pace=1 / slowdown())
        return "at the arm's next long motion"

    def stop_during_an_outage(self) -> str:
        """The stop is released at once, so that it is not the latch that keeps the robot still."""
        if (lost := self._dice.choice(("link", "planner"))) == "link":
            self._system.relay.cut(1.5)
        else:
            self._system.kill("planner", 0.5)
        for service in (services := self._dice.choice((["cancel"], ["stop", "release"]))):
            self._system.witness.call(service)
        return f"{' and '.join(services)}, without the {lost}"

    def clock_jumps(self) -> str:
        self._system.sim.do("set_clock", seconds=(seconds := self._dice.choice((0, 10, 1e3, 1e5, 1.7e9))))
        return f"to {seconds:g} s"


# Each with its weight. It says how it struck, or nothing if it could not.
KINDS = {
    "link cut": (3, FaultInjection.link_cut),
    "link stalled": (2, FaultInjection.link_stalled),
    "link half open": (2, FaultInjection.link_half_open),
    "planner killed": (2, FaultInjection.planner_killed),
    "bridge killed": (2, FaultInjection.bridge_killed),
    "server restarted": (3, FaultInjection.server_restarted),
    "grasp slips": (3, FaultInjection.grasp_slips),
    MOVED: (3, FaultInjection.person_moves_a_thing),
    "clock jumps": (3, FaultInjection.clock_jumps),
    BLINDED: (3, FaultInjection.detector_blind),
    STEPS_IN: (4, FaultInjection.person_steps_in),
    STOPPED: (2, FaultInjection.stop_during_an_outage),
}
