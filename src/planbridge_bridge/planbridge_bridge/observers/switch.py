"""Whether a piece of furniture is switched on."""

from __future__ import annotations

from std_msgs.msg import Bool

from planbridge_bridge.observer import Observer
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_scene.scene import Fact


class SwitchObserver(Observer):
    """Reports `toggled_on` from a `std_msgs/Bool` topic, and nothing while the state is unknown."""

    def __init__(self, sensors: Sensors, piece: str, topic: str, inverted: bool) -> None:
        super().__init__(sensors, None)
        self._fact, self._inverted = ("toggled_on", piece), inverted
        self._inbox = sensors.subscribe(Bool, topic, latched=True)
        self._is_on: bool | None = None

    def states(self) -> dict[Fact, bool]:
        if (message := self._inbox.newest()) is not None:
            self._is_on = message.data != self._inverted
        elif self._inbox.is_abandoned:
            self._is_on = None  # a publisher that comes later must say so itself
        return {} if self._is_on is None else {self._fact: self._is_on}

    def problem(self) -> str | None:
        if self._is_on is None:
            return self._inbox.problem() or f"nothing has come on {self._inbox.topic}"
        return None
