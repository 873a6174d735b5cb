"""Our planner and its peers, each from a problem's text to a plan, and the check that every plan has to pass."""

from __future__ import annotations

import contextlib
import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.planning.pruned import Pruned
from planbridge_planner.planning.plan import plan, steps_of
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.step import Step, simulate
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.preview import problem_in
from planbridge_planner.skills.recognise import recognise
from planbridge_planner.usual_robot import usual_skills
from planbridge_scene.bddl import read_bddl
from planbridge_scene.formula import atoms
from planbridge_scene.goals import read_goal

PEERS = ("Fast Downward", "pymimir")

Steps = list[tuple[str, tuple[str, ...]]]  # each a skill and its things

_REPERTOIRE = recognise(usual_skills())


@dataclass(frozen=True)
class Case:
    name: str
    scene: str
    goal: str

    def problem(self, budget: Budget) -> Problem:
        return problem_in(read_bddl(self.scene), _REPERTOIRE, budget)


@dataclass(frozen=True)
class Result:
    """`length` is None where no plan was found in `cpu_sec`."""

    cpu_sec: float
    length: int | None


def ours(case: Case) -> Result:
    """The best of three, like a peer's."""
    times = []
    for _ in range(3):
        began = time.process_time()
        with Budget() as budget:
            stages = plan([read_goal(case.goal)], case.problem(budget))
        times.append(time.process_time() - began)
    steps = [(step.operator.role, step.names) for step in steps_of(stages)]
    return Result(min(times), _checked_length(steps, case, "planbridge"))


class Peers:
    """`installed` are those that were found."""

    def __init__(self, process: subprocess.Popen[str] | None, folder: Path) -> None:
        self._process, self._folder = process, folder
        self.installed: list[str] = json.loads(process.stdout.readline()) if process and process.stdout else []

    def start_up_sec(self, case: Case) -> float:
        """Of Fast Downward's command. The results leave it out."""
        assert self._process and isinstance(self._process.args, list)
        self._write(case)
        return float(subprocess.check_output([*self._process.args, self._folder]))

    def _write(self, case: Case) -> Pruned:
        problem = case.problem(Budget())
        pruned = Pruned(problem.world.grounding.ground(read_goal(case.goal)), problem)
        (self._folder / "domain.pddl").write_text(pruned.domain)
        (self._folder / "problem.pddl").write_text(pruned.problem)
        return pruned

    def solve(self, case: Case, limit_sec: int) -> dict[str, Result]:
        pruned, results = self._write(case), {}
        for name in self.installed:
            assert self._process and self._process.stdout
            print(json.dumps([name, str(self._folder), limit_sec]), file=self._process.stdin, flush=True)
            cpu_sec, actions = json.loads(self._process.stdout.readline())
            length = None if actions is None else _checked_length([*map(pruned.step, actions)], case, name)
            results[name] = Result(cpu_sec, length)
        return results


@contextlib.contextmanager
def peers_in(python: str | None) -> Iterator[Peers]:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        process = None
        if python:
            command = [python, "-I", str(Path(__file__).with_name("peer_side.py"))]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            stack.enter_context(process)
        yield Peers(process, Path(folder))


def _checked_length(steps: Steps, case: Case, author: str) -> int:
    """Every step must be possible in the whole scene, the goal must hold, and other doors must be shut again."""
    problem = case.problem(Budget())
    world = problem.world
    goal = world.grounding.ground(read_goal(case.goal))
    shut = {thing for thing in world.scene.things if world.is_shut(thing)}
    shut -= {fact[1] for fact in atoms(goal) if fact[0] == "open"}
    for skill, things in steps:
        simulate(Step(problem.operators[skill][0], things), world, problem.hands)
    if not (world.holds(goal) and all(map(world.is_shut, shut))):
        raise AssertionError(f"{author}'s plan for {case.name} does not reach the goal: {steps}")
    return len(steps)
