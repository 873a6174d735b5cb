"""How many tabletop tasks each way of choosing steps gets right, by the simulator's truth.

./run bench tabletop --model HuggingFaceTB/SmolLM2-135M-Instruct
./run bench tabletop --whole-robot
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.tabletop.robot import PICK_PLACE, TableRobot
from benchmarks.tabletop.tasks import TASKS, Supports, Task, world_file
from planbridge.installing import prepare_models
from planbridge_models.language_model import LanguageModel
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.saycan.by_model import VARIABLE, Model, Script
from planbridge_planner.saycan.candidates import CandidateStep
from planbridge_planner.saycan.choosing import affordances
from planbridge_planner.saycan.open_ended import OpenEndedPolicy
from planbridge_planner.skills.recognise import recognise
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategies.saycan import SayCan
from planbridge_planner.task.belief import PlannerBelief
from planbridge_planner.task.context import ExecutionContext
from planbridge_planner.task.state import TaskMemory
from planbridge_protocol.affordances import Affordance
from planbridge_scene.scene import RobotState

Attempt = Callable[[Path, str], list[Supports]]


def by_default(world: Path, text: str) -> list[Supports]:
    robot = TableRobot(world)
    asyncio.run(SayCan(robot).carry_out(StoredInstruction(id="1", text=text)))
    return robot.history


def by_model(model: Model, with_can: bool, world: Path, text: str) -> list[Supports]:
    """As published: no goal is understood, and the model says when to stop."""
    robot = TableRobot(world)
    context = ExecutionContext(robot, TaskMemory(), PlannerBelief(recognise([PICK_PLACE]), RobotState()))

    async def anything(candidates: Sequence[CandidateStep]) -> list[Affordance]:
        return [Affordance(score=1) for _ in candidates]

    async def follow() -> None:
        await context.look()
        can = partial(affordances, robot) if with_can else anything
        await context.follow(OpenEndedPolicy(context, Script(model, context.scene, text), can))

    with contextlib.suppress(NoPlanError):
        asyncio.run(follow())
    return robot.history


def remembering(name: str) -> Model:
    """Both ways of using the model mostly ask it the same."""
    prepare_models(name)
    model, known = LanguageModel(name), dict[tuple[str, ...], list[list[float]]]()

    async def score(prompt: str, continuations: Sequence[str]) -> list[list[float]]:
        if (key := (prompt, *continuations)) not in known:
            known[key] = model.score(prompt, continuations)
        return known[key]

    return score


def compare(attempts: dict[str, Attempt], tasks: Sequence[Task]) -> None:
    right = Counter[tuple[str, str]]()
    with tempfile.TemporaryDirectory() as folder:
        for task in tasks:
            for way, attempt in attempts.items():
                history = attempt(world_file(task.layout, Path(folder)), task.text)
                right[way, task.kind] += (is_right := task.judge(history))
                print(f"{way}: {'right' if is_right else 'WRONG'} in {len(history) - 1}: {task.text}", file=sys.stderr)
    print(f"| Tasks | | {' | '.join(attempts)} |\n|{' --- |' * (len(attempts) + 2)}")
    kinds = Counter(task.kind for task in tasks)
    for kind, count in kinds.items():
        print(f"| {kind} | {count} | {' | '.join(str(right[way, kind]) for way in attempts)} |")
    totals = [sum(right[way, kind] for kind in kinds) for way in attempts]
    print(f"| all | {len(tasks)} | {' | '.join(f'{total} ({total / len(tasks):.0%})' for total in totals)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", metavar="NAME", help="also try this language model, alone and with affordances")
    parser.add_argument("--whole-robot", action="store_true", help="also try the default with camera, bridge and arm")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth task")
    args = parser.parse_args()
    os.environ.pop(VARIABLE, None)
    attempts: dict[str, Attempt] = {}
    if args.model:
        model = remembering(args.model)
        attempts["model alone"] = partial(by_model, model, False)
        attempts["model with affordances"] = partial(by_model, model, True)
    attempts["default"] = by_default
    if args.whole_robot:
        from benchmarks.tabletop.whole_robot import by_whole_robot

        attempts["default, whole robot"] = by_whole_robot
    compare(attempts, TASKS[:: args.every])


if __name__ == "__main__":
    main()
