"""The demo's example task, from words to the last scene, with our planner and the real servers."""

import re
import sys
import threading

import pytest
from contract_servers import SIM_TIME, at_rest, rig_in, start_moveit, start_nav2
from house import APPLE, BANANA, BIN, BREAD, FRIDGE, ORANGE
from lifecycle_msgs.srv import GetState

from planbridge.client.instructing import Instructor
from planbridge.client.narration import Narration
from planbridge.demo.examples import EXAMPLES
from planbridge.processes import ros_arguments

pytestmark = [pytest.mark.ci, pytest.mark.timeout(3600)]


def test_the_fruit_goes_into_the_fridge_and_the_bread_into_the_bin(backend, real, tmp_path):
    if not real:
        pytest.skip("against the stand-ins, the demo's tests do this")
    with rig_in(tmp_path, real, "house") as rig:
        moveit = start_moveit(rig, backend)
        start_nav2(rig)
        rig.start("planner", [sys.executable, "-m", "planbridge", "planner", "--port", "0", "--data-dir", tmp_path])
        url = rig.wait_until(lambda: re.search(r"ws://\S+/keepalive", rig.log("planner")))[0]
        parameters = SIM_TIME | {"config": str(rig.configure(moveit=moveit, planner={"url": url}))}
        rig.start("bridge", [sys.executable, "-m", "planbridge_bridge", *ros_arguments(parameters)])
        rig.wait_until(lambda: rig.call(GetState, "planbridge/get_state").current_state.label == "active")
        instructor = Instructor(rig.context, "", threading.Event(), check=lambda: None)
        instructor.find_bridge(60)
        assert instructor.instruct(EXAMPLES["house"], "", Narration()).status == "success"
        assert not at_rest(rig)["collisions"]
        fruit = {("inside", name, FRIDGE) for name in (APPLE, BANANA, ORANGE, "pear.n.01_1")}
        assert fruit | {("inside", BREAD, BIN)} <= rig.facts()
