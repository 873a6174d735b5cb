import re
import subprocess
import sys

import pytest
import rclpy.utilities

from planbridge_bridge.ros.dead_ports import FIRST_PORT

KILLED = """
import os, signal, rclpy
from planbridge_bridge.ros.dead_ports import dead_ports_held
rclpy.init(args=[])
with dead_ports_held():
    node = rclpy.create_node("doomed")
files = [os.path.realpath(f"/proc/self/fd/{number}") for number in os.listdir("/proc/self/fd")]
print(*files, flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


def data_ports_of_a_killed_process():
    locks = subprocess.run([sys.executable, "-c", KILLED], capture_output=True, text=True).stdout
    return {port for port in map(int, re.findall(r"_port(\d+)_el", locks)) if port >= FIRST_PORT}


def test_a_restarted_process_listens_on_no_port_of_a_killed_one(fresh_domain):
    if "fastrtps" not in rclpy.utilities.get_rmw_implementation_identifier():
        pytest.skip("only Fast DDS has such ports")
    first, second = data_ports_of_a_killed_process(), data_ports_of_a_killed_process()
    assert first and second and not first & second
