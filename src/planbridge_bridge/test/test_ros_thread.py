"""The hand-over from asyncio to the thread that spins rclpy."""

import asyncio

import rclpy
from rclpy.signals import SignalHandlerOptions

from planbridge_bridge.ros.thread import RosThread


def test_what_is_posted_runs_in_order_also_after_one_has_failed():
    async def posted():
        context, order = rclpy.Context(), []
        rclpy.init(context=context, signal_handler_options=SignalHandlerOptions.NO)
        ros = RosThread(context)
        ros.post(lambda: 1 / 0)
        for number in range(50):
            ros.post(order.append, number)
        ros.start(rclpy.create_node("posting", context=context))
        await ros.call(lambda: None)
        ros.stop()
        context.shutdown()
        return order

    assert asyncio.run(posted()) == list(range(50))
