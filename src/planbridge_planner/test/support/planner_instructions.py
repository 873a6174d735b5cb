"""Instructions for the tests of a session, and ways to begin one."""

APPLES_IN = "(forall (?a - apple) (inside ?a fridge_1))"
BREAD_IN_BIN = "(inside bread_1 bin_1)"
STOP = {"text": "Instruction Interrupted", "human_id": "SYSTEM_INSTRUCTION", "instruction_id": ""}
CANCEL = {"human_id": "SYSTEM_INSTRUCTION"}


async def begin(robot, text=APPLES_IN, **more):
    """Start a task and do the first two actions of its first list, which opens the fridge."""
    instruction = await robot.tell(text, **more)
    entries = (await robot.next_list())["actions"]
    for entry in entries[:2]:
        robot.home.run(entry["action"])
    return instruction, entries


async def nothing_comes(robot):
    """Messages are served in order, so what a flush of round trips does not bring was not on its way."""
    for _ in range(5):
        await robot.ask("init", {"robot_desc": robot.skills})
    return not [message for message in robot.inbox if not message["msg_type"].endswith("_reply")]
