"""TF, joint states and odometry. Messages are made once and refilled, which is several times cheaper."""

from __future__ import annotations

from typing import Any

from geometry_msgs.msg import TransformStamped
from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import JointState
from std_msgs.msg import String
from tf2_msgs.msg import TFMessage

from planbridge_scene.geometry import Pose
from planbridge_sim.messages import fill_pose
from planbridge_sim.simulation import Simulation
from planbridge_sim.solids import pose_of
from planbridge_sim.topics.outlet import LATCHED, Outlet


class RobotStatePublisher:
    """Publishes the URDF and the fixed transforms once, and the moving state on every beat."""

    def __init__(self, node: Node, sim: Simulation) -> None:
        self._sim, urdf, frames, topics = sim, sim.body.robot.urdf, sim.file.frames, sim.file.topics
        fixed = [_transform(j.parent, j.child, pose_of(j.origin)) for j in urdf.joints.values() if j.kind == "fixed"]
        Outlet(node, sim, TFMessage, "tf_static", LATCHED).publish(TFMessage(transforms=fixed))
        Outlet(node, sim, String, "robot_description", LATCHED).publish(String(data=sim.body.robot.urdf_text))
        self._joints = [joint for joint in urdf.joints.values() if joint.kind != "fixed"]
        self._published: dict[str, float] = {}
        self._links = {joint.name: _transform(joint.parent, joint.child, Pose()) for joint in self._joints}
        self._base = _transform(frames.odom, urdf.root, Pose())
        self._localisation = _transform(frames.map, frames.odom, sim.odom)
        self._tree = TFMessage(transforms=[self._localisation, self._base, *self._links.values()])
        self._state = JointState(name=list(self._links))
        self._odometry = Odometry(child_frame_id=urdf.root)
        self._odometry.header.frame_id = frames.odom
        self._tf = Outlet(node, sim, TFMessage, "tf", 100)
        self._joint_states = Outlet(node, sim, JointState, topics.joint_states)
        self._odom = Outlet(node, sim, Odometry, topics.odom) if sim.file.base else None

    def publish(self, stamp: Any) -> None:
        body = self._sim.body
        positions = {joint.name: joint.position_in(body.positions) for joint in self._joints}
        for joint in self._joints:
            if positions[joint.name] != self._published.get(joint.name):
                _fill(self._links[joint.name], pose_of(joint.transform(positions[joint.name])))
        self._published, base = positions, self._sim.odom.inverse() @ body.base
        _fill(self._base, base)
        if self._sim.options.localisation_error:
            _fill(self._localisation, self._sim.misplacement() @ self._sim.odom)
        for message in (*self._tree.transforms, self._state, self._odometry):
            message.header.stamp = stamp
        self._tf.publish(self._tree)
        self._state.position = list(positions.values())
        self._state.velocity = [
            body.velocities.get(j.mimics[0], 0.0) * j.mimics[1] if j.mimics else body.velocities.get(j.name, 0.0)
            for j in self._joints
        ]
        self._joint_states.publish(self._state)
        if self._odom and self._odom.wanted:
            pose, twist = self._odometry.pose.pose, self._odometry.twist.twist
            fill_pose(pose.position, pose.orientation, base)
            twist.linear.x, twist.angular.z = map(float, body.base_velocity)
            self._odom.publish(self._odometry)


def _transform(parent: str, child: str, pose: Pose) -> Any:
    message = TransformStamped(child_frame_id=child)
    message.header.frame_id = parent
    _fill(message, pose)
    return message


def _fill(message: Any, pose: Pose) -> None:
    fill_pose(message.transform.translation, message.transform.rotation, pose)
