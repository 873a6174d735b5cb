"""The console as a ROS client."""

import asyncio
import json

from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import Empty

from planbridge_console.bridge_client import bridge_client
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
