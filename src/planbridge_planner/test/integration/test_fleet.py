"""Several planners behind real nginx, sharing real PostgreSQL. Both are started here, for these tests alone."""

import asyncio
import signal
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from planner_client import Robot, in_a_loop
from planner_nginx import nginx
from planner_postgres import running_postgres
from planner_process import planbridge, planner_process
from websockets.exceptions import ConnectionClosed, InvalidStatus

pytestmark = pytest.mark.ci
APPLES_IN = "(forall (?a - apple) (inside ?a fridge_1))"


@pytest.fixture
def postgres():
    with running_postgres() as server:
        yield server


@asynccontextmanager
async def planners(postgres, count):
    """Started at the same moment on an empty database, so that their migrations race."""
    async with AsyncExitStack() as stack:
        starting = (planner_process(PLANBRIDGE_DATABASE_URL=postgres.url) for _ in range(count))
        yield await asyncio.gather(*map(stack.enter_async_context, starting))


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
@in_a_loop
async def test_another_planner_finishes_the_task_of_one_that_goes(postgres, tmp_path, number):
    async with planners(postgres, 2) as (first, second), nginx(tmp_path, [first, second]) as url:
        token = (await planbridge("token", "issue", "r1", PLANBRIDGE_DATABASE_URL=postgres.url))[1].strip()
        with pytest.raises(InvalidStatus, match="401"):
            await Robot(robot_id="r2").connect(url, token=token)
        robot = await Robot().connect(url, token=token)
        instruction = await robot.tell(APPLES_IN, msg_id="once")
        await robot.carry_out(await robot.next_list())
        await robot.next_list()
        first.send_signal(number)
        if number == signal.SIGTERM:
            await robot.carry_out(await robot.next_list())
            assert await robot.request() == {"reason": "shutdown"}
        await first.wait()
        await robot.connect(url, token=token, init=False)
        await robot.send("human_interact", {"text": APPLES_IN, "instruction_id": instruction}, "once")
        assert await robot.finish(instruction) == "success"
        await robot.socket.close()
    assert robot.processed == [instruction] and robot.tried == robot.home.done
    assert robot.home.shows(f"(and {APPLES_IN} (not (open fridge_1)))")


@in_a_loop
async def test_a_planner_that_the_robot_has_left_for_another_sends_it_no_more_lists(postgres):
    async with planners(postgres, 2) as (first, second):
        old = await Robot().connect(first.url)
        instruction = await old.tell(APPLES_IN)
        actions = await old.next_list()
        new = await Robot(old.home).connect(second.url, init=False)
        await new.ask("heartbeat", {})  # the handshake ends before the planner has claimed the robot
        await old.carry_out(actions)
        assert not [frame async for frame in ignoring_the_close(old.socket) if '"actions"' in frame]
        assert await new.finish(instruction) == "success"
        await new.socket.close()


async def ignoring_the_close(connection):
    await connection.wait_closed()
    try:
        async for frame in connection:
            yield frame
    except ConnectionClosed:
        return
