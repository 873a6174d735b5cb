"""Saves the robot's present pose in its file, whose comments and layout stay as they are."""

from __future__ import annotations

import codecs
import math
import os
import shutil
from pathlib import Path

import yaml

from planbridge_bridge.bring_up.commented import inline
from planbridge_bridge.bring_up.graph import Graph
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import SensorError
from planbridge_scene.furniture import Place
from planbridge_scene.names import scene_name
from planbridge_scene.yaml_file import FileError, read_yaml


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
    """Raises FileError and leaves the file alone, unless it then reads as before but for this place."""
    before, data, name = read_yaml(path, Config), path.read_bytes(), scene_name(name)
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if is_wide else "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    path, draft = path.resolve(), path.resolve().with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(_with_place(data.decode(encoding), name, place).encode(encoding))
        if read_yaml(draft, Config) != before.model_copy(update={"places": before.places | {name: place}}):
            raise FileError(f"{path}: its layout is too unusual to be edited")
        shutil.copymode(path, draft)
        draft.replace(path)
    except (FileError, OSError, yaml.YAMLError) as error:
        reason = str(error).replace(str(draft), str(path))
        raise FileError(f"{reason}\nNothing was saved. The place is: {inline(place.model_dump())}") from None
    finally:
        draft.unlink(missing_ok=True)


def _with_place(text: str, name: str, place: Place) -> str:
    value, newline = inline(place.model_dump()), "\r\n" if "\r\n" in text else "\n"
    entry, root = f"{inline(name)}: {value}", yaml.compose(text.replace("\t", " "))  # which moves no character
    assert isinstance(root, yaml.MappingNode), "it has been read as a Config"
    key, places = _entry(root, "places")
    if places is None and not root.flow_style:
        return f"{text.rstrip()}{newline * 2}places:{newline}  {entry}{newline}"
    if places is None:
        return _inserted(text, root.start_mark.index + 1, f"places: {{{entry}}}, ")
    if not isinstance(places, yaml.MappingNode):
        return f"{text[: key.end_mark.index]}: {{{entry}}}{text[places.end_mark.index :]}"
    key, old = _entry(places, name)
    if old is not None:
        return f"{text[: key.end_mark.index]}: {value}{text[_end_of(old) :]}"
    if places.flow_style:
        return _inserted(text, places.start_mark.index + 1, f"{entry}, ")
    first = places.start_mark
    return _inserted(text, first.index, f"{entry}{newline}{text[first.index - first.column : first.index]}")


def _entry(mapping: yaml.MappingNode, name: str) -> tuple[yaml.Node, yaml.Node | None]:
    return next(((key, value) for key, value in mapping.value if scene_name(key.value) == name), (mapping, None))


def _end_of(node: yaml.Node) -> int:
    """A block's own end lies after the comments that follow it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return int(node.end_mark.index)


def _inserted(text: str, index: int, addition: str) -> str:
    return text[:index] + addition + text[index:]
