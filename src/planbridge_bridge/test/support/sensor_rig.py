"""A robot's topics, published over DDS, and Senses listening to them."""

import array
import asyncio
import itertools
import threading
import time

import numpy as np
import rclpy
from geometry_msgs.msg import TransformStamped
from perception_stage import HEAD, KITCHEN, LENS
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.signals import SignalHandlerOptions
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, JointState, PointCloud2, PointField
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import SensorError
from planbridge_scene.geometry import Pose

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
PATIENCE_SEC = 30
_namespaces = itertools.count()


def until(condition):
    deadline = time.monotonic() + PATIENCE_SEC
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def hypotheses(*guesses):
    results = [ObjectHypothesisWithPose() for _ in guesses]
    for result, (label, score) in zip(results, guesses, strict=True):
        result.hypothesis.class_id, result.hypothesis.score = label, float(score)
    return results


def detection(label, x, y, z, *more):
    found = Detection3D(results=hypotheses((label, 0.9), *more))
    found.bbox.center = pose_message(Pose.at(x, y, z))
    found.bbox.size.x = found.bbox.size.y = found.bbox.size.z = 0.07
    return found


def link(parent, child, pose, stamp):
    message, values = TransformStamped(child_frame_id=child), pose_message(pose)
    message.header.frame_id, message.header.stamp = parent, stamp
    at, message.transform.rotation = message.transform.translation, values.orientation
    at.x, at.y, at.z = values.position.x, values.position.y, values.position.z
    return message


def camera_info(frame):
    (fx, fy), (cx, cy) = LENS.focal, LENS.centre
    info = CameraInfo(width=LENS.size[0], height=LENS.size[1], k=[float(x) for x in (fx, 0, cx, 0, fy, cy, 0, 0, 1)])
    info.header.frame_id = frame
    return info


def cloud(points, frame, number="<f4", datatype=7):
    """Of points by row and column. As in a driver's, each has more fields than x, y and z."""
    height, width, _ = points.shape
    stored = np.dstack([np.zeros((height, width)), points]).astype(number)
    size = stored.itemsize
    fields = [PointField(name=name, offset=n * size, datatype=datatype, count=1) for n, name in enumerate("ixyz")]
    message = PointCloud2(height=height, width=width, fields=fields, point_step=4 * size, row_step=4 * size * width)
    message.header.frame_id, message.is_bigendian = frame, number.startswith(">")
    message.data = array.array("B", stored.tobytes())
    return message


class Rig:
    """Each tick sends what `streams` make of its stamp. Remove one to silence it."""

    def __init__(self, context, simulated=False, camera=HEAD, furniture=None, **perception):
        perception = {"tf": "tf", "tf_static": "tf_static", "detections": [{"topic": "detections"}], **perception}
        self.config = Config.model_validate(
            {**KITCHEN, "furniture": furniture or KITCHEN["furniture"], "perception": perception}
        )
        self.base, self.tool, self.finger, self.detections = Pose(), Pose.at(0.1, 0, 0.3), 0.05, []
        self.simulated_ns, self.step_ns = 0 if simulated else None, 40_000_000
        options = {"context": context, "namespace": f"rig{next(_namespaces)}", "start_parameter_services": False}
        self.robot = Node("robot", **options)
        self.node = Node("bridge", parameter_overrides=[Parameter("use_sim_time", value=simulated)], **options)
        self.streams, self.publishers, self.senses = {}, {}, None
        self.stream("tf", TFMessage, self._transforms)
        self.stream("joint_states", JointState, lambda _: JointState(name=["finger"], position=[self.finger]))
        if perception["detections"] == [{"topic": "detections"}]:
            self.stream("detections", Detection3DArray, lambda _: self.detected("map", self.detections))
        if simulated:
            self.stream("/clock", Clock, lambda stamp: Clock(clock=stamp))
        fixed = [link("/base_link", "/camera", camera, Time().to_msg())]
        self.robot.create_publisher(TFMessage, "tf_static", LATCHED).publish(TFMessage(transforms=fixed))
        self._executor, self._running = SingleThreadedExecutor(context=context), True
        self._threads = [threading.Thread(target=target) for target in (self._spin, self._tick)]

    def start(self):
        self.senses = Senses(self.node, self.config)
        self._executor.add_node(self.node)
        for thread in self._threads:
            thread.start()
        return self

    def stream(self, topic, kind, make, qos=10):
        self.publishers[topic] = self.publishers.get(topic) or self.robot.create_publisher(kind, topic, qos)
        self.streams[topic] = make

    def fresh(self, timeout_sec=PATIENCE_SEC):
        return asyncio.run(self.senses.fresh(timeout_sec))

    def fresh_body(self):
        return asyncio.run(self.senses.fresh_body(PATIENCE_SEC))

    @staticmethod
    def refusal(call):
        try:
            call()
        except SensorError as error:
            return str(error)
        return ""

    def problem(self, source):
        return next(problem for name, problem in self.senses.health().items() if name.startswith(source)) or ""

    def close(self):
        self._running = False
        self._executor.wake()
        if self.senses:
            for thread in self._threads:
                thread.join()
            self.senses.close()
        self._executor.shutdown()
        self.node.destroy_node()
        self.robot.destroy_node()

    @staticmethod
    def detected(frame, detections):
        message = Detection3DArray(detections=detections)
        message.header.frame_id = frame
        return message

    def _transforms(self, stamp):
        return TFMessage(transforms=[link("map", "base_link", self.base, stamp), link("map", "tool", self.tool, stamp)])

    def _spin(self):
        while self._running:
            self._executor.spin_once(0.5)

    def _tick(self):
        while self._running:
            if self.simulated_ns is None:
                stamp = self.robot.get_clock().now().to_msg()
            else:
                stamp = Time(nanoseconds=self.simulated_ns).to_msg()
                self.simulated_ns += self.step_ns
            for topic, make in list(self.streams.items()):
                if (message := make(stamp)) is not None:
                    if hasattr(message, "header") and not message.header.stamp.sec:
                        message.header.stamp = stamp
                    self.publishers[topic].publish(message)
            time.sleep(0.04)


def new_context():
    context = rclpy.Context()
    rclpy.init(context=context, signal_handler_options=SignalHandlerOptions.NO)
    return context
