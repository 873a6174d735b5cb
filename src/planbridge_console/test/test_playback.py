import json

from planbridge_console.feed import RECORDING
from planbridge_console.playback import recorded_feed
from planbridge_protocol.journal import JournalEntry


def interaction(sender, **content):
    return JournalEntry("protocol", 1, {"from": sender, "frame": {"msg_type": "human_interact", "content": content}})


def test_a_recording_of_the_first_release_has_what_people_said_once_and_whose_each_task_is():
    order = interaction("robot", text="Go", instruction_id="a")
    status = interaction("planner", text="{}", instruction_id="a", human_id="SYSTEM_TASK_STATUS")
    newer = [JournalEntry("event", 1, {"kind": "said", "instruction_id": "b", "text": "Come"})]
    newer += [interaction("robot", text="Come", instruction_id="b")]
    feed = recorded_feed([order, order, status, JournalEntry("task", 1, {"name": "Go"}), *newer])
    shown = [json.loads(text) for _, text in feed.join().logs[RECORDING]]
    assert [it["data"]["text"] for it in shown if it["channel"] == "event"] == ["Go", "Come"]
    assert [it["data"] for it in shown if it["channel"] == "task"] == [{"instruction_id": "a", "name": "Go"}]
