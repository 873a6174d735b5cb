"""Saves the robot's present pose in its file, whose comments stay as they are."""

from __future__ import annotations

import json
import math
from pathlib import Path

from planbridge_bridge.bring_up.graph import Graph
from planbridge_bridge.config.robot_file import Config, read_config
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.store.drafts import Draft, save
from planbridge_bridge.store.home_edits import Edit, EditError
from planbridge_bridge.store.home_files import HomeFiles
from planbridge_bridge.world import SensorError
from planbridge_scene.furniture import Place
from planbridge_scene.names import scene_name
from planbridge_scene.yaml_file import FileError


async def present_place(graph: Graph, config: Config) -> Place:
    """Raises SensorError."""
    sensors = await graph.ros.call(lambda: Sensors(graph.node, config))

    def is_localised() -> bool:
        sensors.read_tf()
        try:
            return bool(sensors.present(config.frames.base))
        except SensorError:
            graph.ros.post(sensors.match_publishers)
            return False

    await graph.until(is_localised)
    pose = sensors.present(config.frames.base)
    x, y, _ = pose.position.round(3).tolist()
    return Place(at=(x, y), facing_deg=round(math.degrees(pose.yaw), 1))


def save_place(path: Path, name: str, place: Place) -> None:
    """In the robot's file at `path`, unless its home file has the place. Raises FileError."""
    try:
        config, name = read_config(path), scene_name(name)
        files = HomeFiles(config)
        plan = files.read()
        if name not in plan.places:
            Edit(section="places", new_name=name).check(plan)
        draft = Draft(files.path if name in files.latest.home.places else path)
        draft.put(["places"], name, place, plan.places.get(name))
        save(draft)
    except (EditError, FileError) as error:
        raise FileError(f"{error}\nNothing was saved. The place is: {json.dumps(place.model_dump())}") from None
