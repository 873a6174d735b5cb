"""Our side of rclpy: the thread that spins it, requests from the event loop, names, and the log."""

import asyncio
import contextlib
import logging

import pytest
import rclpy
from nav2_msgs.action import NavigateToPose
from rclpy.action import ActionServer
from rclpy.qos import qos_profile_sensor_data
from sensor_rig import PATIENCE_SEC, new_context, until
from std_msgs.msg import String
from std_srvs.srv import SetBool

from planbridge_bridge import main
from planbridge_bridge.config.body import ServersConfig
from planbridge_bridge.ros.actions import Action
from planbridge_bridge.ros.interfaces import filled
from planbridge_bridge.ros.services import Service
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.sensing.inbox import Inbox


@contextlib.contextmanager
def node_with(*remappings):
    context = new_context()
    arguments = ["--ros-args", *(word for rule in remappings for word in ("-r", rule))]
    node = rclpy.create_node("ours", context=context, cli_args=arguments)
    try:
        yield node
    finally:
        node.destroy_node()
        context.shutdown()


@contextlib.contextmanager
def spinning(node):
    ros = RosThread(node.context)
    ros.start(node)
    try:
        yield ros
    finally:
        ros.stop()


def test_what_is_posted_runs_in_order_also_after_one_has_failed():
    async def posted(node):
        ros, order = RosThread(node.context), []
        ros.post(lambda: 1 / 0)
        for number in range(50):
            ros.post(order.append, number)
        ros.start(node)
        await ros.call(lambda: None)
        ros.stop()
        return order

    with node_with() as node:
        assert asyncio.run(posted(node)) == list(range(50))


def test_no_response_is_lost_or_swapped_though_requests_come_from_another_thread():
    async def called(node):
        node.create_service(SetBool, "echo", lambda request, _: SetBool.Response(success=request.data))
        with spinning(node) as ros:
            service = await ros.call(lambda: Service(node, ros, SetBool, "echo", PATIENCE_SEC))
            pairs = (
                [service.call(SetBool.Request(data=data), PATIENCE_SEC) for data in (True, False)] for _ in range(100)
            )
            return [[answer.success for answer in await asyncio.gather(*pair)] for pair in pairs]

    with node_with() as node:
        assert asyncio.run(called(node)) == [[True, False]] * 100


def test_a_remapped_action_is_called_under_its_new_name():
    async def driven(node):
        ActionServer(node, NavigateToPose, "nav", lambda goal: goal.succeed() or NavigateToPose.Result())
        with spinning(node) as ros:
            limits = ServersConfig(wait_sec=PATIENCE_SEC)
            action = await ros.call(lambda: Action(node, ros, NavigateToPose, "drive", limits, b"us", lambda: None))
            return action.name, (await action.run(NavigateToPose.Goal(), PATIENCE_SEC)).succeeded

    with node_with("drive:=nav") as node:
        assert asyncio.run(driven(node)) == ("/nav", True)


def test_swapped_topics_are_remapped_only_once():
    with node_with("left:=right", "right:=left") as node:
        publisher = node.create_publisher(String, "left", qos_profile_sensor_data)
        inbox = Inbox(node, [String], "left", 1, latched=False, follows=True)
        until(lambda: inbox.match_publishers() or not inbox.problem())
        assert (inbox.topic, until(lambda: publisher.publish(String(data="hi")) or inbox.newest()).data) == (
            "/right",
            "hi",
        )


def test_text_that_ros_cannot_carry_is_mended_in_messages_and_in_the_log(monkeypatch, capfd):
    assert filled(String, {"data": "a\0b\udc80"}).data == "a b?"
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    for package in ("planbridge_bridge", "planbridge_protocol"):
        monkeypatch.setattr(logging.getLogger(package), "level", logging.NOTSET)
    with node_with() as node:
        main._log_through(node.get_logger())
        main.log.error("no file %s", "caf\udce9")
    assert "no file caf?" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("words", "named"),
    [("--params-file /absent.yaml", "/absent.yaml"), ("-p autostart:=7", "autostart"), ("--x", "--x")],
)
def test_unusable_ros_arguments_are_named(words, named, capfd):
    assert asyncio.run(main._run(["bridge", "--ros-args", *words.split()])) == main.BAD_CONFIGURATION
    assert named in capfd.readouterr().err.partition("the ROS arguments are not usable")[2]
