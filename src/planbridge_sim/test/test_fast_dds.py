import os
import subprocess
import sys

import pytest
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image
from sim_client import running_simulator

from planbridge_sim.fast_dds import own_profile

SUBSCRIBER = """
import os, signal, sys, time, rclpy
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image, JointState
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection3DArray
rclpy.init(args=[])
node, pictures = rclpy.create_node("doomed", namespace=sys.argv[1]), []
node.create_subscription(Image, "camera/color/image_raw", pictures.append, qos_profile_sensor_data)
for kind, topic in (JointState, "joint_states"), (TFMessage, "tf"), (Detection3DArray, "detections"):
    node.create_subscription(kind, topic, lambda _: None, 10, raw=True)
deaf_by = time.monotonic() + 5  # one that gets a killed subscriber's port may hear nothing at all
while len(pictures) < 2 and time.monotonic() < deaf_by:
    rclpy.spin_once(node, timeout_sec=0.1)
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.ci
def test_pictures_still_come_after_subscribers_were_killed():
    with running_simulator() as sim:
        for _ in range(10):
            command = [sys.executable, "-c", SUBSCRIBER, sim.node.get_namespace()]
            assert subprocess.run(command, timeout=60).returncode == -9
            killed_at = sim.truth()["time"]
            sim.wait_until(lambda truth, killed_at=killed_at: truth["time"] > killed_at + 2)
        assert sim.hear(Image, "camera/color/image_raw", qos=qos_profile_sensor_data).data


@pytest.mark.parametrize(
    "environ",
    [
        {"FASTRTPS_DEFAULT_PROFILES_FILE": "mine.xml"},
        {"FASTDDS_DEFAULT_PROFILES_FILE": "mine.xml"},
        {"FASTDDS_BUILTIN_TRANSPORTS": "UDPv4"},
        {"ROS_DISTRO": "lyrical"},
    ],
)
def test_the_profile_gives_way_to_the_users_settings_and_to_another_version(environ):
    plain = {"ROS_DISTRO": "jazzy", "FASTRTPS_DEFAULT_PROFILES_FILE": ""}
    assert os.path.isfile(own_profile(plain)["FASTRTPS_DEFAULT_PROFILES_FILE"])
    assert own_profile(plain | environ) == {}
