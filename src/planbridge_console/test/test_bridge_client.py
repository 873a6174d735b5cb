"""The console as a ROS client."""

import asyncio
import json

from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import Empty

from planbridge_console.bridge_client import DEAF, bridge_client
from planbridge_console.commands import PageCommand
from planbridge_console.feed import Feed
from planbridge_protocol.journal import TOPICS


def test_a_silent_bridge_is_gone_though_dds_still_lists_it():
    """As it does for 20 s after a process is killed."""

    async def is_up(page):
        while (entry := json.loads(await page.take()))["channel"] != "bridge":
            pass
        return entry["data"]["is_up"]

    async def check():
        page = (feed := Feed()).join()
        with bridge_client("/silent", feed) as client:
            bridge = Node("bridge", context=client.context, namespace="/silent")
            beats = bridge.create_publisher(Empty, f"{TOPICS}/beat", qos_profile_sensor_data)
            while not await is_up(page):
                beats.publish(Empty())
            while await is_up(page):
                pass
            assert client.count_publishers(f"/silent/{TOPICS}/beat") == 1
            bridge.destroy_node()

    asyncio.run(check())


async def until_told(page, is_it):
    async def wait():
        while not is_it(json.loads(await page.take())["data"]):
            pass

    await asyncio.wait_for(wait(), 60)


def test_a_stop_is_taken_up_though_its_wake_up_is_lost():
    async def check():
        page = (feed := Feed()).join()
        with bridge_client("/unwoken", feed) as client:
            client._wake.trigger = lambda: None
            client.obey(PageCommand(do="stop", text="1"))
            await until_told(page, lambda data: data.get("waiting") == ["stop"])

    asyncio.run(check())


def test_the_person_is_told_of_a_bridge_that_is_heard_and_answers_no_stop():
    async def check():
        page = (feed := Feed()).join()
        with bridge_client("/deaf", feed) as client:
            beats = client.create_publisher(Empty, f"{TOPICS}/beat", qos_profile_sensor_data)
            client.create_timer(0.1, lambda: beats.publish(Empty()))
            client.obey(PageCommand(do="stop", text="1"))
            await until_told(page, lambda data: data.get("text") == DEAF)

    asyncio.run(check())
