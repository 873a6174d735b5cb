"""A process that publishes one load. Messages are serialized beforehand, so that it takes little of the machine."""

from __future__ import annotations

import itertools
import math
import random
import struct
import sys
import time
from typing import Any

import cv2
import numpy as np
import rclpy
from geometry_msgs.msg import TransformStamped
from rclpy.serialization import serialize_message
from sensor_msgs.msg import CameraInfo, Image
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

from benchmarks.bridge.loads import DETECTOR_HZ, LOADS, NAMESPACE, TF_HZ

KINDS = ("apple", "book", "mug", "sock", "pencil", "plate", "towel", "battery", "fork", "candle")
NOISE = 0.002  # metres, in each coordinate of each detection
STAMP = struct.Struct("<iI")
BLANK = STAMP.pack(0x7A7B7C7D, 0x1A1B1C1D)  # stands where a stamp is to go


def dated(header: Any, frame: str) -> None:
    header.frame_id = frame
    header.stamp.sec, header.stamp.nanosec = STAMP.unpack(BLANK)


def image(width: int, height: int) -> Any:
    """Patches of colour with a camera's noise on them."""
    chance = np.random.default_rng(1)
    patches = cv2.resize(chance.integers(0, 240, (36, 64, 3), np.uint8), (width, height))
    message = Image(width=width, height=height, encoding="rgb8", step=3 * width)
    message.data.frombytes((patches + chance.integers(0, 16, patches.shape, np.uint8)).tobytes())
    dated(message.header, "base_link")
    return message


def optics(width: int, height: int) -> Any:
    message = CameraInfo(width=width, height=height)
    message.k[[0, 4, 2, 5]] = width / 2, width / 2, width / 2, height / 2
    dated(message.header, "base_link")
    return message


def transforms(count: int) -> Any:
    frames = ["map", "base_link", *(f"link_{number}" for number in range(1, count))]
    message = TFMessage(transforms=[TransformStamped(child_frame_id=child) for child in frames[1:]])
    for transform, parent in zip(message.transforms, frames, strict=False):
        dated(transform.header, parent)
    return message


def detections(count: int, chance: random.Random) -> Any:
    """Things in rows on the floor, ahead of the robot."""
    message, side = Detection3DArray(detections=[Detection3D() for _ in range(count)]), math.isqrt(count)
    dated(message.header, "map")
    for number, detection in enumerate(message.detections):
        detection.results = [guess := ObjectHypothesisWithPose()]
        guess.hypothesis.class_id, guess.hypothesis.score = KINDS[number % len(KINDS)], 0.9
        at, size = detection.bbox.center.position, detection.bbox.size
        place = (1 + 0.3 * (number // side), 0.3 * (number % side), 0.04)
        at.x, at.y, at.z = (chance.gauss(coordinate, NOISE) for coordinate in place)
        size.x = size.y = size.z = 0.08
    return message


def keep_publishing(node: Any, topic: str, messages: list[Any], hertz: float) -> None:
    publisher = node.create_publisher(type(messages[0]), topic, 5)
    due = time.monotonic()
    for parts in itertools.cycle([serialize_message(message).split(BLANK) for message in messages]):
        publisher.publish(STAMP.pack(*divmod(time.time_ns(), 10**9)).join(parts))
        due = max(due + 1 / hertz, time.monotonic() - 1 / hertz)
        time.sleep(max(due - time.monotonic(), 0))


def main(load_name: str, topic: str) -> None:
    """Each topic has a process, as on a robot: rclpy holds Python's lock for as long as it publishes a picture."""
    load, chance = LOADS[load_name], random.Random(1)
    rclpy.init(signal_handler_options=rclpy.SignalHandlerOptions.NO)
    node = rclpy.create_node(f"{topic}_publisher", namespace=NAMESPACE)
    if topic == "tf":
        keep_publishing(node, topic, [transforms(load.transforms)], TF_HZ)
    elif topic == "image" and load.camera:
        keep_publishing(node, topic, [image(*load.camera)], load.camera_hz)
    elif topic == "info" and load.camera:
        keep_publishing(node, topic, [optics(*load.camera)], load.camera_hz)
    else:
        keep_publishing(node, topic, [detections(load.things, chance) for _ in range(5)], DETECTOR_HZ)


if __name__ == "__main__":
    main(*sys.argv[1:])
