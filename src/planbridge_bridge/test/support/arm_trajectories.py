"""Trajectories of an arm with the joints a and b."""

from moveit_msgs.msg import RobotTrajectory
from trajectory_msgs.msg import JointTrajectoryPoint


def trajectory(*rows):
    """A second apart."""
    message = RobotTrajectory()
    message.joint_trajectory.joint_names = ["a", "b"]
    for second, row in enumerate(rows):
        point = JointTrajectoryPoint(positions=list(map(float, row)), velocities=[1.0, 0.0], accelerations=[0.0, 0.0])
        point.time_from_start.sec = second
        message.joint_trajectory.points.append(point)
    return message
