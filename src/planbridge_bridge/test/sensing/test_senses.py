"""Senses, over DDS."""

import asyncio
import base64
import json
import math
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from nav_msgs.msg import OccupancyGrid
from perception_stage import APPLE, FRIDGE, HEAD, LENS, OPTICAL, TABLE
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, JointState
from sensor_rig import LATCHED, PATIENCE_SEC, Rig, camera_info, detection, hypotheses, link, new_context, until
from std_msgs.msg import Bool, String
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection2D, Detection2DArray, Detection3DArray
from visualization_msgs.msg import MarkerArray

from planbridge_bridge.errors import ConfigError
from planbridge_bridge.observer import Observer
from planbridge_bridge.sensing import images, sensor_thread
from planbridge_bridge.sensing.senses import Senses
from planbridge_scene.bddl import read_bddl
from planbridge_scene.geometry import Pose
from planbridge_scene.yaml_file import Settings

ON_TABLE = (1.0, 0.0, 0.735)
THROUGH_THE_HEAD = {"topic": "seen", "camera": "head"}


@pytest.fixture(scope="module")
def context():
    context = new_context()
    yield context
    context.try_shutdown()


@pytest.fixture
def rig_with(context):
    rigs = []
    yield lambda **options: rigs.append(Rig(context, **options)) or rigs[-1]
    for rig in rigs:
        rig.close()


def test_topics_become_an_environment(rig_with):
    rig = rig_with().start()
    rig.detections = [
        detection("Apple", *ON_TABLE, ("grey", 0.95), ("tomato", 0.5)),
        detection("orange", 1, 0.4, 0.735, ("orange", 0.8)),
        detection("handle", *rig.config.furniture[FRIDGE].handle(1).position),
        detection("cat", math.nan, 0, 0),
        detection("dog", 2, 2, 0),
    ]
    rig.detections[-1].results[0].hypothesis.score = 0.1
    world, environment = rig.fresh(), json.loads(json.dumps(rig.senses.environment(), allow_nan=False))
    assert set(world.things) == {APPLE, "orange.n.01_1"}
    assert world.openings[FRIDGE] == pytest.approx(1)
    expected = {("ontop", APPLE, TABLE), ("gray", APPLE), ("orange", "orange.n.01_1"), ("open", FRIDGE)}
    assert expected <= read_bddl(environment["bddl"]).facts
    assert {node["id"]: node.get("position") for node in environment["graph"]["nodes"]}[APPLE] == list(ON_TABLE)
    things = [APPLE, "orange.n.01_1"]
    assert environment["agent_state"] == {"grasp": [], "near": sorted([*things, TABLE]), "stand": TABLE, "face": things}


def test_fresh_shows_what_happened_just_before_the_call(rig_with):
    rig = rig_with().start()
    rig.detections, rig.tool = [detection("apple", *ON_TABLE)], Pose.at(*ON_TABLE)
    rig.fresh()
    for _ in range(2):
        rig.senses.gripping("arm", APPLE)
        rig.finger = 0.035
        assert rig.fresh_body().hands["arm"].held == APPLE
        assert rig.senses.environment()["agent_state"]["grasp"] == [APPLE]
        rig.finger = 0.05
        world = rig.fresh()
        assert world.hands["arm"].held is None
        assert ("ontop", APPLE, TABLE) in world.scene.facts


def test_silence_is_reported_by_name_and_never_passed_off_as_present(rig_with):
    rig = rig_with(stale_sec=0.7).start()
    rig.detections = [detection("apple", *ON_TABLE)]
    rig.fresh()
    del rig.streams["detections"]
    until(lambda: "s old" in rig.problem("detector") and not rig.fresh_body().things[APPLE].in_view)
    until(lambda: "/detections: the last message is" in rig.refusal(lambda: rig.fresh(0.3)))
    del rig.streams["joint_states"]
    until(lambda: "'finger' on /rig" in rig.refusal(rig.senses.world) and "s old" in rig.problem("joint states"))
    del rig.streams["tf"]
    until(lambda: "'map' to 'base_link' is" in rig.refusal(rig.senses.world))
    assert "s old" in rig.refusal(lambda: rig.senses.pose_of("camera"))
    environment = rig.senses.environment()
    assert environment["agent_state"] == {"grasp": []}
    assert APPLE in environment["bddl"]


def test_the_gaps_in_the_scene_are_those_of_tf_and_of_whatever_detects_things(rig_with):
    rig = rig_with(detections=[{"topic": "unsent"}], cameras={"head": {"image": "nowhere"}})
    del rig.streams["tf"], rig.streams["joint_states"]
    named = [gap.partition(":")[0] for gap in rig.start().senses.gaps_in_the_scene()]
    assert named == ["tf", f"detector {rig.robot.get_namespace()}/unsent"]


def test_the_first_pose_is_waited_for_though_the_localisation_dates_its_transform_ahead(rig_with):
    rig = rig_with(stale_sec=600)

    def transforms(stamp):
        ahead = type(stamp)(sec=stamp.sec + 1, nanosec=stamp.nanosec)
        below = [link("odom", frame, Pose.at(1, 2), stamp) for frame in ("base_link", "tool")]
        return TFMessage(transforms=[link("map", "odom", Pose(), ahead), *below])

    rig.streams["tf"], rig.config = transforms, rig.config.model_copy(update={"arms": {}})
    rig.start().fresh_body()
    assert rig.senses.pose_of("base_link").position[1] == 2


def test_the_pose_and_the_health_are_told_while_perception_is_busy(rig_with):
    rig = rig_with(stale_sec=600).start()
    rig.fresh()
    with ThreadPoolExecutor(1) as other_thread, rig.senses._watch.lock:
        rig.base = Pose.at(1, 2)
        until(lambda: other_thread.submit(rig.senses.pose_of, "base_link").result(PATIENCE_SEC).position[1] == 2)
        assert "tf" in other_thread.submit(rig.senses.health).result(PATIENCE_SEC)


def test_a_pose_of_a_moment_ago_starts_a_drive_but_an_older_one_does_not(rig_with, monkeypatch):
    rig = rig_with(stale_sec=600).start()
    rig.fresh()
    del rig.streams["tf"]
    until(lambda: "no new pose" in rig.refusal(lambda: asyncio.run(rig.senses.recent_body(0.05))))
    monkeypatch.setattr(sensor_thread, "RECENT_NS", 600 * 10**9)
    assert not rig.refusal(lambda: asyncio.run(rig.senses.recent_body(0.05)))


def test_wrong_names_and_types_are_explained(rig_with):
    rig = rig_with(detections=[{"topic": "words"}, {"topic": "seen"}], cameras={"head": {"image": "nowhere"}})
    rig.stream("joint_states", JointState, lambda _: JointState(name=["fingers"], position=[0.0]))
    rig.stream("seen", Detection3DArray, lambda _: rig.detected("camra", [detection("apple", 0, 0, 1)]))
    other = new_context()  # one participant cannot have two types on a topic
    try:
        stranger = Node("stranger", context=other, namespace=rig.robot.get_namespace())
        stranger.create_publisher(String, "words", 1)
        rig.start()
        until(lambda: "did you mean 'fingers'" in rig.problem("joint states"))
        until(lambda: "did you mean 'camera'" in rig.problem(f"detector {rig.robot.get_namespace()}/seen"))
        until(lambda: "is a std_msgs/msg/String, not a vision_msgs/msg/Detection3DArray" in rig.problem("detector"))
        assert rig.problem("camera head").startswith("nobody publishes /rig")
    finally:
        other.try_shutdown()


def test_detections_are_placed_by_where_the_camera_was_at_their_stamp(rig_with):
    rig, late = rig_with(detections=[{"topic": "seen"}]), deque(maxlen=4)
    send_transforms = rig.streams["tf"]

    def turn(stamp):
        rig.base = Pose.at(0, 0, 0, rig.base.yaw + 0.5)
        message = rig.detected("/camera", [detection("apple", *(rig.base @ HEAD).inverse().apply(ON_TABLE))])
        message.header.stamp = stamp
        late.append(message)
        return send_transforms(stamp)

    rig.streams["tf"] = turn
    rig.stream("seen", Detection3DArray, lambda _: late[0])
    things = rig.start().fresh().things
    assert [thing.box.center for thing in things.values()] == [pytest.approx(ON_TABLE)]


@pytest.mark.parametrize("axes", ["optical", "body"])
def test_what_is_in_view_follows_the_camera_frames_axes(rig_with, axes):
    mount = HEAD if axes == "optical" else HEAD @ Pose(rotation=OPTICAL.T)
    rig = rig_with(camera=mount, cameras={"head": {"info": "info", "axes": axes}}, detections=[THROUGH_THE_HEAD])
    rig.robot.create_publisher(CameraInfo, "info", LATCHED).publish(camera_info("camera"))
    rig.stream("seen", Detection3DArray, lambda _: rig.detected("map", rig.detections))
    rig.detections = [detection("apple", *ON_TABLE), detection("pear", -1, 1, 0.035)]
    rig.start().fresh()
    assert rig.senses.environment()["agent_state"]["face"] == [APPLE, TABLE]
    rig.detections = []
    assert set(rig.fresh().things) == {"pear.n.01_1"}


def test_simulated_time_may_start_at_zero_race_pause_and_jump_back(rig_with):
    rig = rig_with(simulated=True, stale_sec=0.7).start()
    rig.detections = [detection("apple", *ON_TABLE)]
    assert APPLE in rig.fresh().things
    rig.step_ns, rig.base = 10**9, Pose.at(1, 1)
    assert rig.fresh().base.position[0] == 1
    rig.step_ns = 0
    until(lambda: "stood still" in rig.refusal(rig.senses.world) and "stood still" in rig.problem("clock"))
    rig.base, rig.detections = Pose.at(2, 2), [detection("apple", -1.5, 0, 0.055)]
    rig.simulated_ns, rig.step_ns = 0, 40_000_000
    world = rig.fresh()
    assert world.base.position[0] == 2
    assert ("inside", APPLE, "bin") in world.scene.facts


def test_cameras_of_any_qos_and_type_are_heard_and_only_sent_frames_are_decoded(rig_with, monkeypatch):
    decoded, picture_of = [], images.picture_of
    monkeypatch.setattr(images, "picture_of", lambda *given: decoded.append(1) or picture_of(*given))
    rig = rig_with(stale_sec=0.7, image_size=32, cameras={"left": {"image": "left"}, "right": {"image": "right"}})
    rig.start()
    red = np.full((48, 64, 3), (255, 0, 0), np.uint8)
    raw = {"height": 48, "width": 64, "step": 192, "encoding": "rgb8", "data": red.tobytes()}
    rig.stream("left", Image, lambda _: Image(**raw), qos_profile_sensor_data)
    rig.stream("right", CompressedImage, lambda _: CompressedImage(data=cv2.imencode(".png", red)[1].tobytes()))
    until(lambda: not rig.problem("camera left") and not rig.problem("camera right"))
    assert not decoded
    sent = until(lambda: len(found := rig.senses.environment()["image"]) == 2 and found)
    left, right = (cv2.imdecode(np.frombuffer(base64.b64decode(text), np.uint8), 1) for text in sent)
    assert (left.shape, left[9, 9].argmax(), right[9, 9].argmax()) == ((24, 32, 3), 2, 0)
    raw["height"] = 49
    del rig.streams["right"]
    until(lambda: rig.senses.environment()["image"] == [] and "cut short" in rig.problem("camera left"))
    until(lambda: "s old" in rig.problem("camera right"))


def depth_of_a_ball_on_the_table(radius):
    """At half the image's resolution, in millimetres; and the ball's box in the image."""
    u, v = np.meshgrid(np.arange(0.5, 640, 2), np.arange(0.5, 480, 2))
    rays = np.dstack([(u - 320) / LENS.focal[0], (v - 240) / LENS.focal[1], np.ones_like(u)]) @ HEAD.rotation.T
    to_ball, squares = np.array([1, 0, 0.7 + radius]) - HEAD.position, (rays**2).sum(-1)
    reach = (rays @ to_ball) ** 2 - squares * (to_ball @ to_ball - radius**2)
    ball = (rays @ to_ball - np.sqrt(np.abs(reach))) / squares
    depth = np.where(reach > 0, ball, np.clip(-0.9 / rays[..., 2], 0, 60)) * 1000
    depth[::5, ::3] = 0
    return depth.astype(np.uint16), u[reach > 0], v[reach > 0]


def test_detections_in_2d_are_located_by_depth(rig_with):
    cameras = {"head": {"info": "info", "depth": "depth"}}
    rig = rig_with(cameras=cameras, detections=[{**THROUGH_THE_HEAD, "type": "Detection2DArray"}])
    depth, u, v = depth_of_a_ball_on_the_table(0.04)
    ball, empty = Detection2D(results=hypotheses(("apple", 0.9))), Detection2D(results=hypotheses(("cat", 0.9)))
    ball.bbox.center.position.x, ball.bbox.center.position.y = float(u.mean()), float(v.mean())
    ball.bbox.size_x, ball.bbox.size_y = float(np.ptp(u)) + 3, float(np.ptp(v)) + 3
    rig.stream("info", CameraInfo, lambda _: camera_info("camera"))
    rig.stream("seen", Detection2DArray, lambda _: Detection2DArray(detections=[ball, empty]))
    rig.start()
    until(lambda: "nobody publishes" in rig.problem("detector") and "/depth" in rig.problem("detector"))
    rig.stream("depth", Image, lambda _: Image(height=240, width=320, step=640, encoding="16UC1", data=depth.tobytes()))
    world = rig.fresh()
    assert set(world.things) == {APPLE}
    assert world.things[APPLE].box.center == pytest.approx((1, 0, 0.74), abs=0.012)
    assert world.things[APPLE].box.size == pytest.approx((0.08, 0.08, 0.08), abs=0.02)
    assert ("ontop", APPLE, TABLE) in world.scene.facts


def test_a_tagged_thing_comes_from_tf_and_is_remembered(rig_with):
    rig = rig_with(detections=[], tags={"tag36h11:3": {"label": "apple", "offset": [0, 0, -0.025]}}).start()
    tag = HEAD.inverse() @ Pose.at(1, 0, 0.75)
    rig.publishers["tags"] = rig.publishers["tf"]
    rig.streams["tags"] = lambda stamp: TFMessage(transforms=[link("camera", "tag36h11:3", tag, stamp)])
    until(lambda: ("ontop", APPLE, TABLE) in rig.fresh().scene.facts)
    del rig.streams["tags"]
    until(lambda: not rig.fresh().things[APPLE].in_view)
    assert not [fact for fact in rig.fresh().scene.facts if fact[0] == "unexplored"]


def test_the_map_and_a_switch_are_heard_though_published_before_the_start(rig_with):
    lamp = {"at": [2, 2], "size": [0.2, 0.2, 1], "switch": {"at": [0.1, 0, 0.9], "state_topic": "lamp"}}
    rig, grid = rig_with(furniture={"lamp": lamp}), OccupancyGrid(data=[0, 100, -1, 0, 0, 0])
    grid.info.width, grid.info.height, grid.info.resolution = 3, 2, 0.5
    rig.robot.create_publisher(OccupancyGrid, "map", LATCHED).publish(grid)
    switch = rig.robot.create_publisher(Bool, "lamp", LATCHED)
    switch.publish(Bool(data=True))
    rig.start()
    until(lambda: ("toggled_on", "lamp") in rig.fresh().scene.facts)
    assert until(lambda: rig.fresh().floor_map).cells.tolist() == [[0, 100, -1], [0, 0, 0]]
    switch.publish(Bool(data=False))
    until(lambda: ("toggled_on", "lamp") in rig.fresh().scene.denied)
    rig.robot.destroy_publisher(switch)
    until(lambda: "nobody publishes" in rig.problem("switch lamp"))
    until(lambda: ("toggled_on", "lamp") not in rig.fresh().scene.denied)
    rig.robot.create_publisher(Bool, "lamp", LATCHED)
    until(lambda: "nothing has come" in rig.problem("switch lamp"))


def test_an_inverted_switch_is_on_while_its_topic_says_false(rig_with):
    switch = {"at": [0.1, 0, 0.9], "state_topic": "lamp", "inverted": True}
    rig = rig_with(furniture={"lamp": {"at": [2, 2], "size": [0.2, 0.2, 1], "switch": switch}})
    rig.robot.create_publisher(Bool, "lamp", LATCHED).publish(Bool(data=False))
    rig.start()
    until(lambda: ("toggled_on", "lamp") in rig.fresh().scene.facts)


def test_markers_show_the_scene(rig_with):
    rig, received = rig_with(), []
    rig.detections = [detection("apple", *ON_TABLE)]
    rig.node.create_subscription(MarkerArray, "~/markers", received.append, 1)
    rig.start()
    until(lambda: received and {APPLE, FRIDGE, "dock"} <= {marker.text for marker in received[-1].markers})


@pytest.mark.parametrize("jump", [Pose.at(0, 0.5), Pose.at(-0.5, 0, yaw=0.3)])
def test_a_jump_of_the_localisation_leaves_no_ghosts(rig_with, jump):
    rig, odom = rig_with(detections=[THROUGH_THE_HEAD], cameras={"head": {"info": "info"}}), Pose()
    ahead, behind = [(1, -0.5, 0.735), (1, 0, 0.735), (1.9, 0.2, 0.035)], [(-0.9, 0.9, 0.035), (-0.8, -0.8, 0.035)]

    def seen(_):
        local = (rig.base @ HEAD).inverse().apply(ahead + behind)
        return rig.detected("camera", [detection("apple", *spot) for spot in local if spot[2] > 0.9])

    def tree(stamp):
        links = [("map", "odom", odom), ("odom", "base_link", rig.base), ("base_link", "tool", rig.tool)]
        return TFMessage(transforms=[link(*each, stamp) for each in links])

    rig.stream("tf", TFMessage, tree)
    rig.stream("info", CameraInfo, lambda _: camera_info("camera"))
    rig.stream("seen", Detection3DArray, seen)
    rig.start()

    def look(yaw):
        rig.base = Pose.at(0, 0, yaw=yaw)
        return rig.fresh().things

    look(math.pi)
    before = look(0)
    assert len(before) == 5
    odom = jump
    assert look(0).keys() == before.keys()
    after = look(math.pi)
    assert after.keys() == before.keys()
    for name, thing in before.items():
        assert after[name].box.center == pytest.approx(jump.apply(thing.box.center), abs=0.01)


class Thermometer(Observer):
    class Options(Settings):
        piece: str

    def __init__(self, sensors, options):
        super().__init__(sensors, options)
        self._inbox, self._is_cold = sensors.subscribe(String, "temperature"), False

    def states(self):
        if message := self._inbox.newest():
            self._is_cold = float(message.data) < 8
        return {("cold", self.options.piece): self._is_cold}


@pytest.fixture
def installed_thermometer(tmp_path, monkeypatch):
    (folder := tmp_path / "thermometer-1.dist-info").mkdir()
    (folder / "METADATA").write_text("Metadata-Version: 2.1\nName: thermometer\nVersion: 1\n")
    (folder / "entry_points.txt").write_text(f"[planbridge.observers]\nthermometer = {__name__}:Thermometer\n")
    monkeypatch.syspath_prepend(tmp_path)


def test_a_plug_in_adds_facts_and_its_failure_harms_nothing_else(rig_with, installed_thermometer):
    rig = rig_with(observers={"thermometer": {"piece": FRIDGE}}).start()
    rig.stream("temperature", String, lambda _: String(data="4"))
    until(lambda: ("cold", FRIDGE) in rig.fresh().scene.facts)
    rig.stream("temperature", String, lambda _: String(data="brrr"))
    until(lambda: "brrr" in rig.problem("observer thermometer"))
    assert rig.fresh().hands["arm"].width == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("observers", "message"),
    [({"termometer": None}, "did you mean 'thermometer'"), ({"thermometer": {"peice": "x"}}, "did you mean 'piece'")],
)
def test_a_wrong_plug_in_or_option_is_a_mistake_in_the_configuration(
    rig_with, installed_thermometer, observers, message
):
    rig = rig_with(observers=observers)
    with pytest.raises(ConfigError, match=message):
        rig.start()
    assert not list(rig.node.subscriptions)


def test_closing_leaves_nothing_on_the_node(rig_with):
    rig = rig_with(cameras={"head": {"image": "image", "info": "info"}})
    before = len(list(rig.node.publishers))
    Senses(rig.node, rig.config).close()
    assert (list(rig.node.subscriptions), list(rig.node.timers), len(list(rig.node.publishers))) == ([], [], before)
