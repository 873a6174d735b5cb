"""TF gives the answers that tf2 gives, and none that is out of date."""

import math
import random
import struct
from types import SimpleNamespace

import numpy as np
import pytest
from geometry_msgs.msg import TransformStamped
from hypothesis import given, settings
from hypothesis import strategies as st
from rclpy.serialization import serialize_message
from rclpy.time import Time as RosTime
from sensor_msgs.msg import JointState
from sensor_rig import hypotheses
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection2D, Detection2DArray, Detection3D, Detection3DArray

from planbridge_bridge.ros.geometry_messages import pose_from, pose_message
from planbridge_bridge.sensing import clock as clock_module
from planbridge_bridge.sensing.cdr import Transform, read_detections, read_joint_positions, read_transforms, stamp_of
from planbridge_bridge.sensing.clock import Clock
from planbridge_bridge.sensing.transforms import NotYetError, Transforms
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Pose

SECOND = 10**9


class Time:
    """Stands in for a node's clock, and for the passing of real time."""

    def __init__(self):
        self.sec, self.real_sec, self.ros_time_is_active = 100.0, 0.0, False

    def get_clock(self):
        return self

    def now(self):
        return SimpleNamespace(nanoseconds=int(self.sec * SECOND))


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(clock_module, "time", SimpleNamespace(monotonic=lambda: time.real_sec))
    return time


@pytest.fixture
def tf(time):
    return Transforms("map", Clock(time, 2))


def add(tf, parent, child, sec, x=0.0, yaw=0.0):
    """A `sec` of None is static."""
    values = (float(x), 0.0, 0.0, *Pose.at(0, 0, 0, yaw).quaternion)
    tf.add(Transform(parent, child, int((sec or 0) * SECOND), values), is_static=sec is None)


def test_a_pose_is_interpolated_to_its_stamp_the_short_way_round(tf):
    add(tf, "map", "base", 99, x=0, yaw=3.0)
    add(tf, "map", "base", 100, x=2, yaw=-3.0)
    add(tf, "base", "camera", None, x=1)
    assert tf.at("/camera", int(99.5 * SECOND)).position == pytest.approx([0, 0, 0], abs=1e-9)


def test_the_map_frame_need_not_be_the_root(tf):
    add(tf, "earth", "map", None, x=5, yaw=math.pi / 2)
    add(tf, "earth", "base", 100, x=6)
    assert tf.present("base").position == pytest.approx([0, -1, 0])


def test_nothing_is_extrapolated(tf):
    add(tf, "map", "base", 99)
    add(tf, "map", "base", 100)
    with pytest.raises(NotYetError, match="'map' to 'base'"):
        tf.at("base", 100 * SECOND + 1)
    with pytest.raises(SensorError, match="does not reach back"):
        tf.at("base", 98 * SECOND)


def test_one_stale_link_makes_a_pose_stale_and_is_named(tf):
    add(tf, "map", "odom", 90)
    add(tf, "odom", "base", 100)
    with pytest.raises(SensorError, match=r"'map' to 'odom' is 10\.0 s old"):
        tf.present("base")


def test_a_localiser_may_date_its_transform_ahead(tf):
    for sec in (99.9, 101):
        add(tf, "map", "odom", sec, x=1)
    add(tf, "odom", "base", 100, x=1)
    pose, stamp = tf.present("base"), tf.stamp_of("base")
    assert (pose.position[0], stamp) == (2, 100 * SECOND)


def test_a_stamp_from_another_clock_is_not_present_and_does_not_block_later_ones(tf):
    add(tf, "map", "base", 1.7e9)
    with pytest.raises(SensorError, match=r"in the future.*use_sim_time"):
        tf.present("base")
    add(tf, "map", "base", 100, x=3)
    assert tf.present("base").position[0] == 3


def test_fixed_frames_never_go_stale_and_survive_a_jump_back(tf):
    add(tf, "map", "table", None, x=1)
    add(tf, "map", "base", 100)
    tf.forget_times()
    assert tf.present("table").position[0] == 1
    with pytest.raises(SensorError, match="no frame 'base'"):
        tf.present("base")


def test_time_may_start_at_zero(tf, time):
    time.sec = 0
    add(tf, "map", "base", 0, x=1)
    assert tf.present("base").position[0] == 1
    add(tf, "map", "base", 0.1, x=2)
    assert tf.at("base", 0).position[0] == pytest.approx(1)


def test_a_missing_frame_or_link_is_explained(tf):
    add(tf, "map", "dock", None)
    add(tf, "odom", "base_link", 100)
    with pytest.raises(SensorError, match="did you mean 'base_link'"):
        tf.present("baselink")
    with pytest.raises(SensorError, match="nothing leads up from 'odom'"):
        tf.present("base_link")


def test_invalid_transforms_and_loops_do_no_harm(tf):
    add(tf, "map", "base", 99.9, x=1)
    add(tf, "map", "base", 100, x=math.nan)
    tf.add(Transform("map", "base", 100 * SECOND, (0.0,) * 7), is_static=False)
    add(tf, "a", "b", 100)
    add(tf, "b", "a", 100)
    assert tf.present("base").position[0] == 1
    with pytest.raises(SensorError, match="does not connect"):
        tf.present("a")


def test_our_buffer_agrees_with_tf2_on_a_random_tree(time):
    tf2_ros = pytest.importorskip("tf2_ros", reason="tf2_ros is not installed")
    tf, tf2, rng = Transforms("f3", Clock(time, 2)), tf2_ros.BufferCore(), random.Random(1)
    for child in range(1, 12):
        parent, is_static = rng.randrange(child), child % 3 == 0
        for stamp in [SECOND, *sorted(rng.sample(range(SECOND, 5 * SECOND), 9)), 5 * SECOND]:
            turn = Pose.from_quaternion([0, 0, 0], [rng.gauss(0, 1) for _ in range(4)]).quaternion
            transform = Transform(f"f{parent}", f"f{child}", stamp, (*(rng.random() for _ in range(3)), *turn))
            tf.add(transform, is_static)
            message = TransformStamped(child_frame_id=transform.child)
            message.header.frame_id, message.header.stamp = transform.parent, RosTime(nanoseconds=stamp).to_msg()
            at, turn = message.transform.translation, message.transform.rotation
            at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w = transform.values
            (tf2.set_transform_static if is_static else tf2.set_transform)(message, "test")
    for _ in range(100):
        frame, stamp = f"f{rng.randrange(12)}", rng.randrange(SECOND, 5 * SECOND)
        ours = tf.at(frame, stamp)
        theirs = pose_from(tf2.lookup_transform_core("f3", frame, RosTime(nanoseconds=stamp)).transform)
        np.testing.assert_allclose(ours.apply(np.eye(3)), theirs.apply(np.eye(3)), atol=1e-6)


def test_paused_simulated_time_is_not_the_present(time):
    time.ros_time_is_active = True
    clock = Clock(time, 2)
    assert clock.fault(100 * SECOND) is None
    time.real_sec += 3
    assert "stood still for 3.0 s" in clock.fault(100 * SECOND)


def test_in_a_fast_simulation_data_may_be_as_old_in_real_seconds(time):
    time.ros_time_is_active = True
    clock = Clock(time, 2)
    for _ in range(50):
        time.sec, time.real_sec = time.sec + 2, time.real_sec + 0.1
        clock.now()
    assert clock.fault(190 * SECOND) is None
    assert clock.fault(150 * SECOND) == "is 50.0 s old"


NAMES = st.text("ab_/é", max_size=9)
NUMBERS = st.floats(allow_nan=False, allow_infinity=False, width=32)
QUICK = settings(max_examples=50, derandomize=True, deadline=None, database=None)


@QUICK
@given(st.lists(st.tuples(NAMES, NAMES, st.integers(0, 2 * 10**18), NUMBERS), max_size=4))
def test_serialized_transforms_are_read_as_they_were_sent_less_leading_slashes(sent):
    message = TFMessage(transforms=[TransformStamped(child_frame_id=child) for _, child, _, _ in sent])
    for transform, (parent, _, stamp, y) in zip(message.transforms, sent, strict=True):
        transform.header.frame_id, transform.transform.translation.y = parent, y
        transform.header.stamp.sec, transform.header.stamp.nanosec = divmod(stamp, SECOND)
    assert read_transforms(serialize_message(message)) == [
        (parent.lstrip("/"), child.lstrip("/"), stamp, (0, y, 0, 0, 0, 0, 1)) for parent, child, stamp, y in sent
    ]


@QUICK
@given(NAMES, st.dictionaries(NAMES, NUMBERS, max_size=4))
def test_serialized_joint_states_are_read_as_they_were_sent(frame, positions):
    message = JointState(name=list(positions), position=list(positions.values()), effort=[1.0])
    message.header.frame_id, message.header.stamp.sec = frame, 7
    assert read_joint_positions(serialize_message(message)) == (7 * SECOND, positions)


@QUICK
@given(
    NAMES, st.lists(st.tuples(st.lists(st.tuples(NAMES, NUMBERS), max_size=3), NUMBERS, NAMES), min_size=1, max_size=3)
)
def test_serialized_detections_are_read_as_they_were_sent(frame, sent):
    solid, flat = Detection3DArray(), Detection2DArray()
    for guesses, side, own_id in sent:
        solid.detections.append(Detection3D(results=hypotheses(*guesses), id=own_id))
        flat.detections.append(Detection2D(results=hypotheses(*guesses), id=own_id))
        solid.detections[-1].bbox.size.z = flat.detections[-1].bbox.size_y = side
    solid.header.frame_id, solid.header.stamp.sec = frame, 7
    flat.detections[0].header = solid.header
    for message, numbers in ((solid, 10), (flat, 5)):
        read = read_detections(serialize_message(message), numbers)
        assert (read.frame, read.stamp) == (frame, 7 * SECOND)
        found = [([guess[:2] for guess in it.hypotheses], it.box[-1]) for it in read.detections]
        assert found == [(guesses, side) for guesses, side, _ in sent]


def test_a_big_endian_publisher_is_understood():
    assert stamp_of(bytes(4) + struct.pack(">iI", 3, 5)) == 3 * SECOND + 5


def test_a_pose_survives_being_a_message():
    pose = Pose.from_quaternion([1, 2, 3], [0.1, -0.7, 0.3, -0.2])
    np.testing.assert_allclose(pose_from(pose_message(pose)).apply(np.eye(3)), pose.apply(np.eye(3)))
