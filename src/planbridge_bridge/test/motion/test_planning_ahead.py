"""Planning during a motion changes nothing about how that motion ends."""

import asyncio

import pytest

from planbridge_bridge.errors import NoMotionPlanError, ServerError
from planbridge_bridge.motion.planning_ahead import planned_during


def test_a_failed_plan_lets_the_motion_run_to_its_end():
    async def play():
        has_failed, ended = asyncio.Event(), []

        async def motion():
            await has_failed.wait()
            await asyncio.sleep(0)
            ended.append(True)

        async def plan():
            has_failed.set()
            raise NoMotionPlanError("no way")

        with pytest.raises(NoMotionPlanError):
            await planned_during(motion(), plan)
        assert ended

    asyncio.run(play())


@pytest.mark.parametrize("ending", [asyncio.CancelledError, ServerError])
def test_the_motion_is_stopped_first_and_no_planning_is_left_behind(ending):
    async def play():
        is_planning, fault, ended = asyncio.Event(), asyncio.get_running_loop().create_future(), []

        async def motion():
            try:
                await fault
            finally:
                ended.append("motion")

        async def plan():
            is_planning.set()
            try:
                await asyncio.Future()
            finally:
                ended.append("plan")

        both = asyncio.create_task(planned_during(motion(), plan))
        await is_planning.wait()
        fault.set_exception(ServerError("aborted")) if ending is ServerError else both.cancel()
        with pytest.raises(ending):
            await both
        assert ended == ["motion", "plan"]

    asyncio.run(play())
