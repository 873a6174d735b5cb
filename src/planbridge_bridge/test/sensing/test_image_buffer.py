import pytest
from rclpy.duration import Duration
from rclpy.node import Node
from rclpy.time import Time
from sensor_msgs.msg import Image
from sensor_rig import PATIENCE_SEC, new_context, until

from planbridge_bridge.sensing.clock import Clock
from planbridge_bridge.sensing.image_buffer import ImageBuffer
from planbridge_bridge.sensing.inbox import Inbox


@pytest.fixture
def node():
    context = new_context()
    node = Node("camera", namespace="image_buffer", context=context)
    yield node
    node.destroy_node()
    context.shutdown()


@pytest.mark.parametrize(
    ("ages_sec", "recent_sec", "taken"),
    [
        ((300, 20, 10), 0, 10),
        ((300, 20, 10), 100, 20),
        ((300, 200, 150), 100, 150),
        ((-300, -301, -302), 1e-9, -302),  # a camera whose clock is ahead: their arrival shows that they are old
    ],
)
def test_pictures_are_taken_up_to_the_first_recent_one_or_else_the_newest(node, ages_sec, recent_sec, taken):
    clock, publisher = Clock(node, 2), node.create_publisher(Image, "image", 3)
    images = ImageBuffer(
        "image", 1, clock, lambda kind, topic, depth, **_: Inbox(node, [kind], topic, depth, False, True)
    )
    until(publisher.get_subscription_count)
    now = clock.now()
    for age_sec in ages_sec:
        image = Image()
        image.header.stamp = Time(nanoseconds=now - age_sec * 10**9).to_msg()
        publisher.publish(image)
    assert publisher.wait_for_all_acked(Duration(seconds=PATIENCE_SEC))
    images.read(recent_sec)
    assert images.newest[0] == now - taken * 10**9
    images.read(recent_sec)
    assert images.newest[0] == now - taken * 10**9
    images.read()
    assert images.newest[0] == now - ages_sec[-1] * 10**9
