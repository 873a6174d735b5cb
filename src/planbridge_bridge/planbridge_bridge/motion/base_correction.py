"""The final approach to a base pose. By default Nav2 stops within 0.25 m and 0.25 rad, too far off for an arm."""

from __future__ import annotations

import contextlib
import logging
import math
from collections.abc import Iterator

from planbridge_bridge.errors import ServerError, SkillError
from planbridge_bridge.motion.base_placement import ARRIVAL_SLACK
from planbridge_bridge.motion.behaviors import Behaviors
from planbridge_bridge.sensing.senses import Senses
from planbridge_scene.geometry import Pose, wrap_angle

HEADING_SLACK = 0.1  # `spin` overshoots by up to half of this

log = logging.getLogger(__name__)


async def correct_base_pose(goal: Pose, arc: float, behaviors: Behaviors, senses: Senses) -> None:
    """Turn towards it or away from it, drive straight there, and turn to its heading, as far as each is needed.

    `arc` is how far the arm swings to either side.
    """
    distance, turn = _way_to(goal, senses.world().base)
    if abs(distance) > ARRIVAL_SLACK and behaviors.can_move:
        with _as_far_as_it_goes():
            if abs(distance * math.sin(turn)) > ARRIVAL_SLACK / 2:
                await behaviors.turn(turn)
            await behaviors.move(float(senses.world().base.inverse().apply(goal.position)[0]))
    if abs(turn := wrap_angle(goal.yaw - senses.world().base.yaw)) > min(HEADING_SLACK, arc / 2):
        with _as_far_as_it_goes():
            await behaviors.turn(turn)


def _way_to(goal: Pose, base: Pose) -> tuple[float, float]:
    """The distance, negative if backwards is the lesser turn, and that turn."""
    ahead, aside, _ = base.inverse().apply(goal.position).tolist()
    sign = math.copysign(1, ahead)
    return sign * math.hypot(ahead, aside), math.atan2(sign * aside, sign * ahead)


@contextlib.contextmanager
def _as_far_as_it_goes() -> Iterator[None]:
    """An obstacle or a zone ends a step, and not the work: the arm may reach from here all the same."""
    try:
        yield
    except ServerError:
        raise
    except SkillError as error:
        log.warning("the base stays a little off its stance: %s", error)
