"""The least robot: bare websockets and rclpy. It checks nothing, and of its topics keeps only the last raw picture."""

from __future__ import annotations

import asyncio
import base64
import json
import os
import sys
import threading
import time
from typing import Any

import cv2
import numpy as np
import rclpy
from action_msgs.srv import CancelGoal
from nav2_msgs.action import NavigateToPose
from sensor_msgs.msg import Image
from tf2_msgs.msg import TFMessage
from websockets.asyncio.client import connect

from benchmarks.bridge.loads import LOADS, NAMESPACE, Load

QUALITY = 80


class Floor:
    def __init__(self, node: Any, load: Load, image_size: int) -> None:
        self._load, self._image_size = load, image_size
        self._frame, self._frames = b"", 0
        self._goal_id: Any = None
        # An ActionClient would be slower, and may be called only from the executor's thread.
        self._send_goal = node.create_client(NavigateToPose.Impl.SendGoalService, "navigate_to_pose/_action/send_goal")
        self._cancel_goal = node.create_client(CancelGoal, "navigate_to_pose/_action/cancel_goal")
        node.create_subscription(Image, "image", self._keep, 3, raw=True)
        node.create_subscription(TFMessage, "tf", lambda _: None, 100, raw=True)

    async def serve(self, url: str) -> None:
        self._send_goal.wait_for_service()
        self._cancel_goal.wait_for_service()
        async with connect(url, compression=None) as socket:
            async for frame in socket:
                message = json.loads(frame)
                content = self._answer(message["msg_type"], message["content"])
                await socket.send(json.dumps({"msg_type": f"{message['msg_type']}_reply", "content": content}))

    def _keep(self, frame: bytes) -> None:
        self._frame, self._frames = frame, self._frames + 1

    def _answer(self, kind: str, content: dict[str, Any]) -> dict[str, Any]:
        if kind == "get_env":
            return self._picture()
        if kind == "count":
            return {"frames": self._frames}
        if content["interrupt"]:
            request = CancelGoal.Request()
            request.goal_info.goal_id = self._goal_id
            self._cancel_goal.call_async(request)
        else:
            request = NavigateToPose.Impl.SendGoalService.Request()
            request.goal_id.uuid, request.goal.pose.header.frame_id = np.frombuffer(os.urandom(16), np.uint8), "map"
            request.goal.pose.pose.position.x = float(content["actions"][0]["action"].partition("(")[2][:-1])
            self._send_goal.call_async(request)
            self._goal_id = request.goal_id
        return {}

    def _picture(self) -> dict[str, Any]:
        if not (self._frame and self._load.camera):
            return {"image": []}
        (width, height), began = self._load.camera, time.monotonic()
        start = self._frame.index(b"rgb8") + 16  # past the encoding, the byte order, the step and the length
        pixels = np.frombuffer(self._frame, np.uint8, 3 * width * height, start).reshape(height, width, 3)
        if self._image_size < width:
            size = (self._image_size, round(height * self._image_size / width))
            pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
        jpeg = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1]
        return {"jpeg_sec": time.monotonic() - began, "image": [base64.b64encode(jpeg).decode()]}


def main(url: str, load_name: str, image_size: str) -> None:
    rclpy.init(signal_handler_options=rclpy.SignalHandlerOptions.NO)
    node = rclpy.create_node("floor", namespace=NAMESPACE)
    floor = Floor(node, LOADS[load_name], int(image_size))
    threading.Thread(target=rclpy.spin, args=[node], daemon=True).start()
    asyncio.run(floor.serve(url))


if __name__ == "__main__":
    main(*sys.argv[1:])
