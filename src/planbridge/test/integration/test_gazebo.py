"""The unchanged bridge on a robot in Gazebo's physics. Gazebo is installed if it is missing."""

import json
import math
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2
import numpy as np
import pytest
from house import APPLE, BIN, BREAD, DRAWER, EXECUTE, SPONGE, TABLE
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from rig import running
from sensor_msgs.msg import Image, JointState, LaserScan

from planbridge.environment.gazebo import gazebo_command
from planbridge_scene.bddl import read_bddl
from planbridge_scene.geometry import Pose
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.gazebo.body import STILL
from planbridge_sim.messages import read_seconds
from planbridge_sim.solids import pose_of

pytestmark = [pytest.mark.ci, pytest.mark.timeout(900)]
STOP_SEC = 0.5
WHEELS_STILL = 10 * STILL  # by which the simulator itself tells rest from motion


@pytest.fixture(scope="module")
def gazebo(tmp_path_factory):
    """The tests share one world, which cannot be reset, so each drives to where it needs to be."""
    with running(tmp_path_factory.mktemp("gazebo"), gazebo=str(gazebo_command()), use_sim_time=True, speed=20.0) as rig:
        rig.start_bridge({"use_sim_time": True})
        yield rig


@contextmanager
def in_real_time(rig):
    rig.sim.do("set_speed", speed=1)
    try:
        yield
    finally:
        rig.sim.do("set_speed", speed=20)


def seconds_to_stop(rig, kind, topic, speed_in, under_way):
    """Simulated, from the last report before the interrupt is sent to the first of those that show rest."""
    with rig.listening(kind, topic, 1000) as heard:
        rig.wait_until(lambda: heard and speed_in(heard[-1]) > under_way)
        interrupted = read_seconds(heard[-1].header.stamp)
        assert rig.planner.interrupt()[0] == "interrupt"
        rig.wait_until(lambda: read_seconds(heard[-1].header.stamp) > interrupted + 3 * STOP_SEC)
    last_moving = max(index for index, message in enumerate(heard) if speed_in(message))
    rig.assert_still(creep=WHEELS_STILL)
    return read_seconds(heard[min(last_moving + 1, len(heard) - 1)].header.stamp) - interrupted


def test_the_lidar_and_the_camera_measure_the_room(gazebo):
    gazebo.planner.succeed(f"navigate({APPLE})")
    truth = gazebo.sim.truth()
    robot, counter_front = truth["robot"], 0.65
    ahead = (robot["x"] - counter_front) / -math.cos(robot["yaw"])
    with (
        gazebo.listening(LaserScan, "scan") as scans,
        gazebo.listening(Image, "camera/color/image_raw", qos_profile_sensor_data) as colours,
        gazebo.listening(Image, "camera/depth/image_raw", qos_profile_sensor_data) as depths,
    ):
        gazebo.wait_until(lambda: len(scans) > 1 and len(colours) > 1 and len(depths) > 1)
    scan = scans[-1]
    assert scan.ranges[round(-scan.angle_min / scan.angle_increment)] == pytest.approx(ahead, abs=0.02)
    red, green, blue = np.frombuffer(colours[-1].data, np.uint8).reshape(-1, 3).T.astype(int)
    apple = (red > 3 * green) & (red > 3 * blue)
    assert apple.sum() > 20
    links = SimRobot(Path(truth["files"]["robot"])).urdf.link_poses(robot["joints"])
    camera = Pose.at(robot["x"], robot["y"], 0, robot["yaw"]) @ pose_of(links[depths[-1].header.frame_id])
    centre = camera.inverse().apply(truth["things"][APPLE]["position"])[2]
    depth = np.median(np.frombuffer(depths[-1].data, "<u2")[apple]) / 1000
    assert centre - 0.04 < depth < centre  # the side that faces the camera


def test_no_picture_is_black_when_listeners_to_depth_come_and_go(gazebo):
    with gazebo.listening(Image, "camera/color/image_raw", qos_profile_sensor_data) as colours:
        for _ in range(3):
            with gazebo.listening(Image, "camera/depth/image_raw", qos_profile_sensor_data) as depths:
                gazebo.wait_until(lambda: depths)
            enough = len(colours) + 2
            gazebo.wait_until(lambda enough=enough: len(colours) >= enough)
    assert [index for index, colour in enumerate(colours) if not any(colour.data)] == []


def test_a_drawer_is_pulled_by_friction_and_the_hand_passes_its_handle_to_reach_in(gazebo):
    gazebo.planner.succeed(f"navigate({DRAWER})", f"open({DRAWER})", f"pick({SPONGE})")
    truth = gazebo.sim.truth()
    assert (truth["held"], truth["collisions"]) == ([SPONGE], [])
    assert truth["openings"][DRAWER] > 0.9
    gazebo.planner.succeed(f"place_on({SPONGE}, {DRAWER})")
    assert ("ontop", SPONGE, DRAWER) in gazebo.facts()


def test_an_interrupt_stops_the_base_within_half_a_second(gazebo):
    def speed_in(odometry):
        return max(abs(odometry.twist.twist.linear.x), 0.2 * abs(odometry.twist.twist.angular.z))

    gazebo.planner.succeed(f"navigate({APPLE})")
    with in_real_time(gazebo):
        gazebo.planner.send(f"navigate({TABLE})")
        seconds = seconds_to_stop(gazebo, Odometry, "odom", speed_in, under_way=0.48)
    print(f"the base stopped in {seconds:.2f} s")
    assert seconds <= STOP_SEC


def test_an_interrupt_stops_the_arm_within_half_a_second_and_it_keeps_what_it_holds(gazebo):
    def speed_in(joints):
        return max(map(abs, joints.velocity))

    gazebo.planner.succeed(f"navigate({APPLE})", f"pick({APPLE})", f"navigate({BIN})")
    with in_real_time(gazebo):
        gazebo.planner.send(f"place_inside({APPLE}, {BIN})")
        gazebo.until_running(EXECUTE)
        seconds = seconds_to_stop(gazebo, JointState, "joint_states", speed_in, under_way=0.5)
    print(f"the arm stopped in {seconds:.2f} s")
    assert seconds <= STOP_SEC
    assert gazebo.sim.truth()["held"] == [APPLE]


@pytest.mark.parametrize("command", [{"do": "put_robot", "at": [2, 2]}, {"do": "put", "name": BREAD, "inside": BIN}])
def test_nothing_can_be_teleported(gazebo, command):
    with pytest.raises(ValueError, match="only the built-in simulator"):
        gazebo.sim.do(command.pop("do"), **command)


@contextmanager
def demo(folder, *arguments):
    """Its processes are known by their TMPDIR."""
    gazebo_command()
    (scratch := folder / "tmp").mkdir()
    command = [sys.executable, "-m", "planbridge", "demo", "--gazebo", "--json", "--pictures", folder, *arguments]
    with subprocess.Popen(
        command, env={**os.environ, "TMPDIR": str(scratch)}, stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            yield run
        finally:
            run.terminate()


def processes_of(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"TMPDIR={folder}/tmp\0".encode() in (process / "environ").read_bytes():
                found.append((process / "cmdline").read_text())
    return found


def test_the_demo_picks_and_places_and_films_it(tmp_path):
    with demo(tmp_path, "--world", "bench", "--video", tmp_path / "film.mp4") as run:
        outcome = json.loads(run.communicate()[0].splitlines()[-1])
    assert (run.returncode, outcome["status"]) == (0, "success")
    assert ("inside", APPLE, "box.n.01_1") in read_bddl(outcome["final_bddl"]).facts
    film = cv2.VideoCapture(str(tmp_path / "film.mp4"))
    frames = [film.retrieve()[1][::4, ::4].astype(int) for _ in iter(film.grab, False)]
    assert len(frames) > 20
    assert max((np.abs(frame - frames[5]) > 20).mean() for frame in frames[5:]) > 0.002  # the arm has moved


def test_ctrl_c_stops_the_task_and_leaves_no_process_and_no_file(tmp_path):
    with demo(tmp_path) as run:
        assert any("open(" in line for line in run.stdout)
        assert any("gz" in command and "home.sdf" in command for command in processes_of(tmp_path))
        run.send_signal(signal.SIGINT)
        outcome = json.loads(run.communicate()[0].splitlines()[-1])
    assert (run.returncode, outcome["status"]) == (130, "interrupted")
    assert processes_of(tmp_path) == []
    assert not list((tmp_path / "tmp").iterdir())
