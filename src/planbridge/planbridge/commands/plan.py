"""Show the goal that an instruction is understood as, and the plan for it. It needs no robot.

planbridge plan --scene config/examples/house.bddl "Put the apples in the fridge"
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from planbridge.errors import CommandError

if TYPE_CHECKING:
    from planbridge_planner.preview import PlanPreview
    from planbridge_scene.scene import Scene


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The instruction, the files of the scene and the skills, and the forms of output."""
    add = parser.add_argument
    add("text", metavar="TEXT", help="an instruction, or a BDDL goal")
    add("--scene", type=Path, required=True, metavar="FILE", help="the scene, as BDDL or as a JSON graph")
    add("--skills", type=Path, metavar="FILE", help="a robot_desc list as JSON (a mobile robot with one arm)")
    add("--pddl", type=Path, metavar="DIR", help="also write the problem there as PDDL")
    add("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    """Prints the goal and the plan. Returns 1 unless there is a plan or an answer."""
    from planbridge_planner.preview import export_pddl, preview
    from planbridge_planner.skills.recognise import recognise
    from planbridge_planner.usual_robot import read_skills, usual_skills

    try:
        scene = _read_scene(args.scene)
        skills = read_skills(args.skills) if args.skills else usual_skills()
        repertoire, result = recognise(skills), preview(args.text, scene, skills)
        if args.pddl and result.goals:
            export_pddl(result, scene, repertoire, args.pddl)
    except (OSError, ValueError) as error:
        raise CommandError(str(error)) from None
    for name, reason in repertoire.unused.items():
        print(f"The skill {name} is not used: {reason}.", file=sys.stderr)
    print(_as_json(result, repertoire.unused) if args.json else _as_text(result))
    return 0 if result.status in ("planned", "answer") else 1


def _read_scene(file: Path) -> Scene:
    from planbridge_planner.dialects import in_plain_form
    from planbridge_scene.bddl import read_bddl
    from planbridge_scene.graph import read_graph
    from planbridge_scene.scene import MAX_TEXT_CHARS, SceneError
    from planbridge_scene.text_file import TextError, read_text

    try:
        text = read_text(file, 4 * MAX_TEXT_CHARS)
        return in_plain_form((read_graph if text.lstrip()[:1] in ("{", "[") else read_bddl)(text))
    except (SceneError, TextError) as error:
        raise ValueError(f"{file}: {error}") from None


def _as_json(result: PlanPreview, unused_skills: dict[str, str]) -> str:
    document = {
        "version": 1,
        "status": result.status,
        "message": result.message,
        "goals": result.goals,
        "actions": [action for _, actions in result.steps for action in actions],
        "steps": [{"name": name, "actions": actions} for name, actions in result.steps],
        "program": result.program and result.program.model_dump(mode="json", exclude_none=True),
        "unused_skills": unused_skills,
    }
    return json.dumps(document, ensure_ascii=False)


def _as_text(result: PlanPreview) -> str:
    from planbridge_planner.task.text_form import lines_of

    program = lines_of(result.program.steps) if result.program and result.status == "planned" else []
    lines = ["Program:", *("  " * (1 + line.depth) + line.text for line in program)] if program[1:] else []
    lines += [f"{'Then' if number else 'Goal'}: {goal}" for number, goal in enumerate(result.goals)]
    for number, (name, actions) in enumerate(result.steps, 1):
        lines += [f"{number}. {name}", *(f"     {action}" for action in actions)]
    return "\n".join(filter(None, [*lines, result.message]))
