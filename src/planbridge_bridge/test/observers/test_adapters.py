"""One ball on a table, as each kind of camera and detector tells of it, rightly or wrongly."""

import array
import functools

import numpy as np
import pytest
from geometry_msgs.msg import PoseArray
from perception_stage import APPLE, HEAD, TABLE
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image
from sensor_rig import Rig, cloud, detection, hypotheses, link, new_context, until
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection2D, Detection2DArray, Detection3D

from planbridge_bridge.config.perception import DetectorConfig
from planbridge_bridge.errors import ConfigError
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.perception.registration import registered
from planbridge_bridge.perception.view import Lens, View
from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_scene.geometry import Pose

BALL, RADIUS = np.array([1.0, 0.2, 0.74]), 0.04
COLOUR, DEPTH = ((320, 180), 230.0), ((212, 120), 125.0)  # size and focal length
DEPTH_IN_COLOUR = Pose.at(0.06, 0, 0)
SEEN = HEAD.inverse().apply(BALL)
CAMERAS = {"head": {"info": "colour/camera_info", "depth": "depth/image"}}
IN_2D = {"topic": "seen", "camera": "head", "type": "Detection2DArray"}


@pytest.fixture(scope="module")
def context():
    context = new_context()
    yield context
    context.try_shutdown()


@pytest.fixture
def rig_with(context):
    rigs = []

    def make(detector, cameras=CAMERAS, **options):
        rigs.append(rig := Rig(context, cameras=cameras, detections=[detector], labels={"47": "apple"}, **options))
        send(rig, "colour/camera_info", info(*COLOUR))
        return rig

    yield make
    for rig in rigs:
        rig.close()


def send(rig, topic, message):
    def stamped(stamp):
        message.header.stamp = stamp
        return message

    rig.stream(topic, type(message), stamped)


def info(size, focal, frame="camera", centre=None):
    x, y = centre or np.subtract(size, 1) / 2
    message = CameraInfo(width=size[0], height=size[1], k=[float(it) for it in (focal, 0, x, 0, focal, y, 0, 0, 1)])
    message.header.frame_id = frame
    return message


@functools.cache
def rendered(size, focal, is_beside):
    """The depth, and the ball's left, top, right and bottom."""
    eye = HEAD @ DEPTH_IN_COLOUR if is_beside else HEAD
    u, v = np.meshgrid(np.arange(size[0]), np.arange(size[1]))
    rays = np.dstack([(u - (size[0] - 1) / 2) / focal, (v - (size[1] - 1) / 2) / focal, np.ones(u.shape)])
    rays, to_ball = rays @ eye.rotation.T, BALL - eye.position
    squares = (rays**2).sum(-1)
    hit = (rays @ to_ball) ** 2 - squares * (to_ball @ to_ball - RADIUS**2)
    depth = np.where(hit > 0, (rays @ to_ball - np.sqrt(np.abs(hit))) / squares, np.clip(-0.9 / rays[..., 2], 0, 60))
    return depth, np.array([[u[hit > 0].min(), v[hit > 0].min()], [u[hit > 0].max() + 1, v[hit > 0].max() + 1]]) - 0.5


def depth_image(size, focal, frame="camera"):
    millimetres = (rendered(size, focal, frame != "camera")[0] * 1000).astype("<u2")
    message = Image(width=size[0], height=size[1], step=2 * size[0], encoding="16UC1")
    message.header.frame_id, message.data = frame, array.array("B", millimetres.tobytes())
    return message


def pixel_box(scale=1.0, offset=0.0):
    low, high = rendered(*COLOUR, False)[1] * scale + offset
    return *((low + high) / 2).tolist(), *(high - low).tolist()


def boxes_2d(*box):
    found = Detection2D(results=hypotheses(("47", 0.9)))
    found.bbox.center.position.x, found.bbox.center.position.y, found.bbox.size_x, found.bbox.size_y = box
    return Detection2DArray(detections=[found])


def as_depthai(box, y_sign=1):
    found, without_depth = (Detection3D(results=hypotheses((label, 0.9))) for label in ("47", "cat"))
    for it in (found, without_depth):
        it.bbox.center.position.x, it.bbox.center.position.y, it.bbox.size.x, it.bbox.size.y = box
        it.bbox.size.z = 0.01
    surface = SEEN * (1 - 0.8 * RADIUS / np.linalg.norm(SEEN))
    found.results[0].pose.pose = pose_message(Pose(surface * (1, y_sign, 1)))
    return Rig.detected("camera", [found, without_depth])


def add_raw_depth(rig):
    send(rig, "depth/image", depth_image(*DEPTH, "depth"))
    rig.publishers["depth tf"] = rig.publishers["tf"]
    rig.streams["depth tf"] = lambda stamp: TFMessage(transforms=[link("camera", "depth", DEPTH_IN_COLOUR, stamp)])


def assert_sees_the_ball(rig):
    world = rig.fresh()
    assert set(world.things) == {APPLE}
    assert world.things[APPLE].box.center == pytest.approx(BALL, abs=0.015)
    assert world.things[APPLE].box.size == pytest.approx([2 * RADIUS] * 3, abs=0.025)
    assert ("ontop", APPLE, TABLE) in world.scene.facts


def assert_is_a_fault(rig, words):
    until(lambda: words in rig.problem("detector"))
    until(lambda: words in "".join(rig.senses.gaps_in_the_scene()))
    assert not rig.fresh_body().things


@pytest.mark.parametrize("y_sign", [1, -1])
def test_depthais_box_in_pixels_is_a_size_in_metres_whichever_way_it_counts_y(rig_with, y_sign):
    rig = rig_with({"topic": "seen", "camera": "head", "input_size": [300, 300], "resize": "crop"})
    send(rig, "seen", as_depthai(pixel_box(300 / 180, (-70 * 300 / 180, 0)), y_sign))
    assert_sees_the_ball(rig.start())
    assert rig.senses.views()["head"].lens.size == (180, 180)  # what is cropped away is not in view


def test_depthais_boxes_are_a_fault_without_their_camera_or_their_size(rig_with):
    for detector, words in (({}, "it needs a `camera`"), ({"camera": "head"}, "does not lie in its box")):
        rig = rig_with({"topic": "seen", **detector})
        send(rig, "seen", as_depthai(pixel_box(0.5)))
        assert_is_a_fault(rig.start(), words)


@pytest.mark.parametrize(
    ("size", "resize", "scale", "offset"),
    [
        ((640, 640), "letterbox", 2, (0, 140)),
        ((640, 640), "pad", 2, 0),
        ((640, 540), "stretch", (2, 3), 0),
        ((1, 1), "stretch", (1 / 320, 1 / 180), 0),
    ],
)
def test_boxes_in_a_networks_size_are_scaled(rig_with, size, resize, scale, offset):
    rig = rig_with({**IN_2D, "input_size": size, "resize": resize})
    send(rig, "depth/image", depth_image(*COLOUR))
    send(rig, "seen", boxes_2d(*pixel_box(scale, offset)))
    assert_sees_the_ball(rig.start())


def test_boxes_that_cannot_be_in_the_image_are_a_fault(rig_with):
    rig = rig_with(IN_2D)
    send(rig, "depth/image", depth_image(*COLOUR))
    send(rig, "seen", boxes_2d(*pixel_box(2, (0, 140))))
    assert_is_a_fault(rig.start(), "outside an image of 320x180; give the size")
    send(rig, "seen", boxes_2d(*pixel_box((1 / 320, 1 / 180))))
    assert_is_a_fault(rig, "fractions of the image")


def test_isaacs_boxes_are_a_fault_until_their_size_is_given_though_they_lie_in_the_image(rig_with, context):
    rig = rig_with(IN_2D)
    decoder = Node("yolov8_decoder_node", context=context, namespace=rig.robot.get_namespace())
    rig.publishers["seen"] = decoder.create_publisher(Detection2DArray, "seen", 10)
    send(rig, "depth/image", depth_image(*COLOUR))
    send(rig, "seen", boxes_2d(*pixel_box(1, (0, 30))))
    rig.start()
    until(lambda: "Isaac ROS gives boxes in its network's size" in rig.problem("detector"))


def test_depth_from_another_sensor_is_a_fault_until_its_calibration_fits_and_then_registered(rig_with):
    rig = rig_with(IN_2D)
    add_raw_depth(rig)
    send(rig, "seen", boxes_2d(*pixel_box()))
    assert_is_a_fault(rig.start(), "is not aligned with the image")
    send(rig, "depth/camera_info", info((160, 120), 125, "depth"))
    assert_is_a_fault(rig, "is for images of 160x120, but it has 212x120")
    send(rig, "depth/camera_info", info(*DEPTH, "depth"))
    assert_sees_the_ball(rig)


def test_a_point_cloud_from_another_sensor_locates_boxes_without_a_calibration_of_its_own(rig_with):
    rig, (size, focal) = rig_with(IN_2D), DEPTH
    add_raw_depth(rig)
    rig.robot.destroy_publisher(rig.publishers.pop("depth/image"))
    lens = Lens(size, (focal, focal), tuple(np.subtract(size, 1) / 2), (0.3, 2.5))
    points = DepthFrame(rendered(*DEPTH, True)[0], View(Pose(), lens)).points()
    send(rig, "depth/image", cloud(points.reshape(1, -1, 3), "depth"))
    send(rig, "seen", boxes_2d(*pixel_box()))
    assert_sees_the_ball(rig.start())


def test_registered_depth_keeps_the_nearer_of_two_points_and_has_no_holes():
    lens, depth = Lens((100, 60), (80, 80), (49.5, 29.5), (0.3, 2.5)), np.full((60, 100), 2, np.float32)
    depth[:, 40:50] = 0.5
    moved = registered(depth, lens, Pose.at(0.1, 0, 0), lens)
    assert (moved[:, 49:55] == 0.5).all()  # 16 pixels to the right, where the wall would show too
    assert (moved[:, 58:] == 2).all()


def test_a_calibration_that_does_not_fit_its_image_is_a_fault(rig_with):
    rig = rig_with(IN_2D, {"head": {**CAMERAS["head"], "image": "image"}})
    send(rig, "image", Image(width=32, height=24, step=32, encoding="mono8", data=bytes(32 * 24)))
    send(rig, "depth/image", depth_image(*COLOUR))
    rig.start()
    until(lambda: "is for images of 320x180, but" in rig.problem("camera"))
    send(rig, "seen", boxes_2d(*pixel_box()))
    assert_is_a_fault(rig, "has 32x24")
    send(rig, "colour/camera_info", info((640, 480), 230, centre=(160, 120)))
    assert_is_a_fault(rig, "puts the centre of a 640x480 image at (160, 120)")


@pytest.mark.parametrize(
    ("where", "words"), [((1, 0, -2.8), "2.8 m below the floor"), ((900, 0, 1), "outside the home")]
)
def test_a_thing_that_cannot_be_there_is_a_fault_and_shows_nothing_to_be_absent(rig_with, where, words):
    rig = rig_with({"topic": "seen"})
    send(rig, "seen", Rig.detected("map", [detection("cup", *where)]))
    assert_is_a_fault(rig.start(), words)
    assert ("unexplored", TABLE) in rig.fresh().scene.facts
    send(rig, "seen", Rig.detected("map", [detection("cup", *where), detection("apple", *BALL)]))
    until(lambda: set(rig.fresh().things) == {APPLE})


def test_yolos_boxes_in_2d_are_located_by_depth(rig_with):
    yolo = pytest.importorskip("yolo_msgs.msg")
    rig, found = rig_with({**IN_2D, "type": "DetectionArray"}), yolo.Detection(class_name="apple", score=0.9)
    found.bbox.center.position.x, found.bbox.center.position.y, found.bbox.size.x, found.bbox.size.y = pixel_box()
    send(rig, "depth/image", depth_image(*COLOUR))
    send(rig, "seen", yolo.DetectionArray(detections=[found]))
    assert_sees_the_ball(rig.start())


def test_any_type_is_read_by_the_paths_of_its_fields(rig_with):
    fields = {"items": "poses", "fixed_label": "apple", "position": "position", "unit": 0.001}
    rig = rig_with({"topic": "seen", "camera": "head", "type": "geometry_msgs/PoseArray", "fields": fields})
    send(rig, "seen", PoseArray(poses=[pose_message(Pose(SEEN * 1000))]))
    assert rig.start().fresh().things[APPLE].box.center == pytest.approx(BALL, abs=0.001)

    box = ["bbox.center.position.x", "bbox.center.position.y", "bbox.size_x", "bbox.size_y"]
    guess = "results.0.hypothesis"
    fields = {"items": "detections", "label": f"{guess}.class_id", "score": f"{guess}.score", "box": box}
    rig, message = (
        rig_with({**IN_2D, "type": "vision_msgs/msg/Detection2DArray", "fields": fields}),
        boxes_2d(*pixel_box()),
    )
    message.detections += [
        Detection2D(),
        Detection2D(results=hypotheses(("cat", 0.1)), bbox=message.detections[0].bbox),
    ]
    send(rig, "depth/image", depth_image(*COLOUR))
    send(rig, "seen", message)
    assert_sees_the_ball(rig.start())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"items": "pose"}, "no field 'pose'.*poses"),
        ({"items": "header"}, "not a list"),
        ({"position": "position.x"}, "a double has no field 'x'"),
        ({"score": "orientation"}, "not a number"),
    ],
)
def test_a_wrong_path_is_a_mistake_in_the_configuration(rig_with, change, words):
    fields = {"items": "poses", "fixed_label": "apple", "position": "position", **change}
    with pytest.raises(ConfigError, match=words) as raised:
        rig_with({"topic": "seen", "type": "geometry_msgs/PoseArray", "fields": fields}).start()
    assert raised.value.location == ("perception", "detections", 0, "fields", *change)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"type": "Detections2D"}, "Detection2DArray"),
        ({"type": "my_msgs/Things"}, "needs `fields`"),
        ({"camera": "head", "input_size": [640, 640]}, "go together"),
    ],
)
def test_a_detector_that_could_not_be_read_is_refused(settings, words):
    with pytest.raises(ValueError, match=words):
        DetectorConfig.model_validate({"topic": "seen", **settings})
