"""Takes the home's events to the planner, in order and until acknowledged, and its alerts to ROS."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import math
from collections import deque
from typing import Any

from planbridge_msgs.msg import Event
from pydantic_core import from_json
from std_msgs.msg import String

from planbridge_bridge.home.house import House
from planbridge_bridge.link.planner_link import PlannerLink
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.ros.events import LATCHED, Events
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.world import SensorError
from planbridge_protocol import system_messages
from planbridge_protocol.link import Link, RequestError
from planbridge_protocol.messages import HomeEvent, InitReply, Json

MAX_EVENT_CHARS = 50_000
MAX_WAITING = 1000
ACKNOWLEDGE_SEC = 30
SAME_PERSON_WITHIN = 1.5  # metres
_CHECK_SEC = 0.2
_OF_A_PERSON = ("name", "role", "age", "gender", "activity", "id", "track", "place", "position")

log = logging.getLogger(__name__)


class Relay:
    """A bounded queue of home events on their way to the planner, and the publisher of `~/alert`."""

    def __init__(
        self, robot: RobotInterface, ros: RosThread, house: House, link: Link, planner: PlannerLink, events: Events
    ) -> None:
        assert robot.config.home
        self._robot, self._house, self._link, self._planner = robot, house, link, planner
        self._waiting: deque[Json] = deque(maxlen=MAX_WAITING)
        self._woken = asyncio.Event()
        self._is_running = False
        node, topic = robot.clients.node, robot.config.home.events_topic
        node.create_subscription(String, topic, lambda message: ros.to_asyncio(self._take, message.data), 100)
        self._alerts = node.create_publisher(String, "~/alert", LATCHED)
        events.listeners.append(self._on_event)
        house.on_news = self._queue

    def health(self) -> dict[str, str | None]:
        is_deaf = self._planner.ready.is_set() and InitReply.HOME_EVENTS not in self._planner.extensions
        health = {"home events": "the planner takes none; set planner.model_id to butler" if is_deaf else None}
        return health | (
            {"mqtt": mqtt.trouble and f"{mqtt.name}: {mqtt.trouble}"} if (mqtt := self._house.mqtt) else {}
        )

    async def run(self) -> None:
        self._is_running = True
        try:
            while True:
                await self._planner.ready.wait()
                if trouble := self.health()["home events"]:
                    log.error("home events: %s", trouble)
                self._waiting.appendleft(self._house.room())
                connection = self._planner.extensions
                while self._planner.ready.is_set() and self._planner.extensions is connection:
                    await self._send_next(is_heard=not trouble)
        finally:
            self._is_running = False
            self._waiting.clear()

    async def _send_next(self, *, is_heard: bool) -> None:
        self._woken.clear()
        if not self._waiting:
            waking = asyncio.ensure_future(self._woken.wait())
            try:
                await asyncio.wait([waking], timeout=_CHECK_SEC)
            finally:
                waking.cancel()
            return
        event = self._waiting[0]
        try:
            if is_heard:
                await self._link.ask(HomeEvent(event=await self._with_places(event)), ACKNOWLEDGE_SEC)
        except (ConnectionError, asyncio.TimeoutError):
            return await asyncio.sleep(_CHECK_SEC)
        except RequestError as error:
            log.warning("the planner refused an event: %s", error)
        if self._waiting and self._waiting[0] is event:
            self._waiting.popleft()

    def _take(self, text: str) -> None:
        event = _sendable(text.lstrip("\ufeff")) if len(text) <= MAX_EVENT_CHARS else None
        if isinstance(event, dict):
            self._queue({key.lower(): value for key, value in event.items()})
        else:
            log.warning("an event must be a JSON object of at most %d characters: %r", MAX_EVENT_CHARS, text[:100])

    def _queue(self, event: Json) -> None:
        if self._is_running:
            self._waiting.append(event)
            self._woken.set()

    async def _with_places(self, event: Json) -> Json:
        """Of a person, only the known keys leave the robot, and a position as a name that the robot can be sent to."""
        if not isinstance(people := event.get("people"), list):
            return event
        people = [
            {key.lower(): value for key, value in person.items() if key.lower() in _OF_A_PERSON}
            for person in people
            if isinstance(person, dict)
        ]
        for person in people:
            with contextlib.suppress(KeyError, TypeError, ValueError, OverflowError):
                x, y = map(float, person.pop("position")[:2])
                person.setdefault("place", await asyncio.to_thread(self._place_at, x, y))
        return event | {"people": people}

    def _place_at(self, x: float, y: float) -> str:
        with contextlib.suppress(SensorError):
            people = [thing for thing in self._robot.senses.world().things.values() if thing.is_person]
            distances = {thing.name: math.dist(thing.box.pose.position[:2].tolist(), (x, y)) for thing in people}
            if near := [name for name, distance in distances.items() if distance <= SAME_PERSON_WITHIN]:
                return min(near, key=distances.__getitem__)
        rooms = self._robot.senses.floor_plan.rooms
        return next((name for name, room in rooms.items() if room.contains((x, y))), "")

    def _on_event(self, event: Any) -> None:
        if event.kind == Event.SYSTEM and event.detail == system_messages.ALERT:
            log.warning("ALERT %r", event.text[:500])
            self._alerts.publish(String(data=event.text))


def _sendable(text: str) -> Any:
    """None unless the planner can read it inside of a frame. Else it would hold up every later event for ever."""
    try:
        from_json(f"[[[{text}]]]")
        return from_json(text)
    except ValueError:
        return None
