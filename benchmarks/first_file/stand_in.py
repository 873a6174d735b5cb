"""The ROS graph of a robot that stands still: its description, TF, servers, parameters and sensors. Nothing moves."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import rclpy
from geometry_msgs.msg import TransformStamped
from rclpy.action import ActionServer
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import JointState
from std_msgs.msg import String
from tf2_msgs.msg import TFMessage

from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_bridge.ros.interfaces import filled, interface
from planbridge_scene.geometry import Pose

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


@dataclass(frozen=True)
class Peer:
    """A node. `offers` has the type of each action, service and topic, and `messages` the fields of what is sent."""

    offers: dict[str, str] = field(default_factory=dict)
    parameters: dict[str, Any] = field(default_factory=dict)
    messages: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class StandIn:
    nodes: dict[str, Peer]
    positions: dict[str, float] = field(default_factory=dict)  # 0 for the URDF's other joints
    above: tuple[str, ...] = ()  # the frames from the map down to the URDF's root
    fixed: dict[str, str] = field(default_factory=dict)  # the parent of each frame that the URDF lacks


@contextmanager
def serving(robot: StandIn, urdf: str, srdf: str = "") -> Iterator[None]:
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    executor, ending = SingleThreadedExecutor(context=context), threading.Event()
    nodes = [_state_publisher(Node("robot_state_publisher", context=context), robot, urdf)]
    for name, peer in robot.nodes.items():
        namespace, _, last = f"/{name}".rpartition("/")
        nodes.append(_peer(Node(last, namespace=namespace, context=context), peer))
        if name == "move_group":
            nodes[-1].declare_parameter("robot_description_semantic", srdf)
    for node in nodes:
        executor.add_node(node)

    def spin() -> None:
        while not ending.is_set():
            executor.spin_once(0.1)

    thread = threading.Thread(target=spin)
    thread.start()
    try:
        yield
    finally:
        ending.set()
        thread.join()
        for node in nodes:
            node.destroy_node()
        context.shutdown()


def _peer(node: Any, peer: Peer) -> Any:
    for name, value in peer.parameters.items():
        node.declare_parameter(name, value)
    for name, kind in peer.offers.items():
        folder = kind.split("/")[1]
        served = interface(kind, folder)
        if folder == "action":
            ActionServer(node, served, f"/{name}", lambda _, served=served: served.Result())
        elif folder == "srv":
            node.create_service(served, f"/{name}", lambda _, answer: answer)
        else:
            publisher, message = (
                node.create_publisher(served, f"/{name}", 1),
                filled(served, peer.messages.get(name, {})),
            )
            node.create_timer(0.5, lambda publisher=publisher, message=message: publisher.publish(message))
    return node


def _state_publisher(node: Any, robot: StandIn, urdf: str) -> Any:
    joints = Kinematics(urdf).joints.values()
    positions = {joint.name: 0.0 for joint in joints if joint.moves} | robot.positions
    fixed = [_link(it.parent, it.child, it.origin) for it in joints if not it.moves]
    fixed += [_link(parent, child, Pose()) for child, parent in robot.fixed.items()]
    moving = [_link(it.parent, it.child, it.at(positions[it.name])) for it in joints if it.moves]
    moving += [_link(*pair, Pose()) for pair in zip(robot.above, robot.above[1:], strict=False)]
    node.create_publisher(String, "robot_description", LATCHED).publish(String(data=urdf))
    node.create_publisher(TFMessage, "tf_static", LATCHED).publish(TFMessage(transforms=fixed))
    tf, states = node.create_publisher(TFMessage, "tf", 10), node.create_publisher(JointState, "joint_states", 10)

    def publish() -> None:
        state = JointState(name=list(positions), position=list(map(float, positions.values())))
        for message in (state, *moving):
            message.header.stamp = node.get_clock().now().to_msg()
        tf.publish(TFMessage(transforms=moving))
        states.publish(state)

    node.create_timer(0.1, publish)
    return node


def _link(parent: str, child: str, pose: Pose) -> Any:
    link = TransformStamped(child_frame_id=child)
    link.header.frame_id = parent
    shift, link.transform.rotation = link.transform.translation, pose_message(pose).orientation
    shift.x, shift.y, shift.z = pose.position.tolist()
    return link
