"""Whether a suction cup has sealed: as a Bool, and as a UR arm's digital input."""

from __future__ import annotations

from typing import Any

from rclpy.node import Node
from std_msgs.msg import Bool

from planbridge_sim.files.robot_file import UR_PINS, SuctionSpec
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import Outlet


class VacuumPublisher:
    """Publishes one suction cup's seal, on `io_states` too if the file names an `io_controller`."""

    def __init__(self, node: Node, sim: Simulation, hand: str, suction: SuctionSpec) -> None:
        self._sim, self._hand, self._pin = sim, hand, suction.pin
        self._sealed = Outlet(node, sim, Bool, suction.vacuum)
        self._io: Outlet | None = None
        if suction.io_controller:
            from ur_msgs.msg import Digital, IOStates

            self._states = IOStates(digital_in_states=[Digital(pin=pin) for pin in range(UR_PINS)])
            self._io = Outlet(node, sim, IOStates, f"{suction.io_controller}/io_states")

    def publish(self, stamp: Any) -> None:
        is_sealed = self._sim.body.is_sealed(self._hand)
        self._sealed.publish(Bool(data=is_sealed))
        if self._io and self._io.wanted:
            self._states.digital_in_states[self._pin].state = is_sealed
            self._io.publish(self._states)
