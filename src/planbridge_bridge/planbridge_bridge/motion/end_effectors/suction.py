"""A suction cup. Only its vacuum signal says whether it holds, and nothing but `release` ever switches it off."""

from __future__ import annotations

import asyncio
import math
import time
from typing import Any

from planbridge_bridge.config.end_effectors import SuctionConfig
from planbridge_bridge.errors import ConfigError, ServerError, SkillError
from planbridge_bridge.motion.end_effector import EndEffector, GraspSite
from planbridge_bridge.motion.grasps import angle_between, hand_at
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.interfaces import FieldError, filled, interface
from planbridge_bridge.sensing.senses import Senses
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Box, Pose

LOOK_SEC = 0.05
ROOMY = 0.02  # a top that is this much wider than the cup forgives a detector's error
ABOVE = 0.015  # what lies on a thing is at least this high


def switch_messages(name: str, settings: SuctionConfig) -> tuple[Any, dict[bool, Any]]:
    """The type of the switch, and what turns it on and off. Raises ConfigError."""
    where = "arms", name, "suction"
    try:
        kind = interface(settings.switch_type, "srv" if settings.service else "msg")
    except ValueError as error:
        raise ConfigError(str(error), *where, "type") from None
    sent = kind.Request if settings.service else kind
    try:
        return kind, {on: filled(sent, settings.message(on), "grasp" if on else "release") for on in (True, False)}
    except FieldError as error:
        raise ConfigError(str(error), *where, *error.path) from None


class Suction(EndEffector):
    """Switches a vacuum through a service or a topic, and waits for its signal to follow."""

    def __init__(self, name: str, settings: SuctionConfig, clients: Clients, senses: Senses) -> None:
        self._name, self._settings, self._senses = name, settings, senses
        kind, self._messages = switch_messages(name, settings)
        self._service = clients.service(kind, settings.service) if settings.service else None
        self._topic = clients.topic(kind, settings.topic) if settings.topic else None
        self.span, self.tip_radius = settings.diameter, settings.diameter / 2
        self.tip, self.length, self.leeway = 0.0, settings.length, 0.0

    async def grasp(self, what: str) -> None:
        if not await self._switch(on=True):
            await self.release()  # or it would take along whatever it next touches
            raise SkillError(f"no vacuum built up; {what} was missed, or does not seal", code=ErrorCode.TRANSIENT)

    async def release(self, span: float = math.inf) -> None:
        if not await self._switch(on=False):
            raise ServerError(f"the vacuum was still there {self._settings.timeout_sec:g} s after it was switched off")

    def is_holding(self) -> bool:
        return self._senses.touch(self._name).is_on_something

    def grasps(self, site: GraspSite, span: float = math.inf) -> list[Pose]:
        """Straight down onto the middle of the top, where the thing hangs level."""
        x, y, _ = site.box.center
        if any(
            other.distance((x, y, site.box.top + ABOVE)) < min(self.tip_radius, ABOVE / 2) for other in site.obstacles
        ):
            return []
        spot = x, y, site.box.top - self._settings.press
        hands = [hand_at(spot, site.heading + quarter * math.pi / 2, math.pi / 2) for quarter in range(4)]
        return sorted(hands, key=lambda hand: angle_between(hand, site.present))

    def why_not(self, box: Box) -> str | None:
        width = min(box.size[:2])
        return f"is {width * 1000:.0f} mm wide, too small for the suction cup" if width < self.span else None

    def ease(self, box: Box) -> float:
        return min(max(min(box.size[:2]) - self.span, 0) / ROOMY, 1)

    async def _switch(self, on: bool) -> bool:
        """Whether the vacuum has followed."""
        if self._service:
            answer = await self._service.call(self._messages[on], self._settings.timeout_sec)
            if not getattr(answer, "success", True):
                why = getattr(answer, "message", "")
                raise ServerError(f"{self._service.name} did not switch the suction{f': {why}' if why else ''}")
        elif self._topic:
            await self._topic.deliver(self._messages[on])
        deadline = time.monotonic() + self._settings.timeout_sec
        while True:
            is_last_look = time.monotonic() > deadline
            await self._senses.fresh_body()
            if self.is_holding() == on:
                return True
            if is_last_look:
                return False
            await asyncio.sleep(LOOK_SEC)
