"""Login and TLS against a real Mosquitto."""

import asyncio
import contextlib
import getpass
import queue
import shutil
import socket
import subprocess
import time

import pytest
from pydantic import ValidationError

from planbridge_bridge.config.home import BrokerConfig
from planbridge_bridge.errors import ConfigError
from planbridge_bridge.home.mqtt import Mqtt

MOSQUITTO = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
PASSWORD, PATIENCE_SEC = "pass wörd", 90


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    """The settings for a broker that wants TLS and a login."""
    if not (MOSQUITTO and shutil.which("mosquitto_passwd") and shutil.which("openssl")):
        pytest.skip("needs Mosquitto and openssl (apt install mosquitto openssl)")
    folder = tmp_path_factory.mktemp("broker")
    for name in ("ca", "other"):
        command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key"
        names = f"-out {name}.pem -subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(f"{command} {names}".split(), cwd=folder, check=True, capture_output=True)
    subprocess.run(["mosquitto_passwd", "-c", "-b", "users", "robot", PASSWORD], cwd=folder, check=True)
    (folder / "password").write_text(f"{PASSWORD}\r\n", encoding="utf-16")  # as PowerShell's `>` writes it
    (folder / "wrong").write_text("guess")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "broker.conf").write_text(
        f"user {getpass.getuser()}\nlistener {port} 127.0.0.1\ncertfile ca.pem\nkeyfile ca.key\npassword_file users\n"
    )
    with subprocess.Popen([MOSQUITTO, "-c", "broker.conf"], cwd=folder, stderr=subprocess.DEVNULL) as broker:
        yield {"port": port, "username": "robot", "password_file": folder / "password", "ca_file": folder / "ca.pem"}
        broker.terminate()


@contextlib.contextmanager
def started(settings, **listeners):
    with contextlib.closing(Mqtt(BrokerConfig(**settings))) as mqtt:
        for topic, listener in listeners.items():
            mqtt.listen(topic, listener)
        mqtt.start()
        yield mqtt


def test_messages_pass_over_tls_with_a_login_and_a_failing_listener_does_not_end_that(secure):
    heard = queue.Queue()
    with started(secure, faulty=lambda payload: 1 / 0, lamp=heard.put) as mqtt:
        for topic in ("faulty", "lamp"):
            asyncio.run(mqtt.publish(topic, "on", PATIENCE_SEC))
        assert heard.get(timeout=PATIENCE_SEC) == "on"


@pytest.mark.ci
@pytest.mark.parametrize(
    ("key", "value", "trouble"),
    [
        ("password_file", "wrong", "refuses the robot: Not authorized"),
        ("ca_file", "other.pem", "certificate is not trusted"),
        ("host", "localhost", "mismatch"),
        ("ca_file", None, "for TLS set ca_file"),
    ],
)
def test_a_wrong_setting_is_named(secure, key, value, trouble):
    value = secure[key].with_name(value) if value and key in secure else value
    with started(secure | {key: value}) as mqtt:
        deadline = time.monotonic() + PATIENCE_SEC
        while trouble not in mqtt.trouble:
            assert time.monotonic() < deadline, mqtt.trouble
            time.sleep(0.01)


def test_settings_that_paho_would_pass_over_or_die_of_are_refused(secure):
    for wrong in ({"username": None}, {"host": "a..b"}, {"host": "mqtt://broker"}, {"host": "broker:1883"}):
        with pytest.raises(ValidationError):
            BrokerConfig(**secure | wrong)
    assert BrokerConfig(host="::1").host == "::1"
    with pytest.raises(ConfigError, match="no PEM certificate"):
        Mqtt(BrokerConfig(**secure | {"ca_file": secure["password_file"]}))
