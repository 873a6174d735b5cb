"""The house around the robot: devices on a real Mosquitto and on ROS, people's events, and the day demo."""

import json
import queue
import shutil
import socket
import subprocess
import sys

import paho.mqtt.client as paho
import pytest
from paho.mqtt.enums import CallbackAPIVersion
from rig import running
from scripted_planner import PATIENCE_SEC
from std_msgs.msg import String
from std_srvs.srv import SetBool

from planbridge.simulation import CONFIGS
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.ros.events import LATCHED
from planbridge_scene.yaml_file import read_yaml

pytestmark = pytest.mark.ci
MOSQUITTO = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
EXAMPLE = read_yaml(CONFIGS / "examples/home/devices.yaml", Config).home.model_dump(mode="json")


class Appliances:
    """A Zigbee light and an air conditioner that report what they are told, while they `obey`."""

    def __init__(self, port):
        self.commands, self.obey, self._ready = [], True, queue.Queue()
        self.client = paho.Client(CallbackAPIVersion.VERSION2)
        self.client.on_connect = lambda client, *_: client.subscribe("#")
        self.client.on_subscribe = lambda *_: self._ready.put(None)
        self.client.on_message = self._on_message
        self.client.reconnect_delay_set(1, 1)
        self.client.connect_async("127.0.0.1", port)
        self.client.loop_start()

    def until_connected(self):
        self._ready.get(timeout=PATIENCE_SEC)

    def _on_message(self, client, _, message):
        if message.topic.endswith("/set"):
            self.commands.append((message.topic, message.payload.decode()))
            if self.obey:
                client.publish(message.topic.removesuffix("/set"), message.payload, retain=True)


def next_event(rig, condition):
    while not condition(event := rig.planner.expect("home_event")["event"]):
        pass
    return event


def until_told(rig, kind, name, state):
    next_event(rig, lambda event: event.get("furniture") == {kind: {name: {"state": state}}})


@pytest.mark.skipif(not MOSQUITTO, reason="needs Mosquitto (apt install mosquitto)")
def test_devices_are_skills_and_the_home_reaches_the_planner(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (settings := tmp_path / "mosquitto.conf").write_text(f"listener {port} 127.0.0.1\nallow_anonymous true\n")
    with running(tmp_path) as rig:
        broker, appliances = rig.start("broker", [MOSQUITTO, "-c", settings]), Appliances(port)
        try:
            appliances.until_connected()
            rig.planner.extensions = ["home_events"]
            devices = EXAMPLE["devices"] | {
                "Deaf": EXAMPLE["devices"]["Ceiling light"] | {"kind": "fan", "timeout_sec": 1},
                "Blind": EXAMPLE["devices"]["Curtains"]
                | {"kind": "blind", "state": {"topic": "blind", "type": "std_msgs/String"}},
            }
            rig.start_bridge(home=EXAMPLE | {"mqtt": {"port": port}, "devices": devices})
            _switch_over_mqtt(rig, appliances)
            _switch_over_ros(rig)
            _lose_a_ros_device(rig)
            _pass_events_on(rig)

            broker.terminate()
            broker.wait()
            until_told(rig, "air_conditioner", "Air conditioner", "unknown")
            rig.until_diagnosed(lambda faults: "mqtt" in faults)
            assert "MQTT broker" in rig.planner.fail("fan_control(off)")
            rig.start("broker", [MOSQUITTO, "-c", settings])
            appliances.until_connected()
            rig.until_diagnosed(lambda faults: "mqtt" not in faults)
            appliances.commands.clear()
            rig.planner.succeed("air_conditioner_control(off)")
            assert appliances.commands == [("house/climate/mode/set", "off")], "nothing is sent late"
        finally:
            appliances.client.loop_stop()


def _switch_over_mqtt(rig, appliances):
    rig.planner.succeed("lamp_control(on, Ceiling light)", "air_conditioner_control(on, hot, 21)")
    assert appliances.commands == [
        ("zigbee2mqtt/ceiling_light/set", '{"state": "ON"}'),
        ("house/climate/temperature/set", "21"),
        ("house/climate/mode/set", "heat"),
    ]
    assert "31" in rig.planner.fail("air_conditioner_control(on, hot, 31)")
    appliances.obey = False
    assert "Deaf does not report" in rig.planner.fail("fan_control(off)")
    appliances.client.publish("zigbee2mqtt/ceiling_light", '{"state": "error"}')
    until_told(rig, "lamp", "Ceiling light", "unknown")
    until_told(rig, "fan", "Deaf", "unknown")
    assert "it says 'error'" in rig.planner.fail("fan_control(on)")
    appliances.obey = True
    for payload in ("not json", '{"battery": 80}', '{"temperature": 27.43, "illuminance": 8}'):
        appliances.client.publish("zigbee2mqtt/living_room_sensor", payload)
    assert next_event(rig, lambda event: event.get("indoorEnvironment")) == {"indoorEnvironment": {"temperature": 27}}


def _switch_over_ros(rig):
    asked = []
    rig.node.create_service(
        SetBool, "curtains/set", lambda request, _: asked.append(request.data) or SetBool.Response(success=True)
    )
    rig.planner.send("curtain_control(off)")
    rig.wait_until(lambda: rig.planner.has_heard("action_feedback"))
    assert rig.planner.report() == ("success", "") and asked == [False]


def _lose_a_ros_device(rig):
    blind = rig.node.create_publisher(String, "blind", LATCHED)
    for word, state in (("open", "on"), ("closing", "unknown"), ("closed", "off")):
        blind.publish(String(data=word))
        until_told(rig, "blind", "Blind", state)
    rig.node.destroy_publisher(blind)
    until_told(rig, "blind", "Blind", "unknown")


def _pass_events_on(rig):
    events = rig.node.create_publisher(String, "people/events", 10)
    rig.wait_until(events.get_subscription_count)
    people = [{"name": "Ann", "position": [5.3, 5.6], "face": [0.1, 0.2]}, {"Name": "Ben", "position": [1, 1]}]
    people.append({"name": "Gus", "position": [10**400, 1]})

    def passed_on():
        for poison in ("nonsense", '{"a": "\\ud800"}', '{"a": ' + "[" * 200 + "]" * 200 + "}"):
            events.publish(String(data=poison))
        events.publish(String(data=json.dumps({"people": people})))
        return rig.planner.has_heard("home_event") and rig.planner.expect("home_event")["event"].get("people")

    placed = [{"name": "Ann", "place": "person.n.01_1"}, {"name": "Ben", "place": "kitchen"}, {"name": "Gus"}]
    assert rig.wait_until(passed_on) == placed


@pytest.mark.timeout(900)
def test_the_day_runs_from_arrival_to_sleep():
    command = [sys.executable, "-m", "planbridge", "demo", "--world", "home_day", "--json"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.returncode == 0 and "Traceback" not in ended.stderr, ended.stdout + ended.stderr
    day = json.loads(ended.stdout.splitlines()[-1])
    story = iter(day["actions"])
    for words in (
        "Welcome home, Ann",
        "your name",
        "pick(apple",
        "a fall",
        "navigate(person",
        "give(apple",
        "pills",
        "Hello, Bob",
    ):
        assert any(words in action for action in story), words
    assert [(alert["name"], alert["reason"]) for alert in day["alerts"]] == [("Ann", "no_answer")]
    assert day["devices"] == {
        "light": "off",
        "climate": "cold 24",
        "window": "closed",
        "curtains": "closed",
        "television": "off",
    }
