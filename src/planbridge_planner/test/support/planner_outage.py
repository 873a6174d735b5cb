"""What must hold whichever way the database fails."""

import pytest
from planner_client import Robot, get
from websockets.exceptions import ConnectionClosed, InvalidStatus

APPLES_IN = "(forall (?a - apple) (inside ?a fridge_1))"
BREAD_IN_BIN = "(inside bread_1 bin_1)"
CANCEL = {"text": "Instruction Interrupted", "human_id": "SYSTEM_INSTRUCTION"}


async def rides_out(url, outage, cause):
    """Stopping works, all else is refused with its cause, and afterwards nothing is lost and nothing comes back."""
    robot = await Robot().connect(url)
    cancelled = await robot.tell(APPLES_IN)
    await robot.next_list()
    with outage:
        assert cause in (await robot.ask("human_interact", CANCEL))["msg"]
        assert await robot.finish(cancelled) == "interrupted" and robot.lists[-1] == []
        burst = [await robot.send("human_interact", {"text": BREAD_IN_BIN}, f"bread-{n}") for n in range(12)]
        for reply in [await robot.reply_to(msg_id) for msg_id in burst]:
            assert reply["code"] == 2 and cause in reply["msg"]
        assert await get(url, "/healthz") == (503, "the planner cannot use its database\n")
        with pytest.raises((InvalidStatus, ConnectionClosed), match=r"503|1013"):
            await Robot(robot_id="r2").connect(url)
        robot.cut()
    await robot.connect(url, init=False)
    await robot.send("human_interact", {"text": BREAD_IN_BIN, "instruction_id": "again"}, burst[0])
    assert await robot.finish("again") == "success"
    assert robot.processed == [cancelled, "again"] and not any("apple" in action for action in robot.tried)
    assert await get(url, "/healthz") == (200, "ok\n")
    await robot.socket.close()
