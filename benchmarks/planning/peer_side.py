"""Runs in the peers' own Python: reads one JSON request a line, and answers with a plan and its processor time.

Both peers are imported before the clock starts. Each problem gets a forked process with a limit on its time.
"""

from __future__ import annotations

import contextlib
import importlib.util
import io
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

_REPEAT_BELOW_SEC = 0.05  # the best of three, since a fresh fork is slow at first
_MEMORY_BYTES = 4 * 2**30
_LAZY_FF = "let(h, ff(), lazy_greedy([h], preferred=[h]))"

Solver = Callable[[Path], "list[str] | None"]


def _downward_folder() -> Path:
    installed = importlib.util.find_spec("up_fast_downward")
    if not (installed and installed.origin):
        raise ImportError
    return Path(installed.origin).parent / "downward"


def fast_downward() -> Solver:
    build = _downward_folder() / "builds/release/bin"
    sys.path.insert(0, str(build))
    options, translator = (importlib.import_module(f"fast_downward.translate.{name}") for name in ("options", "main"))

    def solve(folder: Path) -> list[str] | None:
        task, plan = folder / "task.sas", folder / "plan"
        options.set_options([f"{folder}/domain.pddl", f"{folder}/problem.pddl", "--sas-file", str(task)])
        with contextlib.redirect_stdout(io.StringIO()):
            translator.main()
        command = [str(build / "downward"), "--search", _LAZY_FF, "--internal-plan-file", str(plan)]
        with task.open() as text:
            failed = subprocess.run(command, stdin=text, stdout=subprocess.DEVNULL).returncode
        return None if failed else [line for line in plan.read_text().splitlines() if line.startswith("(")]

    return solve


def start_up_sec(folder: Path) -> float:
    """What Fast Downward's own command takes beyond the work that is timed: Python, its driver and its imports."""
    driver = _downward_folder() / "fast-downward.py"
    command = [sys.executable, str(driver), "domain.pddl", "problem.pddl", "--search", _LAZY_FF]

    def by_command(folder: Path) -> None:
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)

    return min(timed(by_command, folder)[0] for _ in range(3)) - timed(fast_downward(), folder)[0]


def pymimir() -> Solver:
    mimir, search = map(importlib.import_module, ("pymimir", "pymimir.advanced.search"))

    def solve(folder: Path) -> list[str] | None:
        """Not `pymimir.gbfs_lazy`, which calls back into Python for every state."""
        domain = mimir.Domain(folder / "domain.pddl")
        problem = domain._advanced_parser.parse_problem(
            folder / "problem.pddl", mimir.advanced.formalism.ParserOptions()
        )
        grounder, trees = search.LiftedGrounder(problem), search.MatchTreeOptions()
        states = search.StateRepository.create(grounder.create_grounded_axiom_evaluator(trees))
        context = search.SearchContext.create(
            problem, grounder.create_grounded_applicable_action_generator(trees), states
        )
        plan = search.find_solution_gbfs_lazy(
            context, search.FFHeuristic.create(grounder), search.GBFSLazyOptions()
        ).plan
        return plan and [
            " ".join(part.get_name() for part in (action.get_action(), *action.get_objects()))
            for action in plan.get_actions()
        ]

    return solve


def timed(solve: Solver, folder: Path) -> tuple[float, list[str] | None]:
    def spent_sec() -> float:
        return time.thread_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times: list[float] = []
    while len(times) < 3 and max(times, default=0) < _REPEAT_BELOW_SEC:
        began = spent_sec()
        plan = solve(folder)
        times.append(spent_sec() - began)
    return min(times), plan


def serve() -> None:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # for what the peers print
    solvers = {}
    for name, load in (("Fast Downward", fast_downward), ("pymimir", pymimir)):
        with contextlib.suppress(ImportError):
            solvers[name] = load()
    print(json.dumps(list(solvers)), file=answers)
    for line in sys.stdin:
        name, folder, limit_sec = json.loads(line)
        if (child := os.fork()) == 0:
            resource.setrlimit(resource.RLIMIT_CPU, (limit_sec, limit_sec))
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
            print(json.dumps(timed(solvers[name], Path(folder))), file=answers)
            os._exit(0)
        _, status, usage = os.wait4(child, 0)
        if os.WIFEXITED(status) and status:
            sys.exit(f"{name} failed")
        if status:  # it reached a limit
            print(json.dumps([usage.ru_utime + usage.ru_stime, None]), file=answers)


if __name__ == "__main__":
    print(start_up_sec(Path(sys.argv[1]))) if sys.argv[1:] else serve()
