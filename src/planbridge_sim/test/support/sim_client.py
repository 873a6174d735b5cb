"""Starts the simulator as a process and speaks to it as any ROS client would."""

import signal
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from functools import cache

import rclpy
from control_msgs.action import GripperCommand
from moveit_msgs.action import MoveGroup
from moveit_msgs.msg import CollisionObject, Constraints, OrientationConstraint, PositionConstraint
from nav2_msgs.action import NavigateToPose
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from shape_msgs.msg import SolidPrimitive

from planbridge_scene.geometry import Pose
from planbridge_sim.messages import write_pose
from planbridge_sim.remote import Remote

PATIENCE_SEC = 60


def command_line(namespace="", **parameters):
    words = [word for name, value in parameters.items() for word in ("-p", f"{name}:={value}")]
    return [sys.executable, "-m", "planbridge_sim", "--ros-args", "-r", f"__ns:=/{namespace}", *words]


@contextmanager
def running_simulator(ending=signal.SIGINT, **parameters):
    """In a namespace of its own, so that nothing of an earlier simulator is heard."""
    namespace, context = f"test_{uuid.uuid4().hex[:8]}", rclpy.Context()
    process = subprocess.Popen(command_line(namespace, **parameters))
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    try:
        client = Client(context, namespace)
        client.truth()
        yield client
        process.send_signal(ending)
        assert process.wait(PATIENCE_SEC) == 0
        client.close()
    finally:
        process.kill()
        context.try_shutdown()


class Client(Remote):
    def __init__(self, context, namespace):
        super().__init__(context, namespace, PATIENCE_SEC)
        self.node = Node("client", context=context, namespace=namespace, start_parameter_services=False)
        self.executor = SingleThreadedExecutor(context=context)
        self.executor.add_node(self.node)
        self._action = cache(lambda kind, name: ActionClient(self.node, kind, name))
        self._service = cache(self.node.create_client)

    def spin_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SEC
        while not (found := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            self.executor.spin_once(0.02)
        return found

    def finish(self, future):
        self.spin_until(future.done)
        return future.result()

    def action(self, kind, name):
        self.spin_until(self._action(kind, name).server_is_ready)
        return self._action(kind, name)

    def send(self, kind, name, goal):
        return self.finish(self.action(kind, name).send_goal_async(goal))

    def result(self, handle):
        return self.finish(handle.get_result_async())

    def run(self, kind, name, goal):
        return self.result(self.send(kind, name, goal))

    def call(self, kind, name, request):
        self.spin_until(self._service(kind, name).service_is_ready)
        return self.finish(self._service(kind, name).call_async(request))

    def publisher(self, kind, topic):
        publisher = self.node.create_publisher(kind, topic, 10)
        self.spin_until(publisher.get_subscription_count)
        return publisher

    def hear(self, kind, topic, condition=lambda _: True, qos=10):
        """The first message that meets a condition."""
        heard = []
        subscription = self.node.create_subscription(kind, topic, lambda m: condition(m) and heard.append(m), qos)
        self.spin_until(lambda: heard)
        self.node.destroy_subscription(subscription)
        return heard[0]


def drive_goal(x, y, yaw=0.0, frame="map"):
    goal = NavigateToPose.Goal()
    goal.pose.header.frame_id, goal.pose.pose = frame, write_pose(Pose.at(x, y, 0, yaw))
    return goal


def grip_goal(position):
    goal = GripperCommand.Goal()
    goal.command.position = float(position)
    return goal


def pose_goal(pose, plan_only=False, group="arm", link="grasp_link"):
    position = PositionConstraint(link_name=link)
    position.constraint_region.primitives = [SolidPrimitive(type=SolidPrimitive.SPHERE, dimensions=[1e-3])]
    position.constraint_region.primitive_poses = [write_pose(pose)]
    turn = OrientationConstraint(link_name=link, orientation=write_pose(pose).orientation)
    goal = MoveGroup.Goal()
    goal.request.group_name, goal.planning_options.plan_only = group, plan_only
    goal.request.goal_constraints = [Constraints(position_constraints=[position], orientation_constraints=[turn])]
    return goal


def box_object(name, centre, size, frame="base_link"):
    box = CollisionObject(id=name, pose=write_pose(Pose.at(*centre)), primitive_poses=[write_pose(Pose())])
    box.header.frame_id = frame
    box.primitives = [SolidPrimitive(type=SolidPrimitive.BOX, dimensions=list(map(float, size)))]
    return box
