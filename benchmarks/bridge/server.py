"""A process with a `NavigateToPose` server whose goals run until they are cancelled. It prints when each came."""

from __future__ import annotations

import time
from typing import Any

import rclpy
from nav2_msgs.action import NavigateToPose
from rclpy.action import ActionServer, CancelResponse, GoalResponse

from benchmarks.bridge.loads import NAMESPACE


def main() -> None:
    def on_goal(_: Any) -> Any:
        print("goal", time.monotonic(), flush=True)
        return GoalResponse.ACCEPT

    def on_cancel(goal: Any) -> Any:
        print("cancel", time.monotonic(), flush=True)
        executor.create_task(goal.execute)
        return CancelResponse.ACCEPT

    def end(goal: Any) -> Any:
        goal.canceled()
        return NavigateToPose.Result()

    rclpy.init(signal_handler_options=rclpy.SignalHandlerOptions.NO)
    node, executor = rclpy.create_node("server", namespace=NAMESPACE), rclpy.get_global_executor()
    ActionServer(
        node,
        NavigateToPose,
        "navigate_to_pose",
        end,
        goal_callback=on_goal,
        handle_accepted_callback=lambda goal: None,
        cancel_callback=on_cancel,
        result_timeout=1,  # each ended goal that is kept makes the status messages longer
    )
    rclpy.spin(node)


if __name__ == "__main__":
    main()
