"""Each reader of outside input, with the error by which it refuses, and a sound sample."""

import json
import tempfile
from collections import namedtuple
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
from geometry_msgs.msg import TransformStamped
from rclpy.serialization import serialize_message
from sensor_msgs.msg import Image, JointState
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.sensing import cdr, images
from planbridge_butler.documents.event import read_event
from planbridge_butler.documents.folder import Folder
from planbridge_butler.documents.loose import DocumentError, parse
from planbridge_butler.mind import decide
from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.usual_robot import usual_skills
from planbridge_planner.words.lexicon import Lexicon
from planbridge_protocol.action_strings import ActionError, read_action
from planbridge_protocol.journal import JournalEntry
from planbridge_protocol.messages import SENT_BY_PLANNER, SENT_BY_ROBOT, Function
from planbridge_protocol.recording import RecordingError, RecordingWriter, read_recording
from planbridge_protocol.session import ProtocolSession
from planbridge_protocol.system_messages import TaskStatus
from planbridge_scene.bddl import read_bddl
from planbridge_scene.goals import holds, read_goal
from planbridge_scene.graph import read_graph
from planbridge_scene.scene import SceneError
from planbridge_scene.yaml_file import FileError, read_yaml

Reader = namedtuple("Reader", "read refusal samples")
ROOT = Path(__file__).parents[4]
HOME = ROOT / "config/examples/home"
CASES = ROOT / "src/planbridge_planner/test/language_cases"
COTTAGE = read_bddl((CASES / "cottage.bddl").read_text())
TYPES = ("integer", "number", "boolean", "array", "string")
SKILL = Function(name="act", parameters={"properties": {kind[0]: {"type": kind} for kind in TYPES}})
EVENTS = (HOME / "events.jsonl").read_text().splitlines()


def with_file(name, read):
    def reader(content):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, name)).write_bytes(content if isinstance(content, bytes) else content.encode())
            return read(file)

    return reader


def live_through(folder, events=EVENTS):
    with Folder(folder).open() as home:
        for event in events:
            decide(home, read_event(parse(event)))
        fault, home.faults = home.fault, dict.fromkeys(home.essence(), "")  # so that nothing waits for the disk
    return fault


def recording():
    with tempfile.TemporaryDirectory() as folder:
        writer = RecordingWriter(file := Path(folder, "run.mcap"))
        for channel in ("protocol", "things"):
            writer.write(JournalEntry(channel, 1.0, {"frame": {"content": [1, 2.5, "é"]}}))
        writer.close()
        return file.read_bytes()


def picture(suffix):
    return cv2.imencode(suffix, np.arange(12 * 16 * 3, dtype=np.uint8).reshape(12, 16, 3))[1].tobytes()


def frame(msg_type, **content):
    return json.dumps({"msg_type": msg_type, "msg_id": "1", "content": content})


def texts(*files):
    lines = (line for file in files for line in (CASES / f"{file}.txt").read_text(encoding="utf-8").splitlines())
    return [line.partition(" = ")[0] for line in lines if " = " in line]


def converse(text):
    robot = ImaginedRobot(COTTAGE, usual_skills())
    for turn in text.split(" // "):
        robot.preview(turn)


READERS = {
    "frame": Reader(
        lambda text: ProtocolSession({*SENT_BY_ROBOT, *SENT_BY_PLANNER}).receive(text),
        (),
        [
            frame("init", robot_desc=[{"function": SKILL.as_json()}], work_mode="stand_alone"),
            frame("actions", actions=[{"action_id": 1, "action": "act(1)"}, "act(2)"], interrupt=False),
            frame("action_feedback", status="error", agent_state={"grasp": ["a"]}, image=["eA=="]),
            frame("human_interact", text="Hi", instruction_id=7, timestamp=1.5),
            '{"msg_type": "end_reply", "msg_id": 1, "code": 0, "msg": "success"}',
        ],
    ),
    "action": Reader(
        lambda text: read_action(text, [SKILL]),
        ActionError,
        ["act(1, 2.5e3, yes, [1, [2]], Hi, (you))", "act(s='a\\'b', n=.5)", 'act（{"i": 1, "a": []}）'],
    ),
    "status": Reader(TaskStatus.read, ValueError, [TaskStatus("a", "running", (("b", "pending"),)).message("").text]),
    "bddl": Reader(read_bddl, SceneError, [(CASES / "blocks.bddl").read_text()]),
    "graph": Reader(
        read_graph,
        SceneError,
        [
            '{"nodes": [{"id": "a_1", "position": [1, 2, 3], "states": {"open": false}}, {"id": 2, "states": ["off"],'
            '"position": {"x": 1, "y": 2}}], "edges": [{"source": "a_1", "relation": "on", "target": 2}]}'
        ],
    ),
    "goal": Reader(
        lambda text: holds(read_goal(text), COTTAGE),
        SceneError,
        [
            "(:goal (and (forall (?a ?b - fruit) (imply (inside ?a fridge_1) (not (= ?a ?b)))) (visited kitchen)))",
            "(fornpairs (2) (?a - mug) (?b - book) (atleast (1) (nextto ?a ?b) (forn (1) (?c - egg) (grasped ?c))))",
        ],
    ),
    "english": Reader(converse, (), texts("english_cottage", "english_more", "near_misses")),
    "chinese": Reader(converse, (), texts("chinese", "chinese_cottage")),
    "russian": Reader(converse, (), texts("russian", "russian_cottage")),
    "robot file": Reader(
        with_file("robot.yaml", lambda file: read_yaml(file, Config)),
        FileError,
        [(HOME / "devices.yaml").read_text(), (ROOT / "config/examples/panda.yaml").read_text()],
    ),
    "word file": Reader(
        with_file("words.yaml", lambda file: read_yaml(file, Lexicon)),
        FileError,
        ["version: 1\nlanguage: en\nnouns: &n {mug: [beaker, 7]}\nalike: {<<: *n}\nnumbers:\n  2: brace\n"],
    ),
    "event": Reader(with_file("x", lambda file: live_through(file.parent, [file.read_text()])), DocumentError, EVENTS),
    **{
        name: Reader(with_file(name, lambda file: live_through(file.parent)), (), [sample])
        for name, sample in {
            "history.json": (HOME / "history.json").read_text(),
            "static_environment.json": (HOME / "static_environment.json").read_text(),
            "actions.json": '{"say": {"args": ["words"]}, "air_conditioner_control": {"args": {"temperature": "1-9"}}}',
            "role.yaml": "name: {en: Al}\nphrases: {somebody: x}\nhabits: {a: {doing: sitting, say: '{name}'}}",
        }.items()
    },
    "recording": Reader(with_file("run.mcap", read_recording), RecordingError, [recording()]),
    "picture": Reader(
        lambda data: images.jpeg_of(SimpleNamespace(format="jpeg", data=data), 64, 50),
        images.ImageError,
        [picture(".jpg"), picture(".png")],
    ),
    "raw picture": Reader(
        lambda data: images.jpeg_of(cdr.read_image(data), 64, 50),
        images.ImageError,
        [serialize_message(Image(height=2, width=2, encoding="rgb8", step=6, data=bytes(12)))],
    ),
    "detections": Reader(
        lambda data: cdr.read_detections(data, 10),
        ValueError,
        [serialize_message(Detection3DArray(detections=[Detection3D(results=[ObjectHypothesisWithPose()])]))],
    ),
    "stamp": Reader(cdr.stamp_of, (), [serialize_message(JointState())]),
    "joints": Reader(cdr.read_joint_positions, (), [serialize_message(JointState(name=["a"], position=[1.0]))]),
    "transforms": Reader(
        cdr.read_transforms, (), [serialize_message(TFMessage(transforms=[TransformStamped(child_frame_id="a")] * 2))]
    ),
}
