"""Finds the trajectory controllers on the ROS graph, for an arm whose file names none."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from action_msgs.srv import CancelGoal
from control_msgs.action import FollowJointTrajectory
from rclpy.serialization import deserialize_message

from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.services import Service

SEARCH_SEC = 1.0
SEND_GOAL = "/_action/send_goal"
CONTROLLER = "control_msgs/action/FollowJointTrajectory_SendGoal"
MOVEIT = "moveit_msgs/action/ExecuteTrajectory_SendGoal"
FEEDBACK = FollowJointTrajectory.Impl.FeedbackMessage


class ControllerSearch:
    """Discovers `FollowJointTrajectory` servers, and makes clients for them.

    It searches on the ROS thread, ahead of time: a client that is made only for a stop would come too late.
    """

    def __init__(self, clients: Clients, moveit_action: str) -> None:
        self._clients, self._node = clients, clients.node
        self._moveit = self._node.resolve_topic_name(moveit_action)
        self._cancels: dict[str, Service] = {}
        self._ours: list[str] = []
        self._feedback: dict[str, bytes] = {}  # the latest of each, which names its joints
        self._search()
        clients.every(SEARCH_SEC, self._search)

    def cancels_for(self, joints: Collection[str]) -> list[Service]:
        """The cancel services of our controllers, but for those that are known to move other joints."""
        return [self._cancels[action] for action in self._ours if self._may_move(action, joints)]

    def _may_move(self, action: str, joints: Collection[str]) -> bool:
        data = self._feedback.get(action)
        theirs = deserialize_message(data, FEEDBACK).feedback.joint_names if data else []
        return not theirs or any(name in joints for name in theirs)

    def _search(self) -> None:
        services = self._node.get_service_names_and_types()
        controllers, moveits = (
            [name.removesuffix(SEND_GOAL) for name, types in services if kind in types] for kind in (CONTROLLER, MOVEIT)
        )
        ours = of_this_robot(controllers, self._node.get_namespace(), self._moveit, moveits)
        for action in set(ours) - self._cancels.keys():
            self._watch(action)
        self._ours = ours

    def _watch(self, action: str) -> None:
        def hear(data: Any) -> None:
            self._feedback[action] = data

        self._cancels[action] = self._clients.optional_service(CancelGoal, f"{action}/_action/cancel_goal")
        self._node.create_subscription(FEEDBACK, f"{action}/_action/feedback", hear, 1, raw=True)


def of_this_robot(controllers: Iterable[str], namespace: str, moveit: str, moveits: Iterable[str]) -> list[str]:
    """Those that are nearer to no other MoveIt than to ours, and in our namespace if any are. All names are full."""
    others = [other for other in moveits if other != moveit]
    near = [it for it in controllers if all(_shared(it, other) <= _shared(it, moveit) for other in others)]
    return [it for it in near if it.startswith(namespace.rstrip("/") + "/")] or near


def _shared(name: str, other: str) -> int:
    """How many of their namespaces, from the root, are the same."""
    pairs = list(zip(name.split("/")[:-1], other.split("/")[:-1], strict=False))
    return next((index for index, (a, b) in enumerate(pairs) if a != b), len(pairs))
