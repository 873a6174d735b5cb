import re
import subprocess
import sys

import pytest
import rclpy.utilities

from planbridge_bridge.ros.dead_ports import FIRST_PORT, SHARED_MEMORY

PROCESS = """
import os, pathlib, signal, sys, rclpy
from planbridge_bridge.ros.dead_ports import DeadPorts
rclpy.init(args=[])
with (dead_ports := DeadPorts(pathlib.Path(sys.argv[1]))).held():
    node = rclpy.create_node("doomed")
files = [os.path.realpath(f"/proc/self/fd/{number}") for number in os.listdir("/proc/self/fd")]
print(*files, flush=True)
if sys.argv[2] == "killed":
    os.kill(os.getpid(), signal.SIGKILL)
node.destroy_node()
rclpy.shutdown()
dead_ports.forget()
"""


def data_ports_of_a_process(notes, end="killed"):
    if "fastrtps" not in rclpy.utilities.get_rmw_implementation_identifier():
        pytest.skip("only Fast DDS has such ports")
    locks = subprocess.run([sys.executable, "-c", PROCESS, notes, end], capture_output=True, text=True).stdout
    return {port for port in map(int, re.findall(r"_port(\d+)_el", locks)) if port >= FIRST_PORT}


def test_a_process_listens_on_no_port_of_any_killed_one(fresh_domain, tmp_path):
    first, second = data_ports_of_a_process(tmp_path / "theirs"), data_ports_of_a_process(tmp_path / "ours")
    assert first and second and not first & second


def test_a_restarted_process_keeps_off_its_old_port_though_a_peer_has_deleted_the_lock(fresh_domain, tmp_path):
    (port,) = data_ports_of_a_process(tmp_path)
    for lock in SHARED_MEMORY.glob(f"fast*_port{port}_el"):
        lock.unlink()
    second = data_ports_of_a_process(tmp_path, "in order")
    assert second and port not in second
    assert not list(tmp_path.iterdir())
