"""The residents that a robot can see, as a people tracker would report them."""

from __future__ import annotations

import math
from typing import Any

from rclpy.node import Node
from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

from planbridge_scene.geometry import Pose
from planbridge_sim.files.world_file import PERSON_SIZE
from planbridge_sim.messages import fill_pose
from planbridge_sim.motion.roadmap import Spot
from planbridge_sim.simulation import Simulation
from planbridge_sim.topics.outlet import Outlet
from planbridge_sim.town.life.residents import Resident
from planbridge_sim.town.life.street_plan import StreetPlan
from planbridge_sim.town.life.town import Town

SIGHT = 10.0


class PeoplePublisher:
    """Publishes `people/tracks` for one robot: the residents in its line of sight."""

    def __init__(self, node: Node, sim: Simulation, town: Town) -> None:
        self._town, self._sight_lines = town, StreetPlan(town.directory.streets, radius=0)
        self._outlet = Outlet(node, sim, Detection3DArray, "people/tracks")
        self._array = Detection3DArray()
        self._array.header.frame_id = sim.file.frames.map

    def publish(self, stamp: Any, here: Spot) -> None:
        if self._outlet.wanted:
            self._array.header.stamp = stamp
            self._array.detections = [
                self._track(resident)
                for resident in self._town.residents
                if math.dist(here, resident.spot) <= SIGHT and self._sight_lines.room_along(here, resident.spot) > 0
            ]
            self._outlet.publish(self._array)

    def _track(self, resident: Resident) -> Any:
        track = Detection3D(header=self._array.header, id=resident.name)
        box = track.bbox
        box.size.x, box.size.y, box.size.z = PERSON_SIZE
        fill_pose(box.center.position, box.center.orientation, Pose.at(*resident.spot, box.size.z / 2, resident.yaw))
        for class_id in ("person", f"name:{resident.name}", f"activity:{resident.activity}"):
            result = ObjectHypothesisWithPose()
            result.hypothesis.class_id, result.hypothesis.score, result.pose.pose = class_id, 1.0, box.center
            track.results.append(result)
        return track
