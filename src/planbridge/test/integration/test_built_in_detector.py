"""The real OWL-ViT on onnxruntime. It is installed, downloaded and exported on the first run."""

import array
import os
import sys

import cv2
import numpy as np
import pytest
from rclpy.qos import qos_profile_sensor_data
from rig import running
from sensor_msgs.msg import Image
from vision_msgs.msg import Detection2DArray

from planbridge.installing import prepare_detector
from planbridge_bridge.config.sight import DEFAULT_MODEL, DEFAULT_TOPIC
from planbridge_models.hub import ModelError
from planbridge_models.sight.spotting import box_detector, spot

pytestmark = [pytest.mark.ci, pytest.mark.timeout(900)]


@pytest.fixture(scope="module", autouse=True)
def detector():
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("PYTHONPATH", os.environ.get("PYTHONPATH", ""))  # which is extended, and then put back
        prepare_detector(DEFAULT_MODEL)
        yield box_detector(DEFAULT_MODEL)


def photo(shared, name):
    return np.ascontiguousarray(cv2.imread(str(shared / f"data/rgbd/pcl/{name}.color.jpg"))[..., ::-1])


def test_it_finds_each_of_five_people_once_in_a_wide_picture_and_in_a_tall_one(detector, shared):
    wide = photo(shared, "five_people")
    for picture in (wide, np.pad(wide, ((0, 220), (0, 0), (0, 0)))):
        middles = sorted((it.corners[0] + it.corners[2]) / 2 for it in spot(detector, picture) if it.name == "person")
        assert middles == pytest.approx([85, 190, 330, 420, 525], abs=30)


def test_a_folder_with_broken_weights_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    for name in ("config.json", "model.safetensors", "vocab.json"):
        (tmp_path / name).write_text('{"model_type": "owlvit"}')
    with pytest.raises(ModelError, match="cannot be loaded as OWL-ViT"):
        box_detector(str(tmp_path))


def test_it_starts_with_the_bridge_and_looks_for_the_words_of_an_instruction(tmp_path, shared):
    camera = {"image": "photo", "info": "camera/color/camera_info", "depth": "camera/depth/image_raw"}
    listed = {"topic": DEFAULT_TOPIC, "type": "Detection2DArray", "camera": "head", "input_size": [640, 480]}
    perception = {"cameras": {"head": camera}, "detections": [listed | {"resize": "stretch"}]}
    image = Image(width=640, height=480, encoding="rgb8", step=3 * 640)
    image.data = array.array("B", photo(shared, "office1").tobytes())
    with running(tmp_path, speed=1.0) as rig:
        publisher, stamps = rig.node.create_publisher(Image, "photo", qos_profile_sensor_data), []

        def show():
            image.header.stamp = rig.node.get_clock().now().to_msg()
            stamps.append(image.header.stamp)
            publisher.publish(image)

        def names():
            return {it.results[0].hypothesis.class_id for message in heard[-1:] for it in message.detections}

        rig.node.create_timer(0.25, show)
        file = rig.configure(perception=perception, sight={"camera": "head"})
        rig.start("bridge", [sys.executable, "-m", "planbridge", "bridge", "--config", str(file)])
        with rig.listening(Detection2DArray, DEFAULT_TOPIC) as heard:
            rig.wait_until(lambda: names() and rig.planner.has_heard("send_env"))
            assert {"chair", "monitor"} <= names() and "doorknob" not in names() and heard[-1].header.stamp in stamps
            rig.start("say", [sys.executable, "-m", "planbridge", "say", "Find a doorknob"])
            rig.wait_until(lambda: "doorknob" in names(), names)
