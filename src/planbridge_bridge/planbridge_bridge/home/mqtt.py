"""One connection to an MQTT broker, which is kept up in a thread of its own."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import ssl
import sys
import time
from collections.abc import Callable
from typing import Any

from planbridge_bridge.config.home import BrokerConfig
from planbridge_bridge.errors import ConfigError, ServerError
from planbridge_bridge.ros.services import POLL_SEC
from planbridge_scene.text_file import TextError, read_text

MAX_PAYLOAD_BYTES = 100_000
_MAX_PASSWORD_BYTES = 30_000

log = logging.getLogger(__name__)


class Mqtt:
    """A paho client that reconnects by itself. `trouble` says what is wrong with the connection, or is None."""

    def __init__(self, broker: BrokerConfig) -> None:
        import paho.mqtt.client as paho  # only a house with MQTT devices needs it
        from paho.mqtt.enums import CallbackAPIVersion

        self.name = f"the MQTT broker at {broker.host}:{broker.port}"
        self.trouble: str | None = "not connected"
        self._broker = broker
        self._listeners: dict[str, list[Callable[[str], None]]] = {}
        self._client = paho.Client(CallbackAPIVersion.VERSION2)
        self._client.on_connect, self._client.on_disconnect = self._on_connect, self._on_disconnect
        self._client.on_message, self._client.on_subscribe = self._on_message, self._on_subscribe
        self._client.on_connect_fail = self._on_connect_fail
        self._client.suppress_exceptions = True  # else one from a listener ends paho's thread for good
        self._client.enable_logger(log)
        self._client.reconnect_delay_set(1, 5)
        if broker.username:
            self._client.username_pw_set(broker.username, _password(broker))
        if broker.ca_file:
            try:
                self._client.tls_set_context(ssl.create_default_context(cafile=broker.ca_file))
            except OSError as error:
                raise ConfigError(f"it is no PEM certificate ({error.strerror})", "home", "mqtt", "ca_file") from None

    def listen(self, topic: str, listener: Callable[[str], None]) -> None:
        """Before `start`. The listener is called on the connection's thread, with "" once the value is not known."""
        self._listeners.setdefault(topic, []).append(listener)

    def start(self) -> None:
        self._client.connect_async(self._broker.host, self._broker.port, keepalive=15)
        self._client.loop_start()

    def close(self) -> None:
        self.trouble = "the connection is closed"
        self._client.disconnect()
        with contextlib.suppress(AttributeError):  # paho forgets its thread as that ends, even while this joins it
            self._client.loop_stop()

    async def publish(self, topic: str, payload: str, timeout_sec: float) -> None:
        """At QoS 0, since paho would keep any other for later, and a late command must not surprise anybody."""
        deadline = time.monotonic() + timeout_sec
        while self.trouble or self._client.publish(topic, payload).rc:
            if time.monotonic() > deadline:
                raise ServerError(f"{self.name}: {self.trouble or 'the message was not taken'}")
            await asyncio.sleep(POLL_SEC)

    def _on_connect(self, client: Any, _data: Any, _flags: Any, reason: Any, _properties: Any) -> None:
        if not reason.is_failure and self._listeners:
            client.subscribe([(topic, 1) for topic in self._listeners])
        self.trouble = f"it refuses the robot: {reason}" if reason.is_failure else None

    def _on_subscribe(self, _client: Any, _data: Any, _id: int, reasons: list[Any], _properties: Any) -> None:
        for topic, reason in zip(self._listeners, reasons, strict=False):
            if reason.is_failure:
                log.error("%s does not let the robot read %s", self.name, topic)

    def _on_connect_fail(self, *_: Any) -> None:
        error = sys.exc_info()[1]  # paho passes no reason, but calls this while it handles the error
        if isinstance(error, ssl.SSLCertVerificationError):
            self.trouble = f"its certificate is not trusted ({error.verify_message}); check ca_file and host"
        else:
            self.trouble = f"it cannot be reached{' over TLS' if self._broker.ca_file else ''} ({error})"

    def _on_disconnect(self, *_: Any) -> None:
        if self.trouble is None:
            self.trouble = "the connection is lost"
            for listeners in self._listeners.values():
                for listener in listeners:
                    listener("")
        elif not self.trouble.startswith(("it refuses", "the connection")):
            self.trouble = "it hangs up before the login" + ("" if self._broker.ca_file else "; for TLS set ca_file")

    def _on_message(self, _client: Any, _data: Any, message: Any) -> None:
        for listener in self._listeners.get(message.topic, ()):
            listener(message.payload.decode(errors="replace") if len(message.payload) <= MAX_PAYLOAD_BYTES else "")


def _password(broker: BrokerConfig) -> str | None:
    try:
        return read_text(broker.password_file, _MAX_PASSWORD_BYTES).strip() if broker.password_file else None
    except TextError as error:
        raise ConfigError(str(error), "home", "mqtt", "password_file") from None
