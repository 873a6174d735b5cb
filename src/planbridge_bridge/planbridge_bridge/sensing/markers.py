"""What the robot believes, drawn for RViz."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from geometry_msgs.msg import Point
from visualization_msgs.msg import Marker, MarkerArray

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.ros.geometry_messages import pose_message
from planbridge_bridge.world import SensorError, WorldState
from planbridge_scene.geometry import Box

PERIOD_SEC = 0.5
Colour = tuple[float, float, float, float]
SEEN, REMEMBERED, HELD = (0.2, 0.8, 0.3, 0.9), (0.6, 0.6, 0.6, 0.5), (1.0, 0.6, 0.1, 0.9)
FURNITURE, UNEXPLORED, TEXT = (0.4, 0.5, 0.9, 0.35), (0.7, 0.3, 0.8, 0.35), (1.0, 1.0, 1.0, 1.0)


class Markers:
    """Publishes the world state as a `MarkerArray` on `~/markers`."""

    def __init__(self, node: Any, config: Config, world: Callable[[], WorldState]) -> None:
        self._node, self._config, self._world = node, config, world
        self._publisher = node.create_publisher(MarkerArray, "~/markers", 1)
        self._due_at = 0.0

    def show(self) -> None:
        """Publish, if it is time and somebody listens. With stale sensors the picture is wiped."""
        if time.monotonic() < self._due_at:
            return
        self._due_at = time.monotonic() + PERIOD_SEC
        if self._publisher.get_subscription_count():
            try:
                markers = list(self._draw(self._world()))
            except SensorError:
                markers = []
            for number, marker in enumerate(markers):
                marker.id = number
            self._publisher.publish(MarkerArray(markers=[Marker(action=Marker.DELETEALL), *markers]))

    def close(self) -> None:
        self._node.destroy_publisher(self._publisher)

    def _draw(self, world: WorldState) -> Iterator[Marker]:
        held = {hand.held for hand in world.hands.values()}
        for name, thing in world.things.items():
            colour = HELD if name in held else SEEN if thing.in_view else REMEMBERED
            yield self._marker("things", Marker.CUBE, thing.box, colour)
            yield self._label(name, thing.box, 0.04)
        for name, piece in world.furniture.items():
            colour = UNEXPLORED if ("unexplored", name) in world.scene.facts else FURNITURE
            for solid in piece.solids(world.openings.get(name, 0.0)):
                yield self._marker("furniture", Marker.CUBE, solid, colour)
            yield self._label(name, piece.box, 0.08)
        for name, place in world.places.items():
            arrow = Box((*place.at, 0.02), (0.3, 0.04, 0.04), place.pose.yaw)
            yield self._marker("places", Marker.ARROW, arrow, FURNITURE)
            yield self._label(name, arrow, 0.08)
        for room in world.rooms.values():
            outline = self._marker("rooms", Marker.LINE_STRIP, Box((0, 0, 0), (0.02, 0, 0)), FURNITURE)
            outline.points = [Point(x=float(x), y=float(y)) for x, y in (*room.polygon, room.polygon[0])]
            yield outline

    def _label(self, text: str, below: Box, height: float) -> Marker:
        above = replace(below, center=(*below.center[:2], below.top + height), size=(0, 0, height))
        marker = self._marker("names", Marker.TEXT_VIEW_FACING, above, TEXT)
        marker.text = text
        return marker

    def _marker(self, group: str, shape: int, box: Box, colour: Colour) -> Marker:
        marker = Marker(ns=group, type=shape, pose=pose_message(box.pose.shifted((0, 0, self._config.frames.floor_z))))
        marker.header.frame_id = self._config.frames.map
        marker.scale.x, marker.scale.y, marker.scale.z = map(float, box.size)
        marker.color.r, marker.color.g, marker.color.b, marker.color.a = colour
        return marker
