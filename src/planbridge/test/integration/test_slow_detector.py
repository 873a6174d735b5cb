"""With default settings, a robot whose detector takes seconds for a frame stands, looks and goes on."""

import threading
from contextlib import contextmanager

import pytest
import rclpy
from house import APPLE, COUNTER
from rig import running
from vision_msgs.msg import Detection2DArray

from planbridge_bridge.sensing.inbox import Inbox

FRAME_SEC = 3.0
PERCEPTION = {
    "stale_sec": 2,  # the default, which the rig would raise
    "cameras": {"head": {"info": "camera/color/camera_info", "depth": "camera/depth/image_raw"}},
    "detections": [{"topic": "slow", "type": "Detection2DArray", "camera": "head"}],
}


@contextmanager
def slow_detector(rig):
    """It takes the simulator's newest boxes, and passes them on when it has "worked" on them."""
    node, ended = rclpy.create_node("slow", context=rig.context), threading.Event()
    inbox = Inbox(node, [Detection2DArray], "detections", 1, latched=False, follows=False)
    publisher = node.create_publisher(Detection2DArray, "slow", 5)

    def work():
        while not ended.wait(0.02):
            if (boxes := inbox.newest()) and not ended.wait(FRAME_SEC):
                publisher.publish(boxes)

    (thread := threading.Thread(target=work)).start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
        node.destroy_node()


@pytest.mark.ci
def test_it_finds_and_picks_a_thing_and_notices_when_the_detector_dies(tmp_path):
    with running(tmp_path, sensing="boxes", speed=3.0, miss_rate=0.0, wrong_name_rate=0.0) as rig:
        with slow_detector(rig):
            rig.start_bridge(perception=PERCEPTION)
            rig.planner.succeed(f"navigate({COUNTER})")
            rig.planner.succeed(f"navigate({APPLE})", f"pick({APPLE})")
            assert [name.partition(".")[0] for name in rig.sim.truth()["held"]] == ["apple"]
        assert "s old" in rig.until_diagnosed(lambda faults: "detector /slow" in faults)["detector /slow"]
