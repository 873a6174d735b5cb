"""The checkers in ../shared, which others wrote."""

import asyncio
import re
import sys

from evaluation.cases import ErrandCase
from evaluation.trial import Judgement


async def judge_outside(shared, folder, cases, url, *options):
    """As `evaluation.playing.judge`, but a reason is cut short."""
    file = folder / "cases.jsonl"
    file.write_text("\n".join(case.model_dump_json(exclude_unset=True) for case in cases))
    checker = "drive_errands.py" if isinstance(cases[0], ErrandCase) else "drive_planner.py"
    command = [sys.executable, shared / "check" / checker, file, "--url", url, *map(str, options)]
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    output = (await process.communicate())[0].decode()
    failures = {
        key: Judgement(grade, why) for grade, key, why in re.findall(r"(?m)^(wrong|missed) (.+?): (.*)", output)
    }
    assert f": {len(cases) - len(failures)}/{len(cases)} passed" in output, output
    return {case.id: failures.get(case.id, Judgement("passed")) for case in cases}
