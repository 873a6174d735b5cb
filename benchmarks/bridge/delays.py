"""From a frame to its goal at the server, and from an interrupt to its cancel there."""

from __future__ import annotations

import asyncio
import contextlib
import random
import sys

from benchmarks.bridge.contenders import PATIENCE_SEC, PICTURE_EVERY_SEC, Rosbridge, Skill
from benchmarks.bridge.stage import Stage, pause
from benchmarks.measuring.tables import percentile, ratio

HEADS = ["Load", "Skill", "Median, ms", "× floor", "× rosbridge", "p99, ms", "× floor", "× rosbridge"]
SKILLS = {"custom": "drive(3)", "navigate": "navigate(door)"}
WARM_UP_TRIALS = 3
REPEAT_SEC = 0.1
ACCEPTANCE_SEC = 0.015  # which rosbridge mostly needs to notice one
LOST_SEC, MOST_LOST = 2, 5

Rows = list[list[object]]


async def delay_rows(stage: Stage, peer: Rosbridge | None, trials: int) -> tuple[Rows, Rows]:
    """For the goals, and for the cancels."""
    length = stage.load.list_length
    contenders: dict[str, Skill | Rosbridge] = {
        **{name: Skill(stage.bridge, action, length, "action_feedback") for name, action in SKILLS.items()},
        "floor": Skill(stage.floor, SKILLS["custom"], length, None),
        **({"peer": peer} if peer else {}),
    }
    async with peer.subscribed(bool(stage.load.camera), PICTURE_EVERY_SEC) if peer else contextlib.nullcontext():
        # A first goal may wait seconds for discovery. If it were given up, it would be taken for the next contender's.
        await _take_turns(stage, contenders, WARM_UP_TRIALS, PATIENCE_SEC)
        seconds = await _take_turns(stage, contenders, trials, LOST_SEC)

    def row(skill: str, leg: int) -> list[object]:
        cells: list[object] = [stage.load.name, skill]
        for percent in (50, 99):
            ms = {name: 1000 * percentile([it[leg] for it in own], percent) for name, own in seconds.items() if own}
            cells += [ms[skill], ratio(ms[skill], ms["floor"]), ratio(ms[skill], ms.get("peer"))]
        return cells

    return [row(skill, 0) for skill in SKILLS], [row(skill, 1) for skill in SKILLS]


async def _take_turns(
    stage: Stage, contenders: dict[str, Skill | Rosbridge], trials: int, lost_sec: float
) -> dict[str, list[tuple[float, float]]]:
    seconds: dict[str, list[tuple[float, float]]] = {name: [] for name in contenders}
    lost = 0
    for _ in range(trials):
        for name in random.sample(list(contenders), len(contenders)):
            patience_sec = lost_sec if name == "peer" else PATIENCE_SEC
            try:
                seconds[name].append(await asyncio.wait_for(_drive(stage, contenders[name]), patience_sec))
            except asyncio.TimeoutError:
                if name != "peer":
                    sys.exit(f"a goal or a cancel of `{name}` did not come to the server within {PATIENCE_SEC} s")
                if (lost := lost + 1) == MOST_LOST:
                    sys.exit("rosbridge's goals are lost. See its log: has it the same ROS_DOMAIN_ID, and nav2_msgs?")
                print("rosbridge lost a goal; that trial is left out", file=sys.stderr)
    return seconds


async def _drive(stage: Stage, contender: Skill | Rosbridge) -> tuple[float, float]:
    await pause()
    sent = await contender.start()
    to_goal = await stage.arrival("goal", sent) - sent
    await pause()
    if isinstance(contender, Rosbridge):
        await asyncio.sleep(ACCEPTANCE_SEC)
    interrupts = [await contender.interrupt()]
    cancel = asyncio.create_task(stage.arrival("cancel", interrupts[0]))
    try:
        # rosbridge drops a cancel that comes before it has seen the acceptance. That is not held against it.
        while isinstance(contender, Rosbridge) and not (await asyncio.wait([cancel], timeout=REPEAT_SEC))[0]:
            interrupts.append(await contender.interrupt())
        came = await cancel
    finally:
        cancel.cancel()
    await contender.stopped()
    return to_goal, came - max(sent for sent in interrupts if sent < came)
