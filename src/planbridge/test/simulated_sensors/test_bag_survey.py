"""A survey from a bag."""

import array
import contextlib
import functools
import math
import sqlite3
import subprocess
import sys

import numpy as np
import pytest
import yaml
from benchmarks.furniture.rendered import floor_map_of
from benchmarks.furniture.scoring import height_error, outline_error
from furniture_stage import AROUND_THE_TABLE, TABLE, room, views
from mcap.writer import Writer
from nav_msgs.msg import OccupancyGrid
from rclpy.serialization import serialize_message
from rclpy.time import Time
from sensor_msgs.msg import CameraInfo, Image
from sensor_rig import cloud, hypotheses, link
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection2D, Detection2DArray

from planbridge_bridge.bring_up.bag_survey import BagError, frames_in, survey_bag, write_home
from planbridge_bridge.config.robot_file import read_config
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.perception.view import View
from planbridge_bridge.store.home_files import HomeFiles
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Pose

WORLD = room({"desk.n.01_1": TABLE})
ROBOT = {
    "version": 1,
    "robot": {"id": "rover"},
    "base": {"radius": 0.2},
    "perception": {
        "cameras": {"head": {"image": "head/image", "info": "head/camera_info", "depth": "head/depth"}},
        "detections": [{"topic": "seen", "camera": "head", "type": "Detection2DArray"}],
    },
}
PERSON = (0, 0, 30, 60)


def stamped(message, seconds, frame="camera"):
    message.header.stamp, message.header.frame_id = Time(seconds=seconds).to_msg(), frame
    return message


def boxes(named):
    found = [Detection2D(results=hypotheses((label, 0.9))) for label, _, _ in named]
    for it, (_, _, corners) in zip(found, named, strict=True):
        low, high = np.clip(np.reshape(corners, (2, 2)), 0.0, (240, 180))
        it.bbox.center.position.x, it.bbox.center.position.y = ((low + high) / 2).tolist()
        it.bbox.size_x, it.bbox.size_y = (high - low).tolist()
    return Detection2DArray(detections=found)


def depth_message(frame, as_cloud):
    if as_cloud:
        return cloud(DepthFrame(frame.depth, View(Pose(), frame.view.lens)).points(), "camera")
    data = array.array("B", frame.depth.astype("<f4").tobytes())
    return Image(width=240, height=180, step=960, encoding="32FC1", data=data)


@functools.cache
def recording(as_cloud=False):
    """As (seconds, topic, message). TF comes after its frame, detections long after, and what is latched last."""
    found = []
    for n, (frame, named) in enumerate(views(WORLD, AROUND_THE_TABLE, TABLE["at"])):
        now, (x, y, _) = 100 + n, frame.view.pose.position
        base = Pose.at(x, y, 0, math.atan2(*frame.view.pose.rotation[1::-1, 2]))
        for later in (0, 0.2, 0.4):
            stamp = Time(seconds=now + later).to_msg()
            found += [
                (now + later, "/rover/head/depth", stamped(depth_message(frame, as_cloud), now + later)),
                (now + later + 0.3, "/rover/tf", TFMessage(transforms=[link("map", "base_link", base, stamp)])),
            ]
        found.append((now + 4, "/rover/seen", stamped(boxes([*named, ("person", 1, PERSON)]), now)))
    lens, floor_map = frame.view.lens, floor_map_of(WORLD)
    k = [lens.focal[0], 0.0, lens.centre[0], 0.0, lens.focal[1], lens.centre[1], 0.0, 0.0, 1.0]
    grid = OccupancyGrid(data=array.array("b", floor_map.cells.tobytes()))
    grid.info.resolution, (grid.info.height, grid.info.width) = floor_map.resolution, floor_map.cells.shape
    grid.info.origin.position.x, grid.info.origin.position.y, _ = floor_map.origin.position.tolist()
    mount = link("base_link", "camera", base.inverse() @ frame.view.pose, Time().to_msg())
    found += [
        (101, "/rover/head/camera_info", stamped(CameraInfo(width=240, height=180, k=k), 101)),
        (101, "/rover/tf_static", TFMessage(transforms=[mount])),
        (101, "/rover/map", stamped(grid, 0, "map")),
    ]
    return sorted(found, key=lambda entry: entry[0])


def type_of(message):
    return f"{type(message).__module__.partition('.')[0]}/msg/{type(message).__name__}"


def write_mcap(file, messages):
    with file.open("wb") as stream:
        writer, channels = Writer(stream, chunk_size=100_000), {}
        writer.start("ros2")
        for seconds, topic, message in messages:
            if topic not in channels:
                channels[topic] = writer.register_channel(
                    topic, "cdr", writer.register_schema(type_of(message), "ros2msg", b"")
                )
            writer.add_message(channels[topic], int(seconds * 1e9), serialize_message(message), 0)
        writer.finish()
    return file


def write_sqlite(file, messages):
    types = {topic: type_of(message) for _, topic, message in messages}
    rows = [(list(types).index(topic), int(at * 1e9), serialize_message(message)) for at, topic, message in messages]
    with contextlib.closing(sqlite3.connect(file)) as database, database:
        database.execute("CREATE TABLE topics(id INTEGER PRIMARY KEY, name TEXT, type TEXT)")
        database.execute(
            "CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER, timestamp INTEGER, data BLOB)"
        )
        database.executemany("INSERT INTO topics VALUES (?, ?, ?)", [(n, *it) for n, it in enumerate(types.items())])
        database.executemany("INSERT INTO messages VALUES (NULL, ?, ?, ?)", rows)


def without(*topics):
    return [entry for entry in recording() if entry[1].removeprefix("/rover/") not in topics]


@pytest.fixture
def robot_file(tmp_path):
    (file := tmp_path / "rover.yaml").write_text(yaml.safe_dump(ROBOT))
    return file


def assert_is_the_desk(piece):
    assert outline_error(piece, Furniture(**TABLE)) < 0.08
    assert height_error(piece, Furniture(**TABLE)) < 0.01


def test_the_home_file_is_written_and_a_second_run_adds_nothing(robot_file, tmp_path):
    write_mcap(tmp_path / "drive_0.mcap", recording())
    for _ in range(2):
        write_home(tmp_path, read_config(robot_file), print)
        plan = HomeFiles(read_config(robot_file)).read()
        assert (list(plan.furniture), len(plan.rooms)) == (["desk.n.01_1"], 1)
    assert_is_the_desk(plan.furniture["desk.n.01_1"])


@pytest.mark.ci
def test_the_command_tells_its_result_or_what_is_wrong(robot_file, tmp_path):
    command = [sys.executable, "-m", "planbridge", "survey", "--bag", tmp_path, "--config", robot_file]
    refused = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (refused.returncode, "is no ROS 2 bag" in refused.stderr) == (2, True)
    write_mcap(tmp_path / "drive_0.mcap", recording())
    assert "1 room(s) and 1 piece(s)" in subprocess.check_output(command, text=True)


def test_point_clouds_are_read_from_sqlite_files_in_their_order(robot_file, tmp_path):
    messages, said = recording(as_cloud=True), []
    write_sqlite(tmp_path / "drive_9.db3", messages[:20])
    write_sqlite(tmp_path / "drive_10.db3", messages[20:])
    furniture_map, floor_map = survey_bag(tmp_path, read_config(robot_file), said.append)
    (piece,) = furniture_map.pieces(floor_map)
    assert_is_the_desk(piece.furniture)
    assert said[-1] == "5 views from 5 s of the bag."


def test_each_view_comes_once_and_without_its_people(robot_file, tmp_path):
    frames = list(frames_in(write_mcap(tmp_path / "drive.mcap", recording()), read_config(robot_file)))
    assert len(frames) == len(AROUND_THE_TABLE)
    assert all(np.isnan(frame.depth[:60, :30]).all() and np.isfinite(frame.depth[70:]).any() for frame, _ in frames)


def test_a_bag_that_is_cut_off_or_has_no_map_and_no_names_gives_what_it_has_and_says_so(robot_file, tmp_path):
    file, said = write_mcap(tmp_path / "drive.mcap", without("map", "seen")), []
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 3 // 4])
    furniture_map, floor_map = survey_bag(file, read_config(robot_file), said.append)
    assert (floor_map, [piece.is_named for piece in furniture_map.pieces(None)]) == (None, [False])
    assert all(words in "".join(said) for words in ("cut short", "no topic 'map'", "no topic 'seen'"))


@pytest.mark.parametrize(
    ("topics", "words"),
    [
        (["head/depth"], "cameras.head.depth: .* has no topic 'head/depth'"),
        (["head/camera_info"], "cameras.head.info: .* has no topic 'head/camera_info'"),
        (["tf", "tf_static"], "perception.tf: .* has no topic '/tf'"),
        (["tf_static"], "frames of /rover/head/depth are unusable: TF has no frame 'camera'"),
    ],
)
def test_a_topic_that_is_lacking_is_named(robot_file, tmp_path, topics, words):
    with pytest.raises(BagError, match=words):
        survey_bag(write_mcap(tmp_path / "drive.mcap", without(*topics)), read_config(robot_file), print)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a.mcap", "is no MCAP file"),
        ("a.db3", "cannot be read"),
        ("a.bag", "no ROS 2 bag"),
        ("a.db3.zstd", "compressed"),
    ],
)
def test_what_is_no_bag_is_refused_and_no_home_file_is_written(robot_file, tmp_path, name, words):
    (tmp_path / name).write_bytes(b"something else entirely" * 10)
    with pytest.raises(BagError, match=words):
        write_home(tmp_path / name, read_config(robot_file), print)
    assert not robot_file.with_suffix(".home.yaml").exists()
