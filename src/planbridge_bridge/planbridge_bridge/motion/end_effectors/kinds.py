"""Which end effector an arm's settings describe."""

from __future__ import annotations

from planbridge_bridge.config.body import ArmConfig
from planbridge_bridge.config.end_effectors import SuctionConfig
from planbridge_bridge.motion.end_effector import EndEffector
from planbridge_bridge.motion.end_effectors.gripper import Gripper
from planbridge_bridge.motion.end_effectors.suction import Suction
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.sensing.senses import Senses


def end_effector_of(name: str, arm: ArmConfig, clients: Clients, senses: Senses) -> EndEffector:
    """Make the `Suction` or the `Gripper` of the arm called `name`."""
    settings = arm.end_effector
    if isinstance(settings, SuctionConfig):
        return Suction(name, settings, clients, senses)
    return Gripper(name, arm, settings, clients, senses)
